"""Whom the teacher is asked about, and which of their notes are searched for passages."""

from collections.abc import Collection, Sequence

from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank
from recipe.supervise.teacher.topic import Topic

_YARDSTICK = 10  # one patient in so many has trusted answers


def list_questions(work: Workspace, topics: Sequence[Topic], sources: Sequence[LabelSource]) -> None:
    """Needs `note_cues` and `cue_weights`. Creates `askable_notes` and `askable`.

    That has a row for each patient and topic, with the `relevance` of their best note and a hash of what may be read.
    """
    trusted = [_of_each_topic(topics, "person_id", [topic.settled for topic in topics])]
    for number, source in enumerate(sources):
        if source.rank >= Rank.TABLE:
            source.cast(work, f"trusted_votes_{number}")
            trusted.append(f"SELECT question, person_id FROM trusted_votes_{number}")
    notes = _of_each_topic(topics, "person_id, note_id", [topic.notes for topic in topics])
    remarks = _of_each_topic(topics, "person_id, remark", [topic.remarks for topic in topics])
    work.db.execute(_ASKABLE.format(notes=notes, remarks=remarks, trusted=" UNION ALL ".join(trusted)))


def choose_patients(work: Workspace, patients: int, answered: Collection[str], seed: int) -> None:
    """Creates `planned`: the rows of `askable` to ask, with their patient's `place` in the order of asking.

    Those already `answered` come first, so that new notes do not bring a new set of patients.
    """
    parameters = {"patients": patients, "answered": list(answered), "seed": seed, "one_in": _YARDSTICK}
    work.db.execute(_PLANNED, parameters)


def _of_each_topic(topics: Sequence[Topic], columns: str, queries: Sequence[str]) -> str:
    return " UNION ALL ".join(
        f"SELECT {quoted(topic.question.name)} AS question, {columns} FROM ({query})"
        for topic, query in zip(topics, queries, strict=True)
    )


_ASKABLE = """
CREATE OR REPLACE VIEW askable_notes AS
WITH relevant AS (
    SELECT question, person_id, note_id, sum(weight) AS relevance
    FROM (SELECT person_id, note_id, unnest(cues) AS cue FROM note_cues) JOIN cue_weights USING (cue) GROUP BY ALL)
SELECT question, person_id, note_id, note_date, characters, content_hash, coalesce(relevance, 0) AS relevance
FROM ({notes}) JOIN note_index USING (person_id, note_id) LEFT JOIN relevant USING (question, person_id, note_id)
WHERE characters > 0;

CREATE OR REPLACE TABLE askable AS
WITH by_patient AS (
    SELECT question, person_id, max(relevance) AS relevance, sum(characters) AS characters,
        bit_xor(md5_number_lower(concat_ws('|', content_hash, note_id))) AS notes_hash
    FROM askable_notes GROUP BY ALL)
SELECT question, person_id, relevance, characters, coalesce(remark, '') AS remark,
    md5(concat_ws('|', notes_hash, remark)) AS notes_hash, is_trusted IS true AS is_trusted
FROM by_patient LEFT JOIN ({remarks}) USING (question, person_id)
LEFT JOIN (SELECT DISTINCT question, person_id, true AS is_trusted FROM ({trusted})) USING (question, person_id)"""

# The questions take turns at naming their most relevant patient, which finds a rare answer. As many again are drawn at
# random, which finds other wordings and shows how common each answer is.
_PLANNED = """
CREATE OR REPLACE TABLE planned AS
WITH candidates AS (
    SELECT *, draw($seed, 'teacher:' || person_id) AS lot,
        person_id NOT IN (SELECT unnest($answered::TEXT[])) AS is_new
    FROM askable),
turns AS (
    SELECT person_id, is_new, lot, row_number() OVER (PARTITION BY question ORDER BY relevance DESC, lot) AS turn
    FROM candidates WHERE NOT is_trusted),
open AS (
    SELECT person_id, is_new, lot,
        least(row_number() OVER (ORDER BY min(turn), lot), row_number() OVER (ORDER BY lot)) AS turn
    FROM turns GROUP BY person_id, is_new, lot),
yardstick AS (
    SELECT person_id, row_number() OVER (ORDER BY is_new, lot) AS place
    FROM (SELECT DISTINCT person_id, is_new, lot FROM candidates WHERE is_trusted)
    QUALIFY place <= least($patients // $one_in, (SELECT count(*) FROM open) // ($one_in - 1))),
others AS (
    SELECT person_id, (SELECT count(*) FROM yardstick) + row_number() OVER (ORDER BY is_new, turn, lot) AS place
    FROM open ANTI JOIN yardstick USING (person_id) QUALIFY place <= $patients)
FROM askable JOIN yardstick USING (person_id)
UNION ALL
FROM askable JOIN others USING (person_id) WHERE NOT is_trusted"""
