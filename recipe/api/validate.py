"""The dry run, and the checks that a run shares with it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from recipe.api.files import AnyPath, Files, load_files
from recipe.engine.corpus import read_corpus
from recipe.engine.event_checks import event_type_problems, swap_problems
from recipe.engine.workspace import Progress, Workspace, no_progress, temporary_workspace
from recipe.tasks.event_dates.preview import RARE_PATIENTS
from recipe.tasks.event_dates.stages import EventDates
from recipe_adapters.draft_blanks import refuse_blanks
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.problems import Problem

LEFT_TO_OTHERS = "class-left-to-others"

_SMALLEST_SHARED = 10
_TELLING_SAMPLE = 50  # with fewer of a class's dates, a sample may lack matches that the site has
_SPOIL_ALL_LABELS = {"id-mismatch", "wrong-language", "swapped-text-dates"}


@dataclass(frozen=True)
class Validation:
    problems: list[Problem]
    counts: dict[str, dict[str, int]]
    preview: dict[str, Any]
    common_values: dict[str, Any] = field(default_factory=dict, repr=False)  # cells: in neither form below

    @property
    def ok(self) -> bool:
        return not errors(self.problems)

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, **self.counts, **self.preview, "problems": [asdict(p) for p in self.problems]}

    def to_share(self) -> dict[str, Any]:
        """The form that may leave the hospital: fixed codes, the recipe's event names and masked counts."""
        problems: Counter[tuple[str, str]] = Counter()
        for problem in self.problems:
            problems[problem.severity, problem.code] += problem.count
        classes = self.preview.get("alignment", {}).get("classes", {})
        return {
            "ok": self.ok,
            "sampled": "sample" in self.preview,
            **{table: _masked(counts, "rows", "set_aside") for table, counts in self.counts.items()},
            "labels": {name: _masked(found, "events", "positives") for name, found in classes.items()},
            "problems": [
                {"code": code, "severity": severity, "count": _mask(count)}
                for (severity, code), count in sorted(problems.items())
            ],
        }


def _masked(counts: dict[str, int], *keys: str) -> dict[str, str]:
    return {key: _mask(counts[key]) for key in keys}


def _mask(count: int) -> str:
    """Every count becomes a range of ten, so that no subtraction gives a small one back."""
    low = count - count % _SMALLEST_SHARED
    return f"{low}-{low + _SMALLEST_SHARED - 1}" if low else f"<{_SMALLEST_SHARED}"


def validate(
    site: AnyPath, *, sample: int | None = None, show_values: bool = False, progress: Progress = no_progress
) -> Validation:
    """Read a site's data as a run would, and list every problem. Trains nothing and leaves no file.

    With `sample`, only that many patients' notes are searched for dates. `show_values` fills in `common_values`.
    """
    if sample is not None and sample < 1:
        raise ConfigError("A sample needs at least 1 patient.")
    refuse_blanks(Path(site))  # a blank would otherwise be reported as a wrong value
    files = load_files(site)
    with temporary_workspace(files.site.resources.workers, progress) as work:
        task = read_and_check(files, work, True, sample, federated=files.site.federation is not None)
    corpus, preview = task.corpus, task.summary
    if corpus.scale > 1:
        patients = corpus.counts["notes"]["patients"]
        preview["sample"] = {"patients": patients, "of": round(patients * corpus.scale)}
    if corpus.shards and not corpus.failed("notes"):
        preview["estimate"] = task.estimate(corpus.scale)
    values = corpus.reading.common_values() if show_values and corpus.reading else {}
    return Validation(corpus.problems, corpus.counts, preview, values)


def checked(files: Files, work: Workspace, for_training: bool, federated: bool = False) -> EventDates:
    """As `read_and_check`, but any error stops the command."""
    task = read_and_check(files, work, for_training, federated=federated)
    if found := errors(task.corpus.problems):
        raise RecipeError("\n".join(map(str, found)))
    return task


def read_and_check(
    files: Files, work: Workspace, for_training: bool, sample: int | None = None, federated: bool = False
) -> EventDates:
    """Goes as far as the silver labels. What is wrong is left in the corpus's problems."""
    refuse_blanks(files.site.path)
    with work.timed("read"):
        corpus = read_corpus(files.site, files.recipe, work, sample)
    task = EventDates(files.site, files.recipe, corpus, work)
    corpus.problems += event_type_problems(files.site, list(files.recipe.events), corpus, work, for_training)
    if corpus.shards:
        task.find_mentions()
        corpus.problems += swap_problems(work)
        if for_training:
            corpus.problems += _label_problems(task)
    if any(problem.code == "id-mismatch" for problem in errors(corpus.problems)):  # the cause, and not its symptom
        corpus.problems = [problem for problem in corpus.problems if problem.code != "empty-class"]
    if federated and "alignment" in task.summary:
        corpus.problems = [_for_federation(problem, task.summary["alignment"]) for problem in corpus.problems]
    corpus.problems.sort(key=lambda problem: problem.severity != "error")
    return task


def _label_problems(task: EventDates) -> list[Problem]:
    """What the labels show, less what only follows from an error that is already listed."""
    found, known = task.label(), errors(task.corpus.problems)
    if task.corpus.failed("notes") or any(problem.code in _SPOIL_ALL_LABELS for problem in known):
        return []
    explained = {problem.place for problem in known}
    found = [problem for problem in found if problem.place not in explained and problem.code != "event-type-missing"]
    if task.corpus.failed("events"):
        return [problem for problem in found if problem.code != "rare-class"]
    return list(_for_sample(found, task)) if task.corpus.scale > 1 else found


def _for_federation(problem: Problem, alignment: dict[str, Any]) -> Problem:
    """A class may be missing at one site. Many table dates of which none is written are still a fault."""
    found = alignment["classes"].get(problem.place.removeprefix("event "), {"events": 0})
    if problem.code not in ("event-type-missing", "empty-class") or found["events"] >= _TELLING_SAMPLE:
        return problem
    message = "this site has no example of a class. It cannot train alone, and learns that from the other sites."
    return Problem(LEFT_TO_OTHERS, "warning", problem.place, message)


def _for_sample(problems: list[Problem], task: EventDates) -> Iterator[Problem]:
    alignment = task.summary["alignment"]
    classes = {f"event {name}": found for name, found in alignment["classes"].items()}
    for place, found in classes.items():
        if not found["events"] and all(problem.place != place for problem in errors(task.corpus.problems)):
            message = "the site has this event type, and the sample does not. Take a larger sample to check it."
            yield Problem("absent-from-sample", "warning", place, message)
    for problem in problems:
        found = classes.get(problem.place, alignment["pooled"])
        if problem.code == "rare-class":
            if found["positive_patients"] * task.corpus.scale < RARE_PATIENTS:
                yield replace(problem, message=f"judging by the sample, {problem.message}")
        elif problem.severity == "error" and found["days"] < _TELLING_SAMPLE:
            yield replace(problem, severity="warning", message=f"in this sample, too small to tell, {problem.message}")
        else:
            yield problem


def errors(problems: list[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]
