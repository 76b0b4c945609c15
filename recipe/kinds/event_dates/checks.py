"""Which of the labels' problems to report, given the others, a sample, or other sites to learn from."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from recipe.corpus.reading import Corpus
from recipe.kinds.event_dates.preview import RARE_PATIENTS, Alignment
from recipe_adapters.problems import Problem, errors

LEFT_TO_OTHERS = "class-left-to-others"

_TELLING_SAMPLE = 50  # with fewer of a class's dates, a sample may lack matches that the site has
_SPOIL_ALL_LABELS = {"id-mismatch", "wrong-language", "swapped-text-dates"}


def label_problems(
    problems: list[Problem], corpus: Corpus, alignment: Alignment, taught_otherwise: Collection[str] = ()
) -> list[Problem]:
    """What the labels show, less what only follows from an error that is already listed."""
    listed = errors(corpus.problems)
    if corpus.failed("notes") or any(problem.code in _SPOIL_ALL_LABELS for problem in listed):
        return []
    explained = {problem.place for problem in listed}
    new = [problem for problem in problems if problem.place not in explained and problem.code != "event-type-missing"]
    if corpus.failed("events"):
        return [problem for problem in new if problem.code != "rare-class"]
    if corpus.scale > 1:
        return list(_for_sample(new, corpus, alignment, taught_otherwise))
    return new


def for_federation(problem: Problem, alignment: Alignment) -> Problem:
    """A class may be missing at one site. Many table dates of which none is written are still a fault."""
    if problem.code not in ("event-type-missing", "empty-class"):
        return problem
    counts = alignment["classes"].get(problem.place.removeprefix("event "))
    if counts and counts["events"] >= _TELLING_SAMPLE:
        return problem
    message = "this site has no example of a class. It cannot train alone, and learns that from the other sites."
    return Problem(LEFT_TO_OTHERS, "warning", problem.place, message)


def _for_sample(
    problems: list[Problem], corpus: Corpus, alignment: Alignment, taught_otherwise: Collection[str]
) -> Iterator[Problem]:
    classes = {f"event {name}": counts for name, counts in alignment["classes"].items()}
    for name, counts in alignment["classes"].items():
        place = f"event {name}"
        if name in taught_otherwise:
            continue
        if not counts["events"] and all(problem.place != place for problem in errors(corpus.problems)):
            message = "the site has this event type, and the sample does not. Take a larger sample to check it."
            yield Problem("absent-from-sample", "warning", place, message)
    for problem in problems:
        tested = classes.get(problem.place) or alignment["pooled"]
        if problem.code == "rare-class":
            if classes[problem.place]["positive_patients"] * corpus.scale < RARE_PATIENTS:
                yield replace(problem, message=f"judging by the sample, {problem.message}")
        elif problem.severity == "error" and tested["days"] < _TELLING_SAMPLE:
            yield replace(problem, severity="warning", message=f"in this sample, too small to tell, {problem.message}")
        else:
            yield problem
