"""What the manifest and the report say of each source of labels."""

from collections.abc import Iterable, Iterator
from typing import Any

from recipe.engine.workspace import Workspace
from recipe.supervise.source import Rank
from recipe_adapters.problems import Problem

FEWEST_CHECKED = 20
_MANY_CONFLICTS = 1 / 3  # of the compared votes


def describe_sources(work: Workspace) -> list[dict[str, Any]]:
    """A row for each question and source, once votes are settled. There is none for a trusted source that is alone.

    - `patients` are those that it votes on, and `coverage` their share of the site's.
    - `compared` of its votes meet another source's, and `conflicts` of them differ from one.
    - `checked` of its votes meet a table's or gold's, and `accuracy` is the share that agree, if they are enough.
    - `reliability` is the share of right votes that a weak source is credited with, where it was weighed.

    Most mentions are of no event, so a vote that says so is not counted.
    """
    if not work.has("opinions") or not work.row(_ARE_TELLING)["are_telling"]:
        return []
    return work.rows(_FIGURES)


def unsettled_conflicts(sources: Iterable[dict[str, Any]]) -> Iterator[Problem]:
    """The model then agrees with the winner, so its figures look good whichever source is right."""
    disputed = {
        row["question"]: row
        for row in sources
        if not row["is_trusted"]
        and row["compared"] - row["checked"] >= FEWEST_CHECKED > row["checked"]
        and row["conflicts"] > _MANY_CONFLICTS * row["compared"]
    }
    for question, row in disputed.items():
        message = (
            f"other sources contradict {row['conflicts']:,} of the {row['compared']:,} compared votes of "
            f"{row['source']}, and too few trusted labels say which is right. Check it with `recipe review`."
        )
        yield Problem("sources-conflict", "warning", question, message)


_ARE_TELLING = f"SELECT count(DISTINCT source) > 1 OR min(rank) <= {Rank.NOISY:d} AS are_telling FROM votes"

# A review picks hard cases, so its answers would understate a source's accuracy.
_FIGURES = f"""
WITH met AS (
    SELECT *, count(*) OVER subject > 1 AS is_compared,
        min(answer) OVER subject != max(answer) OVER subject AS is_conflict,
        answer = yardstick.answer AS is_right,
        yardstick.rank != {Rank.REVIEW:d} AS is_checked
    FROM opinions SEMI JOIN note_index USING (person_id)
    WINDOW subject AS (PARTITION BY person_id, question, note_id, start))
SELECT question, source, rank > {Rank.NOISY:d} AS is_trusted,
    count(DISTINCT person_id) AS patients,
    round(patients / (SELECT count(DISTINCT person_id) FROM note_index), 4) AS coverage,
    count(*) FILTER (is_compared) AS compared,
    count(*) FILTER (is_conflict) AS conflicts,
    count(*) FILTER (is_checked) AS checked,
    if(checked < {FEWEST_CHECKED}, NULL, round(avg(is_right::INTEGER) FILTER (is_checked), 4)) AS accuracy,
    round(reliability, 2) AS reliability
FROM met LEFT JOIN reliabilities USING (question, source)
WHERE note_id IS NULL OR answer = 'true'
GROUP BY question, source, rank, place, reliability ORDER BY question, place"""
