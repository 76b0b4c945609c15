"""The words that lead to a question's passages with no pattern, and how much each one tells at this site."""

import re
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
from ahocorasick_rs import BytesAhoCorasick

from recipe.core.checksums import fingerprint
from recipe.core.language import language_for
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Function, Job
from recipe.engine.workspace import Workspace
from recipe.supervise.teacher.topic import Topic
from recipe.text.fold import fold
from recipe.text.words import term_words, words_only

_SHORTEST_STEM = 4
_LONGEST_STEM = 6
_NOTE_CUES = pa.schema({"person_id": pa.string(), "note_id": pa.string(), "cues": pa.list_(pa.string())})


def cues_of(texts: Sequence[str], language: str) -> list[str]:
    """The start of each word that carries meaning. A short word must be whole, and so ends with a space.

    >>> cues_of(["Is smoking, or was a smoker", "TIA"], "en")
    [' smok', ' tia ']
    """
    wording = language_for(language)
    ending = re.compile(f"(?<=.{{{_SHORTEST_STEM}}})(?:er|e|{wording.words.suffixes})$")
    cues = set()
    for word in term_words(" ".join(texts)):
        if word in wording.synonyms.stop_words or len(word) == 1:
            continue
        cues.add(f" {word} " if len(word) < _SHORTEST_STEM else f" {ending.sub('', word)[:_LONGEST_STEM]}")
    return sorted(cues)


class CueFinder:
    def __init__(self, cues: Sequence[str]) -> None:
        self._cues = list(cues)
        self._automaton = BytesAhoCorasick([cue.encode("latin-1") for cue in cues])

    def __call__(self, text: str) -> list[str]:
        words = words_only(fold(text).encode("latin-1"))
        found = {number for number, _, _ in self._automaton.find_matches_as_indexes(words, overlapping=True)}
        return [self._cues[number] for number in sorted(found)]


def weigh_cues(work: Workspace, topics: Sequence[Topic], language: str) -> None:
    """Creates `note_cues`, and `cue_weights`: question, cue, and a weight that is high if few notes hold it."""
    questions, cues = [], []
    for topic in topics:
        question = topic.question
        for cue in cues_of([question.name, question.description, *topic.terms], language):
            questions.append(question.name)
            cues.append(cue)
    wanted = sorted(set(cues))
    job = Job("cues", "Choosing patients for the teacher", fingerprint(wanted), ("note_cues",), _finder, (wanted,))
    map_patients(work, job)
    work.db.execute(_WEIGHTS, {"questions": questions, "cues": cues})


def _finder(model: Path | None, cues: list[str]) -> Function:
    find = CueFinder(cues)

    def cues_by_note(notes: pa.Table) -> list[pa.Table]:
        found = [find(text) for text in notes["text"].to_pylist()]
        return [pa.table([notes["person_id"], notes["note_id"], found], schema=_NOTE_CUES)]

    return cues_by_note


_WEIGHTS = """
CREATE OR REPLACE TABLE cue_weights AS
WITH counted AS (SELECT cue, count(*) AS notes FROM (SELECT unnest(cues) AS cue FROM note_cues) GROUP BY ALL)
SELECT question, cue, ceil(100 * ln((1 + (SELECT count(*) FROM note_index)) / notes))::INTEGER AS weight
FROM (SELECT unnest($questions::TEXT[]) AS question, unnest($cues::TEXT[]) AS cue) JOIN counted USING (cue)"""
