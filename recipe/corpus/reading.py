"""Reading a site once, into tables.

Leaves in the database: `notes` (with text; see `Engine.need_notes`), `note_index` (without), `site_events`,
`persons`, the tables of `known.py`, and `period`, which is empty (see `branches.py`).
For the checks, `read_events` and `patients_with_notes` cover the whole site even when it is sampled.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.recipe_settings import Recipe
from recipe.core.tables import NOTE_FACTS
from recipe.core.typed_values import Spellings
from recipe.corpus.id_checks import SeenIds, id_problems
from recipe.corpus.known import KnownAnswers, KnownNeeds
from recipe.corpus.note_staging import NoteStaging
from recipe.corpus.sample import PatientSample
from recipe.corpus.scope import Scope, limit, local_types
from recipe.corpus.text_checks import wrong_site_language
from recipe.engine.staging import stage
from recipe.engine.workspace import Workspace
from recipe_adapters import schema
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem
from recipe_adapters.reading import Reading, SourceRows
from recipe_adapters.site import Site

NO_PERIOD = "CREATE TABLE period (person_id TEXT, first_day DATE, last_day DATE, written_by DATE)"
CONTENT = "sum(md5_number_lower(concat_ws('|', content_hash, person_id, note_id, note_type)))::TEXT"  # of `note_index`


@dataclass
class Corpus:
    content_hash: str = ""  # of the notes; empty when there is none
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    complete_event_types: set[str] = field(default_factory=set)
    scale: float = 1  # the site's patients for each one in a sample
    readings: list[Reading] = field(default_factory=list)  # the first has read the notes
    other_languages: list[str] = field(default_factory=list)  # those that some notes are read in, besides the site's
    spellings: Spellings = field(default_factory=Spellings)  # of the values in `known`, for other labels to follow

    @property
    def sources(self) -> list[SourceRows]:
        return [source for reading in self.readings for source in reading.rows_by_source()]

    def failed(self, table: str) -> dict[int, int]:
        return {index: rows for reading in self.readings for index, rows in reading.failed(table).items()}


def read_corpus(
    site: Site,
    recipe: Recipe,
    work: Workspace,
    sample: int | None = None,
    needs: NoteNeeds | None = None,
    known_needs: KnownNeeds | None = None,
) -> Corpus:
    """With `sample`, every row is still read and counted, and only that many patients are kept."""
    needs = needs or NoteNeeds(language_codes(), local_types(site, recipe.note_types))
    reading = Reading(site, work.scratch, needs)
    corpus = Corpus(complete_event_types=reading.complete_event_types, readings=[reading])
    known = KnownAnswers(reading, work, known_needs)
    known.read()
    chosen = None if sample is None else PatientSample(sample, known.patients())
    with SeenIds(work) as seen:
        patients = None if recipe.patients is None else reading.patient_list(recipe.patients)
        seen.add("patient list", pa.array(patients or [], pa.string()))
        scope = Scope(patients, set(local_types(site, recipe.note_types)) or None)
        notes = NoteStaging(reading, work, scope, seen, chosen)
        notes.stage(needs)
        events = seen.watch("events", reading.events())
        stage(work, "read_events", schema.EVENTS, limit(events, "person_id", patients))
        stage(work, "persons", schema.PERSONS, limit(seen.watch("persons", reading.persons()), "person_id", patients))
    corpus.problems = [*reading.problems, *notes.problems, *id_problems(work)]
    corpus.problems += wrong_site_language(reading.other_languages, reading.counts["notes"].used)
    corpus.other_languages = sorted(reading.other_languages)
    work.languages = [site.language, *corpus.other_languages]
    corpus.counts = {
        table: {"read": counts.read, "rows": counts.used, "set_aside": counts.set_aside}
        for table, counts in reading.counts.items()
    }
    corpus.scale = _keep_sample(work, chosen)
    _index_notes(work, corpus, notes.columns)
    work.db.execute(NO_PERIOD)
    known.match()
    corpus.spellings = known.spellings
    corpus.problems += known.problems
    return corpus


def _keep_sample(work: Workspace, chosen: PatientSample | None) -> float:
    """Creates `site_events` and `kept_notes`. Returns how many times larger the site is than what they hold."""
    only, scale = "", 1.0
    if chosen is not None and chosen.patients:
        work.db.register("sampled", pa.table({"person_id": list(chosen.patients)}))
        scale = work.row("SELECT count(*) AS total FROM patients_with_notes")["total"] / len(chosen.patients)
        only = "SEMI JOIN sampled USING (person_id)" if scale > 1 else ""
    work.db.execute(f"CREATE VIEW site_events AS FROM read_events {only}")
    work.db.execute(f"CREATE VIEW kept_notes AS FROM staged_notes {only}")
    return scale


def _index_notes(work: Workspace, corpus: Corpus, staged: pa.Schema) -> None:
    """A note is known by its patient and its id. A repeated note is read once; two under one id are an error."""
    facts = "*" if "content_hash" in staged.names else f"{NOTE_FACTS}, file_row_number"
    work.db.execute(f"""
        CREATE TABLE note_index AS
        SELECT person_id, note_id, min(note_date) AS note_date, min(note_type) AS note_type,
            min(characters) AS characters, min(content_hash) AS content_hash,
            arg_min(file_row_number, (note_type, file_row_number)) AS file_row_number,
            count(*) AS copies, min(content_hash) != max(content_hash) AS clashes
        FROM (SELECT {facts} FROM kept_notes)
        GROUP BY ALL""")
    found = work.row(f"""
        SELECT count(*) AS notes, count(DISTINCT person_id) AS patients, coalesce(sum(characters), 0) AS characters,
            coalesce(sum(copies - 1), 0) AS repeats, count(*) FILTER (clashes) AS clashes,
            count(*) - count(DISTINCT note_id) AS shared_ids, count(*) - count(note_date) AS undated,
            {CONTENT} AS content
        FROM note_index""")
    if "text" in staged.names:
        once = "SEMI JOIN note_index USING (file_row_number)" if found["repeats"] else ""
        read = "WHERE text IS NOT NULL" if staged.field("text").nullable else ""
        columns = ", ".join(schema.NOTES.names)
        work.db.execute(f"CREATE VIEW notes_read AS SELECT {columns} FROM kept_notes {once} {read}")
        work.db.execute("CREATE VIEW notes AS FROM notes_read")
    corpus.content_hash = fingerprint(found["content"]) if found["notes"] else ""
    counts = corpus.counts["notes"]
    counts["rows"] -= found["repeats"]
    counts["set_aside"] += found["repeats"]
    counts |= {"in_scope": found["notes"], "patients": found["patients"], "characters": found["characters"]}
    corpus.problems += _note_problems(found)
    if not found["notes"] and not any(problem.severity == "error" for problem in corpus.problems):
        cause = "the recipe's note_types or patients leave none. Check how the site file binds them"
        cause = cause if counts["rows"] else "the sources hold none"
        corpus.problems.append(Problem("no-notes", "error", "notes", f"there is no note to read: {cause}."))


def _note_problems(found: dict[str, int]) -> Iterator[Problem]:
    place = "notes, column note_id"
    if found["clashes"]:
        message = (
            "different notes of one patient have the same id. If a note is split over rows, map `part` under columns "
            "to their rank, such as LINE. If it has versions, map `version`. Otherwise, check note_id."
        )
        yield Problem("duplicate-id", "error", place, message, found["clashes"])
    elif found["repeats"]:
        message = "the same note is there more than once, and is read once. Check whether two sources overlap."
        yield Problem("duplicate-note", "warning", place, message, found["repeats"])
    if found["shared_ids"]:
        message = "notes of different patients have the same id. All are read; check that person_id is mapped right."
        yield Problem("shared-note-id", "warning", place, message, found["shared_ids"])
    if found["undated"]:
        message = (
            'a note has no date, so its dates without a year and its words like "yesterday" may be missed. '
            "Map note_date to the day that the note was written."
        )
        yield Problem("undated-note", "warning", "notes, column note_date", message, found["undated"])
