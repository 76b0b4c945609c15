"""Finds a note's dates: a quick scan for what can start one, then a close reading of those places only."""

import re
from datetime import date, datetime

from recipe.core.language import language_for
from recipe.core.wording.notation import LETTERS
from recipe.text.dates import mimic, named, numeric, relative, years
from recipe.text.dates.found import FoundDate, Mention, iso
from recipe.text.dates.grammar import grammar_for
from recipe.text.dates.implied import add_implied
from recipe.text.dates.page import Page
from recipe.text.dates.resolve import resolve
from recipe.text.fold import Tidied, fold
from recipe.text.words import letters_only

_PUNCTUATION = re.compile(rf"[^{LETTERS} \n'/-]")
_DIGITS = 0  # a trigger is (start, end) for words, (start, -end) for a lone day and (start, _DIGITS) for a number


def find_dates(
    text: str, language: str = "fr", note_date: date | None = None, date_order: str | None = None, implied: bool = False
) -> list[FoundDate]:
    """The dates written in `text`, in order. One that has nothing to be counted from is left out.

    With `implied`, "le 12/03/2020, trois jours après la biopsie" also gives the day of the biopsy.

    >>> [found.value for found in find_dates("Opérée le 10/03/2020, fièvre à J+3.")]
    ['2020-03-10', '2020-03-13']
    """
    note_date, day_first = check_arguments(text, language, note_date, date_order)
    tidied = Tidied(text)
    folded = fold(tidied.text)
    page = Page(
        text=tidied.text,
        folded=folded,
        letters=letters_only(folded),
        language=language,
        wording=language_for(language).dates,
        grammar=grammar_for(language),
        day_first=day_first,
        note_date=note_date,
        mentions=[],
    )
    _read(page)
    resolve(page)
    if implied:
        add_implied(page)
    return [
        FoundDate(
            tidied.original(mention.start),
            tidied.original(mention.end),
            iso(mention.when, mention.precision),
            mention.precision,
            "order" if mention.swapped else mention.inferred,
            mention.uses_note_date,
        )
        for mention in page.mentions
        if mention.when
    ]


def check_arguments(
    text: str, language: str, note_date: date | None, date_order: str | None
) -> tuple[date | None, bool]:
    """The note's day, and whether days come before months."""
    if not isinstance(text, str):
        raise ValueError(f"text must be a string, not {type(text).__name__}.")
    default_order = language_for(language if isinstance(language, str) else "").date_order
    if date_order not in (None, "dmy", "mdy"):
        raise ValueError('date_order must be "dmy" or "mdy".')
    if note_date is not None and not isinstance(note_date, date):
        raise ValueError(f"note_date must be a date, a datetime or None, not {type(note_date).__name__}.")
    if note_date != note_date:  # pandas' missing time is a datetime
        note_date = None
    if isinstance(note_date, datetime):
        note_date = note_date.date()
    return note_date, (date_order or default_order) == "dmy"


def _read(page: Page) -> None:
    triggers = [(digits.start(), _DIGITS) for digits in page.grammar.digit_trigger.finditer(page.folded)]
    triggers += [(words.start(), words.end() - 1) for words in page.grammar.trigger.finditer(page.letters)]
    triggers += [(day.start("day"), -day.end("day")) for day in page.wording.lone_day.finditer(page.folded)]
    marks = {mark.start(): mark for mark in mimic.MARK.finditer(page.folded)} if "*" in page.folded else {}
    triggers += [(start, mark.end()) for start, mark in marks.items()]
    triggers.sort()
    mentions = page.mentions
    mark_end = 0
    for start, end in triggers:
        if start < mark_end or (mentions and start < mentions[-1].end):
            continue
        if start in marks:
            mimic.read_mark(page, marks[start])
            mark_end = marks[start].end()
        elif end == _DIGITS:
            numeric.read_number(page, start)
        elif end < 0:
            page.add(Mention(start, -end, day=page.grammar.number(page.folded[start:-end])))
        else:
            _read_words(page, start, end)


def _read_words(page: Page, start: int, end: int) -> None:
    wording = page.wording
    words = page.letters[start + 1 : end + 1].split()
    phrase = " ".join(words)
    if phrase in wording.months:
        named.read_month(page, start, end)
    elif phrase in wording.count_before:
        relative.read_count_forward(page, start, end, wording.count_before[phrase])
    elif phrase in wording.phrases:
        if cut := _PUNCTUATION.search(page.folded, start, end):  # "ce jour, la patiente" is not "ce jour-là"
            end = start + len(page.folded[start : cut.start()].rstrip())
            phrase = " ".join(page.letters[start + 1 : end + 1].split())
        if shift := wording.phrases.get(phrase):
            relative.read_phrase(page, start, end, shift)
    elif phrase in wording.day_count_words:
        relative.read_day_count(page, start, end)
    elif tail := page.grammar.unit_and_marker.match(page.folded, start):
        relative.read_count_back(page, tail)
    elif phrase in wording.year_starts:
        years.read_spelled_year(page, start)
