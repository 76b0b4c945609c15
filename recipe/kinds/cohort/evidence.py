"""What is known of each patient as of their index date: the mentions and the events that count."""

from collections.abc import Iterator
from datetime import date

import pyarrow as pa

from recipe.core.sql import quoted
from recipe.corpus.persons import describe_patients
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.settings import CohortRecipe, Criterion
from recipe.text.quantities import Measure, cell_value
from recipe_adapters.ledger import MAX_BAD_SHARE
from recipe_adapters.problems import Problem, Severity, shape
from recipe_adapters.site import Site


def load_tables(work: Workspace, site: Site, recipe: CohortRecipe) -> Iterator[Problem]:
    """Creates four tables.

    - `patients`: `known_patients`, with their `index_date`.
    - `windows`: each criterion's `span` of time, `event_type` and `codes`.
    - `table_evidence`: the events that bear on a criterion, in the columns of its mentions.
    - `unread`: the notes outside the window of each learned criterion.
    """
    criteria = {name: node.criterion for name, node in recipe.graph.items()}
    needs_sex = any(map(_needs_sex, criteria.values()))
    needs_age = any(criterion.age for criterion in criteria.values())
    yield from describe_patients(work, needs_sex, needs_age)
    yield from _index_dates(work, site.index_date)
    work.db.execute(_TABLES)
    for name, criterion in criteria.items():
        codes = [code.lower() for code in criterion.codes or ()]
        work.db.execute("INSERT INTO windows VALUES (?, ?, ?, ?)", [name, criterion.within, criterion.event, codes])
    for name, criterion in criteria.items():
        if criterion.event and not is_supplied(work, criterion.event):
            outcome = "only the notes decide it" if criterion.looks_at_notes else "it is unknown for every patient"
            message = f'no source supplies "{criterion.event}", so {outcome}.'
            yield Problem("event-type-missing", "warning", f"criterion {name}", message)
        if criterion.event and criterion.value:
            yield from _read_values(work, name, criterion.value.measure, site.language)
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


def is_supplied(work: Workspace, event_type: str) -> bool:
    return bool(work.rows("FROM read_events WHERE lower(event_type) = lower($name) LIMIT 1", name=event_type))


def _index_dates(work: Workspace, index: date | str | None) -> Iterator[Problem]:
    """The index is a day, the type of an event, or by default each patient's last note."""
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
    cells = work.rows(_CELLS, name=name)
    read = []
    unread = []
    for cell in cells:
        quantity = cell_value(cell["value"], cell["unit"] or "", measure, language)
        if quantity and quantity.is_plausible:
            number = {"number": quantity.value, "low": quantity.low, "comparator": quantity.comparator or None}
            read.append(cell | number)
        else:
            unread.append(cell)
    if read:
        work.db.register("read_cells", pa.Table.from_pylist(read))
        work.db.execute("INSERT INTO cell_values BY NAME SELECT * EXCLUDE (rows) FROM read_cells")
    if count := sum(cell["rows"] for cell in unread):
        total = sum(cell["rows"] for cell in cells)
        severity: Severity = "error" if count > max(MAX_BAD_SHARE * 4 * total, 1) else "warning"
        message = (
            f"an event's value, shaped {shape(unread[0]['value'])} with a unit shaped {shape(unread[0]['unit'] or '')}"
            ", is not a plausible number in a unit that converts to the recipe's. Check the value and unit columns."
        )
        yield Problem("unreadable-value", severity, f"criterion {name}", message, count)


_PATIENTS = """
CREATE OR REPLACE TABLE patients AS
SELECT p.*, CASE WHEN $event::TEXT IS NULL THEN coalesce($day::DATE, last_note) ELSE first_event END AS index_date,
    $event::TEXT IS NOT NULL OR $day::DATE IS NOT NULL AS index_is_given
FROM known_patients p LEFT JOIN (
    SELECT person_id, min(last_day_of(event_date)) AS first_event FROM site_events
    WHERE lower(event_type) = lower($event::TEXT) GROUP BY ALL) USING (person_id)"""

