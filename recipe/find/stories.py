"""The date that a sentence takes from the text before it: from the story that it goes on with, or a quoted document."""

import re

from recipe.find.note_dates import NoteDates
from recipe.find.periods import Period
from recipe.text.dates import FoundDate, is_about_relative, is_planned
from recipe.text.fold import plain

_REACH = 600  # characters
_OPENING = 16  # characters before a date that opens its sentence
_HEADING = r"[^\W\d][^.:\n]{0,40}:(?!\d)"
_NEW_PARAGRAPH = re.compile(rf"\n\s*\n|\n\s*(?:[-*•#]|\d+[.)] )|(?:\n|\.\s)\s*{_HEADING}|\n[^a-z\n]{{4,40}}\n")
_QUOTATION = re.compile(r"[^.:\n]{0,30}:\s*(?P<mark>[«“\"])?|[^.:\n]{0,30}(?P<bare>[«“\"])|[ \]).*=-]*\n")
_QUOTATION_END = re.compile(r"[»”\"]")
_SENTENCE_END = re.compile(r"[.!?]\s")


def quoted_date(note: NoteDates, start: int) -> Period | None:
    """The date of the document that the mention is quoted from: "Copied from the note of 03/10/2015: ..."."""
    for found in note.between(start - _REACH, start)[-1:]:
        lead_in = _QUOTATION.match(note.text, found.end, start)
        if lead_in is None or not note.cues.document.search(plain(note.text[max(0, found.start - 80) : found.start])):
            return None
        quoted = note.text[lead_in.end() : start].lstrip()
        if lead_in["mark"] or lead_in["bare"]:
            return None if _QUOTATION_END.search(quoted) else Period(found.value)
        _, *later_sentences = _SENTENCE_END.split(note.text[lead_in.end() : note.sentence(start, start)[1]])
        if not _NEW_PARAGRAPH.search(quoted) and not note.cues.now.search(plain(" ".join(later_sentences))):
            return Period(found.value)
    return None


def story_date(note: NoteDates, start: int, end: int) -> Period | None:
    """The last date of the paragraph, unless a word of the present has come since.

    Where the sentence may as well tell of a later time, the period is open.

    >>> def period(text):
    ...     return story_date(NoteDates(text, "en", None, "mdy"), text.index("chemo"), len(text))
    >>> period("Surgery in 2014. Then chemo.")
    Period(date='2014', end_date=None, open_ended=False)
    >>> period("She had surgery in 2014. She had chemo.").open_ended
    True
    >>> period("She had surgery in 2014. She is on chemo.")
    """
    cues = note.cues
    left, right = note.sentence(start, end)
    earlier = note.between(left - _REACH, start)
    if not earlier or _NEW_PARAGRAPH.search(note.text, earlier[-1].end, start):
        return None
    found = earlier[-1]
    story_start, story_end = note.sentence(found.start, found.end)
    since_then = plain(note.text[found.end : right])
    if cues.leaves_story.search(since_then) or not _can_open_story(note, found):
        return None
    is_same_sentence = found.start >= left
    sentence = plain(note.text[found.end if is_same_sentence else left : right])
    is_narrated = cues.narrated.search(sentence) is not None
    opening = note.text[story_start : found.start]
    is_opened_by_date = 0 < len(opening) < _OPENING and cues.is_neutral(plain(opening))
    if cues.sequel.match(sentence) or (is_opened_by_date and is_narrated):
        return Period(found.value, open_ended=cues.started.search(sentence) is not None)
    if is_same_sentence:
        return None
    story = plain(note.text[story_start:story_end])
    is_flashback = found.precision == "year" and found.inferred in ("note", "previous")  # "16 years earlier"
    follows_narration = left - story_end < 4 and is_narrated and not is_flashback and cues.narrated.search(story)
    if follows_narration or is_opened_by_date or cues.episode.search(story):
        return Period(found.value, open_ended=True)
    return None


def _can_open_story(note: NoteDates, found: FoundDate) -> bool:
    lead = plain(note.text[max(0, found.start - 30) : found.start])
    if note.cues.since.search(lead) or not note.wording.births.isdisjoint(lead.split()[-3:]):
        return False
    if note.day and found.value > note.day:
        return False
    return not is_planned(note.text, found, note.language) and not is_about_relative(note.text, found, note.language)
