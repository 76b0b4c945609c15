"""A patient's row of a study: each cell with its evidence or why it is empty, or the step at which they left."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from recipe.core.explanation import Reason
from recipe.kinds.explanation import Explainer, Patient

_LEFT_AT = "FROM population WHERE person_id = $id AND left_at IS NOT NULL"


class RowExplainer(Explainer[Any]):
    tables = ("population",)

    def remarks(self, person_id: str) -> list[str]:
        return [
            f"They are not in the table, and left the population at the step: {row['left_at']}."
            for row in self.work.rows(_LEFT_AT, id=person_id)
        ]

    def names(self, patient: Patient) -> Sequence[str]:
        return [] if self.work.rows(_LEFT_AT, id=patient.person_id) else super().names(patient)

    def reason(self, patient: Patient, name: str) -> Reason:
        """The mentions are those of the recipes that it uses, whose own runs explain them."""
        question = self.questions.get(name)
        reason = Reason(name, [], rule=question.description if question else "", is_searched=False)
        cells = patient.rows("results", name)
        if not cells:
            return reason
        [cell] = cells
        [finding] = self.findings(patient, cells, mentions=[])
        if finding.evidence:
            reason = replace(reason, mentions=[finding.evidence])
        if not finding.value:
            return replace(reason, remarks=[f"empty: {cell['missing']}"] if cell["missing"] else [])
        details = [f"recipe {cell['recipe']}"] if cell["recipe"] else []
        if cell["precision"] in ("month", "year"):
            details.append(f"known to the {cell['precision']}")
        return replace(reason, answers=[replace(finding, remark="; ".join(details) or None)])
