"""Labels that training or the model disagrees with. They often reveal errors in the site's tables."""

from pathlib import Path

from recipe.core.checksums import is_intact
from recipe.core.sql import identifier
from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.settings import EventDatesRecipe

_SURELY_NOT, _SURELY = 0.02, 0.9


def list_suspects(work: Workspace, recipe: EventDatesRecipe, rejected: Path) -> None:
    """Creates `suspect_labels`. `rejected` holds what O2U dropped or LRT changed."""
    if is_intact(rejected):
        work.view("rejected", [rejected])
    else:
        work.db.execute("CREATE OR REPLACE VIEW rejected AS FROM mentions LIMIT 0")
    probabilities = ", ".join(identifier(f"p_{name}") for name in recipe.events)
    work.db.execute(f"""
        CREATE OR REPLACE TABLE suspect_labels AS
        WITH judged AS (
            SELECT person_id, event_type, date, note_id, start, "end", label, weight,
                [{probabilities}][position + 1] AS probability, rejected.start IS NOT NULL AS is_rejected
            FROM trusted_labels JOIN scored USING (person_id, note_id, start)
            LEFT JOIN (SELECT person_id, note_id, start FROM rejected) rejected USING (person_id, note_id, start)),
        explained AS (
            SELECT * EXCLUDE (weight, is_rejected),
                CASE
                    WHEN is_rejected AND label != (probability > 0.5) THEN 'rejected in training'
                    WHEN label AND length(date) = 10 AND max(probability) OVER same_date < {_SURELY_NOT}
                        THEN 'not written as this event'
                    WHEN NOT label AND weight = 1 AND probability > {_SURELY} THEN 'written as this event'
                END AS reason
            FROM judged WINDOW same_date AS (PARTITION BY person_id, event_type, date))
        FROM explained WHERE reason IS NOT NULL""")
