"""The period that a mention's own sentence gives it: "du 03/01 au 08/06", "started in January, ongoing"."""

import re
from datetime import date
from typing import NamedTuple

from recipe.find.note_dates import NoteDates
from recipe.text.dates import FoundDate
from recipe.text.dates.grammar import grammar_for
from recipe.text.dates.resolve import add_days, add_months
from recipe.text.fold import plain

_MOST_DATES = 12  # of one mention
_PRESENT_REACH = 6  # words before a mention
_CLAUSE_END = re.compile("[,;]")
_SENTENCE_END = re.compile(r"[.!?]\s|\n")


class Period(NamedTuple):
    """ISO dates, at the precision written. With none, the mention has its note's day."""

    date: str | None = None
    end_date: str | None = None
    open_ended: bool = False  # it may reach any day from `date` to the note's


def written_period(note: NoteDates, start: int, end: int) -> Period | None:
    """None if the text gives the mention no date.

    >>> def period(text):
    ...     return tuple(written_period(NoteDates(text, "en", date(2021, 6, 16), "mdy"), 0, 5))
    >>> period("Chemo from 01/03/2021 to 06/08/2021.")
    ('2021-01-03', '2021-06-08', False)
    >>> period("Chemo started in January, ongoing.")
    ('2021-01', '2021-06-16', False)
    >>> period("Chemo started in January.")
    ('2021-01', None, True)
    """
    left, right = note.sentence(start, end)
    horizon = note.next_sentence_end(right)
    if not note.between(left, horizon):
        return None
    reader = _Reader(note, start, end, horizon)
    first = note.nearest_date(start, end) or reader.date_after_asides()
    return reader.read(first) if first else None


