"""Dates written in digits, told apart from scores, doses, codes and phone numbers."""

import re

from recipe.text.dates.found import Mention, written
from recipe.text.dates.named import add_days_before, add_year_before
from recipe.text.dates.page import Page
from recipe.text.dates.relative import read_fraction
from recipe.text.dates.years import read_year

_DIGITS = re.compile(r"\d+")
_GOES_ON = re.compile(r"[/.,:-]\d")
_AFTER_A_RESULT = re.compile(r"\d/\d\.\Z")  # 138/4.1/10/24
_DAY_RANGE = re.compile(r" ?[-&,] ?(\d\d?)(?:/(\d{4}|\d\d))?(?![\d/]|[.:]\d)")
_DASHED_RANGE = re.compile(r"(\d\d?)-(\d\d)/(\d\d?)-(\d\d?)(?!\d|[/-]\d)")
_COMMA_YEAR = re.compile(r",(?P<year>\d{4})(?!\d)")
_ENTRY_LENGTH = 100  # characters
_SCALES = frozenset({2, 3, 4, 5, 6, 10})  # what scores and fractions are out of


def read_number(page: Page, start: int) -> None:
    shape = page.grammar.digit_shapes.match(page.folded, start)
    if shape is None:
        return
    end = shape.end()
    form = shape.lastgroup
    if form == "full":
        _read_full(page, start, end)
    elif _continues_a_code(page, start):
        return
    elif form == "year":
        read_year(page, start, end)
    elif form == "pair":
        _read_pair(page, start, end)
    elif form == "clipped":
        _read_clipped(page, start, end)
    elif form == "month":
        _read_month(page, start, end)
    elif form == "iso":
        _read_iso(page, start, end)
    else:
        _read_compact(page, start, shape[0])


def _continues_a_code(page: Page, start: int) -> bool:
    """Whether the digits at `start` are the tail of a longer number or of a word such as "T1"."""
    before = page.folded[max(0, start - 2) : start]
    if before[-1:].isalpha():
        return page.cue(start) not in ("day", "period", "either")
    return len(before) == 2 and before[0].isdigit() and before[1] in "/.,:-_" and not page.follows_a_date(start)


def _is_chained(page: Page, end: int, mark: str, form: str) -> bool:
    """Whether more numbers follow with the same mark, other than a second date of the same form or a time."""
    folded = page.folded
    if folded[end : end + 1] != mark or not folded[end + 1 : end + 2].isdigit():
        return False
    if mark == " ":
        return form == "full" and folded[end + 3 : end + 4] not in ("h", ":")
    following = page.grammar.digit_shapes.match(folded, end + 1)
    return mark == "." or following is None or following.lastgroup != form


def _in_order(page: Page, start: int, end: int, first: int, second: int, year: str | None) -> Mention | None:
    day, month = (first, second) if page.day_first else (second, first)
    if not (0 < day < 32 and 0 < month < 32) or min(day, month) > 12:
        return None
    if month <= 12:
        return written(start, end, year, month, day)
    mention = written(start, end, year, day, month)
    mention.swapped = True
    return mention


def _read_full(page: Page, start: int, end: int) -> None:
    folded = page.folded
    first, second, year = parts = _DIGITS.findall(folded, start, end)
    mark = folded[start:end].strip("0123456789" + page.wording.first_day_ending).lstrip()[:1]
    mark = " " if mark.isdigit() else mark
    is_tail = start > 1 and folded[start - 1] == mark and folded[start - 2].isdigit() and page.last_end() != start - 1
    if len(year) == 2:
        is_tail = is_tail or (mark == "/" and _AFTER_A_RESULT.search(folded, max(0, start - 6), start) is not None)
        if is_tail or _is_chained(page, end, mark, "full") or not _is_short_date(page, start, end, mark, parts):
            return
    elif not page.is_year(int(year), 1000):
        return
    elif mark == " ":
        if page.cue(start) != "day" and (len(second) < 2 or page.is_measured(start) or is_tail):
            return
    elif mark != "/" and (page.is_code(start) or (is_tail and mark != "-")):
        return
    if folded[end - 5 : end - 4] == " " and page.is_quantity(end, after_a_date=True):  # 12/03 2000 mg
        if (rest := page.grammar.digit_shapes.fullmatch(folded, start, end - 5)) and rest.lastgroup == "pair":
            _read_pair(page, start, end - 5)
    elif mention := _in_order(page, start, end, int(first), int(second), year):
        if page.day_first:
            add_days_before(page, mention)
        page.add(mention)


