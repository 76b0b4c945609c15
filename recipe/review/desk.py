"""A folder under review: its patients, and a session for its recipe or for each one that its study uses."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

from recipe.core.checksums import fingerprint
from recipe.core.manifest import MANIFEST, command_of
from recipe.core.progress import Progress
from recipe.core.run import Run
from recipe.engine.run_folder import RECIPES
from recipe.kinds.kind import Kind
from recipe.kinds.registry import kind_of
from recipe.review.answers import ReviewAnswer, as_logged
from recipe.review.names import describe_names
from recipe.review.opening import open_notes
from recipe.review.refusal import Refusal
from recipe.review.roster import Roster
from recipe.review.session import Session
from recipe_adapters.site import Site


@dataclass(frozen=True)
class Desk:
    run: Run
    kind: Kind[Any]
    sessions: dict[str, Session]  # by recipe
    roster: Roster
    made_at: str  # when the run ended, as the log writes a time

    @property
    def edition(self) -> str:
        """Tells this run from the folder's earlier and later ones."""
        return fingerprint(self.run.manifest, self.made_at)[:16]

    def is_outdated(self) -> bool:
        """Whether the folder now holds a newer run."""
        return command_of(self.run.folder) is not None and Run.open(self.run.folder).manifest != self.run.manifest

    def session(self, recipe: str) -> Session:
        if recipe not in self.sessions:
            raise Refusal("stale")
        return self.sessions[recipe]

    def info(self) -> dict[str, Any]:
        return {
            "edition": self.edition,
            "title": self.kind.recipe.name,
            "site": self.run.manifest["site"],
            "language": self.run.language,
            "date_order": self.run.date_order,
            "recipes": {name: session.info() for name, session in self.sessions.items()},
            "columns": describe_names(self.kind) if self.kind.is_row else None,
            "statuses": self.roster.counts,
        }

    def answers(self) -> Iterator[tuple[Session, ReviewAnswer]]:
        return ((session, answer) for session in self.sessions.values() for answer in session.log.answers())

    def waiting(self) -> list[ReviewAnswer]:
        """The answers that were given since the run."""
        return [answer for session, answer in self.answers() if not answer.is_skip and not answer.is_in(session.run)]

    def undone(self) -> int:
        """How many of the answers that the results have were taken back since."""
        logged = sum(session.run.manifest.get("review", {}).get("logged", 0) for session in self.sessions.values())
        left = sum(not answer.is_skip and answer.is_in(session.run) for session, answer in self.answers())
        return max(int(logged) - left, 0)

    def patients(self, statuses: Sequence[str], offset: int) -> list[dict[str, Any]]:
        waiting = {answer.person_id for answer in self.waiting() if not answer.is_blind}
        return [entry | {"is_waiting": entry["person_id"] in waiting} for entry in self.roster.page(statuses, offset)]

    def patient(self, typed: str) -> dict[str, Any]:
        person = self.roster.find(typed)
        findings = {name: list(map(asdict, session.patient(person))) for name, session in self.sessions.items()}
        return self.roster.entry(person) | {
            "findings": findings,
            "cells": self._cells(person) if self.kind.is_row else None,
            "changed_notes": self.roster.records.changed_notes(person),
            "is_waiting": any(answer.person_id == person for answer in self.waiting()),
        }

    def _cells(self, person: str) -> list[dict[str, Any]]:
        cells = {cell["name"]: cell for cell in self.roster.cells(person)}
        in_order = [cells[name] for name in self.kind.questions if name in cells]
        return [cell | {"passage": cell["passage"] and asdict(cell["passage"])} for cell in in_order]


def whole_run(run: Run) -> Run:
    """The study that uses it, if one does."""
    study = run.folder.parent.parent
    if run.folder.parent.name == RECIPES and (study / MANIFEST).is_file():
        whole = Run(study, Run.open(study).manifest, run.made_from)
        if run.folder.name in kind_of(whole).uses:
            return whole
    return run


@contextmanager
def open_desk(run: Run, site: Site, progress: Progress) -> Iterator[Desk]:
    kind = kind_of(run)
    made_at = as_logged(datetime.fromtimestamp((run.folder / MANIFEST).stat().st_mtime, UTC))
    runs = {name: Run.open(run.folder / RECIPES / name) for name in kind.uses}
    if not kind.is_row:
        runs[kind.recipe.name] = run
    with open_notes(run, site, progress) as notes:
        sessions = {name: Session(own, notes) for name, own in runs.items()}
        with notes.workspace() as work:
            kind.open_tables(work, run)
            roster = Roster.of(work, run, kind, notes.path)
        yield Desk(run, kind, sessions, roster, made_at)


class LatestDesk:
    """Holds one desk at a time."""

    def __init__(self, open_latest: Callable[[Progress], AbstractContextManager[Desk]], progress: Progress) -> None:
        self._open_latest = open_latest
        self._files = ExitStack()
        self.desk = self._files.enter_context(open_latest(progress))

    def renew(self, progress: Progress) -> None:
        """The earlier desk answers until the new one is ready."""
        files = ExitStack()
        self.desk = files.enter_context(self._open_latest(progress))
        earlier, self._files = self._files, files
        earlier.close()

    def close(self) -> None:
        self._files.close()
