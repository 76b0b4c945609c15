"""A date model: its parts, how they score mentions, and its folder."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from safetensors.torch import load_file, save_file

from recipe.learn.encoder import load_network
from recipe.learn.lessons import score_slots
from recipe.learn.passages import Floats
from recipe.learn.transformer import MaskClassifier
from recipe.learn.words import SpecialTokens, WordTokenizer
from recipe.tasks.event_dates.candidates import Candidates
from recipe.tasks.event_dates.inputs import HINTS, masked_passages
from recipe.tasks.event_dates.model_file import damaged, read_model_file
from recipe.tasks.event_dates.settings import EventDatesRecipe


@dataclass(frozen=True)
class Scores:
    """Logits, with a column for each event type."""

    of_mentions: Floats
    candidates: Candidates
    of_candidates: Floats


@dataclass
class DateModel:
    recipe: EventDatesRecipe
    tokenizer: WordTokenizer
    transformer: MaskClassifier

    def score(self, notes: pa.Table, mentions: pa.Table) -> Scores:
        passages = masked_passages(notes, mentions, self.tokenizer)
        logits = np.empty((len(mentions), len(self.recipe.events)), dtype=np.float32)
        score_slots(self.transformer, passages, np.arange(len(passages)), logits)
        candidates = Candidates.of(mentions)
        return Scores(logits, candidates, candidates.highest(logits))

    def save_weights(self, folder: Path) -> None:
        self.transformer.encoder.save_pretrained(folder / "encoder")
        head = {name: w for name, w in self.transformer.state_dict().items() if not name.startswith("encoder.")}
        save_file(head, folder / "head.safetensors")
        (folder / "tokenizer.json").write_text(self.tokenizer.definition, encoding="utf-8")

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> "DateModel":
        file = read_model_file(folder)
        try:
            definition = (folder / "tokenizer.json").read_text(encoding="utf-8")
            tokenizer = WordTokenizer(definition, SpecialTokens(**file.special_tokens))
            transformer = new_transformer(load_network(folder / "encoder"), file.recipe)
            transformer.load_state_dict(load_file(folder / "head.safetensors"), strict=False)
        except Exception:  # each library has its own
            raise damaged(folder) from None
        return cls(file.recipe, tokenizer, transformer.place(device))


def new_transformer(network: torch.nn.Module, recipe: EventDatesRecipe) -> MaskClassifier:
    return MaskClassifier(network, HINTS, len(recipe.events), recipe.model.trained_layers)
