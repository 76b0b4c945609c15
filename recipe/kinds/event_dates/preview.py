"""What the alignment found, and whether a model can be learned from it."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypedDict, cast

from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe_adapters.problems import Problem

RARE_PATIENTS = 100
OFFSET_DAYS = 7
_SIGNIFICANCE = 0.01
_ENOUGH_TO_TEST = 20  # a class with fewer events is tested only together with the others
_TESTED = ("days", "matched", "decoys", "decoys_matched")
_DECOY_WEEKS = [-4, -3, -2, -1, 1, 2, 3, 4]


class ChanceTest(TypedDict):
    """How often table days are written in the notes, beside decoys: the same days, moved by a few weeks."""

    days: int
    matched: int
    decoys: int
    decoys_matched: int
    match_rate: float
    chance_rate: float
    p_value: float


class ClassAlignment(ChanceTest):
    events: int
    events_with_notes: int
    same_day_clashes: int
    positives: int
    positive_patients: int
    negatives: int
    weak_negatives: int
    offsets: list[int]  # table days, by how far their nearest written day is, from -OFFSET_DAYS
    rare: bool


class Alignment(TypedDict):
    classes: dict[str, ClassAlignment]
    pooled: ChanceTest
    labelled_mentions: int
    labelled_patients: int
    matched: int
    unmatched: int


def describe_alignment(work: Workspace, recipe: EventDatesRecipe) -> Alignment:
    """Needs the tables that `align` creates."""
    work.db.execute(_DAYS)
    tolerance = recipe.labels.tolerance_days
    stride = 7 * (2 * tolerance // 7 + 1)  # whole weeks, clear of the tolerance
    decoys = [weeks * stride for weeks in _DECOY_WEEKS]
    classes = {row.pop("event_type"): row for row in work.rows(_CLASSES, tolerance=tolerance, decoys=decoys)}
    for counts in classes.values():
        counts.update(_against_chance(**{key: counts[key] for key in _TESTED}))
        counts["offsets"] = [0] * (2 * OFFSET_DAYS + 1)
        counts["rare"] = counts["positive_patients"] < RARE_PATIENTS
    for row in work.rows(_OFFSETS, reach=OFFSET_DAYS):
        classes[row["event_type"]]["offsets"][row["days"] + OFFSET_DAYS] = row["events"]
    pooled = _against_chance(**{key: sum(counts[key] for counts in classes.values()) for key in _TESTED})
    return cast(Alignment, {"classes": classes, "pooled": pooled, **work.row(_TOTALS)})


def alignment_problems(alignment: Alignment, taught_otherwise: Collection[str] = ()) -> Iterator[Problem]:
    """The events that are `taught_otherwise` need no table. One that they do have is checked."""
    classes = {
        name: counts
        for name, counts in alignment["classes"].items()
        if counts["events"] or name not in taught_otherwise
    }
    for name, counts in classes.items():
        yield from _class_problems(name, counts)
    if not classes or not all(counts["positives"] for counts in classes.values()):
        return
    if not alignment["unmatched"]:
        message = (
            'the negative class ("other") is empty: every date in the notes of patients with a table row matches an '
            "event, so there is nothing to tell events from. Include notes that hold other dates."
        )
        yield Problem("empty-class", "error", "labels", message)
    tested = any(counts["days"] >= _ENOUGH_TO_TEST for counts in classes.values())
    if not alignment["pooled"]["days"]:
        message = "no table date has a day, so the matches cannot be tested against chance. Export whole dates."
        yield Problem("no-table-days", "error", "labels", message)
    elif not tested and alignment["pooled"]["p_value"] > _SIGNIFICANCE:
        yield _chance_problem("labels", alignment["pooled"])


def _class_problems(name: str, counts: ClassAlignment) -> Iterator[Problem]:
    place = f"event {name}"
    if not counts["events"]:
        message = (
            "the class is empty: the recipe needs this event type and no source supplies it. Add an event source, "
            "or use `recipe predict` with a trained model."
        )
        yield Problem("event-type-missing", "error", place, message)
    elif not counts["events_with_notes"]:
        message = "the class is empty: none of its patients has a note. Check that person_id is the same id in both."
        yield Problem("empty-class", "error", place, message)
    elif counts["matched"] and not counts["positives"]:
        message = (
            "the class is empty: its dates are in the notes, but the recipe's labels.priority or labels.written_once "
            "leaves none. The paper's methods set both; change them in the recipe."
        )
        yield Problem("empty-class", "error", place, message)
    elif not counts["positives"]:
        message = "the class is empty: no date in the notes matches one of its table dates."
        yield Problem("empty-class", "error", place, f"{message} {_remedy(counts, counts['offsets'])}")
    elif counts["days"] >= _ENOUGH_TO_TEST and counts["p_value"] > _SIGNIFICANCE:
        yield _chance_problem(place, counts, counts["offsets"])
    elif counts["rare"]:
        message = f"a rare class: fewer than {RARE_PATIENTS} patients have a match. It is trained; check its results."
        yield Problem("rare-class", "warning", place, message)


def _chance_problem(place: str, counts: ChanceTest, offsets: Sequence[int] = (0,)) -> Problem:
    message = (
        f"matches are no better than chance: {counts['match_rate']:.0%} of table dates are written in the notes, "
        f"and {counts['chance_rate']:.0%} of dates a few weeks away (p = {counts['p_value']:.2f})."
    )
    return Problem("no-better-than-chance", "error", place, f"{message} {_remedy(counts, offsets)}")


def _remedy(counts: ChanceTest, offsets: Sequence[int]) -> str:
    if max(offsets) > max(counts["days"] / 4, counts["matched"]):
        days = abs(offsets.index(max(offsets)) - OFFSET_DAYS)
        return f"Many are {days} day(s) apart: check the time zone, or set labels.tolerance_days in the recipe."
    return "Check date_order, the date column, and that notes and tables use the same patient ids and date shift."


def _against_chance(days: int, matched: int, decoys: int, decoys_matched: int) -> ChanceTest:
    """A binomial test, where chance is how often the decoys match.

    >>> round(_against_chance(days=10, matched=8, decoys=80, decoys_matched=40)["p_value"] * 2**10)
    56
    >>> _against_chance(days=0, matched=0, decoys=0, decoys_matched=0)["p_value"]
    1.0
    """
    from scipy.special import bdtrc  # late, as only training needs it

    chance = (decoys_matched + 1) / (decoys + 2)
    return ChanceTest(
        days=days,
        matched=matched,
        decoys=decoys,
        decoys_matched=decoys_matched,
        match_rate=matched / max(days, 1),
        chance_rate=decoys_matched / max(decoys, 1),
        p_value=float(bdtrc(matched - 1, days, chance)),  # of that many matches or more
    )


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
    FROM trusted_labels GROUP BY ALL)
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
