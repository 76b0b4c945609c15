"""Applies a model to every patient, a shard at a time."""

from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.model_folder import ModelBase, read_model
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Function, Job
from recipe.engine.workspace import Workspace
from recipe.kinds.variables.learning.decide import Policy, likeliest
from recipe.kinds.variables.learning.evidence import Passages, find_passages
from recipe.kinds.variables.learning.model import Judgement
from recipe.kinds.variables.learning.records import NOTE_EXTRAS, Records, folds_of
from recipe.kinds.variables.learning.scorer import VariablesScorer
from recipe.kinds.variables.learning.targets import OTHER
from recipe.scorers.arrays import Flags

LEAST_PROBABILITY = 0.001
_BY_FOLD = "SELECT person_id, fold + 1 AS group_number FROM folds"  # each fold has its own weights

LEARNED = pa.schema(
    {
        "person_id": pa.string(),
        "variable": pa.string(),
        "value": pa.string(),
        "probability": pa.float64(),
        "is_given": pa.bool_(),
        "is_unusual": pa.bool_(),  # the patient's notes are unlike those that the model learned from
        "inferred": pa.bool_(),  # this and the passage are there for a value that is given, or that audits
        "note_id": pa.string(),
        "start": pa.int32(),
        "end": pa.int32(),
    }
)


def apply_model(work: Workspace, folder: Path) -> None:
    """Needs `found`, `merged`, `folds` and `learned_variables`. Creates `learned`."""
    key = fingerprint(read_model(folder, ModelBase, "variables", check_hashes=False).file_hashes)
    label = "Reading with the model"
    map_patients(work, Job("learned", label, key, ("learned",), _reader, (), folder, NOTE_EXTRAS, groups=_BY_FOLD))


def _reader(folder: Path) -> Function:
    return partial(_read, VariablesScorer.load(folder))


def _read(scorer: VariablesScorer, notes: pa.Table) -> list[pa.Table]:
    folds = folds_of(notes)
    tables = [LEARNED.empty_table()]
    for fold in np.unique(folds):
        records = Records(notes.filter(folds == fold), scorer.settings.language)
        judgements = scorer.score(records)
        for judgement, model, policy in zip(judgements, scorer.models(records), scorer.settings.policies, strict=True):
            is_given = policy.gives(judgement)
            needs_passage = is_given | policy.audits_with(judgement)
            passages = find_passages(records, judgement, needs_passage, model, scorer.weights.phrases)
            tables.append(_rows(records, judgement, policy, is_given, passages))
    return [pa.concat_tables(tables)]


def _rows(records: Records, judgement: Judgement, policy: Policy, is_given: Flags, passages: Passages) -> pa.Table:
    candidates = judgement.candidates
    values = judgement.inputs.values
    is_listed = (judgement.probabilities > LEAST_PROBABILITY) | is_given
    is_listed[likeliest(judgement)] = True
    rows = np.flatnonzero(is_listed & (candidates.codes != OTHER))
    owners = candidates.owners[rows]
    has_no_passage = passages.notes[rows] < 0
    columns = {
        "person_id": records.person_ids.take(owners),
        "variable": pa.repeat(values.target.name, len(rows)),
        "value": pa.array(values.texts()).take(candidates.codes[rows]),
        "probability": judgement.probabilities[rows].round(5),
        "is_given": is_given[rows],
        "is_unusual": judgement.inputs.relevance[owners] < policy.usual_relevance,
        "inferred": passages.is_inferred[rows],
        "note_id": records.note_ids.take(pa.array(passages.notes[rows], mask=has_no_passage)),
        "start": pa.array(passages.spans[rows, 0], mask=has_no_passage),
        "end": pa.array(passages.spans[rows, 1], mask=has_no_passage),
    }
    return pa.table(columns).cast(LEARNED)