class _Reader:
    """Follows the dates and the words after a mention for as long as they speak of nothing else."""

    def __init__(self, note: NoteDates, start: int, end: int, horizon: int) -> None:
        self._note = note
        self._cues = note.cues
        self._start = start
        self._end = end
        self._horizon = horizon
        self._left, self._right = note.sentence(start, end)
        self._before = _CLAUSE_END.split(self._words(self._left, start))[-1]
        last_words = " ".join(self._before.split()[-_PRESENT_REACH:])
        self._is_present = self._cues.present.search(last_words) is not None

    def _words(self, start: int, end: int) -> str:
        return plain(self._note.text[start:end])

    def date_after_asides(self) -> FoundDate | None:
        """The date of "rituximab, which he tolerated well, back in 2016"."""
        for found in self._note.between(self._end, self._horizon)[:1]:
            gap = self._words(self._end, found.start)
            if found.start >= self._right and (self._is_present or not self._cues.finished.search(self._lead(found))):
                return None
            if self._keeps_subject(gap) and self._stands_alone(found):
                return found
        return None

    def read(self, first: FoundDate) -> Period | None:
        for earlier in reversed(self._note.between(self._left, first.start)[-_MOST_DATES:]):
            if not self._is_range(earlier, first):
                break
            first = earlier
        gap = self._words(self._end, first.start)
        if self._cues.then.search(gap) and not self._cues.is_neutral(gap):  # the period is that of what came next
            return Period(first.value)
        period = self._opened_by(first)
        if period is None:
            return None
        last = first
        for found in self._note.between(first.end, self._horizon)[:_MOST_DATES]:
            extended = self._extended(period, last, found)
            if extended is None:
                break
            period = extended
            last = found
        return self._closed(self._with_length(period, first, last), max(last.end, self._end))

    def _lead(self, found: FoundDate) -> str:
        """The words of its clause before a date."""
        words = self._words(max(self._left, found.start - 120), found.start)
        return _CLAUSE_END.split(_SENTENCE_END.split(words.rstrip() + " ")[-1])[-1]

    def _opened_by(self, first: FoundDate) -> Period | None:
        cues = self._cues
        lead = self._lead(first)
        today = self._note.day
        if cues.until.search(lead):
            is_ahead = today is not None and first.value >= today[: len(first.value)]
            return Period(today, first.value) if is_ahead else Period(first.value)
        if cues.since.search(lead):
            has_ended = cues.ended.search(lead) or cues.ended.search(self._before)
            return Period(first.value) if has_ended else self._ongoing(first.value)
        starts = [cue.end() for cue in cues.started.finditer(lead)]
        if starts and not cues.finished.search(lead, starts[-1]):
            return self._ongoing(first.value) if self._is_present else Period(first.value, open_ended=True)
        is_apart = first.start > self._end and not cues.is_neutral(self._words(self._end, first.start))
        if self._is_present and is_apart:
            return None  # "still on tamoxifen after her surgery in 2019"
        return Period(first.value)

    def _ongoing(self, start: str | None) -> Period:
        if start and self._note.day and start > self._note.day:
            return Period(start)
        return Period(start, self._note.day, open_ended=self._note.day is None)

    def _is_range(self, first: FoundDate, last: FoundDate) -> bool:
        gap = self._words(first.end, last.start)
        if self._cues.range_link.fullmatch(gap):
            return True
        return self._cues.is_neutral(gap) and self._cues.range_opening.search(self._lead(first)) is not None

    def _extended(self, period: Period, last: FoundDate, found: FoundDate) -> Period | None:
        """The period with one more date, or None if that date is another thing's."""
        cues = self._cues
        if self._is_range(last, found):
            return Period(period.date, found.value)
        gap = self._words(self._end if last.end <= self._start < found.start else last.end, found.start)
        if not self._keeps_subject(gap):
            return None
        lead = cues.piece_end.split(gap)[-1]
        if cues.finished.search(lead) or cues.until.search(lead):
            return Period(period.date, found.value)
        if found.start >= self._right and not period.open_ended:
            return None
        if cues.ongoing.search(gap):
            return self._ongoing(period.date)
        if not self._stands_alone(found):
            return None
        if cues.started.search(lead):
            return Period(found.value, open_ended=True)
        is_latest = (period.end_date or period.date or "") < found.value <= (self._note.day or found.value)
        return Period(found.value, open_ended=period.open_ended) if is_latest else period

    def _keeps_subject(self, gap: str) -> bool:
        """Whether the words that lead to a date pass only through asides."""
        *pieces, lead = self._cues.piece_end.split(gap)
        return self._cues.is_neutral(lead) and all(map(self._cues.opens_neutrally, pieces[1:]))

    def _stands_alone(self, found: FoundDate) -> bool:
        """Unlike the date of "MI in 2004, in 2019 a stent"."""
        after = self._words(found.end, min(self._horizon, found.end + 60))
        return self._cues.opens_neutrally(self._cues.piece_end.split(after)[0])

    def _with_length(self, period: Period, first: FoundDate, last: FoundDate) -> Period:
        """The end of "for 6 months from January"."""
        if period.end_date or last is not first:
            return period
        clause_end = first.end + len(self._note.text[first.end : self._right].partition(";")[0])
        words = self._before + self._words(self._start, max(clause_end, self._end))
        has_start = period.open_ended or self._cues.range_opening.search(self._lead(first))
        if not has_start:
            return period
        if self._cues.each.search(words) or len(self._note.between(self._left, self._right)) > 1:
            return period
        length = self._length_in(words)
        return Period(period.date, _after(first.value, *length)) if length else period

    def _length_in(self, words: str) -> tuple[int, str] | None:
        grammar = grammar_for(self._note.language)
        for cue in self._cues.length.finditer(words):
            length = grammar.first_part.match(words, cue.end())
            if length and (unit := self._note.wording.time_units[length["unit"]]) != "hour":
                return grammar.number(length["count"]), unit
        return None

    def _says_ongoing(self, piece: str) -> bool:
        """Unlike "with ongoing pain", "was continued" and "continued for 6 months"."""
        cues = self._cues
        if not cues.ongoing.search(piece) or (cues.aside.match(piece) and not cues.is_neutral(piece)):
            return False
        return not self._note.wording.past_tense.search(piece) and self._length_in(piece) is None

    def _closed(self, period: Period, position: int) -> Period:
        """The period after the words that follow its last date: "ongoing", "then stopped"."""
        cues = self._cues
        limit = self._horizon if period.open_ended else max(position, self._right)
        for place, piece in enumerate(cues.piece_end.split(self._words(position, limit))):
            if piece.rstrip().endswith(":") or not cues.opens_neutrally(piece):
                if place:
                    break
            elif cues.finished.search(cues.ongoing.sub("", piece)):
                if period.end_date == self._note.day:
                    period = Period(period.date, open_ended=True)
            elif self._says_ongoing(piece):
                period = self._ongoing(period.date)
        return period


def _after(start: str, count: int, unit: str) -> str | None:
    """The date that is so long after `start`, at the same precision."""
    day = date.fromisoformat(f"{start}-01-01"[:10])
    if unit in ("month", "year"):
        try:
            day = add_months(day, count * (12 if unit == "year" else 1))
        except ValueError:
            return None
    else:
        day = add_days(day, count * (7 if unit == "week" else 1))
    return day.isoformat()[: len(start)]
