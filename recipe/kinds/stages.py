"""What the commands need of a kind of recipe."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from recipe.core.recipe_settings import Recipe
from recipe.corpus.reading import Corpus
from recipe.corpus.scope import local_types
from recipe.engine.workspace import Workspace
from recipe.evaluation.gold import of_known_patients
from recipe.evaluation.scoring import Row, Score, score_rows
from recipe.supervise.reviewed import Reviewed
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem
from recipe_adapters.site import DateOrder, Site

R = TypeVar("R", bound=Recipe)


@dataclass
class Task(ABC, Generic[R]):
    """Each step leaves tables in the workspace's database, figures in `summary`, and problems in the corpus.

    After `predict` there are `results` and `text_results`. If the model was trained here, there are also `seen`, the
    patients whose answers it was given, and `learned_from`, those whose notes shaped its weights.
    """

    settings: ClassVar[type[Recipe]]
    answer: ClassVar[tuple[str, str]]  # the second and third columns of the results
    parquet: ClassVar[dict[str, str]]  # the query behind each output, besides those that all tasks have
    csv: ClassVar[dict[str, str]]

    site: Site
    recipe: R
    corpus: Corpus
    work: Workspace
    gold: Sequence[Any] = ()
    reviewed: Sequence[Reviewed] = ()
    summary: dict[str, Any] = field(default_factory=dict)
    hashes: dict[str, str] = field(default_factory=dict)

    @classmethod
    @abstractmethod
    def read_gold(cls, path: Path, date_order: DateOrder, recipe: R) -> tuple[list[Any], int]:
        """The rows that the recipe names, and the number of others."""

    @classmethod
    def note_needs(cls, recipe: R, site: Site) -> NoteNeeds:
        """By default, notes in the other language are set aside: a model knows only the one that it learned."""
        return NoteNeeds(reads_both_languages=False, note_types=local_types(site, recipe.note_types))

    @classmethod
    def score(cls, recipe: R, gold: list[Row], given: list[Row]) -> tuple[dict[str, Score], dict[str, Any]]:
        """Precision, recall and F1, and any other measures."""
        return score_rows(gold, given), {}

    @abstractmethod
    def check(self, for_training: bool, federated: bool) -> None:
        """All that can be known to be wrong before the costly steps."""

    @abstractmethod
    def preview(self) -> None:
        """What the dry run shows besides problems."""

    @abstractmethod
    def learn(self, start: str | Path | None, earlier: Path) -> Path:
        """The model's folder: `earlier` if it was made from the same things, or a new one in the cache."""

    @abstractmethod
    def predict(self, model: Path) -> None: ...

    def sheets(self) -> dict[str, str]:
        """The CSV outputs that this run has."""
        return self.csv

    def use_gold(self, rows: list[Any], other_rows: int) -> None:
        self.gold, without_notes = of_known_patients(self.work.db, rows, "note_index")
        kind = self.answer[0].replace("_", " ")
        for code, count, message in (
            ("gold-without-notes", without_notes, "a patient has no note, and is left out."),
            ("gold-other-type", other_rows, f"a row's {kind} is not used, and the row is ignored."),
        ):
            if count:
                self.corpus.problems.append(Problem(code, "warning", "gold", message, count))

    def excerpts(self, count: int) -> list[dict[str, Any]]:
        """Passages behind a few results, drawn at random. The only note text that leaves the workspace."""
        if not count:
            return []
        name, value = self.answer
        self.work.db.execute(_DRAWN.format(name=name, value=value), {"count": count, "seed": self.recipe.seed})
        self.work.engine.need_notes("FROM drawn")
        return self.work.rows(_EXCERPTS.format(name=name, value=value))


_DRAWN = """
CREATE TABLE drawn AS FROM text_results WHERE note_id IS NOT NULL
QUALIFY row_number() OVER (PARTITION BY {name} ORDER BY draw($seed, person_id || {value})) <= $count"""

_EXCERPTS = """
SELECT {name} AS name, {value} AS value, confidence, right(left(text, start), 150) AS before,
    substr(text, start + 1, "end" - start) AS mention, substr(text, "end" + 1, 150) AS after
FROM drawn JOIN notes USING (person_id, note_id) ORDER BY name, confidence DESC, person_id"""
