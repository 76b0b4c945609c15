"""Scores every patient, a shard at a time, and writes the query that decides each learned criterion."""

import hashlib
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from recipe.engine.corpus import Shard
from recipe.engine.version import code_hash
from recipe.engine.workspace import Workspace, fingerprint, read_shard, write_shard
from recipe.tasks.cohort.decide import quoted
from recipe.tasks.cohort.learning.features import BUCKETS, Words, by_owner
from recipe.tasks.cohort.learning.model import base_scores, load_model
from recipe.tasks.cohort.learning.silver import KNOWN, Silver

_SCORES = pa.schema(
    dict.fromkeys(("criterion", "person_id"), pa.string())
    | {"score": pa.float64(), "note_id": pa.string(), "start": pa.int32(), "end": pa.int32()}
)


def score_patients(work: Workspace, shards: list[Shard], models: dict[str, Path]) -> None:
    """Needs `unread`. Creates `text_scores`: what the words add to each patient's log-odds, and where most."""
    unread = work.scratch / "unread.parquet"
    work.db.sql("SELECT shard_of(person_id) AS shard, * FROM unread ORDER BY shard").write_parquet(str(unread))
    key = fingerprint(
        {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in models.items()}, code_hash()
    )
    outputs, jobs = [], []
    for shard, (number, left_out) in zip(shards, work.db.execute(_LEFT_OUT).fetchall(), strict=True):
        outputs.append(work.cached("scores", shard.content_hash, left_out, key))
        if not outputs[-1].exists():
            jobs.append((shard.path, models, left_out and (unread, number), outputs[-1]))
    work.map("Applying learned criteria", _write_scores, jobs)
    work.view("text_scores", outputs)


def _write_scores(shard: Path, models: dict[str, Path], unread: tuple[Path, int] | None, out: Path) -> None:
    notes = read_shard(shard)
    left_out = pq.read_table(unread[0], filters=[("shard", "=", unread[1])]).to_pylist() if unread else []
    skipped = {(row["criterion"], row["person_id"], row["note_id"]) for row in left_out}
    persons, ids = notes["person_id"].to_pylist(), notes["note_id"].to_pylist()
    patients = notes["person_id"].combine_chunks().dictionary_encode()
    words, size = Words(notes["text"].to_pylist()), len(patients.dictionary)
    counts, tables = words.counts(), []
    for name, path in models.items():
        model, owners = load_model(path), patients.indices.to_numpy()
        if skipped:
            owners = np.where([(name, *note) in skipped for note in zip(persons, ids, strict=True)], -1, owners)
        scores = base_scores(model, by_owner(counts[:, model["buckets"]], owners, size)) @ model["of_text"]
        weights = np.zeros(BUCKETS, np.float32)
        weights[model["buckets"]] = model["evidence"]
        passages = {own: (ids[note], *span) for own, (note, *span) in words.heaviest(weights, owners).items()}
        evidence = zip(*(passages.get(own, (None, None, None)) for own in range(size)), strict=True)
        tables.append(pa.table([[name] * size, patients.dictionary, scores, *evidence], _SCORES))
    write_shard(pa.concat_tables(tables), out)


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


_LEFT_OUT = """
SELECT shard, left_out FROM (SELECT DISTINCT shard_of(person_id) AS shard FROM patients) LEFT JOIN (
    SELECT shard_of(person_id) AS shard, sum(md5_number_lower(unread::TEXT))::TEXT AS left_out FROM unread GROUP BY ALL
) USING (shard) ORDER BY shard"""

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
