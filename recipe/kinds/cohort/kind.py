"""Cohort selection: does each patient meet each criterion?"""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from recipe.core.display import Block, Table
from recipe.core.question import Question
from recipe.core.run import Run
from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.evaluation.gold import Gold
from recipe.evaluation.scoring import ALL, Row, Score, score_value, with_interval
from recipe.kinds.cohort.explanation import CriterionExplainer
from recipe.kinds.cohort.federated import CohortJob
from recipe.kinds.cohort.graph import criteria_in, definition_of, needed_for, reads_notes
from recipe.kinds.cohort.screening import rank_patients
from recipe.kinds.cohort.settings import MET, NOT_MET, UNKNOWN, CohortRecipe
from recipe.kinds.cohort.stages import CohortStages
from recipe.kinds.kind import Figures
from recipe.kinds.search_kind import SearchKind
from recipe_adapters.frames import TableInput
from recipe_adapters.gold import Answer, of_names
from recipe_adapters.site import DateOrder
from recipe_adapters.sources.n2c2 import read_tags

# Release 0.1.0 did not store them.
_WITHOUT_INDEX_DATES = """
CREATE VIEW index_dates AS
SELECT person_id, NULL::DATE AS index_date, max(note_date) AS last_note FROM note_index GROUP BY person_id"""


class Cohort(SearchKind[CohortRecipe]):
    settings = CohortRecipe
    stages = CohortStages
    explainer = CriterionExplainer
    federated = CohortJob
    report = Path(__file__).with_name("report.html")
    question_column = "criterion"
    value_column = "status"

    def ask(self) -> list[Question]:
        return list(map(self._question, self.recipe.shown))

    @property
    def answerable(self) -> dict[str, Question]:
        return {name: self._question(name) for name in self.recipe.criteria}

    def _question(self, name: str) -> Question:
        criterion = self.recipe.criteria[name]
        has_limits = criterion.value or criterion.within
        return Question(
            name,
            choices=(MET, NOT_MET, UNKNOWN),
            nothing=NOT_MET,
            unknown=UNKNOWN,
            description=criterion.description or (criterion.in_words() if has_limits else ""),
            bare_description=criterion.description,
            limits=criterion.for_page(),
            evidence=tuple(needed_for(self.recipe, name)),
            definition=definition_of(self.recipe, name),
            is_timed=any(part.within or part.age for part in criteria_in(self.recipe, name)),
            reads_notes=reads_notes(self.recipe, name),
        )

    def needs_model(self, question: str) -> bool:
        return any(part.learn or part.takes_sections_from_gold for part in criteria_in(self.recipe, question))

    def hidden_results_query(self, work: Workspace, run: Run) -> str:
        work.view("parts", [run.parquet("parts")])
        return f"FROM ({self.results_query('parts')}) WHERE question NOT IN ({', '.join(map(quoted, self.questions))})"

    def open_screening(self, work: Workspace, run: Run) -> None:
        work.view("parts", [run.parquet("parts")])
        if (path := run.folder / "index_dates.parquet").is_file():
            work.view("index_dates", [path])
        else:
            work.db.execute(_WITHOUT_INDEX_DATES)
        rank_patients(work, self.recipe, "index_dates")

    def read_gold(self, path: TableInput, date_order: DateOrder) -> Gold:
        """From a table, or a folder of n2c2 files. Hidden criteria are not scored, but can learn from it."""
        if isinstance(path, Path) and path.is_dir():
            return Gold(*of_names(path, [Answer(*tag) for tag in read_tags(path)], self.recipe.criteria, "criteria"))
        return super().read_gold(path, date_order)

    def other_measures(self, truths: Sequence[Row], answers: Sequence[Row], scores: dict[str, Score]) -> dict[str, Any]:
        """The n2c2 challenge's measure, `overall`, is the mean of the F1 of met and that of not met."""
        not_met = score_value(NOT_MET, truths, answers)
        overall = {name: round((met.f1.value + not_met[name].f1.value) / 2, 4) for name, met in scores.items()}
        macro = round(mean(value for name, value in overall.items() if name != ALL), 4)
        return {"not_met": not_met, "overall": overall, "macro": macro}

    def patients_found(self, figures: Figures) -> dict[str, int]:
        return {name: counts["touched"] for name, counts in figures["criteria"].items()}

    def show_figures(self, figures: Figures) -> list[Block]:
        if "criteria" not in figures:
            return []
        rows = [(name, *counts.values()) for name, counts in figures["criteria"].items()]
        left = figures["attrition"][-1]
        return [
            Table(("patients", "met", "not met", "unknown", "with evidence"), rows),
            f"{left['sure']:,} patients are eligible, and {left['possible']:,} more may be.\n",
            *(
                f"{name}: the model agrees with a noisy source at an F1 of {own['out_of_fold']['f1']:.2f}. "
                "Its accuracy is unknown: measure it with `recipe review`.\n"
                for name, own in figures.get("learned", {}).items()
                if own["labels"] == "noisy"
            ),
        ]

    def show_scores(self, scores: dict[str, Score], other_measures: dict[str, Any]) -> list[Block]:
        overall = other_measures["overall"]
        rows = []
        for name, met in scores.items():
            not_met = other_measures["not_met"][name]
            of_met = *_rates(met), with_interval(met)[2]
            of_not_met = *_rates(not_met), f"{not_met.f1.value:.3f}"
            rows.append((name, *of_met, *of_not_met, f"{overall[name]:.3f}"))
        return [
            Table(("criterion", "met", "prec.", "recall", "F1", "not met", "prec.", "recall", "F1", "overall"), rows),
            f"Overall is the mean of the two F1: micro {overall[ALL]:.4f}, macro {other_measures['macro']:.4f}.",
        ]

    def counts_to_share(self, figures: Figures) -> dict[str, dict[str, dict[str, int]]]:
        return {"criteria": {name: {MET: counts[MET]} for name, counts in figures.get("criteria", {}).items()}}


def _rates(score: Score) -> tuple[int, str, str]:
    return score.gold, f"{score.precision.value:.2f}", f"{score.recall.value:.2f}"
