"""Which patients to learn from and which to hold out, and their notes, mentions and labels in memory."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from recipe.core.checksums import fingerprint
from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.label_plan import SelfTraining
from recipe.kinds.event_dates.mentions import MENTIONS
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.supervise.source import Rank
from recipe_adapters.schema import NOTES

ROLES = ("gold_held_out", "held_out", "training", "unlabelled")
HELD_OUT_SHARE = 0.15
_GOLD_HELD_OUT_SHARE = 0.5
_TOO_FEW_TO_SPLIT = 20  # patients of a class; below this, all of them are needed for training

# Training reads a bounded sample, so its cost does not grow with the site.
_CHARACTERS = {"training": 12_000_000, "held_out": 3_000_000, "unlabelled": 3_000_000}


class WrittenDates(NamedTuple):
    """What a model scores."""

    notes: pa.Table
    mentions: pa.Table
    of_student: NDArray[np.float32] | None = None  # its logits from an earlier run; NaN for a note that is new to it


@dataclass(frozen=True)
class Examples:
    """`labels` and `weights` are mentions x event types. A weight of 0 means that nothing is known."""

    notes: pa.Table
    mentions: pa.Table
    labels: NDArray[np.bool_]
    weights: NDArray[np.float32]
    table_events: list[int]  # for each type, how many dates a perfect timeline of these patients would hold


class CrossValidation(NamedTuple):
    """How self-training's labels do on trusted ones, in sums that several sites can add."""

    known_dates: int = 0
    weighted_f1: float = 0  # times those dates


@dataclass(frozen=True)
class TrainingSet:
    training: Examples  # with the unlabelled patients, whom only the student reads
    held_out: Examples
    gold_held_out: Examples
    patients: list[int]  # in each of ROLES
    content_hash: str = ""
    self_trained: dict[str, CrossValidation] = field(default_factory=dict)  # the events whose labels it completed
    is_mostly_guessed: bool = False  # under a few hundred patients have trusted labels

    @classmethod
    def load(cls, work: Workspace, recipe: EventDatesRecipe) -> "TrainingSet":
        unlabelled = ["unlabelled"] if recipe.method == "default" else []
        counts = dict(work.db.execute("SELECT role, count(*) FROM roles GROUP BY ALL").fetchall())
        held_out = load_examples(work, "held_out"), load_examples(work, "gold_held_out")
        patients = [counts.get(role, 0) for role in ROLES]
        return cls(load_examples(work, "training", *unlabelled), *held_out, patients, hash_examples(work))

    @classmethod
    def empty(cls, recipe: EventDatesRecipe) -> "TrainingSet":
        """For a member of a team that has nothing to teach."""
        shape = 0, len(recipe.events)
        tables = NOTES.empty_table(), MENTIONS.empty_table()
        nothing = Examples(*tables, np.zeros(shape, bool), np.zeros(shape, np.float32), [0] * shape[1])
        return cls(nothing, nothing, nothing, [0] * len(ROLES))


def split_patients(work: Workspace, recipe: EventDatesRecipe, self_training: SelfTraining | None = None) -> None:
    """Creates `roles`. Classes take turns filling the training sample, so a large site keeps all of a rare one."""
    tunes = recipe.method == "default"  # the paper's methods set no threshold, so they hold no one out
    shares = {"share": HELD_OUT_SHARE * tunes, "gold_share": _GOLD_HELD_OUT_SHARE * tunes}
    plan = self_training or SelfTraining()
    flags = {"labels_all": bool(plan.events), "is_table_small": plan.is_table_small}
    work.db.execute(_ROLES, {"seed": recipe.seed, "few": _TOO_FEW_TO_SPLIT, **shares, **flags, **_CHARACTERS})


def hash_examples(work: Workspace) -> str:
    return fingerprint(work.db.execute(_TRAINING_INPUTS).fetchall())


def load_examples(work: Workspace, *roles: str) -> Examples:
    work.engine.need_notes("FROM note_index SEMI JOIN roles USING (person_id)")

    def of_role(table: str, order: str) -> pa.Table:
        query = f"FROM {table} SEMI JOIN (FROM roles WHERE role IN $roles) USING (person_id) ORDER BY {order}"
        return work.db.sql(query, params={"roles": list(roles)}).to_arrow_table()

    mentions = of_role("mentions", "person_id, note_id, start")
    table_events = [row["events"] for row in work.rows(_TABLE_EVENTS, roles=list(roles))]
    labels, weights = load_labels(work, "FROM trusted_labels", len(mentions), *roles)
    return Examples(of_role("notes", "person_id, note_id"), mentions, labels, weights, table_events)


