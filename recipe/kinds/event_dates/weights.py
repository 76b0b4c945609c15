"""The transformer of a date model, and its files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from recipe.core.model_folder import damaged
from recipe.kinds.event_dates.inputs import HINTS
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.learn.library import MissingPackages
from recipe.learn.network import load_network, save_network
from recipe.learn.transformer import MaskClassifier

_ENCODER_WEIGHTS = "encoder/model.safetensors"


def new_transformer(network: torch.nn.Module, recipe: EventDatesRecipe) -> MaskClassifier:
    outputs = len(recipe.events) + (recipe.method != "default")  # the paper adds a class, "other"
    return MaskClassifier(network, HINTS, outputs, recipe.model.layers, recipe.model.frozen_layers)


def save_transformer(transformer: MaskClassifier, folder: Path) -> None:
    save_network(transformer.encoder, folder / "encoder")
    head = {name: weight for name, weight in transformer.state_dict().items() if not name.startswith("encoder.")}
    save_file(head, folder / "head.safetensors")


def load_transformer(
    folder: Path, recipe: EventDatesRecipe, device: torch.device, mapped: bool = False
) -> MaskClassifier:
    with reading(folder):
        transformer = new_transformer(load_network(folder / "encoder", mapped=mapped), recipe)
        transformer.load_state_dict(load_file(folder / "head.safetensors", backend="pread"), strict=False)
    return transformer.place(device)


def load_embeddings(folder: Path, name: str, mapped: bool) -> torch.Tensor:
    """The encoder's word embeddings, without the rest of it."""
    backend = "mmap" if mapped else "pread"
    with safe_open(folder / _ENCODER_WEIGHTS, "pt", backend=backend) as file:
        embeddings: torch.Tensor = file.get_tensor(name)
    return embeddings


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except MissingPackages:
        raise
    except Exception:  # each library has its own
        raise damaged(folder) from None
