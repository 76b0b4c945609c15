"""Structured variables: what is each patient's value?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from recipe.core.display import Block, Table
from recipe.core.question import Question
from recipe.core.run import Run
from recipe.core.tables import MENTIONS
from recipe.engine.workspace import Workspace
from recipe.evaluation.scoring import Row, Score, with_interval
from recipe.kinds.kind import Figures, SuspectList
from recipe.kinds.search_kind import SearchKind
from recipe.kinds.variables.agreement import measure_agreement
from recipe.kinds.variables.explanation import ValueExplainer
from recipe.kinds.variables.federated import VariablesJob
from recipe.kinds.variables.questions import question_about
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.stages import VariableStages
from recipe.kinds.variables.summary import show_learned


@dataclass(frozen=True)
class Variables(SearchKind[VariablesRecipe]):
    settings = VariablesRecipe
    stages = VariableStages
    explainer = ValueExplainer
    federated = VariablesJob
    report = Path(__file__).with_name("report.html")
    question_column = "variable"
    suspect_list = SuspectList("conflicts.csv")

    labels: Mapping[str, int] = field(default_factory=dict)  # in a finished run, of each learned variable

    def ask(self) -> list[Question]:
        variables = self.recipe.variables
        return [
            question_about(name, variables[name], self.language, self.labels.get(name, 0)) for name in self.recipe.shown
        ]

    def needs_model(self, question: str) -> bool:
        variable = self.recipe.variables[question].in_language(self.language)
        return not variable.has_rules or any(map(self.needs_model, variable.needs()))

    def after(self, run: Run) -> Self:
        return replace(self, labels={name: own["labels"] for name, own in run.manifest.get("learned", {}).items()})

    def is_learned(self, question: str) -> bool:
        return question in self.labels

    def worded(self) -> VariablesRecipe:
        return self.recipe.in_language(self.language)

    def open_tables(self, work: Workspace, run: Run) -> None:
        super().open_tables(work, run)
        # Release 0.1.0, whose mentions have no score, stored these two qualifiers in each other's column.
        if "score" not in work.db.table("stored_mentions").columns:
            swapped = (
                f"SELECT * REPLACE (m.family AS uncertain, m.uncertain AS family) FROM ({self.mentions_query()}) m"
            )
            work.declare("mentions", MENTIONS, swapped)
        is_marked = "inferred" in work.db.table("stored_text_results").columns  # not by that release
        work.db.execute(_REMARKS.format(inferred="t.inferred" if is_marked else "false"))

    def remarks_query(self) -> str:
        return "FROM value_remarks"

    def conflicts_query(self) -> str:
        return f"{super().conflicts_query()} UNION ALL {_RIVALS}"

    def suspects_query(self) -> str:
        return "SELECT person_id, question, '' FROM text_results WHERE conflict"

    def exported_query(self) -> str:
        """Without what is no result at all, such as a legend."""
        kept = "coalesce(set_aside, '') IN ('', 'negated', 'uncertain', 'family', 'historical')"
        return f"FROM ({super().exported_query()}) WHERE {kept}"

    def other_measures(self, truths: Sequence[Row], answers: Sequence[Row], scores: dict[str, Score]) -> dict[str, Any]:
        return {"variables": measure_agreement(self.questions, truths, answers, scores)}

    def patients_found(self, figures: Figures) -> dict[str, int]:
        return {name: counts["patients"] for name, counts in figures["variables"].items()}

    def show_figures(self, figures: Figures) -> list[Block]:
        tallies = figures.get("variables", {})
        if not tallies:
            return []
        rows = [
            (name, counts["patients"], counts["conflicts"], counts["impossible"]) for name, counts in tallies.items()
        ]
        blocks: list[Block] = [Table(("variable", "patients", "conflicts", "impossible values"), rows)]
        blocks += show_learned(figures.get("learned", {}))
        is_dry_run = "command" not in figures
        suspects = sum(counts.get("suspect_labels", 0) for counts in tallies.values())
        if suspects and not is_dry_run:
            blocks.append(f"The notes contradict {suspects:,} known value(s). suspect_labels.csv lists them.")
        return blocks

    def show_scores(self, scores: dict[str, Score], other_measures: dict[str, Any]) -> list[Block]:
        variables, values = [], []
        for name, measured in other_measures["variables"].items():
            kappa = "-" if measured.kappa is None else f"{measured.kappa:.3f}"
            rate = f"{measured.extraction_rate:.3f}"
            variables.append((name, measured.gold, measured.given, rate, measured.agreement or "-", kappa))
            for value, score in measured.by_value.items():
                values.append((f"{name}: {value}", score.gold, *with_interval(score)))
        blocks: list[Block] = [Table(("variable", "gold", "given", "extraction rate", "agreement", "kappa"), variables)]
        if values:
            blocks.append(Table(("value", "gold", "precision", "sensitivity", "F1"), values))
        return [*blocks, "Agreement, kappa, precision, sensitivity and F1 are among the values given."]


_REMARKS = """
CREATE VIEW value_remarks AS
SELECT person_id, variable AS question, {inferred} AS inferred, r.value AS known
FROM stored_text_results t
LEFT JOIN (FROM stored_results WHERE source = 'table' AND confidence IS NOT NULL) r USING (person_id, variable)"""

# The values that are written and count, where they conflict: the result is then marked, or there is none.
_RIVALS = """
SELECT person_id, question, m.value, false, m.note_id, m.start, m."end"
FROM mentions m LEFT JOIN text_results t USING (person_id, question)
WHERE m.set_aside IS NULL AND m.value IS DISTINCT FROM t.value AND m.value IS NOT NULL AND coalesce(t.conflict, true)"""
