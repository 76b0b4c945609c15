"""Every mention of a criterion in a batch of notes, with its value and its date where the criterion needs them."""

import re
from collections.abc import Iterator

import pyarrow as pa

from recipe.core.arrow import table_of
from recipe.find.measure_settings import MeasureSettings
from recipe.find.note_dates import NoteDates
from recipe.find.scanner import QUALIFIERS, Match, Plan, Scanner
from recipe.find.settings import Search
from recipe.kinds.cohort.settings import FROM_GOLD, CohortRecipe, Criterion
from recipe.text.quantities import measured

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


def finder_settings(recipe: CohortRecipe) -> dict[str, object]:
    """All that `MentionFinder` reads of a recipe. Limits, weights, durations and logic apply later."""
    settings: dict[str, object] = {}
    for name, search in recipe.searches().items():
        criterion = recipe.graph[recipe.owners[name][0]][0]
        value = criterion.value
        measure = value and (value.model_dump(include=set(MeasureSettings.model_fields)), value.which == "last")
        settings[name] = search.model_dump(include=set(Search.model_fields)), measure, bool(criterion.within)
    return settings


class MentionFinder:
    def __init__(self, recipe: CohortRecipe, plan: Plan) -> None:
        self._language, self._graph = plan.language, recipe.graph
        self._owners = recipe.owners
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
            dates = NoteDates(text, self._language, note_date, date_order)
            for match in self._scanner.scan(text):
                name, rule = self._owners[match.search]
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
                    what = name, rule, match.term, *value, when, match.section.label
                    rows.append((person, note, note_date, start, end, *what, *flags, set_aside))
        return table_of(rows, MENTIONS)

    def _values(
        self, text: str, match: Match, criterion: Criterion
    ) -> Iterator[tuple[int, int, float | None, float | None, str | None]]:
        if criterion.value is None:
            yield match.start, match.end, None, None, None
            return
        for found in measured(text, match.start, match.end, criterion.value.measure, self._language):
            if found.is_plausible:
                yield found.start, found.end, found.value, found.low, found.comparator or None
