"""Forgetting the patients and notes that a site has removed."""

import json
from collections.abc import Collection
from pathlib import Path

import pyarrow as pa

from recipe.engine.workspace import Workspace
from recipe.review.store import compact, has_store, transaction
from recipe_adapters.errors import RecipeError

Source = tuple[str, str | None]
"""A patient, and one of their notes or None."""

_MOST_PATIENTS = 3  # withdrawn consents come a few at a time. More looks like a wrong export


def stored_sources(folder: Path) -> set[Source]:
    """What the answers and the draws rest on."""
    if not has_store(folder):
        return set()
    with transaction(folder) as db:
        found = set(db.execute("SELECT person_id, note_id FROM draws"))
        for person, notes in db.execute("SELECT person_id, note_ids FROM answers"):
            found |= {(person, note) for note in (None, *json.loads(notes))}
    return found


def absent_from(work: Workspace, notes: str, sources: Collection[Source]) -> set[Source]:
    """`notes` is a table with person_id and note_id."""
    schema = pa.schema(dict.fromkeys(("person_id", "note_id"), pa.string()))
    work.db.register("sources", pa.table([[source[i] for source in sources] for i in (0, 1)], schema))
    return set(work.db.execute(_ABSENT.format(notes=notes)).fetchall())


def forget(folder: Path, removed: Collection[Source], confirmed: bool) -> int:
    """Gives the number of answers that went. A stratum keeps its size and its number of draws, so weights hold."""
    if not removed:
        return 0
    with transaction(folder, write=True) as db:
        answers = db.execute("SELECT number, person_id, note_ids FROM answers").fetchall()
        gone = {
            number: person
            for number, person, notes in answers
            if any((person, note) in removed for note in (None, *json.loads(notes)))
        }
        if not confirmed and len(set(gone.values())) > _MOST_PATIENTS:
            raise RecipeError(
                f"{len(gone):,} of the {len(answers):,} review answers in {folder} are about patients or notes that "
                "the site's sources no longer hold. Nothing was deleted. Check the export; if they were removed on "
                "purpose, use `recipe run --forget-removed`, or the same option of `recipe predict`."
            )
        db.executemany("DELETE FROM answers WHERE number = ?", ((number,) for number in gone))
        db.executemany("DELETE FROM draws WHERE person_id = ? AND note_id IS ?", removed)
    compact(folder)
    return len(gone)


_ABSENT = """
(FROM sources WHERE note_id IS NULL) EXCEPT (SELECT DISTINCT person_id, NULL FROM {notes})
UNION ALL (FROM (FROM sources WHERE note_id IS NOT NULL) ANTI JOIN {notes} USING (person_id, note_id))"""
