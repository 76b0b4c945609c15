"""The scores that a run must reach, as people type them, and whether it does."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, is_dataclass
from typing import Any, NamedTuple

from recipe.evaluation.estimates import SampleScores
from recipe.evaluation.scoring import ALL, Estimate, Score
from recipe_adapters.errors import ConfigError
from recipe_adapters.problems import did_you_mean

Minimums = float | str | Mapping[str, float | str] | Iterable[float | str]
Figures = dict[str, dict[str, float | None]]
"""By measure, then by question or `all`. None where it is undefined."""

_EACH = "each"
_F1 = "f1"
_LOWEST_PERCENT = 10  # under it, a slip is likelier than a percentage, and would let any run pass


class Minimum(NamedTuple):
    subject: str  # a measure, a question, both joined by a dot, or nothing
    least: float


@dataclass(frozen=True)
class Check:
    question: str
    measure: str
    least: float
    score: float | None  # None where it is undefined
    passed: bool

    def __str__(self) -> str:
        measure = "F1" if self.measure == _F1 else self.measure.replace("_", " ")
        subject = f"{self.question}: {measure}"
        if self.score is None:
            return f"{subject} is undefined, for lack of answers to score it on, so it does not reach {self.least:g}"
        return f"{subject} is {self.score:.4f}, {'which reaches' if self.passed else 'under'} {self.least:g}"


def read_minimums(typed: Minimums) -> list[Minimum]:
    """
    >>> read_minimums(["90%", "her2.recall = 0,8"])
    [Minimum(subject='', least=0.9), Minimum(subject='her2.recall', least=0.8)]
    """
    if isinstance(typed, Mapping):
        return [Minimum(subject.strip(), _read_score(str(least))) for subject, least in typed.items()]
    if isinstance(typed, str) or not isinstance(typed, Iterable):
        typed = [typed]
    parts = [str(one).replace(">=", "=").rpartition("=") for one in typed]
    return [Minimum(subject.strip(), _read_score(least)) for subject, _, least in parts]


def check_minimums(minimums: Iterable[Minimum], figures: Figures, questions: Collection[str]) -> list[Check]:
    checks = []
    for subject, least in minimums:
        asked, measure = _read_subject(subject, list(figures), questions)
        names = [asked]
        if asked == _EACH and _EACH not in questions:
            names = [name for name in figures[_F1] if name != ALL]
        for name in names:
            score = figures[measure].get(name)
            checks.append(Check(name, measure, least, score, passed=score is not None and score >= least))
    return checks


def figures_of(scores: Mapping[str, Score | SampleScores], details: Mapping[str, Any]) -> Figures:
    """Precision, recall and F1, then the kind's other measures."""
    figures: Figures = {_F1: {}, "precision": {}, "recall": {}}
    for name, score in scores.items():
        has_given = not isinstance(score, Score) or score.given > 0
        has_gold = not isinstance(score, Score) or score.gold > 0
        figures[_F1][name] = _number(score.f1) if has_gold else None
        figures["precision"][name] = _number(score.precision) if has_given else None
        figures["recall"][name] = _number(score.recall) if has_gold else None
    for measure, name, figure in _other_figures(details):
        if isinstance(figure, float | Estimate | None):
            figures.setdefault(measure, {}).setdefault(name, _number(figure))
    return figures


def _other_figures(details: Mapping[str, Any]) -> Iterator[tuple[str, str, object]]:
    """A detail is one figure, a figure for each question, or a record of figures for each question."""
    for key, detail in details.items():
        by_question = detail if isinstance(detail, Mapping) else {ALL: detail}
        for name, figure in by_question.items():
            if is_dataclass(figure) and not isinstance(figure, Estimate):
                yield from ((measure, name, own) for measure, own in vars(figure).items())
            else:
                yield key, name, figure


def _number(figure: float | Estimate | None) -> float | None:
    return figure.value if isinstance(figure, Estimate) else figure


def _read_score(typed: str) -> float:
    typed = typed.strip()
    try:
        number = float(typed.removesuffix("%").replace(",", "."))
    except ValueError:
        number = -1
    if _LOWEST_PERCENT <= number <= 100:
        return round(number / 100, 10)
    if 0 <= number <= 1 and not typed.endswith("%"):
        return number
    raise ConfigError(
        f'--fail-under: "{typed}" is not a score from 0 to 1, nor a percentage from {_LOWEST_PERCENT} to 100. '
        "Write 0.9 or 90%, or name what it is for, as in recall=0.9 or NAME.recall=0.9."
    )


def _read_subject(subject: str, measures: list[str], questions: Collection[str]) -> tuple[str, str]:
    """The question and the measure. A question's own name wins over a measure's."""
    names = {name.lower(): name for name in (ALL, _EACH, *questions)} | {"": ALL}
    if subject.lower() in names:
        return names[subject.lower()], _F1
    name, _, typed_measure = subject.rpartition(".")
    measure = "_".join(typed_measure.lower().replace("-", " ").split())
    if name.strip().lower() in names and measure in measures:
        return names[name.strip().lower()], measure
    known = [*measures, *questions, *(f"{question}.{one}" for question in questions for one in measures)]
    raise ConfigError(
        f'--fail-under: "{subject}" is not a measure ({", ".join(measures)}), a name of the recipe '
        f"({', '.join(questions)}), or NAME.MEASURE.{did_you_mean(subject, known)}"
    )
