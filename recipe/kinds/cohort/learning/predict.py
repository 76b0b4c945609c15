"""Scores every patient, a shard at a time, and writes the query that decides each learned criterion."""

import hashlib
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.sql import quoted
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Function, Job
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.learning.features import BUCKETS, Words, by_owner
from recipe.kinds.cohort.learning.model import base_scores, load_model
from recipe.kinds.cohort.learning.silver import KNOWN, Silver

_SCORES = pa.schema(
    dict.fromkeys(("criterion", "person_id"), pa.string())
    | {"score": pa.float64(), "note_id": pa.string(), "start": pa.int32(), "end": pa.int32()}
)


def score_patients(work: Workspace, model: Path, files: dict[str, str]) -> None:
    """Needs `unread`. Creates `text_scores`: what the words add to each patient's log-odds, and where most."""
    key = fingerprint({name: hashlib.sha256((model / file).read_bytes()).hexdigest() for name, file in files.items()})
    job = Job("scores", "Applying learned criteria", key, ("text_scores",), _scorer, (files,), model, _UNREAD_BY)
    map_patients(work, job)


def _scorer(folder: Path, files: dict[str, str]) -> Function:
    return partial(_score, {name: load_model(folder / file) for name, file in files.items()})


def _score(models: dict[str, Any], notes: pa.Table) -> list[pa.Table]:
    ids, unread_by = notes["note_id"].to_pylist(), notes["extra"].to_pylist()
    patients = notes["person_id"].combine_chunks().dictionary_encode()
    words, size = Words(notes["text"].to_pylist()), len(patients.dictionary)
    counts, tables = words.counts(), []
    for name, model in models.items():
        owners = np.where([name in (names or ()) for names in unread_by], -1, patients.indices.to_numpy())
        scores = base_scores(model, by_owner(counts[:, model["buckets"]], owners, size)) @ model["of_text"]
        weights = np.zeros(BUCKETS, np.float32)
        weights[model["buckets"]] = model["evidence"]
        passages = {own: (ids[note], *span) for own, (note, *span) in words.heaviest(weights, owners).items()}
        evidence = zip(*(passages.get(own, (None, None, None)) for own in range(size)), strict=True)
        tables.append(pa.table([[name] * size, patients.dictionary, scores, *evidence], _SCORES))
    return [pa.concat_tables(tables)]


def by_seeds(silver: Silver) -> str:
    """Without a model, the seeds decide."""
    has_seeds = "characters > 0" if silver.settings.positive else "false"
    return _BY_SEEDS.format(table=silver.table, has_seeds=has_seeds)


def by_model(silver: Silver, path: Path, labels: str) -> str:
    model = load_model(path)
    return _BY_MODEL.format(
        table=silver.table,
        name=quoted(silver.name),
        of_rules=model["of_rules"].tolist(),
        **{key: model[key].item() for key in ("bias", "ceiling", "threshold")},
        probability="1 / (1 + exp(-odds))" if labels == KNOWN else "exp(odds)",
        by_rules="false" if labels == KNOWN else "spoke",
    )


def with_own_label(silver: Silver, by_text: str) -> str:
    return _WITH_LABEL.format(table=silver.table, by_text=by_text)


_UNREAD_BY = "SELECT person_id, note_id, list(criterion ORDER BY criterion) AS extra FROM unread GROUP BY ALL"

_BY_SEEDS = """
SELECT person_id, if({has_seeds}, seeded, NULL) AS met, true AS in_text, false AS in_table,
    NULL::DOUBLE AS confidence, evidence
FROM {table}"""

_BY_MODEL = """
WITH scored AS (
    SELECT *, least(score + list_dot_product(rules, {of_rules}::DOUBLE[]) + {bias}, {ceiling}) AS odds,
        {probability} AS probability,
        CASE WHEN characters IS NULL THEN NULL WHEN {by_rules} THEN seeded ELSE odds >= {threshold} END AS met
    FROM {table} JOIN (FROM text_scores WHERE criterion = {name}) USING (person_id))
SELECT person_id, met, true AS in_text, false AS in_table,
    if(met IS NULL OR {by_rules}, NULL, round(if(met, probability, 1 - probability), 4)) AS confidence,
    if(met AND seeded IS NOT true AND note_id IS NOT NULL,
        {{note_id: note_id, start: start, "end": "end"}}, evidence) AS evidence
FROM scored"""

_WITH_LABEL = """
SELECT person_id, coalesce(coded, t.met) AS met, coded IS NULL OR coded IS NOT DISTINCT FROM t.met AS in_text,
    coded IS NOT NULL AS in_table, if(coded IS NULL, confidence, 1) AS confidence,
    if(in_text, t.evidence, NULL) AS evidence
FROM ({by_text}) t JOIN {table} USING (person_id)"""
