"""All that the review page asks of one run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import RLock
from typing import Any, cast, get_args

from recipe.core.checksums import fingerprint
from recipe.core.progress import Progress, no_progress
from recipe.core.question import NO, YES, Question
from recipe.core.run import AnyPath, Run
from recipe.kinds.kind import Kind
from recipe.kinds.registry import kind_of
from recipe.kinds.search_kind import SearchKind
from recipe.review import findings, log
from recipe.review.answers import TRAIN, WITHDRAWN, Key, ReviewAnswer, undo_last
from recipe.review.figures import figures
from recipe.review.items import Finding, Item, Passage, Queue, Said, Suggestion
from recipe.review.lessons import Lessons
from recipe.review.names import describe_names
from recipe.review.opening import SiteNotes, open_notes
from recipe.review.present import Present
from recipe.review.queues import Queues, own_answers
from recipe.review.records import Records, Tables
from recipe.review.refusal import Refusal
from recipe.review.sample import draw_sample, read_sample
from recipe.review.typed import read_typed, read_typed_date
from recipe.review.units import load_units
from recipe.review.use import adopt_answers
from recipe.review.verdicts import verdicts
from recipe_adapters.site import AnySite

_MOST_BUTTONS = 10  # for a question whose values can be typed
_MOST_TO_LOOK_BACK = 500

_TABLES: Tables = {
    "places": ("FROM places", "person_id, about"),
    "suggestions": (
        """SELECT person_id, name, value, note_id, start, "end", coalesce(remarks.inferred, false) AS inferred
        FROM by_text LEFT JOIN remarks USING (person_id, name) LEFT JOIN asked USING (name)
        WHERE value IS DISTINCT FROM none OR note_id IS NOT NULL""",
        "person_id",
    ),
    **log.TABLES,
    **findings.TABLES,
}


@contextmanager
def open_session(folder: AnyPath, site: AnySite | None = None, progress: Progress = no_progress) -> Iterator["Session"]:
    run = Run.open(folder)
    with open_notes(run, run.site(site), progress) as notes:
        yield Session(run, notes)


class Session:
    def __init__(self, run: Run, notes: SiteNotes) -> None:
        self.run = run
        self.kind: Kind[Any] = kind_of(run)
        self._questions = questions = self.kind.answerable
        index_date = notes.site.index_date_as_text
        adopt_answers(run, index_date)
        with notes.workspace() as work:
            load_units(work, run, self.kind)
            notes.drop_gone_units(work)
            self.records = Records(work, "records", notes.path, _TABLES)
            draw_sample(work, run.folder, self.kind.recipe.seed)
            self.sample = read_sample(work, run.folder, self.kind.questions)
            lessons = Lessons.of(work, run, self.kind)
        self.log = log.Log(run.folder, self.records, Present.of_run(run, self.kind, index_date=index_date))
        self._queues = Queues(self.sample, lessons, self.log.present)
        self._findings = findings.Findings(run, self.records, questions)
        self._keys = {_digest(key): key for key in (*self.sample.draws, *lessons)}
        self._unreadable: set[Key] = set()  # their notes have changed since the run
        self._lock = RLock()

    def info(self) -> dict[str, Any]:
        names = describe_names(self.kind)
        for name, question in self._questions.items():
            names[name] |= {"choices": _choices(question), "typed": question.typed, "many": question.many}
        return {"names": names, "column": self.kind.question_column, "synonyms": isinstance(self.kind, SearchKind)}

    # The queues

    def next(self, queue: Queue, reviewer: str) -> Item | None:
        """The same item until this reviewer answers or skips it. Reviewers who work at once get different ones."""
        with self._lock:
            answers = self.log.answers()
            for key in self._queues.in_turn(queue, reviewer, answers):
                if key not in self._unreadable and (item := self._item(queue, reviewer, key, answers)):
                    self._queues.show(queue, reviewer, key)
                    return replace(item, answer=None)
                self._unreadable.add(key)
            return None

    def history(self, queue: Queue, reviewer: str) -> list[str]:
        """The items that she has answered or skipped, the latest first."""
        hers = [answer for answer in own_answers(self.log.answers(), queue, reviewer) if self.log.present.has(answer)]
        keys = dict.fromkeys(answer.key for answer in reversed(hers) if self._queues.has(queue, answer.key))
        return [self._id(queue, key) for key in list(keys)[:_MOST_TO_LOOK_BACK]]

    def item(self, item_id: str, reviewer: str) -> Item:
        """To look at, which changes nothing."""
        queue, key = self._from_id(item_id)
        if item := self._item(queue, reviewer, key, self.log.answers()):
            return item
        raise Refusal("notes_changed")

    def answer(self, item_id: str, reviewer: str, value: str | None) -> str | None:
        """Gives the value as it was read. None skips. A typed date replaces the candidate, or makes it more precise."""
        queue, key = self._from_id(item_id)
        person, name, candidate = key
        read = said = None if value is None else self.read(person, name, value)
        instead = None
        if read and self._questions[name].many and read not in (YES, NO):
            said = YES if read.startswith(candidate) else NO
            instead = None if read == candidate else read
        notes = self._notes_behind(key, is_blind=queue != TRAIN)
        self.log.add([ReviewAnswer(*key, said, reviewer, queue, instead, note_ids=notes)])
        return read

    def undo(self, reviewer: str) -> list[ReviewAnswer]:
        """Takes back the last thing that she did. If it was in a queue, its item is her next one there."""
        with self._lock:
            undone = undo_last(self.run.folder, reviewer)
            for answer in undone:
                if answer.queue in get_args(Queue):
                    self._queues.show(cast(Queue, answer.queue), reviewer, answer.key)
            return undone

    def progress(self, reviewer: str) -> dict[str, Any]:
        """`done` counts this reviewer's answers, and the figures everyone's."""
        answers = self.log.answers()
        counts = {
            queue: {
                "done": len({answer.key for answer in own_answers(answers, queue, reviewer) if answer.value}),
                "left": len(set(self._queues.open(queue, reviewer, answers)) - self._unreadable),
            }
            for queue in get_args(Queue)
        }
        return counts | figures(answers, self.sample, self.log.present)

    # One patient

    def patient(self, person: str) -> list[Finding]:
        return self._findings.of_patient(person, verdicts(self.log.answers(), self.log.present))

    def read(self, person: str, name: str, typed: str) -> str:
        """What she has typed, as it would be saved."""
        question = self._question(name)
        if question.typed == "date" and typed.strip().lower() not in question.choices:
            note_dates = list(filter(None, self.records.note_dates(person).values()))
            return read_typed_date(typed, self.run.date_order, note_dates)
        return read_typed(question, typed)

    def correct(self, person: str, name: str, value: str | None, reviewer: str, instead_of: str | None = None) -> None:
        """Corrects a value or adds a missed date. With no value, says that `instead_of` is wrong."""
        if not self.records.note_dates(person):
            raise Refusal("notes_changed")
        answers = []
        for candidate, said in self._corrections(person, name, value, instead_of).items():
            notes = self._notes_behind((person, name, candidate), is_blind=False)
            answers.append(ReviewAnswer(person, name, candidate, said, reviewer, note_ids=notes))
        self.log.add(answers)

    def withdraw(self, key: Key, reviewer: str) -> None:
        """Takes back every answer on it, whoever gave it. The program's own then stands."""
        if key not in verdicts(self.log.answers(), self.log.present):
            raise Refusal("stale")
        self.log.add([ReviewAnswer(*key, None, reviewer, WITHDRAWN)])

    def _corrections(self, person: str, name: str, value: str | None, instead_of: str | None) -> dict[str, str]:
        """What she says, by candidate."""
        question = self._question(name)
        read = None if value is None else self.read(person, name, value)
        if not question.many:
            is_denial_of_nothing = instead_of == question.nothing and question.opposite
            return {"": read or (str(question.opposite) if is_denial_of_nothing else question.nothing)}
        if read in (YES, NO) or not (read or instead_of):
            raise Refusal("date")
        said = {instead_of: YES if read and read.startswith(instead_of) else NO} if instead_of else {}
        return said | ({read: YES} if read else {})

    def _question(self, name: str) -> Question:
        if name not in self._questions:
            raise Refusal("stale")
        return self._questions[name]

    def _id(self, queue: Queue, key: Key) -> str:
        self._keys[_digest(key)] = key
        return f"{queue}-{_digest(key)}"

    def _from_id(self, item_id: str) -> tuple[Queue, Key]:
        queue, _, digest = item_id.partition("-")
        key = self._keys.get(digest)
        if key is None or queue not in get_args(Queue) or not self._queues.has(cast(Queue, queue), key):
            raise Refusal("stale")
        return cast(Queue, queue), key

    def _item(self, queue: Queue, reviewer: str, key: Key, answers: list[ReviewAnswer]) -> Item | None:
        person, name, candidate = key
        is_blind = queue != TRAIN
        if not (passages := self._passages(key, is_blind)):
            return None
        told = Suggestion() if is_blind else self._suggestion(key)
        about = [answer for answer in answers if answer.person_id == person]
        hers = [answer for answer in own_answers(about, queue, reviewer) if answer.key == key]
        verdict = verdicts(about, self.log.present).get(key)
        # That the tables disagree would tell a blind reviewer something of the answer.
        outdated = verdict if verdict and verdict.change and not (is_blind and verdict.change == "tables") else None
        return Item(
            id=self._id(queue, key),
            queue=queue,
            person_id=person,
            name=name,
            candidate=candidate or None,
            choices=_choices(self._questions[name], told.value, told.known),
            typed=self._questions[name].typed,
            passages=passages,
            suggestion=told.value,
            inferred=told.inferred,
            known=told.known,
            answer=next((answer.instead or answer.value for answer in reversed(hers) if answer.value), None),
            is_skipped=bool(hers) and hers[-1].value is None,
            change=outdated.change if outdated else None,
            earlier=Said.of(outdated) if outdated and not is_blind else None,
        )

    def _suggestion(self, key: Key) -> Suggestion:
        person, name, candidate = key
        self.log.recall([person])
        known = self.log.present.tables.get(key)
        for row in self.records.of_patient("suggestions", person):
            if row["name"] == name and candidate in ("", row["value"]):
                return Suggestion(YES if candidate else row["value"], bool(row["inferred"]), known)
        return Suggestion(self._questions[name].nothing, known=known)

    def _passages(self, key: Key, is_blind: bool) -> list[Passage]:
        """With no mention: the model's evidence, unless that would give its answer away, or else the notes' starts."""
        person, name, candidate = key
        about = [candidate] if candidate else [name, *self._questions[name].evidence]
        if mentions := self.records.passages(person, about):
            return mentions
        rows = [] if is_blind or candidate else self.records.of_patient("suggestions", person)
        evidence = [passage for row in rows if row["name"] == name and (passage := self.records.passage_of(row))]
        return evidence or ([] if candidate and is_blind else self.records.openings(person))

    def _notes_behind(self, key: Key, is_blind: bool) -> tuple[str, ...]:
        """A date that no note writes rests on none."""
        person, _, candidate = key
        passages = self.records.passages(person, [candidate]) if candidate else self._passages(key, is_blind)
        return tuple(dict.fromkeys(passage.note_id for passage in passages))


def _choices(question: Question, *at_hand: str | None) -> list[str]:
    """The buttons. Where values may be typed, a long list gives way to the values `at_hand`."""
    if question.typed != "text":
        return list(question.choices)
    listed = question.choices if len(question.choices) <= _MOST_BUTTONS else [question.nothing]
    return list(dict.fromkeys([*(value for value in at_hand if value and value not in listed), *listed]))


def _digest(key: Key) -> str:
    return fingerprint(key)[:24]
