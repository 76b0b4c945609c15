"""Whether the notes that a reviewer has not seen bear on her answer. Most do not, or only repeat what she read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from recipe.core.question import YES
from recipe.engine.workspace import Workspace
from recipe.review.answers import ReviewAnswer
from recipe.review.present import Present
from recipe.text.sentences import sentence_around

Row = dict[str, Any]


def without_news(work: Workspace, answers: Sequence[ReviewAnswer], present: Present, language: str) -> list[int]:
    """The numbers of the answers that still apply although their patient's notes have changed.

    Needs `declared_mentions` and `declared_text_results`.
    """
    changed = [answer for answer in answers if answer.value and _has_other_notes(answer, present)]
    if not changed:
        return []
    work.db.register("changed_patients", pa.table({"person_id": list({answer.person_id for answer in changed})}))
    work.engine.need_notes("FROM note_index SEMI JOIN changed_patients USING (person_id)")
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    for person_id, note_id, text in work.db.execute(_TEXTS).fetchall():
        texts[person_id][note_id] = text
    places: dict[str, list[Row]] = defaultdict(list)
    for place in work.rows(_PLACES):
        places[place["person_id"]].append(place)
    return [
        answer.number
        for answer in changed
        if not _has_news(answer, present, texts[answer.person_id], places[answer.person_id], language)
    ]


def _has_other_notes(answer: ReviewAnswer, present: Present) -> bool:
    return present.has(answer) and answer.basis is not None and answer.basis.notes != present.notes[answer.person_id]


def _has_news(answer: ReviewAnswer, present: Present, texts: dict[str, str], places: list[Row], language: str) -> bool:
    assert answer.basis
    now = present.notes[answer.person_id]
    seen = {note_id for note_id, content in answer.basis.notes.items() if now.get(note_id) == content}
    if not seen.issuperset(answer.note_ids):
        return True
    if present.questions[answer.name].is_timed and present.index_date is None:
        return True  # its window ends at the last note
    read = [" ".join(texts[note_id].split()) for note_id in seen]
    for place in _against(answer, present, places):
        if place["note_id"] not in seen:
            text = texts[place["note_id"]]
            left, right = sentence_around(text, place["start"], place["end"], language)
            sentence = " ".join(text[left:right].split())
            if not any(sentence in earlier for earlier in read):
                return True
    return False


def _against(answer: ReviewAnswer, present: Present, places: list[Row]) -> Iterator[Row]:
    """The places that may speak for another answer."""
    question = present.questions[answer.name]
    for place in places:
        if question.many:
            is_against = (place["question"], place["value"]) == (answer.name, answer.candidate) and answer.value != YES
        elif place["question"] == answer.name:
            is_against = place["value"] != answer.value and (place["is_mention"] or place["value"] != question.nothing)
        else:
            is_against = place["is_mention"] and place["question"] in question.evidence
        if is_against:
            yield place


_TEXTS = "SELECT person_id, note_id, text FROM notes SEMI JOIN changed_patients USING (person_id)"

# The mentions that count, and the evidence of the answers, which a model may have found with no mention.
_PLACES = """
WITH places AS (
    SELECT person_id, question, value, note_id, start, "end", true AS is_mention FROM declared_mentions
    WHERE coalesce(set_aside, 'uncertain') IN ('uncertain', 'undated', 'only a bound') AND coalesce(score, 1) >= 0.5
    UNION ALL
    SELECT person_id, question, value, note_id, start, "end", false FROM declared_text_results
    WHERE note_id IS NOT NULL)
FROM places SEMI JOIN changed_patients USING (person_id)"""
