"""A kind of recipe from outside siterecipe: do a patient's notes hold a word?"""

from pathlib import Path
from typing import Literal

import pyarrow as pa

from recipe.core.question import NO, YES, Question
from recipe.core.recipe_settings import Recipe
from recipe.core.tables import MENTIONS
from recipe.engine.jobs import Function
from recipe.kinds.kind import Kind
from recipe.kinds.stages import Stages

_FIRST_MENTIONS = """
CREATE VIEW results AS
SELECT DISTINCT ON (person_id, question) person_id, question, value, 'text' AS source, note_id, start, "end"
FROM mentions ORDER BY person_id, question, note_id, start"""


class KeywordRecipe(Recipe):
    task: Literal["keywords"]
    words: list[str]


def word_finder(model: Path | None, words: list[str]) -> Function:
    """Called once in each worker."""

    def find(notes: pa.Table) -> list[pa.Table]:
        mentions = []
        for note in notes.to_pylist():
            for word in words:
                if (start := note["text"].find(word)) >= 0:
                    mentions.append(note | {"question": word, "value": YES, "start": start, "end": start + len(word)})
        return [pa.Table.from_pylist(mentions, MENTIONS)]

    return find


class KeywordStages(Stages[KeywordRecipe]):
    def find(self, model: Path | None) -> None:
        self.map_notes(word_finder, self.recipe.words)

    def reduce(self, model: Path | None) -> None:
        self.work.db.execute(_FIRST_MENTIONS)

    def figures(self) -> dict[str, object]:
        return self.work.row("SELECT count(DISTINCT person_id) AS patients_with_a_word FROM results")


class Keywords(Kind[KeywordRecipe]):
    settings = KeywordRecipe
    stages = KeywordStages
    report = Path(__file__).with_name("report.html")

    def ask(self) -> list[Question]:
        return [Question(word, choices=(YES, NO), nothing=NO) for word in self.recipe.words]
