"""The dry run, and the checks that a run shares with it."""

from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recipe.api.files import AnyPath, Files, load_files
from recipe.engine.corpus import read_corpus
from recipe.engine.workspace import Progress, Workspace, no_progress
from recipe.tasks.event_dates.stages import EventDates
from recipe_adapters.problems import Problem


@dataclass(frozen=True)
class Validation:
    problems: list[Problem]
    counts: dict[str, dict[str, int]]
    preview: dict[str, Any]

    @property
    def ok(self) -> bool:
        return not errors(self.problems)

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, **self.counts, **self.preview, "problems": [asdict(p) for p in self.problems]}


def validate(site: AnyPath, *, progress: Progress = no_progress) -> Validation:
    """Read a site's data as a run would, and list every problem. Trains nothing and leaves no file."""
    files = load_files(site)
    with TemporaryDirectory(prefix="siterecipe-") as folder:
        work = Workspace(Path(folder), Path(folder), files.site.resources.workers, progress)
        with work.db:
            task = read_and_check(files, work, for_training=True)
    return Validation(task.corpus.problems, task.corpus.counts, task.summary)


def read_and_check(files: Files, work: Workspace, for_training: bool) -> EventDates:
    """Goes as far as the silver labels. What is wrong is left in the corpus's problems."""
    with work.timed("read"):
        corpus = read_corpus(files.site, files.recipe, work)
    task = EventDates(files.site, files.recipe, corpus, work)
    if corpus.shards:
        task.find_mentions()
        # Labels made from a source that could not be read would only add false alarms.
        if for_training and not errors(corpus.problems):
            corpus.problems += task.label()
    corpus.problems.sort(key=lambda problem: problem.severity != "error")
    return task


def errors(problems: list[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]
