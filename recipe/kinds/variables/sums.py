"""`keep: sum`: the counts of a note, added up. A count that the note repeats is added once, unless `add_repeats`."""

from itertools import pairwise

from recipe.kinds.variables.outcomes import ValueMention
from recipe.kinds.variables.reading import BOUND
from recipe.kinds.variables.shapes import Specimens

_MOST_SPECIMENS = 200


def add_up(counts: list[ValueMention], specimens: Specimens | None) -> list[ValueMention]:
    """The sum of a note's counts, unless it states one. Several come back when the note contradicts itself.

    >>> counts = [ValueMention("2", total=10, start=0), ValueMention("2", total=10, start=900)]
    >>> [(mention.value, mention.total) for mention in add_up(counts, None)]
    [('4', 20)]
    >>> [(mention.value, mention.total) for mention in add_up(counts, Specimens(length=400))]
    [('2', 10)]
    """
    stated = [count for count in counts if count.is_overall]
    parts = [count for count in counts if not count.is_overall]
    if specimens and len(counts) > _MOST_SPECIMENS:
        return []
    if not parts:
        return stated
    summed = _sum_of_specimens(parts, specimens) if specimens else _sum(parts)
    if not stated:
        return [summed]
    highest_stated = max(int(count.value) for count in stated)
    if larger := [part for part in parts if part.total and int(part.value) > highest_stated]:
        return [stated[0], larger[0]]
    if len(stated) == 1 and summed.value == stated[0].value and not stated[0].total:
        return [summed]  # it may know the total too
    return stated


def is_incomplete(kept: ValueMention, mentions: list[ValueMention], specimens: Specimens | None) -> bool:
    """Whether the note of a sum has something more, that cannot be added to it.

    >>> count = ValueMention("1", total=9, start=500, end=510)
    >>> some = ValueMention("1", set_aside=BOUND, start=0, end=10)
    >>> is_incomplete(count, [some, count], Specimens(length=400, reach=150))
    True
    """
    positive = [mention for mention in mentions if mention.note_id == kept.note_id and mention.value != "0"]
    is_stated = any(mention.is_overall and mention.value == kept.value for mention in positive)
    if kept.value != "0" and (is_stated or kept.is_overall):
        return False
    counted = [mention for mention in positive if mention.set_aside != BOUND]
    uncounted = [mention for mention in positive if mention.set_aside == BOUND]
    if specimens and len(counted) > 1 and not all(count.total for count in counted):
        return True  # without its total, a count cannot be told from the repeat of another
    reach = specimens.reach if specimens else 0
    return any(all(_distance(some, count) > reach for count in counted) for some in uncounted)


def _sum(counts: list[ValueMention]) -> ValueMention:
    """At the place of the largest count. It has a total only if each count has one."""
    totals = [count.total for count in counts if count.total]
    return _largest(counts)._replace(
        value=str(sum(int(count.value) for count in counts)),
        total=sum(totals) if len(totals) == len(counts) else None,
    )


def _sum_of_specimens(counts: list[ValueMention], specimens: Specimens) -> ValueMention:
    """A report lists its specimens, and often lists some again further on, or gives their sum.

    >>> counts = [ValueMention("1", total=2), ValueMention("2", total=10), ValueMention("3", total=12)]
    >>> _sum_of_specimens(counts, Specimens(length=400)).value
    '3'
    """
    distinct: list[ValueMention] = []
    for listing in _listings(counts, specimens.length):
        listed = _without_sum(_without_repeats(listing, specimens))
        if distinct and _is_sum_of(_sum(listed), distinct):
            return _sum(listed)._replace(is_overall=len(distinct) > 1)
        distinct += _not_among(listed, distinct)
    return _sum(_without_sum(distinct))


def _listings(counts: list[ValueMention], length: int) -> list[list[ValueMention]]:
    """The runs of counts that follow each other within `length` characters."""
    listings = [counts[:1]]
    for earlier, count in pairwise(counts):
        if _distance(earlier, count) >= length:
            listings.append([])
        listings[-1].append(count)
    return listings


def _without_repeats(listing: list[ValueMention], specimens: Specimens) -> list[ValueMention]:
    """Specimens that follow each other often share a small count, or 0.

    >>> specimens = Specimens(length=400, alike_up_to=1)
    >>> len(_without_repeats([ValueMention("1", total=1), ValueMention("1", total=1)], specimens))
    2
    >>> len(_without_repeats([ValueMention("2", total=10), ValueMention("2")], specimens))
    1
    """
    distinct: list[ValueMention] = []
    for count in listing:
        earlier = next((earlier for earlier in distinct if _is_same(count, earlier)), None)
        size = max(int(count.value), count.total or 0)
        is_small = earlier and count.total == earlier.total and size <= specimens.alike_up_to
        if not earlier or is_small or (count.value == "0" and count.total):
            distinct.append(count)
        elif not earlier.total:
            distinct[distinct.index(earlier)] = count
    return distinct


def _without_sum(counts: list[ValueMention]) -> list[ValueMention]:
    """Only the first or the last count, if it is the sum of the others."""
    if len(counts) > 2:
        if _is_sum_of(counts[-1], counts[:-1]):
            return [counts[-1]._replace(is_overall=True)]
        if counts[0].value == _sum(counts[1:]).value and (counts[0].total or 0) == _known_total(counts[1:]):
            return counts[:1]
    return counts


def _is_sum_of(count: ValueMention, counts: list[ValueMention]) -> bool:
    """A report's own total is often one short of its specimens'."""
    if count.value != _sum(counts).value or not count.total or count.total == 1:
        return False
    if len(counts) == 1:
        return count.total == counts[0].total
    return count.total >= _known_total(counts) - 1 and not _is_far_larger(count, counts)


def _is_far_larger(count: ValueMention, counts: list[ValueMention]) -> bool:
    """Then it is of another specimen, as 1/15 is after 1/1 and 0/2."""
    return (count.total or 0) > 2 * _known_total(counts)


def _not_among(counts: list[ValueMention], earlier: list[ValueMention]) -> list[ValueMention]:
    """The counts that repeat none of the earlier ones, nor their sum."""
    new_counts = [count for count in counts if not any(_is_same(count, other) for other in earlier)]
    if len(earlier) < 2 or (summed := _sum(earlier).value) == "0":
        return new_counts
    return [count for count in new_counts if count.value != summed or _is_far_larger(count, earlier)]


def _is_same(count: ValueMention, other: ValueMention) -> bool:
    return count.value == other.value and (count.total == other.total or None in (count.total, other.total))


def _largest(counts: list[ValueMention]) -> ValueMention:
    return max(counts, key=lambda count: (int(count.value), count.total or 0))


def _known_total(counts: list[ValueMention]) -> int:
    return sum(count.total or 0 for count in counts)


def _distance(first: ValueMention, second: ValueMention) -> int:
    return max(second.start - first.end, first.start - second.end)
