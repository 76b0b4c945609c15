"""The dates that an event's seed words govern, as a source of labels."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from recipe.core.arrow import table_of
from recipe.core.checksums import fingerprint
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Function, Job
from recipe.engine.workspace import Workspace
from recipe.find.habits import Habits, learn_habits
from recipe.find.note_dates import NoteDates
from recipe.find.scanner import Plan, Scanner
from recipe.find.vocabulary import Vocabulary
from recipe.kinds.event_dates.settings import SeedSearches
from recipe.supervise.seeds import SeedLabels

_MATCHES = pa.schema(
    {
        "person_id": pa.string(),
        "note_id": pa.string(),
        "start": pa.int32(),
        "end": pa.int32(),
        "event_type": pa.string(),
        "term": pa.string(),
        "set_aside": pa.string(),
        "date_start": pa.int32(),  # of the date that its sentence gives it
        "date_end": pa.int32(),
    }
)


@dataclass
class DateSeeds(SeedLabels):
    """They only say yes: a date that they miss may well be the event's."""

    def verdicts(self, work: Workspace) -> str:
        return _VERDICTS


def find_seeds(work: Workspace, seeds: SeedSearches, vocabulary: Vocabulary, language: str) -> None:
    """Needs `mentions`. Creates `seed_matches`, and `seeded`: the mentions of the dates that they govern."""
    searches = seeds.searches()
    habits = Habits()
    if any(search.sections or search.skip_sections for search in searches.values()):
        habits = learn_habits(work, vocabulary, language, misspellings=False, seed=seeds.seed)
    key = fingerprint(seeds.content_hash(), vocabulary.content_hash(), language, habits.model_dump())
    plan = Plan(language, searches, vocabulary, habits)
    with work.timed("seeds"):
        map_patients(work, Job("seeds", "Finding seed words", key, ("seed_matches",), seed_finder, (plan,)))
    work.db.execute(_SEEDED)


def seed_finder(model: Path | None, plan: Plan) -> Function:
    scanner = Scanner(plan)

    def find(notes: pa.Table) -> list[pa.Table]:
        rows = []
        columns = (notes[name].to_pylist() for name in ("person_id", "note_id", "note_date", "text", "date_order"))
        for person, note, note_date, text, date_order in zip(*columns, strict=True):
            dates = NoteDates(text, plan.language, note_date, date_order)
            for match in scanner.scan(text):
                found = None if match.set_aside else dates.nearest_date(match.start, match.end)
                span = (found.start, found.end) if found else (None, None)
                seed = match.start, match.end, match.search, match.term, match.set_aside or None
                rows.append((person, note, *seed, *span))
        return [table_of(rows, _MATCHES)]

    return find


_SEEDED = """
CREATE OR REPLACE TABLE seeded AS
SELECT DISTINCT person_id, event_type, term, note_id, m.start, date
FROM mentions m JOIN seed_matches USING (person_id, note_id)
WHERE m.start < date_end AND date_start < m."end" AND NOT planned AND NOT family"""

_VERDICTS = """
SELECT DISTINCT person_id, event_type AS question, note_id, start, true AS speaks_for, false AS speaks_against
FROM seeded"""
