"""What is known of each patient as of their index date: the mentions and the events that count."""

from collections.abc import Iterator
from datetime import date

import pyarrow as pa

from recipe.core.sql import quoted
from recipe.corpus.event_values import CODE_MACROS, is_supplied, read_event_values
from recipe.corpus.persons import describe_patients
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort import normals
from recipe.kinds.cohort.settings import CohortRecipe, Criterion
from recipe.kinds.cohort.values import needs_dates
from recipe.text.quantities import Measure
from recipe_adapters.problems import Problem
from recipe_adapters.site import Site


def load_tables(work: Workspace, site: Site, recipe: CohortRecipe) -> Iterator[Problem]:
    """Creates five tables.

    - `patients`: `known_patients`, with their `index_date`.
    - `windows`: each criterion's `span` of time, `event_type` and `codes`.
    - `default_normals`: the limits of normal for the values that are written with none.
    - `table_evidence`: the events that bear on a criterion, in the columns of its mentions.
    - `unread`: the notes outside the window of each learned criterion.
    """
    criteria = {name: node.criterion for name, node in recipe.graph.items()}
    yield from normals.load_default_normals(work, site, recipe)
    needs_sex = any(map(_needs_sex, criteria.values())) or normals.defaults_differ_by_sex(work)
    needs_age = any(criterion.age for criterion in criteria.values())
    yield from describe_patients(work, needs_sex, needs_age)
    yield from _index_dates(work, site.index_date)
    work.db.execute(CODE_MACROS + _TABLES)
    for name, criterion in criteria.items():
        codes = [code.lower() for code in criterion.codes or ()]
        work.db.execute(
            "INSERT INTO windows VALUES (?, ?, ?, ?, ?)",
            [name, criterion.within, criterion.event, codes, needs_dates(criterion)],
        )
    for name, criterion in criteria.items():
        if criterion.event and not is_supplied(work, criterion.event):
            outcome = "only the notes decide it" if criterion.looks_at_notes else "it is unknown for every patient"
            message = f'no source supplies "{criterion.event}", so {outcome}.'
            yield Problem("event-type-missing", "warning", f"criterion {name}", message)
        if criterion.event and criterion.value:
            yield from _read_values(work, name, criterion.value.measure, site.language)
            if criterion.value.normal_limits:
                yield from normals.read_event_normals(work, name, criterion.value.measure, site.language)
    work.db.execute(_TABLE_EVIDENCE)
    if learned := [name for name, criterion in criteria.items() if criterion.learn]:
        work.db.execute(_UNREAD.format(names=", ".join(map(quoted, learned))))


def _needs_sex(criterion: Criterion) -> bool:
    if limits := criterion.value or criterion.age:
        return any(limit.female != limit.male for limit in limits.limits().values())
    return criterion.sex is not None


def place_mentions(work: Workspace, gold_sections: dict[str, list[str]]) -> None:
    """Creates `mentions` from `found`, with the `day` of each. One outside its criterion's window is set aside."""
    chosen = [{"criterion": name, "sections": sections} for name, sections in gold_sections.items()]
    schema = pa.schema({"criterion": pa.string(), "sections": pa.list_(pa.string())})
    work.db.register("gold_sections", pa.Table.from_pylist(chosen, schema))
    work.db.execute(_MENTIONS)


def _index_dates(work: Workspace, index: date | str | None) -> Iterator[Problem]:
    """The index is a day, the type of an event, or by default each patient's last note."""
    if work.rows("FROM period LIMIT 1"):
        work.db.execute(_PATIENTS_IN_PERIOD)
        return
    if not isinstance(index, str):
        work.db.execute(_PATIENTS, {"day": index, "event": None})
        return
    work.db.execute(_PATIENTS, {"day": None, "event": index})
    patients = work.row("SELECT count(*) AS total, count(index_date) AS dated FROM patients")
    if missing := patients["total"] - patients["dated"]:
        message = "a patient has no event of that type, so criteria with a time window or an age are unknown."
        yield Problem("no-index-date", "warning" if patients["dated"] else "error", "index_date", message, missing)


def _read_values(work: Workspace, name: str, measure: Measure, language: str) -> Iterator[Problem]:
    """Adds to `cell_values` the number behind each distinct value and unit of the criterion's events."""
    events = f"FROM criterion_events WHERE criterion = {quoted(name)}"
    yield from read_event_values(work, events, measure, language, f"criterion {name}")
    work.db.execute("INSERT INTO cell_values BY NAME SELECT $1 AS criterion, * FROM read_cells", [name])


_PATIENTS = """
CREATE OR REPLACE TABLE patients AS
SELECT p.*, CASE WHEN $event::TEXT IS NULL THEN coalesce($day::DATE, last_note) ELSE first_event END AS index_date,
    $event::TEXT IS NOT NULL OR $day::DATE IS NOT NULL AS index_is_given,
    false AS in_period, NULL::INTERVAL AS own_span
FROM known_patients p LEFT JOIN (
    SELECT person_id, min(last_day_of(event_date)) AS first_event FROM site_events
    WHERE lower(event_type) = lower($event::TEXT) GROUP BY ALL) USING (person_id)"""

# A period with a start takes the place of each criterion's window.
_PATIENTS_IN_PERIOD = """
CREATE OR REPLACE TABLE patients AS
SELECT p.*, coalesce(period.last_day, greatest(last_note, period.first_day)) AS index_date,
    period.last_day IS NOT NULL AS index_is_given,
    true AS in_period, to_days(index_date - period.first_day) AS own_span
FROM known_patients p JOIN period USING (person_id)"""

