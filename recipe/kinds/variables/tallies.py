"""Counts that are told in words: how many things were examined, and how many are affected or spared."""

import re
from typing import NamedTuple

from recipe.core.wording.results import ResultWording
from recipe.text.note import Span

_NAME = "§"  # takes the place of each letter of the name; folded text has no such sign
_REST_OF_LABEL = re.compile(r"[a-z ,()-]{1,40}:")  # "nodes, LEFT SIDE:"
_BEFORE = 80  # characters
_AFTER = 200


class ToldCount(NamedTuple):
    start: int
    end: int
    affected: int | None  # None where only a total is given
    total: int | None


class WholeNumbers:
    """In digits or in words."""

    def __init__(self, words: ResultWording) -> None:
        self._values = words.numbers
        simple = "|".join(sorted(words.numbers, key=len, reverse=True)) or "(?!)"
        units = "|".join(word for word, value in words.numbers.items() if 0 < value < 10)
        compound = rf"(?:{words.tens})[\s-]{{1,2}}(?:(?:{words.and_}) )?(?:{units})"
        self.pattern = rf"(?:(?<![\d#])\d{{1,3}}(?!\d)|\b(?:{compound}|{simple})\b)"

    def value_of(self, number: str) -> int:
        if number.isdigit():
            return int(number)
        return sum(self._values.get(word, 0) for word in re.split(r"[\s-]", number))


class TallyReader:
    def __init__(self, words: ResultWording) -> None:
        self._numbers = WholeNumbers(words)
        number = rf"(?<![\w/.,-]){self._numbers.pattern}(?![\w/%]|[.,:-]\d| ?(?:%|[cm]m\b))"
        state = rf"\b(?:(?P<spared>{words.spared})|(?P<affected>{words.affected})|(?P<examined>{words.examined}))\b"
        any_state = rf"(?:{words.spared}|{words.affected}|{words.examined})\b"
        no_adjective = rf"{any_state}|{self._numbers.pattern}|(?:{words.and_}|{words.denial})\b|{words.share_of}"
        adjectives = rf"(?:(?!{no_adjective})[a-z-]+ ){{0,3}}?"
        name = rf"{_NAME}+s?"
        links = rf"(?:(?:{words.tally_links}) ){{0,3}}"
        count = rf"(?P<number>{number})(?: \(\d+\))?"
        name_or_stop = rf"(?: {adjectives}{name}|(?= ?(?:[.,;\n]|\Z)))"
        items = [
            rf"{state}(?: (?:{words.for_}) \w+)?(?: {adjectives}{name})? ?[:=] ?{count}",  # "positive cores: 2"
            rf"{count} {adjectives}{state}(?: {adjectives}{name})",  # "2 positive cores"
            rf"{count} (?:{adjectives}{name} {adjectives})?{links}{state}(?! ?[:=] ?\d)",  # "2 cores are positive"
            rf"{count} {adjectives}{name}",  # "12 cores"
            rf"{state} (?:{words.found_in}) {count}{name_or_stop}",  # "tumor in 2 cores"
            rf"\b(?:{words.out_of}) (?:{words.the})?{count}{name_or_stop}",  # "out of 12"
            rf"\b(?P<spared>{words.all_spared})\b",
        ]
        self._items = [re.compile(item) for item in items]
        self._total_after_name = re.compile(rf"[ :=(]*(?<!{_NAME} ){count}(?=[,)]| \()\)?")  # "cores: 14, ..."
        self._spared_next = re.compile(rf"[ ,:-]+{links}(?:{words.spared})\b(?! ?[:=] ?\d)")
        self._any_state = re.compile(rf"\b{any_state}")
        self._joint = re.compile(
            rf"(?:[\s,;:(|-]|\.(?<!\.\.)|{name}|\b(?:{words.tally_links}|{words.tally_joints}|{words.examined})\b)*+"
        )
        self._numbered = re.compile(rf"(?:\b(?:{words.numbered})|{name}) \Z")

    def around(self, text: str, name: Span) -> ToldCount | None:
        """The figures that follow each other from the name on.

        >>> from recipe.core.language import language_for
        >>> reader = TallyReader(language_for("en").results)
        >>> reader.around("cores: 12 examined, two positive", (0, 5))
        ToldCount(start=0, end=32, affected=2, total=12)
        >>> reader.around("of 12 cores, 9 are benign", (6, 11)).affected
        3
        """
        floor = max(0, name[0] - _BEFORE)
        written = text[name[0] : name[1]]
        window = text[floor : name[1] + _AFTER]
        if self._any_state.search(written) or not self._any_state.search(window):
            return None
        window = window.replace(written, _NAME * len(written))
        start = name[0] - floor
        end = name[1] - floor
        if label := _REST_OF_LABEL.match(window, end):
            end = end if self._any_state.search(label[0]) else label.end()
        figures: dict[str, int | None] = {}
        if total := self._total_after_name.match(window, end):
            figures["examined"] = self._numbers.value_of(total["number"])
            end = total.end()
        for item in self._items_in(window):
            if item.end() <= start:
                continue
            state = _state_of(item)
            is_next = item.start() <= end or self._joint.fullmatch(window, end, item.start())
            if not is_next or state in figures:
                break
            number = item.groupdict().get("number")
            figures[state] = self._numbers.value_of(number) if number else None
            start = min(start, item.start())
            end = max(end, item.end())
        if list(figures) == ["examined"] and (verdict := self._spared_next.match(window, end)):
            figures["spared"] = None
            end = verdict.end()
        if not figures or (total and len(figures) == 1):
            return None
        return ToldCount(floor + start, floor + end, *_count_and_total(figures))

    def _items_in(self, window: str) -> list[re.Match[str]]:
        """In order, and the longest where two overlap. "Level 2" and "core 3" number a thing, and count none."""
        candidates = [item for pattern in self._items for item in pattern.finditer(window)]
        items: list[re.Match[str]] = []
        for item in sorted(candidates, key=lambda item: (item.start(), -item.end())):
            is_numbered = self._numbered.search(window, max(0, item.start() - 12), item.start())
            if item.groupdict().get("number") and item.start() == item.start("number") and is_numbered:
                continue
            if not items or item.start() >= items[-1].end():
                items.append(item)
        return items


def _state_of(item: re.Match[str]) -> str:
    groups = item.groupdict()
    return next((state for state in ("spared", "affected") if groups.get(state)), "examined")


def _count_and_total(figures: dict[str, int | None]) -> tuple[int | None, int | None]:
    """A `spared` with no number is said of them all."""
    total = figures.get("examined")
    spared = figures.get("spared")
    if (affected := figures.get("affected")) is not None:
        if total is None and spared is not None:
            total = affected + spared
        return affected, total
    if "spared" not in figures or spared == 0:
        return None, total
    if total is None or spared is None:
        return 0, total or spared
    return total - spared, total
