"""What is pasted from an earlier note of the patient keeps the time that it had there."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import date

from recipe.text.dates import FoundDate
from recipe.text.sentences import sentence_around

_NEIGHBOUR = 40  # characters
_LONGEST_RETYPED = 60  # nobody types a longer sentence twice, word for word


Lookup = tuple[list[str], str, str | None]
"""The hashes of a wording, the date that its note gives it, and the date that an earlier note gave it, if any."""


class EarlierNotes:
    """Remembers what a patient's notes have said. Give it each patient's notes oldest first."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._person = ""
        self._note = ""
        self._first_values: dict[str, tuple[str, str]] = {}  # the note that first had a wording, and its date there
        self.lookups: list[Lookup] = []  # of this note

    def turn_to(self, person: str, note: str) -> None:
        if person != self._person:
            self._first_values.clear()
        self._person = person
        self._note = note
        self.lookups = []

    def replay(self, lookups: Iterable[Lookup]) -> bool:
        """Takes in what this note said at an earlier run, if the notes before it still give it the same answers."""
        if all(self._look_up(keys, value) == pasted for keys, value, pasted in lookups):
            return True
        for keys, _, _ in self.lookups:
            for key in keys:
                if key in self._first_values and self._first_values[key][0] == self._note:
                    del self._first_values[key]
        self.lookups = []
        return False

    def as_first_written(
        self, text: str, dates: Iterable[FoundDate], note_date: date | None
    ) -> Iterator[tuple[FoundDate, str | None]]:
        """Each date and, if it is pasted, its first value: "Biopsie hier" still means the day before the first note."""
        wording = ""
        for found in dates:
            if not found.uses_note_date or note_date is None:
                yield found, None
                continue
            sentence = sentence_around(text, found.start, found.end, self._language)
            counts_from = _hash(wording) if found.inferred in ("previous", "implied") else ""
            wording = f"{counts_from}{_wording(text, sentence, found.start)}"
            is_the_notes_day = found.inferred == "note" and found.value == note_date.isoformat()
            keys = _with_neighbours(text, sentence, wording) if is_the_notes_day else [wording]
            yield found, self._first_value(keys, found.value)

    def first_day(self, text: str, sentence: tuple[int, int], note_date: date) -> str | None:
        """The day of the earlier note from which a sentence with no date is pasted."""
        wording = _wording(text, sentence, sentence[1])
        is_telling = len(wording) > _LONGEST_RETYPED
        keys = [wording] if is_telling else _with_neighbours(text, sentence, wording)
        return self._first_value(keys, note_date.isoformat())

    def _first_value(self, wordings: list[str], value: str) -> str | None:
        return self._look_up(list(map(_hash, wordings)), value)

    def _look_up(self, keys: list[str], value: str) -> str | None:
        firsts = [self._first_values.setdefault(key, (self._note, value)) for key in keys]
        pasted = next((first for note, first in firsts if note != self._note), None)
        for key, (note, _) in zip(keys, firsts, strict=True):
            if note == self._note:
                self._first_values[key] = (note, pasted or value)
        self.lookups.append((keys, value, pasted))
        return pasted


def _hash(wording: str) -> str:
    return hashlib.blake2b(wording.encode(), digest_size=8).hexdigest()


def _wording(text: str, sentence: tuple[int, int], position: int) -> str:
    """A sentence and a place in it, whatever its spacing."""
    halves = (text[sentence[0] : position], text[position : sentence[1]])
    return "\0".join(" ".join(half.split()) for half in halves)


def _with_neighbours(text: str, sentence: tuple[int, int], wording: str) -> list[str]:
    """Each visit types "Cure réalisée ce jour" anew, so such a sentence counts as pasted only with more text."""
    start, end = sentence
    before = " ".join(text[max(0, start - 4 * _NEIGHBOUR) : start].split())[-_NEIGHBOUR:]
    after = " ".join(text[end : end + 4 * _NEIGHBOUR].split()).lstrip(". ")[:_NEIGHBOUR]
    return [f"{side}\0{wording}" for side in (before, after) if side] or [wording]
