"""The patterns built from a language's wording of dates."""

import re
from functools import cache

from recipe.core.language import language_for
from recipe.core.wording.dates import DateWording
from recipe.core.wording.notation import LETTERS, NOTHING, any_of

_GAP = r"[ \n]{0,3}"
_IN_WORD = rf"[\d{LETTERS}]"
_STARTS_NUMBER = rf"(?<!{_IN_WORD})(?<!\d[.,:/])"
_SLASH = r"\s{0,2}//?\s{0,2}"
_CENTURY = r"(?=(?:19|20)\d\d(?![/.-]\d))"


class DateGrammar:
    def __init__(self, wording: DateWording) -> None:
        self._wording = wording
        starts = [*wording.months, *wording.phrases, *wording.count_before, *wording.day_count_words]
        self._distance_ends = [*wording.time_units, *(half.split()[-1] for half in wording.halves)]
        starts += [f"{name} {marker}" for name in self._distance_ends for marker in wording.count_after]
        starts += wording.year_starts
        self.trigger = re.compile(f" ({any_of(starts, ' {1,3}')})(?= )")
        compounds = any_of((number for number in wording.numbers if " " in number), "[ -]")
        self._number_piece = re.compile(rf"\d+|{compounds}|[{LETTERS}]+")
        self._compile_digits(f"(?:{wording.first_day_ending or NOTHING})?")
        self._compile_named(wording)
        self._compile_counts(wording)
        self._compile_weekdays(wording)

    def _compile_digits(self, ending: str) -> None:
        self.digit_trigger = re.compile(
            rf"[0-9](?<![0-9]{{2}})(?:[0-9]{{3}}"
            rf"|[0-9]?(?={ending}\s{{0,2}}[/.|_\\-]{{1,2}}\s{{0,2}}[0-9]| [0-9]{{1,2}} [0-9])|(?<='.)[0-9])"
        )
        self.digit_shapes = re.compile(
            rf"""(?P<full>\d\d?{ending}(?:{_SLASH}\d\d?(?:{_SLASH}|[ .-]{_CENTURY}|[.-](?=0\d(?!/)))
                      |(?P<mark>[.|_\\-]|[ ][.|-][ ]|[.-]\s)\d\d?(?:(?P=mark)|[./-]\s?{_CENTURY})
                      |[ ]\d\d?[ ])(?:\d{{4}}|\d\d)(?!\d))
              | (?P<iso>\d{{4}}(?:(?P<dash>[/._-])\d\d?(?P=dash)\d\d?|[ ][01]\d[ ][0-3]\d)(?!\d))
              | (?P<month>\d\d?(?:{_SLASH}|[.-])\d{{4}}(?!\d))
              | (?P<clipped>\d\d?(?P<cut>[/-])\d\d?(?P=cut)\d(?!{_IN_WORD}|[/.,:-]\d))
              | (?P<pair>\d\d?{ending}(?:{_SLASH}|[.-])\d\d?(?!\d))
              | (?P<year>\d{{4}}(?!\d)|(?<=\s')\d\d(?![\d'"]))
              | (?P<compact>(?:\d{{14}}|\d{{12}}|\d{{8}}|\d{{6}})(?!\d))""",
            re.VERBOSE,
        )

    def _compile_named(self, wording: DateWording) -> None:
        """The days and years around the name of a month, and lists of them."""
        day = f"(?P<day>{wording.day_number})"
        month = any_of(wording.months)
        of_month = rf"(?:{wording.before_month})?[ -]?{month}"
        year = rf"(?P<year>[12]\d\d\d(?!\d)|{wording.spelled_year})"
        short_year = rf"(?P<short>\d\d)(?!{_IN_WORD}|[.,:/]\d|\s{month}\b)"
        to_year = rf"\.?{_GAP}(?:[,/-]{_GAP}|(?:{wording.before_year})\s{_GAP})?"
        after_article = "".join(rf"|(?<=\b{article})" for article in sorted(wording.day_articles))
        link = f"{_GAP}(?:{wording.link}){_GAP}"
        clock = "|".join(["h", *sorted(wording.clock_words)])

        self.day_before = re.compile(
            rf"(?:(?<!{_IN_WORD}){after_article})(?<!\d[.,:/]){day}(?:[./,-]|{wording.before_month})?{_GAP}\Z"
        )
        not_announced = "".join(rf"(?<!\b{article} )" for article in sorted(wording.day_articles))
        self.after_label = re.compile(rf"(?:(?<=[{LETTERS}#][ -])|(?<=#)|(?<=n°)|(?<=n° )){not_announced}[1-9]\d? ")
        self.day_after = re.compile(rf"\.?{_GAP}(?:[/-]|{wording.before_day})?{day}(?!{_IN_WORD}|[.,:]\d(?!\d\d\d))")
        self.year_after = re.compile(rf"{to_year}{year}|(?P<gap>\.?{_GAP}[/'-]?|, ?'|, ?(?=0)){short_year}")
        self.far_year = re.compile(
            rf"(?:(?P<bracket> ?\()| (?:{wording.before_far_year}) |(?P<comma>, (?:{wording.before_far_year}) ))"
            rf"{year}(?(bracket)\))(?(comma)(?=[,.;)\n]|\Z))"
        )
        self.after_year = re.compile(rf",? (?:{wording.after_year}) ")
        self.dictated_date = re.compile(rf" (?P<day>{wording.dictated_day}),? (?:(?:{wording.before_year}) )?{year}")
        self.dictated_day = re.compile(rf" (?!{wording.spelled_year})(?P<day>{wording.dictated_day})")
        self.spelled_year = re.compile(wording.spelled_year)
        self.second_year = re.compile(rf"(?: ?[/-] ?|,| (?:{wording.year_link}) )(?:1[89]|20)\d\d(?!\d)")
        self.to_named_year = re.compile(f",? | (?:{wording.before_year}) ")
        self.side_after = re.compile(rf"\.? ({any_of(wording.month_side)})\b")
        self.link = re.compile(link)
        self.month_follows = re.compile(rf"\.?{link}{month}\b")
        self.listed_before = re.compile(rf"{_STARTS_NUMBER}{day}{link}\Z")
        self.listed_after = re.compile(rf"{link}{day}(?!{_IN_WORD}|[.:/]\d|{of_month}\b)")
        self.date_follows = re.compile(
            rf"[ ,(\n]{{1,3}}(?:(?:{wording.weekday_filler})[ ,(]{{1,2}}){{0,2}}"
            rf"(?:\d\d?(?!\d|:| ?(?:{clock}))|{month}\b|{day}(?:{wording.before_month})? {month})"
        )

    def _compile_counts(self, wording: DateWording) -> None:
        """Counts of days, weeks and the like."""
        number = any_of(wording.numbers) + r"\b"
        next_number = rf"[ -](?:(?:{wording.number_joint})[ -])?(?!{any_of(wording.lone_numbers)}\b){number}"
        count = rf"(?P<count>\d{{1,3}}(?:{wording.ordinal_ending})?|{number}(?:{next_number}){{0,2}})"
        unit = f"(?P<unit>{any_of(wording.time_units)})"
        marker = any_of(wording.count_after, r"[ \n/]{1,2}")

        half = rf"[ -]{any_of(wording.halves)}\b"
        part = rf"{count}(?P<half>[.,]5|[ -]1/2|{half})?[ \n-]{{0,3}}{unit}(?![{LETTERS}])(?P<half_after>{half})?"
        joint = rf",? ?(?:(?:{wording.part_joint}) )?"
        starts_count = rf"(?<!{_IN_WORD})(?<!\d[.,/-])(?<!\d - )"

        self.first_part = re.compile(rf"[.']?{_GAP}{part}")
        self.next_part = re.compile(joint + part)
        self.last_part = re.compile(rf"{starts_count}{part}\Z")
        self.earlier_part = re.compile(rf"{starts_count}{part}{joint}\Z")
        self.count_goes_on = re.compile(wording.count_goes_on)
        self.count_back = re.compile(rf"{starts_count}{count}[ \n-]{{0,2}}\Z")
        self.unit_and_marker = re.compile(
            rf"(?P<unit>{any_of(self._distance_ends)})(?:\.|,(?= (?:{wording.after_comma})))?"
            rf"[ \n-]{{1,3}}(?P<marker>{marker})\b"
        )

    def _compile_weekdays(self, wording: DateWording) -> None:
        """The days that narrow a week or a month."""
        weekday = rf"\b(?P<weekday>{any_of(wording.weekdays)})\b"
        filler = rf"(?: (?:{wording.weekday_filler}))"
        of_period = rf" (?:{wording.of_period})[ ']?"
        day = f"(?P<day>{wording.day_number})"
        self.weekday_before = re.compile(rf"{weekday}{filler}?(?:{of_period}|,? )\Z")
        self.weekday_after = re.compile(rf"(?:,? (?:{wording.before_weekday}))? {weekday}")
        self.weekday_in_reach = re.compile(any_of(wording.weekdays))
        self.ranked_weekday = re.compile(rf"\b(?P<rank>{any_of(wording.ranks)}) {weekday}{of_period}\Z")
        self.day_of_month = re.compile(rf"\b(?:{wording.weekday_filler}|{weekday}) {day}(?:{of_period}| )\Z")
        self.day_after_weekday = re.compile(
            rf",?{filler}? {day}(?!{_IN_WORD}|/|[.,:]\d| ?\d|{of_period}|(?:{wording.before_month})?[ .-]{{0,2}}"
            rf"{any_of(wording.months)}\b|{_GAP}(?:{wording.link}){_GAP}\d)"
        )

    def number(self, spelled: str) -> int:
        """The value of "21st", "vingt-trois" or "deux mille dix"."""
        if spelled.isdigit():
            return int(spelled)
        total = 0
        for piece in self._number_piece.findall(spelled):
            if piece.isdigit():
                return int(piece)
            value = self._wording.numbers.get(piece.replace("-", " "), 0)
            if value == 1000:
                total = (total or 1) * 1000
            elif value == 100:
                total += 99 * (total % 100) or 100
            else:
                total += value
        return total

    def year(self, spelled: str) -> int:
        """The same, for a year, which may count its hundreds: "nineteen ninety-eight"."""
        century, *rest = re.split("[ -]", spelled)
        if century not in self._wording.centuries:
            return self.number(spelled)
        units = [word for word in rest if self._wording.numbers.get(word) != 100]
        return 100 * self.number(century) + self.number(" ".join(units))


@cache
def grammar_for(language: str) -> DateGrammar:
    return DateGrammar(language_for(language).dates)
