"""Reads the notes behind the questions that are still to ask, a few patients at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from recipe.engine.workspace import Workspace
from recipe.supervise.teacher.asking import Request
from recipe.supervise.teacher.passages import Candidate, Note
from recipe.supervise.teacher.topic import Topic

_BATCH_CHARACTERS = 50_000_000
_SEARCHED_CHARACTERS = 200_000  # of one patient's notes, for one question


def read_requests(work: Workspace, topics: Sequence[Topic]) -> Iterator[list[list[Request]]]:
    """Needs `to_ask`, with the columns of `planned`. Each batch has a list of requests for each of its patients."""
    work.db.execute(_NOTES_TO_SEARCH, {"searched": _SEARCHED_CHARACTERS, "batch": _BATCH_CHARACTERS})
    work.engine.need_notes("SELECT DISTINCT person_id, note_id FROM notes_to_search")
    questions = {topic.question.name: topic.question for topic in topics}
    for (batch,) in work.db.execute("SELECT DISTINCT batch FROM notes_to_search ORDER BY batch").fetchall():
        notes = _read_notes(work, topics, batch)
        requests = [
            Request(person, questions[name], notes_hash, remark, notes[person, name], characters)
            for person, name, notes_hash, remark, characters in work.db.execute(_REQUESTS, [batch]).fetchall()
        ]
        yield [list(of_patient) for _, of_patient in groupby(requests, key=lambda request: request.person_id)]


def _read_notes(work: Workspace, topics: Sequence[Topic], batch: int) -> dict[tuple[str, str], list[Note]]:
    """By patient and question."""
    texts = {(person, note): text for person, note, text in work.db.execute(_TEXTS, [batch]).fetchall()}
    notes = defaultdict(list)
    for topic in topics:
        name = topic.question.name
        rows = work.db.execute(_NOTES.format(candidates=topic.candidates), [batch, name]).fetchall()
        for person, note, note_date, found in rows:
            candidates = [Candidate(**candidate) for candidate in found or ()]
            notes[person, name].append(Note(note, note_date, texts[person, note], candidates))
    return notes


_NOTES_TO_SEARCH = """
CREATE OR REPLACE TABLE notes_to_search AS
WITH best AS (
    SELECT place, question, person_id, note_id, note_date, n.characters
    FROM askable_notes n JOIN to_ask USING (question, person_id)
    WINDOW so_far AS (PARTITION BY question, person_id ORDER BY n.relevance DESC, note_date DESC, note_id)
    QUALIFY sum(n.characters) OVER so_far - n.characters < $searched)
SELECT *, (sum(characters) OVER (ORDER BY place) // $batch)::INTEGER AS batch FROM best"""

_TEXTS = """
SELECT person_id, note_id, text FROM notes
SEMI JOIN (FROM notes_to_search WHERE batch = $1) USING (person_id, note_id)"""

_NOTES = """
WITH wanted AS (FROM notes_to_search WHERE batch = $1 AND question = $2),
offered AS (
    SELECT person_id, note_id, list(struct_pack(start, "end", value) ORDER BY start) AS candidates
    FROM ({candidates}) SEMI JOIN wanted USING (person_id, note_id) GROUP BY ALL)
SELECT person_id, note_id, note_date, candidates FROM wanted LEFT JOIN offered USING (person_id, note_id)
ORDER BY person_id, note_date, note_id"""

_REQUESTS = """
SELECT person_id, question, notes_hash, remark, characters
FROM to_ask SEMI JOIN (FROM notes_to_search WHERE batch = $1) USING (person_id) ORDER BY place, question"""
