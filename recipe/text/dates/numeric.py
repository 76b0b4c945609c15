"""Dates written in digits, told apart from scores, doses, codes and clock times."""

import re

from recipe.text.dates.found import Mention, written
from recipe.text.dates.grammar import Grammar
from recipe.text.dates.named import add_listed_days
from recipe.text.dates.page import Page

TRIGGER = re.compile(
    r"[0-9](?<![0-9]{2})(?:[0-9]{3}|[0-9]?(?:[ \n]{0,2}[/.|_\\-]{1,2}[ \n]{0,2}[0-9]| [0-9][0-9]? [0-9]))"
)

_SLASH = r"[ \n]{0,2}//?[ \n]{0,2}"
_SHAPES = re.compile(
    rf"""(?P<full>(\d\d?)(?:{_SLASH}(\d\d?)(?:{_SLASH}|[ .-](?=(?:19|20)\d\d(?![/.-]\d)))
                          |(?P<mark>[.|_\\-]|[ ][.-][ ]|[.-][ \n])(\d\d?)(?:(?P=mark)|[./-][ \n]?(?=\d{{4}}))
                          |[ ](\d\d?)[ ])(\d{{4}}|\d\d)(?!\d))
      | (?P<iso>(\d{{4}})(?P<dash>[/._ -])(\d\d?)(?P=dash)(\d\d?)(?!\d))
      | (?P<month>(\d\d?)(?:{_SLASH}|[.-])(\d{{4}})(?!\d))
      | (?P<pair>(\d\d?)(?:{_SLASH}|[.-])(\d\d?)(?!\d))
      | (?P<digits>\d{{4,14}}(?!\d))""",
    re.VERBOSE,
)
_DIGITS = re.compile(r"\d+")
_GOES_ON = re.compile(r"[/.,:-]\d")
_DAY_RANGE = re.compile(r"(\d\d?)/(\d\d?) ?[-&,] ?(\d\d?)/(\d{4}|\d\d)(?![\d/])")
_YEAR_TAIL = re.compile(r"[/-](\d\d)(?![\d/]|[.,-]\d)")
_YEAR_RANGE = re.compile(r" ?[/-] ?(?:1[89]|20)\d\d(?!\d)")
_ENTRY = re.compile(r" ?:(?!\d)")
_SCALES = frozenset({2, 3, 4, 5, 6, 10})
_NOT_PLURALS = frozenset(
    "was is has as shows reveals plus his this dans puis sous sans apres les des ses mais lors".split()
)


def read_number(page: Page, grammar: Grammar, start: int) -> None:
    shape = _SHAPES.match(page.folded, start)
    if shape is None:
        return
    if shape.lastgroup == "full":
        first, second, dotted, spaced, year = shape.group(2, 3, 5, 6, 7)
        if (
            second is not None
            and len(year) == 4
            and page.folded[shape.end() - 5] == " "
            and page.is_quantity(shape.end())
        ):
            return
        _read_full(page, grammar, start, shape.end(), first, second or dotted or spaced, year)
    elif _continues_a_code(page, grammar, start):
        return
    elif shape.lastgroup == "iso":
        year, mark, month, day = shape.group(9, 10, 11, 12)
        chained = page.folded[shape.end() : shape.end() + 1] == mark != " " and not _YEAR_RANGE.match(
            page.folded, shape.end()
        )
        if chained and _GOES_ON.match(page.folded, shape.end()):
            return
        if mark == " " and len(month + day) < 4:
            _read_year(page, grammar, start, start + 4)
        elif _is_year(page, int(year), 1800) and int(month) and int(day) and not _is_code(page, start):
            page.add(written(start, shape.end(), year, int(month), int(day)))
    elif shape.lastgroup == "month":
        _read_month(page, start, shape.end(), shape[14], shape[15])
    elif shape.lastgroup == "pair":
        _read_pair(page, grammar, start, shape.end(), shape[17], shape[18])
    elif shape.end() - start == 4:
        _read_year(page, grammar, start, shape.end())
    else:
        _read_compact(page, start, shape[0])


def _continues_a_code(page: Page, grammar: Grammar, start: int) -> bool:
    """Whether the digits at `start` are the tail of a longer number or of a word such as "T1"."""
    before = page.folded[max(0, start - 2) : start]
    if before[-1:].isalpha():
        return page.cue(start) not in ("day", "period", "either")
    if len(before) == 2 and before[0].isdigit() and before[1] in "/.,:-_":
        return not _follows_a_date(page, grammar, start)
    return False


def _follows_a_date(page: Page, grammar: Grammar, start: int) -> bool:
    return bool(page.mentions and grammar.link.fullmatch(page.folded, page.last_end(), start))


def _is_code(page: Page, start: int) -> bool:
    before = page.words_before(start, 14)
    return bool(before) and before[-1] in page.wording.codes and page.cue(start) == "measure"


