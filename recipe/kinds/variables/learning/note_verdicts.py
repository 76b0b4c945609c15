"""What the rules make of each note by itself. Only a model reads it, so a run with rules alone does without."""

from functools import partial
from itertools import groupby
from pathlib import Path

import pyarrow as pa

from recipe.core.sql import identifier
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Function, Job
from recipe.engine.workspace import Workspace
from recipe.kinds.variables.merge import Merger
from recipe.kinds.variables.outcomes import ValueMention
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.tables import VERDICTS, counted_mentions, verdict_rows

_FIELDS = ", ".join(f"{name}: {name}" for name in map(identifier, ValueMention._fields) if name != '"note_type"')
_MENTIONS_OF_NOTES = f"""
SELECT person_id, note_id, list({{{_FIELDS}}} ORDER BY start, "end", variable, comparator, value) AS extra
FROM found SEMI JOIN (SELECT person_id FROM found GROUP BY ALL HAVING min(note_id) < max(note_id)) USING (person_id)
GROUP BY ALL"""


def merge_notes(work: Workspace, recipe: VariablesRecipe, local_types: dict[str, list[str]], key: str) -> None:
    """Needs `found`. Creates `merged_by_note`, for the patients who have values in several notes."""
    name = "merged_by_note"
    arguments = (recipe, local_types)
    map_patients(work, Job(name, "Reading each note", key, (name,), _merger, arguments, per_note=_MENTIONS_OF_NOTES))


def _merger(model: Path | None, recipe: VariablesRecipe, local_types: dict[str, list[str]]) -> Function:
    return partial(_merge, Merger(recipe, local_types))


def _merge(merger: Merger, notes: pa.Table) -> list[pa.Table]:
    mentions = pa.Table.from_struct_array(notes["extra"].combine_chunks().flatten())
    rows: list[dict[str, object]] = []
    for _, in_order in groupby(counted_mentions(mentions, notes), lambda mention: mention.person_id):
        of_patient = list(in_order)
        if of_patient[0].note_id != of_patient[-1].note_id:
            for _, of_note in groupby(of_patient, lambda mention: mention.note_id):
                rows += [row for outcome in merger.merge(of_note).values() for row in verdict_rows(outcome)]
    return [pa.Table.from_pylist(rows, VERDICTS)]
