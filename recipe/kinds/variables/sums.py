"""`keep: sum`: the counts of a note, added up. A count that the note repeats is added once, unless `add_repeats`."""

from recipe.kinds.variables.outcomes import ValueMention
from recipe.kinds.variables.reading import BOUND
from recipe.kinds.variables.settings import Specimens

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
    """A report counts each specimen, and often repeats a count or gives their sum.

    >>> counts = [ValueMention("1", total=2), ValueMention("2", total=10), ValueMention("3", total=12)]
    >>> _sum_of_specimens(counts, Specimens(length=400)).value
    '3'
    """
    distinct: list[ValueMention] = []
    for count in counts:
        if len(distinct) > 1 and count.value == _sum(distinct).value:
            # A report's own total is often one short of its specimens'.
            if count.total and count.total > 1 and count.total >= _known_total(distinct) - 1:
                return count._replace(is_overall=True)
            if count.value != "0" and count.start - distinct[-1].end > specimens.length:
                continue
        if not any(_repeats(count, earlier, specimens) for earlier in distinct):
            distinct.append(count)
    largest = _largest(distinct)
    others = [count for count in distinct if count is not largest]
    if len(others) > 1 and _sum(others).value == largest.value and _known_total(others) == (largest.total or 0):
        return largest  # the sum came first
    return _sum(distinct)


def _repeats(count: ValueMention, earlier: ValueMention, specimens: Specimens) -> bool:
    """The same count is a repeat, unless it is small and near: specimens that follow each other often share one.

    >>> specimens = Specimens(length=400, alike_up_to=1)
    >>> _repeats(ValueMention("1", total=1), ValueMention("1", total=1), specimens)
    False
    >>> _repeats(ValueMention("2", total=10), ValueMention("2"), specimens)
    True
    """
    totals_differ = None not in (count.total, earlier.total) and count.total != earlier.total
    if count.value != earlier.value or totals_differ:
        return False
    size = max(int(count.value), count.total or 0)
    is_small = count.value == "0" or (count.total == earlier.total and size <= specimens.alike_up_to)
    return not (is_small and count.start - earlier.end < specimens.length)


def _largest(counts: list[ValueMention]) -> ValueMention:
    return max(counts, key=lambda count: (int(count.value), count.total or 0))


def _known_total(counts: list[ValueMention]) -> int:
    return sum(count.total or 0 for count in counts)


def _distance(first: ValueMention, second: ValueMention) -> int:
    return max(second.start - first.end, first.start - second.end)
