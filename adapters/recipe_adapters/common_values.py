"""Counts the commonest codes and types of a source, in bounded memory."""

from collections import Counter, defaultdict

import pyarrow as pa

from recipe_adapters.cells import as_text

_FIELDS = ("note_type", "event_type", "code", "concept_id")
_KEPT = 10_000  # past twice as many distinct values the rarest are forgotten, so counts become lower bounds
_LONGEST = 100


class CommonValues:
    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, cells: dict[str, pa.Array]) -> None:
        for field in _FIELDS:
            if field not in cells:
                continue
            found, counts = cells[field].value_counts(), self.counts[field]
            values = as_text(found.field("values"), field).to_pylist()
            for value, count in zip(values, found.field("counts").to_pylist(), strict=True):
                if value and not value.isspace():
                    counts[value.strip()[:_LONGEST]] += count
            if len(counts) > 2 * _KEPT:
                self.counts[field] = Counter(dict(counts.most_common(_KEPT)))

    def commonest(self, most: int) -> dict[str, list[tuple[str, int]]]:
        return {field: counts.most_common(most) for field, counts in self.counts.items() if counts}
