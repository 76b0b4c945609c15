"""What the dry run and a run tell of the teacher."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, get_args

from recipe.core.display import Block, Table
from recipe.engine.workspace import Workspace
from recipe.supervise.teacher.asking import fixed_characters, passage_characters
from recipe.supervise.teacher.prompt import CHARACTERS_A_TOKEN
from recipe.supervise.teacher.store import Answer
from recipe.supervise.teacher.topic import Topic
from recipe.supervise.teacher.verdict import Outcome
from recipe_adapters.problems import Problem

_USUAL_REPLY_TOKENS = 50
_OUTCOMES = get_args(Outcome)


def estimate_cost(work: Workspace, topics: Sequence[Topic], context: int, most: int, scale: float) -> dict[str, int]:
    """Needs `planned`. For a site `scale` times the size of what was read."""
    parameters = {
        "names": [topic.question.name for topic in topics],
        "fixed": [fixed_characters(topic.question) for topic in topics],
        "passages": [passage_characters(topic.question, context) for topic in topics],
    }
    planned = work.row(_COST, **parameters)
    scale = min(scale, most / max(planned["patients"], 1))
    cost = {
        "patients": planned["patients"],
        "yardstick": planned["yardstick"],
        "requests": planned["requests"],
        "prompt_tokens": planned["characters"] / CHARACTERS_A_TOKEN,
        "reply_tokens": planned["requests"] * _USUAL_REPLY_TOKENS,
    }
    return {name: round(figure * scale) for name, figure in cost.items()}


def count_outcomes(topics: Sequence[Topic], answers: Iterable[Answer]) -> dict[str, dict[str, int]]:
    counts = Counter((answer.question, answer.outcome) for answer in answers)
    names = [topic.question.name for topic in topics]
    return {name: {outcome: counts[name, outcome] for outcome in _OUTCOMES} for name in names}


def poor_answers(outcomes: Mapping[str, Mapping[str, int]]) -> Iterator[Problem]:
    for name, counts in outcomes.items():
        void = counts["misquoted"] + counts["unreadable"]
        if 2 * void > sum(counts.values()):
            message = (
                f"{void:,} of its {sum(counts.values()):,} answers on {name} do not count: the quote is not in the "
                "notes, or the value is not one of the recipe's. Try a larger model, or a clearer description."
            )
            yield Problem("teacher-poor-answers", "warning", "teacher", message)


def show_teacher(figures: Mapping[str, Any]) -> list[Block]:
    """`figures` are a manifest, or a dry run's preview."""
    teacher = figures.get("teacher", {})
    if outcomes := teacher.get("answers"):
        return [Table(("teacher's answers", *_OUTCOMES), [(name, *own.values()) for name, own in outcomes.items()])]
    if cost := teacher.get("cost"):
        return [
            f"A first run asks the teacher about {cost['patients']:,} patients, {cost['yardstick']:,} of them with "
            f"trusted answers to measure it by: {cost['requests']:,} requests, and roughly {cost['prompt_tokens']:,} "
            f"tokens to read and {cost['reply_tokens']:,} to write. The dry run has sent nothing.\n"
        ]
    return []


_COST = """
SELECT count(DISTINCT person_id) AS patients, count(DISTINCT person_id) FILTER (is_trusted) AS yardstick,
    count(*) AS requests, coalesce(sum(fixed + least(characters, passages)), 0) AS characters
FROM planned
JOIN (SELECT unnest($names) AS question, unnest($fixed) AS fixed, unnest($passages) AS passages) USING (question)"""
