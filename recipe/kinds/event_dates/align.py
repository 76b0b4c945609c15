"""The site's events, and the label that each written date gets from them and from the other sources."""

from collections.abc import Sequence

import pyarrow as pa

from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.on_mentions import OnMentions
from recipe.kinds.event_dates.settings import ISO_LENGTHS, EventDatesRecipe
from recipe.kinds.event_dates.table_dates import TableDates
from recipe.supervise.settle import settle
from recipe.supervise.source import LabelSource, Rank


def load_events(work: Workspace, recipe: EventDatesRecipe, complete_types: set[str]) -> None:
    """Creates `event_types` and `events`: the site's distinct events of the recipe's types, in any letter case."""
    complete = {name.lower() for name in complete_types}
    priority = recipe.labels.priority
    types = [
        {
            "event_type": name,
            "position": position,
            "keep": event.keep,
            "shortest_date": ISO_LENGTHS[event.precision],
            "complete": name.lower() in complete,
            "priority": priority.index(name) if name in priority else len(priority),
        }
        for position, (name, event) in enumerate(recipe.events.items())
    ]
    work.db.register("event_types", pa.Table.from_pylist(types))
    work.db.execute("""
        CREATE OR REPLACE TABLE events AS
        SELECT DISTINCT person_id, t.event_type, event_date,
            first_day(event_date) AS first_day, last_day_of(event_date) AS last_day
        FROM site_events e JOIN event_types t ON lower(e.event_type) = lower(t.event_type)""")


def align(work: Workspace, recipe: EventDatesRecipe, sources: Sequence[LabelSource] = ()) -> None:
    """Settles the votes of the table and of `sources`.

    Creates `labels`, with a row for each event type and each mention that can be learned from; `trusted_labels`,
    without those of seeds and noisy sources; `gold`, the dates that gold gives; and `partly_labelled`, the patients
    with a trusted label from neither gold nor the table.
    """
    settle(work, [TableDates(recipe), *map(OnMentions, sources)], on_mentions=True)
    work.db.execute(_LABELS)


_LABELS = f"""
CREATE OR REPLACE VIEW labels AS
SELECT person_id, note_id, start, event_type, position, label, weight, source, rank
FROM winning_votes JOIN event_types ON question = event_type
WHERE note_id IS NOT NULL;

CREATE OR REPLACE VIEW trusted_labels AS FROM labels WHERE rank > {Rank.NOISY:d};

CREATE OR REPLACE TABLE gold AS
SELECT person_id, question AS event_type, value AS event_date
FROM votes WHERE rank = {Rank.GOLD:d} AND note_id IS NULL AND label;

CREATE OR REPLACE TABLE partly_labelled AS
SELECT DISTINCT person_id FROM trusted_labels ANTI JOIN gold USING (person_id) WHERE source != '{TableDates.name}'"""
