"""The patterns built from a language's wording."""

import re
from functools import cache

from recipe.text.dates.wording import Wording, any_of

_PIECE = re.compile(r"\d+|quatre[ -]vingts?|[a-z]+")


class Grammar:
    def __init__(self, wording: Wording) -> None:
        self._numbers = wording.numbers
        day, month, unit = wording.day_number, any_of(wording.months), any_of(wording.time_units)
        number = any_of(wording.numbers) + r"\b"
        count = rf"\d{{1,3}}(?:e|eme|er|st|nd|rd|th)?|{number}(?:[ -](?:et[ -])?(?!an?\b){number}){{0,2}}"
        after = any_of(wording.count_after, r"[ \n/]{1,2}")
        year = rf"(?P<year>[12]\d\d\d(?!\d)|{wording.spelled_year})"
        short_year = rf"(?P<short>\d\d)(?![\da-z]|[.,:/]\d|\s{month}\b)"
        gap = r"[ \n]{0,3}"
        to_year = rf"\.?{gap}(?:[,/-]{gap}|(?:of|de)\s{gap})?"

        starts = [*wording.months, *wording.phrases, *wording.count_before, *wording.day_count_words]
        starts += [f"{name} {marker}" for name in wording.time_units for marker in wording.count_after]
        starts += ["deux mille", "mille neuf", "mil neuf", "two thousand", "nineteen", "twenty"]
        self.trigger = re.compile(f" ({any_of(starts, ' {1,3}')})(?= )")

        self.day_before = re.compile(
            rf"(?:(?<![\da-z])|(?<=\b(?:le|du|on)))(?<!\d[.,:/])(?P<day>{day})(?:[./,-]|(?: day)? of)?{gap}\Z"
        )
        self.year_before = re.compile(r"(?<![\d/.-])(?P<year>[12]\d\d\d)(?P<gap>[ /.-]?)\Z")
        self.day_after = re.compile(rf"\.?{gap}(?:[/-]|the )?(?P<day>{day})(?![\da-z]|[.,:]\d(?!\d\d\d))")
        self.year_after = re.compile(rf"{to_year}{year}|(?P<gap>\.?{gap}[/'-]?|, ?'|, ?(?=0)){short_year}")
        self.spelled_year = re.compile(wording.spelled_year)
        self.side_after = re.compile(rf"\.? ({any_of(wording.month_side)})\b")
        self.link = re.compile(rf"{gap}{wording.link}{gap}")
        self.month_follows = re.compile(rf"\.?{self.link.pattern}{month}\b")
        self.listed_before = re.compile(rf"(?<![\da-z])(?<!\d[.,:/])(?P<day>{day}){self.link.pattern}\Z")
        self.listed_after = re.compile(rf"{self.link.pattern}(?P<day>{day})(?![\da-z]|[.:/]\d|[ -]?(?:of )?{month}\b)")
        self.date_follows = re.compile(
            rf"[ ,(\n]{{1,3}}(?:(?:{wording.weekday_filler})[ ,(]{{1,2}}){{0,2}}(?:\d\d?(?!\d|:| ?(?:h|am|pm))"
            rf"|{month}\b|(?:{day}) (?:of )?{month})"
        )

        self.count_forward = re.compile(
            rf"{gap}(?P<count>{count}){gap}(?P<unit>{unit})\b(?! et demi| and a half| of | d')"
        )
        self.count_back = re.compile(rf"(?<![\da-z])(?<!\d[.,/-])(?<!\d - )(?P<count>{count})[ \n-]{{0,2}}\Z")
        self.unit_and_marker = re.compile(rf"(?P<unit>{unit})(?:\.|,(?= post))?[ \n-]{{1,3}}(?P<marker>{after})\b")

    def number(self, spelled: str) -> int:
        """The value of "21st", "vingt-trois", "deux mille dix" or "nineteen ninety-eight"."""
        if spelled.isdigit():
            return int(spelled)
        total = 0
        for piece in _PIECE.findall(spelled):
            if piece.isdigit():
                return int(piece)
            value = self._numbers.get(piece.replace("-", " "), 0)
            if value == 1000:
                total = (total or 1) * 1000
            elif value == 100:
                total += 99 * (total % 100) or 100
            else:
                total += value
        return total

    def year(self, spelled: str) -> int:
        if spelled.isdigit():
            return int(spelled)
        century, rest = re.split("[ -]", spelled, maxsplit=1)
        if century in ("nineteen", "twenty"):
            return 100 * self.number(century) + self.number(rest.removeprefix("hundred"))
        return self.number(spelled)


@cache
def grammar_for(wording: Wording) -> Grammar:
    return Grammar(wording)
