"""What `recipe explain` gives. A cohort's and a variables recipe's reasons also come in their own words."""

from dataclasses import asdict, dataclass
from typing import Any

from recipe.api.reason_lines import reason_lines
from recipe.core.explanation import Evidence, Reason


@dataclass(frozen=True)
class CriterionReason:
    criterion: str
    rule: str
    status: str
    source: str
    confidence: float | None
    mentions: list[Evidence]
    parts: list["CriterionReason"]


@dataclass(frozen=True)
class ValueReason:
    variable: str
    value: str | None
    source: str | None
    is_learned: bool
    text_value: str | None  # what the notes alone give. The next three are about it
    confidence: float | None
    inferred: bool
    evidence: Evidence | None
    candidates: dict[str, float]  # with their probabilities, from the likeliest


@dataclass(frozen=True, repr=False)
class Explanation:
    person_id: str
    task: str
    notes: int  # that the run read
    remarks: list[str]  # about the patient
    questions: list[Reason]

    @property
    def criteria(self) -> list[CriterionReason]:
        return _as_criteria(self.questions) if self.task == "cohort" else []

    @property
    def variables(self) -> list[ValueReason]:
        return list(map(_as_variable, self.questions)) if self.task == "variables" else []

    def __repr__(self) -> str:
        return "\n".join([*self.remarks, *reason_lines(self.questions)]).strip()

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {
            "criteria": list(map(asdict, self.criteria)),
            "variables": list(map(asdict, self.variables)),
        }


def _as_criteria(reasons: list[Reason]) -> list[CriterionReason]:
    """A part that several criteria share is told in full where it first comes."""
    untold = {reason.question: reason for top in reasons for reason in top.with_parts()}

    def as_criterion(reason: Reason) -> CriterionReason:
        [answer] = reason.answers
        in_full = untold.pop(reason.question, None)
        mentions = list(in_full.mentions) if in_full else []
        if reason.is_learned and answer.evidence:
            mentions.append(answer.evidence)
        return CriterionReason(
            criterion=reason.question,
            rule=reason.rule,
            status=answer.value,
            source=answer.source,
            confidence=answer.confidence,
            mentions=mentions,
            parts=list(map(as_criterion, in_full.parts)) if in_full else [],
        )

    return list(map(as_criterion, reasons))


def _as_variable(reason: Reason) -> ValueReason:
    answer = next(iter(reason.answers), None)
    read = next(iter(reason.text_answers), None)
    return ValueReason(
        variable=reason.question,
        value=answer.value if answer else None,
        source=answer.source if answer else None,
        is_learned=reason.is_learned,
        text_value=read.value if read else None,
        confidence=read.confidence if read else None,
        inferred=bool(read and read.inferred),
        evidence=read.evidence if read else None,
        candidates=reason.candidates,
    )
