"""A bounded, seeded sample of the silver standard, as counts of phrases."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import scipy

from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.learning.criterion import FEWEST, LearnedCriterion, Standard
from recipe.kinds.cohort.learning.phrases import Phrases
from recipe.kinds.cohort.learning.reading import Excerpt
from recipe.kinds.cohort.learning.silver import RULE_INPUTS
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers
from recipe.scorers.tokens import BUCKETS
from recipe.scorers.vocabulary import by_owner

FOLDS = 4
# Each limit is for one stratum, such as the known positives, so that a rare one is kept whole.
MOST_PATIENTS = 10_000
MOST_CHARACTERS = 10_000_000
_PATIENT_CHARACTERS = 50_000
_BATCH_CHARACTERS = 2_000_000

_FLAGS = ("met", "is_labelled", "is_known", "is_noisy", "is_picked", "seeded", "seeds_spoke")
_NO_PATIENTS = pa.schema(
    dict.fromkeys(_FLAGS, pa.bool_()) | {"trust": pa.float32(), "weights": pa.float32(), "rule_inputs": pa.null()}
).empty_table()


@dataclass
class PatientExamples:
    """Each array has a row for each patient. Most are columns of the criterion's `silver`."""

    standard: Standard
    met: Flags  # false for a patient without a label
    is_labelled: Flags
    is_known: Flags
    is_noisy: Flags
    is_picked: Flags
    trust: Floats  # in the label
    seeded: Flags
    seeds_spoke: Flags
    rule_inputs: Floats
    weights: Floats  # how many patients each stands for
    folds: Integers
    lots: Floats  # drawn between 0 and 1
    whole: scipy.sparse.csr_array
    hidden: scipy.sparse.csr_array  # without the seeds' matches


class _SampledNote(NamedTuple):
    place: int  # of its patient in the sample
    text: str
    seed_spans: list[list[int]] | None


def draw_sample(work: Workspace, criterion: LearnedCriterion, seed: int, standard: Standard) -> str:
    """Creates `sample`, the rows of `silver` to learn from, with their `weight` and `place`, and gives its name.

    Unless the standard is the seeds, the patients without any are left out.
    """
    parameters = {
        "patients": MOST_PATIENTS,
        "characters": MOST_CHARACTERS,
        "each": _PATIENT_CHARACTERS,
        "seed": seed,
        "only_labelled": standard != "seeds",
    }
    work.db.execute(_SAMPLE.format(sample=criterion.table("sample"), silver=criterion.table("silver")), parameters)
    return criterion.table("sample")


def choose_standard(work: Workspace | None, criterion: LearnedCriterion, team: Team) -> Standard:
    standards: dict[Standard, str] = {"known": "is_known", "noisy": "is_known OR is_noisy"}
    counts = {}
    for standard, condition in standards.items():
        query = _LABELS.format(silver=criterion.table("silver"), condition=condition)
        counts[standard] = team.add(f"{criterion.name}/{standard}", list(work.row(query).values()) if work else [0, 0])
        if counts[standard].min() >= 2 * FEWEST:
            return standard
    if criterion.settings.positive or criterion.settings.event:
        return "seeds"
    # Seeds are taken to find half of the positives. A list of patients may, but answers about a sample do not.
    if counts["noisy"].sum() > counts["known"].sum():
        return "noisy"
    _, known_negatives = counts["known"]
    return "known" if known_negatives else "seeds"


