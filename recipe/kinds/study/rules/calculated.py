"""Columns that are calculated from others, or copied from what is known of a patient."""

from collections.abc import Iterator
from dataclasses import dataclass

from recipe.core.durations import DAYS_IN
from recipe.engine.workspace import Workspace
from recipe.kinds.study.cells import Cells, Rule
from recipe.kinds.study.fields import DATE, NUMBER, TEXT, ValueType
from recipe.kinds.study.terms import NUMBERS, Term, made_of
from recipe_adapters.problems import Problem

FACTS: dict[str, ValueType] = {
    "sex": TEXT,
    "birth_date": DATE,
    "first_note": DATE,
    "last_note": DATE,
    "last_event": DATE,
}
"""The columns of `patient_facts`."""


@dataclass(frozen=True)
class Fact(Rule):
    name: str  # among FACTS

    @property
    def inputs(self) -> tuple[str, ...]:
        return ()

    def query(self, cells: Cells) -> str:
        return (_DATE_FACT if FACTS[self.name] == DATE else _FACT).format(name=self.name)

    def check(self, work: Workspace, language: str, place: str) -> Iterator[Problem]:
        if self.name in ("sex", "birth_date") and not work.rows("FROM persons LIMIT 1"):
            message = f"it needs {self.name}, and the site has no table of persons. Add `persons` to the site file."
            yield Problem("no-persons", "error", place, message)


@dataclass(frozen=True)
class Calculated(Rule):
    term: Term

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.term.inputs

    def query(self, cells: Cells) -> str:
        term = self.term
        value = f"if(isfinite({term.sql}), {term.sql}, NULL)" if term.type in NUMBERS else term.sql
        spread = _widest(self.inputs) if term.type in NUMBERS else "result_end - result"
        return _CALCULATED.format(
            value=value,
            last_day=term.last_day or "NULL",
            spread=spread if term.type in (DATE, *NUMBERS) else "NULL",
            absent=term.absent,
            why_empty=cells.why_empty(term.absent, self.inputs),
            joined=cells.joined(self.inputs),
        )


@dataclass(frozen=True)
class TimeToEvent(Rule):
    """A month or a year counts as its middle day."""

    start: Term
    event: Term
    events: tuple[str, ...]  # the tables of the dates that `event` is the earliest of, for their evidence
    censor: Term | None  # no later event counts
    followed_until: Term  # where the time ends for a patient with no event
    unit: str

    @property
    def inputs(self) -> tuple[str, ...]:
        return made_of([self.start, self.event, self.followed_until, self.censor or self.start], NUMBER, "").inputs

    def query(self, cells: Cells) -> str:
        censor = self.censor or Term(DATE, "NULL::DATE", "NULL::DATE", absent="true")
        evidence = (
            f"WHEN {table}.value = {self.event.sql} THEN {_EVIDENCE.format(table=table)}" for table in self.events
        )
        return _TIME_TO_EVENT.format(
            start=self.start,
            event=self.event,
            censor=censor,
            followed_until=self.followed_until,
            days=DAYS_IN[self.unit],
            evidence=f"CASE {' '.join(evidence)} END",
            why_empty=cells.why_empty(self.start.absent, self.inputs),
            joined=cells.joined(self.inputs),
        )


def _widest(tables: tuple[str, ...]) -> str:
    return f"greatest({', '.join(['NULL', *(f'{table}.spread' for table in tables)])})"


_FACT = """
SELECT person_id, {name} AS value, 'table' AS source, if(value IS NULL, 'not in the tables', NULL) AS missing
FROM study_patients JOIN patient_facts USING (person_id)"""

_DATE_FACT = """
SELECT person_id, first_day({name}) AS value, last_day_of({name}) AS last_day, last_day - value AS spread,
    'table' AS source, if(value IS NULL, 'not in the tables', NULL) AS missing
FROM study_patients JOIN patient_facts USING (person_id)"""

_CALCULATED = """
SELECT * RENAME (result AS value, result_end AS last_day) FROM (
    SELECT person_id, {value} AS result, {last_day} AS result_end, {spread} AS spread, 'calculated' AS source,
        result IS NULL AND {absent} AS absent, if(result IS NULL, {why_empty}, NULL) AS missing
    FROM {joined})"""

_EVIDENCE = """{{recipe: {table}.recipe, source: {table}.source, confidence: {table}.confidence,
    note_id: {table}.note_id, start: {table}.start, "end": {table}."end"}}"""

# An event after the censoring shows that the patient was followed until then.
_TIME_TO_EVENT = """
WITH dates AS (
    SELECT person_id, {evidence} AS evidence, {why_empty} AS why_empty, {start.absent} AS never_started,
        {start.middle_day} AS start_day, {start.sql} AS earliest_start,
        {event.middle_day} AS event_day, {event.last_day} AS latest_event,
        {censor.middle_day} AS censor_day, {followed_until.middle_day} AS followed_day,
        greatest({start.last_day} - {start.sql}, {event.last_day} - {event.sql}) AS spread,
        (event_day IS NULL AND NOT {event.absent}) OR (censor_day IS NULL AND NOT {censor.absent}) AS is_unknown
    FROM {joined}),
ended AS (
    SELECT *, coalesce(event_day <= coalesce(censor_day, event_day), false) AS has_event,
        CASE
            WHEN has_event THEN event_day
            WHEN event_day IS NOT NULL THEN censor_day
            WHEN followed_day IS NOT NULL THEN least(followed_day, censor_day)
        END AS end_day,
        CASE
            WHEN start_day IS NULL OR end_day IS NULL OR is_unknown THEN why_empty
            WHEN has_event AND latest_event < earliest_start THEN 'the event is before the start'
            WHEN NOT has_event AND end_day < earliest_start THEN 'the follow-up ends before the start'
        END AS missing
    FROM dates)
SELECT person_id, missing, spread, never_started AS absent,
    if(missing IS NULL, greatest(end_day - start_day, 0) / {days!r}, NULL) AS value,
    if(missing IS NULL, has_event, NULL) AS observed,
    unnest(if(has_event AND missing IS NULL, evidence, NULL))
FROM ended"""
