"""Every value of every variable in a note, as rows."""

from collections.abc import Iterator

import pyarrow as pa

from recipe.core.tables import mention_schema
from recipe.find.memos import WrittenNote
from recipe.find.note_dates import NoteDates
from recipe.find.pasted import EarlierNotes
from recipe.find.scanner import Plan
from recipe.kinds.variables.reader import NoteReader, Statement
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, IN_ERROR, NEGATED, OTHER_VALUE
from recipe.kinds.variables.series.columns import SERIES_COLUMNS, NoteSeries
from recipe.kinds.variables.series.places import PlaceWords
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
    **SERIES_COLUMNS,
)


class ValueFinder:
    def __init__(self, recipe: VariablesRecipe, plan: Plan) -> None:
        self._language = plan.language
        self._variables = recipe.variables
        self._dated = recipe.ordered_in_time()
        self._in_series = recipe.needed_by_series()
        self._reader = NoteReader(_reading_every_value(recipe), plan)
        self._topic_finder = TopicFinder(recipe, plan.vocabulary.list_terms(), plan.language)
        self._place_words = PlaceWords(recipe, plan.vocabulary.list_terms(), plan.language) if self._in_series else None

    def __call__(self, written: WrittenNote, earlier: EarlierNotes) -> Iterator[dict[str, object]]:
        note = Note(without_unticked(written.text))
        statements = self._reader.read(note)
        if not statements:
            return
        topics = self._topic_finder.find(note)
        dates = NoteDates(note.tidy, self._language, written.note_date, written.date_order)
        series = None
        if self._place_words:
            as_first_written = NoteDates(note.text, self._language, written.note_date, written.date_order, earlier)
            series = NoteSeries(note, topics, as_first_written, self._place_words)
        for statement in statements:
            if series and statement.variable in self._in_series and not statement.has_wrong_neighbour:
                yield from self._placed(statement, note, topics, dates, series)
            else:
                yield self._mention(statement, note, topics, dates)

    def _placed(
        self, statement: Statement, note: Note, topics: Topics, dates: NoteDates, series: NoteSeries
    ) -> Iterator[dict[str, object]]:
        """Each of the name's values, with its place in the series. Only one bears on the patient's single value."""
        readings = sorted([statement.reading, *statement.reading.others], key=lambda reading: reading.place)
        places = series.columns(statement, readings, has_place=self._in_series[statement.variable])
        is_number = self._variables[statement.variable].is_number  # a second word needs its own date or specimen
        for reading, place in zip(readings, places, strict=True):
            mention = self._mention(statement._replace(reading=reading), note, topics, dates) | place
            if not reading.is_other or mention["set_aside"] == IN_ERROR:
                yield mention
            elif mention["set_aside"] in (None, BOUND) and (is_number or place != places[0]):
                yield mention | {"set_aside": OTHER_VALUE}

    def _mention(self, statement: Statement, note: Note, topics: Topics, dates: NoteDates) -> dict[str, object]:
        variable, match, reading, has_wrong_neighbour = statement
        section = match.section
        start, end = note.original(reading.start, reading.end)
        reason = reading.set_aside if has_wrong_neighbour else self._why_set_aside(statement, topics)
        qualifiers = {} if has_wrong_neighbour else match.qualifiers._asdict() | {"negated": reason == NEGATED}
        needs_date = variable in self._dated and not reason
        return {
            "start": start,
            "end": end,
            "variable": variable,
            "value": None if reading.is_awaited else reading.value,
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
        if reading.is_awaited:
            return statement.match.other_sense or reading.set_aside
        reason = statement.match.set_aside or reading.set_aside
        if reason == NEGATED and variable.is_label and variable.negated != "no":
            reason = ""
        if reason in ("", BOUND, IMPOSSIBLE) and not variable.any_subject:
            return topics.objection(reading.start, reading.end, variable.read_in) or reason
        return reason


def _reading_every_value(recipe: VariablesRecipe) -> VariablesRecipe:
    """A series that is derived from a number needs all of that number's values."""
    needed = {name: recipe.variables[name].model_copy(update={"series": True}) for name in recipe.needed_by_series()}
    return recipe.model_copy(update={"variables": recipe.variables | needed})
