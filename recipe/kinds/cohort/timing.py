"""When a mention holds: by its own sentence, by the text before it, or by the note that it is pasted from."""

import re

from recipe.find.note_dates import NoteDates
from recipe.find.periods import Period, written_period
from recipe.find.scanner import Match
from recipe.find.stories import quoted_date, story_date
from recipe.text.fold import plain

_STANDING_SECTIONS = ("medications", "allergies", "diagnosis", "past history", "social history")
_LIST_ITEM_WORDS = 4
_DOSE = re.compile(r"\d ?(?:mg|mcg|ug|g|ui|iu|ml)\b")


def period_of(note: NoteDates, match: Match) -> Period:
    if period := written_period(note, match.start, match.end):
        quoted = quoted_date(note, note.sentence(match.start, match.end)[0]) if period.end_date == note.day else None
        return period._replace(end_date=quoted.date) if quoted else period
    return inherited_period(note, match)


def inherited_period(note: NoteDates, match: Match) -> Period:
    """For a mention with no date of its own. History is older than the text around it, so it inherits none."""
    if match.qualifiers.historical:
        return Period()
    inherited = quoted_date(note, match.start) or story_date(note, match.start, match.end) or _pasted(note, match)
    return inherited or Period()


def _pasted(note: NoteDates, match: Match) -> Period | None:
    """A story keeps its first date. A standing line is true again at each note. Anything else may be either."""
    left, right = note.sentence(match.start, match.end)
    first_day = note.pasted_from(left, right)
    if first_day is None or match.section.label in _STANDING_SECTIONS:
        return None
    sentence = plain(note.text[left:right])
    if note.cues.still.search(sentence):
        return None
    if note.cues.narrated.search(sentence):
        return Period(first_day, open_ended=note.cues.started.search(sentence) is not None)
    is_list_item = len(sentence.split()) <= _LIST_ITEM_WORDS and not note.cues.ongoing.search(sentence)
    if _DOSE.search(sentence) or (is_list_item and not sentence.endswith(".")):
        return None
    return Period(first_day, open_ended=True)
