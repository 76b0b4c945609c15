"""Whom a model learned from. It names no patient, but the run that holds it does."""

from collections.abc import Iterator
from pathlib import Path

from recipe.core.manifest import command_of, read_manifest
from recipe.engine.run_folder import SITES, is_half_published
from recipe.engine.workspace import Workspace
from recipe_adapters.errors import RecipeError
from recipe_adapters.problems import Problem

_WITHDRAWN = """
SELECT count(DISTINCT person_id) AS patients
FROM training_notes SEMI JOIN learned_from USING (person_id) ANTI JOIN note_index USING (person_id, note_id)"""


def recall_training(run: Path, site: str, work: Workspace) -> Iterator[Problem]:
    """Creates `seen` and `learned_from`, which are empty unless the model was trained at this site."""
    if is_half_published(run):  # its list of patients may be that of another model
        raise RecipeError(f"The run in {run} was stopped while it replaced its outputs. Run it again, then predict.")
    folders = [
        folder
        for folder in (run, *run.glob(f"{SITES}/*"))
        if (folder / "patients.parquet").exists() and command_of(folder) and read_manifest(folder)["site"] == site
    ]
    if folders:
        work.view("training_patients", [folder / "patients.parquet" for folder in folders])
        work.view("training_notes", [folder / "notes.parquet" for folder in folders])
    for name in ("seen", "learned_from"):
        rows = f"training_patients WHERE {name}" if folders else "note_index LIMIT 0"
        work.db.execute(f"CREATE OR REPLACE VIEW {name} AS FROM {rows}")
    if folders and (patients := work.row(_WITHDRAWN)["patients"]):
        message = (
            f"it was trained on notes of {patients:,} patient(s) that the site no longer gives. If a consent was "
            f"withdrawn, train again in {run}, whose results and model still reflect them."
        )
        yield Problem("trained-on-removed-notes", "warning", "the model", message)
