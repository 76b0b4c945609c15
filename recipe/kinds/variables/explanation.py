"""Why a variable has its value: the values written, how a conflict ended, and what a model found likeliest."""

from collections.abc import Iterable
from dataclasses import fields, replace

from recipe.core.explanation import Evidence, Reason, SeriesValue
from recipe.core.question import NO
from recipe.core.run import Run
from recipe.core.sql import quoted
from recipe.kinds.explanation import SET_ASIDE, Explainer, Patient, Row
from recipe.kinds.variables import outcomes, reading
from recipe.kinds.variables.settings import VariablesRecipe
from recipe_adapters.database import without_wildcards
from recipe_adapters.formulas import DEFUSED

# By the `reason` of conflicts.csv
_CONFLICTS = {
    "better source": "the values differ, and the most trusted type of note wins",
    "prevails": "the values differ, and the recipe says that this one prevails",
    "majority": "the values differ, and the commonest wins",
    "no agreement": "the values differ, and none wins",
    "highest": "the values differ, and the recipe keeps the highest",
    "lowest": "the values differ, and the recipe keeps the lowest",
    "first": "the values differ, and the recipe keeps the first",
    "last": "the values differ, and the recipe keeps the last",
    "first note": "the values differ, and the first note wins",
    "last note": "the values differ, and the last note wins",
    "corrected": "a correction replaces an earlier value",
    "derived": "a rule of the recipe replaces the value that is written",
    reading.BOUND: "the result that counts is only a bound",
    outcomes.FAILED_CHECK: "the value fails one of the recipe's checks",
    outcomes.UNCOUNTED: "a specimen is positive without a number, so there is no sum",
    outcomes.TWO_SAMPLES: "two sides or samples give different values",
}

# A model's evidence for a value that it infers is stored as set aside, since it does not state the value.
_MENTIONS = "SELECT * REPLACE (nullif(set_aside, 'inferred') AS set_aside) FROM mentions"

# A cell that a spreadsheet would run as a formula is written after an apostrophe.
_STORED_CONFLICTS = rf"""
CREATE VIEW conflicts AS
SELECT regexp_replace(person_id, {quoted(DEFUSED)}, '\1') AS person_id, variable, reason FROM conflicts_file"""
_NO_CONFLICTS = "CREATE VIEW conflicts AS SELECT '' AS person_id, '' AS variable, '' AS reason LIMIT 0"


class ValueExplainer(Explainer[VariablesRecipe]):
    wording = SET_ASIDE | {
        reading.PENDING: "there is no result yet",
        reading.LEGEND: "it is a legend or a general statement, and not a result",
        reading.NOT_DENIED: "it is negated, in words that do not say that it is absent",
        reading.IN_ERROR: "a correction calls it wrong",
        reading.IMPOSSIBLE: "the value cannot be true",
        reading.BOUND: "it is only a bound, which can decide a cut-off but is not reported",
        reading.OTHER_VALUE: "it is in the series, and another value of its sentence counts for the single answer",
        "other subject": "it is about another subject than the recipe's",
    }

    def open_tables(self, run: Run) -> None:
        if self.figures.get("learned"):
            self.work.view("candidates", [run.parquet("candidates")])
        if self.recipe.needed_by_series():
            self.work.view("series_values", [run.parquet("values")])
        path = run.folder / "conflicts.csv"
        if path.is_file():  # people work through this file, and may have moved or reshaped it
            file = self.work.db.read_csv(without_wildcards(path), header=True, all_varchar=True, ignore_errors=True)
            if {"person_id", "variable", "reason"} <= set(file.columns):
                file.create_view("conflicts_file")
                self.work.db.execute(_STORED_CONFLICTS)
                return
        self.work.db.execute(_NO_CONFLICTS)

    def parts(self, name: str) -> Iterable[str]:
        variable = self.recipe.variables[name]
        derived_from = [other for rule in variable.derive for other in rule.needs()]
        return [other for other in dict.fromkeys([*derived_from, variable.total_of]) if other and other != name]

    def mentions_query(self) -> str:
        return _MENTIONS

    def in_words(self, set_aside: str) -> str:
        """A recipe names its own asides and digressions."""
        return self.wording.get(set_aside, f'the recipe leaves it out as "{set_aside}"')

    def reason(self, patient: Patient, name: str) -> Reason:
        reason = replace(super().reason(patient, name), series=self._series(patient, name))
        if name in self.figures.get("learned", ()):
            rows = sorted(patient.rows("candidates", name, "variable"), key=lambda row: -row["probability"])
            candidates = {row["value"]: row["probability"] for row in rows}
            is_unsure = candidates and not reason.text_answers
            remarks = ["the model is not sure enough of any value"] if is_unsure else []
            return replace(reason, is_learned=True, candidates=candidates, remarks=remarks)
        endings = {row["reason"] for row in patient.rows("conflicts", name, "variable")}
        return replace(reason, remarks=[words for ending, words in _CONFLICTS.items() if ending in endings])

    def _series(self, patient: Patient, name: str) -> list[SeriesValue]:
        rows = patient.rows("series_values", name, "variable") if self.recipe.variables[name].series else []
        return [SeriesValue(*(row[field.name] for field in fields(SeriesValue))) for row in rows]

    def evidence(self, patient: Patient, row: Row) -> Evidence:
        evidence = super().evidence(patient, row)
        if row.get("is_denial"):
            return replace(evidence, value=NO, why="the note denies it, which gives no unless a note affirms it")
        if row.get("total"):
            return replace(evidence, value=f"{row['value']}/{row['total']}")
        return evidence
