"""A run's answers, as an open review reads and adds to them. They live in the store alone, so all tabs agree."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from recipe.review.answers import ReviewAnswer, add_answers, list_answers
from recipe.review.present import Present
from recipe.review.records import Records, Tables

TABLES: Tables = {
    "from_tables": ("SELECT person_id, question, value FROM uncorrected WHERE source IN ('table', 'both')", "person_id")
}


class Log:
    def __init__(self, folder: Path, records: Records, present: Present) -> None:
        self.folder = folder
        self.present = present
        self._records = records

    def answers(self) -> list[ReviewAnswer]:
        answers = list_answers(self.folder)
        self.recall(answer.person_id for answer in answers)
        return answers

    def add(self, answers: list[ReviewAnswer]) -> None:
        """As one action, each with what it rests on."""
        self.recall(answer.person_id for answer in answers)
        add_answers(self.folder, [replace(answer, basis=self.present.basis(answer)) for answer in answers])

    def recall(self, patients: Iterable[str]) -> None:
        """Tells `present` of these patients."""
        for person in set(patients) - self.present.notes.keys():
            hashes = list(map(tuple, self._records.of_patient("hashes", person)))
            self.present.add(hashes, list(map(tuple, self._records.of_patient("from_tables", person))))
