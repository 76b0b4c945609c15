"""Passages: stretches of tokens around masked spans. A masked span that a passage answers for is a slot."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from recipe.learn.words import SpecialTokens

Indices = NDArray[np.int64]
Floats = NDArray[np.float32]

_WIDTH_STEP = 8


class Batch(NamedTuple):
    tokens: Tensor  # passages x length
    present: Tensor  # False on padding
    rows: Tensor  # each slot's passage
    columns: Tensor  # each slot's position in it
    hints: Tensor  # slots x features


@dataclass(frozen=True)
class Window:
    """In tokens: the context that every slot gets, and the most that one passage holds."""

    before: int
    after: int
    longest: int

    def within(self, limit: int | None) -> "Window":
        """Narrowed, if need be, for an encoder that reads at most `limit` tokens."""
        if limit is None or self.longest <= limit:
            return self
        before = min(self.before, (limit - 1) // 2)
        after = min(self.after, limit - 1 - before)
        return Window(before, after, limit)


def longest_passage(positions: int | None) -> int | None:
    """The most tokens of text that fit an encoder's positions, once they are framed and padded."""
    if positions is None or positions < _WIDTH_STEP + 2:
        return None
    usable = positions - 2  # RoBERTa's start at 2
    return usable // _WIDTH_STEP * _WIDTH_STEP - 2


@dataclass(frozen=True)
class Passages:
    """Passage i is `tokens[starts[i]:ends[i]]` and answers for slots `slot_bounds[i]` to `slot_bounds[i + 1]`."""

    tokens: NDArray[np.int32]
    starts: Indices
    ends: Indices
    slot_bounds: Indices
    slot_positions: Indices
    hints: Floats
    special: SpecialTokens

    @classmethod
    def cut(
        cls, tokens: NDArray[np.int32], text_bounds: Indices, hints: Floats, special: SpecialTokens, window: Window
    ) -> "Passages":
        """Cover every mask token. Neighbouring masks share a passage while it stays short enough."""
        positions = np.flatnonzero(tokens == special.mask)
        texts = np.searchsorted(text_bounds, positions, side="right")
        lows = np.maximum(positions - window.before, text_bounds[texts - 1]).tolist()
        highs = np.minimum(positions + window.after + 1, text_bounds[texts]).tolist()
        starts: list[int] = []
        ends: list[int] = []
        first_slots: list[int] = []
        for slot, (low, high) in enumerate(zip(lows, highs, strict=True)):
            if ends and low < ends[-1] and high - starts[-1] <= window.longest:
                ends[-1] = high
            else:
                starts.append(low)
                ends.append(high)
                first_slots.append(slot)
        slot_bounds = np.array([*first_slots, len(positions)])
        return cls(tokens, np.array(starts, np.int64), np.array(ends, np.int64), slot_bounds, positions, hints, special)

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def lengths(self) -> Indices:
        return self.ends - self.starts

    @property
    def owners(self) -> Indices:
        """Each slot's passage."""
        return np.repeat(np.arange(len(self)), np.diff(self.slot_bounds))

    def slots(self, rows: Indices) -> Indices:
        """The slots of these passages, in the order of a batch's output."""
        counts = self.slot_bounds[rows + 1] - self.slot_bounds[rows]
        shifts = self.slot_bounds[rows] - np.cumsum(counts) + counts
        return np.asarray(np.repeat(shifts, counts) + np.arange(counts.sum()))

    def with_words_hidden(self, share: float, random: np.random.Generator) -> "Passages":
        is_hidden = (random.random(len(self.tokens)) < share) & (self.tokens != self.special.mask)
        return replace(self, tokens=np.where(is_hidden, np.int32(self.special.pad), self.tokens))

    def first_copies(self, rows: Indices) -> Indices:
        """For each of these passages, the first of them that is identical to it: pasted text is scored only once."""
        offsets = self.slot_positions - self.starts[self.owners]
        slots = np.column_stack([offsets.astype(np.float32), self.hints])
        seen: dict[tuple[bytes, bytes], int] = {}
        columns = (rows, self.starts[rows], self.ends[rows], self.slot_bounds[rows], self.slot_bounds[rows + 1])
        firsts = [
            seen.setdefault((self.tokens[start:end].tobytes(), slots[first:stop].tobytes()), row)
            for row, start, end, first, stop in np.column_stack(columns).tolist()
        ]
        return np.array(firsts, dtype=np.int64)

    def widths(self, rows: Indices) -> Indices:
        """Lengths with the two special tokens, rounded up."""
        return np.asarray((self.ends[rows] - self.starts[rows] + 1 + _WIDTH_STEP) // _WIDTH_STEP * _WIDTH_STEP)

    def by_width(self, rows: Indices, most_tokens: int, most_rows: int) -> list[Indices]:
        """Batches of one width each: little is padding, and no answer depends on what else is in the batch."""
        widths = self.widths(rows)
        batches = []
        for width in np.unique(widths).tolist():
            alike = rows[widths == width]
            batches += np.array_split(alike, math.ceil(len(alike) / max(1, min(most_rows, most_tokens // width))))
        return batches

    def shuffled(self, rows: Indices, most_tokens: int, most_rows: int, random: np.random.Generator) -> list[Indices]:
        batches = self.by_width(random.permutation(rows), most_tokens, most_rows)
        return [batches[index] for index in random.permutation(len(batches))]

    def batch(self, rows: Indices, device: torch.device) -> Batch:
        starts = self.starts[rows]
        lengths = self.ends[rows] - starts
        steps = np.arange(self.widths(rows).max())
        present = steps < lengths[:, None] + 2
        tokens = np.where(present, self.tokens.take(starts[:, None] + steps - 1, mode="clip"), self.special.pad)
        tokens[:, 0] = self.special.first
        tokens[np.arange(len(rows)), lengths + 1] = self.special.last
        slots = self.slots(rows)
        slot_rows = np.repeat(np.arange(len(rows)), self.slot_bounds[rows + 1] - self.slot_bounds[rows])
        columns = self.slot_positions[slots] - starts[slot_rows] + 1
        arrays = (tokens.astype(np.int64), present, slot_rows, columns, self.hints[slots])
        return Batch(*(torch.from_numpy(array).to(device) for array in arrays))
