"""From one patient's mentions to the series of each variable that keeps one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from recipe.core.question import NO
from recipe.core.tables import SERIES
from recipe.kinds.variables.merge import Merger
from recipe.kinds.variables.outcomes import FAILED_CHECK, Outcome, as_mentions, in_order_written
from recipe.kinds.variables.reading import BOUND, IN_ERROR, OTHER_VALUE
from recipe.kinds.variables.series.amendments import amended
from recipe.kinds.variables.series.columns import SERIES_COLUMNS
from recipe.kinds.variables.series.places import Place
from recipe.kinds.variables.series.repeats import without_repeats
from recipe.kinds.variables.series.times import Time
from recipe.kinds.variables.series.values import Value
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.variable import Variable

SERIES_ROWS = pa.schema(
    [
        *SERIES,
        pa.field("low", pa.float64()),  # of a range, whose upper end is the value
        pa.field("total", pa.int32()),  # of a count
        pa.field("dated_by", pa.string()),  # text or note
        pa.field("note_date", pa.date32()),
    ]
)


class SeriesBuilder:
    def __init__(self, recipe: VariablesRecipe, merger: Merger) -> None:
        self._variables = {name: variable for name, variable in recipe.variables.items() if variable.series}
        self._needed = pa.array(sorted(recipe.needed_by_series()), pa.string())
        self._merger = merger
        self._has_rules = any(one.rules or one.total_of or one.prevails for one in self._variables.values())

    def __call__(self, mentions: pa.Table, notes: pa.Table) -> pa.Table:
        if not self._variables:
            return SERIES_ROWS.empty_table()
        rows: list[dict[str, object]] = []
        for _, values in groupby(self._values(mentions, notes), lambda value: value.mention.person_id):
            rows += map(_row, self._of_patient(list(values)))
        return pa.Table.from_pylist(rows, SERIES_ROWS)

    def _values(self, mentions: pa.Table, notes: pa.Table) -> Iterator[Value]:
        """Patient by patient, in the order written."""
        counts = pc.is_in(mentions["set_aside"].fill_null(""), pa.array(["", BOUND, OTHER_VALUE, IN_ERROR]))
        is_needed = pc.is_in(mentions["variable"], self._needed)
        mentions = in_order_written(mentions.filter(pc.and_(is_needed, pc.or_(counts, mentions["is_denial"]))), "end")
        columns = zip(*(mentions[name].to_pylist() for name in SERIES_COLUMNS), strict=True)
        for mention, cells in zip(as_mentions(mentions, notes), columns, strict=True):
            if mention.set_aside == OTHER_VALUE:
                mention = mention._replace(set_aside=BOUND if mention.comparator else None)
            yield Value(mention, Time(*cells[: len(Time._fields)]), Place(*cells[len(Time._fields) :]))

    def _of_patient(self, values: list[Value]) -> Iterator[Value]:
        in_error = [value for value in values if value.mention.set_aside == IN_ERROR]
        by_variable: dict[str, list[Value]] = defaultdict(list)
        for sample in _by_sample([value for value in values if value.mention.set_aside != IN_ERROR]):
            outcomes = self._merger.merge(value.mention for value in sample) if self._has_rules else {}
            for name, variable in self._variables.items():
                by_variable[name] += _of_sample(name, variable, sample, outcomes)
        for name, of_variable in by_variable.items():
            of_variable.sort(key=_order_written)
            distinct = without_repeats(of_variable, self._merger.rank_of(name))
            yield from amended(distinct, [value for value in in_error if value.mention.variable == name])


def _by_sample(values: list[Value]) -> Iterator[list[Value]]:
    """The values that one note gives for the same date, side and specimen."""
    samples: dict[object, list[Value]] = defaultdict(list)
    for value in values:
        samples[value.mention.note_id, value.time.date, value.place].append(value)
    return iter(samples.values())


def _of_sample(name: str, variable: Variable, sample: list[Value], outcomes: Mapping[str, Outcome]) -> list[Value]:
    """The variable's rules apply to each sample by itself."""
    written = [value for value in sample if value.mention.variable == name]
    numbered = [value for value in written if value.mention.set_aside != BOUND]
    if variable.type == "count" and any(value.mention.value != "0" for value in numbered):
        written = numbered  # "involved, in 2 of 4" is one count
    outcome = outcomes.get(name, Outcome())
    if outcome.reason == FAILED_CHECK:
        return []
    kept = outcome.kept
    if kept and not kept.is_denial and kept.value != variable.several and variable.keep != "sum":
        is_written = any(value.mention.value == kept.value and not value.mention.is_denial for value in written)
        if outcome.reason in ("derived", "prevails") or not is_written:
            return [_with_mention(sample, outcome)]
    if kept and not written:
        return [_with_mention(sample, outcome)]
    decided = [value for value in written if value.mention.value != variable.undecided and not value.mention.is_denial]
    return decided or [_as_no(value) if value.mention.is_denial else value for value in written]


def _with_mention(sample: list[Value], outcome: Outcome) -> Value:
    kept = outcome.kept
    assert kept
    return next(value for value in sample if value.mention.start == kept.start)._replace(mention=kept)


def _as_no(denial: Value) -> Value:
    return denial._replace(mention=denial.mention._replace(value=NO))


def _order_written(value: Value) -> tuple[str, str, int, int]:
    mention = value.mention
    return str(mention.note_date or ""), mention.note_id, mention.start, mention.end


def _row(value: Value) -> dict[str, object]:
    return value.mention._asdict() | value.time._asdict() | value.place._asdict() | {"question": value.mention.variable}
