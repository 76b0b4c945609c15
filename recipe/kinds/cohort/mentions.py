"""Every mention of a criterion in a note, with its value and its date where the criterion needs them."""

from collections.abc import Iterator

import pyarrow as pa

from recipe.core.tables import mention_schema
from recipe.find.measure_settings import MeasureSettings
from recipe.find.memos import WrittenNote
from recipe.find.note_dates import NoteDates
from recipe.find.pasted import EarlierNotes
from recipe.find.scanner import Match, Plan, Scanner
from recipe.find.settings import Search
from recipe.kinds.cohort.settings import FROM_GOLD, CohortRecipe
from recipe.kinds.cohort.timing import period_of
from recipe.kinds.cohort.values import needs_dates, value_columns, wants_last

MENTIONS = mention_schema(
    "criterion",
    value=pa.float64(),  # of a measure, in the recipe's unit
    low=pa.float64(),  # of a range, whose upper end is the value
    comparator=pa.string(),
    normal_low=pa.float64(),  # these six, only where a limit is a multiple of the normal
    normal_high=pa.float64(),
    multiple=pa.float64(),  # that the note gives, with or without a value
    multiple_low=pa.float64(),
    multiple_comparator=pa.string(),
    multiple_of=pa.string(),  # ULN or LLN
    recency=pa.int8(),  # what its words say of its time, where the last value decides
    end_date=pa.string(),  # of a period that starts at `date`
    open_ended=pa.bool_(),  # it may reach any day from `date` to the note's
    rule=pa.int32(),
    term=pa.string(),
    section=pa.string(),
)


def finder_settings(recipe: CohortRecipe) -> dict[str, object]:
    """All that `MentionFinder` reads of a recipe. Limits, weights, durations and logic apply later."""
    settings: dict[str, object] = {}
    for name, search in recipe.searches().items():
        criterion = recipe.graph[recipe.owners[name].criterion].criterion
        settings[name] = {
            "search": search.model_dump(include=set(Search.model_fields)),
            "measure": criterion.value and criterion.value.model_dump(include=set(MeasureSettings.model_fields)),
            "reads_normals": bool(criterion.value and criterion.value.normal_limits),
            "wants_last": wants_last(criterion),
            "has_window": bool(criterion.within),
        }
    return settings


class MentionFinder:
    def __init__(self, recipe: CohortRecipe, plan: Plan, dates_all: bool = False) -> None:
        """With `dates_all`, the criteria that have no window are dated too."""
        self._dates_all = dates_all
        self._language = plan.language
        self._graph = recipe.graph
        self._owners = recipe.owners
        searches = dict(plan.searches)
        for name, search in searches.items():
            if search.sections == [FROM_GOLD]:  # they apply later, so that choosing them needs no second scan
                searches[name] = search.model_copy(update={"sections": []})
        self._scanner = Scanner(Plan(plan.language, searches, plan.vocabulary, plan.habits))

    def __call__(self, note: WrittenNote, earlier: EarlierNotes) -> Iterator[dict[str, object]]:
        dates = NoteDates(note.text, self._language, note.note_date, note.date_order, earlier)
        for match in self._scanner.scan(note.text):
            yield from self._mentions(note.text, match, dates)

    def _mentions(self, text: str, match: Match, dates: NoteDates) -> Iterator[dict[str, object]]:
        """The match itself or, for a measure, each of its plausible values."""
        owner = self._owners[match.search]
        criterion = self._graph[owner.criterion].criterion
        mention = {
            "criterion": owner.criterion,
            "rule": owner.rule,
            "start": match.start,
            "end": match.end,
            "term": match.term,
            "section": match.section.label,
            "set_aside": match.set_aside or None,
            **match.qualifiers._asdict(),
        }
        needs_date = self._dates_all or needs_dates(criterion)
        if criterion.value is None:
            if needs_date:
                mention |= period_of(dates, match)._asdict()
            yield mention
            return
        for columns in value_columns(text, match, criterion, dates if needs_date else None, self._language):
            yield mention | columns
