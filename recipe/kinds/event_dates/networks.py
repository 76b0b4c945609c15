"""The default model's networks.

A student reads every passage, the transformer the doubtful ones, a second stage the patient.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from recipe.core.arrow import is_value
from recipe.kinds.event_dates.candidates import Candidates, Scores
from recipe.kinds.event_dates.context import context_features, context_width
from recipe.kinds.event_dates.inputs import HINTS, masked_passages
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.weights import (
    load_embeddings,
    load_transformer,
    new_transformer,
    reading,
    save_transformer,
)
from recipe.learn.cascade import Cascade
from recipe.learn.encoder import Encoder
from recipe.learn.hardware import quick_linear_layers
from recipe.learn.lessons import score_slots
from recipe.learn.passages import Floats, Indices, Passages
from recipe.learn.second_stage import SecondStage
from recipe.learn.student import Student
from recipe.learn.transformer import MaskClassifier
from recipe.learn.words import WordTokenizer


@dataclass
class Networks:
    tokenizer: WordTokenizer
    transformer: Callable[[], MaskClassifier]  # loading it takes seconds, and it may never be needed
    student: Student
    second_stage: SecondStage
    cascade: Cascade

    @classmethod
    def new(cls, recipe: EventDatesRecipe, encoder: Encoder, device: torch.device) -> "Networks":
        events = len(recipe.events)
        transformer = new_transformer(encoder.network, recipe).place(device)
        student = Student(transformer.encoder.get_input_embeddings().weight, HINTS, events).to(device)
        second_stage = SecondStage(context_width(events), events).to(device)
        return cls(encoder.tokenizer, lambda: transformer, student, second_stage, Cascade.everything(events))

    def score(self, notes: pa.Table, mentions: pa.Table, known: Floats | None = None) -> Scores:
        """The student reads only the passages whose logits are not `known`."""
        passages = masked_passages(notes, mentions, self.tokenizer)
        quick = score_slots(self.student, passages, np.arange(len(passages)), known=known)

        def ask_transformer(rows: Indices) -> Floats:
            with quick_linear_layers():
                return score_slots(self.transformer(), passages, rows)

        return self.decide(mentions, passages, quick, ask_transformer, self.cascade)

    def decide(
        self,
        mentions: pa.Table,
        passages: Passages,
        quick: Floats,
        ask_transformer: Callable[[Indices], Floats],
        cascade: Cascade,
    ) -> Scores:
        """Score each date on the student's logits, then again with the transformer's on the dates in doubt."""
        candidates = Candidates.of(mentions)

        def weigh(logits: Floats, sent: Indices) -> Scores:
            of_candidates = self.second_stage.score(context_features(mentions, candidates, logits))
            return Scores(logits, candidates, of_candidates, len(sent) / max(len(passages), 1), quick)

        everything = np.arange(len(passages))
        if cascade.sends_everything and len(everything):
            return weigh(cascade.blend(quick, ask_transformer(everything)), everything)
        first = weigh(quick, everything[:0])
        doubtful = candidates.members[np.repeat(cascade.doubtful(first.of_candidates), candidates.sizes)]
        # Years are many and mostly in doubt, since their labels are loose. A second opinion settles little.
        sent = np.unique(passages.owners[doubtful[~is_value(mentions, "precision", "year")[doubtful]]])
        return weigh(cascade.blend(quick, ask_transformer(sent)), sent) if len(sent) else first

    def save(self, folder: Path) -> None:
        transformer = self.transformer()
        save_transformer(transformer, folder)
        embeddings = transformer.encoder.get_input_embeddings().weight
        name = next(name for name, weight in transformer.encoder.named_parameters() if weight is embeddings)
        save_file(self.student.state_dict(), folder / "student.safetensors", {"embeddings": name})
        save_file(self.second_stage.state_dict(), folder / "second_stage.safetensors")

    @classmethod
    def load(
        cls,
        folder: Path,
        recipe: EventDatesRecipe,
        tokenizer: WordTokenizer,
        device: torch.device,
        cascade: Cascade,
        mapped: bool,
    ) -> "Networks":
        events = len(recipe.events)
        with reading(folder), safe_open(folder / "student.safetensors", "pt", backend="pread") as saved:
            student = Student(load_embeddings(folder, saved.metadata()["embeddings"], mapped), HINTS, events)
            student.load_state_dict(saved.get_tensors())
            second_stage = SecondStage(context_width(events), events)
            second_stage.load_state_dict(load_file(folder / "second_stage.safetensors", backend="pread"))
        transformer = cache(partial(load_transformer, folder, recipe, device, mapped))
        return cls(tokenizer, transformer, student.to(device).eval(), second_stage.to(device).eval(), cascade)
