"""Asks about many patients, several at a time, and keeps each answer as it comes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from multiprocessing.pool import ThreadPool

from recipe.supervise.teacher.asking import Request, ask
from recipe.supervise.teacher.passages import PassageChooser
from recipe.supervise.teacher.server import BadReply, NoAnswer, Server
from recipe.supervise.teacher.store import Answer, AnswerStore
from recipe.supervise.teacher.verdict import Verdict
from recipe_adapters.errors import RecipeError
from recipe_adapters.teacher_settings import TeacherSettings

_FEWEST_FAILURES_TO_STOP = 5  # patients in a row


@dataclass
class Session:
    settings: TeacherSettings
    store: AnswerStore
    choosers: Mapping[str, PassageChooser]  # these two are by question
    wording_hashes: Mapping[str, str]
    answered: int  # patients, counting earlier runs
    failures: Counter[str] = field(default_factory=Counter)  # by cause
    _bad_replies: list[Request] = field(default_factory=list)

    def run(self, batches: Iterable[Sequence[Sequence[Request]]], advance: Callable[[], None]) -> None:
        """Stops when so many patients fail in a row that the fault must be the server's, and not their notes'."""
        in_a_row = 0
        # Unlike an executor's, this pool's threads do not keep an interrupted command waiting for a reply.
        with closing(Server(self.settings)) as server, ThreadPool(self.settings.parallel) as pool:
            for patients in batches:
                for has_answer, causes in pool.imap_unordered(lambda own: self._ask_patient(server, own), patients):
                    self.failures.update(causes)
                    self.answered += has_answer
                    in_a_row = 0 if has_answer else in_a_row + 1
                    if in_a_row >= max(_FEWEST_FAILURES_TO_STOP, self.answered // 10):
                        raise self._given_up()
                    advance()
        if self.failures and not self.answered:
            raise self._given_up()
        for request in self._bad_replies:  # the server works, so a later run does not depend on these
            self._keep(request, Verdict("unreadable", []), is_bad_reply=True)

    def _ask_patient(self, server: Server, requests: Sequence[Request]) -> tuple[bool, list[str]]:
        """Whether any question was answered, and the cause of each failure."""
        has_answer = False
        causes = []
        for request in requests:
            try:
                self._keep(request, ask(server, request, self.choosers[request.question.name], self.settings.context))
                has_answer = True
            except BadReply as failure:
                causes.append(str(failure))
                self._bad_replies.append(request)
            except NoAnswer as failure:
                causes.append(f"{failure} The next run asks again.")
                break
        return has_answer, causes

    def _keep(self, request: Request, verdict: Verdict, is_bad_reply: bool = False) -> None:
        name = request.question.name
        answer = Answer(
            person_id=request.person_id,
            question=name,
            wording_hash=self.wording_hashes[name],
            notes_hash=request.notes_hash,
            outcome=verdict.outcome,
            votes=verdict.votes,
            is_bad_reply=is_bad_reply,
        )
        self.store.add(answer)

    def _given_up(self) -> RecipeError:
        [(cause, _)] = self.failures.most_common(1)
        return RecipeError(f"teacher: patient after patient gets no answer: {cause} Finished answers are kept.")
