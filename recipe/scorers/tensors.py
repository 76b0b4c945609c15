"""Nested dataclasses of arrays, as one safetensors file."""

from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save_file

from recipe.core.model_folder import damaged

T = TypeVar("T")


def save_tensors(weights: object, path: Path) -> None:
    """Each array is named by its path of fields and list positions, as in `folds/0/biases`."""
    save_file(_flat(weights, ""), path)


def load_tensors(path: Path, layout: type[T]) -> T:
    try:
        tree: dict[str, Any] = {}
        for key, array in load_file(path).items():
            *branches, leaf = key.split("/")
            node = tree
            for branch in branches:
                node = node.setdefault(branch, {})
            node[leaf] = array
        built: T = _built(tree, layout)
    except (OSError, SafetensorError, KeyError):
        raise damaged(path.parent) from None
    return built


def tensor_names(path: Path) -> list[str]:
    try:
        with safe_open(path, "np") as file:
            return list(file.keys())
    except (OSError, SafetensorError):
        raise damaged(path.parent) from None


def _flat(node: Any, path: str) -> dict[str, Any]:
    if isinstance(node, np.ndarray):
        return {path.removesuffix("/"): np.ascontiguousarray(node)}
    children = {field.name: getattr(node, field.name) for field in fields(node)} if is_dataclass(node) else None
    named = enumerate(node) if children is None else children.items()
    return {key: array for name, child in named for key, array in _flat(child, f"{path}{name}/").items()}


def _built(node: Any, layout: Any) -> Any:
    if get_origin(layout) is list:
        return [_built(node[str(place)], get_args(layout)[0]) for place in range(len(node or ()))]
    if node is None:  # only an empty list leaves nothing in the file
        raise KeyError(layout)
    if isinstance(layout, type) and is_dataclass(layout):
        hints = get_type_hints(layout)
        return layout(**{field.name: _built(node.get(field.name), hints[field.name]) for field in fields(layout)})
    return node
