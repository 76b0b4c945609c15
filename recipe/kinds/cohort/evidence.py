"""What is known of each patient as of their index date: the mentions and the events that count."""

from collections.abc import Iterator
from datetime import date

import pyarrow as pa

from recipe.corpus.persons import describe_patients
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.settings import CohortRecipe, Criterion
from recipe.text.quantities import cell_value
from recipe_adapters.ledger import MAX_BAD_SHARE
from recipe_adapters.problems import Problem, Severity, shape
from recipe_adapters.site import Site

_VALUES = pa.schema(
    {
        "criterion": pa.string(),
        "value": pa.string(),
        "unit": pa.string(),
        "number": pa.float64(),
        "low": pa.float64(),
        "comparator": pa.string(),
    }
)


def load_tables(work: Workspace, site: Site, recipe: CohortRecipe) -> Iterator[Problem]:
    """Creates `patients`, `windows` and `table_evidence`."""
    criteria = {name: criterion for name, (criterion, _) in recipe.graph.items()}
    limits = [limit for c in criteria.values() for own in (c.value, c.age) if own for limit in own.limits().values()]
    needs_sex = any(c.sex for c in criteria.values()) or any(limit.female != limit.male for limit in limits)
    yield from describe_patients(work, needs_sex, needs_age=any(c.age for c in criteria.values()))
    yield from _index_dates(work, site.index_date)
    rows = [(name, c.within, c.event, [code.lower() for code in c.codes or ()]) for name, c in criteria.items()]
    work.db.execute("CREATE TABLE windows (criterion TEXT, span INTERVAL, event_type TEXT, codes TEXT[])")
    work.db.executemany("INSERT INTO windows VALUES (?, ?, ?, ?)", rows)
    work.db.execute(_EVENTS)
    values: list[dict[str, object]] = []
    for name, criterion in criteria.items():
        if criterion.event:
            yield from _read_values(work, name, criterion, site.language, values)
    work.db.register("cell_values", pa.Table.from_pylist(values, _VALUES))
    work.db.execute(_TABLE_EVIDENCE)


def place_mentions(work: Workspace, gold_sections: dict[str, list[str]]) -> None:
    """Creates `mentions` from `found`. A mention outside its criterion's window is set aside too."""
    chosen = [{"criterion": name, "sections": sections} for name, sections in gold_sections.items()]
    schema = pa.schema({"criterion": pa.string(), "sections": pa.list_(pa.string())})
    work.db.register("gold_sections", pa.Table.from_pylist(chosen, schema))
    work.db.execute(_MENTIONS)


def is_supplied(work: Workspace, event_type: str) -> bool:
    return bool(work.rows("FROM read_events WHERE lower(event_type) = lower($name) LIMIT 1", name=event_type))


def _index_dates(work: Workspace, index: date | str | None) -> Iterator[Problem]:
    given = {"day": index if isinstance(index, date) else None, "event": index if isinstance(index, str) else None}
    work.db.execute(_PATIENTS, given)
    if isinstance(index, str):
        found = work.row("SELECT count(*) AS total, count(index_date) AS dated FROM patients")
        if missing := found["total"] - found["dated"]:
            message = "a patient has no event of that type, so criteria with a time window or an age are unknown."
            yield Problem("no-index-date", "warning" if found["dated"] else "error", "index_date", message, missing)


def _read_values(
    work: Workspace, name: str, criterion: Criterion, language: str, values: list[dict[str, object]]
) -> Iterator[Problem]:
    place = f"criterion {name}"
    if not is_supplied(work, str(criterion.event)):
        outcome = "only the notes decide it" if criterion.looks_at_notes else "it is unknown for every patient"
        yield Problem("event-type-missing", "warning", place, f'no source supplies "{criterion.event}", so {outcome}.')
    if criterion.value is None:
        return
    cells, unread = work.rows(_CELLS, name=name), []
    for cell in cells:
        found = cell_value(cell["value"] or "", cell["unit"] or "", criterion.value.measure, language)
        if found and found.is_plausible:
            values.append(
                cell
                | {"criterion": name, "number": found.value, "low": found.low, "comparator": found.comparator or None}
            )
        else:
            unread.append(cell)
    if count := sum(cell["rows"] for cell in unread):
        total, first = sum(cell["rows"] for cell in cells), unread[0]
        severity: Severity = "error" if count > max(MAX_BAD_SHARE * 4 * total, 1) else "warning"
        message = (
            f"an event's value, shaped {shape(first['value'] or '')} with a unit shaped {shape(first['unit'] or '')}"
            ", is not a plausible number in a unit that converts to the recipe's. Check the value and unit columns."
        )
        yield Problem("unreadable-value", severity, place, message, count)


