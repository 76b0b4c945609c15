"""Whether a span is negated, uncertain, someone else's or past history."""

from operator import index
from typing import NamedTuple

from recipe.core.wording.qualifiers import FAMILY, HISTORICAL, NEGATED, UNCERTAIN, QualifierWording
from recipe.text.qualifiers.boxes import is_unticked
from recipe.text.qualifiers.cues import Cues, cues_for
from recipe.text.qualifiers.family import HEADING_REACH, lines_under, relative_is_subject, under_family_heading
from recipe.text.qualifiers.scope import cleared_by_span, cue_after, flags_before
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
    flags = 0 if cues.triggers.isdisjoint(tokens) else _cued_flags(tokens, span, cues)
    if is_unticked(before, after, wording.yes):
        flags |= NEGATED
    if not wording.kinship.relatives.isdisjoint(tokens) and _is_a_relatives(folded, wording):
        flags |= FAMILY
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


def _cued_flags(tokens: list[str], span: str, cues: Cues) -> int:
    place = tokens.index(SPAN)
    flags = flags_before(tokens, place, cues)
    if flags and tokens[place - 1] == ",":
        flags &= ~cleared_by_span(plain_words(span), cues)
    if flags & NEGATED and cues.wording.affirmed.search(" ".join(tokens[place - 1 : place + 4]) + " "):
        flags &= ~NEGATED
    cue = cue_after(tokens, place, cues)
    if cue and not (cue.sets == NEGATED and _is_a_negative_test(span, tokens[place:], cues.wording)):
        flags = flags & ~cue.clears | cue.sets
    return flags


def _is_a_negative_test(span: str, after: list[str], wording: QualifierWording) -> bool:
    is_a_test = not wording.tests.isdisjoint(plain_words(span)[-1:])
    return is_a_test and any(token.startswith(wording.negative_stems) for token in after)


def _is_a_relatives(folded: str, wording: QualifierWording) -> bool:
    clause = next(clause for clause in wording.new_subject.split(folded) if SPAN in clause)
    return relative_is_subject(clause, clause.index(SPAN), wording.kinship)


def _under_past_heading(before: str, wording: QualifierWording) -> bool:
    if "\n" not in before or not any(hint in before for hint in wording.past_heading_hints):
        return False
    return lines_under(wording.past_heading, before, wording.kinship) is not None