_TABLES = """
CREATE TABLE windows (criterion TEXT, span INTERVAL, event_type TEXT, codes TEXT[], needs_dates BOOLEAN);
CREATE TABLE cell_values (criterion TEXT, value TEXT, unit TEXT, number DOUBLE, low DOUBLE, comparator TEXT);
CREATE TABLE cell_normals (
    criterion TEXT, value TEXT, unit TEXT, normal_low TEXT, normal_high TEXT, normal_range TEXT,
    number DOUBLE, low DOUBLE, own_low DOUBLE, own_high DOUBLE);
CREATE OR REPLACE VIEW criterion_events AS
SELECT criterion, span, e.* FROM site_events e JOIN windows w ON lower(e.event_type) = lower(w.event_type)
WHERE has_code(codes, code, aliases)"""

_SPAN = "coalesce(own_span, span)"

_UNREAD = f"""
CREATE OR REPLACE VIEW unread AS
SELECT criterion, person_id, note_id FROM note_index JOIN patients USING (person_id), windows
WHERE criterion IN ({{names}})
    AND (note_date > index_date OR ({_SPAN} IS NOT NULL AND (note_date >= index_date - {_SPAN}) IS NOT true))"""

# A month or a year that lies across an edge of the window cannot be placed.
_TIMING = f"""
    WHEN {{first}} > index_date AND ({{is_future}}) THEN 'after the index date'
    WHEN {_SPAN} IS NULL THEN {{otherwise}}
    WHEN {{last}} < index_date - {_SPAN} THEN 'before the window'
    WHEN {{first}} IS NULL OR index_date IS NULL OR {{earliest_end}} < index_date - {_SPAN} THEN 'undated'"""

_ACROSS_THE_END = "WHEN in_period AND index_date >= first_day(event_date) AND index_date < last_day_of(event_date)"

# A table may well be ahead of the last note, and is no less true for it.
EVENT_TIMING = f"{_ACROSS_THE_END} AND index_is_given THEN 'undated'" + _TIMING.format(
    first="first_day(event_date)",
    earliest_end="first_day(event_date)",
    last="last_day_of(event_date)",
    is_future="index_is_given",
    otherwise="NULL",
)
_TABLE_EVIDENCE = f"""
CREATE OR REPLACE TABLE table_evidence AS
SELECT person_id, e.criterion, coalesce(n.number, v.number) AS value, coalesce(n.low, v.low) AS low, comparator,
    own_low AS normal_low, own_high AS normal_high, last_day_of(event_date) AS day,
    CASE {EVENT_TIMING} END AS set_aside
FROM criterion_events e JOIN patients USING (person_id)
LEFT JOIN cell_values v ON v.criterion = e.criterion AND v.value = e.value AND v.unit IS NOT DISTINCT FROM e.unit
LEFT JOIN cell_normals n ON n.criterion = e.criterion AND n.value = e.value AND n.unit IS NOT DISTINCT FROM e.unit
    AND n.normal_low IS NOT DISTINCT FROM e.normal_low AND n.normal_high IS NOT DISTINCT FROM e.normal_high
    AND n.normal_range IS NOT DISTINCT FROM e.normal_range"""

# What a note calls history is seldom months old, but may well lie in a window of a year or more.
_MAY_HOLD_HISTORY = f"""{_SPAN} >= INTERVAL 360 DAYS AND (
    note_date IS NULL OR index_date IS NULL OR note_date BETWEEN index_date - {_SPAN} AND index_date)"""

# Without a date, a mention has its note's, unless it is history. A period counts if it surely reaches into the window.
_MENTION_TIMING = _TIMING.format(
    first="first", earliest_end="earliest_end", last="latest_end", is_future="true", otherwise="set_aside"
)
_MENTIONS = f"""
CREATE OR REPLACE TABLE mentions AS
WITH needed AS (
    SELECT found.* REPLACE (
        if(needs_dates OR in_period, date, NULL) AS date,
        if(needs_dates OR in_period, end_date, NULL) AS end_date,
        if(needs_dates OR in_period, open_ended, NULL) AS open_ended)
    FROM found JOIN patients USING (person_id) JOIN windows USING (criterion)),
dated AS (
    SELECT *,
        coalesce(first_day(date), note_date) AS first,
        greatest(first, first_day(end_date)) AS earliest_end,
        coalesce(greatest(last_day_of(date), last_day_of(end_date)), note_date) AS day,
        if(open_ended, greatest(day, coalesce(note_date, DATE '9999-01-01')), day) AS latest_end
    FROM needed)
SELECT m.* EXCLUDE (first, earliest_end, latest_end) REPLACE (
    CASE
        WHEN set_aside != 'uncertain' THEN set_aside
        WHEN NOT list_contains(sections, section) THEN 'other section'
        WHEN {_SPAN} IS NOT NULL AND date IS NULL AND historical
            THEN if({_MAY_HOLD_HISTORY}, 'undated', 'historical')
        {_MENTION_TIMING}
        ELSE set_aside
    END AS set_aside,
    {normals.APPLIED_NORMALS}),
    {normals.NORMAL_ORIGIN} AS normal_from
FROM dated m JOIN patients USING (person_id) JOIN windows USING (criterion)
LEFT JOIN gold_sections USING (criterion) LEFT JOIN default_normals USING (criterion)"""
