"""Finds the patients, notes and passages of a query in an open index."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from recipe.fulltext.expansion import Spelling
from recipe.fulltext.negation import holds_cue, is_set_aside
from recipe.fulltext.query import Query, Term, terms_of
from recipe.fulltext.words import Words
from recipe.text.sentences import sentence_around


@dataclass(frozen=True)
class Sentence:
    person_id: str
    note_id: str
    note_date: str | None
    start: int  # of the match, in the note's text
    end: int
    text: str  # its sentence, with the match between « and »
    set_aside: bool  # negated or someone else's, and so found only among all mentions


class Hits:
    def __init__(
        self,
        index: sqlite3.Connection,
        query: Query,
        spellings: dict[Term, list[Spelling]],
        language: str,
        all_mentions: bool,
    ) -> None:
        self._index, self._language, self._all_mentions = index, language, all_mentions
        self.hits = {term: self._notes_with(found) for term, found in spellings.items()}
        self.patients = self._patients_of(query)
        wanted = [term for term, is_wanted in terms_of(query) if is_wanted]
        self._wanted = list(dict.fromkeys(spelling for term in wanted for spelling in spellings[term]))
        self.notes = {
            number: person for term in wanted for number, person in self.hits[term].items() if person in self.patients
        }

    def passages(self, limit: int) -> list[Sentence]:
        """The first match of each note, by patient and then by date."""
        patients = set(sorted(set(self.notes.values()))[:limit])
        numbers = [number for number, person in self.notes.items() if person in patients]
        query = "SELECT person_id, note_date, note_id, id FROM notes WHERE id = ?"
        notes = [self._index.execute(query, [number]).fetchone() for number in numbers]
        notes.sort(key=lambda note: [cell or "" for cell in note[:3]])
        return [self._passage(number, person, note_id, day) for person, day, note_id, number in notes[:limit]]

    def _passage(self, number: int, person_id: str, note_id: str, note_date: str | None) -> Sentence:
        note, counted = self._note(number)
        mentions = [
            (not counts, first, -last)
            for spelling in self._wanted
            for first, last, counts in self._mentions(note, counted, spelling)
        ]
        is_aside, first, minus_last = min(mentions)  # one that counts, then the first, then the longest
        text, (start, end) = note.note.text, note.span(first, -minus_last)
        left, right = sentence_around(text, start, end, self._language)
        sentence = " ".join(f"{text[left:start]}«{text[start:end]}»{text[end:right]}".split())
        return Sentence(person_id, note_id, note_date, start, end, sentence, is_aside)

    def _patients_of(self, query: Query) -> set[str]:
        if isinstance(query, Term):
            return set(self.hits[query].values())
        parts = [self._patients_of(part) for part in query.parts]
        if query.operator == "not":
            return self._everyone - parts[0]
        return set.intersection(*parts) if query.operator == "and" else set.union(*parts)

    @cached_property
    def _everyone(self) -> set[str]:
        return {person for (person,) in self._index.execute("SELECT person_id FROM notes")}

    def _notes_with(self, spellings: list[Spelling]) -> dict[int, str]:
        """Each note that has a mention, with its patient."""
        if self._all_mentions:
            return self._matching("every", spellings)
        unsettled = [spelling for spelling in spellings if self._is_unsettled(spelling)]
        found = self._matching("counted", [spelling for spelling in spellings if spelling not in unsettled])
        for spelling in unsettled:
            for number, person in self._matching("every", [spelling]).items():
                if number not in found and any(counts for *_, counts in self._mentions(*self._note(number), spelling)):
                    found[number] = person
        return found

    def _is_unsettled(self, spelling: Spelling) -> bool:
        """The index judges single words, and a cue inside a phrase is part of its name: "non small cell"."""
        return len(spelling.words) > 1 and holds_cue(spelling.words, self._language)

    def _mentions(self, note: Words, counted: list[str], spelling: Spelling) -> Iterator[tuple[int, int, bool]]:
        """The first word of each, its last, and whether it counts."""
        for first, last in spelling.places(note.words):
            if self._is_unsettled(spelling):
                yield first, last, not is_set_aside(note, first, last, self._language)
            else:
                yield first, last, counted[first : last + 1] == note.words[first : last + 1]

    def _matching(self, table: str, spellings: list[Spelling]) -> dict[int, str]:
        query = f"SELECT id, person_id FROM {table} CROSS JOIN notes ON id = {table}.rowid WHERE {table} MATCH ?"
        return dict(self._index.execute(query, [" OR ".join(one.fts for one in spellings)])) if spellings else {}

    def _note(self, number: int) -> tuple[Words, list[str]]:
        aside, text = self._index.execute("SELECT aside, text FROM texts WHERE id = ?", [number]).fetchone()
        note = Words(text)
        return note, note.blanked(json.loads(aside))