def _is_year(page: Page, year: int, earliest: int) -> bool:
    """Notes whose dates were shifted for privacy can be set in any century."""
    return earliest <= year < 2100 or (page.note_date is not None and -100 < year - page.note_date.year < 10)


def _in_order(page: Page, start: int, end: int, first: int, second: int, year: str | None) -> Mention | None:
    day, month = (first, second) if page.day_first else (second, first)
    if not (0 < day < 32 and 0 < month < 32):
        return None
    if month <= 12:
        return written(start, end, year, month, day)
    if day > 12:
        return None
    mention = written(start, end, year, day, month)
    mention.swapped = True
    return mention


def _read_full(page: Page, grammar: Grammar, start: int, end: int, first: str, second: str, year: str) -> None:
    folded = page.folded
    mark = folded[start + len(first)]
    before = folded[max(0, start - 2) : start]
    if before[-1:] == mark and before[0].isdigit() and page.last_end() != start - 1 and (mark != " " or len(year) == 2):
        return
    if len(year) == 4:
        if not _is_year(page, int(year), 1000) or (mark != "/" and (_is_code(page, start) or page.is_quantity(end))):
            return
        if folded[start:end].count(" ") == 2 and mark == " " and len(second) < 2 and page.cue(start) != "day":
            return
    elif not _is_short_date(page, grammar, start, end, mark):
        return
    mention = _in_order(page, start, end, int(first), int(second), year)
    if mention is None:
        return
    if page.day_first:
        add_listed_days(page, grammar, mention)
    page.add(mention)


def _is_short_date(page: Page, grammar: Grammar, start: int, end: int, mark: str) -> bool:
    """Whether 10/10/10 is a date rather than three doses, three scores, a version or part of a phone number."""
    folded = page.folded
    if folded[end : end + 1] == mark and folded[end + 1 : end + 2].isdigit():
        following = _SHAPES.match(folded, end + 1)
        is_time = mark == " " and folded[end + 3 : end + 4] in ("h", ":")
        if not is_time and (mark in " ." or following is None or following.lastgroup != "full"):
            return False
    cue = page.cue(start)
    if cue == "day":
        return True
    if mark == "/" and folded[end - 2] == "0":
        return not _is_code(page, start)
    if page.is_quantity(end) and page.next_word(end) not in page.wording.countables:
        return False
    if mark == "/":
        return not _is_code(page, start) and page.wording.triples.isdisjoint(page.words_before(start)[-3:])
    parts = _DIGITS.findall(folded, start, end)
    if _follows_a_date(page, grammar, start) or cue == "either":
        return True
    if folded[start - 1 : start].isalpha() or page.is_measured(start, 2) or cue == "measure":
        return False
    if mark == " ":
        return False
    padded = any(part[0] == "0" for part in parts)
    return padded or int(parts[2]) > 31 or (parts[0] != parts[2] and max(int(parts[0]), int(parts[1])) > 12)


def _read_month(page: Page, start: int, end: int, month: str, year: str) -> None:
    """03/2020, but not a dilution of 1/2000 or a value of 1.2015."""
    if not (0 < int(month) <= 12 and _is_year(page, int(year), 1900)) or page.is_quantity(end):
        return
    if page.cue(start) not in ("period", "either") and month[0] != "0":
        if page.is_measured(start) or "/" not in page.folded[start:end] or (month, year) == ("1", "2000"):
            return
    elif _is_code(page, start):
        return
    page.add(written(start, end, year, int(month)))


def _read_pair(page: Page, grammar: Grammar, start: int, end: int, first: str, second: str) -> None:
    """Two short numbers are a date only when the words around them say so."""
    folded = page.folded
    slash = "/" in folded[start:end]
    if not slash and len(second) < 2:
        return
    if slash and not page.day_first and _read_day_range(page, start):
        return
    cue = page.cue(start)
    linked = grammar.link.match(folded, end)
    following = linked and _SHAPES.match(folded, linked.end())
    opens_range = bool(slash and following and following.lastgroup in ("full", "pair"))
    if (_GOES_ON.match(folded, end) and not opens_range) or cue == "measure" or folded[end : end + 1].isalpha():
        return
    listed = _follows_a_date(page, grammar, start) and slash
    if not slash and cue != "day" and not (cue == "period" and first[0] == "0"):
        return
    one, two = int(first), int(second)
    score_like = first[0] != "0" and second[0] != "0" and one <= two and two in _SCALES
    if page.is_quantity(end) and (score_like or cue != "day" or page.next_word(end) not in page.wording.countables):
        return
    if score_like and (
        page.next_word(end) in ("of", "de", "des", "du")
        or (cue == "day" and two < 5 and one < two and page.is_measured(start))
    ):
        return
    if cue != "day" and not (cue == "period" and not score_like) and page.is_measured(start):
        return

    mention = _in_order(page, start, end, one, two, None)
    if 0 < one <= 12 and len(second) == 2:
        year_like = mention is None or mention.swapped or (second[0] == "0" and len(first) == 1 and not page.day_first)
        in_months = listed and page.mentions[-1].month and not page.mentions[-1].day
        if (
            cue == "period"
            or in_months
            or (year_like and cue != "day" and (cue == "either" or "0" in (first[0], second[0]) or two > 80))
        ):
            page.add(written(start, end, second, one))
            return
    if mention is None or cue == "period" or (mention.swapped and (cue != "day" or not slash)):
        return
    if not (
        cue == "day" or (listed and not score_like) or (opens_range and following and following.lastgroup == "full")
    ):
        if score_like and not listed:
            return
        padded = len(first + second) == 4 and "0" in (first[0], second[0])
        entry = _ENTRY.match(folded, end) and not folded[max(0, start - 2) : start].strip(" -*").strip()
        mention.doubtful = not (
            cue == "either" or entry or (padded and cue != "time") or (opens_range and cue == "weak")
        )
    if page.day_first:
        add_listed_days(page, grammar, mention)
    page.add(mention)


