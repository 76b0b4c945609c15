"""A correction or an addendum replaces a value of a series, and takes its date and its specimen."""

from collections.abc import Iterable

from recipe.kinds.variables.series.times import WRITTEN
from recipe.kinds.variables.series.values import Value


def amended(values: Iterable[Value], in_error: list[Value]) -> list[Value]:
    """`values` are in the order written, each once. `in_error` are the mentions that a correction calls wrong."""
    kept: list[Value] = []
    for value in values:
        replaced = _replaced_by(value, kept, in_error)
        if replaced is None:
            kept.append(value)
            continue
        time = value.time if value.time.dated_by == WRITTEN else replaced.time
        kept[kept.index(replaced)] = value._replace(time=time).placed_like(replaced)
    return kept


def _replaced_by(value: Value, earlier: list[Value], in_error: list[Value]) -> Value | None:
    """None unless it is clear which."""
    mention = value.mention
    if not (mention.is_correction or mention.in_addendum):
        return None
    has_own_date = value.time.dated_by == WRITTEN
    possible = [
        other
        for other in earlier
        if other.may_share_specimen(value) and (not has_own_date or other.may_share_date(value))
    ]
    wrong = [one for one in in_error if one.mention.note_id == mention.note_id and one.may_share_specimen(value)]
    if named := [other for other in possible if any(other.mention.value == one.mention.value for one in wrong)]:
        return named[-1] if mention.is_correction else None
    of_note = [other for other in possible if other.mention.note_id == mention.note_id]
    if not mention.is_correction:
        rivals = [other for other in of_note if not other.mention.in_addendum and other.time.date == value.time.date]
    elif wrong:
        rivals = []  # the value that it calls wrong is not among these
    else:
        rivals = [other for other in of_note if not other.mention.is_correction]
        rivals = rivals or _of_last_note([other for other in possible if other not in of_note])
    return rivals[0] if len(rivals) == 1 else None


def _of_last_note(values: list[Value]) -> list[Value]:
    return [value for value in values if value.mention.note_id == values[-1].mention.note_id]
