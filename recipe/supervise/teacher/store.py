"""The teacher's answers, in the run's cache: a file for each, with values and offsets, and no word of a note."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from recipe.core.checksums import fingerprint
from recipe.supervise.teacher.verdict import Outcome, Vote
from recipe_adapters.output_files import draft_of


class Answer(BaseModel):
    format_version: Literal[1] = 1
    person_id: str
    question: str
    wording_hash: str  # of the model's name and of what it was asked
    notes_hash: str
    outcome: Outcome
    votes: list[Vote]
    is_bad_reply: bool = False  # cut, or not of the schema, which a better setting of the server may mend

    @property
    def key(self) -> tuple[str, str, str]:
        return self.person_id, self.wording_hash, self.notes_hash


class AnswerStore:
    """A damaged file is no answer, so its question is asked again."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder = folder
        self._answers: dict[Path, Answer] = {}
        for path in folder.glob("*.json"):
            try:
                self._answers[path] = Answer.model_validate_json(path.read_bytes())
            except ValidationError:
                path.unlink()

    @property
    def answers(self) -> list[Answer]:
        return sorted(self._answers.values(), key=lambda answer: (answer.person_id, answer.question))

    def add(self, answer: Answer) -> None:
        """It is on disk when this returns. Threads may call it."""
        path = self._folder / f"{fingerprint(answer.key)[:32]}.json"
        with draft_of(path) as draft:
            draft.write_text(answer.model_dump_json(), encoding="utf-8")
        self._answers[path] = answer

    def keep_only(self, holds: Callable[[Answer], bool]) -> None:
        self._answers = {path: answer for path, answer in self._answers.items() if holds(answer)}
        for path in set(self._folder.iterdir()) - self._answers.keys():
            if path.is_dir():  # the draft of a run that was killed
                shutil.rmtree(path)
            else:
                path.unlink()
