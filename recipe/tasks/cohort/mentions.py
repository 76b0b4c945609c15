"""Every mention of a criterion in a batch of notes, with its value and its date where the criterion needs them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import date
from functools import cached_property

import pyarrow as pa

from recipe.engine.scanner import QUALIFIERS, Match, Plan, Scanner
from recipe.tasks.cohort.settings import FROM_GOLD, CohortRecipe, Criterion
from recipe.text.dates import FoundDate, find_dates
from recipe.text.quantities import measured
from recipe.text.sentences import sentence_around

MENTIONS = pa.schema(
    {
        "person_id": pa.string(),
        "note_id": pa.string(),
        "note_date": pa.date32(),
        "start": pa.int32(),
        "end": pa.int32(),
        "criterion": pa.string(),
        "rule": pa.int32(),
        "term": pa.string(),
        "value": pa.float64(),
        "low": pa.float64(),  # of a range, whose upper end is the value
        "comparator": pa.string(),
        "date": pa.string(),
        "section": pa.string(),
        **dict.fromkeys(QUALIFIERS, pa.bool_()),
        "set_aside": pa.string(),
    }
)
_EARLIER = re.compile(r"\b(?:from|previously|was|baseline|versus|vs|contre)\W{1,3}\Z", re.IGNORECASE)
_NEXT_ITEM = re.compile(r",|\b(?:and|then|et|puis)\b", re.IGNORECASE)
_NOW = re.compile(r"\b(?:now|today|currently|actuellement|aujourd|ce jour)\b", re.IGNORECASE)
_SINCE = re.compile(r"\s+(?:since|depuis(?: le)?)\s+", re.IGNORECASE)
_ENDED = re.compile(r"\b(?:off|quit|stop\w*|discontinu\w*|abstin\w*|sober|clean|sevr\w*|arr[eê]t\w*)\b", re.IGNORECASE)


class MentionFinder:
    def __init__(self, recipe: CohortRecipe, plan: Plan) -> None:
        self._language, self._graph = plan.language, recipe.graph
        # Sections that are chosen from gold apply later, so that choosing them needs no second scan.
        searches = {
            name: search.model_copy(update={"sections": []}) if search.sections == [FROM_GOLD] else search
            for name, search in plan.searches.items()
        }
        self._scanner = Scanner(Plan(plan.language, searches, plan.vocabulary, plan.habits))

    def __call__(self, notes: pa.Table) -> pa.Table:
        rows = []
        columns = (notes[name].to_pylist() for name in ("person_id", "note_id", "note_date", "text", "date_order"))
        for person, note, note_date, text, date_order in zip(*columns, strict=True):
            dates = _Dates(text, self._language, note_date, date_order)
            for match in self._scanner.scan(text):
                name, _, rule = match.search.partition("/rule ")
                criterion = self._graph[name][0]
                flags = [getattr(match.qualifiers, qualifier) for qualifier in QUALIFIERS]
                wants_last = criterion.value is not None and criterion.value.which == "last"
                is_timed = wants_last or criterion.within
                for place, (first, last, *value) in enumerate(self._values(text, match, criterion)):
                    start, end = min(match.start, first), max(match.end, last)
                    when = dates.nearest(first, last) if is_timed else None
                    if is_timed and not when and not place and criterion.value:
                        when = dates.nearest(start, end)
                    is_earlier = wants_last and place and not when and _EARLIER.search(text, match.end, first)
                    set_aside = match.set_aside or ("earlier value" if is_earlier else None)
                    what = name, int(rule) if rule else None, match.term, *value, when, match.section.label
                    rows.append((person, note, note_date, start, end, *what, *flags, set_aside))
        return pa.table(list(zip(*rows, strict=True)), MENTIONS) if rows else MENTIONS.empty_table()

    def _values(
        self, text: str, match: Match, criterion: Criterion
    ) -> Iterator[tuple[int, int, float | None, float | None, str | None]]:
        if criterion.value is None:
            yield match.start, match.end, None, None, None
            return
        for found in measured(text, match.start, match.end, criterion.value.measure, self._language):
            if found.is_plausible:
                yield found.start, found.end, found.value, found.low, found.comparator or None


class _Dates:
    """A note's dates, read only if a match needs one."""

    def __init__(self, text: str, language: str, note_date: date | None, date_order: str) -> None:
        self._text, self._arguments = text, (language, note_date, date_order)

    @cached_property
    def _found(self) -> list[FoundDate]:
        return find_dates(self._text, *self._arguments)

    def nearest(self, start: int, end: int) -> str | None:
        """The date in the match's sentence. In a list such as "MI 2004, stent 2019", the one in its own item."""
        text, found = self._text, self._found
        left, right = sentence_around(text, start, end)
        near = found[bisect_left(found, (left,)) : bisect_left(found, (right,))]

        def between(when: FoundDate) -> str:
            return text[end : when.start] if when.start >= end else text[when.end : start]

        def is_own(when: FoundDate) -> bool:
            """A date that opens the sentence speaks for all of it."""
            gap = between(when).strip(" ,")
            if when.start < start and _NOW.search(f"{gap} {text[end:right].partition(',')[0]}"):
                return False
            return ";" not in gap and ("," not in gap or (when.start < start and when.start - left < 12))

        def distance(when: FoundDate) -> tuple[bool, int]:
            return _NEXT_ITEM.search(between(when)) is not None, len(between(when))

        nearest = min(filter(is_own, near), key=distance, default=None)
        if nearest is None or (
            nearest.start >= end and _SINCE.fullmatch(between(nearest)) and not _ENDED.search(text, left, start)
        ):
            return None  # what has gone on since a date still holds on the note's
        return nearest[2]
