"""Which stretch of a note speaks of each name in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from recipe.kinds.variables import wording

_REACH = 200
_JOINT = re.compile(
    r"[ )]*(?:[,/&(]|,? ?(?:and|et|or|ou|ni|nor|que(?: pour)?|for|by|par|en)\b)"
    r"(?: ?(?:the|for|les?|la|des?|du|aux?|a|pour)\b| ?l')* ?"
)
_ALIAS_ENDS = re.compile(r" ?(?:[),/]|and\b|et\b)")
_AND = re.compile(r"\b(?:and|et)\b")
_CELL_JOINT = re.compile(r"[ |;)]+")
_ASIDE = re.compile(r"\([^()]{0,60}\)|-+ page \d+ -+")
_TOKEN = re.compile(r"\d*[a-z][a-z\d]*|\d+|[,;:\n]|(?<!\.)\.(?![\d.])")
_MOST_UNKNOWN, _MOST_NAMES = 2, 20
_ENDS_A_CLAUSE = frozenset({",", ";", "\n", ".", "and", "et", "but", "mais", "with", "avec"})


@dataclass
class Name:
    start: int
    end: int
    variables: set[str]
    joint: str = ""  # the text between it and the name before it in its group


@dataclass
class Group:
    """Names that share what follows them, as in "A and B are positive", or that head the columns of a table."""

    names: list[Name] = field(default_factory=list)
    floor: int = 0  # the end of the group before
    limit: int = 0  # the start of the next

    @property
    def start(self) -> int:
        return self.names[0].start

    @property
    def end(self) -> int:
        return self.names[-1].end

    @property
    def is_header(self) -> bool:
        return len(self.names) > 1 and all(_CELL_JOINT.fullmatch(name.joint) for name in self.names[1:])

    def ends_at(self, joint: str) -> bool:
        """In "A and B, C", the list has ended before C."""
        has_ended = joint.strip(" )") == "," and any(_AND.search(name.joint) for name in self.names)
        return has_ended or len(self.names) >= _MOST_NAMES

    def shares(self, place: int, across_commas: bool = True) -> bool:
        """Whether the value after the last name is also that of the name at `place`."""
        joints = [name.joint for name in self.names[place + 1 :]]
        return all(_JOINT.fullmatch(joint) and (across_commas or "," not in joint) for joint in joints)


def group_names(text: str, found: Iterable[tuple[int, int, str]]) -> list[Group]:
    groups: list[Group] = []
    for start, end, variable in sorted(found):
        last = groups[-1].names[-1] if groups else None
        joint = text[last.end : start] if last and start - last.end < 20 else "."
        if "(" in joint and not _ALIAS_ENDS.match(text, end):
            joint = "."  # "A (B 90%, C 0%)"
        if last and (start < last.end or (variable in last.variables and joint.strip() in ("", "(", "/", "-"))):
            last.end = max(last.end, end)
            last.variables.add(variable)
        elif last and (_JOINT.fullmatch(joint) or _CELL_JOINT.fullmatch(joint)) and not groups[-1].ends_at(joint):
            groups[-1].names.append(Name(start, end, {variable}, joint))
        else:
            groups.append(Group([Name(start, end, {variable})], last.end if last else 0))
    for group, following in zip(groups, [*(group.start for group in groups[1:]), len(text)], strict=False):
        group.limit = min(following, group.end + _REACH)
    return groups


def links(gap: str, fillers: frozenset[str]) -> bool:
    """Whether a value after `gap` still belongs to the name before it, and not to something that the recipe lacks."""
    unknown, is_new_clause, tokens = 0, False, _TOKEN.findall(_ASIDE.sub(" ", gap))
    for place, token in enumerate(tokens):
        following = tokens[place + 1 :]
        if token == "." and place and tokens[place - 1] != ":" and ":" not in following:
            return False
        if token in _ENDS_A_CLAUSE or token.isdigit():
            is_new_clause = True
        elif token != ":" and token not in wording.LINKS and token not in fillers:
            unknown += 1
            if is_new_clause or unknown > _MOST_UNKNOWN or (":" in tokens[:place] and ":" in following):
                return False
    return True


def objection(text: str, name_start: int, name_end: int, start: int, end: int) -> str:
    """Why the value at text[start:end] is not the result of that name, or nothing."""
    gap = _ASIDE.sub(" ", text[name_end:start])
    lead = text[max(0, min(start, name_start) - 90) : min(start, name_start)].rpartition(". ")[2].rpartition("\n\n")[2]
    line = lead.rpartition("\n")[2]
    if wording.PENDING.search(gap):
        return "pending"
    if wording.CONTROL.search(gap) or wording.CONTROL_AFTER.match(text, end) or wording.CONTROL_BEFORE.search(line):
        return "control"
    if wording.LEGEND.search(f"{lead} {gap}") or wording.LEGEND_AFTER.match(text, end):
        return "legend"
    if wording.LEGEND_BEFORE.search(text, max(name_end, start - 12), start):
        return "legend"
    return "negated" if wording.DENIAL.search(gap[-16:]) or wording.DENIAL.search(line[-16:]) else ""
