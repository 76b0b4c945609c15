"""Which cues of a sentence reach the span."""

from typing import NamedTuple

from recipe.core.wording.qualifiers import (
    CLAUSE,
    DATES_BACK,
    DOUBTS,
    DOUBTS_PHRASE,
    DOUBTS_WORD,
    HISTORICAL,
    NEGATED,
    PHRASE,
    UNCERTAIN,
    WORD,
    Cue,
    QualifierWording,
)
from recipe.text.fold import plain
from recipe.text.qualifiers.cues import Cues, longest_cue
from recipe.text.qualifiers.heads import is_acted_on, is_taken_for_granted, last_item, result_is_anothers
from recipe.text.qualifiers.tokens import SPAN
from recipe.text.words import plain_words

_NOT_AFFIRMED = NEGATED | UNCERTAIN
_ENDS_VALUE = frozenset(",;.$)")
_BACKWARD_WORDS = {WORD: 0, PHRASE: 3, CLAUSE: 7}  # how many may stand between the span and the cue
_NEGATION_WORDS = 5  # between "ne" and "pas"


class OpenCues(NamedTuple):
    """The flags that reach the span from before it, and the places of the last cue that denied or doubted."""

    flags: int
    start: int
    end: int


def cued_flags(tokens: list[str], span: str, cues: Cues) -> int:
    """The flags that the cues of a sentence give to its span, which is written `span`."""
    if not cues.may_be_in(tokens):
        return 0
    wording = cues.wording
    place = tokens.index(SPAN)
    flags = _forward_flags(tokens, place, span, cues)
    cue, cue_start = cue_after(tokens, place, cues)
    if cue and _is_about_span(cue, tokens, place, cue_start, plain_words(span), wording):
        flags = flags & ~cue.clears | cue.sets
    if flags & UNCERTAIN and wording.carried_out.search(" ".join(tokens[max(0, place - 3) :])):
        flags &= ~UNCERTAIN
    return flags


def _forward_flags(tokens: list[str], place: int, span: str, cues: Cues) -> int:
    reaching = flags_before(tokens, place, span, cues)
    flags = reaching.flags
    if flags and tokens[place - 1] == ",":
        flags &= ~cleared_by_span(plain_words(span), cues)
    if flags & NEGATED and cues.wording.affirmed.search(" ".join(tokens[place - 1 : place + 4]) + " "):
        flags &= ~NEGATED
    if not flags & _NOT_AFFIRMED:
        return flags
    heads = cues.wording.heads
    cue = tokens[reaching.start : reaching.end]
    if _is_a_negative_test(plain_words(span), cue[-1:], cues.wording):
        return flags & ~NEGATED
    words = tokens[last_item(tokens, reaching.end, place, heads) : place]
    is_in_brackets = "(" in tokens[reaching.end : place]  # and so not the object of the cue's verb
    if flags & NEGATED and not is_in_brackets and is_acted_on(cue, words, heads):
        return flags & ~_NOT_AFFIRMED
    if is_taken_for_granted(cue, words, heads):
        is_over = flags & NEGATED and not heads.returns.isdisjoint(words)
        return flags & ~_NOT_AFFIRMED | (HISTORICAL if is_over else 0)
    if heads.aside.search(" ".join(tokens[reaching.start : place] + plain_words(span)[:1])):
        return flags & ~NEGATED
    return flags


def _is_about_span(
    cue: Cue, tokens: list[str], place: int, cue_start: int, span: list[str], wording: QualifierWording
) -> bool:
    """Whether a cue that follows the span is about it, and not about a noun before or after it."""
    heads = wording.heads
    if cue.is_vaccine:
        between = tokens[place + 1 : cue_start]
        is_one_name = heads.links.isdisjoint(between) and heads.item_ends.isdisjoint(between)
        return is_one_name and bool(heads.preventable.search(" ".join(span)))
    if not cue.sets & _NOT_AFFIRMED:
        return True
    if cue.reach == WORD:
        return cue != DOUBTS_WORD or wording.tests.isdisjoint(span[-1:])  # "serology screening" was done
    if cue.sets == NEGATED:
        if _is_a_negative_test(span, tokens[place:], wording):
            return False
        if result_is_anothers(tokens[:place], span, tokens[place + 1 : cue_start], heads):
            return False
    subject = tokens[last_item(tokens, 0, place, heads) : place]
    return not is_taken_for_granted([], subject, heads)


def _is_a_negative_test(span: list[str], result: list[str], wording: QualifierWording) -> bool:
    """A negative test was still done."""
    is_a_test = not wording.tests.isdisjoint(span[-1:])
    return is_a_test and any(token.startswith(wording.negative_stems) for token in result)


