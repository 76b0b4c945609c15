"""Columns that choose among, or count, what has a date: events, the site's measures, a variable's values."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from recipe.core.checksums import fingerprint
from recipe.core.sql import quoted
from recipe.corpus.event_values import is_supplied, read_event_values
from recipe.engine.workspace import Workspace
from recipe.kinds.study.answers import Asked, Limits
from recipe.kinds.study.cells import NO_EVENT, PARTIAL_DATE, Cells
from recipe.kinds.study.rules.answered import typed_value
from recipe.kinds.study.rules.in_period import InPeriod
from recipe.text.quantities import Measure
from recipe_adapters.problems import Problem, did_you_mean

COUNT = "count"
_ORDERS = {
    "first": "greatest(first_day, earliest_start), NOT is_inside, last_day",
    "last": "least(last_day, latest_end) DESC, NOT is_inside, first_day DESC",
    "highest": "value DESC, NOT is_inside, comparator IS DISTINCT FROM '>', comparator NULLS FIRST, first_day",
    "lowest": "value, NOT is_inside, comparator IS DISTINCT FROM '<', comparator NULLS FIRST, first_day",
}
# The days that the one to keep can lie between, since it is no later, or no earlier, than any that is surely inside.
_POSSIBLE_DAYS = {
    "first": ("first_day", "least(last_day, min(last_day) FILTER (is_inside) OVER (PARTITION BY person_id))"),
    "last": ("greatest(first_day, max(first_day) FILTER (is_inside) OVER (PARTITION BY person_id))", "last_day"),
}


@dataclass(frozen=True)
class Dated(InPeriod):
    """A month or a year that lies across an edge of the period, and would decide the cell, leaves it empty."""

    keep: str  # a key of _ORDERS, or COUNT

    @abstractmethod
    def candidates(self, cells: Cells) -> str:
        """A query of person_id and `date`, and any of: value, comparator, recipe and the evidence."""

    def notes_until_the_limit(self, cells: Cells) -> Limits | None:
        return self.limits(cells, "NULL", "latest_end") if self.period.written_by else None

    def query_in_period(self, cells: Cells) -> str:
        cells.work.db.execute(_PLACED.format(candidates=self.candidates(cells)))
        if self.keep == COUNT:
            return _COUNTED
        earliest, latest = _POSSIBLE_DAYS.get(self.keep, ("NULL::DATE", "NULL::DATE"))
        possible = f"SELECT *, {earliest} AS earliest, {latest} AS latest FROM placed"
        return self._kept().format(possible=possible, order=_ORDERS[self.keep])

    def _kept(self) -> str:
        return _KEPT_VALUE


@dataclass(frozen=True)
class Events(Dated):
    from_recipes: tuple[Asked, ...]  # their dates include the site's own
    from_site: tuple[str, ...]
    codes: tuple[str, ...]
    recipes_events: tuple[str, ...]  # all of them, for a hint

    @property
    def questions(self) -> tuple[Asked, ...]:
        return self.from_recipes

    def candidates(self, cells: Cells) -> str:
        queries = [_site_events(name, self.codes) for name in self.from_site]
        for asked in self.from_recipes:
            results = cells.answers.results(asked, self.notes_until_the_limit(cells))
            names = {"recipe": quoted(asked.recipe), "question": quoted(asked.question.name)}
            queries.append(_RECIPE_EVENTS.format(results=results, **names))
            # The site's own rows still hold for a patient that the recipe was not asked about.
            own_rows = _site_events(asked.question.name, ())
            queries.append(f"{own_rows} AND person_id NOT IN ({cells.answers.patients(asked.recipe)})")
        without_values = (f"SELECT COLUMNS(lambda name: name NOT IN ('value', 'unit')) FROM ({one})" for one in queries)
        return " UNION BY NAME ".join(f"({query})" for query in without_values)

    def check(self, work: Workspace, language: str, place: str) -> Iterator[Problem]:
        for name in self.from_site:
            yield from _check_supplied(work, name, self.codes, place, did_you_mean(name, self.recipes_events))

    def _kept(self) -> str:
        return _KEPT_DATE


@dataclass(frozen=True)
class Measures(Dated):
    event_type: str
    codes: tuple[str, ...]
    measure: Measure

    @property
    def _numbers(self) -> str:
        return f"numbers_{fingerprint(self.event_type, self.codes, repr(self.measure))[:16]}"

    def check(self, work: Workspace, language: str, place: str) -> Iterator[Problem]:
        events = _site_events(self.event_type, self.codes)
        yield from _check_supplied(work, self.event_type, self.codes, place)
        if not self.measure.unit and work.rows(f"{events} AND unit IS NOT NULL LIMIT 1"):
            yield Problem("no-unit", "error", place, "its events have units. Give the column the `unit` that you want.")
            return
        yield from read_event_values(work, events, self.measure, language, place)
        work.db.execute(f"CREATE OR REPLACE TABLE {self._numbers} AS FROM read_cells")

    def candidates(self, cells: Cells) -> str:
        return _MEASURES.format(events=_site_events(self.event_type, self.codes), numbers=self._numbers)


@dataclass(frozen=True)
class Series(Dated):
    asked: Asked
    side: str | None
    specimens: tuple[str, ...]

    @property
    def questions(self) -> tuple[Asked, ...]:
        return (self.asked,)

    def candidates(self, cells: Cells) -> str:
        recipe, question = self.asked
        conditions = [f"question = {quoted(question.name)}"]
        if self.side:
            conditions.append(f"side = {quoted(self.side)}")
        if self.specimens:
            names = ", ".join(quoted(name.lower()) for name in self.specimens)
            conditions.append(f"(lower(specimen) IN ({names}) OR lower(specimen_type) IN ({names}))")
        return _SERIES.format(
            series=cells.answers.series(self.asked, self.notes_until_the_limit(cells)),
            recipe=quoted(recipe),
            value=typed_value(question),
            conditions=" AND ".join(conditions),
        )


def _site_events(event_type: str, codes: tuple[str, ...]) -> str:
    typed = ", ".join(quoted(code.lower()) for code in codes)
    return _SITE_EVENTS.format(event_type=quoted(event_type), codes=typed)


def _check_supplied(
    work: Workspace, event_type: str, codes: tuple[str, ...], place: str, hint: str = ""
) -> Iterator[Problem]:
    if not is_supplied(work, event_type):
        message = (
            f'"{event_type}" is not a date of the study, no recipe under `uses` finds it, and no source under the '
            f"site's `events` supplies it.{hint}"
        )
        yield Problem("event-type-missing", "error", place, message)
    elif not work.rows(f"{_site_events(event_type, codes)} AND person_id IN (FROM patients_with_notes) LIMIT 1"):
        cause = "its `codes`" if codes else "that person_id is the same id in both"
        yield Problem(
            "event-unmatched", "warning", place, f'no patient with a note has such a "{event_type}". Check {cause}.'
        )


_SITE_EVENTS = """
SELECT person_id, event_date AS date, value, unit, lower(event_type) AS event_type, 'table' AS source FROM site_events
WHERE lower(event_type) = lower({event_type}) AND has_code([{codes}]::TEXT[], code, aliases)"""

_RECIPE_EVENTS = """
SELECT person_id, value AS date, lower(question) AS event_type, {recipe} AS recipe, source, confidence,
    note_id, start, "end"
