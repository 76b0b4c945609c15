"""For the dry run: how many patients the site's `known` labels, and how often the notes agree."""

from collections.abc import Iterator, Mapping
from typing import TypedDict

from recipe.core.display import Block, Table
from recipe.core.question import NOT_STATED, Question
from recipe.corpus.known import KNOWN
from recipe.engine.workspace import Workspace
from recipe_adapters.problems import Problem

_FEWEST_TO_JUDGE = 20


class KnownCounts(TypedDict):
    """Patients, for one question. The last three are of the sample, if there is one."""

    labelled: int
    noisy: int  # labelled by a noisy source
    compared: int  # labelled, and their notes were searched
    answered: int  # of those, the notes give an answer
    agree: int


def count_known(work: Workspace, questions: Mapping[str, Question]) -> dict[str, KnownCounts]:
    """Needs `declared_text_results`, in the columns of RESULTS."""
    counts = {name: KnownCounts(labelled=0, noisy=0, compared=0, answered=0, agree=0) for name in questions}
    for row in work.rows(_LABELLED, names=list(questions)):
        counts[row["question"]]["labelled"] = row["labelled"]
        counts[row["question"]]["noisy"] = row["noisy"]
    for row in work.rows(_PAIRS, names=list(questions)):
        question = questions[row["question"]]
        of_question = counts[question.name]
        of_question["compared"] += row["patients"]
        if _is_answer(question, row["given"], row["truth"]):
            of_question["answered"] += row["patients"]
            if question.counted(row["given"], row["truth"]) == row["truth"]:
                of_question["agree"] += row["patients"]
    return counts


def disagreements(counts: Mapping[str, KnownCounts]) -> Iterator[Problem]:
    for name, patients in counts.items():
        if patients["answered"] >= _FEWEST_TO_JUDGE and patients["agree"] < patients["answered"] / 2:
            message = (
                f"the notes agree with only {patients['agree']:,} of the {patients['answered']:,} values of {name} "
                "that they can check. Check its column, its unit and its codes under `values`."
            )
            yield Problem("known-disagrees", "warning", KNOWN, message)


def show_known(counts: Mapping[str, KnownCounts]) -> list[Block]:
    rows = []
    for name, patients in counts.items():
        share = f"{patients['agree'] / patients['answered']:.0%}" if patients["answered"] else "-"
        rows.append((name, patients["labelled"], patients["noisy"], patients["compared"], patients["answered"], share))
    return [Table(("known", "patients", "noisy", "compared", "notes answer", "agree"), rows)]


def _is_answer(question: Question, given: str | None, truth: str) -> bool:
    if given is None:
        return question.scores_nothing and not question.abstains
    return given != question.unknown and question.counted(given, truth) != NOT_STATED


_LABELLED = f"""
SELECT question,
    count(*) FILTER (source = '{KNOWN}') AS labelled,
    count(DISTINCT person_id) FILTER (source != '{KNOWN}') AS noisy
FROM all_known_values WHERE list_contains($names, question) GROUP BY question"""

_PAIRS = """
SELECT question, known.value AS truth, notes.value AS given, count(*) AS patients
FROM known_values known LEFT JOIN declared_text_results notes USING (person_id, question)
WHERE list_contains($names, question) GROUP BY ALL"""