_PATIENTS = """
CREATE OR REPLACE TABLE patients AS
SELECT p.*, CASE WHEN $event::TEXT IS NULL THEN coalesce($day::DATE, last_note) ELSE first_event END AS index_date,
    $event::TEXT IS NOT NULL OR $day::DATE IS NOT NULL AS index_is_given
FROM known_patients p LEFT JOIN (
    SELECT person_id, min(last_day_of(event_date)) AS first_event FROM site_events
    WHERE lower(event_type) = lower($event::TEXT) GROUP BY ALL) USING (person_id)"""

# A code with a system, such as concept|201826, is compared only with another: C* is not a prefix of it.
_EVENTS = """
CREATE OR REPLACE MACRO is_code(typed, code) AS if(
    typed[-1] = '*', starts_with(replace(code, '.', ''), replace(typed[:-2], '.', '')),
    replace(code, '.', '') = replace(typed, '.', ''));
CREATE OR REPLACE MACRO is_among(typed, aliases) AS list_bool_or([
    is_code(typed, alias) FOR alias IN string_split(aliases, chr(10))
    IF alias != '' AND contains(alias, '|') = contains(typed, '|')]);
CREATE OR REPLACE VIEW criterion_events AS
SELECT criterion, span, e.* FROM site_events e JOIN windows w ON lower(e.event_type) = lower(w.event_type)
WHERE len(codes) = 0 OR list_bool_or([is_code(c, lower(code)) OR is_among(c, lower(aliases)) FOR c IN codes])"""

_CELLS = """
SELECT value, unit, count(*) AS rows FROM criterion_events WHERE criterion = $name AND value IS NOT NULL
GROUP BY ALL ORDER BY rows DESC, value, unit"""

# A month or a year that lies across an edge of the window cannot be placed.
_TIMING = """
    WHEN {first} > index_date AND ({is_future}) THEN 'after the index date'
    WHEN span IS NULL THEN {otherwise}
    WHEN {last} < index_date - span THEN 'before the window'
    WHEN {first} IS NULL OR index_date IS NULL OR {first} < index_date - span THEN 'undated'"""

# A table may well be ahead of the last note, and is no less true for it.
EVENT_TIMING = _TIMING.format(
    first="first_day(event_date)", last="last_day_of(event_date)", is_future="index_is_given", otherwise="NULL"
)
_TABLE_EVIDENCE = f"""
CREATE OR REPLACE TABLE table_evidence AS
SELECT person_id, e.criterion, number AS value, low, comparator, last_day_of(event_date) AS day,
    CASE {EVENT_TIMING} END AS set_aside
FROM criterion_events e JOIN patients USING (person_id)
LEFT JOIN cell_values v ON v.criterion = e.criterion AND v.value = e.value AND v.unit IS NOT DISTINCT FROM e.unit"""

# Without a date of its own, a mention has its note's, unless it is history.
_MENTIONS = f"""
CREATE OR REPLACE TABLE mentions AS
WITH dated AS (
    SELECT *, coalesce(first_day(date), note_date) AS first, coalesce(last_day_of(date), note_date) AS last FROM found)
SELECT d.* EXCLUDE (first, last) REPLACE (
    CASE
        WHEN set_aside != 'uncertain' THEN set_aside
        WHEN NOT list_contains(sections, section) THEN 'other section'
        WHEN span IS NOT NULL AND date IS NULL AND historical THEN 'historical'
        {_TIMING.format(first="first", last="last", is_future="true", otherwise="set_aside")}
        ELSE set_aside
    END AS set_aside), last AS day
FROM dated d JOIN patients USING (person_id) JOIN windows USING (criterion) LEFT JOIN gold_sections USING (criterion)"""
