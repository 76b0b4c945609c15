"""The patterns built from a language's wording of quantities."""

import re
import unicodedata
from functools import cache, cached_property

from recipe.core.language import language_for
from recipe.core.wording.notation import any_of
from recipe.core.wording.quantities import QuantityWording
from recipe.text.quantities.multiples import after_factor
from recipe.text.quantities.units import Units
from recipe.text.words import plain_word, written_words

_SPACE = r"[ \u00a0\u202f\u2009]"
_PLAIN_NUMBER = r"\d{1,12}+(?:[.,·](?!10[\^*⁰¹²³⁴-⁹])\d{1,12}+)?+|\.\d{1,6}+"
_YEAR = r"(?:19|20)\d\d(?!\d)"
ARROW = "→"  # stands for any arrow among the words between two values
_NAME = r"[^\W\d_][\w\u0300-\u036f]{0,24}+"
# Names whose number stands apart. After another word a hyphen is a colon ("Temp-101").
_NAME_STEMS = "ki|mib|her|erbb|ca|covid|cov|il|cd|ttf|bcl|igf|hpv"
# By the language's thousands mark: a group of three digits, and the decimals after the groups.
_GROUPS = {
    ",": (r",\d{3}", r"\.\d{1,6}+"),
    " ": (rf"{_SPACE}\d{{3}}|\.000|(?:\.\d{{3}}){{2}}", r",\d{1,6}+"),  # a point groups only where it can be no decimal
    ".": (rf"(?:{_SPACE}|\.)\d{{3}}", r",\d{1,6}+"),
}


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


