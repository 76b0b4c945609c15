"""Opening a model folder, whichever method made it."""

from pathlib import Path

from recipe.kinds.event_dates.default_model import DefaultModel
from recipe.kinds.event_dates.model_file import ModelFile
from recipe.kinds.event_dates.paper import PaperModel
from recipe.kinds.event_dates.weights import load_transformer, reading
from recipe.learn.cascade import Cascade
from recipe.learn.hardware import choose_device
from recipe.learn.word_pieces import load_word_pieces
from recipe.learn.words import SpecialTokens, WordTokenizer


def load_model(
    folder: Path, file: ModelFile, device_name: str, fast: bool, mapped: bool = False
) -> DefaultModel | PaperModel:
    """With `mapped`, processes share one copy of the encoder, and Windows cannot move its folder until they end."""
    device = choose_device(device_name)
    with reading(folder):
        tokenizer = WordTokenizer(load_word_pieces(folder), SpecialTokens(**file.special_tokens), file.longest_passage)
    if file.cascade is None:
        return PaperModel(tokenizer, load_transformer(folder, file.recipe, device, mapped))
    cascade = Cascade(**file.cascade)
    if not fast:
        cascade = Cascade.everything(len(cascade.margins), cascade.slow_share)
    return DefaultModel.load(folder, file.recipe, tokenizer, device, cascade, mapped)
