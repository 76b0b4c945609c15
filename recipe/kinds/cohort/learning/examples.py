"""A bounded, seeded sample of the silver standard, as counts of words."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from scipy import sparse

from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.learning.features import BUCKETS, Words, by_owner
from recipe.kinds.cohort.learning.silver import Silver

# Each limit is for one kind of example, so that a rare kind is kept whole.
MOST_PATIENTS, MOST_CHARACTERS = 10_000, 10_000_000
_PATIENT_CHARACTERS, _BATCH_CHARACTERS = 50_000, 2_000_000


@dataclass
class Examples:
    patients: list[dict[str, Any]]  # rows of the silver table. `weight` is how many patients each stands for
    whole: sparse.csr_array
    hidden: sparse.csr_array  # without the seeds' matches


def draw_sample(work: Workspace, silver: Silver, seed: int, by_known_labels: bool) -> str:
    """The name of a table of the patients to learn from. Where labels are known, those without any are left out."""
    limits = {"patients": MOST_PATIENTS, "characters": MOST_CHARACTERS, "each": _PATIENT_CHARACTERS}
    table = f"sample_{silver.number}"
    work.db.execute(
        _SAMPLE.format(sample=table, table=silver.table), limits | {"seed": seed, "only_labelled": by_known_labels}
    )
    return table


def read_examples(works: list[Workspace], silver: Silver, seed: int, by_known_labels: bool) -> Examples:
    patients: list[dict[str, Any]] = []
    whole, hidden = ([sparse.csr_array((0, BUCKETS), dtype=np.float32)] for _ in range(2))
    for work in works:
        sample = draw_sample(work, silver, seed, by_known_labels)
        patients += work.rows(
            f"SELECT known, picked, seed_label, seeded, spoke, rules, weight FROM {sample} ORDER BY place"
        )
        work.engine.need_notes(f"FROM note_index SEMI JOIN {sample} USING (person_id)")
        query = _NOTES.format(sample=sample, matches=silver.matches)
        notes = work.db.execute(query, {"name": silver.name, "each": _PATIENT_CHARACTERS, "seed": seed}).fetchall()
        batches: dict[int, list[Any]] = defaultdict(list)
        size = 0
        for _, own in groupby(notes, key=lambda note: note[0]):
            of_patient = list(own)
            batches[size // _BATCH_CHARACTERS] += of_patient
            size += sum(len(text) for _, text, _ in of_patient)
        for batch in batches.values():
            places, texts, matches = zip(*batch, strict=True)
            words, owners = Words(texts), np.array(places) - places[0]
            spans = [(number, start, end) for number, own in enumerate(matches) for start, end in own or ()]
            whole.append(by_owner(words.counts(), owners, owners[-1] + 1))
            hidden.append(by_owner(words.counts(words.touching(spans)), owners, owners[-1] + 1))
    return Examples(patients, sparse.vstack(whole, format="csr"), sparse.vstack(hidden, format="csr"))


_SAMPLE = """
CREATE OR REPLACE TABLE {sample} AS
WITH kinds AS (
    SELECT *, concat(known, '/', if(known IS NULL, seed_label, NULL)) AS kind, draw($seed, person_id) AS lot,
        count(*) OVER (PARTITION BY kind) AS of_kind
    FROM {table} WHERE characters > 0 AND NOT ($only_labelled AND known IS NULL AND seed_label IS NULL)),
kept AS (
    FROM kinds WINDOW drawn AS (PARTITION BY kind ORDER BY lot)
    QUALIFY row_number() OVER drawn <= $patients AND sum(least(characters, $each)) OVER drawn <= $characters)
SELECT *, of_kind / count(*) OVER (PARTITION BY kind) AS weight, row_number() OVER (ORDER BY lot) AS place FROM kept"""

# Of a long record, the notes with a match come first.
_NOTES = """
WITH chosen AS (
    SELECT place, person_id, note_id, spans, n.characters
    FROM note_index n JOIN {sample} USING (person_id)
    ANTI JOIN (FROM unread WHERE criterion = $name) USING (person_id, note_id)
    LEFT JOIN (
        SELECT person_id, note_id, list([start, "end"]) AS spans FROM {matches} GROUP BY ALL) USING (person_id, note_id)
    QUALIFY sum(n.characters) OVER (
        PARTITION BY person_id ORDER BY spans IS NULL, draw($seed, note_id)) - n.characters < $each)
SELECT place, left(text, $each), spans FROM notes JOIN chosen USING (person_id, note_id) ORDER BY place, note_id"""
