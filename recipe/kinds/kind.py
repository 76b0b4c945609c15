"""A kind of recipe, as the commands know it. `Stages` does its work."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from recipe.core.display import Block, Table
from recipe.core.model_folder import ModelBase, read_model
from recipe.core.question import Question
from recipe.core.recipe_file import RecipeFile
from recipe.core.recipe_settings import Recipe
from recipe.core.run import Run
from recipe.core.screening import LISTED
from recipe.core.sql import identifier
from recipe.core.tables import MENTIONS, RESULTS
from recipe.corpus.known import KnownNeeds
from recipe.engine.run_folder import RunFolder
from recipe.engine.workspace import Workspace
from recipe.evaluation.gold import Gold, read_values
from recipe.evaluation.scoring import Row, Score, with_interval
from recipe.kinds.explanation import Explainer
from recipe.kinds.federated import FederatedJob
from recipe.kinds.stages import Stages
from recipe_adapters.errors import ConfigError
from recipe_adapters.frames import TableInput
from recipe_adapters.site import DateOrder, Site

if TYPE_CHECKING:
    from recipe.learn.encoder import Encoder

R = TypeVar("R", bound=Recipe)

Figures = Mapping[str, Any]
"""What a kind's stages left in a manifest, or in a dry run's preview. It is JSON, and only that kind reads it."""


class SuspectList(NamedTuple):
    """A CSV output whose rows a reviewer should look at."""

    file: str
    value_column: str | None = None  # for a question with many values


@dataclass(frozen=True)
class Kind(ABC, Generic[R]):
    """One recipe of this kind, for notes in one language. A subclass needs `settings`, `stages` and `ask`."""

    settings: ClassVar[type[Recipe]]
    stages: ClassVar[type[Stages[Any]]]
    report: ClassVar[Path | None] = None  # a Jinja fragment, which is given the manifest
    question_column: ClassVar[str] = "question"  # the kind's own words for them, in its outputs and in gold
    value_column: ClassVar[str] = "value"
    workbook: ClassVar[tuple[str, ...]] = ("results",)  # the Parquet outputs that are the sheets of an xlsx export
    explainer: ClassVar[type[Explainer[Any]]] = Explainer  # says why a patient has each answer
    is_row: ClassVar[bool] = False  # a review only shows its results, and asks about the recipes that it uses
    suspect_list: ClassVar[SuspectList | None] = None
    federated: ClassVar[type[FederatedJob[Any, Any, Any]] | None] = None  # what it does in a federation

    recipe: R
    language: str
    encoder: str | Path | None = None  # its name or its folder
    first_model: Path | None = None  # one to fine-tune, in place of the encoder
    uses: "Mapping[str, Kind[Any]]" = field(default_factory=dict)  # recipes that run first, on the same notes

    @abstractmethod
    def ask(self) -> Sequence[Question]:
        """The recipe's questions, in the order of its outputs."""

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {question.name: question for question in self.ask()}

    @property
    def answerable(self) -> dict[str, Question]:
        """The questions that gold and the site's `known` may answer, hidden ones included if they can learn."""
        return self.questions

    def needs_model(self, question: str) -> bool:
        """Whether only a trained model gives this question its real answer."""
        return False

    def is_learned(self, question: str) -> bool:
        """In a finished run."""
        return self.needs_model(question)

    @property
    def captioned_names(self) -> list[str]:
        """Those that `captions` may have."""
        return list(self.answerable)

    # Setting up a run

    def known_needs(self, for_training: bool) -> KnownNeeds | None:
        """None for a kind whose patients have many answers to a question, which ignores `known`."""
        if any(question.many for question in self.answerable.values()):
            return None
        return KnownNeeds(self.question_column, self.value_column, self.answerable, is_needed=for_training)

    def job(
        self, encoder: "Encoder | None", folder: RunFolder, trains_alone: bool = False
    ) -> FederatedJob[Any, Any, Any]:
        """One party's, in a federation."""
        assert self.federated
        return self.federated(self.recipe, self.language, encoder, folder, trains_alone)

    def loaded_from(self, file: RecipeFile) -> Self:
        """Resolves and checks what depends on the recipe's file and on the language."""
        return self

    def at_site(self, site: Site) -> Self:
        """Resolves and checks what depends on the site file."""
        return self

    def with_model(self, model: Path) -> Self:
        """Checks a model that is to be applied, before any note is read."""
        read_model(model, ModelBase, self.recipe.task)
        return self

    def fine_tuning(self, model: Path) -> Self:
        raise ConfigError(f"--from needs a model that can be fine-tuned, and a {self.recipe.task} recipe has none.")

    def pack(self, folder: Path) -> Self:
        """Copies what a closed site could not fetch into `folder`, and gives the recipe that points there."""
        return self

    # Reading a finished run

    def after(self, run: Run) -> Self:
        """With whatever the run has learned that changes its questions."""
        return self

    def open_tables(self, work: Workspace, run: Run) -> None:
        """Creates `patients`, `note_index`, and `mentions`, `results`, `text_results` and `uncorrected` as declared.

        Each of those four is also there as the run stored it, as in `stored_results`.
        """
        work.view("patients", [run.parquet("patients")])
        work.view("note_index", [run.parquet("notes")])
        for name in ("mentions", "results", "text_results"):
            work.view(f"stored_{name}", [run.parquet(name)])
        work.declare("mentions", MENTIONS, self.mentions_query())
        self._open_uncorrected(work, run)
        for name in ("results", "text_results"):
            work.declare(name, RESULTS, self.results_query(f"stored_{name}"))

    def _open_uncorrected(self, work: Workspace, run: Run) -> None:
        """The results as they would be with no review. A run keeps them only if it has answers, and 0.1.0 never did."""
        if (path := run.folder / "uncorrected.parquet").is_file():
            work.view("stored_uncorrected", [path])
        else:
            work.db.execute(_WITHOUT_REVIEW.format(question=identifier(self.question_column)))
        work.declare("uncorrected", RESULTS, self.results_query("stored_uncorrected"))

    def results_query(self, table: str) -> str:
        question, value = identifier(self.question_column), identifier(self.value_column)
        return f"SELECT * RENAME ({question} AS question, {value} AS value) FROM {table}"

    def mentions_query(self) -> str:
        """From `stored_mentions` to the columns of MENTIONS."""
        return f"SELECT * RENAME ({identifier(self.question_column)} AS question) FROM stored_mentions"

    def explaining(self, work: Workspace, figures: Figures) -> Explainer[Any]:
        """Over the tables of `open_tables`."""
        return self.explainer(self.recipe, self.questions, self.language, work, figures)

    def suspects_query(self) -> str:
        """The person_id, question and, if it has many, value of the answers that something contradicts."""
        return _OVERRULED

    def remarks_query(self) -> str:
        """For a reviewer, of the text's answers: person_id, question, `inferred`, and any other `known` value."""
        return "SELECT person_id, question, false AS inferred, value AS known FROM text_results WHERE false"

    def conflicts_query(self) -> str:
        """The other values that the notes give: person_id, question, value, `inferred`, note_id, start and end."""
        return _CONTRADICTED

    def hidden_results_query(self, work: Workspace, run: Run) -> str:
        """The RESULTS of the questions that are `answerable` and not shown."""
        return "FROM results LIMIT 0"

    def open_screening(self, work: Workspace, run: Run) -> None:
        """Creates two views, after `open_tables`.

        - `standing`: each patient's `rank` from 1, `status` and `index_date`. Those who are excluded come last.
        - `conditions`: for each patient and `step`, a `question`, the `wanted` value and their own `value`.
        """
        work.db.execute(_EVERYONE)

    def exported_query(self) -> str:
        """The mentions for OMOP: their place, `happened`, `temporal` and `modifiers`."""
        return _EXPORTED.format(question=self.question_column)

    # Scoring

    def read_gold(self, path: TableInput, date_order: DateOrder) -> Gold:
        return read_values(path, (self.question_column, self.value_column), self.answerable)

    def other_measures(self, truths: Sequence[Row], answers: Sequence[Row], scores: dict[str, Score]) -> dict[str, Any]:
        """Beyond precision, recall and F1. `answers` are as they count, and both lists still hold each `nothing`."""
        return {}

    # Showing

    def show_figures(self, figures: Figures) -> list[Block]:
        return []

    def show_scores(self, scores: dict[str, Score], other_measures: dict[str, Any]) -> list[Block]:
        rows = [(name, *with_interval(score), score.gold) for name, score in scores.items()]
        return [Table((self.question_column.replace("_", " "), "precision", "recall", "F1", "gold"), rows)]

    def counts_to_share(self, figures: Figures) -> dict[str, dict[str, dict[str, int]]]:
        """Groups of counts by question, which `validate --share` masks and lets out."""
        return {}