def read_examples(works: list[Workspace], criterion: LearnedCriterion, seed: int, team: Team) -> PatientExamples:
    """The first workspace is the site's, and its labels choose the standard."""
    standard = choose_standard(works[0] if works else None, criterion, team)
    patients = [_NO_PATIENTS]
    whole = [scipy.sparse.csr_array((0, BUCKETS), dtype=np.float32)]
    hidden = whole.copy()
    for work in works:
        sample = draw_sample(work, criterion, seed, standard)
        patients.append(work.db.sql(_PATIENTS.format(sample=sample)).to_arrow_table())
        work.engine.need_notes(f"FROM note_index SEMI JOIN {sample} USING (person_id)")
        query = _NOTES.format(sample=sample, matches=criterion.table("seed_matches"))
        notes = work.db.execute(query, {"name": criterion.name, "each": _PATIENT_CHARACTERS, "seed": seed}).fetchall()
        for batch in _in_batches(map(_SampledNote._make, notes)):
            phrases = Phrases([note.text for note in batch])
            owners = np.array([note.place - batch[0].place for note in batch])
            size = owners[-1] + 1
            whole.append(by_owner(phrases.counts, owners, size))
            hidden.append(by_owner(phrases.counts_without(_seed_matches(batch)), owners, size))
    table = pa.concat_tables(patients, promote_options="permissive")
    columns = {name: table[name].to_numpy() for name in table.column_names}
    columns["rule_inputs"] = np.array(table["rule_inputs"].to_pylist()).reshape(-1, RULE_INPUTS)
    return PatientExamples(
        standard,
        **columns,
        folds=_deal_folds(columns["met"]),
        lots=np.random.default_rng(seed).random(len(table)),
        whole=scipy.sparse.vstack(whole, format="csr"),
        hidden=scipy.sparse.vstack(hidden, format="csr"),
    )


def _deal_folds(met: Flags) -> Integers:
    """Each fold gets its share of the positives."""
    folds = np.empty(len(met), int)
    folds[np.argsort(met, kind="stable")] = np.arange(len(met)) % FOLDS
    return folds


def _seed_matches(notes: list[_SampledNote]) -> list[Excerpt]:
    return [
        Excerpt(number, start, end)
        for number, note in enumerate(notes)
        for start, end in note.seed_spans or ()
        if start < len(note.text)  # a long note is cut
    ]


def _in_batches(notes: Iterable[_SampledNote]) -> Iterable[list[_SampledNote]]:
    """Each batch holds whole patients."""
    batches: dict[int, list[_SampledNote]] = defaultdict(list)
    characters = 0
    for _, of_patient in groupby(notes, key=lambda note: note.place):
        batch = batches[characters // _BATCH_CHARACTERS]
        for note in of_patient:
            batch.append(note)
            characters += len(note.text)
    return batches.values()


_LABELS = """
SELECT count(*) FILTER (label) AS positive, count(*) FILTER (NOT label) AS negative
FROM {silver} WHERE characters > 0 AND ({condition}) AND NOT is_picked"""

_SAMPLE = """
CREATE OR REPLACE TABLE {sample} AS
WITH candidates AS (
    SELECT *, draw($seed, person_id) AS lot, count(*) OVER (PARTITION BY is_known, is_noisy, label) AS stratum_size
    FROM {silver} WHERE characters > 0 AND NOT ($only_labelled AND label IS NULL)),
kept AS (
    FROM candidates WINDOW drawn AS (PARTITION BY is_known, is_noisy, label ORDER BY lot)
    QUALIFY row_number() OVER drawn <= $patients AND sum(least(characters, $each)) OVER drawn <= $characters)
SELECT *,
    stratum_size / count(*) OVER (PARTITION BY is_known, is_noisy, label) AS weight,
    row_number() OVER (ORDER BY lot) AS place
FROM kept"""

_PATIENTS = """
SELECT label IS true AS met, label IS NOT NULL AS is_labelled, is_known, is_noisy, is_picked, trust,
    seeded IS true AS seeded, seeds_spoke, rule_inputs, weight AS weights
FROM {sample} ORDER BY place"""

# Of a long record, the notes with a match come first.
_NOTES = """
WITH matched AS (SELECT person_id, note_id, list([start, "end"]) AS spans FROM {matches} GROUP BY ALL),
chosen AS (
    SELECT place, person_id, note_id, spans, n.characters
    FROM note_index n JOIN {sample} USING (person_id)
    ANTI JOIN (FROM unread WHERE criterion = $name) USING (person_id, note_id)
    LEFT JOIN matched USING (person_id, note_id)
    WINDOW so_far AS (PARTITION BY person_id ORDER BY spans IS NULL, draw($seed, note_id))
    QUALIFY sum(n.characters) OVER so_far - n.characters < $each)
SELECT place, left(text, $each), spans FROM notes JOIN chosen USING (person_id, note_id) ORDER BY place, note_id"""
