"""What the model sees of a mention: its passage with every date masked, and a few hints about the hidden date."""

from itertools import pairwise

import numpy as np
import pyarrow as pa

from recipe.core.arrow import is_value, run_starts
from recipe.learn.passages import Floats, Indices, Passages, Window
from recipe.learn.words import Span, WordTokenizer

WINDOW = Window(before=40, after=40, longest=200)
_WORDS_BEFORE, _WORDS_AFTER = 30, 45
_WINDOW_CHARACTERS = 1000  # more than those words take
_WORD_WINDOW = Window(before=200, after=300, longest=501)  # only so that odd words cannot overflow an encoder

_GAP_EDGES = np.array([-365, -30, -1, 0, 1, 2, 4, 8, 31, 366])  # days; a bucket starts at each
_GAP_BUCKETS = len(_GAP_EDGES) + 1
HINTS = 5 + _GAP_BUCKETS


def masked_passages(notes: pa.Table, mentions: pa.Table, tokenizer: WordTokenizer) -> Passages:
    """Slot i is mention i."""
    texts, spans = _texts_and_spans(notes, mentions)
    tokens, bounds = tokenizer.encode(texts, spans)
    return Passages.cut(tokens, bounds, hints_of(mentions), tokenizer.special, WINDOW.within(tokenizer.longest))


def word_windows(notes: pa.Table, mentions: pa.Table, tokenizer: WordTokenizer) -> Passages:
    """As in the paper: a passage for each mention, in which it alone is masked, and no hints."""
    windows, masks = [], []
    for text, spans in zip(*_texts_and_spans(notes, mentions), strict=True):
        for start, end in spans:
            before = " ".join(text[max(0, start - _WINDOW_CHARACTERS) : start].split()[-_WORDS_BEFORE:])
            windows.append(before + " ".join(text[end : end + _WINDOW_CHARACTERS].split()[:_WORDS_AFTER]))
            masks.append([(len(before), len(before))])
    tokens, bounds = tokenizer.encode(windows, masks)
    hints = np.zeros((len(windows), HINTS), np.float32)
    return Passages.cut(tokens, bounds, hints, tokenizer.special, _WORD_WINDOW.within(tokenizer.longest))


def _texts_and_spans(notes: pa.Table, mentions: pa.Table) -> tuple[list[str], list[list[Span]]]:
    """The text of each note that has a mention, and those mentions' offsets."""
    firsts = run_starts(mentions, "person_id", "note_id")
    text_of = dict(zip(note_keys(notes), notes["text"].to_pylist(), strict=True))
    spans = list(zip(mentions["start"].to_pylist(), mentions["end"].to_pylist(), strict=True))
    bounds = [*firsts.tolist(), len(spans)]
    texts = [text_of[key] for key in note_keys(mentions.take(firsts))]
    return texts, [spans[first:stop] for first, stop in pairwise(bounds)]


def days_of(mentions: pa.Table) -> Indices:
    """Days since 1970 of each mention's first day."""
    return np.array(mentions["date"].to_pylist(), dtype="datetime64[D]").astype(np.int64)


def _gap_buckets(days: Indices) -> Indices:
    return np.searchsorted(_GAP_EDGES, days, side="right")


def note_keys(table: pa.Table) -> list[tuple[str, str]]:
    return list(zip(table["person_id"].to_pylist(), table["note_id"].to_pylist(), strict=True))


def hints_of(mentions: pa.Table) -> Floats:
    """How the date is written, and how far it is from the one before it in the note. Never the date itself."""
    kinds = [
        ("precision", "month"),
        ("precision", "year"),
        ("inferred", "note"),
        ("inferred", "previous"),
        ("inferred", "implied"),
    ]
    gaps = np.eye(_GAP_BUCKETS)[_gap_buckets(np.diff(days_of(mentions), prepend=0))]
    gaps[run_starts(mentions, "person_id", "note_id")] = 0
    return np.column_stack([*(is_value(mentions, *kind) for kind in kinds), gaps]).astype(np.float32)