FROM {results} WHERE question = {question}"""

_MEASURES = """
SELECT person_id, date, source, number AS value, if(low IS NULL, comparator, 'range') AS comparator
FROM ({events}) e JOIN {numbers} n ON n.value = e.value AND n.unit IS NOT DISTINCT FROM e.unit"""

_SERIES = """
SELECT person_id, date, {value} AS value, comparator, {recipe} AS recipe, 'text' AS source, note_id, start, "end"
FROM {series} WHERE {conditions}"""

# What has no date is in no period that has an edge.
_PLACED = """
CREATE OR REPLACE TABLE placed AS
WITH no_row AS (
    SELECT NULL::TEXT AS comparator, NULL::TEXT AS recipe, NULL::DOUBLE AS confidence, NULL::TEXT AS note_id,
        NULL::INTEGER AS start, NULL::INTEGER AS "end"
    LIMIT 0),
candidates AS (FROM ({candidates}) UNION ALL BY NAME FROM no_row),
dated AS (SELECT *, first_day(date) AS first_day, last_day_of(date) AS last_day FROM candidates)
SELECT *, (latest_start IS NULL OR first_day >= latest_start) AND (earliest_end IS NULL OR last_day <= earliest_end)
    AS is_inside
FROM dated JOIN periods USING (person_id)
WHERE (earliest_start IS NULL OR last_day >= earliest_start) AND (latest_end IS NULL OR first_day <= latest_end)"""

_COUNTED = f"""
WITH counted AS (
    SELECT person_id, count(DISTINCT (event_type, date)) AS dates, bool_and(is_inside) AS is_sure
    FROM placed GROUP BY ALL)
SELECT person_id, if(is_sure IS false, NULL, coalesce(dates, 0)) AS value, 'calculated' AS source, false AS absent,
    if(is_sure IS false, '{PARTIAL_DATE}', NULL) AS missing
FROM periods LEFT JOIN counted USING (person_id)"""

_KEPT_DATE = f"""
WITH kept AS (SELECT DISTINCT ON (person_id) * FROM ({{possible}}) ORDER BY {{order}}, source, note_id, start)
SELECT person_id, recipe, source, confidence, note_id, start, "end",
    if(is_inside, earliest, NULL) AS value, if(is_inside, latest, NULL) AS last_day,
    if(is_inside, latest - earliest, NULL) AS spread, is_inside IS NULL AS absent,
    CASE WHEN is_inside IS NULL THEN '{NO_EVENT}' WHEN NOT is_inside THEN '{PARTIAL_DATE}' END AS missing
FROM periods LEFT JOIN kept USING (person_id)"""

# Values of one day have no order, so they must agree. They may be of two sides or two specimens.
_KEPT_VALUE = f"""
WITH ranked AS (
    SELECT *,
        count(DISTINCT (value, comparator)) FILTER (first_day IS NOT NULL AND earliest <= latest)
        OVER (PARTITION BY person_id) AS possible_values
    FROM ({{possible}}) QUALIFY rank() OVER (PARTITION BY person_id ORDER BY {{order}}) = 1),
kept AS (
    SELECT DISTINCT ON (person_id) *, count(DISTINCT (value, comparator)) OVER (PARTITION BY person_id) AS rivals
    FROM ranked ORDER BY note_id, start),
judged AS (
    SELECT *,
        CASE
            WHEN is_inside IS NULL THEN 'no value in the period'
            WHEN NOT is_inside THEN '{PARTIAL_DATE}'
            WHEN rivals > 1 THEN 'values of one date differ'
            WHEN possible_values > 1 THEN 'a partial date leaves the order of the values unknown'
            WHEN comparator IS NOT NULL THEN 'only a bound or a range'
        END AS missing
    FROM periods LEFT JOIN kept USING (person_id))
SELECT person_id, recipe, source, note_id, start, "end", missing, false AS absent,
    if(missing IS NULL, value, NULL) AS value
FROM judged"""
