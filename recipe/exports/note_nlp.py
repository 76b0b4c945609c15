"""The NOTE_NLP table of OMOP CDM 5.4."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from recipe.core.sql import identifier, quoted
from recipe.engine.workspace import Workspace

# Both are for a database's loader, which could take a byte order mark or a leading apostrophe for data.
NOTE_NLP = "note_nlp.csv"
NOTE_IDS = "note_ids.csv"
_LIKELY = 0.5


def write_note_nlp(work: Workspace, run: Path, manifest: dict[str, Any], out: Path) -> int:
    """Needs the run's `notes` and `note_index` in the database. Returns the number of rows."""
    for name in ("mentions", "results"):
        work.view(name, [run / f"{name}.parquet"])
    work.db.execute(f"CREATE TABLE terms AS {_TERMS_OF[manifest['recipe']['task']](manifest['recipe'])}")
    keeps_ids = work.row(_IDS_ARE_INTEGERS)["verdict"]
    work.db.execute(_OWN_IDS if keeps_ids else _NEW_IDS)
    if not keeps_ids:
        work.db.sql(_ID_TABLE).write_csv(str(out / NOTE_IDS))
    made = datetime.fromtimestamp(int((run / "mentions.parquet").stat().st_mtime))
    system = f"siterecipe {manifest['versions']['siterecipe']}, recipe {manifest['recipe']['name']}"
    work.db.execute(
        f"COPY ({_ROWS}) TO $file (FORMAT csv)", {"system": system, "made": made, "file": str(out / NOTE_NLP)}
    )
    return int(work.row("SELECT count(*) AS rows FROM terms")["rows"])


def _dates(recipe: dict[str, Any]) -> str:
    scores = " UNION ALL ".join(
        f"""SELECT person_id, note_id, note_date, start, "end", date, planned, family,
            {quoted(name)} AS event_type, {identifier(f"p_{name}")} AS p FROM mentions"""
        for name in recipe["events"]
    )
    return _DATES.format(scores=scores, likely=_LIKELY)


# The mentions behind each date of the results, then the likely ones that the results leave out on purpose.
_DATES = """
WITH scores AS ({scores}),
chosen AS (
    SELECT s.*, true AS happened FROM scores s SEMI JOIN results r
        ON (s.person_id, s.event_type) = (r.person_id, r.event_type) AND r.source != 'table'
        AND ((s.note_id, s.start) = (r.note_id, r.start) OR (p >= {likely} AND starts_with(r.event_date, s.date)))
    WHERE NOT planned AND NOT family
    UNION ALL SELECT *, false FROM scores WHERE (planned OR family) AND p >= {likely})
SELECT person_id, note_id, start, "end", happened,
    CASE WHEN planned OR first_day(date) > note_date THEN 'future' WHEN last_day_of(date) < note_date THEN 'past'
        WHEN note_date IS NOT NULL THEN 'present' END AS temporal,
    format('event_type={{}};event_date={{}};subject={{}};planned={{}};score={{:.4f}}',
        replace(event_type, ';', ','), date, if(family, 'family', 'patient'), planned, p) AS modifiers
FROM chosen"""

_MENTIONS = """
SELECT person_id, note_id, start, "end", NOT (negated OR uncertain OR family) AS happened,
    if(historical, 'past', 'present') AS temporal,
    concat_ws(';', '{name}=' || replace({name}, ';', ','), 'value=' || replace(value::TEXT, ';', ','),
        'subject=' || if(family, 'family', 'patient'), 'negated=' || negated, 'uncertain=' || uncertain) AS modifiers
FROM mentions WHERE coalesce(set_aside, '') NOT IN ('excluded', 'lacks context', 'other section')"""

_NOT_A_RESULT = " AND coalesce(set_aside, '') IN ('', 'negated', 'uncertain', 'family', 'historical')"

_TERMS_OF: dict[str, Callable[[dict[str, Any]], str]] = {
    "event_dates": _dates,
    "cohort": lambda _: _MENTIONS.format(name="criterion"),
    "variables": lambda _: _MENTIONS.format(name="variable") + _NOT_A_RESULT,
}

_IDS_ARE_INTEGERS = """
SELECT bool_and(coalesce(try_cast(note_id AS INTEGER)::TEXT = note_id, false))
    AND count(DISTINCT note_id) = count(*) AS verdict
FROM note_index"""

_OWN_IDS = "CREATE TABLE numbers AS SELECT person_id, note_id, note_id::INTEGER AS number FROM note_index"

# Negative, so that they never join a row of the site's NOTE table by accident.
_NEW_IDS = """
CREATE TABLE numbers AS
SELECT person_id, note_id, -row_number() OVER (ORDER BY person_id, note_id) AS number FROM note_index"""

_ID_TABLE = """
SELECT number AS note_id, person_id AS person_source_value, numbers.note_id AS note_source_value
FROM numbers SEMI JOIN terms USING (person_id, note_id) ORDER BY number DESC"""

# PostgreSQL takes no NUL character, and a snippet never starts as a spreadsheet's formula does.
_ROWS = r"""
WITH quoted AS (
    SELECT terms.*, number,
        substr(text, greatest(start - 100, 0) + 1, least(start, 100) + "end" - start + 100) AS around,
        substr(text, start + 1, "end" - start) AS words
    FROM notes JOIN terms USING (person_id, note_id) JOIN numbers USING (person_id, note_id))
SELECT row_number() OVER (ORDER BY abs(number::BIGINT), number, start, modifiers) AS note_nlp_id, number AS note_id,
    NULL AS section_concept_id,
    left(ltrim(regexp_replace(around, '[\s\x00-\x1f]+', ' ', 'g'), ' =+@-'), 250) AS snippet,
    start AS "offset", left(replace(words, chr(0), ' '), 250) AS lexical_variant,
    0 AS note_nlp_concept_id, NULL AS note_nlp_source_concept_id, left($system, 250) AS nlp_system,
    $made::DATE AS nlp_date, $made AS nlp_datetime, if(happened, 'Y', 'N') AS term_exists,
    temporal AS term_temporal, modifiers AS term_modifiers
FROM quoted ORDER BY note_nlp_id"""
