"""What the model sees of a mention: its passage with every date masked, and a few hints about the hidden date."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from recipe.engine.corpus import run_starts
from recipe.learn.passages import Floats, Indices, Passages, Window
from recipe.learn.words import Span, WordTokenizer

WINDOW = Window(before=40, after=40, longest=200)

_GAP_EDGES = np.array([-365, -30, -1, 0, 1, 2, 4, 8, 31, 366])  # days; a bucket starts at each
GAP_BUCKETS = len(_GAP_EDGES) + 1
HINTS = 4 + GAP_BUCKETS


def masked_passages(notes: pa.Table, mentions: pa.Table, tokenizer: WordTokenizer) -> Passages:
    """Slot i is mention i."""
    texts, spans = texts_and_spans(notes, mentions)
    tokens, bounds = tokenizer.encode(texts, spans)
    return Passages.cut(tokens, bounds, _hints(mentions), tokenizer.special, WINDOW)


def texts_and_spans(notes: pa.Table, mentions: pa.Table) -> tuple[list[str], list[list[Span]]]:
    """The text of each note that has a mention, and those mentions' offsets."""
    firsts = run_starts(mentions, "person_id", "note_id")
    text_of = dict(zip(_note_keys(notes), notes["text"].to_pylist(), strict=True))
    spans = list(zip(mentions["start"].to_pylist(), mentions["end"].to_pylist(), strict=True))
    bounds = [*firsts.tolist(), len(spans)]
    texts = [text_of[key] for key in _note_keys(mentions.take(firsts))]
    return texts, [spans[first:stop] for first, stop in pairwise(bounds)]


def days_of(mentions: pa.Table) -> Indices:
    """Days since 1970 of each mention's first day."""
    return np.array(mentions["date"].to_pylist(), dtype="datetime64[D]").astype(np.int64)


def gap_buckets(days: Indices) -> Indices:
    return np.searchsorted(_GAP_EDGES, days, side="right")


def is_value(mentions: pa.Table, column: str, value: str) -> NDArray[np.bool_]:
    return np.asarray(pc.equal(mentions[column], value))


def _note_keys(table: pa.Table) -> list[tuple[str, str]]:
    return list(zip(table["person_id"].to_pylist(), table["note_id"].to_pylist(), strict=True))


def _hints(mentions: pa.Table) -> Floats:
    """How the date is written, and how far it is from the one before it in the note. Never the date itself."""
    kinds = [("precision", "month"), ("precision", "year"), ("inferred", "note"), ("inferred", "previous")]
    gaps = np.eye(GAP_BUCKETS)[gap_buckets(np.diff(days_of(mentions), prepend=0))]
    gaps[run_starts(mentions, "person_id", "note_id")] = 0
    return np.column_stack([*(is_value(mentions, *kind) for kind in kinds), gaps]).astype(np.float32)
