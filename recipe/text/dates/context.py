"""What the sentence around a date says: that the event is only planned, or that it is a relative's."""

import re
from datetime import date

from recipe.core.language import language_for
from recipe.text.dates.found import FoundDate
from recipe.text.fold import plain
from recipe.text.layout import is_in_family_section
from recipe.text.qualifiers.family import relative_is_subject
from recipe.text.sentences import sentence_around
from recipe.text.words import WORD, plain_words

_BEFORE = 80  # characters
_AFTER = 40
_THE_DATE = " @ "  # stands for the date in its clause
_DIGIT = re.compile(r"\d")


def is_planned(text: str, found: FoundDate, language: str, note_date: date | None = None) -> bool:
    """Whether the date's own clause says that the event had not happened when it was written.

    Being after `note_date` is not enough, because follow-up is added to notes later. A date counted forward
    from the note ("demain", "in two weeks") is a plan by its wording.
    """
    if found.inferred == "note" and note_date and found.value > note_date.isoformat()[: len(found.value)]:
        return True
    long_past = note_date is not None and int(found.value[:4]) < note_date.year - 1
    return announces_a_plan(text, found.start, found.end, language, long_past)


def announces_a_plan(text: str, start: int, end: int, language: str, long_past: bool = False) -> bool:
    wording = language_for(language).dates
    if wording.plan_words.isdisjoint(_words_around(text, start, end)):
        return False
    before, after = _clause(text, start, end, language)
    cues = (cue for cue in wording.planned.finditer(before) if not (long_past and cue[0] in wording.story_future))
    plan = max((cue.end() for cue in cues), default=0)
    if plan:
        return all(cue.end() < plan for cue in wording.done.finditer(before))
    if _has_words(before):
        cue = wording.planned_after.match(after)
    else:
        cue = None if long_past else wording.future.match(after)
    return bool(cue) and not (_DIGIT.search(after) or wording.done.search(after) or wording.undated.search(after))


def is_about_relative(text: str, found: FoundDate, language: str) -> bool:
    """Whether the date's clause, or the heading that it stands under, gives the event to a relative."""
    kinship = language_for(language).qualifiers.kinship
    if not kinship.relatives.isdisjoint(_words_around(text, found.start, found.end)):
        before, after = _clause(text, found.start, found.end, language)
        clause = before + _THE_DATE + after if _has_words(before) else after + _THE_DATE
        if relative_is_subject(clause, clause.index(_THE_DATE), kinship):
            return True
    return is_in_family_section(text, found.start, language)


def _words_around(text: str, start: int, end: int) -> list[str]:
    return plain_words(text[max(0, start - _BEFORE) : end + _AFTER])


def _has_words(before: str) -> bool:
    """Whether there is more before the date than its "le" or "on"."""
    return sum(map(len, WORD.findall(before))) > 3


def _clause(text: str, start: int, end: int, language: str) -> tuple[str, str]:
    """The date's clause, folded: what is before the date and what is after it."""
    clause_break = language_for(language).dates.clause_break
    left, right = sentence_around(text, start, end, language)
    *earlier, before = clause_break.split(plain(text[left:start]))
    while earlier and not _has_words(before) and earlier[-1].rstrip()[-1:].isdigit():  # a list of dates
        before = earlier.pop()
    after = plain(text[end:right])
    if not _has_words(before):  # "In 1998, her aunt..."
        after = after.lstrip(" ,:") if not earlier else ""
    return before[-_BEFORE:], clause_break.split(after, maxsplit=1)[0][:_AFTER]
