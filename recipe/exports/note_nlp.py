"""The NOTE_NLP table of OMOP CDM 5.4."""

from datetime import datetime
from pathlib import Path

from recipe.core.run import Run
from recipe.engine.workspace import Workspace

# Both are for a database's loader, which could take a byte order mark or a leading apostrophe for data.
NOTE_NLP = "note_nlp.csv"
NOTE_IDS = "note_ids.csv"


def write_note_nlp(work: Workspace, run: Run, terms: str, out: Path) -> int:
    """Writes the mentions that the query `terms` gives, and counts them. Needs the run's tables and its `notes`."""
    work.db.execute(f"CREATE TABLE terms AS {terms}")
    keeps_ids = work.row(_IDS_ARE_INTEGERS)["verdict"]
    work.db.execute(_OWN_IDS if keeps_ids else _NEW_IDS)
    if not keeps_ids:
        work.db.sql(_ID_TABLE).write_csv(str(out / NOTE_IDS))
    made = datetime.fromtimestamp(int(run.parquet("mentions").stat().st_mtime))
    system = f"siterecipe {run.manifest['versions']['siterecipe']}, recipe {run.manifest['recipe']['name']}"
    work.db.execute(
        f"COPY ({_ROWS}) TO $file (FORMAT csv)", {"system": system, "made": made, "file": str(out / NOTE_NLP)}
    )
    return int(work.row("SELECT count(*) AS rows FROM terms")["rows"])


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
