"""The values that a note gives to a measure, each with its date."""

from collections.abc import Iterator
from functools import lru_cache

from recipe.find.note_dates import NoteDates
from recipe.find.scanner import Match
from recipe.find.value_dates import dates_of_values
from recipe.kinds.cohort.limits import Value
from recipe.kinds.cohort.settings import Criterion
from recipe.kinds.cohort.timing import inherited_period
from recipe.text.layout import without_unticked
from recipe.text.quantities import measured
from recipe.text.quantities.normal import Result, results_with_normals
from recipe.text.quantities.recency import is_replaced_by_words, recencies

_without_unticked = lru_cache(maxsize=1)(without_unticked)  # once for all the matches of a note


def wants_last(criterion: Criterion) -> bool:
    return criterion.value is not None and criterion.value.which == "last"


def needs_dates(criterion: Criterion) -> bool:
    return bool(criterion.within) or wants_last(criterion)


def value_columns(
    text: str, match: Match, criterion: Criterion, dates: NoteDates | None, language: str
) -> Iterator[dict[str, object]]:
    """For each plausible value of the match, the columns of its mention that the match alone does not give."""
    assert criterion.value
    if match.finding and not match.finding.value:  # the pipe failed, and the run reports that mention
        yield {}
        return
    text = _without_unticked(text)
    results = [result for result in _results(text, match, criterion.value, language) if result.quantity.is_plausible]
    values = [result.quantity for result in results]
    is_last_wanted = bool(values) and wants_last(criterion)
    said = recencies(text, (match.start, match.end), values, language) if is_last_wanted else []
    is_replaced = is_last_wanted and is_replaced_by_words(text, values[-1], language)
    written = dates_of_values(text, (match.start, match.end), values, dates) if dates else None
    for place, value in enumerate(values):
        date = written[place] if written else None
        if dates and not date and len(values) == 1:
            inherited = inherited_period(dates, match)
            date = None if inherited.open_ended else inherited.date
        yield {
            "start": min(match.start, value.start),
            "end": max(match.end, value.end),
            **_numbers(results[place]),
            "date": date,
            "recency": said[place] if said else None,
            "set_aside": match.set_aside or ("earlier value" if is_replaced else None),
        }


def _results(text: str, match: Match, value: Value, language: str) -> list[Result]:
    if match.finding:
        return [Result(match.given_by_pipe(value.measure))]
    if value.normal_limits:
        return results_with_normals(text, match.start, match.end, value.measure, language, match.is_term)
    return list(map(Result, measured(text, match.start, match.end, value.measure, language, match.is_term)))


def _numbers(result: Result) -> dict[str, object]:
    numbers: dict[str, object] = {}
    if value := result.value:
        numbers |= {"value": value.value, "low": value.low, "comparator": value.comparator or None}
    if normal := result.normal:
        numbers |= {"normal_low": normal.low, "normal_high": normal.high}
    if multiple := result.multiple:
        numbers |= {
            "multiple": multiple.value,
            "multiple_low": multiple.low,
            "multiple_comparator": multiple.comparator or None,
            "multiple_of": multiple.unit,
        }
    return numbers
