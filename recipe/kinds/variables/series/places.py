"""Where a value comes from: its specimen, the type of that specimen, and its side."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.kinds.variables.phrasing import Lists
from recipe.kinds.variables.series.labels import LabelFinder, Specimen
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.topics import Topics, Turn
from recipe.text.note import Note, Span
from recipe.text.patterns import Pattern
from recipe.text.sentences import sentence_around

_FIELD = 80  # characters


class Place(NamedTuple):
    side: str | None = None
    specimen: str | None = None
    specimen_type: str | None = None


class PlaceWords:
    def __init__(self, recipe: VariablesRecipe, lists: Lists, language: str) -> None:
        words = language_for(language).specimens
        self.language = language
        self.labels = LabelFinder(language)
        self.sides = {str(side): Pattern(patterns, lists, language) for side, patterns in recipe.sides.items()}
        self.types = {name: Pattern(patterns, lists, language) for name, patterns in recipe.specimen_types.items()}
        self.heading_side = re.compile(rf"\b(?:(?P<left>{words.left})|(?P<right>{words.right}))\b")
        self.field = re.compile(rf"\b(?:{words.field}) ?:\s*")
        self.clause_end = re.compile(rf";| - |,(?!\d)|\b(?:{language_for(language).results.contrast})\b")


class NotePlaces:
    """Those of one note, at offsets of its tidied text."""

    def __init__(self, note: Note, topics: Topics, words: PlaceWords) -> None:
        self._note = note
        self._text = note.folded.decode("latin-1")
        self._topics = topics
        self._words = words
        self._specimens, references = words.labels.find(note)
        self._references = [Turn(label.start, label.name) for label in references]
        self._sides = _turns(note, words.sides)
        self._types = _turns(note, words.types)

    def of(self, value: Span, is_overall: bool) -> Place:
        """`is_overall` is for a value of all the specimens together."""
        name = self._in_sentence(self._references, value)
        if not name and (specimen := self._around(value[1] - 1)):
            name = specimen.label.name
        if is_overall:
            name = None
        headings = [one.label.heading for one in self._specimens if one.label.name == name]
        side = self._side_in(headings) or self._in_sentence(self._sides, value) or self._topics.side_of(*value)
        return Place(side, name, self._type(value, headings))

    def _around(self, offset: int) -> Specimen | None:
        begun = bisect_right(self._specimens, offset, key=lambda specimen: specimen.label.start)
        return self._specimens[begun - 1] if begun and offset < self._specimens[begun - 1].end else None

    def _side_in(self, headings: list[Span]) -> str | None:
        """A report may head a specimen several times, and give its side only once."""
        sides = {word.lastgroup for span in headings for word in self._words.heading_side.finditer(self._text, *span)}
        sides |= _named_in(self._sides, headings)
        return sides.pop() if len(sides) == 1 else None

    def _type(self, value: Span, headings: list[Span]) -> str | None:
        """By the narrowest text that names any. If that names several, the first in the recipe."""
        if not self._types:
            return None
        named = _named_in(self._types, headings or self._fields)
        if in_sentence := self._in_sentence(self._types, value, only_in_clause=bool(named)):
            return in_sentence
        return next((name for name in self._words.types if name in named), None)

    @cached_property
    def _fields(self) -> list[Span]:
        """The answers to "Procedure:" and the like, or else the note's title."""
        starts = [field.end() for field in self._words.field.finditer(self._text)]
        if not starts and not self._specimens:
            starts = [len(self._text) - len(self._text.lstrip())]
        return [(start, self._field_end(start)) for start in starts]

    def _field_end(self, start: int) -> int:
        return start + len(self._text[start : start + _FIELD].partition("\n")[0].partition(". ")[0])

    def _in_sentence(self, turns: list[Turn], value: Span, only_in_clause: bool = False) -> str | None:
        """The nearest in the value's clause, or else the last before it in its sentence, or else the first after it."""
        if not turns:
            return None
        start, end = value
        left, right = sentence_around(self._note.tidy, end - 1, end, self._words.language)
        named = turns[bisect_right(turns, (left,)) : bisect_right(turns, (right,))]

        def remoteness(turn: Turn) -> tuple[bool, bool, int]:
            is_after = turn.start >= end
            gap = (end, turn.start) if is_after else (turn.start, start)
            is_apart = self._words.clause_end.search(self._text, *gap) is not None
            return is_apart, is_apart and is_after, gap[1] - gap[0]

        nearest = min(named, key=remoteness, default=None)
        if not nearest or (only_in_clause and remoteness(nearest)[0]):
            return None
        return nearest.topic


def _turns(note: Note, patterns: dict[str, Pattern]) -> list[Turn]:
    return sorted(Turn(start, name) for name, pattern in patterns.items() for start, _ in pattern.find(note.folded))


def _named_in(turns: list[Turn], spans: list[Span]) -> set[str]:
    return {turn.topic for start, end in spans for turn in turns if start <= turn.start < end}
