"""The levels of a scale, as tables write them: `pT2a`, `Stage IIIA`, `G2`, `3+4`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_LONGEST = 60
_STEM = 3  # a name is known by its first letters, which its translations often share

_LEVEL = re.compile(r"(?P<letter>[a-z]??)(?P<number>\d+|iv|i{1,3})(?P<subdivision>[a-z]{1,3}\d?)?")
_BARE = re.compile(r"(?P<number>\d+|iv|i{1,3}|x)(?:[.,]0+| ?(?P<subdivision>[a-e]\d?))?")
_SUM = re.compile(r"(?P<first>\d) ?\+ ?(?P<second>\d)")
_REMARK = r"(?: ?\([^()]{1,8}\))"
_LETTERED = rf"[a-z]{{1,4}}(?:\d|x)(?:[a-z]{{1,3}}\d?)?{_REMARK}*"
_SEVERAL_LETTERED = re.compile(rf"{_LETTERED}(?:[ ,]*{_LETTERED}){{0,3}}")

UNASSESSED = "x"


class Level(NamedTuple):
    number: str  # in Arabic digits, or UNASSESSED
    subdivision: str = ""


class Scale:
    """The values of a category that are levels. A subdivision that the recipe lacks gives the level above it.

    >>> scale = Scale([("T1", "T1"), ("T2", "T2"), ("T2b", "T2b")], names=["t_stage"])
    >>> scale.read("ypT2a"), scale.read("2B"), scale.read("pT1cN0M0"), scale.read("N1")
    ('T2', 'T2b', 'T1', None)
    """

    def __init__(self, spellings: Iterable[tuple[str, str]] = (), names: Iterable[str] = ()) -> None:
        """`spellings` pairs each word with the value that it stands for. `names` may stand before a level."""
        words = [word for name in names for word in re.findall(r"[^\W_]+", name.lower())]
        self._names = [word for word in words if not _BARE.fullmatch(word)]
        self._values: dict[Level, set[str]] = defaultdict(set)
        self._letters: set[str] = set()
        self._spellings = [(word.lower(), value) for word, value in spellings]
        for word, value in self._spellings:
            if match := _LEVEL.fullmatch(word):
                self._values[_level(match)].add(value)
                self._letters.add(match["letter"])
        if len(self._values) == 1:  # the I of S, I and R is no numeral
            self._values.clear()
        self._letters.discard("")
        if not self._letters:
            self._letters = {name[0] for name in self._names}

    def read(self, typed: str) -> str | None:
        level = self.level(typed)
        if level is None:
            return self._after_prefix(typed.lower())
        for length in range(len(level.subdivision), -1, -1):
            if values := self._values.get(Level(level.number, level.subdivision[:length])):
                return min(values) if len(values) == 1 else None
        return None

    def is_unassessed(self, typed: str) -> bool:
        level = self.level(typed)
        return level is not None and level.number == UNASSESSED

    def level(self, typed: str) -> Level | None:
        if len(typed) > _LONGEST:
            return None
        text = self._without_names(" ".join(typed.lower().split()))
        if match := _BARE.fullmatch(text):
            return _level(match)
        return self._sum(text) or self._lettered(text)

    def _without_names(self, text: str) -> str:
        while name := self._name_at_start(text):
            text = text.removeprefix(name).lstrip(" :._")
        return text

    def _name_at_start(self, text: str) -> str:
        word = re.split(r"[\W_]", text)[0]
        if word in self._names:
            return word
        letters = re.split(r"\d", word)[0]
        is_alike = len(letters) >= _STEM and any(name.startswith(letters[:_STEM]) for name in self._names)
        return letters if is_alike else ""

    def _sum(self, text: str) -> Level | None:
        """`3+4=7` or `7 (3+4)`. With no total, `1+2` is a sum only if 1 and 2 are not levels themselves."""
        parts = _SUM.search(text)
        if parts is None:
            return None
        total = Level(str(int(parts["first"]) + int(parts["second"])))
        rest = (text[: parts.start()] + text[parts.end() :]).strip(" =()")
        if rest:
            return total if rest == total.number else None
        are_levels = Level(parts["first"]) in self._values or Level(parts["second"]) in self._values
        return total if self._values and not are_levels else None

    def _lettered(self, text: str) -> Level | None:
        """The one level that follows the scale's letter, among those of other scales."""
        if not self._letters or not _SEVERAL_LETTERED.fullmatch(text):
            return None
        letter = f"[{''.join(sorted(self._letters))}]"
        pattern = rf"{letter}(?P<number>\d+|x)(?P<subdivision>[a-e]\d?|[a-z]{{2,3}}\b)?"
        levels = {_level(match) for match in re.finditer(pattern, re.sub(_REMARK, " ", text))}
        return levels.pop() if len(levels) == 1 else None

    def _after_prefix(self, text: str) -> str | None:
        """A value that has the scale's letter and no number, as in `pTis`."""
        for word, value in self._spellings if self._values else ():
            if len(word) > 1 and word[0] in self._letters and re.fullmatch(rf"[a-z]{{1,2}}{re.escape(word)}", text):
                return value
        return None


def _level(match: re.Match[str]) -> Level:
    number = _ROMAN.get(match["number"], match["number"])
    return Level(number.lstrip("0") or "0", match["subdivision"] or "")
