"""Dates written with the name of a month, and the bare days listed beside them."""

import re

from recipe.core.wording.dates import Shift
from recipe.text.dates.anchors import opens_sentence
from recipe.text.dates.found import Mention
from recipe.text.dates.page import Page
from recipe.text.dates.weekdays import add_ranked_weekday

_LONGEST_LIST = 8
_NUMBER_SIGNS = ("#", "# ", "n°", "n° ")
_VALUE_FOLLOWS = re.compile(r" ?[:=] ?[<>]?\d")  # PSA 12 March 2021: 4.5
_SENTENCE_END = re.compile(r"[.;)\n]|\Z")
_YEAR_BEFORE = re.compile(r"(?<![\d/.-])(?P<year>[12]\d\d\d)(?P<gap>[ /.-]?)\Z")


def read_month(page: Page, start: int, end: int) -> None:
    """Read the date around the month's name at `start:end`."""
    folded = page.folded
    grammar = page.grammar
    name = folded[start:end]
    month = page.wording.months[name]
    if name in page.wording.numbers and page.wording.numbers.get("".join(page.words_before(start)[-1:]), 0) in (10, 20):
        return  # dix-sept
    before = grammar.day_before.search(folded, max(0, start - 22, page.last_end()), start)
    day = grammar.number(before["day"]) if before else 0
    mention = _month_first(page, start, end, month)
    if mention is None and page.wording.month_comes_first:
        mention = _dictated(page, start, end, month)
    may_be_a_label = before and page.grammar.after_label.match(folded, before.start())
    if before and may_be_a_label and _belongs_to_word_before(page, before, end, has_other_day=mention is not None):
        before = None
    if before and 0 < day < 32 and not (mention and mention.year and not mention.inferred):
        mention = Mention(before.start(), end, 0, month, day)
        _add_year(page, mention)
    elif mention is None:
        if folded[start - 1 : start].isdigit():  # inside a code
            return
        mention = Mention(start, end, 0, month)
        _add_year(page, mention)
    if not mention.year:
        _add_side(page, mention)
    is_ranked = not mention.day and add_ranked_weekday(page, mention)
    is_whole = is_ranked or (mention.year and (mention.day or not mention.inferred))
    if not is_whole and not _is_a_month(page, mention, start, end):
        return
    if before and mention.start == before.start():
        if not page.wording.streets.isdisjoint(page.words_before(mention.start)[-2:-1]):  # rue du 8 mai 1945
            page.add(Mention(mention.start, mention.end, shift=Shift("note", None), doubtful=True))
            return
        add_days_before(page, mention)
    if not mention.year and not mention.shift:
        add_year_before(page, mention)
    page.add(mention)
    if mention.day and mention.start == start:
        _add_days_after(page, mention)


def _belongs_to_word_before(page: Page, number: re.Match[str], month_end: int, has_other_day: bool) -> bool:
    """Whether the number before a month is no day: "grade 3 May 2021", "COVID-19 March 2020", "Hgb 9 June 2"."""
    wording = page.wording
    digits = number["day"]
    *earlier, word = page.words_before(number.start())[-2:] or [""]
    if not wording.which_one.isdisjoint(earlier):
        return False
    if page.folded.endswith(_NUMBER_SIGNS, 0, number.start()):
        return True
    if has_other_day:
        return word in wording.numbered or word in wording.measures
    if int(digits) > wording.numbered.get(word, 0):
        return False
    year = page.grammar.year_after.match(page.folded, month_end)
    if year is None:
        return page.grammar.side_after.match(page.folded, month_end) is not None
    return not _VALUE_FOLLOWS.match(page.folded, year.end())


def _dictated(page: Page, start: int, end: int, month: int) -> Mention | None:
    """March twenty three. Without a year, the number may count something else: "in March two nodes grew"."""
    grammar = page.grammar
    spoken = grammar.dictated_date.match(page.folded, end) or grammar.dictated_day.match(page.folded, end)
    if spoken is None or not 0 < (day := grammar.number(spoken["day"])) < 32:
        return None
    mention = Mention(start, spoken.end("day"), 0, month, day)
    _add_year(page, mention)
    if mention.year and not mention.inferred:
        return mention
    cue = page.cue(start)
    is_announced = cue == "day" or (cue != "period" and not page.next_word(mention.end))
    return mention if is_announced and not mention.year and not page.is_quantity(mention.end) else None


def add_year_before(page: Page, mention: Mention) -> None:
    """Take in the year of "In 2016, on August 5", but not of "Cancer in 2016, on August 5 she fell"."""
    if not page.mentions:
        return
    year = page.mentions[-1]
    if year.month or not year.year or not page.grammar.after_year.fullmatch(page.folded, year.end, mention.start):
        return
    if opens_sentence(page, year) or _SENTENCE_END.match(page.folded, mention.end):
        mention.start = year.start
        mention.year = year.year
        mention.inferred = year.inferred


