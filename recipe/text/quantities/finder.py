"""Find numbers, ranges and dimensions, with their unit and comparator."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recipe.text.quantities.units import UNIT_SHAPE, leading_unit


class Quantity(NamedTuple):
    start: int  # of the comparator, if there is one
    end: int
    value: float  # the upper end of a range, the largest of dimensions
    unit: str = ""
    comparator: str = ""
    is_plausible: bool = True
    low: float | None = None  # the lower end of a range
    is_in_pair: bool = False  # one side of "120/80"


_SPACE = r"[ \u00a0\u202f\u2009]"
_PLAIN = r"\d{1,12}+(?:[.,]\d{1,12}+)?+|\.\d{1,6}+"
_FRENCH_GROUP = rf"(?:{_SPACE}\d{{3}}|\.000|(?:\.\d{{3}}){{2}})(?!\d)"
_NUMBERS = {
    "en": rf"(?:[1-9]\d{{0,2}}(?:,\d{{3}}(?!\d)){{1,4}}+(?:\.\d{{1,6}}+)?|{_PLAIN})",
    "fr": rf"(?:[1-9]\d{{0,2}}(?:{_FRENCH_GROUP}){{1,4}}+(?:,\d{{1,6}}+)?|{_PLAIN})",
}
_ENGLISH_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_FRENCH_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.000|(?:\.\d{3}){2,})(?:,\d+)?")
MONTH = (
    r"(?:jan(?:uary|v|vier)?|feb(?:ruary)?|f[eé]vr?(?:ier)?|mar(?:ch|s)?|apr(?:il)?|avr(?:il)?|ma[yi]|june?|juin|july?"
    r"|juil(?:let)?|aug(?:ust)?|ao[uû]t|sep(?:t|tember|tembre)?|oct(?:ober|obre)?|nov(?:ember|embre)?"
    r"|d[eé]c(?:ember|embre)?)(?![a-z])"
)
_YEAR = r"(?:19|20)\d\d(?!\d)"
DATE_OR_TIME = (
    r"(?:\d{1,2}(?:/\d\d?/|-\d\d?-|\.\d\d?\.)(?:\d{4}|\d\d)(?!\d)|\d{4}[-/]\d\d?[-/]\d\d?(?:T[\d:]{5,8})?"
    rf"|\d\d?/{_YEAR}|\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b)?|\d\d? ?h ?[0-5]\d(?!\d)|\d{{1,4}} ?(?:[ap]\.?m\b|o'clock)"
    rf"|\d\d?(?:er|st|nd|rd|th)?[- ]?{MONTH}(?:[- ]?{_YEAR}|-\d\d\b)?)"
)
_DATE_OR_TIME = re.compile(DATE_OR_TIME, re.IGNORECASE)
_DATE_BY_CONTEXT = re.compile(rf"{_YEAR}|\d\d?/\d\d?(?![.,]?\d)|\d\d?(?![.,]?\d)")
_DATE_CUE = re.compile(r"\b(?:on|in|since|le|du|en|depuis|dated)\s\Z", re.IGNORECASE)
_MONTH_CUE = re.compile(rf"\b{MONTH}\.?\s(?:\d\d?(?:st|nd|rd|th)?,?\s)?\Z", re.IGNORECASE)
_RUN = re.compile(r"\.?\d(?:\d|[.,/](?=\d))*+")
# Names whose number stands apart. After another word a hyphen is a colon ("Temp-101").
_NAME_STEM = re.compile(
    r"\b(?:ki|mib|her|erbb|ca|covid|cov|il|cd|ttf|bcl|igf|hiv|vih|hpv|icd|cim)[- ]\Z", re.IGNORECASE
)
_NAME_NUMBER = re.compile(
    r"(?:ki.67|mib.1|her.2|ca.(?:125|15[-. ]3|19[-. ]9|27[-.]29)|covid.19|(?!ca|ki)\w+-\d+)(?![.,]?\d)", re.IGNORECASE
)
_COMPARATORS = {
    "<=": r"<=|=<|≤|⩽|< ?(?:or|ou|/) ?=|less than or equal to|at most|no more than"
    r"|inf[eé]\u0301?rieure?s? ou [eé]\u0301?gale?s? [aà]",
    ">=": r">=|=>|≥|⩾|> ?(?:or|ou|/) ?=|(?:greater|more) than or equal to|at least|no less than|au moins"
    r"|sup[eé]\u0301?rieure?s? ou [eé]\u0301?gale?s? [aà]",
    "<": r"<|(?:less|lower|fewer|smaller) than|below|under|moins de|inf[eé]\u0301?rieure?s? [aà]|(?:en |au-)dessous de",
    ">": r"(?<!-)>|(?:more|greater|higher|larger) than|above|over|exceeding"
    r"|plus de|sup[eé]\u0301?rieure?s? [aà]|au-dessus de",
}
_SIGNS = tuple(_COMPARATORS)
_COMPARATOR = re.compile(
    r"(?:(?<![a-z])|(?![a-z]))(?:" + "|".join(f"({words})" for words in _COMPARATORS.values()) + r")\u0300?\s{0,2}\Z",
    re.IGNORECASE,
)
_COMPARATOR_ENDINGS = (*"<>=≤≥⩽⩾à\u0300", " a", "han", "to", "st", "low", "der", "ove", "ver", "ding", "de", "moins")
_JOINT = re.compile(
    r"\s?(?:(?P<times>[x×]|(?<=\s)\*|\*(?!\s)|by|par)|(?P<range>[-–]|to|à|a\u0300|and|et))\s?(?=\.?\d)", re.IGNORECASE
)
_RANGE_CUE = re.compile(r"\b(?:(between|entre)|from|by|(?:pass|chut|mont|baiss|augment|diminu)\w{0,6} de)\s\Z", re.I)
_UNIT = re.compile(rf"(?:{_SPACE}{{0,2}}|\r?\n|-)({UNIT_SHAPE.pattern})", UNIT_SHAPE.flags)
_TENTHS = re.compile(r"(?: (?=\d ?C\b))?(\d)(?: ?C\b|(?![.,]\d|\w))")
_SMALLER_UNITS = {"lb": ("oz", 16), "ft": ("in", 12)}
_REMAINDER = re.compile(r",? (?:and )?(\d\d?(?:\.\d)?)")
_NUMBER = {language: re.compile(pattern) for language, pattern in _NUMBERS.items()}


def to_float(digits: str, language: str) -> float:
    """The value of a number as written in this language."""
    if "," in digits and language == "en" and _ENGLISH_THOUSANDS.fullmatch(digits):
        return float(digits.replace(",", ""))
    if language == "fr" and _FRENCH_THOUSANDS.fullmatch(digits):
        digits = digits.replace(".", "")
    return float("".join(digits.split()).replace(",", "."))


def find_quantities(text: str, language: str, start: int = 0, end: int | None = None) -> list[Quantity]:
    """Every quantity of text[start:end], with offsets into the whole text."""
    return list(scan(text, language, start, len(text) if end is None else min(end, len(text))))


def scan(text: str, language: str, start: int, end: int) -> Iterator[Quantity]:
    """The same, one at a time."""
    position = floor = start
    while run := _RUN.search(text, position, end):
        at, position = run.span()
        if text[at] == "." and at and (text[at - 1].isalnum() or text[at - 1] == "."):
            at += 1  # a full stop with no space after it
        if position - at > 40 or text[at - 1 : at].isalnum():
            continue
        if skipped := _name_end(text, at) or _date_end(text, at, end):
            position = max(position, skipped)
        elif quantity := _read(text, language, at, end):
            if text[quantity.end : quantity.end + 1] == "/" and (other := _read(text, language, quantity.end + 1, end)):
                yield quantity._replace(unit=quantity.unit or other.unit, is_in_pair=True)
                quantity = other._replace(is_in_pair=True)
            else:
                quantity = _with_sign(quantity, text, floor)
            yield quantity
            floor = quantity.end
            position = max(position, floor)


def _name_end(text: str, at: int) -> int:
    """Where the name that owns this number ends, or 0."""
    stem = _NAME_STEM.search(text, max(0, at - 6), at)
    name = _NAME_NUMBER.match(text, stem.start()) if stem else None
    return name.end() if name else 0


def _date_end(text: str, at: int, end: int) -> int:
    """Where the date or time starting here ends, or 0."""
    if date := _DATE_OR_TIME.match(text, at, end):
        return date.end()
    if not (date := _DATE_BY_CONTEXT.match(text, at, end)) or _unit_at(text, date.end(), end)[0]:
        return 0
    if len(date[0]) > 2 and _DATE_CUE.search(text, max(0, at - 8), at):
        return date.end()
    return date.end() if _MONTH_CUE.search(text, max(0, at - 17), at) else 0


def _unit_at(text: str, at: int, end: int) -> tuple[str, int]:
    if shape := _UNIT.match(text, at, end):
        name, length = leading_unit(shape[1])
        stop = shape.start(1) + length
        # One letter before a hyphen or colon starts something else: "C-section", "F: 12".
        if name and not (length == 1 and shape[1].isalpha() and _starts_other(text, at, stop)):
            return name, stop
    return "", at


def _starts_other(text: str, at: int, stop: int) -> bool:
    after = text[stop : stop + 2]
    return "\n" in text[at:stop] or (after[:1] in "-'’." and after[1:].isalpha() and stop - at > 1)


def _read(text: str, language: str, at: int, end: int) -> Quantity | None:
    number = _NUMBER[language].match(text, at, end)
    if not number:
        return None
    value = to_float(number[0], language)
    unit, stop = _unit_at(text, number.end(), end)
    low = None
    for _ in range(3):
        joint = _JOINT.match(text, stop, end)
        if not joint or _DATE_OR_TIME.match(text, joint.end(), end):
            break
        if not (second := _NUMBER[language].match(text, joint.end(), end)):
            break
        other = to_float(second[0], language)
        other_unit, other_stop = _unit_at(text, second.end(), end)
        if joint["times"] and {unit, other_unit} == {"mm", "cm"}:
            value, unit = round(value / 10 if unit == "mm" else value * 10, 6), other_unit
        if unit and other_unit != unit and (other_unit or joint["times"]):
            break
        if joint["range"]:
            if low is not None or other <= value or not _is_range(text, at, joint["range"].lower()):
                break
            low = value
        elif other_unit not in ("", "mm", "cm", "m", "in", "µm"):
            break  # "102 x 3 days"
        value, unit, stop = max(value, other), unit or other_unit, other_stop
    if unit in ("°", "°C") and (tenths := _TENTHS.match(text, stop, end)):
        value, stop = value + int(tenths[1]) / 10, tenths.end()  # "38°5"
    elif unit in _SMALLER_UNITS and (rest := _REMAINDER.match(text, stop, end)):
        smaller, parts = _SMALLER_UNITS[unit]
        rest_unit, rest_stop = _unit_at(text, rest.end(), end)
        if rest_unit == smaller:
            value, stop = value + float(rest[1]) / parts, rest_stop
    if not unit and stop < end and text[stop].isalnum() and text[stop : stop + 2].strip() not in ("H", "x"):
        return None  # an ordinal or a name: "2nd", "5FU"
    return Quantity(at, stop, value, unit, low=low)


def _is_range(text: str, at: int, joint: str) -> bool:
    """Only "between 1 and 2" or "1 to 2" is a range; "from 1 to 2" and "1 and 2" are two values."""
    cue = _RANGE_CUE.search(text, max(0, at - 20), at)
    return bool(cue and cue[1]) if joint in ("and", "et") else joint in "-–" or not cue


def _with_sign(quantity: Quantity, text: str, floor: int) -> Quantity:
    """Add the minus sign and the comparator written before a number."""
    at = quantity.start
    if at > floor and text[at - 1] in "-−" and quantity.low is None and text[at - 2 : at - 1] in (*" (=<>", ""):
        at -= 1
        quantity = quantity._replace(start=at, value=-quantity.value)
    has_cue = text[max(floor, at - 8) : at].rstrip().lower().endswith(_COMPARATOR_ENDINGS)
    if has_cue and (words := _COMPARATOR.search(text, max(floor, at - 28), at)):
        return quantity._replace(start=words.start(), comparator=_SIGNS[(words.lastindex or 1) - 1])
    return quantity