class QuantityGrammar:
    def __init__(self, language: str) -> None:
        self.wording = wording = language_for(language).quantities
        self.units = Units(wording)
        self.sequels = wording.sequels | wording.conjunctions | {ARROW}
        self.links = wording.links | wording.changes | self.sequels
        self.links_by_dimension = {
            "temperature": self.links | wording.temperatures,
            "length": self.links | wording.lengths,
            "mass": self.links | wording.masses,
        }
        self._compile_numbers(wording, language_for(language).thousands_mark)
        self._compile_parts(wording)
        self._compile_comparators(wording)
        self._compile_dates(wording)
        self._compile_other_numbers(wording)
        self._compile_lists(wording)

    def to_float(self, digits: str) -> float:
        """The value of a number as written in this language."""
        if self._grouped.fullmatch(digits):
            digits = digits.replace(self._grouping_sign, "")
        return float("".join(digits.split()).replace(",", ".").replace("·", "."))

    def unit_at(self, text: str, at: int, end: int) -> tuple[str, int]:
        """The unit after a number that ends at `at`, and where it ends. With none, an empty name and `at`."""
        if shape := self.unit.match(text, at, end):
            name, length = self.units.leading(shape[1])
            stop = shape.start(1) + length
            if name and not (length == 1 and shape[1].isalpha() and _starts_other(text, at, stop)):
                return name, stop
        return "", at

    def is_linking(self, text: str) -> bool:
        """Whether the text holds only words that may stand between a name and its value."""
        return self.links.issuperset(written_words(text)) and not any(map(str.isdigit, text))

    def is_ordinary(self, word: str) -> bool:
        """Whether the word may follow a number without being its unit, or what it counts."""
        folded = plain_word(word)
        return folded in self.links or folded in self.wording.short_words

    @cached_property
    def range_lead(self) -> re.Pattern[str]:
        """From the end of a value, over its flag, to the start of its normal range."""
        wording = self.wording
        fillers = rf"(?:(?:{wording.range_fillers})\b\s?){{0,3}}"
        names = rf"(?:(?:{wording.range_names})\b\.?\s?{fillers}(?:\[\w{{1,3}}\]\s?)?){{1,2}}"
        limits = rf"(?:(?P<upper>{wording.upper_normal})|(?P<lower>{wording.lower_normal}))\b\s?{fillers}"
        return _any_case(
            rf"(?:[ \t]*(?:[(\[]?(?:(?-i:HH?|LL?)|{wording.flags})\b[)\]]?|[*↑↓]+))?"
            rf"[ \t|]*(?P<comma>[,;])?(?:\s?(?P<opening>[(\[]))?[ \t]*"
            rf"(?:{fillers}(?:{limits}|(?P<named>{names}))(?:[:=,]\s*)?{fillers}(?:(?:{wording.to}) )?)?"
            rf"(?:(?P<up_to>{wording.up_to}) )?"
        )

    @cached_property
    def restatement(self) -> re.Pattern[str]:
        """From the end of a value to its multiple of the normal."""
        return _any_case(rf"[ ,]*[(\[=]? ?(?:(?:{self.wording.restated})[ ,]+){{0,2}}~?")

    @cached_property
    def normal_title(self) -> re.Pattern[str]:
        """Of a folded title. The name of the group that matches says which limits are under it."""
        wording = self.wording
        return re.compile(
            rf"(?P<low>.*\b(?:{wording.low_titles})\b(?!.*\b(?:{wording.high_titles})\b))"
            rf"|(?P<high>(?!.*\b(?:{wording.low_titles})\b).*\b(?:{wording.high_titles})\b)"
            rf"|(?P<both>.*\b(?:{wording.normal_titles}|{wording.low_titles})\b)"
        )

    def _compile_numbers(self, wording: QuantityWording, thousands_mark: str) -> None:
        group, decimals = _GROUPS[thousands_mark]
        self._grouping_sign = "," if thousands_mark == "," else "."
        self._grouped = re.compile(rf"[1-9]\d{{0,2}}(?:(?:{group})(?!\d)){{1,4}}+(?:{decimals})?")
        self.number = re.compile(f"{self._grouped.pattern}|{_PLAIN_NUMBER}")
        self.unit = re.compile(rf"(?:{_SPACE}{{0,2}}|\r?\n|-)({self.units.shape.pattern})", self.units.shape.flags)
        self.joint = _any_case(
            rf"\s?(?:(?P<times>[x×]|(?<=\s)\*|\*(?!\s)|{wording.times})"
            rf"|(?P<range>(?P<dash>[-–])|{wording.to}|(?P<and>{wording.and_})))\s?(?=\.?\d)"
        )
        self.name_stem = _any_case(rf"\b(?:{_NAME_STEMS}|{wording.name_stems})[- ]\Z")
        self.after_factor = after_factor(wording)
        self.factor_lead = _any_case(rf"(?:[<>≤≥]=?|\b(?:{wording.factor_leads}))\s?\Z")
        self.range_cue = _any_case(rf"\b(?:(?P<between>{wording.between})|{wording.from_})\s\Z")

    def _compile_parts(self, wording: QuantityWording) -> None:
        """The other parts of a number, and numbers in words."""
        self.second_part = re.compile(
            rf"\s?(?P<unit>[°º˚]C?|['’′]|[^\W\d_]{{1,8}}+)(?P<gap>[.,]?\s(?:(?:{wording.and_}) )?|-|)"
            r"(?P<rest>\d{1,3}+(?:\.\d)?+)(?!\d)"
        )
        self.inches = re.compile(
            r"""(?:["”″]|'')(?![\w"])(?<!["“]\d.)(?<!["“]\d\d.)| ?in(?= ?(?:[.,;()\n]|\Z)|\s+[A-Z]\w*:| [A-Z]{2})"""
        )
        self.and_a_half = re.compile(rf" (?:{wording.and_a_half})\b")
        self.next_word = re.compile(r" ([^\W\d_]+)")
        number = any_of(wording.numbers).replace("e", "[eé]")
        series = rf"{number}\b(?:[ -](?:(?:{wording.within_number})[ -])?{number}\b){{0,5}}"
        self.spelled_number = _any_case(rf"\b(?P<whole>{series})(?: (?:{wording.point}) (?P<decimals>{series}))?")

    def _compile_comparators(self, wording: QuantityWording) -> None:
        signs = {
            "<=": rf"<=|=<|≤|⩽|< ?(?:{wording.or_}|/) ?=",
            ">=": rf">=|=>|≥|⩾|> ?(?:{wording.or_}|/) ?=",
            "<": "<",
            ">": "(?<!-)>",
        }
        spelled = [wording.at_most, wording.at_least, wording.less_than, wording.more_than]
        choices = [
            "|".join([sign, *map(_with_or_without_accents, sorted(phrases))])
            for sign, phrases in zip(signs.values(), spelled, strict=True)
        ]
        self.comparators = list(signs)  # by the number of the group that matches
        self.comparator = _any_case(rf"(?:(?<![a-z])|(?![a-z]))(?:({')|('.join(choices)}))\s{{0,2}}\Z")
        self.open_end = re.compile(rf" (?:(?P<more>{wording.or_more})|{wording.or_less})\b(?! [a-z]*ly\b)")
        # A quick test, which spares most numbers the pattern.
        endings = {form[-3:] for phrases in spelled for phrase in phrases for form in _accent_forms(phrase)}
        self.comparator_endings = (*"<>=≤≥⩽⩾", *sorted(endings))

    def _compile_dates(self, wording: QuantityWording) -> None:
        """Numbers that say when."""
        month = f"(?:{wording.months})(?![a-z])"
        day = rf"\d\d?(?:{wording.ordinal_endings})?"
        date_or_time = (
            r"(?:\d{1,2}(?:/\d\d?/|-\d\d?-|\.\d\d?\.)(?:\d{4}|\d\d)(?!\d)|\d{4}[-/]\d\d?[-/]\d\d?(?:T[\d:]{5,8})?"
            rf"|\d\d?/{_YEAR}|\d\d?:\d\d(?::\d\d)?(?: ?(?:{wording.clock}))?|\d\d? ?h ?[0-5]\d(?!\d)|0\d[0-5]\d\b"
            rf"|\d{{1,4}} ?(?:{wording.clock})|{day}[- ]?{month}(?:[- ]?{_YEAR}|-\d\d\b)?)"
        )
        self.date_or_time = _any_case(date_or_time)
        self.date_if_cued = re.compile(rf"{_YEAR}|\d\d?/\d\d?(?![.,]?\d)|\d\d?(?![.,]?\d)")
        self.date_cue = _any_case(rf"\b(?:{wording.date_cues})\s\Z")
        self.month_cue = _any_case(rf"\b{month}\.?\s(?:{day},?\s)?\Z")
        self.when = _any_case(rf"{date_or_time}|\b{month}(?:\.? {day}\b)?|\b(?:19|20)\d\d\b|\b\d\d?/\d\d?\b")
        self.dated_after = _any_case(rf" (?:{wording.date_cues}) (?:\d|{month})| \((?:{self.when.pattern})\)")
        self.row_stamp = _any_case(rf"(?:\s*(?:{date_or_time}|\d\d?/\d\d?)(?!\S))*")

    def _compile_other_numbers(self, wording: QuantityWording) -> None:
        """What makes a number a goal, a change, a count, a reference or the value of something else."""
        goal = wording.goals
        to_name = rf"\s?(?:{wording.elisions})?\Z"
        self.other_measure = re.compile(
            rf"\b(?:{goal}|{wording.other_names})(?:\s(?:{wording.name_fillers})\b){{0,3}}{to_name}"
        )
        self.name_goes_on = _any_case(rf"\s?:|\s(?:{goal}|{wording.name_endings})\b")
        self.change_noun = re.compile(
            rf"\b(?:{wording.change_nouns})(?:\s(?:{wording.change_noun_fillers})\b){{1,2}}{to_name}"
        )
        self.goal_after = _any_case(
            rf" (?:{wording.before_goal})?(?:{goal})\b(?![ :]*(?:{wording.after_goal})?[<>≤≥\d])"
        )
        self.difference_after = re.compile(rf"\s(?:{wording.differences})\b(?! ?\d)")
        self.distance_after = re.compile(rf"\s(?:{wording.distances})\b")
        self.distance_name = re.compile(rf"\b(?:{wording.distance_names})")
        self.latest_follows = _any_case(rf"[.;]\s(?:{wording.latest_leads})[ :]+(?=[<>]? ?\d)")
        self.circumstance = _any_case(rf" (?:{wording.circumstances})\b[^,\d\n]{{0,40}}?(?=,| (?:{wording.turns})\b)")
        self.located = re.compile(rf"\s(?:{wording.located})\s[\d., ]+[cm]?m (?:{wording.located_from})")
        self.capital_name = re.compile(rf"\b(?:{wording.capital_names})\b(?! [A-Z])")
        self.arrives_at = re.compile(f" (?:{wording.arrives_at}) ")
        self.counted = _any_case(rf"[ -]?(?:x(?! ?\d)|{wording.counted})\b")
        self.owner_after = re.compile(rf" (?:{wording.of})[^\W\d]")
        self.aside = _any_case(
            rf"[(\[]\s?(?:{goal}|{wording.references})\b[^()\[\]]{{0,50}}[)\]]"
            rf"|\b(?:{wording.goal_met})"
            rf"|\b(?:{wording.day_labels}) ?#?\d{{1,2}}\b(?![.,]\d)"
        )

    def _compile_lists(self, wording: QuantityWording) -> None:
        """How names and values stand together in lists, tables and lines of results."""
        article = f"(?:{wording.articles})?"
        last_joint = rf"(?: ?[/&] ?|,?\s(?:{wording.and_})\s){article}"
        self.names_after = re.compile(rf"(?:(?:, |/){article}{_NAME}){{0,3}}{last_joint}{_NAME}")
        self.name_before = re.compile(rf"\b{_NAME}{last_joint}\Z")
        self.list_joint = re.compile(rf",?\s(?:{wording.and_})\s(?:(?:{wording.before_listed}) )?| ?[/&] ?|,\s")
        self.value_to_name = _any_case(rf"[\s-]?(?:{wording.of}|(?:{wording.adjectives}) )?")
        self.spelled_range = re.compile(f" (?:{wording.to}) ")
        self.lab_line_unit = re.compile(
            rf"(?:[ \t|*()\[\]<>\d.,–-]|[HL]\b|{wording.to})*+(?<!,)({self.units.shape.pattern})",
            self.units.shape.flags,
        )
        self.reference_title = re.compile(rf"\b(?:{wording.reference_titles})\b")
        self.result_title = re.compile(rf"\b(?:{wording.result_titles})\b")
        self.limits_row = _any_case(rf"\W*(?:{wording.limit_rows})")
        self.flag = re.compile(rf"\s*(?:\(?(?:HH?|LL|(?<![LSI])N|{wording.flags})\)?|[*↑↓]+)$|(?<=\d)\s+L$")


@cache
def grammar_for(language: str) -> QuantityGrammar:
    return QuantityGrammar(language)


def _starts_other(text: str, at: int, stop: int) -> bool:
    """Whether a letter that could be a unit starts something else: "C-section"."""
    after = text[stop : stop + 2]
    return "\n" in text[at:stop] or (after[:1] in "-'’." and after[1:].isalpha() and stop - at > 1)


def _accent_forms(text: str) -> list[str]:
    """As it is, with its accents as characters of their own, and without them."""
    decomposed = unicodedata.normalize("NFD", text)
    return list(dict.fromkeys([text, decomposed, re.sub("[\u0300-\u036f]", "", decomposed)]))


def _with_or_without_accents(phrase: str) -> str:
    return "".join(re.escape(char) if char.isascii() else f"(?:{'|'.join(_accent_forms(char))})" for char in phrase)
