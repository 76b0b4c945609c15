"""The site file's `teacher`, as a source of labels."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

import pyarrow as pa
from duckdb import DuckDBPyRelation

from recipe.core.checksums import fingerprint
from recipe.core.tables import VOTES
from recipe.corpus.reading import Corpus
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank
from recipe.supervise.teacher import prompt
from recipe.supervise.teacher.asking import passage_characters
from recipe.supervise.teacher.cues import weigh_cues
from recipe.supervise.teacher.figures import count_outcomes, estimate_cost, poor_answers
from recipe.supervise.teacher.passages import PassageChooser
from recipe.supervise.teacher.plan import choose_patients, list_questions
from recipe.supervise.teacher.requests import read_requests
from recipe.supervise.teacher.server import read_key
from recipe.supervise.teacher.session import Session
from recipe.supervise.teacher.store import Answer, AnswerStore
from recipe.supervise.teacher.topic import Topic
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.problems import Problem
from recipe_adapters.teacher_settings import TeacherSettings

_FEWEST_PASSAGE_CHARACTERS = 600
_CACHE = "teacher"
_ANSWERS = pa.schema([*VOTES, pa.field("outcome", pa.string())])


@dataclass
class Teacher(LabelSource):
    """It has no vote until it is consulted, which only training does."""

    name = "teacher"
    rank = Rank.NOISY

    settings: TeacherSettings
    topics: Sequence[Topic]
    corpus: Corpus
    language: str
    seed: int
    figures: dict[str, object] = field(default_factory=dict)
    _answers: list[Answer] = field(default_factory=list)

    def votes(self, work: Workspace) -> DuckDBPyRelation:
        rows = [
            {"person_id": answer.person_id, "question": answer.question, "label": vote.label, "weight": vote.weight}
            | {"value": self.corpus.spellings.unify(answer.question, vote.value)}
            | (vote.mention._asdict() if vote.mention else {})
            for answer in self._answers
            for vote in answer.votes
        ]
        return work.db.from_arrow(pa.Table.from_pylist(rows, VOTES))

    def answers(self) -> pa.Table:
        """For a person to check: a row for each vote, or for an answer that gave none. The offsets are the quote's."""
        rows = []
        for answer in self._answers:
            asked = {"person_id": answer.person_id, "question": answer.question, "outcome": answer.outcome}
            votes = [vote._asdict() | (vote.quote._asdict() if vote.quote else {}) for vote in answer.votes]
            rows += [asked | vote for vote in votes or [{}]]
        return pa.Table.from_pylist(rows, _ANSWERS)

    def check(self) -> Iterator[Problem]:
        if not self.topics:
            message = "nothing in the recipe both learns and has a `description`, so it is not asked."
            yield Problem("teacher-unused", "warning", self.name, message)
            return
        try:
            read_key(self.settings)
        except ConfigError as error:
            yield Problem("teacher-key", "error", self.name, str(error).removeprefix("teacher: "))
        if not self.settings.is_local and self.settings.url.startswith("http:"):
            message = "notes will cross the network unencrypted. Use an https address if the server has one."
            yield Problem("teacher-unencrypted", "warning", self.name, message)
        for topic in self.topics:
            if passage_characters(topic.question, self.settings.context) < _FEWEST_PASSAGE_CHARACTERS:
                message = f"the question on {topic.question.name} leaves no room for notes. Raise teacher.context."
                yield Problem("teacher-context", "error", self.name, message)

    def estimate(self, work: Workspace, sources: Sequence[LabelSource]) -> dict[str, int]:
        """Counts what a first run would ask. It connects to nothing."""
        self._plan(work, sources, answered=set())
        return estimate_cost(work, self.topics, self.settings.context, self.settings.patients, self.corpus.scale)

    def consult(self, work: Workspace, sources: Sequence[LabelSource]) -> None:
        """Asks what the cache lacks. `sources` tell which patients already have trusted answers."""
        store = AnswerStore(work.cached(_CACHE, suffix=""))
        wordings = self._wording_hashes()
        answered = {answer.person_id for answer in store.answers if answer.wording_hash in wordings.values()}
        self._plan(work, sources, answered)
        current = self._current_keys(work, answered, wordings)
        known = [answer for answer in store.answers if answer.key in current]
        self._ask(work, store, known, wordings, answered=len({answer.person_id for answer in known}))
        self._ask_again(work, store, {answer.key for answer in known if answer.is_bad_reply}, wordings)
        # Only now, so that a slip in the model's name costs no answer.
        current = self._current_keys(work, {answer.person_id for answer in store.answers}, wordings)
        store.keep_only(lambda answer: answer.key in current)
        self._answers = store.answers
        outcomes = count_outcomes(self.topics, self._answers)
        self.corpus.problems += poor_answers(outcomes)
        self.figures = {"model": self.settings.model, "answers": outcomes}

    def _plan(self, work: Workspace, sources: Sequence[LabelSource], answered: set[str]) -> None:
        weigh_cues(work, self.topics, self.language)
        list_questions(work, self.topics, sources)
        choose_patients(work, self.settings.patients, answered, self.seed)

    def _wording_hashes(self) -> dict[str, str]:
        """By question. They leave out the address and the code, since answers are too costly to lose to either."""
        return {
            topic.question.name: fingerprint(self.settings.model, prompt.SYSTEM, prompt.instructions(topic.question))
            for topic in self.topics
        }

    def _current_keys(self, work: Workspace, patients: set[str], wordings: dict[str, str]) -> set[tuple[str, str, str]]:
        """Those that these patients' answers would have if they were asked now."""
        rows = work.db.execute(_NOTES_HASHES, [list(patients)]).fetchall()
        return {(person, wordings[question], notes_hash) for person, question, notes_hash in rows}

    def _ask_again(
        self, work: Workspace, store: AnswerStore, keys: set[tuple[str, str, str]], wordings: dict[str, str]
    ) -> None:
        """In case the server has been mended. If it has not, or is off, this ends within a few patients."""
        if not keys:
            return
        work.db.execute(_ONLY_PLANNED, [[person for person, _, _ in keys]])
        with suppress(RecipeError):
            self._ask(work, store, [answer for answer in store.answers if answer.key not in keys], wordings, answered=0)

    def _ask(
        self, work: Workspace, store: AnswerStore, known: list[Answer], wordings: dict[str, str], answered: int
    ) -> None:
        work.db.execute(_TO_ASK, [[answer.person_id for answer in known], [answer.question for answer in known]])
        patients = work.row("SELECT count(DISTINCT person_id) AS patients FROM to_ask")["patients"]
        if not patients:
            return
        choosers = {topic.question.name: _chooser(work, topic) for topic in self.topics}
        session = Session(self.settings, store, choosers, wordings, answered)
        done = count()

        def advance() -> None:
            work.progress("Asking the teacher", next(done), patients)

        advance()
        with work.timed("teacher"):
            session.run(read_requests(work, self.topics), advance)
        for cause, requests in session.failures.items():
            message = f"{requests:,} request(s) got no answer: {cause}"
            self.corpus.problems.append(Problem("teacher-no-answer", "warning", self.name, message))