def _is_short_date(page: Page, start: int, end: int, mark: str, parts: list[str]) -> bool:
    """Whether 10/10/10 is a date rather than three doses, three scores, a size or a version."""
    if mark == "/" and parts[2][0] == "0":
        return not page.is_code(start)
    cue = page.cue(start)
    if cue == "day":
        return page.next_word(end) not in page.wording.dose_units
    if page.is_quantity(end, after_a_date=True):
        return False
    if mark == "/":
        return not page.is_code(start) and page.wording.triples.isdisjoint(page.words_before(start)[-3:])
    if cue == "either" or page.follows_a_date(start):
        return True
    if mark == " " or cue == "measure" or page.folded[start - 1 : start].isalpha() or page.is_measured(start, 2):
        return False
    first, second, third = map(int, parts)
    return any(part[0] == "0" for part in parts) or third > 31 or (first != third and max(first, second) > 12)


def _read_clipped(page: Page, start: int, end: int) -> None:
    """12-8-5 is a date only just before a note of 2005, and never when it could be a dose such as 1-1-1."""
    first, second, digit = map(int, _DIGITS.findall(page.folded, start, end))
    note = page.note_date
    if note is None or note.year % 100 != digit or max(first, second) < 5:
        return
    mention = _in_order(page, start, end, first, second, f"{digit:02}")
    is_a_value = page.cue(start) == "measure" or page.is_measured(start) or page.is_quantity(end, after_a_date=True)
    if mention and not mention.swapped and not is_a_value and 0 <= note.month - mention.month <= 2:
        page.add(mention)


def _read_iso(page: Page, start: int, end: int) -> None:
    year, month, day = map(int, _DIGITS.findall(page.folded, start, end))
    is_code = page.is_code(start) or _is_chained(page, end, page.folded[start + 4], "iso")
    if page.is_year(year, 1800) and month and day and not is_code:
        page.add(Mention(start, end, year, month, day))


def _read_month(page: Page, start: int, end: int) -> None:
    """03/2020, but not a dilution of 1/2000 or a value of 1.2015."""
    month, year = _DIGITS.findall(page.folded, start, end)
    if not (0 < int(month) <= 12 and page.is_year(int(year), 1900)) or page.is_code(start):
        return
    if page.is_quantity(end, after_a_date=True):
        return
    announced = month[0] == "0" or page.cue(start) in ("period", "either") or page.follows_a_date(start)
    if announced or ("/" in page.folded[start:end] and (month, year) != ("1", "2000") and not page.is_measured(start)):
        page.add(written(start, end, year, int(month)))


def _read_pair(page: Page, start: int, end: int) -> None:
    """Two short numbers are a date only when the words around them say so."""
    folded = page.folded
    slash = "/" in folded[start:end]
    if not slash and (not folded[end - 2].isdigit() or (not page.day_first and _read_dashed_range(page, start))):
        return
    cue = page.cue(start)
    if cue == "measure" or not (slash or cue in ("day", "period")) or folded[end : end + 1].isalpha():
        return
    first, second = _DIGITS.findall(folded, start, end)
    one = int(first)
    two = int(second)
    if (unit := page.wording.unit_fractions.get(second)) and read_fraction(page, start, end, one, unit):
        return
    if cue == "day" and _read_pair_and_year(page, start, end, one, two):
        return
    padded = "0" in (first[0], second[0])
    score_like = not padded and one <= two and two in _SCALES
    if (not slash and cue == "period" and first[0] != "0") or _is_a_quantity(page, start, end, score_like):
        return
    if slash and not page.day_first and _read_day_range(page, start, end, one, two, score_like):
        return
    link = page.grammar.link.match(folded, end)
    following = page.grammar.digit_shapes.match(folded, link.end()) if link else None
    range_end = following.lastgroup if following and ("/" in following[0] or following.lastgroup == "full") else None
    if _GOES_ON.match(folded, end) and not range_end:
        return

    mention = _in_order(page, start, end, one, two, None)
    listed = page.follows_a_date(start)
    if 0 < one <= 12 and len(second) == 2 and cue != "day":
        no_day = mention is None or mention.swapped or (second[0] == "0" and len(first) == 1 and not page.day_first)
        in_months = listed and page.mentions[-1].month and not page.mentions[-1].day
        if cue == "period" or in_months or (no_day and (cue == "either" or padded or two > 80)):
            page.add(written(start, end, second, one))
            return
    if mention is None or cue == "period" or (mention.swapped and (cue != "day" or not slash)):
        return
    if cue == "day":  # "au 1/3", "les 2/3"
        fraction = score_like and one < two and (two < 5 or one == 1)
        mention.doubtful = fraction and not (range_end or listed) and page.words_before(start)[-1] in page.wording.of
    elif range_end != "full":
        opens_an_entry = one < two < 10 and _opens_an_entry(page, start, end)
        if score_like and not (listed or opens_an_entry or (range_end and cue != "weak")):
            return
        in_range = listed and folded[page.last_end() : start].strip() != ","
        heads_a_line = folded[end : end + 2].strip()[:1] == ":" and not folded[max(0, start - 2) : start].strip(" -*\n")
        has_a_time = page.next_word(end) in page.wording.clock_words
        announced = cue == "either" or has_a_time or heads_a_line or in_range or (range_end and cue == "weak")
        mention.doubtful = score_like or not (announced or (padded and end - start >= 5 and cue != "time"))
    if page.day_first:
        add_days_before(page, mention)
    if cue == "day":
        add_year_before(page, mention)
    page.add(mention)


