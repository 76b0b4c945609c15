"""Every value of every variable in a batch of notes, as rows."""

from collections.abc import Iterator
from datetime import date

import pyarrow as pa

from recipe.core.tables import mention_schema
from recipe.find.note_dates import NoteDates
from recipe.find.scanner import Plan
from recipe.kinds.variables.reader import NoteReader, Statement
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, NEGATED
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.topics import TopicFinder, Topics
from recipe.text.layout import without_unticked
from recipe.text.note import Note

MENTIONS = mention_schema(
    "variable",
    low=pa.float64(),
    comparator=pa.string(),
    total=pa.int32(),
    is_overall=pa.bool_(),
    side=pa.string(),
    section=pa.string(),
    in_addendum=pa.bool_(),
    is_denial=pa.bool_(),
    is_correction=pa.bool_(),
)


class ValueFinder:
    def __init__(self, recipe: VariablesRecipe, plan: Plan) -> None:
        self._language = plan.language
        self._variables = recipe.variables
        self._dated = recipe.ordered_in_time()
        self._reader = NoteReader(recipe, plan)
        self._topic_finder = TopicFinder(recipe, plan.vocabulary.list_terms(), plan.language)

    def __call__(self, notes: pa.Table) -> pa.Table:
        rows: list[dict[str, object]] = []
        for note in notes.select(["person_id", "note_id", "note_date", "text", "date_order"]).to_pylist():
            rows += self._rows(**note)
        return pa.Table.from_pylist(rows, MENTIONS)

    def _rows(
        self, person_id: str, note_id: str, note_date: date | None, text: str, date_order: str
    ) -> Iterator[dict[str, object]]:
        note = Note(without_unticked(text))
        statements = self._reader.read(note)
        if not statements:
            return
        topics = self._topic_finder.find(note)
        dates = NoteDates(note.tidy, self._language, note_date, date_order)
        for statement in statements:
            variable, match, reading, has_wrong_neighbour = statement
            section = match.section
            start, end = note.original(reading.start, reading.end)
            reason = reading.set_aside if has_wrong_neighbour else self._why_set_aside(statement, topics)
            qualifiers = {} if has_wrong_neighbour else match.qualifiers._asdict() | {"negated": reason == NEGATED}
            needs_date = variable in self._dated and not reason
            yield {
                "person_id": person_id,
                "note_id": note_id,
                "note_date": note_date,
                "start": start,
                "end": end,
                "variable": variable,
                "value": reading.value,
                "low": reading.low,
                "comparator": reading.comparator or None,
                "total": reading.total,
                "is_overall": reading.is_overall,
                "side": topics.side_of(reading.start, reading.end),
                "date": dates.nearest(reading.start, reading.end) if needs_date else None,
                "section": section.label,
                "in_addendum": "addendum" in section.meanings,
                "is_denial": reason == NEGATED and self._is_denial(statement, topics),
                "is_correction": reading.is_correction,
                **qualifiers,
                "set_aside": reason or None,
            }

    def _is_denial(self, statement: Statement, topics: Topics) -> bool:
        """Whether a negated name says `no` of this patient's presence."""
        variable = self._variables[statement.variable]
        reading = statement.reading
        qualifiers = statement.match.qualifiers
        if variable.type != "presence" or reading.set_aside or qualifiers.family or qualifiers.uncertain:
            return False
        return variable.any_subject or not topics.objection(reading.start, reading.end, variable.read_in)

    def _why_set_aside(self, statement: Statement, topics: Topics) -> str:
        variable = self._variables[statement.variable]
        reading = statement.reading
        reason = statement.match.set_aside or reading.set_aside
        if reason == NEGATED and variable.is_label and variable.negated != "no":
            reason = ""
        if reason in ("", BOUND, IMPOSSIBLE) and not variable.any_subject:
            return topics.objection(reading.start, reading.end, variable.read_in) or reason
        return reason
