"""Whether a span is negated, uncertain, someone else's or past history."""

from functools import lru_cache
from operator import index
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.core.wording.qualifiers import FAMILY, HISTORICAL, NEGATED, UNCERTAIN
from recipe.text.layout import layout_at
from recipe.text.layout.answers import FormAnswer
from recipe.text.qualifiers.cues import cues_for
from recipe.text.qualifiers.family import kin_flags
from recipe.text.qualifiers.scope import cued_flags
from recipe.text.qualifiers.tokens import SPAN, sentence, tidy, tokenize

__all__ = ["Qualifiers", "qualify"]

_BEFORE = 500  # characters
_AFTER = 150
_ANY_ITEM = "xxxx"  # a word of no language


class Qualifiers(NamedTuple):
    negated: bool
    uncertain: bool
    family: bool
    historical: bool


_BY_FLAGS = [
    Qualifiers(*(bool(flags & flag) for flag in (NEGATED, UNCERTAIN, FAMILY, HISTORICAL))) for flags in range(16)
]


def qualify(text: str, start: int, end: int, language: str = "fr", *, is_measure: bool = False) -> Qualifiers:
    """How the layout and the words around `text[start:end]` qualify it. Cues inside the span are part of its name.

    "Diabetes: 0" denies diabetes. For a span that `is_measure`, such as a score's name, 0 is a value like any other.
    """
    cues = cues_for(language)
    start, end = _checked(text, start, end)
    layout = layout_at(text, start, end, language)
    before = tidy(text[max(layout.start, start - _BEFORE) : start])
    after = tidy(text[end : min(layout.end, end + _AFTER)])
    span = text[start:end]
    folded = sentence(before, span, after, cues)
    tokens = tokenize(folded, cues)
    inherited = layout.flags
    for lead_in in layout.lead_ins:
        inherited |= _lead_in_flags(lead_in, language)
    if layout.answer is FormAnswer.YES:
        inherited &= ~(NEGATED | UNCERTAIN)
    flags = inherited | cued_flags(tokens, span, cues) | kin_flags(folded, tokens, before, cues)
    if layout.answer is FormAnswer.NO or (layout.answer is FormAnswer.ZERO and not is_measure):
        flags = flags & ~UNCERTAIN | NEGATED
    elif layout.answer is FormAnswer.UNKNOWN:
        flags |= UNCERTAIN
    if flags & HISTORICAL and not flags & FAMILY and cues.wording.recent.search(" ".join(tokens)):
        flags &= ~HISTORICAL
    return _BY_FLAGS[flags]


@lru_cache(maxsize=1 << 10)
def _lead_in_flags(lead_in: str, language: str) -> int:
    """What its cues would give to an item written after it, or in place of its "the following"."""
    cues = cues_for(language)
    lead_in = lead_in.replace(SPAN, " ")
    sentences = [f"{lead_in} {SPAN}"]
    if pointer := language_for(language).layout.pointer.search(lead_in):
        sentences.append(lead_in[: pointer.start()] + SPAN + lead_in[pointer.end() :])
    flags = 0
    for folded in sentences:
        tokens = tokenize(folded, cues)
        flags |= cued_flags(tokens, _ANY_ITEM, cues) | kin_flags(folded, tokens, "", cues)
    return flags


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