def _read_pair_and_year(page: Page, start: int, end: int, first: int, second: int) -> bool:
    """A year that is set apart from its day and month: "03/09,2014", "le 09/03 en 2014"."""
    year = _COMMA_YEAR.match(page.folded, end) or page.grammar.far_year.match(page.folded, end)
    if year is None or page.is_quantity(year.end(), after_a_date=True):
        return False
    number = page.grammar.year(year["year"])
    if page.note_date and number > page.note_date.year:  # the time of that day: "on 3/14, 2030"
        return False
    mention = _in_order(page, start, year.end(), first, second, str(number))
    if mention is None or not page.is_year(number, 1900):
        return False
    page.add(mention)
    return True


def _opens_an_entry(page: Page, start: int, end: int) -> bool:
    """A diary: "On 1/2/05 sore arm. 1/3 neck pain. 1/4 fever."."""
    if not page.mentions or start - page.last_end() > _ENTRY_LENGTH or page.folded.startswith('"', end):
        return False
    return page.sentence(start, end)[0] == start


def _read_dashed_range(page: Page, start: int) -> bool:
    """2-28/3-07 runs from one month into the next."""
    both = _DASHED_RANGE.match(page.folded, start)
    if both is None or page.is_measured(start) or page.is_quantity(both.end()):
        return False
    month, day, next_month, last_day = map(int, both.groups())
    if not (0 < month <= 12 < day <= 31 and next_month == month % 12 + 1 and 0 < last_day <= 31):
        return False
    page.add(Mention(start, both.end(2), 0, month, day, doubtful=True))
    page.add(Mention(both.start(3), both.end(), 0, next_month, last_day, doubtful=True))
    return True


def _is_a_quantity(page: Page, start: int, end: int, score_like: bool) -> bool:
    cue = page.cue(start)
    if page.is_quantity(end, after_a_date=cue == "day" and not score_like):
        return True
    if score_like and page.next_word(end) in page.wording.of:
        return True
    return cue != "day" and (cue != "period" or score_like) and page.is_measured(start)


def _read_day_range(page: Page, start: int, end: int, month: int, day: int, score_like: bool) -> bool:
    """3/14-16/01 and 6/19-21, but not 3/2-3/16."""
    last = _DAY_RANGE.match(page.folded, end)
    if last is None or not (0 < month <= 12 and 0 < day < int(last[1]) <= 31) or page.is_quantity(last.end()):
        return False
    could_be_a_month = last[2] and len(last[2]) == 2 and int(last[1]) <= 12
    if could_be_a_month or (not last[2] and (score_like or page.folded[end] != "-")):
        return False
    page.add(Mention(start, end, 0, month, day, doubtful=not last[2] and page.cue(start) is None))
    page.add(written(last.start(1), last.end(), last[2], month if last[2] else 0, int(last[1])))
    return True


def _read_compact(page: Page, start: int, digits: str) -> None:
    """12032020, 20200312 with or without a time, and 120320 after a cue."""
    end = start + len(digits)
    cue = page.cue(start)
    if page.is_quantity(end) or _GOES_ON.match(page.folded, end) or page.folded[end : end + 1].strip("t").isalpha():
        return
    if cue != "day" and (len(digits) != 8 or cue == "measure" or page.is_measured(start)):
        return
    earliest = 1900 if cue == "day" else 1980
    year = int(digits[:4])
    month = int(digits[4:6])
    day = int(digits[6:8] or 0)
    if page.is_year(year, earliest) and 0 < month <= 12 and 0 < day <= 31:
        page.add(Mention(start, start + 8, year, month, day))
    elif len(digits) == 6 or (len(digits) == 8 and page.is_year(int(digits[4:]), earliest)):
        mention = _in_order(page, start, end, int(digits[:2]), int(digits[2:4]), digits[4:])
        if mention and (cue == "day" or not mention.swapped):
            page.add(mention)
