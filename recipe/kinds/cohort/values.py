"""The values that a note gives to a measure, each with its date."""

from collections.abc import Iterator

from recipe.find.note_dates import NoteDates
from recipe.find.scanner import Match
from recipe.kinds.cohort.settings import Criterion
from recipe.text.quantities import measured


def wants_last(criterion: Criterion) -> bool:
    return criterion.value is not None and criterion.value.which == "last"


def value_columns(
    text: str, match: Match, criterion: Criterion, dates: NoteDates, language: str
) -> Iterator[dict[str, object]]:
    """For each plausible value of the match, the columns of its mention that the match alone does not give."""
    assert criterion.value
    needs_date = wants_last(criterion) or criterion.within
    quantities = measured(text, match.start, match.end, criterion.value.measure, language)
    for place, quantity in enumerate(quantity for quantity in quantities if quantity.is_plausible):
        start = min(match.start, quantity.start)
        end = max(match.end, quantity.end)
        date = dates.nearest(quantity.start, quantity.end) if needs_date else None
        if needs_date and not date and place == 0:  # a date beside the measure's name is its first value's
            date = dates.nearest(start, end)
        # In "creatinine 1.4, up from 1.1", the value that is written last is not the last one.
        may_be_earlier = wants_last(criterion) and place > 0 and not date
        is_earlier = may_be_earlier and dates.follows_earlier_cue(match.end, quantity.start)
        yield {
            "start": start,
            "end": end,
            "value": quantity.value,
            "low": quantity.low,
            "comparator": quantity.comparator or None,
            "date": date,
            "set_aside": match.set_aside or ("earlier value" if is_earlier else None),
        }
