"""All that the review page asks of a run. The answers live in the store alone, so tabs and processes agree."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from threading import RLock
from typing import Any, get_args

from recipe.core.checksums import fingerprint
from recipe.core.progress import Progress, no_progress
from recipe.core.question import NO, YES, Question
from recipe.core.run import AnyPath, Run
from recipe.corpus.run_notes import load_notes
from recipe.engine.workspace import Workspace
from recipe.evaluation.estimates import agreement
from recipe.kinds.kind import Kind
from recipe.kinds.registry import kind_of
from recipe.kinds.search_kind import SearchKind
from recipe.review.answers import (
    Key,
    ReviewAnswer,
    add_answers,
    list_answers,
    undo_last,
)
from recipe.review.items import Finding, Item, Passage, Queue, Suggestion
from recipe.review.present import Present
from recipe.review.records import Records, private_folder
from recipe.review.sample import Sample, draw_sample, read_sample
from recipe.review.typed import read_typed, read_typed_date
from recipe.review.units import load_units, training_units
from recipe.review.use import adopt_answers
from recipe.review.verdicts import blind_values, holding
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.site import AnySite

_LONGEST_NAME = 100
_MOST_BUTTONS = 10  # for a question whose values can be typed


@contextmanager
def open_session(folder: AnyPath, site: AnySite | None = None, progress: Progress = no_progress) -> Iterator["Session"]:
    run = Run.open(folder)
    kind = kind_of(run)
    loaded_site = run.site(site)
    adopt_answers(run, loaded_site.index_date_as_text)
    with private_folder(run.folder) as scratch:
        work = Workspace(scratch, scratch, 1, progress)
        with work.db:
            load_units(work, run, kind)
            progress("Reading notes", 0, 1)
            load_notes(work, run, loaded_site)
            progress("Reading notes", 1, 1)
            records = Records(work)
            if not work.rows("FROM notes LIMIT 1"):
                raise RecipeError("The site's sources hold none of the run's notes as they were. Run it again.")
            work.db.execute(_STILL_THERE)
            draw_sample(work, run.folder, kind.recipe.seed)
            sample = read_sample(work, run.folder, kind.questions)
            to_train = training_units(work, run, kind)
        for file in scratch.glob("*.parquet"):
            file.unlink()
        yield Session(
            run, kind, records, sample, to_train, Present.of_run(run, kind, index_date=loaded_site.index_date_as_text)
        )


_STILL_THERE = """
CREATE OR REPLACE TABLE units AS
FROM (FROM units WHERE note_id IS NULL) SEMI JOIN notes_now USING (person_id)
UNION ALL FROM units SEMI JOIN notes_now USING (person_id, note_id)"""


class Session:
    def __init__(
        self,
        run: Run,
        kind: Kind[Any],
        records: Records,
        sample: Sample,
        to_train: dict[Key, Suggestion],
        present: Present,
    ) -> None:
        self.sample = sample
        self._run = run
        self._folder = run.folder
        self._kind = kind
        self._questions = kind.questions
        self._records = records
        self._present = present
        self._to_train = to_train
        self._keys = {_digest(key): key for key in (*sample.draws, *to_train)}
        self._shown: dict[tuple[Queue, str], Key] = {}
        self._unreadable: set[Key] = set()  # their notes have changed since the run
        self._lock = RLock()

    def info(self) -> dict[str, Any]:
        names = {
            name: {"description": own.description, "choices": _choices(own), "typed": own.typed}
            for name, own in self._questions.items()
        }
        return {
            "recipe": self._kind.recipe.name,
            "site": self._run.manifest["site"],
            "language": self._run.language,
            "date_order": self._run.date_order,
            "names": names,
            "column": self._kind.question_column,
            "dates": any(question.typed == "date" for question in self._questions.values()),
            "synonyms": isinstance(self._kind, SearchKind),
        }

    def next(self, queue: Queue, reviewer: str) -> Item | None:
        """The same item until this reviewer answers or skips it. Reviewers who work at once get different ones."""
        reviewer = _named(reviewer)
        with self._lock:
            answers = self._answers()
            keys, closed = self._open(queue, reviewer, answers)
            shown = self._shown.pop((queue, reviewer), None)
            if shown and shown in keys and shown not in _met_by(reviewer, answers, queue):
                return self._show(queue, reviewer, shown)
            for avoided in (closed | set(self._shown.values()), closed):
                for key in keys:
                    if key not in avoided and (item := self._show(queue, reviewer, key)):
                        return item
            return None

    def answer(self, item_id: str, reviewer: str, value: str | None) -> None:
        """None skips. A typed date says that the candidate is wrong, and which date is right."""
        queue, _, digest = item_id.partition("-")
        key, instead = self._keys.get(digest), None
        if key is None or queue not in get_args(Queue) or key not in self._of_queue(queue):
            raise RecipeError("That item is not in this review. Load the page again.")
        question = self._questions[key[1]]
        if value is not None:
            value = read_typed(question, value, self._run.date_order)
            if question.typed == "date" and value not in question.choices:
                value, instead = (YES, None) if value == key[2] else (NO, value)
        notes = self._notes_behind(key, is_blind=queue != "train")
        answer = ReviewAnswer(*key, value, _named(reviewer), queue, instead, note_ids=notes)
        self._add([answer])

    def undo(self, queue: Queue, reviewer: str) -> Item | None:
        """Takes back the last thing that this reviewer did, and gives its item again if it was in this queue."""
        reviewer, keys = _named(reviewer), self._of_queue(queue)
        with self._lock:
            for answer in undo_last(self._folder, reviewer):
                if answer.queue == queue and answer.key in keys:
                    return self._show(queue, reviewer, answer.key)
            return None

    def notes(self, person_id: str) -> list[dict[str, Any]]:
        return self._records.notes(self._known(person_id))

    def patient(self, person_id: str) -> list[Finding]:
        """The results, and what reviewers have added. On a date, a correction is yes or no."""
        person = self._known(person_id)
        answers = (a for a in self._answers() if a.person_id == person)
        said = {key: verdict.value for key, verdict in holding(answers, self._present).items()}
        found = []
        for _, name, value, source, confidence, inferred, contradiction, *place in self._records.findings(person):
            correction = said.pop((person, name, value if self._questions[name].many else ""), None)
            passage = self._records.passage(person, *place)
            found.append(Finding(name, value, source, confidence, passage, correction, bool(inferred), contradiction))
        for (_, name, date), value in said.items():
            if name in self._questions and (value == YES or not self._questions[name].many):
                passage = next(iter(self._records.passages(person, [date])), None)
                found.append(Finding(name, date or None, "review", None, passage, value))
        listed = {finding.name for finding in found}
        found += [Finding(name, None, "text", None, None, None) for name in self._questions if name not in listed]
        order = list(self._questions)
        return sorted(found, key=lambda finding: (order.index(finding.name), finding.value or ""))

    def correct(
        self,
        person_id: str,
        name: str,
        value: str | None,
        reviewer: str,
        *,
        instead_of: str | None = None,
        note_id: str | None = None,
    ) -> None:
        """Corrects a value or adds a missed date. With no value, says that `instead_of` is wrong."""
        person, reviewer, question = self._known(person_id), _named(reviewer), self._questions.get(name)
        if question is None:
            raise RecipeError(f"The name must be one of: {', '.join(self._questions)}.")
        if value is None and instead_of is None:
            raise RecipeError("Give the right value, or say which one is wrong.")
        if note_id is not None and note_id not in self._records.note_ids(person):
            raise RecipeError("That patient has no such note.")
        answers = []
        for candidate, said in self._corrections(question, value, instead_of).items():
            notes = (note_id,) if note_id else self._notes_behind((person, name, candidate), is_blind=False)
            answers.append(ReviewAnswer(person, name, candidate, said, reviewer, note_ids=notes))
        self._add(answers)

    def progress(self, reviewer: str) -> dict[str, Any]:
        """`done` counts this reviewer's answers, and the scores everyone's."""
        reviewer, answers = _named(reviewer), self._answers()
        found: dict[str, Any] = {}
        for queue in get_args(Queue):
            keys, closed = self._open(queue, reviewer, answers)
            done = sum((a.queue, a.reviewer) == (queue, reviewer) and a.value is not None for a in answers)
            found[queue] = {"done": done, "left": len(keys) - sum(key in keys for key in closed)}
        values = blind_values(answers, self._present)
        scores, agreed = self.sample.scores({key: own[0] for key, own in values.items()}), agreement(values.values())
        return found | {
            "scores": {name: asdict(own) for name, own in scores.items()},
            "agreement": agreed and asdict(agreed),
        }

    def _answers(self) -> list[ReviewAnswer]:
        answers = list_answers(self._folder)
        self._recall({answer.person_id for answer in answers})
        return answers

    def _add(self, answers: list[ReviewAnswer]) -> None:
        self._recall({answer.person_id for answer in answers})
        add_answers(self._folder, [replace(answer, basis=self._present.basis(answer)) for answer in answers])

    def _recall(self, patients: set[str]) -> None:
        for person in patients - self._present.notes.keys():
            self._present.add(*self._records.facts(person))

    def _corrections(self, question: Question, value: str | None, instead_of: str | None) -> dict[str, str]:
        order = self._run.date_order
        if question.many:
            pairs = ((instead_of, NO), (value, YES))
            return {read_typed_date(typed, order): said for typed, said in pairs if typed is not None}
        if value is not None:
            return {"": read_typed(question, value, order)}
        if instead_of == question.nothing and question.opposite:
            return {"": question.opposite}
        return {"": question.nothing}

    def _of_queue(self, queue: str) -> Collection[Key]:
        if queue not in get_args(Queue):
            raise ConfigError(f"The queue must be one of: {', '.join(get_args(Queue))}.")
        return self._to_train if queue == "train" else self.sample.draws

    def _open(self, queue: Queue, reviewer: str, answers: list[ReviewAnswer]) -> tuple[Collection[Key], set[Key]]:
        """The queue's questions in order, and those not to put to this reviewer."""
        keys, closed = self._of_queue(queue), _met_by(reviewer, answers, queue) | self._unreadable
        if queue == "agree":
            return dict.fromkeys(key for key in blind_values(answers, self._present) if key in keys), closed
        return keys, closed | set(
            holding(answers, self._present) if queue == "train" else blind_values(answers, self._present)
        )

    def _show(self, queue: Queue, reviewer: str, key: Key) -> Item | None:
        person, name, candidate = key
        question = self._questions[name]
        passages = self._passages(key, is_blind=queue != "train")
        if not passages:
            self._unreadable.add(key)
            return None
        self._shown[queue, reviewer] = key
        told = self._to_train.get(key, Suggestion())
        return Item(
            id=f"{queue}-{_digest(key)}",
            queue=queue,
            person_id=person,
            name=name,
            description=question.description,
            candidate=candidate or None,
            choices=_choices(question, told.value, told.known),
            typed=question.typed,
            suggestion=told.value,
            passages=passages,
            inferred=told.inferred,
            known=told.known,
        )

    def _passages(self, key: Key, is_blind: bool) -> list[Passage]:
        """With no mention: the model's evidence, unless that would give its answer away, or else the notes' starts."""
        person, name, candidate = key
        if candidate:
            return self._records.passages(person, [candidate])
        mentions = self._records.passages(person, [name, *self._questions[name].evidence])
        evidence = [] if is_blind else self._records.evidence(person, name)
        return mentions or evidence or self._records.openings(person)

    def _notes_behind(self, key: Key, is_blind: bool) -> tuple[str, ...]:
        return tuple(dict.fromkeys(passage.note_id for passage in self._passages(key, is_blind)))

    def _known(self, person_id: str) -> str:
        for person in (person_id, person_id.strip()):
            if self._records.note_ids(person):
                return person
        raise RecipeError("No patient of this run has exactly that id, or their notes have changed since the run.")


def _choices(question: Question, *at_hand: str | None) -> list[str]:
    """The buttons. Where values may be typed, a long list gives way to the values `at_hand`."""
    if question.typed != "text":
        return list(question.choices)
    listed = question.choices if len(question.choices) <= _MOST_BUTTONS else [question.nothing]
    return [*(value for value in at_hand if value and value not in listed), *listed]


def _met_by(reviewer: str, answers: list[ReviewAnswer], queue: Queue) -> set[Key]:
    queues = ("train",) if queue == "train" else ("score", "agree")
    return {answer.key for answer in answers if answer.reviewer == reviewer and answer.queue in queues}


def _named(reviewer: str) -> str:
    name = " ".join(reviewer.split())
    if not name or len(name) > _LONGEST_NAME or not name.isprintable():
        raise ConfigError(f"Give the reviewer's name or initials, in at most {_LONGEST_NAME} characters.")
    return name


def _digest(key: Key) -> str:
    return fingerprint(key)[:24]
