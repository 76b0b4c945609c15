"""What can be said of some notes before a model is trained: their dates, and those that the seeds pick."""

from recipe.core.sql import identifier, quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.settings import ISO_LENGTHS, EventDatesRecipe


def create_unscored(work: Workspace, recipe: EventDatesRecipe) -> None:
    """Needs `mentions`, and `seeded` if there are seeds. Creates `offers`, `scored` with no score, and no results."""
    scores = ", ".join(f"NULL::DOUBLE AS {identifier(f'p_{name}')}" for name in recipe.events)
    work.db.execute(f"CREATE VIEW scored AS SELECT *, {scores} FROM mentions")
    work.db.execute(_NO_RESULTS)
    offers = [
        _OFFERS.format(
            name=quoted(name),
            shortest=ISO_LENGTHS[event.precision],
            is_seeded=_IS_SEEDED.format(name=quoted(name)) if event.seeds else "NULL::BOOLEAN",
        )
        for name, event in recipe.events.items()
    ]
    work.db.execute(f"CREATE VIEW offers AS {' UNION ALL '.join(offers)}")


_NO_RESULTS = """
CREATE VIEW results AS
SELECT person_id, '' AS event_type, date AS event_date, 'text' AS source, NULL::DOUBLE AS confidence, note_id, start,
    "end", NULL::TEXT AS conflicting_text_date
FROM mentions LIMIT 0"""

_IS_SEEDED = """EXISTS (
    FROM seeded s WHERE (s.person_id, s.note_id, s.start, s.event_type) = (m.person_id, m.note_id, m.start, {name}))"""

_OFFERS = """
SELECT person_id, note_id, start, "end", {name} AS question, date AS value, {is_seeded} AS is_seeded
FROM mentions m WHERE NOT planned AND NOT family AND length(date) >= {shortest}"""
