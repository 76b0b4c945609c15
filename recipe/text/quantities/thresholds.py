"""Tell a result from a threshold, a target, a definition, a rule or a legend."""

import re
from functools import cache

from recipe.core.language import language_for
from recipe.text.fold import plain
from recipe.text.note import Span
from recipe.text.quantities.finder import Quantity

# In characters
_CLAUSE = 140
_LIST = 500
_LEGEND = 120

_CLAUSE_START = re.compile(r"(?s:.*)(?:[;!?]|\.\s|\n(?![a-z]))")
_BULLET = re.compile(r"\s*(?:[-*•–·]|\d\d?[.)]|[a-z]\))\s")
_BOUND = r"(?:[<>]=?|[≤≥]|\d[\d.,]* ?%? ?[-–]) ?\d[\d.,]*"


class _Cues:
    def __init__(self, language: str) -> None:
        wording = language_for(language).quantities
        self.condition = re.compile(rf"\b(?:{wording.conditions})(?:[ :']+(?:{wording.name_leads})\b){{0,4}}[ :']*\Z")
        self.rule = re.compile(rf"\b(?:{wording.conditions}|{wording.rules})\b")
        self.fact = re.compile(rf"\b(?:{wording.facts})\b")
        self.reported = re.compile(rf"\b(?:{wording.reported})\b")
        self.definition = re.compile(rf"[ )]*(?:{wording.definitions})\b")
        self.rule_after = re.compile(rf"[ )]*(?:= ?[a-z]|(?:{wording.rules_after})\b)")
        self.heading = re.compile(rf"[^\n.]{{0,30}}\b(?:{wording.rule_headings})\b[^\n.:\d]{{0,40}}:?\s*\Z")
        self.inline_heading = re.compile(rf"\b(?:{wording.rule_headings})\b[^.:\d]{{0,40}}:(?:[^.]|\.\d)*;[^.]*\Z")
        self.alternative = re.compile(rf" (?:{wording.or_}) \d")
        self.any_such = re.compile(rf"(?:^|:)\s*(?:{wording.any_such})\s*\Z")
        self.class_before = re.compile(rf"\b(?:{wording.classes})\w* ?[:=] ?\Z")
        self.comment = re.compile(rf"\b(?:{wording.comment_headings})\b")
        label = rf"[ \t:=(>-]*(?:{wording.classes})"
        self.label = re.compile(label)
        self.legend_entries = (
            re.compile(rf"[\n,;:(|/] *-? *({_BOUND}) ?(?:%|\w+/\w+)?{label}"),
            re.compile(rf"\b(?:{wording.classes})\w* ?[:=] *({_BOUND})"),
        )


_cues_for = cache(_Cues)


def is_threshold(text: str, name: Span, value: Quantity, language: str) -> bool:
    """Whether the value states a rule. A limit or a range needs less to be taken for one than an exact number.

    >>> from recipe.text.quantities.finder import find_quantities
    >>> def states_a_rule(text):
    ...     name = (text.index("INR"), text.index("INR") + 3)
    ...     return is_threshold(text, name, find_quantities(text, "en")[0], "en")
    >>> states_a_rule("Surgery is contraindicated with an INR above 3."), states_a_rule("Hold if INR is 4.")
    (True, True)
    >>> states_a_rule("Surgery is contraindicated because the INR is above 3."), states_a_rule("INR >10 today.")
    (False, False)
    """
    cues = _cues_for(language)
    start = min(name[0], value.start)
    end = max(name[1], value.end)
    clause_start = _clause_start(text, start)
    before = plain(text[clause_start:start])
    after = plain(text[end : end + _CLAUSE])
    between = plain(text[name[1] : value.start])
    if cues.definition.match(after) or cues.condition.search(before[-60:]):
        return not cues.reported.search(between)
    if not value.comparator and value.low is None and not cues.alternative.match(after):
        return False
    if cues.reported.search(between):
        return False
    rules = list(cues.rule.finditer(before))
    if rules and not cues.fact.search(before, rules[-1].end()):
        return True
    if cues.rule_after.match(after) or _is_under_heading(text, start, cues):
        return True
    is_subject = value.comparator and cues.any_such.search(before) and len(between.split()) < 2
    if is_subject and not cues.reported.search(after[:12]):  # "An INR above 5 calls for..."
        return True
    has_class = cues.label.match(after) or cues.class_before.search(before)
    return bool(has_class) and (value.comparator in ("<=", ">=") or _is_in_legend(text, name, cues))


def _clause_start(text: str, start: int) -> int:
    floor = max(0, start - _CLAUSE)
    earlier = _CLAUSE_START.match(text, floor, start + 1)
    return min(earlier.end(), start) if earlier else floor


def _is_under_heading(text: str, start: int, cues: _Cues) -> bool:
    """Whether the line is in a list of criteria, targets or reference values."""
    *lines, own_line = text[max(0, start - _LIST) : start].split("\n")
    if heading := cues.inline_heading.search(plain(own_line)):
        return not cues.fact.search(heading[0])
    for distance, line in enumerate(reversed(lines)):
        folded = plain(line)
        if cues.heading.match(folded):
            return not cues.fact.search(folded)
        if not line.strip() and distance == 0:
            continue
        if not _BULLET.match(line) and not re.search(_BOUND, line):
            return False
    return False


def _is_in_legend(text: str, name: Span, cues: _Cues) -> bool:
    """Whether a limit with its class is in a comment, or beside other limits with theirs."""
    start, end = name
    floor = max(0, start - _LEGEND)
    if cues.comment.search(plain(text[floor:start])):
        return True
    around = "\n" + text[floor : end + _LEGEND].replace(text[start:end], " ")
    folded = plain(around.replace("≥", ">").replace("≤", "<"))
    return any(len(set(entry.findall(folded))) > 1 for entry in cues.legend_entries)