def flags_before(tokens: list[str], span: int, written: str, cues: Cues) -> OpenCues:
    """The flags that are still open when reading from the start of the sentence reaches `tokens[span]`."""
    tree = cues.forward_tree
    flags = until_comma = place = cue_end = 0
    last_cue = (0, 0)
    outside_brackets: list[int] = []
    while place < span:
        token = tokens[place]
        cue, end = longest_cue(tree, tokens, place) if token in tree else (None, place + 1)
        if token == ":" and place != cue_end:  # a new label, unless the cue is the label: "Denies:"
            flags &= ~(NEGATED | UNCERTAIN) if _cue_is_in_label(tokens, cue_end, place) else 0
        elif token == "," or (until_comma and token in cues.wording.phrase_ends):
            flags &= ~until_comma
            until_comma = 0
        if cue and cue.clears and not cue.sets:
            flags &= ~cue.clears
            end = place + 1  # its next word may open another cue
        elif cue and not (tokens[place - 1] == ":" and _ends_value(tokens, end) and end != span):
            if cue == DATES_BACK and _opens_history(tokens, place, flags, cues):
                flags &= ~(NEGATED | UNCERTAIN)
            if _may_reach(cue, end == span, written, cues):
                if cue.reach == PHRASE:
                    until_comma |= cue.sets & ~flags
                else:
                    until_comma &= ~cue.sets
                is_denied_doubt = flags & NEGATED and cue in (DOUBTS, DOUBTS_PHRASE) and tokens[place - 1] != ","
                flags = flags if is_denied_doubt else flags & ~cue.clears | cue.sets  # "no suspicious mass"
                if cue.sets & _NOT_AFFIRMED and not is_denied_doubt:
                    last_cue = (_cue_start(tokens, place, last_cue[0], cues), end)
            cue_end = end
        elif token == "(":
            outside_brackets.append(flags)
        elif token == ")":
            flags = outside_brackets.pop() if outside_brackets else flags
        elif token in cues.wording.negation_opens and _negation_closes(tokens, place, cues):
            flags |= NEGATED
            last_cue = (place, end)
        place = end
    return OpenCues(flags, *last_cue)


def _may_reach(cue: Cue, is_next_to_span: bool, written: str, cues: Cues) -> bool:
    if cue.is_vaccine:
        is_preventable = bool(cues.wording.heads.preventable.search(plain(written)))
        return is_preventable and (cue.reach == CLAUSE or is_next_to_span)
    return cue.reach != WORD or is_next_to_span


def _cue_start(tokens: list[str], place: int, previous_start: int, cues: Cues) -> int:
    """A negation in two parts is one cue, with its verb inside: "ne soulage pas"."""
    if tokens[previous_start] in cues.wording.negation_opens and place - previous_start <= _NEGATION_WORDS:
        return previous_start
    return place


def cleared_by_span(words: list[str], cues: Cues) -> int:
    """After a comma, the span's own first word can open a new clause: "sans antécédent, admise pour..."."""
    cue, _ = longest_cue(cues.forward_tree, [",", *words[:1]], 0)
    return cue.clears if cue and len(words) == 1 else 0


def cue_after(tokens: list[str], span: int, cues: Cues) -> tuple[Cue | None, int]:
    """The first cue after `tokens[span]`, if it reaches back that far, and its place."""
    tree = cues.backward_tree
    in_a_list = False
    for place in range(span + 1, min(len(tokens), span + 2 + _BACKWARD_WORDS[CLAUSE])):
        token = tokens[place]
        if token in tree:
            cue, end = longest_cue(tree, tokens, place)
            if cue and not (cue.is_answer and not _ends_value(tokens, end)):
                reaches = place - span - 1 <= _BACKWARD_WORDS[cue.reach]
                if in_a_list and cues.wording.plural_verbs.isdisjoint(tokens[place - 2 : end]):
                    reaches = False
                if cue.reach == PHRASE and tokens[place - 1] == ":" and not _ends_value(tokens, end):
                    reaches = False  # "Abdomen: negative Murphy's sign"
                return (cue if reaches and cue.sets else None), place
        if token == "," or token in cues.wording.joins:
            in_a_list = True
        elif place > span + 1 and tokens[place - 1] == ":":
            break
    return None, span


def _opens_history(tokens: list[str], place: int, flags: int, cues: Cues) -> bool:
    """Whether history is a statement of its own, as in "no CP, h/o NSTEMI"."""
    return tokens[place - 1] == "," and not flags & HISTORICAL and cues.wording.denied_list.isdisjoint(tokens)


def _cue_is_in_label(tokens: list[str], cue_end: int, colon: int) -> bool:
    return colon - cue_end <= 3 and ":" not in tokens[cue_end:colon]


def _ends_value(tokens: list[str], place: int) -> bool:
    """Whether a value stops at `place`: the line or the phrase ends, or the next label starts."""
    return place >= len(tokens) or tokens[place] in _ENDS_VALUE or tokens[place + 1 : place + 2] == [":"]


def _negation_closes(tokens: list[str], place: int, cues: Cues) -> bool:
    for token in tokens[place + 1 : place + 1 + _NEGATION_WORDS]:
        if token in cues.wording.negation_closes:
            return True
        if token == "," or token in cues.wording.negation_cancels:
            break
    return False
