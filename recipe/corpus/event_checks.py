"""Event types that nothing supplies or that are misspelt, and table dates whose day and month are swapped."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from recipe.corpus.reading import Corpus
from recipe.engine.workspace import Workspace
from recipe_adapters.ledger import MAX_BAD_SHARE
from recipe_adapters.problems import Problem, Severity, shape
from recipe_adapters.site import Site


def event_type_problems(
    site: Site,
    names: Sequence[str],
    corpus: Corpus,
    work: Workspace,
    for_training: bool,
    optional: Collection[str] = (),
) -> Iterator[Problem]:
    """Looks at all the site's events, even when its notes are sampled. The `optional` types need no source."""
    supplied = {row["name"]: row for row in work.rows(_SUPPLIED)}
    slips = work.rows(_SLIPS, names=[name.lower() for name in names])
    for name in names:
        place, found = f"event {name}", supplied.get(name.lower())
        # Two letters apart is often another word (rebiopsy), so it is offered only for a type that is missing.
        close = [slip for slip in slips if slip["name"] == name.lower() and (slip["distance"] < 2 or not found)]
        if close:
            yield _slip_problem(place, close, found["events"] if found else 0, for_training)
        elif not found and for_training and name not in optional and not _may_be_unread(name, site, corpus):
            source = "source that could be read" if corpus.failed("events") else "source"
            message = (
                f"the class is empty: the recipe needs this event type and no {source} supplies it. Add an event "
                "source, `seeds` or a `teacher` to read its description, or use `recipe predict` with a trained model."
            )
            yield Problem("event-type-missing", "error", place, message)
        if found and not found["with_notes"] and for_training and not corpus.failed("notes"):
            message = (
                f"the class is empty: none of its patients, with ids shaped {shape(found['person_id'])}, has a note. "
                "Check that person_id is the same id in both."
            )
            yield Problem("empty-class", "error", place, message)


def _may_be_unread(name: str, site: Site, corpus: Corpus) -> bool:
    """Whether the type is likely in a source that failed, whose own error says enough."""
    for position, rows in corpus.failed("events").items():
        source = site.events[position]
        declared = {kind.lower() for kind in (*source.codes, *source.concepts, source.fixed.get("event_type")) if kind}
        if name.lower() in declared or not (declared or rows):
            return True
    return False


def _slip_problem(place: str, slips: list[dict[str, Any]], exact: int, for_training: bool) -> Problem:
    ignored = sum(slip["events"] for slip in slips)
    surely_the_same = sum(slip["events"] for slip in slips if not slip["distance"])
    is_error = surely_the_same > MAX_BAD_SHARE * (exact + ignored) or (for_training and not exact)
    cause = "a letter or two" if slips[0]["distance"] else "accents, spaces or dashes"
    message = (
        f"events of a type shaped {shape(slips[0]['written'])} are ignored, though it differs from this one only by "
        f"{cause}. If it is the same, list it under the source's `codes`, with that column as `code`."
    )
    return Problem("event-type-misspelt", "error" if is_error else "warning", place, message, ignored)


def swap_problems(work: Workspace) -> Iterator[Problem]:
    """Finds a swap even when every value parses: the swapped dates are then the ones that the notes write."""
    for found in work.rows(_SWAPS):
        if found["swapped"] < 3 + 3 * found["by_chance"] or found["swapped"] < MAX_BAD_SHARE * found["straight"]:
            continue
        severity: Severity = "error" if 3 * found["swapped"] >= found["straight"] else "warning"
        message = (
            f"day and month look swapped: {found['swapped']:,} of these dates are written in the patient's notes only "
            f"once swapped, against {found['straight']:,} as they are. Check the date_order of this source and of the "
            "notes; if a spreadsheet swapped them, export them again."
        )
        yield Problem("swapped-table-dates", severity, found["place"], message)


_SUPPLIED = """
SELECT lower(event_type) AS name, count(*) AS events, min(person_id) AS person_id,
    count(*) FILTER (person_id IN (SELECT person_id FROM patients_with_notes)) AS with_notes
FROM read_events GROUP BY ALL"""

# Names that differ by a digit (dose 1, dose 2) are different events.
_SLIPS = r"""
WITH types AS (
    SELECT lower(event_type) AS lowered, min(event_type) AS written, count(*) AS events FROM read_events GROUP BY ALL),
compared AS (
    SELECT name, written, events, regexp_replace(strip_accents(name), '[^\pL\d]', '', 'g') AS wanted,
        regexp_replace(strip_accents(left(lowered, 100)), '[^\pL\d]', '', 'g') AS given
    FROM types, unnest($names) AS recipe(name) WHERE NOT list_contains($names, lowered))
SELECT name, written, events, damerau_levenshtein(wanted, given) AS distance FROM compared
WHERE distance <= least(2, length(wanted) // 3)
    AND regexp_replace(wanted, '\D', '', 'g') = regexp_replace(given, '\D', '', 'g')
ORDER BY distance, events DESC, written"""

# Chance is how often a swapped date matches once moved by a week or two. Relative dates prove nothing.
_SWAPS = """
WITH written AS (
    SELECT DISTINCT person_id, date::DATE AS day FROM mentions
    WHERE "precision" = 'day' AND inferred NOT IN ('note', 'previous', 'implied')),
dated AS (
    SELECT 'event ' || event_type AS place, person_id, first_day AS day FROM events WHERE first_day = last_day
    UNION SELECT 'notes, column note_date', person_id, note_date FROM note_index),
swappable AS (
    SELECT *, make_date(year(day), least(day(day), 12), month(day)) AS swap
    FROM dated WHERE day(day) <= 12 AND day(day) != month(day)),
tried AS (
    SELECT place, bool_or(w.day = s.day) AS straight, bool_or(w.day = swap) AS swapped,
        count(*) FILTER (abs(w.day - swap) IN (7, 14)) / 4 AS by_chance
    FROM swappable s JOIN written w USING (person_id) GROUP BY place, person_id, s.day)
SELECT place, count(*) FILTER (straight AND NOT swapped) AS straight,
    count(*) FILTER (swapped AND NOT straight) AS swapped,
    coalesce(sum(by_chance) FILTER (NOT straight), 0) AS by_chance
FROM tried GROUP BY place ORDER BY place"""
