"""A review that is being served. It outlasts the runs of its folder."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Any

from recipe.core.progress import Progress
from recipe.core.run import Run
from recipe.find.synonyms import Synonyms
from recipe.review.answers import ReviewAnswer
from recipe.review.background import Background
from recipe.review.decisions import Decision
from recipe.review.desk import Desk, LatestDesk, open_desk, whole_run
from recipe.review.proposals import ProposalQueue
from recipe.review.refusal import Refusal
from recipe.review.reviewers import signature
from recipe_adapters.site import AnySite


@dataclass(frozen=True)
class Commands:
    """What a review asks of the floor above it."""

    can_run_again: Callable[[Run], bool]
    run_again: Callable[[Run, AnySite | None, Progress], object]
    open_synonyms: Callable[[Run, AnySite | None, Progress], Synonyms]


class Review:
    def __init__(self, run: Run, site: AnySite | None, commands: Commands, progress: Progress) -> None:
        """The run of a recipe that a study uses opens the study, at that recipe."""
        whole = whole_run(run)
        self._first_recipe = None if whole is run else run.folder.name
        self._site = site
        self._commands = commands
        self._lock = Lock()
        self._latest = LatestDesk(lambda progress: open_desk(Run.open(whole), whole.site(site), progress), progress)
        self._renewal = Background(self._renew)
        self._runs_again = False
        self.proposals = ProposalQueue(
            whole.folder, whole.site(site), lambda progress: commands.open_synonyms(whole, site, progress)
        )

    @property
    def desk(self) -> Desk:
        return self._latest.desk

    def info(self) -> dict[str, Any]:
        return self.desk.info() | {
            "first_recipe": self._first_recipe,
            "reviewers": self._reviewers(),
            "can_run_again": self._commands.can_run_again(self.desk.run),
        }

    def sign(self, typed: str) -> str:
        return signature(typed, self._reviewers())

    def undo(self, reviewer: str) -> dict[str, Any] | None:
        """Takes back the last thing that she did, in any tab, and tells what it was."""
        with self._lock:
            hers = [(session, answer) for session, answer in self.desk.answers() if answer.reviewer == reviewer]
            session, last = max(reversed(hers), key=lambda pair: pair[1].time, default=(None, None))
            decision = next((one for one in reversed(self.proposals.decisions()) if one.reviewer == reviewer), None)
            if decision and (last is None or decision.time > last.time):
                self.proposals.undo(decision)
                return _about_decision(decision)
            if session is None:
                return None
            recipe = next(name for name, own in self.desk.sessions.items() if own is session)
            return _about_answer(session.undo(reviewer)[-1], recipe)

    def renew(self, runs_again: bool) -> None:
        """Opens the folder's latest run, in the background. It may first make one with the answers so far."""
        with self._lock:
            if runs_again and not self._commands.can_run_again(self.desk.run):
                raise Refusal("cannot_run")
            if not self._renewal.is_busy:
                self._runs_again = runs_again
                self._renewal.forget()
                self._renewal.start()

    def status(self) -> dict[str, Any]:
        """Raises what stopped a renewal, once."""
        self._renewal.result()
        is_busy = self._renewal.is_busy
        desk = self.desk
        return {
            "edition": desk.edition,
            "is_busy": is_busy,
            "share_done": self._renewal.share_done,
            "is_outdated": not is_busy and desk.is_outdated(),
            "waiting": len({answer.key for answer in desk.waiting()}) + desk.undone() + self._new_decisions(),
        }

    def close(self) -> None:
        self._renewal.close()
        self.proposals.close()
        self._latest.close()

    def _renew(self, progress: Progress) -> None:
        if self._runs_again:
            self._commands.run_again(self.desk.run, self._site, progress)
        self._latest.renew(progress)

    def _reviewers(self) -> list[str]:
        signed = [answer.reviewer for _, answer in self.desk.answers()]
        return list(dict.fromkeys([*signed, *(decision.reviewer for decision in self.proposals.decisions())]))

    def _new_decisions(self) -> int:
        return len({one.id for one in self.proposals.decisions() if one.value and one.time > self.desk.made_at})


def _about_answer(answer: ReviewAnswer, recipe: str) -> dict[str, Any]:
    person = None if answer.is_blind else answer.person_id
    return {"queue": answer.queue, "recipe": recipe, "name": answer.name, "person_id": person}


def _about_decision(decision: Decision) -> dict[str, Any]:
    return {"queue": "synonyms", "term": decision.term}
