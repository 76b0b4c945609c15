"""Which stretch of a note speaks of each name in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from recipe.core.wording.results import ResultWording
from recipe.text.note import Note, Span

_CELL_JOINT = re.compile(r"[ |;)]+")
_NO_JOINT = "."
_REACH = 200  # characters after a name
_LONGEST_JOINT = 19
_MOST_NAMES = 20


@dataclass
class WrittenName:
    start: int
    end: int
    variables: dict[str, int]  # where each one's own words end
    joint: str = ""  # the text between it and the name before it in its group
    is_listed: bool = False  # whether the joint is that of a list, such as "and"


@dataclass
class NameGroup:
    """Names that share what follows them, as in "A and B are positive", or that head the columns of a table."""

    names: list[WrittenName]
    floor: int  # the end of the group before
    limit: int = 0  # the start of the next

    @property
    def start(self) -> int:
        return self.names[0].start

    @property
    def end(self) -> int:
        return self.names[-1].end

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def is_header(self) -> bool:
        return len(self.names) > 1 and all(_CELL_JOINT.fullmatch(name.joint) for name in self.names[1:])

    def shares(self, place: int, across_commas: bool = True) -> bool:
        """Whether the value after the last name is also that of the name at `place`."""
        later = self.names[place + 1 :]
        return all(name.is_listed and (across_commas or "," not in name.joint) for name in later)


class Naming(NamedTuple):
    """A place where a note names a variable. Offsets are those of the tidied text."""

    note: Note
    text: str  # folded
    start: int
    end: int
    group: NameGroup
    place: int  # in its group
    is_term: bool  # and not a pattern's match, which may hold the value

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def name(self) -> WrittenName:
        """With its aliases, and the names of other variables that overlap it."""
        return self.group.names[self.place]

    def is_within_a_measure(self, variable: str) -> bool:
        """Whether another variable's pattern runs on past this name to a number, as in "carcinoma, grade 1, 22 mm"."""
        return any(map(str.isdigit, self.text[self.name.variables[variable] : self.name.end]))

    def moved_to(self, span: Span) -> "Naming":
        """As if the name were written again there."""
        name = WrittenName(*span, self.name.variables)
        group = NameGroup([name], floor=name.start, limit=self.group.limit)
        return self._replace(start=name.start, end=name.end, group=group, place=0)


class NameGrouper:
    def __init__(self, words: ResultWording) -> None:
        conjunction = rf",? ?(?:{words.and_}|{words.name_joints})\b"
        self._list_joint = re.compile(rf"[ )]*(?:[,/&(]|{conjunction})(?: ?(?:{words.name_leads}))* ?")
        self._alias_end = re.compile(rf" ?(?:[),/]|(?:{words.and_})\b)")
        self._and = re.compile(rf"\b(?:{words.and_})\b")

    def group(self, text: str, names: Iterable[tuple[int, int, str]]) -> list[NameGroup]:
        """Groups names, each given as its start, its end and its variable.

        >>> grouper = NameGrouper(ResultWording(and_="and"))
        >>> groups = grouper.group("a and b, c", [(0, 1, "a"), (6, 7, "b"), (9, 10, "c")])
        >>> [len(group.names) for group in groups]
        [2, 1]
        """
        groups: list[NameGroup] = []
        for start, end, variable in sorted(names):
            if not groups:
                groups.append(NameGroup([WrittenName(start, end, {variable: end})], floor=0))
                continue
            last = groups[-1].names[-1]
            joint = self._joint(text, last.end, start, end)
            is_alias = variable in last.variables and joint.strip() in ("", "(", "/", "-")
            is_listed = bool(self._list_joint.fullmatch(joint))
            if start < last.end or is_alias:
                last.end = max(last.end, end)
                last.variables[variable] = max(last.variables.get(variable, end), end)
            elif (is_listed or _CELL_JOINT.fullmatch(joint)) and not self._has_ended(groups[-1], joint):
                groups[-1].names.append(WrittenName(start, end, {variable: end}, joint, is_listed))
            else:
                groups.append(NameGroup([WrittenName(start, end, {variable: end})], floor=last.end))
        for group in groups:
            group.limit = min(len(text), group.end + _REACH)
        for group, following in pairwise(groups):
            group.limit = min(group.limit, following.start)
        return groups

    def _joint(self, text: str, last_end: int, start: int, end: int) -> str:
        if start - last_end > _LONGEST_JOINT:
            return _NO_JOINT
        joint = text[last_end:start]
        if "(" in joint and not self._alias_end.match(text, end):
            return _NO_JOINT  # "A (B 90%, C 0%)"
        return joint

    def _has_ended(self, group: NameGroup, joint: str) -> bool:
        """In "A and B, C", the list has ended before C."""
        if len(group.names) >= _MOST_NAMES:
            return True
        return joint.strip(" )") == "," and any(self._and.search(name.joint) for name in group.names)
