"""What the sentence around a date says: that the event is only planned, or that it is a relative's."""

import re
from datetime import date

from recipe.text.dates.fold import Tidied, fold, plain_words
from recipe.text.dates.found import FoundDate
from recipe.text.dates.languages import wording_for
from recipe.text.dates.sentences import sentence_around
from recipe.text.dates.wording import Wording

_BEFORE, _AFTER, _HEADING_REACH = 80, 40, 500  # characters
_THE_DATE = " @ "  # stands for the date in its clause
_WORD = re.compile("[a-z]+")
_DIGIT = re.compile(r"\d")
_LABEL = re.compile(r"\W*([^:\d]{2,50}):")


def is_planned(text: str, found: FoundDate, language: str, note_date: date | None = None) -> bool:
    """Whether the date's own clause says that the event had not happened when it was written.

    Being after `note_date` is not enough, because follow-up is added to notes later. A date counted forward
    from the note ("demain", "in two weeks") is a plan by its wording.
    """
    wording = wording_for(language)
    if found.inferred == "note" and note_date and found.value > note_date.isoformat()[: len(found.value)]:
        return True
    long_past = note_date is not None and int(found.value[:4]) < note_date.year - 1
    return announces_a_plan(text, found.start, found.end, wording, long_past)


def announces_a_plan(text: str, start: int, end: int, wording: Wording, long_past: bool = False) -> bool:
    if wording.plan_words.isdisjoint(_words_around(text, start, end)):
        return False
    before, after = _clause(text, start, end, wording)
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
    wording = wording_for(language)
    if not wording.relatives.isdisjoint(_words_around(text, found.start, found.end)):
        before, after = _clause(text, found.start, found.end, wording)
        if _relative_is_subject(before, after, wording):
            return True
    window = text[max(0, found.start - _HEADING_REACH) : found.start]
    return ("amil" in window or "AMIL" in window or "FH" in window) and _ends_in_family_history(window, wording)


def _words_around(text: str, start: int, end: int) -> list[str]:
    return plain_words(text[max(0, start - _BEFORE) : end + _AFTER])


def _plain(text: str) -> str:
    return fold(Tidied(text).text)


def _has_words(before: str) -> bool:
    """Whether there is more before the date than its "le" or "on"."""
    return sum(map(len, _WORD.findall(before))) > 3


def _clause(text: str, start: int, end: int, wording: Wording) -> tuple[str, str]:
    """The date's clause, folded: what is before the date and what is after it."""
    left, right = sentence_around(text, start, end)
    *earlier, before = wording.clause_break.split(_plain(text[left:start]))
    while earlier and not _has_words(before) and earlier[-1].rstrip()[-1:].isdigit():  # a list of dates
        before = earlier.pop()
    after = _plain(text[end:right])
    if not _has_words(before):  # "In 1998, her aunt..."
        after = after.lstrip(" ,:") if not earlier else ""
    return before[-_BEFORE:], wording.clause_break.split(after, maxsplit=1)[0][:_AFTER]


def _relative_is_subject(before: str, after: str, wording: Wording) -> bool:
    clause = before + _THE_DATE + after if _has_words(before) else after + _THE_DATE
    for word in _WORD.finditer(clause):
        if word[0] not in wording.relatives:
            continue
        if wording.owner_before.search(clause, 0, word.start()):
            return True
        if word.start() > clause.index(_THE_DATE):
            return False
        is_bystander = wording.bystander_before.search(clause, 0, word.start()) or wording.bystander.match(
            clause, word.start()
        )
        if not is_bystander and not wording.patient.search(clause, word.end()) and wording.befalls.search(clause):
            return True
    return False


def _ends_in_family_history(window: str, wording: Wording) -> bool:
    """A heading covers the rest of its sentence or, when alone on its line, the lines directly under it."""
    sentence = _plain(window[sentence_around(window, len(window), len(window))[0] :])
    if heading := wording.family_heading.match(sentence):
        rest = sentence[heading.end() :]
        return not (wording.nothing_to_report.match(rest) or wording.patient.search(rest))
    lines = window.split("\n")
    after_a_gap = False
    own_line = _plain(lines[-1].strip())
    is_an_entry = not own_line[:1].isalpha() or not wording.relatives.isdisjoint(_WORD.findall(own_line))
    for distance, line in enumerate(reversed(lines)):
        folded = _plain(line.strip())
        if heading := wording.family_heading.match(folded):
            return not _WORD.search(folded, heading.end()) and (is_an_entry or distance == 1)
        if distance and not folded:
            after_a_gap = True
        elif (
            after_a_gap
            or _closes_family_history(folded, wording)
            or (distance and line.strip().isupper() and not _DIGIT.search(line))
        ):
            return False
    return False


def _closes_family_history(line: str, wording: Wording) -> bool:
    label = _LABEL.match(line)
    if label and wording.relatives.isdisjoint(_WORD.findall(label[1])):
        return True
    return bool(
        wording.other_heading.fullmatch(line) or wording.nothing_to_report.match(line) or wording.patient.search(line)
    )