def keep_answers(work: Workspace) -> None:
    """For a run that asks no teacher. Earlier answers were costly, so they stay while their patient and notes do."""
    folder = work.cached(_CACHE, suffix="")
    if not folder.is_dir():
        return
    store = AnswerStore(folder)
    rows = work.db.execute(_NOTES_OF, [[answer.person_id for answer in store.answers]]).fetchall()
    notes = {person_id: set(note_ids) for person_id, note_ids in rows}

    def stands(answer: Answer) -> bool:
        quoted = {vote.quote.note_id for vote in answer.votes if vote.quote}
        return answer.person_id in notes and quoted <= notes[answer.person_id]

    store.keep_only(stands)


def _chooser(work: Workspace, topic: Topic) -> PassageChooser:
    weights = work.db.execute("SELECT cue, weight FROM cue_weights WHERE question = $1", [topic.question.name])
    return PassageChooser(topic.question, dict(weights.fetchall()))


_NOTES_HASHES = "SELECT person_id, question, notes_hash FROM askable WHERE person_id IN (SELECT unnest($1::TEXT[]))"

_ONLY_PLANNED = "DELETE FROM planned WHERE person_id NOT IN (SELECT unnest($1::TEXT[]))"

_NOTES_OF = """
SELECT person_id, list(note_id) FROM note_index WHERE person_id IN (SELECT unnest($1::TEXT[])) GROUP BY person_id"""

_TO_ASK = """
CREATE OR REPLACE TABLE to_ask AS
FROM planned
ANTI JOIN (SELECT unnest($1::TEXT[]) AS person_id, unnest($2::TEXT[]) AS question) USING (person_id, question)"""
