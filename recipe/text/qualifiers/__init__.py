"""Whether a span is negated, uncertain, someone else's or past history."""

from operator import index
from typing import NamedTuple

from recipe.core.wording.qualifiers import FAMILY, HISTORICAL, NEGATED, UNCERTAIN, QualifierWording
from recipe.text.qualifiers.boxes import is_unticked
from recipe.text.qualifiers.cues import Cues, cues_for
from recipe.text.qualifiers.family import HEADING_REACH, kin_flags, lines_under, under_family_heading
from recipe.text.qualifiers.scope import cued_flags
from recipe.text.qualifiers.tokens import SPAN, sentence, tidy, tokenize
from recipe.text.words import plain_words

__all__ = ["Qualifiers", "qualify"]

_AFTER = 150  # characters


class Qualifiers(NamedTuple):
    negated: bool
    uncertain: bool
    family: bool
    historical: bool


_BY_FLAGS = [
    Qualifiers(*(bool(flags & flag) for flag in (NEGATED, UNCERTAIN, FAMILY, HISTORICAL))) for flags in range(16)
]


def qualify(text: str, start: int, end: int, language: str = "fr") -> Qualifiers:
    """How the words around `text[start:end]` qualify it. Cues inside the span are part of its name."""
    cues = cues_for(language)
    wording = cues.wording
    start, end = _checked(text, start, end)
    before = tidy(text[max(0, start - HEADING_REACH) : start])
    span = text[start:end]
    after = text[end : end + _AFTER]
    folded = sentence(before, span, tidy(after), cues)
    tokens = tokenize(folded, cues)
    flags = cued_flags(tokens, span, cues)
    if is_unticked(before, after, wording.yes):
        flags |= NEGATED
    flags |= kin_flags(folded, tokens, before, cues)
    if under_family_heading(before, wording.kinship, language):
        flags |= FAMILY | HISTORICAL
    elif not flags & HISTORICAL and _under_past_heading(before, wording):
        flags |= HISTORICAL
    if flags & HISTORICAL and not flags & FAMILY and wording.recent.search(" ".join(tokens)):
        flags &= ~HISTORICAL
    return _BY_FLAGS[flags]


def _checked(text: str, start: int, end: int) -> tuple[int, int]:
    if not isinstance(text, str):
        raise ValueError("text must be a string.")
    try:
        start, end = index(start), index(end)
    except TypeError:
        raise ValueError("start and end must be integers.") from None
    if not 0 <= start < end <= len(text):
        raise ValueError(f"start and end must satisfy 0 <= start < end <= {len(text)}; got {start} and {end}.")
    return start, end


def _under_past_heading(before: str, wording: QualifierWording) -> bool:
    if "\n" not in before or not any(hint in before for hint in wording.past_heading_hints):
        return False
    return lines_under(wording.past_heading, before, wording.kinship) is not None