def load_labels(
    work: Workspace, query: str, mentions: int, *roles: str
) -> tuple[NDArray[np.bool_], NDArray[np.float32]]:
    """The labels and the weights that a query gives to the mentions of these roles."""
    known = work.db.execute(_LABELS.format(labels=query), {"roles": list(roles)}).fetchnumpy()
    labels = np.zeros((mentions, work.row("SELECT count(*) AS types FROM event_types")["types"]), dtype=bool)
    weights = np.zeros(labels.shape, dtype=np.float32)
    labels[known["mention"], known["position"]] = known["label"]
    weights[known["mention"], known["position"]] = known["weight"]
    return labels, weights


# A review picks hard cases and labels a patient in part, so its patients never set a threshold.
# Self-training labels everyone. It needs the patients with a no and those with no vote, who take turns like a class.
_ROLES = """
CREATE OR REPLACE TABLE roles AS
WITH classes AS (
    SELECT person_id, count(*) OVER (PARTITION BY event_type) AS size,
        row_number() OVER (PARTITION BY event_type ORDER BY draw($seed, 'turn' || person_id)) AS turn
    FROM (
        SELECT DISTINCT person_id, event_type FROM labels WHERE label
        UNION SELECT person_id, ' answered' FROM labels WHERE $labels_all AND NOT label
        UNION SELECT person_id, ' any' FROM mentions WHERE $labels_all)),
patients AS (
    SELECT person_id, characters, draw($seed, person_id) AS lot,
        if(in_gold OR in_review, 0, classes.turn) AS turn,
        CASE
            WHEN in_gold THEN if(lot <= $gold_share, 'gold_held_out', 'training')
            WHEN in_review THEN 'training'
            WHEN in_table AND $is_table_small THEN 'training'
            WHEN in_table IS NULL AND NOT $labels_all THEN 'unlabelled'
            WHEN lot <= $share AND coalesce(size, $few) >= $few THEN 'held_out'
            ELSE 'training'
        END AS role
    FROM (SELECT person_id, sum(characters) AS characters FROM note_index GROUP BY ALL)
    LEFT JOIN (SELECT DISTINCT person_id, true AS in_gold FROM gold) USING (person_id)
    LEFT JOIN (SELECT DISTINCT person_id, true AS in_table FROM labelled_mentions) USING (person_id)
    LEFT JOIN (SELECT person_id, true AS in_review FROM partly_labelled) USING (person_id)
    LEFT JOIN (SELECT person_id, min(size) AS size, min(turn) AS turn FROM classes GROUP BY ALL) classes
        USING (person_id))
SELECT person_id, role FROM patients
QUALIFY sum(characters) OVER (PARTITION BY role ORDER BY if(role = 'training', turn, 0) NULLS LAST, lot) - characters
    < CASE role WHEN 'training' THEN $training WHEN 'unlabelled' THEN $unlabelled ELSE $held_out END"""

_TRAINING_INPUTS = f"""
SELECT sum(md5_number_lower(item))::TEXT FROM (
    SELECT concat_ws('|', person_id, role, note_id, content_hash) AS item FROM note_index JOIN roles USING (person_id)
    UNION ALL SELECT concat_ws('|', person_id, event_type, event_date) FROM events SEMI JOIN roles USING (person_id)
    UNION ALL SELECT vote::TEXT FROM winning_votes vote SEMI JOIN roles USING (person_id)
    UNION ALL SELECT vote::TEXT FROM votes vote SEMI JOIN roles USING (person_id) WHERE rank <= {Rank.NOISY:d})"""

_LABELS = """
WITH chosen AS (
    SELECT person_id, note_id, start, row_number() OVER (ORDER BY person_id, note_id, start) - 1 AS mention
    FROM mentions SEMI JOIN (FROM roles WHERE role IN $roles) USING (person_id))
SELECT mention, position, label, weight FROM ({labels}) JOIN chosen USING (person_id, note_id, start)"""

_TABLE_EVENTS = """
WITH known AS (
    SELECT person_id, event_type, event_date FROM events ANTI JOIN gold USING (person_id, event_type)
    UNION SELECT person_id, event_type, event_date FROM gold WHERE event_date IS NOT NULL)
SELECT if(keep = 'best', count(DISTINCT person_id), count(person_id)) AS events
FROM event_types
LEFT JOIN (FROM known SEMI JOIN (FROM roles WHERE role IN $roles) USING (person_id)) USING (event_type)
GROUP BY position, keep ORDER BY position"""
