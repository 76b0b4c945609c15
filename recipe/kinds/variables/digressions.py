"""The stretches of a note that describe something other than the recipe's subject, such as a later event."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from recipe.kinds.variables import wording
from recipe.kinds.variables.settings import Digression
from recipe.text.note import Note, Span
from recipe.text.patterns import Pattern
from recipe.text.qualifiers import qualify
from recipe.text.sentences import sentence_around

_SENTENCE = 300  # characters


def affirmed(note: Note, pattern: Pattern, language: str) -> Iterator[Span]:
    """What is denied, doubted or a relative's does not turn the note."""
    for start, end in pattern.find(note.folded):
        floor = max(0, start - _SENTENCE)
        flags = qualify(note.tidy[floor : end + _SENTENCE], start - floor, end - floor, language)
        if not (flags.negated or flags.uncertain or flags.family):
            yield start, end


def history_end(note: Note, start: int, end: int) -> int | None:
    """The end of the sentence or line, if it only recalls the patient's history."""
    left, right = sentence_around(note.tidy, start, end)
    if not wording.HISTORY.search(note.folded[max(0, left - 30) : start].decode("latin-1").rpartition(". ")[2]):
        return None
    line_end = note.tidy.find("\n", end, right)
    return right if line_end < 0 else line_end


def ends_within(spans: list[Span], end: int) -> bool:
    """`spans` are in order, and do not overlap."""
    before = bisect_left(spans, (end,))
    return before > 0 and end <= spans[before - 1][1]


class DigressionFinder:
    def __init__(self, digression: Digression, lists: Mapping[str, Sequence[str]], language: str) -> None:
        self._language, self._whole_note = language, digression.whole_note
        self._starts = Pattern(digression.starts, lists)
        self._ends = Pattern(digression.ends, lists) if digression.ends else None
        self._unless = Pattern(digression.unless, lists) if digression.unless else None

    def __call__(self, note: Note) -> list[Span]:
        spans: list[Span] = []
        ends: list[int] | None = None
        for start, end in affirmed(note, self._starts, self._language):
            if spans and start < spans[-1][1]:
                continue
            left, right = sentence_around(note.tidy, start, end)
            if self._unless and self._unless.is_in(note.folded[left:right]):
                continue
            if ends is None:
                ends = [own for own, _ in self._ends.find(note.folded)] if self._ends else []
            last = history_end(note, start, end)
            if self._whole_note and not ends and last is None:
                return [(0, len(note.tidy))]
            following = bisect_left(ends, end)
            spans.append((start, min([last or len(note.tidy), *ends[following : following + 1]])))
        return spans
