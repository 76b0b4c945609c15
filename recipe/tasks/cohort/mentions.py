"""Every mention of a criterion in a batch of notes, with its value and its date where the criterion needs them."""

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
        "comparator": pa.string(),
        "date": pa.string(),
        "section": pa.string(),
        **dict.fromkeys(QUALIFIERS, pa.bool_()),
        "set_aside": pa.string(),
    }
)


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
                for start, end, *value in self._values(text, match, criterion):
                    is_timed = criterion.within or (criterion.value and criterion.value.which == "last")
                    when = dates.nearest(start, end) if is_timed else None
                    what = name, int(rule) if rule else None, match.term, *value, when, match.section.label
                    rows.append((person, note, note_date, start, end, *what, *flags, match.set_aside or None))
        return pa.table(list(zip(*rows, strict=True)), MENTIONS) if rows else MENTIONS.empty_table()

    def _values(
        self, text: str, match: Match, criterion: Criterion
    ) -> Iterator[tuple[int, int, float | None, str | None]]:
        if criterion.value is None:
            yield match.start, match.end, None, None
            return
        for found in measured(text, match.start, match.end, criterion.value.measure, self._language):
            if found.is_plausible:
                yield min(match.start, found.start), max(match.end, found.end), found.value, found.comparator or None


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
            return not ("," in gap or ";" in gap) or (when.start < start and when.start - left < 12)

        return min(filter(is_own, near), key=lambda when: len(between(when)), default=(0, 0, None))[2]
