"""Dates written with the name of a month, and the bare days listed beside them."""

from recipe.text.dates.found import Mention, written
from recipe.text.dates.grammar import Grammar
from recipe.text.dates.page import Page

_LONGEST_LIST = 8


def read_month(page: Page, grammar: Grammar, start: int, end: int) -> None:
    """Read the date around the month's name at `start:end`."""
    folded, wording = page.folded, page.wording
    name = folded[start:end]
    month = wording.months[name]
    doubtful = name in wording.doubtful_months
    before = grammar.day_before.search(folded, max(0, start - 22), start)
    if before and (before.start() < page.last_end() or not 0 < grammar.number(before["day"]) < 32):
        before = None
    if before and name in wording.numbers and before["day"][0].isalpha() and before["day"] != "premier":
        return  # dix-sept

    mention = _month_first(page, grammar, start, end, month)
    if mention and before and not (mention.year and mention.inferred == ""):
        mention = None
    if mention is None:
        mention = Mention(start, end, 0, month)
        if before:
            mention.start, mention.day = before.start(), grammar.number(before["day"])
        _add_year(page, grammar, mention)
    if not mention.year:
        _add_side(page, grammar, mention)

    if (not mention.year or (mention.inferred and not mention.day)) and not _stands_alone(
        page, mention, start, end, doubtful
    ):
        return
    if mention.day and mention.start < start and before:
        add_listed_days(page, grammar, mention)
    page.add(mention)
    if mention.day and not mention.year and mention.start == start:
        _add_days_after(page, grammar, mention)


def _stands_alone(page: Page, mention: Mention, start: int, end: int, doubtful: bool) -> bool:
    """Whether a month without a full year is a month, rather than a verb, a number, a name or an acronym."""
    name = page.text[start:end]
    cue = page.cue(mention.start)
    if doubtful and mention.end == end and page.is_quantity(end) and not mention.day:
        return False
    if name in ("may", "march") or (name == "MAY" and not mention.day):
        verb_follows = mention.end == end and page.next_word(end) not in ("", "and", "at", "for", "with")
        return (
            cue in ("day", "period", "either")
            and not verb_follows
            or page.folded[start - 3 : start] == "of "
            and mention.day > 0
        )
    if mention.day or mention.shift:
        return not (name == "MAR" and cue != "day")
    if mention.year:
        return not doubtful or cue is not None or page.folded[end] != " "
    if doubtful and (name.isupper() or (name.lower() in page.wording.numbers and page.next_word(end))):
        return False
    return cue in ("period", "either") or (
        cue in ("weak", "time") and not (doubtful and len(name) < 5 and name != "May")
    )


def _month_first(page: Page, grammar: Grammar, start: int, end: int, month: int) -> Mention | None:
    """March 4, 2020 and 2020-Mar-04."""
    folded = page.folded
    after = grammar.day_after.match(folded, end)
    if after is None or not 0 < (day := grammar.number(after["day"])) < 32:
        return None
    mention = Mention(start, after.end(), 0, month, day)
    _add_year(page, grammar, mention)
    if mention.year and (page.wording.default_order == "mdy" or not mention.inferred):
        return None if folded[after.end()] == "/" != folded[end] else mention
    year = grammar.year_before.search(folded, max(0, start - 5), start)
    if year and year["gap"] == folded[end : after.start("day")]:
        return Mention(year.start(), after.end(), int(year["year"]), month, day)
    if page.wording.default_order != "mdy" or folded[after.end() : after.end() + 1] == "/":
        return None
    if page.is_quantity(after.end()) and page.next_word(after.end()) not in page.wording.countables:
        return None
    if len(after["day"]) == 2 and page.cue(start) != "day":
        tight = folded[end] != " " and folded[end : end + 2] != ". "
        if tight or (page.cue(start) == "period" and after["day"].isdigit()):
            return None  # Mar-20, in Jan 01
    return mention


def _add_year(page: Page, grammar: Grammar, mention: Mention) -> None:
    year = grammar.year_after.match(page.folded, mention.end)
    if year is None:
        return
    if page.is_quantity(year.end()) and page.next_word(year.end()) not in page.wording.countables:
        return
    if year["year"]:
        number = grammar.year(year["year"])
        if 1000 <= number < 2300:
            mention.year, mention.end = number, year.end()
        return
    day_last = mention.day and page.folded[mention.start].isalpha() and not page.folded[mention.end - 1].isalpha()
    is_range = day_last and "-" in year["gap"] and "-" not in page.folded[mention.start : mention.end]
    if not is_range and "\n" not in year["gap"] and page.next_word(year.end()) not in ("am", "pm"):
        mention.year, mention.end, mention.inferred = 2000 + int(year["short"]), year.end(), "century"


def _add_side(page: Page, grammar: Grammar, mention: Mention) -> None:
    """Take in the word that says which year is meant: "last March", "le 3 mai prochain"."""
    sides = page.wording.month_side
    if page.wording.default_order == "dmy":
        if after := grammar.side_after.match(page.folded, mention.end):
            mention.shift, mention.end = sides[after[1]], after.end()
        return
    for word in page.words_before(mention.start, 12)[-1:]:
        start = mention.start - len(word) - 1
        if word in sides and page.folded.startswith(f"{word} ", start):
            mention.shift, mention.start = sides[word], start


def add_listed_days(page: Page, grammar: Grammar, last: Mention) -> None:
    """Add the 3 of "du 3 au 5 mars" and the 1 and 2 of "les 1, 2 et 3 mai"."""
    days: list[Mention] = []
    start = last.start
    while len(days) < _LONGEST_LIST:
        listed = grammar.listed_before.search(page.folded, max(page.last_end(), start - 22), start)
        if listed is None or not 0 < (day := grammar.number(listed["day"])) < 32:
            break
        start = listed.start()
        days.append(Mention(start, listed.end("day"), day=day))
    while days:
        first = days[-1]
        cue = page.cue(first.start)
        dashed = page.folded[first.end : last.start] == "-" and first.day < last.day and cue != "measure"
        if dashed or cue == "day" or page.words_before(first.start)[-1:] in (["from"], ["between"], ["the"], ["entre"]):
            break
        days.pop()
    for listed_day in reversed(days):
        page.add(listed_day)


def _add_days_after(page: Page, grammar: Grammar, first: Mention) -> None:
    """Add the 5 of "March 3-5, 2020"."""
    last = first
    while not last.year and (listed := grammar.listed_after.match(page.folded, last.end)):
        day = grammar.number(listed["day"])
        if not last.day < day < 32 or page.is_quantity(listed.end()) or page.next_word(listed.end()) in ("am", "pm"):
            return
        last = written(listed.start("day"), listed.end(), None, first.month, day)
        _add_year(page, grammar, last)
        page.add(last)


def read_spelled_year(page: Page, grammar: Grammar, start: int) -> None:
    year = grammar.spelled_year.match(page.folded, start)
    if year and page.cue(start) in ("period", "either") and not page.is_quantity(year.end()):
        number = grammar.year(year[0])
        if 1800 <= number < 2100:
            page.add(Mention(start, year.end(), number))
