"""Trying an encoder through a model's whole life on two sentences, so that none fails after hours of training."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from recipe.core.disk import full_disk
from recipe.kinds.event_dates.inputs import HINTS, WINDOW
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.weights import load_transformer, new_transformer, save_transformer
from recipe.learn.encoder import Encoder
from recipe.learn.hardware import mixed_precision, quick_linear_layers
from recipe.learn.lessons import score_slots
from recipe.learn.passages import Floats, Passages, Window
from recipe.learn.transformer import MaskClassifier
from recipe.learn.word_pieces import load_word_pieces
from recipe.learn.words import WordTokenizer
from recipe_adapters.errors import RecipeError

_TEXTS = ["Biopsie de l’aisselle réalisée le 12/03/2020.", "Surgery was done on 03/12/2020. " + "No fever. " * 100]
_DATES = [[(34, 44)], [(20, 30)]]
_LONGEST_WINDOW = Window(before=WINDOW.before, after=WINDOW.longest - WINDOW.before - 1, longest=WINDOW.longest)


def rehearse(recipe: EventDatesRecipe, encoder: Encoder, device: torch.device, scratch: Path) -> None:
    """Cut a copy of the encoder, take a gradient, save it, load it again and compare the answers."""
    tokenizer = encoder.tokenizer
    with _trying(recipe, "its tokenizer fails on a sentence"):
        passages = _passages(tokenizer)
    with _trying(recipe, "its layers cannot be cut"):
        transformer = new_transformer(encoder.copy().network, recipe).place(device)
    with _trying(recipe, "it fails on a sentence"):
        with transformer.caching_frozen_layers(), mixed_precision(device):
            transformer(passages.batch(np.arange(1), device)).sum().backward()
        transformer.zero_grad()
        expected = _score(transformer, passages)
    with TemporaryDirectory(dir=scratch) as name, _trying(recipe, "once saved, it does not load with the same answers"):
        folder = Path(name)
        save_transformer(transformer, folder)
        tokenizer.pieces.save(folder)
        loaded = WordTokenizer(load_word_pieces(folder), tokenizer.special, tokenizer.longest)
        answers = _score(load_transformer(folder, recipe, device), _passages(loaded))
        np.testing.assert_allclose(answers, expected, atol=1e-3, equal_nan=False)


def _passages(tokenizer: WordTokenizer) -> Passages:
    tokens, bounds = tokenizer.encode(_TEXTS, _DATES)
    hints = np.ones((len(_TEXTS), HINTS), np.float32)
    return Passages.cut(tokens, bounds, hints, tokenizer.special, _LONGEST_WINDOW.within(tokenizer.longest))


def _score(transformer: MaskClassifier, passages: Passages) -> Floats:
    with quick_linear_layers():
        return score_slots(transformer, passages, np.arange(len(passages)))


@contextmanager
def _trying(recipe: EventDatesRecipe, fault: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each architecture fails in its own way
        if full_disk(error):
            raise
        raise RecipeError(
            f'The encoder "{recipe.model.encoder}" cannot be trained with model.layers {recipe.model.layers}: {fault} '
            f"({type(error).__name__}). Nothing was trained. Choose a BERT-like encoder."
        ) from None