def _is_a_month(page: Page, mention: Mention, start: int, end: int) -> bool:
    """Whether the word is a month rather than a verb, a number, a first name or an acronym."""
    spelling = page.text[start:end]
    wording = page.wording
    name = page.folded[start:end]
    cue = page.cue(mention.start)
    announced = cue in ("day", "period", "either")
    after = page.next_word(end) if mention.end == end else ""
    if name in wording.verb_months and not spelling.istitle():
        by_ordinal = mention.day and not page.folded[mention.start : start].strip().isdigit() and mention.start < start
        return bool(by_ordinal) or (announced and (not after or after in wording.event_ends))
    doubtful = name in wording.doubtful_months
    if mention.day or mention.shift:
        return announced or spelling not in wording.acronym_months
    if mention.year:
        return not doubtful or cue is not None or page.folded[end] != " "
    if page.grammar.month_follows.match(page.folded, end):
        return True
    if doubtful and (spelling.isupper() or (after and name in wording.numbers)):
        return False
    if cue in ("weak", "time"):
        may_be_a_name = not wording.before_people.isdisjoint(page.words_before(start)[-1:]) and not page.follows_a_date(
            start
        )
        return not may_be_a_name and (not doubtful or name in wording.verb_months)
    return cue in ("period", "either")


def _month_first(page: Page, start: int, end: int, month: int) -> Mention | None:
    """March 4, 2020 and 2020-Mar-04."""
    folded = page.folded
    grammar = page.grammar
    after = grammar.day_after.match(folded, end)
    if after is None or not 0 < (day := grammar.number(after["day"])) < 32:
        return None
    is_usual = page.wording.month_comes_first
    gap = folded[end : after.start("day")]
    if folded[after.end() : after.end() + 1] == "/" != gap:  # OCT 12/03/2020
        return None
    mention = Mention(start, after.end(), 0, month, day)
    _add_year(page, mention)
    if mention.year and (is_usual or not mention.inferred):
        return mention
    year = _YEAR_BEFORE.search(folded, max(0, start - 5), start)
    if year and year["gap"] == gap:
        return Mention(year.start(), after.end(), int(year["year"]), month, day)
    if not is_usual or page.is_quantity(after.end(), after_a_date=True):
        return None
    if len(after["day"]) == 2 and (cue := page.cue(start)) != "day":
        in_months = page.follows_a_date(start) and page.mentions[-1].year and not page.mentions[-1].day
        if cue == "period" or in_months or not gap.endswith((" ", "\n")):  # in Jan 01, Mar-20
            return None
    return mention


def _add_year(page: Page, mention: Mention) -> None:
    year = page.grammar.year_after.match(page.folded, mention.end) or page.grammar.far_year.match(
        page.folded, mention.end
    )
    if year is None or page.is_quantity(year.end(), after_a_date=True):
        return
    if year["year"]:
        number = page.grammar.year(year["year"])
        if 1000 <= number < 2300:
            mention.year, mention.end = number, year.end()
        return
    so_far = page.folded[mention.start : mention.end]
    is_range = "-" in year["gap"] and "-" not in so_far and mention.day and not so_far[-1].isalpha()  # March 3-15
    if not is_range and "\n" not in year["gap"] and page.next_word(year.end()) not in page.wording.clock_words:
        mention.year, mention.end, mention.inferred = 2000 + int(year["short"]), year.end(), "century"


def _add_side(page: Page, mention: Mention) -> None:
    """Take in the word that says which year is meant: "last March", "le 3 mai prochain"."""
    sides = page.wording.month_side
    if not page.wording.month_comes_first:
        if after := page.grammar.side_after.match(page.folded, mention.end):
            mention.shift, mention.end = sides[after[1]], after.end()
        return
    for word in page.words_before(mention.start, 12)[-1:]:
        start = mention.start - len(word) - 1
        if word in sides and page.folded.startswith(f"{word} ", start):
            mention.shift, mention.start = sides[word], start


def add_days_before(page: Page, last: Mention) -> None:
    """Add the 3 of "du 3 au 5 mars" and the 1 and 2 of "les 1, 2 et 3 mai"."""
    days: list[Mention] = []
    start = last.start
    while len(days) < _LONGEST_LIST:
        listed = page.grammar.listed_before.search(page.folded, max(page.last_end(), start - 24), start)
        if listed is None or not 0 < (day := page.grammar.number(listed["day"])) < 32:
            break
        start = listed.start()
        days.append(Mention(start, listed.end("day"), day=day))
    while days and not _opens_a_list(page, days[-1], last):
        days.pop()
    for listed_day in reversed(days):
        page.add(listed_day)


def _opens_a_list(page: Page, first: Mention, last: Mention) -> bool:
    cue = page.cue(first.start)
    if cue == "day" or not page.wording.list_openers.isdisjoint(page.words_before(first.start)[-1:]):
        return True
    return page.folded[first.end : last.start] == "-" and first.day < last.day and cue != "measure"


def _add_days_after(page: Page, first: Mention) -> None:
    """Add the 5 of "March 3-5, 2020"."""
    last = first
    while not last.year and (listed := page.grammar.listed_after.match(page.folded, last.end)):
        day = page.grammar.number(listed["day"])
        if (
            not last.day < day < 32
            or page.is_quantity(listed.end())
            or page.next_word(listed.end()) in page.wording.clock_words
        ):
            return
        last = Mention(listed.start("day"), listed.end(), 0, first.month, day)
        _add_year(page, last)
        page.add(last)
