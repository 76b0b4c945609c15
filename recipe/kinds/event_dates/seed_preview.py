"""What the seeds found, and whether a model can be learned from it."""

from collections.abc import Iterator
from typing import TypedDict, cast

from recipe.core.display import Block, Table
from recipe.engine.workspace import Workspace
from recipe.find.pipes.finding import PIPE_FAILED
from recipe.find.vocabulary import Vocabulary
from recipe_adapters.problems import Problem

_FEW_PATIENTS = 30


class SeedCounts(TypedDict):
    matches: int
    set_aside: int  # negated, uncertain, about a relative or excluded
    without_date: int
    dates: int
    patients: int
    terms: dict[str, int]  # the dates that each term of the recipe governs


def describe_seeds(work: Workspace, vocabulary: Vocabulary) -> dict[str, SeedCounts]:
    """By event. Needs the tables that `find_seeds` creates."""
    described = {}
    for name, wanted in vocabulary.searches.items():
        dates = {row["term"]: row["dates"] for row in work.rows(_TERMS, name=name)}
        # The site's own terms, such as the drugs that it prescribes, stay out of the manifest.
        terms = {entry.name: dates.get(entry.name, 0) for entry in wanted.terms.values() if entry.origin == "recipe"}
        described[name] = cast(SeedCounts, work.row(_COUNTS, name=name) | {"terms": terms})
    return described


def failed_pipes(work: Workspace) -> Iterator[Problem]:
    message = "edsnlp's pipe failed on a passage, so the seeds pick no date there. Add `terms` beside the pipe."
    for row in work.rows(_FAILED, failed=PIPE_FAILED):
        yield Problem("pipe-failed", "warning", f"event {row['event_type']}", message, row["matches"])


def seed_problems(name: str, counts: SeedCounts, is_sample: bool) -> Iterator[Problem]:
    """For an event that has only its seeds to learn from."""
    place = f"event {name}"
    remedy = "Add words that stand in the same sentence as its date."
    if not counts["dates"]:
        cause = "no date is governed by a seed" if counts["matches"] else "no note has one of its seeds"
        if is_sample:
            yield Problem("absent-from-sample", "warning", place, f"in this sample, {cause}. {remedy}")
        else:
            yield Problem("empty-class", "error", place, f"the class is empty: {cause}. {remedy}")
    elif counts["patients"] < _FEW_PATIENTS and not is_sample:
        message = f"its seeds govern a date in fewer than {_FEW_PATIENTS} patients, so little is learned. {remedy}"
        yield Problem("rare-class", "warning", place, message)


def show_seeds(seeds: dict[str, SeedCounts]) -> Iterator[Block]:
    rows = [
        (name, counts["matches"], counts["set_aside"], counts["without_date"], counts["dates"], counts["patients"])
        for name, counts in seeds.items()
    ]
    yield Table(("seeds", "matches", "set aside", "with no date", "dates", "patients"), rows)
    for name, counts in seeds.items():
        if terms := sorted(counts["terms"].items(), key=lambda term: -term[1]):
            yield f"Dates by seed of {name}: {', '.join(f'{term} {dates:,}' for term, dates in terms)}."


_FAILED = "SELECT event_type, count(*) AS matches FROM seed_matches WHERE set_aside = $failed GROUP BY ALL ORDER BY ALL"
_TERMS = "SELECT term, count(DISTINCT (person_id, date)) AS dates FROM seeded WHERE event_type = $name GROUP BY ALL"

_COUNTS = """
FROM (
    SELECT count(*) AS matches, count(*) FILTER (set_aside IS NOT NULL) AS set_aside,
        count(*) FILTER (set_aside IS NULL AND date_start IS NULL) AS without_date
    FROM seed_matches WHERE event_type = $name
), (
    SELECT count(DISTINCT (person_id, date)) AS dates, count(DISTINCT person_id) AS patients
    FROM seeded WHERE event_type = $name)"""
