"""Why a patient meets a criterion: its rule, its parts and their mentions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from recipe.core.explanation import Evidence, Reason
from recipe.kinds.cohort.normals import KEYS
from recipe.kinds.cohort.settings import CohortRecipe
from recipe.kinds.explanation import SET_ASIDE, Explainer, Patient, Row
from recipe.text.quantities.multiples import NormalLimit

_PARTS = "(SELECT * RENAME (criterion AS question, status AS value) FROM parts)"

_ORIGINS = {"note": "the note", "site": "the site file", "recipe": "the recipe"}


class CriterionExplainer(Explainer[CohortRecipe]):
    tables = ("parts",)
    wording = SET_ASIDE | {
        "after the index date": "it is after the index date",
        "before the window": "it is older than the criterion's window",
        "undated": "its date does not tell whether it is in the criterion's window",
        "earlier value": "its sentence gives a later value",
    }

    def names(self, patient: Patient) -> Sequence[str]:
        return list(dict.fromkeys([*self.recipe.shown, *self.recipe.required]))

    def parts(self, name: str) -> Iterable[str]:
        return self.recipe.graph[name].parts.values()

    def reason(self, patient: Patient, name: str) -> Reason:
        criterion = self.recipe.graph[name].criterion
        reason = super().reason(patient, name)
        return replace(
            reason,
            answers=self.findings(patient, patient.rows(_PARTS, name), reason.mentions),
            rule=criterion.in_words(),
            is_learned=bool(criterion.learn),
            is_searched=bool(criterion.looks_at_notes or criterion.rules),
            is_hidden=False,
        )

    def evidence(self, patient: Patient, row: Row) -> Evidence:
        evidence = super().evidence(patient, row)
        criterion = self.recipe.graph[row["question"]].criterion
        rules = criterion.rules
        if rules and row["rule"] and not evidence.set_aside:
            evidence = replace(evidence, why=f"rule {row['rule']}, of weight {rules[row['rule'] - 1].weight:g}")
        if criterion.value and criterion.value.normal_limits and not evidence.set_aside:
            evidence = replace(evidence, why=_against_normal(row, criterion.value.normal_limits))
        return replace(evidence, value=None if row["value"] is None else float(row["value"]))


def _against_normal(row: Row, needed: set[NormalLimit]) -> str | None:
    """The value as a multiple of the normal, and where that is from."""
    if row["multiple"] is not None:
        start = row["multiple_comparator"] or ("" if row["multiple_low"] is None else f"{row['multiple_low']:g} to")
        return f"{start} {row['multiple']:g} x {row['multiple_of']}, as the note says".lstrip()
    if row["value"] is None:
        return None
    words = []
    for which in sorted(needed):
        normal = row[f"normal_{KEYS[which]}"]
        if normal is None:
            words.append(f"no {which} is known for this patient")
        elif normal > 0:
            words.append(f"{float(row['value']) / normal:.3g} x {which} of {normal:g}")
    origin = f", from {_ORIGINS[row['normal_from']]}" if row["normal_from"] else ""
    return " and ".join(words) + origin
