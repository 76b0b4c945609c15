"""What the alignment found, and whether a model can be learned from it."""

import math
from collections.abc import Iterator
from typing import Any

from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe_adapters.problems import Problem

RARE_PATIENTS = 100
OFFSET_DAYS = 7
_SIGNIFICANCE = 0.01
_ENOUGH_TO_TEST = 20  # a class with fewer events is tested only together with the others
_DECOY_WEEKS = [-4, -3, -2, -1, 1, 2, 3, 4]


def describe_alignment(work: Workspace, recipe: EventDatesRecipe) -> dict[str, Any]:
    work.db.execute(_DAYS)
    tolerance = recipe.labels.tolerance_days
    stride = 7 * (2 * tolerance // 7 + 1)  # whole weeks, clear of the tolerance
    decoys = [weeks * stride for weeks in _DECOY_WEEKS]
    classes = {row.pop("event_type"): row for row in work.rows(_CLASSES, tolerance=tolerance, decoys=decoys)}
    for found in classes.values():
        found |= _against_chance(found) | {"offsets": [0] * (2 * OFFSET_DAYS + 1)}
        found["rare"] = found["positive_patients"] < RARE_PATIENTS
    for row in work.rows(_OFFSETS, reach=OFFSET_DAYS):
        classes[row["event_type"]]["offsets"][row["days"] + OFFSET_DAYS] = row["events"]
    keys = ("days", "matched", "decoys", "decoys_matched")
    pooled = {key: sum(found[key] for found in classes.values()) for key in keys}
    return {"classes": classes, "pooled": pooled | _against_chance(pooled), **work.row(_TOTALS)}


def alignment_problems(alignment: dict[str, Any]) -> Iterator[Problem]:
    classes = alignment["classes"]
    for name, found in classes.items():
        yield from _class_problems(name, found)
    if not all(found["positives"] for found in classes.values()):
        return
    if not alignment["unmatched"]:
        message = (
            'the negative class ("other") is empty: every date in the notes of patients with a table row matches an '
            "event, so there is nothing to tell events from. Include notes that hold other dates."
        )
        yield Problem("empty-class", "error", "labels", message)
    tested = any(found["days"] >= _ENOUGH_TO_TEST for found in classes.values())
    if not alignment["pooled"]["days"]:
        message = "no table date has a day, so the matches cannot be tested against chance. Export whole dates."
        yield Problem("no-table-days", "error", "labels", message)
    elif not tested and alignment["pooled"]["p_value"] > _SIGNIFICANCE:
        yield _chance_problem("labels", alignment["pooled"])


def _class_problems(name: str, found: dict[str, Any]) -> Iterator[Problem]:
    place = f"event {name}"
    if not found["events"]:
        message = (
            "the class is empty: the recipe needs this event type and no source supplies it. Add an event source, "
            "or use `recipe predict` with a trained model."
        )
        yield Problem("event-type-missing", "error", place, message)
    elif not found["events_with_notes"]:
        message = "the class is empty: none of its patients has a note. Check that person_id is the same id in both."
        yield Problem("empty-class", "error", place, message)
    elif found["matched"] and not found["positives"]:
        message = (
            "the class is empty: its dates are in the notes, but the recipe's labels.priority or labels.written_once "
            "leaves none. The paper's methods set both; change them in the recipe."
        )
        yield Problem("empty-class", "error", place, message)
    elif not found["positives"]:
        message = f"the class is empty: no date in the notes matches one of its table dates. {_remedy(found)}"
        yield Problem("empty-class", "error", place, message)
    elif found["days"] >= _ENOUGH_TO_TEST and found["p_value"] > _SIGNIFICANCE:
        yield _chance_problem(place, found)
    elif found["rare"]:
        message = f"a rare class: fewer than {RARE_PATIENTS} patients have a match. It is trained; check its results."
        yield Problem("rare-class", "warning", place, message)


def _chance_problem(place: str, found: dict[str, Any]) -> Problem:
    message = (
        f"matches are no better than chance: {found['match_rate']:.0%} of table dates are written in the notes, "
        f"and {found['chance_rate']:.0%} of dates a few weeks away (p = {found['p_value']:.2f}). {_remedy(found)}"
    )
    return Problem("no-better-than-chance", "error", place, message)


def _remedy(found: dict[str, Any]) -> str:
    offsets = found.get("offsets", [0])
    if max(offsets) > max(found["days"] / 4, found["matched"]):
        days = abs(offsets.index(max(offsets)) - OFFSET_DAYS)
        return f"Many are {days} day(s) apart: check the time zone, or set labels.tolerance_days in the recipe."
    return "Check date_order, the date column, and that notes and tables use the same patient ids and date shift."


def _against_chance(found: dict[str, Any]) -> dict[str, float]:
    """A binomial test, where chance is how often the same dates match once moved by a few weeks."""
    chance = (found["decoys_matched"] + 1) / (found["decoys"] + 2)
    return {
        "match_rate": found["matched"] / max(found["days"], 1),
        "chance_rate": found["decoys_matched"] / max(found["decoys"], 1),
        "p_value": binomial_tail(found["matched"], found["days"], chance),
    }


def binomial_tail(successes: int, trials: int, chance: float) -> float:
    """The probability of that many successes or more."""

    def exactly(k: int) -> float:
        ways = math.lgamma(trials + 1) - math.lgamma(k + 1) - math.lgamma(trials - k + 1)
        return math.exp(ways + k * math.log(chance) + (trials - k) * math.log1p(-chance))

    mean, reach = int(trials * chance), 20 * math.isqrt(trials) + 20  # terms further out are below float precision
    terms = range(max(successes, mean - reach), min(trials, max(successes, mean) + reach) + 1)
    return min(1.0, math.fsum(map(exactly, terms)))


_DAYS = """
CREATE OR REPLACE TABLE written_days AS
SELECT DISTINCT person_id, first_day AS day FROM labelled_mentions WHERE "precision" = 'day';
CREATE OR REPLACE TABLE table_days AS
SELECT person_id, event_type, first_day AS day FROM events SEMI JOIN note_index USING (person_id)
WHERE first_day = last_day"""

# A decoy that lands on another event of the same type (weekly treatments) is no chance match, so it is left out.
_CLASSES = """
WITH moved AS (
    SELECT person_id, event_type, shift, day + shift::INTEGER AS day
    FROM table_days, unnest([0] || $decoys) AS shifts(shift)),
tried AS (
    SELECT event_type, shift, EXISTS (
        FROM written_days w WHERE w.person_id = m.person_id AND abs(w.day - m.day) <= $tolerance) AS hit
    FROM moved m
    WHERE shift = 0 OR NOT EXISTS (
        FROM table_days t
        WHERE (t.person_id, t.event_type) = (m.person_id, m.event_type) AND abs(t.day - m.day) <= $tolerance)),
rates AS (
    SELECT event_type, count(*) FILTER (shift = 0) AS days, count(*) FILTER (shift = 0 AND hit) AS matched,
        count(*) FILTER (shift != 0) AS decoys, count(*) FILTER (shift != 0 AND hit) AS decoys_matched
    FROM tried GROUP BY ALL),
supplied AS (
    SELECT event_type, count(*) AS events,
        count(*) FILTER (person_id IN (SELECT person_id FROM note_index)) AS events_with_notes
    FROM events GROUP BY ALL),
clashes AS (
    SELECT event_type, count(*) AS same_day_clashes
    FROM (FROM table_days QUALIFY count(*) OVER (PARTITION BY person_id, day) > 1) GROUP BY ALL),
silver AS (
    SELECT event_type, count(*) FILTER (label) AS positives,
        count(DISTINCT person_id) FILTER (label) AS positive_patients,
        count(*) FILTER (NOT label AND weight = 1) AS negatives,
        count(*) FILTER (weight > 0 AND weight < 1) AS weak_negatives
    FROM labels GROUP BY ALL)
SELECT event_type, coalesce(COLUMNS(* EXCLUDE (event_type, position)), 0)
FROM (
    FROM (SELECT event_type, position FROM event_types) LEFT JOIN supplied USING (event_type)
    LEFT JOIN rates USING (event_type) LEFT JOIN clashes USING (event_type) LEFT JOIN silver USING (event_type))
ORDER BY position"""

_OFFSETS = """
SELECT event_type, days, count(*) AS events
FROM (
    SELECT event_type, w.day - t.day AS days FROM table_days t JOIN written_days w USING (person_id)
    WHERE abs(days) <= $reach
    QUALIFY row_number() OVER (PARTITION BY person_id, event_type, t.day ORDER BY abs(days), days) = 1)
GROUP BY ALL"""

_TOTALS = """
SELECT (SELECT count(*) FROM labelled_mentions) AS labelled_mentions,
    (SELECT count(DISTINCT person_id) FROM labelled_mentions) AS labelled_patients,
    count(*) FILTER (priority IS NOT NULL) AS matched, count(*) FILTER (NOT matched) AS unmatched
FROM examples"""
