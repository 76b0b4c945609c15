"""Numbers that a pipe takes for what they are not. Such a mention is mended or set aside, and never dropped."""

import re

from recipe.find.pipes.finding import Finding
from recipe.find.pipes.settings import Pipe
from recipe.text.note import Span
from recipe.text.quantities import Measure, Quantity, find_quantities, measured

_LETTER_AND_NUMBER = re.compile(r"[^\W\d]\s*\d[\d.]*")
_WRITTEN_CODE = re.compile(r"[A-Z]\d\d[\d.]*")
_AFTER_A_NUMBER = 30  # characters, for its unit or the rest of its date


def checked(finding: Finding, pipe: Pipe, text: str, anchors: list[Span]) -> Finding:
    if pipe.name == "eds.cim10":
        return _checked_code(finding, text)
    if pipe.entry.family == "score" and pipe.name != "eds.elston_ellis":
        return _checked_score(finding, pipe, text, anchors)
    return finding


def _checked_code(finding: Finding, text: str) -> Finding:
    """eds.cim10 reads "à 15" as A15, a tuberculosis."""
    written = text[finding.start : finding.end]
    if _LETTER_AND_NUMBER.fullmatch(written) and not _WRITTEN_CODE.fullmatch(written):
        return finding._replace(objection="not a code")
    return finding


def _checked_score(finding: Finding, pipe: Pipe, text: str, anchors: list[Span]) -> Finding:
    """A score's pipe takes the next number, even in "Charlson du 12/03/2021 : 4" or "Charlson non fait, 25 ans"."""
    name = max((anchor for anchor in anchors if anchor[0] < finding.end), default=(finding.start, finding.start))
    numbers = find_quantities(text, "fr", name[1], finding.end + _AFTER_A_NUMBER)
    is_bare = any(number.start < finding.end <= number.end for number in numbers if _is_bare(number))
    if is_bare and ", " not in text[name[1] : finding.end]:
        return finding
    for number in measured(text, *name, Measure(""), "fr")[:1]:
        score = f"{number.value:g}"
        is_score = _is_bare(number) and score in pipe.entry.fields["score"].choices
        if is_score and pipe.value_name == "score" and not pipe.where:
            return finding._replace(end=number.end, value=score)
    return finding._replace(objection="not a score")


def _is_bare(number: Quantity) -> bool:
    return not number.unit and not number.comparator