# A code with a system, such as concept|201826, is compared only with another: C* is not a prefix of it.
_TABLES = """
CREATE TABLE windows (criterion TEXT, span INTERVAL, event_type TEXT, codes TEXT[]);
CREATE TABLE cell_values (criterion TEXT, value TEXT, unit TEXT, number DOUBLE, low DOUBLE, comparator TEXT);
CREATE OR REPLACE MACRO is_code(typed, code) AS if(
    typed[-1] = '*', starts_with(replace(code, '.', ''), replace(typed[:-2], '.', '')),
    replace(code, '.', '') = replace(typed, '.', ''));
CREATE OR REPLACE MACRO is_among(typed, aliases) AS list_bool_or([
    is_code(typed, alias) FOR alias IN string_split(aliases, chr(10))
    IF alias != '' AND contains(alias, '|') = contains(typed, '|')]);
CREATE OR REPLACE VIEW criterion_events AS
SELECT criterion, span, e.* FROM site_events e JOIN windows w ON lower(e.event_type) = lower(w.event_type)
WHERE len(codes) = 0 OR list_bool_or([is_code(c, lower(code)) OR is_among(c, lower(aliases)) FOR c IN codes])"""

_UNREAD = """
CREATE OR REPLACE VIEW unread AS
SELECT criterion, person_id, note_id FROM note_index JOIN patients USING (person_id), windows
WHERE criterion IN ({names})
    AND (note_date > index_date OR (span IS NOT NULL AND (note_date >= index_date - span) IS NOT true))"""

_CELLS = """
SELECT criterion, value, unit, count(*) AS rows FROM criterion_events WHERE criterion = $name AND value IS NOT NULL
GROUP BY ALL ORDER BY rows DESC, value, unit"""

# A month or a year that lies across an edge of the window cannot be placed.
_TIMING = """
    WHEN {first} > index_date AND ({is_future}) THEN 'after the index date'
    WHEN span IS NULL THEN {otherwise}
    WHEN {last} < index_date - span THEN 'before the window'
    WHEN {first} IS NULL OR index_date IS NULL OR {earliest_end} < index_date - span THEN 'undated'"""

# A table may well be ahead of the last note, and is no less true for it.
EVENT_TIMING = _TIMING.format(
    first="first_day(event_date)",
    earliest_end="first_day(event_date)",
    last="last_day_of(event_date)",
    is_future="index_is_given",
    otherwise="NULL",
)
_TABLE_EVIDENCE = f"""
CREATE OR REPLACE TABLE table_evidence AS
SELECT person_id, e.criterion, number AS value, low, comparator, last_day_of(event_date) AS day,
    CASE {EVENT_TIMING} END AS set_aside
FROM criterion_events e JOIN patients USING (person_id)
LEFT JOIN cell_values v ON v.criterion = e.criterion AND v.value = e.value AND v.unit IS NOT DISTINCT FROM e.unit"""

# What a note calls history is seldom months old, but may well lie in a window of a year or more.
_MAY_HOLD_HISTORY = """span >= INTERVAL 360 DAYS AND (
    note_date IS NULL OR index_date IS NULL OR note_date BETWEEN index_date - span AND index_date)"""

# Without a date, a mention has its note's, unless it is history. A period counts if it surely reaches into the window.
_MENTION_TIMING = _TIMING.format(
    first="first", earliest_end="earliest_end", last="latest_end", is_future="true", otherwise="set_aside"
)
_MENTIONS = f"""
CREATE OR REPLACE TABLE mentions AS
WITH dated AS (
    SELECT *,
        coalesce(first_day(date), note_date) AS first,
        greatest(first, first_day(end_date)) AS earliest_end,
        coalesce(greatest(last_day_of(date), last_day_of(end_date)), note_date) AS day,
        if(open_ended, greatest(day, coalesce(note_date, DATE '9999-01-01')), day) AS latest_end
    FROM found)
SELECT d.* EXCLUDE (first, earliest_end, latest_end) REPLACE (
    CASE
        WHEN set_aside != 'uncertain' THEN set_aside
        WHEN NOT list_contains(sections, section) THEN 'other section'
        WHEN span IS NOT NULL AND date IS NULL AND historical THEN if({_MAY_HOLD_HISTORY}, 'undated', 'historical')
        {_MENTION_TIMING}
        ELSE set_aside
    END AS set_aside)
FROM dated d JOIN patients USING (person_id) JOIN windows USING (criterion) LEFT JOIN gold_sections USING (criterion)"""