_WITHOUT_REVIEW = """
CREATE VIEW stored_uncorrected AS
FROM stored_results WHERE source != 'review'
UNION ALL BY NAME
FROM stored_text_results SEMI JOIN (FROM stored_results WHERE source = 'review') USING (person_id, {question})"""

_OVERRULED = """
SELECT person_id, question, '' FROM results r JOIN text_results t USING (person_id, question)
WHERE r.value != t.value"""

_CONTRADICTED = """
SELECT person_id, question, t.value, coalesce(r.inferred, false) AS inferred, t.note_id, t.start, t."end"
FROM text_results t ANTI JOIN uncorrected USING (person_id, question, value)
LEFT JOIN (SELECT * RENAME (name AS question) FROM remarks) r USING (person_id, question)
WHERE t.note_id IS NOT NULL"""

_EVERYONE = f"""
CREATE VIEW standing AS
SELECT person_id, row_number() OVER (ORDER BY person_id) AS rank, '{LISTED}' AS status, NULL AS index_date
FROM patients;
CREATE VIEW conditions AS SELECT person_id, 0 AS step, question, value AS wanted, value FROM results LIMIT 0"""

_EXPORTED = """
SELECT person_id, note_id, start, "end", set_aside, (negated OR uncertain OR family) IS NOT true AS happened,
    if(historical, 'past', 'present') AS temporal,
    concat_ws(';', '{question}=' || replace(question, ';', ','), 'value=' || replace(value, ';', ','),
        'subject=' || if(family, 'family', 'patient'), 'negated=' || negated, 'uncertain=' || uncertain) AS modifiers
FROM mentions WHERE coalesce(set_aside, '') NOT IN ('excluded', 'lacks context', 'other section')"""
