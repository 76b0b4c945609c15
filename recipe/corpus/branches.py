"""A part of a site that is already read, as a site of its own: what one recipe is limited to, or a period.

Each leaves, in a branch of the site's workspace, the same tables as `reading.py`.
"""

from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.recipe_settings import Recipe
from recipe.corpus.known import KnownAnswers, KnownNeeds
from recipe.corpus.reading import CONTENT, NO_PERIOD, Corpus
from recipe.corpus.scope import local_types
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Function, Job
from recipe.engine.workspace import Workspace
from recipe_adapters.languages import note_languages
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem, errors
from recipe_adapters.reading import Reading


def corpus_for_recipe(
    whole: Corpus, work: Workspace, recipe: Recipe, needs: NoteNeeds, known_needs: KnownNeeds | None
) -> Corpus:
    """The notes of the recipe's types, patients and languages, and what `known` has for it."""
    assert work.trunk
    site = whole.readings[0].site
    reading = Reading(site, work.scratch)
    patients = None if recipe.patients is None else list(reading.patient_list(recipe.patients))
    work.db.register("listed", pa.table({"person_id": pa.array(patients or [], pa.string())}))
    in_list = "true" if patients is None else "person_id IN (FROM listed)"
    work.db.execute(_FOR_RECIPE.format(trunk=work.trunk.catalog, in_list=in_list))
    if types := local_types(site, recipe.note_types):
        work.db.execute("DELETE FROM note_index WHERE list_contains($1, lower(note_type)) IS NOT true", [list(types)])
    languages = [code for code in whole.other_languages if code in needs.other_languages]
    corpus = replace(whole, problems=[], readings=[*whole.readings, reading], other_languages=languages)
    if languages != whole.other_languages:
        corpus.problems += _drop_other_languages(work, site.language, languages)
    _describe(corpus, work)
    if not corpus.content_hash and not errors([*whole.problems, *reading.problems]):
        message = "there is no note to read: the recipe's note_types or patients leave none. Check the site file's."
        corpus.problems.append(Problem("no-notes", "error", "notes", message))
    work.db.execute(NO_PERIOD)
    known = KnownAnswers(reading, work, known_needs)
    known.read()
    known.match()
    corpus.spellings = known.spellings
    corpus.problems += [*reading.problems, *known.problems]
    return corpus


def corpus_in_period(whole: Corpus, work: Workspace, period: str, keeps_earlier_notes: bool) -> Corpus:
    """What is dated within each patient's limits. A note with no date is not, nor is a known answer.

    `period` is a query of person_id and three days, each null where there is no limit: `first_day` and `last_day` are
    what the questions are about, and no later event is kept. No note after `written_by` is.
    """
    assert work.trunk
    work.db.execute(NO_PERIOD)
    work.db.execute(f"INSERT INTO period BY NAME {period}")
    work.db.execute(_IN_PERIOD.format(trunk=work.trunk.catalog, keeps_earlier=keeps_earlier_notes))
    corpus = replace(whole, problems=[])
    _describe(corpus, work)
    nothing_known = KnownAnswers(whole.readings[0], work, needs=None)
    nothing_known.read()
    nothing_known.match()
    return corpus


def _describe(corpus: Corpus, work: Workspace) -> None:
    """Once the branch has its `note_index`."""
    assert work.trunk
    work.engine = work.trunk.engine.for_branch(work)
    work.languages = [work.trunk.languages[0], *corpus.other_languages]
    found = work.row(_COUNTS)
    content = found.pop("content")
    corpus.content_hash = fingerprint(content) if found["in_scope"] else ""
    corpus.counts = {table: dict(counts) for table, counts in corpus.counts.items()}
    corpus.counts["notes"] |= found


def _drop_other_languages(work: Workspace, language: str, others: list[str]) -> list[Problem]:
    trunk = work.trunk
    assert trunk
    map_patients(trunk, Job("languages", "Telling languages", language, ("note_languages",), _teller, (language,)))
    query = _DROP_LANGUAGES.format(trunk=trunk.catalog)
    dropped = work.row(query, languages=[language, *others])["Count"]
    message = "a note is in a language that this recipe does not read, and is left out of it."
    return [Problem("wrong-language", "warning", "notes", message, dropped)] if dropped else []


def _teller(model: Path | None, language: str) -> Function:
    def tell(notes: pa.Table) -> list[pa.Table]:
        codes = note_languages(notes["text"].combine_chunks().cast(pa.string()), language)
        return [notes.select(["person_id", "note_id"]).append_column("language", codes)]

    return tell


_FOR_RECIPE = """
CREATE TABLE note_index AS FROM {trunk}.note_index WHERE {in_list};
CREATE TABLE kept_patients AS
SELECT DISTINCT person_id FROM {trunk}.seen_ids WHERE {in_list};
CREATE VIEW patients_with_notes AS
SELECT DISTINCT person_id FROM note_index
UNION (FROM {trunk}.patients_with_notes SEMI JOIN kept_patients USING (person_id)
    ANTI JOIN {trunk}.note_index USING (person_id));
CREATE VIEW read_events AS FROM {trunk}.read_events SEMI JOIN kept_patients USING (person_id);
CREATE VIEW site_events AS FROM {trunk}.site_events SEMI JOIN kept_patients USING (person_id);
CREATE VIEW persons AS FROM {trunk}.persons SEMI JOIN kept_patients USING (person_id)"""

_IN_PERIOD = """
CREATE TABLE note_index AS
SELECT n.* FROM {trunk}.note_index n JOIN period USING (person_id)
WHERE ({keeps_earlier} OR period.first_day IS NULL OR note_date >= period.first_day)
    AND (period.last_day IS NULL OR note_date IS NOT NULL)
    AND (written_by IS NULL OR note_date <= written_by);
CREATE VIEW site_events AS
SELECT e.* FROM {trunk}.site_events e JOIN period USING (person_id)
WHERE period.last_day IS NULL OR first_day(event_date) <= period.last_day;
CREATE VIEW patients_with_notes AS SELECT person_id FROM period;
CREATE VIEW read_events AS FROM {trunk}.read_events;
CREATE VIEW persons AS FROM {trunk}.persons"""

_COUNTS = f"""
SELECT count(*) AS in_scope, count(DISTINCT person_id) AS patients, coalesce(sum(characters), 0) AS characters,
    {CONTENT} AS content
FROM note_index"""

_DROP_LANGUAGES = """
DELETE FROM note_index n USING {trunk}.note_languages l
WHERE (n.person_id, n.note_id) = (l.person_id, l.note_id) AND NOT list_contains($languages, language)"""
