"""edsnlp's `eds.dates`, the finder of the published method, behind the same signature as ours."""

from datetime import date, timedelta
from functools import cache
from typing import Any

from recipe.text.dates.finder import check_arguments
from recipe.text.dates.found import FoundDate, Inferred, Precision, iso, nearest_century


@cache
def _pipeline() -> Any:
    import edsnlp

    nlp = edsnlp.blank("eds")
    nlp.add_pipe("eds.normalizer")
    nlp.add_pipe("eds.dates")
    return nlp


def find_dates_with_edsnlp(
    text: str, language: str = "fr", note_date: date | None = None, date_order: str | None = None, implied: bool = False
) -> list[FoundDate]:
    """The dates that `eds.dates` finds, at the precision written. It finds no implied dates."""
    note_date, day_first = check_arguments(text, language, note_date, date_order)
    if language != "fr" or not day_first:
        raise ValueError("eds.dates reads only French with the day first. Use the default date finder.")
    dates: list[FoundDate] = []
    for span in sorted(_pipeline()(text).spans["dates"], key=lambda span: span.start_char):
        if dates and span.start_char < dates[-1].end:
            continue
        parts = span._.date
        try:
            placed = _relative(parts, note_date) if parts.mode == "relative" else _absolute(parts, span.text, note_date)
        except (ValueError, OverflowError):  # 30 February
            continue
        if placed:
            when, precision, inferred = placed
            uses_note_date = inferred in ("year", "note")
            dates.append(
                FoundDate(span.start_char, span.end_char, iso(when, precision), precision, inferred, uses_note_date)
            )
    return dates


def _absolute(parts: Any, spelling: str, note_date: date | None) -> tuple[date, Precision, Inferred] | None:
    if not parts.month and (parts.day or not parts.year):
        return None
    precision: Precision = "day" if parts.day else "month" if parts.month else "year"
    year = parts.year
    inferred: Inferred = ""
    if year is None:
        if note_date is None:
            return None
        year, inferred = note_date.year, "year"
    elif str(year) not in spelling and f"{year % 100:02}" in spelling:
        year, inferred = nearest_century(year, note_date), "century"
    return date(year, parts.month or 1, parts.day or 1), precision, inferred


def _relative(parts: Any, note_date: date | None) -> tuple[date, Precision, Inferred] | None:
    if note_date is None:
        return None
    sign = -1 if parts.direction == "past" else 1
    months = sign * (12 * (parts.year or 0) + (parts.month or 0))
    if parts.year is not None or parts.month is not None:
        year, month = divmod(12 * note_date.year + note_date.month - 1 + months, 12)
        return date(year, month + 1, 1), "year" if parts.month is None else "month", "note"
    if parts.week is None and parts.day is None:
        return None
    return note_date + timedelta(sign * (7 * (parts.week or 0) + (parts.day or 0))), "day", "note"