def _read_day_range(page: Page, start: int) -> bool:
    """3/14-16/01."""
    days = _DAY_RANGE.match(page.folded, start)
    if (
        days is None
        or not int(days[1]) <= 12 < int(days[3]) <= 31
        or not 0 < int(days[2]) < int(days[3])
        or not int(days[1])
    ):
        return False
    page.add(Mention(start, days.end(2), 0, int(days[1]), int(days[2])))
    page.add(written(days.start(3), days.end(), days[4], int(days[1]), int(days[3])))
    return True


def _read_year(page: Page, grammar: Grammar, start: int, end: int) -> None:
    """1998, but not 2000 mg, a count of 1950 or half past seven in the evening."""
    folded = page.folded
    year = int(folded[start:end])
    if not _is_year(page, year, 1000) or folded[end : end + 1].isalpha():
        return
    cue = page.cue(start)
    tail = _YEAR_TAIL.match(folded, end)
    opens_range = _YEAR_RANGE.match(folded, end)
    if _GOES_ON.match(folded, end) and not (
        tail or opens_range or folded[end + 1 : end + 5].isdigit() and folded[end] == ","
    ):
        return
    last = opens_range or tail
    if page.is_quantity(last.end() if last else end) and (
        cue != "period" or page.next_word(end) not in page.wording.countables
    ):
        return
    previous = page.mentions[-1] if page.mentions else None
    if (
        previous
        and previous.day
        and start - previous.end < 3
        and folded[previous.end : start] in (" ", ", ", "-")
        and year % 100 < 60
        and folded[start - 1] != "-"
    ):
        return
    if cue == "period":
        if folded[max(0, start - 6) : start].lstrip(" (") in ("1 in ", "ne in ", "one in"):
            return
    elif not (previous and not previous.day and year >= 1700 and _follows_a_date(page, grammar, start)):
        latest = page.note_date.year + (10 if cue else 1) if page.note_date else 2040
        if cue in ("time", "measure") or not (1700 if cue or opens_range else 1900) <= year <= latest:
            return
        if cue != "either" and page.is_measured(start, 2 if cue is None else 3):
            return
        after = page.next_word(end)
        if cue != "either" and after.endswith("s") and after not in _NOT_PLURALS:
            return
        if cue is None and folded[start - 1 : start] in ("-", "/") and folded[start - 2 : start - 1].isalpha():
            return
    if tail and 0 < int(tail[1]) <= 12 and (tail[1][0] == "0" and folded[end] == "-" or int(tail[1]) != year % 100 + 1):
        page.add(Mention(start, tail.end(), year, int(tail[1])))
        return
    page.add(Mention(start, end, year))
    if tail and 0 < (int(tail[1]) - year) % 100 < 30:
        page.add(Mention(tail.start(1), tail.end(), year + (int(tail[1]) - year) % 100))


def _read_compact(page: Page, start: int, digits: str) -> None:
    """12032020, 20200312 with or without a time, and 120320 after a cue."""
    if len(digits) not in (6, 8, 12, 14):
        return
    end, cue = start + len(digits), page.cue(start)
    if (
        page.is_quantity(end)
        or _GOES_ON.match(page.folded, end)
        or (cue != "day" and (cue == "measure" or page.is_measured(start)))
    ):
        return
    if page.folded[end : end + 1].isalpha() and page.folded[end] != "t":
        return
    year, month, day = int(digits[:4]), int(digits[4:6]), int(digits[6:8] or 0)
    if _is_year(page, year, 1900) and 0 < month <= 12 and 0 < day <= 31:
        if cue == "day" or (len(digits) == 8 and year >= 1980):
            page.add(Mention(start, start + 8, year, month, day))
    elif (len(digits) == 6 and cue == "day") or (
        len(digits) == 8 and _is_year(page, int(digits[4:]), 1900 if cue else 1980)
    ):
        mention = _in_order(page, start, end, int(digits[:2]), int(digits[2:4]), digits[4:])
        if mention and (cue == "day" or not mention.swapped):
            page.add(mention)
