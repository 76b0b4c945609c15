"""Tells a value that a note only repeats from a new measure."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date

from recipe.kinds.variables.outcomes import ValueMention
from recipe.kinds.variables.series.times import BY_NOTE, WRITTEN
from recipe.kinds.variables.series.values import Value

_LONGEST_DELAY = 31  # days from a sample to the first note that reports it

Rank = Callable[[ValueMention], float]
"""Of a mention's type of note. The lower, the more trusted."""


def without_repeats(values: Iterable[Value], rank: Rank) -> list[Value]:
    """Each measure once, with its first mention and all that the others add. `values` are in the order written."""
    kept: list[Value] = []
    alike: dict[str, list[int]] = defaultdict(list)  # places in `kept`, by value
    for value in values:
        places = [
            place
            for place in reversed(alike[value.mention.value])
            if kept[place].says_the_same(value) and kept[place].may_share_specimen(value)
        ]
        repeated = next((place for place in places if _is_same_day(kept[place], value)), None)
        if repeated is None:
            repeated = next((place for place in places if _is_told_again(kept, place, value, rank)), None)
        if repeated is None:
            alike[value.mention.value].append(len(kept))
            kept.append(value)
        else:
            kept[repeated] = _completed(kept[repeated], value)
    return kept


def _is_same_day(first: Value, value: Value) -> bool:
    if value.time.pasted_from and value.time.pasted_from == str(first.mention.note_date):
        return True
    if first.time.date and value.time.date:
        # A later note of the same month or year may tell of another measure.
        is_later_visit = value.time.dated_by == BY_NOTE and value.mention.note_date != first.mention.note_date
        return first.time.date == value.time.date or (first.may_share_date(value) and not is_later_visit)
    return False


def _is_told_again(kept: list[Value], place: int, value: Value, rank: Rank) -> bool:
    first = kept[place]
    if not value.time.date:
        return True
    if value.time.dated_by == WRITTEN:
        return _dates_it(first, value)
    if first.mention.note_id == value.mention.note_id:
        return not first.time.date and not value.time.is_new
    if value.time.is_new is False:
        return not any(other.may_share_specimen(value) and _is_after(other, first) for other in kept[place + 1 :])
    return not value.time.is_new and rank(first.mention) < rank(value.mention)


def _is_after(value: Value, other: Value) -> bool:
    return (value.time.date or "") > (other.time.date or "")


def _dates_it(first: Value, value: Value) -> bool:
    """Whether the written date can be that of the first mention, which has none of its own."""
    day = first.mention.note_date
    written = value.time.date or ""
    if first.time.dated_by == WRITTEN or (day and written > day.isoformat()):
        return False
    if not first.time.date or not day:
        return True
    is_whole_day = len(written) == len(day.isoformat())
    is_another_note = first.mention.note_id != value.mention.note_id
    return is_another_note and is_whole_day and (day - date.fromisoformat(written)).days <= _LONGEST_DELAY


def _completed(first: Value, repeat: Value) -> Value:
    """A written date replaces none, a vaguer one, or the note's, unless that is more precise."""
    known = first.time.date or ""
    is_better = repeat.time.dated_by == WRITTEN and len(repeat.time.date or "") >= len(known)
    is_first_date = not known and repeat.mention.note_id == first.mention.note_id
    mention = first.mention._replace(total=first.mention.total or repeat.mention.total)
    time = repeat.time if is_better or is_first_date else first.time
    return first._replace(mention=mention, time=time).placed_like(repeat)
