"""Whether the words of a value that has no name count, by the words right beside them."""

from collections.abc import Iterator

from recipe.find.scanner import Match
from recipe.kinds.variables.phrasing import Lists
from recipe.kinds.variables.reading import LACKS_CONTEXT
from recipe.kinds.variables.settings import Owner
from recipe.kinds.variables.shapes import Neighbours
from recipe.kinds.variables.variable import Variable
from recipe.text.patterns import Pattern

_REACH = 90  # characters


class NeighbourReader:
    def __init__(self, variable: Variable, lists: Lists, language: str) -> None:
        self._needed = _Finder(variable.beside or Neighbours(), lists, language)
        self._asides = {reason: _Finder(typed, lists, language) for reason, typed in variable.not_beside.items()}
        any_aside = Neighbours.model_construct(
            before=[pattern for typed in variable.not_beside.values() for pattern in typed.before],
            after=[pattern for typed in variable.not_beside.values() for pattern in typed.after],
        )
        self._any_aside = _Finder(any_aside, lists, language)

    def judge(self, folded: bytes, matches: list[tuple[Match, Owner]]) -> Iterator[tuple[Match, str]]:
        """Each match that is inside no other, and why it is set aside, if it is.

        Words that lack their neighbour are everyday ones, so only the first of each value is given.
        """
        read_up_to = 0
        lacking: set[str] = set()
        for match, owner in sorted(matches, key=_first_and_longest):
            if match.start < read_up_to:
                continue
            read_up_to = match.end
            before = folded[max(0, match.start - _REACH) : match.start]
            after = folded[match.end : match.end + _REACH]
            if not owner.needs_neighbour or self._needed.is_in(before, after):
                yield match, self._aside(before, after)
            elif owner.part not in lacking:
                lacking.add(owner.part)
                yield match, self._aside(before, after) or LACKS_CONTEXT

    def _aside(self, before: bytes, after: bytes) -> str:
        if not self._any_aside.is_in(before, after):  # the usual case, in two searches
            return ""
        for reason, finder in self._asides.items():
            if finder.is_in(before, after):
                return reason
        return ""


class _Finder:
    def __init__(self, neighbours: Neighbours, lists: Lists, language: str) -> None:
        self._before = None
        self._after = None
        if neighbours.before:
            self._before = Pattern([f"(?:{_either(neighbours.before)})$"], lists, language)
        if neighbours.after:
            self._after = Pattern([f"^(?:{_either(neighbours.after)})"], lists, language)

    def is_in(self, before: bytes, after: bytes) -> bool:
        if self._before and self._before.is_in(before):
            return True
        return bool(self._after and self._after.is_in(after))


def _either(patterns: list[str]) -> str:
    """One anchor for them all lets RE2 start from it, and stop at the first character that fits none."""
    return "|".join(f"(?:{pattern})" for pattern in patterns)


def _first_and_longest(owned: tuple[Match, Owner]) -> tuple[int, int, bool]:
    match, owner = owned
    return match.start, -match.end, owner.needs_neighbour
