import pyarrow as pa
import pytest

from recipe.kinds.event_dates.align import load_events
from recipe.kinds.event_dates.settings import EventDatesRecipe


@pytest.fixture
def with_events(work):
    """Load table events under a recipe of biopsies and surgeries, and return that recipe."""

    def load(events, keep="best", complete=(), precision="year", **settings):
        types = {"biopsy": {"keep": keep, "precision": precision}, "surgery": {"keep": keep}}
        recipe = EventDatesRecipe(name="test", task="event_dates", events=types, **settings)
        columns = pa.schema(dict.fromkeys(("person_id", "event_type", "event_date"), pa.string()))
        rows = [dict(zip(columns.names, event, strict=True)) for event in events]
        work.db.register("site_events", pa.Table.from_pylist(rows, columns))
        load_events(work, recipe, set(complete))
        return recipe

    return load
