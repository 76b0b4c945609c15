"""What each stretch of a note is about: a side, another subject, or a digression such as a later event."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.kinds.variables.phrasing import Lists
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.shapes import Digression
from recipe.text.note import Note, Span
from recipe.text.patterns import Pattern
from recipe.text.qualifiers import qualify
from recipe.text.sentences import sentence_around

_SENTENCE = 300  # characters


class Turn(NamedTuple):
    """Where a note turns to a side or a subject."""

    start: int
    topic: str


@dataclass(frozen=True)
class Topics:
    """Those of one note, at offsets of its tidied text."""

    text: str
    language: str
    sides: list[Turn]
    subjects: list[Turn]
    digressions: dict[str, list[Span]]  # in order, and without overlap

    def side_of(self, start: int, end: int) -> str | None:
        """
        >>> text = "Left lung: 3 cm. It is 2 cm in the right lung."
        >>> topics = Topics(text, "en", [Turn(0, "left"), Turn(35, "right")], [], {})
        >>> topics.side_of(11, 15), topics.side_of(23, 27)
        ('left', 'right')
        """
        return self._topic_of(self.sides, start, end)

    def objection(self, start: int, end: int, read_in: Collection[str]) -> str:
        """Why a value there is not about the recipe's subject, or nothing."""
        if self._topic_of(self.subjects, start, end) == "other":
            return "other subject"
        for name, spans in self.digressions.items():
            begun = bisect_left(spans, (end,))
            if begun and end <= spans[begun - 1][1] and name not in read_in:
                return name
        return ""

    def _topic_of(self, turns: list[Turn], start: int, end: int) -> str | None:
        """The last one named before the value, unless its sentence names one only after it."""
        if not turns:
            return None
        if len(turns) == 1:
            return turns[0].topic
        left, right = sentence_around(self.text, start, end, self.language)
        earlier = bisect_left(turns, (end,))
        is_named_before = earlier > 0 and turns[earlier - 1].start >= left
        is_named_after = earlier < len(turns) and turns[earlier].start < right
        if is_named_after and not is_named_before:
            return turns[earlier].topic
        return turns[earlier - 1].topic if earlier else None


class _DigressionPatterns:
    def __init__(self, digression: Digression, lists: Lists, language: str) -> None:
        self.whole_note = digression.whole_note
        self.starts = Pattern(digression.starts, lists, language)
        self.ends = Pattern(digression.ends, lists, language) if digression.ends else None
        self.unless = Pattern(digression.unless, lists, language) if digression.unless else None


class TopicFinder:
    def __init__(self, recipe: VariablesRecipe, lists: Lists, language: str) -> None:
        self._language = language
        self._history = re.compile(rf"\b(?:{language_for(language).results.history})\b")
        self._sides = {side: Pattern(patterns, lists, language) for side, patterns in recipe.sides.items()}
        self._subjects = {subject: Pattern(patterns, lists, language) for subject, patterns in recipe.subjects.items()}
        self._digressions = {
            name: _DigressionPatterns(typed, lists, language) for name, typed in recipe.digressions.items()
        }

    def find(self, note: Note) -> Topics:
        sides = [Turn(start, side) for side, pattern in self._sides.items() for start, _ in pattern.find(note.folded)]
        return Topics(
            text=note.tidy,
            language=self._language,
            sides=_in_order(sides),
            subjects=_in_order(self._subject_turns(note)),
            digressions={name: self._stretches(note, patterns) for name, patterns in self._digressions.items()},
        )

    def _subject_turns(self, note: Note) -> list[Turn]:
        """A line of history turns the note only until its end."""
        if "other" not in self._subjects:
            return []
        turns = []
        for start, end in self._affirmed(note, self._subjects["other"]):
            turns.append(Turn(start, "other"))
            if history_end := self._history_end(note, start, end):
                turns.append(Turn(history_end, "own"))
        if turns and "own" in self._subjects:
            turns += [Turn(start, "own") for start, _ in self._subjects["own"].find(note.folded)]
        return turns

    def _stretches(self, note: Note, digression: _DigressionPatterns) -> list[Span]:
        stretches: list[Span] = []
        ends: list[int] | None = None  # searched for only in the few notes that digress
        for start, end in self._affirmed(note, digression.starts):
            if stretches and start < stretches[-1][1]:
                continue
            left, right = sentence_around(note.tidy, start, end, self._language)
            if digression.unless and digression.unless.is_in(note.folded[left:right]):
                continue
            if ends is None:
                ends = [place for place, _ in digression.ends.find(note.folded)] if digression.ends else []
            history_end = self._history_end(note, start, end)
            if digression.whole_note and not ends and history_end is None:
                return [(0, len(note.tidy))]
            stop = history_end or len(note.tidy)
            if (following := bisect_left(ends, end)) < len(ends):
                stop = min(stop, ends[following])
            stretches.append((start, stop))
        return stretches

    def _affirmed(self, note: Note, pattern: Pattern) -> Iterator[Span]:
        """What is denied, doubted or a relative's does not turn the note."""
        for start, end in pattern.find(note.folded):
            floor = max(0, start - _SENTENCE)
            qualifiers = qualify(note.tidy[floor : end + _SENTENCE], start - floor, end - floor, self._language)
            if not (qualifiers.negated or qualifiers.uncertain or qualifiers.family):
                yield start, end

    def _history_end(self, note: Note, start: int, end: int) -> int | None:
        """The end of the sentence or line, if it only recalls the patient's history."""
        left, right = sentence_around(note.tidy, start, end, self._language)
        lead = note.folded[max(0, left - 30) : start].decode("latin-1").rpartition(". ")[2]
        if not self._history.search(lead):
            return None
        line_end = note.tidy.find("\n", end, right)
        return right if line_end < 0 else line_end


def _in_order(turns: list[Turn]) -> list[Turn]:
    """When all say the same, one speaks for the whole note."""
    topics = {turn.topic for turn in turns}
    return sorted(turns) if len(topics) > 1 else turns[:1]
