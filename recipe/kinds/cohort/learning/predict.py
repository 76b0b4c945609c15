"""Scores every patient, a shard at a time, and writes the query that decides each learned criterion."""

from functools import partial
from pathlib import Path

import pyarrow as pa

from recipe.core.checksums import fingerprint, sha256_of
from recipe.core.sql import quoted
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Function, Job
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.learning.criterion import LearnedCriterion, Standard
from recipe.kinds.cohort.learning.reading import Batch
from recipe.kinds.cohort.learning.scorer import CriterionScorer

TEXT_SCORES = pa.schema(
    {
        "criterion": pa.string(),
        "person_id": pa.string(),
        "score": pa.float64(),  # what the words add to the patient's log-odds, if the seeds miss them
        "score_if_seeded": pa.float64(),
        "note_id": pa.string(),  # with start and end, the passage that adds most
        "start": pa.int32(),
        "end": pa.int32(),
    }
)


def score_patients(work: Workspace, model: Path, criteria: list[LearnedCriterion]) -> None:
    """Needs `unread`. Creates `text_scores`."""
    files = {criterion.name: criterion.file_name for criterion in criteria}
    key = fingerprint({name: sha256_of(model / file) for name, file in files.items()})
    job = Job("scores", "Applying learned criteria", key, ("text_scores",), _scorer, (files,), model, _UNREAD_BY)
    map_patients(work, job)


def _scorer(folder: Path, files: dict[str, str]) -> Function:
    return partial(_score, {name: CriterionScorer.load(folder / file) for name, file in files.items()})


def _score(scorers: dict[str, CriterionScorer], notes: pa.Table) -> list[pa.Table]:
    note_ids = notes["note_id"].to_pylist()
    unread_by = notes["extra"].to_pylist()
    patients = notes["person_id"].combine_chunks().dictionary_encode()
    batch = Batch(notes["text"].to_pylist(), patients.indices.to_numpy(), len(patients.dictionary))
    tables = []
    for name, scorer in scorers.items():
        is_unread = [name in (names or ()) for names in unread_by]
        reading = scorer.score(batch.without(is_unread))
        passages = list(map(reading.passages.get, range(batch.patients)))
        columns = {
            "criterion": [name] * batch.patients,
            "person_id": patients.dictionary,
            "score": reading.scores,
            "score_if_seeded": reading.scores_if_seeded,
            "note_id": [passage and note_ids[passage.note] for passage in passages],
            "start": [passage and passage.start for passage in passages],
            "end": [passage and passage.end for passage in passages],
        }
        tables.append(pa.table(columns, TEXT_SCORES))
    return [pa.concat_tables(tables)]


def by_seeds(criterion: LearnedCriterion) -> str:
    """Without a model, the seeds decide."""
    return _BY_SEEDS.format(silver=criterion.table("silver"), has_seeds=bool(criterion.settings.positive))


def by_model(criterion: LearnedCriterion, folder: Path, standard: Standard) -> str:
    """A model that had only the seeds to learn from leaves to them the patients that they match."""
    layer = CriterionScorer.load(folder / criterion.file_name).model.layer
    return _BY_MODEL.format(
        silver=criterion.table("silver"),
        name=quoted(criterion.name),
        of_rules=layer.of_rules.tolist(),
        bias=layer.bias.item(),
        ceiling=layer.ceiling.item(),
        threshold=layer.threshold.item(),
        from_seeds=standard == "seeds",
    )


def overruled_by_codes(criterion: LearnedCriterion, by_text: str) -> str:
    return _OVERRULED_BY_CODES.format(silver=criterion.table("silver"), by_text=by_text)


_UNREAD_BY = "SELECT person_id, note_id, list(criterion ORDER BY criterion) AS extra FROM unread GROUP BY ALL"

_BY_SEEDS = """
SELECT person_id, if({has_seeds} AND characters > 0, seeded, NULL) AS met,
    true AS in_text, false AS in_table, NULL::DOUBLE AS confidence, evidence
FROM {silver}"""

_BY_MODEL = """
WITH scored AS (
    SELECT *,
        if(seeded, score_if_seeded, score) AS of_text,
        least(of_text + list_dot_product(rule_inputs, {of_rules}::DOUBLE[]) + {bias}, {ceiling}) AS total,
        if({from_seeds}, exp(total), 1 / (1 + exp(-total))) AS probability,
        {from_seeds} AND seeds_spoke AS by_seeds,
        CASE WHEN characters IS NULL THEN NULL WHEN by_seeds THEN seeded ELSE total >= {threshold} END AS met,
        met AND seeded IS NOT true AND note_id IS NOT NULL AS by_words_alone
    FROM {silver} LEFT JOIN (FROM text_scores WHERE criterion = {name}) USING (person_id))
SELECT person_id, met, true AS in_text, false AS in_table,
    if(met IS NULL OR by_seeds, NULL, round(if(met, probability, 1 - probability), 4)) AS confidence,
    if(by_words_alone, {{note_id: note_id, start: start, "end": "end"}}, evidence) AS evidence
FROM scored"""

_OVERRULED_BY_CODES = """
SELECT person_id,
    coalesce(coded, by_text.met) AS met,
    coded IS NULL OR coded IS NOT DISTINCT FROM by_text.met AS in_text,
    coded IS NOT NULL AS in_table,
    if(coded IS NULL, confidence, 1) AS confidence,
    if(in_text, by_text.evidence, NULL) AS evidence
FROM ({by_text}) by_text JOIN {silver} USING (person_id)"""
