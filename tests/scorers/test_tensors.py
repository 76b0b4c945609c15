from dataclasses import dataclass

import numpy as np
import pytest

from recipe.scorers.tensors import load_tensors, save_tensors, tensor_names
from recipe_adapters.errors import RecipeError


@dataclass
class Part:
    weights: np.ndarray


@dataclass
class Whole:
    first: Part
    others: list[Part]


@pytest.mark.parametrize("others", [0, 12])
def test_nested_arrays_come_back_in_their_order(tmp_path, others):
    by_column = np.arange(6, dtype=np.float32).reshape(2, 3).T
    save_tensors(Whole(Part(by_column), [Part(np.arange(size)) for size in range(others)]), tmp_path / "model")
    loaded = load_tensors(tmp_path / "model", Whole)
    assert loaded.first.weights.tolist() == by_column.tolist()
    assert [len(part.weights) for part in loaded.others] == list(range(others))


def test_a_file_that_lacks_a_part_is_refused(tmp_path):
    save_tensors(Part(np.ones(3)), tmp_path / "model")
    assert tensor_names(tmp_path / "model") == ["weights"]
    with pytest.raises(RecipeError, match="damaged"):
        load_tensors(tmp_path / "model", Whole)


@pytest.mark.parametrize("read", [tensor_names, lambda path: load_tensors(path, Part)])
def test_a_cut_or_missing_file_is_refused(tmp_path, read):
    save_tensors(Part(np.ones(3)), tmp_path / "whole")
    (tmp_path / "cut").write_bytes((tmp_path / "whole").read_bytes()[:-1])
    for name in ("cut", "missing"):
        with pytest.raises(RecipeError, match="damaged"):
            read(tmp_path / name)
