"""The dry run."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from recipe.api.check_examples import example_problems
from recipe.api.files import Files, load_files
from recipe.api.site_checks import read_and_check
from recipe.core.display import Block, Table, as_html, rows_read
from recipe.core.progress import Progress, no_progress
from recipe.core.small_counts import masked
from recipe.core.tables import RESULTS
from recipe.engine.run_folder import RunFolder
from recipe.engine.workspace import Workspace, temporary_workspace
from recipe.evaluation.known import KnownCounts, count_known, disagreements, show_known
from recipe.kinds.kind import Kind
from recipe.kinds.stages import Stages
from recipe.supervise.teacher.figures import show_teacher
from recipe_adapters.draft_blanks import refuse_blanks
from recipe_adapters.errors import ConfigError
from recipe_adapters.problems import Problem, errors, stop_on_errors
from recipe_adapters.site import AnySite


@dataclass(frozen=True)
class Validation:
    problems: list[Problem]
    counts: dict[str, dict[str, int]]
    preview: dict[str, Any]
    kind: Kind[Any] = field(repr=False)
    common_values: dict[str, Any] = field(default_factory=dict, repr=False)  # cells: in neither form below
    tables: dict[str, dict[str, bool]] = field(default_factory=dict)  # whether each OMOP source has each table

    @property
    def ok(self) -> bool:
        return not errors(self.problems)

    def display(self) -> list[Block]:
        """The preview, for the terminal."""
        return _display(self.kind, self.preview)

    def _repr_html_(self) -> str:
        problems = [f"{problem.severity}: {problem}" for problem in self.problems]
        values = [
            Table((f"{source}, {name}", "rows"), cells)
            for source, fields in self.common_values.items()
            for name, cells in fields.items()
        ]
        verdict = "Ready to run" if self.ok else "Not ready to run"
        if sample := self.preview.get("sample"):
            verdict += f", going by a sample of {sample['patients']:,} patients out of {sample['of']:,}"
        return as_html(verdict, [*problems, rows_read(self.counts), *values, *self.display()])

    def to_dict(self) -> dict[str, Any]:
        problems = [asdict(problem) for problem in self.problems]
        tables = {"tables": self.tables} if self.tables else {}
        return {"ok": self.ok, **self.counts, **self.preview, **tables, "problems": problems}

    def to_share(self) -> dict[str, Any]:
        """The form that may leave the hospital: fixed codes, the recipe's names and masked counts."""
        problems: Counter[tuple[str, str]] = Counter()
        for problem in self.problems:
            problems[problem.severity, problem.code] += problem.count
        shared: dict[str, Any] = {"ok": self.ok, "sampled": "sample" in self.preview}
        for table, counts in self.counts.items():
            shared[table] = _masked({key: counts[key] for key in ("rows", "set_aside")})
        shared |= {"labels": {}, "criteria": {}}  # there for every kind
        for group, by_question in self.kind.counts_to_share(self.preview).items():
            shared[group] = {name: _masked(counts) for name, counts in by_question.items()}
        if known := self.preview.get("known"):
            shared["known"] = {name: _masked(counts) for name, counts in known.items()}
        shared["problems"] = [
            {"code": code, "severity": severity, "count": masked(count)}
            for (severity, code), count in sorted(problems.items())
        ]
        return shared


def _masked(counts: dict[str, int]) -> dict[str, str]:
    return {key: masked(count) for key, count in counts.items()}


def validate(
    site: AnySite, *, sample: int | None = None, show_values: bool = False, progress: Progress = no_progress
) -> Validation:
    """Read a site's data as a run would, and list every problem. Trains nothing and leaves no file.

    With `sample`, only that many patients' notes are searched for dates. `show_values` fills in `common_values`.
    """
    if sample is not None and sample < 1:
        raise ConfigError("A sample needs at least 1 patient.")
    refuse_blanks(site)  # a blank would otherwise be reported as a wrong value
    files = load_files(site)
    with temporary_workspace(files.site.resources.workers, progress) as work:
        stages = read_and_check(files, work, True, sample, federated=files.site.federation is not None)
        corpus = stages.corpus
        preview = _preview(files.kind, stages) if corpus.content_hash and not corpus.failed("notes") else {}
    corpus.problems += example_problems(files.site, files.kind)
    if corpus.scale > 1:
        patients = corpus.counts["notes"]["patients"]
        preview["sample"] = {"patients": patients, "of": round(patients * corpus.scale)}
    reading = corpus.readings[0]
    values = reading.common_values() if show_values else {}
    return Validation(stages.all_problems(), corpus.counts, preview, files.kind, values, reading.tables)


def _preview(kind: Kind[Any], stages: Stages[Any]) -> dict[str, Any]:
    used = {
        name: _preview(kind.uses[name], one.stages)
        for name, one in stages.used.items()
        if one.stages.corpus.content_hash
    }
    stages.preview()
    preview = {**stages.figures(), **_preview_known(kind, stages)}
    if stages.teacher and stages.asked_of_teacher:
        preview["teacher"] = {"cost": stages.teacher.estimate(stages.work, stages.sources)}
    return preview | ({"recipes": used} if used else {})


def _display(kind: Kind[Any], preview: dict[str, Any]) -> list[Block]:
    blocks: list[Block] = []
    for name, own in preview.get("recipes", {}).items():
        blocks += [f"Recipe {name}:", *_display(kind.uses[name], own)]
    known = show_known(preview["known"]) if "known" in preview else []
    return [*blocks, *kind.show_figures(preview), *known, *show_teacher(preview)]


def _preview_known(kind: Kind[Any], stages: Stages[Any]) -> dict[str, dict[str, KnownCounts]]:
    work = stages.work
    if not work.has("results") or not stages.site.known or kind.known_needs(for_training=True) is None:
        return {}
    from_notes = "text_results" if work.has("text_results") else "results"
    work.declare("declared_text_results", RESULTS, kind.results_query(from_notes))
    counts = count_known(work, kind.questions)
    stages.corpus.problems += disagreements(counts)
    return {"known": counts}


def checked(
    files: Files,
    work: Workspace,
    for_training: bool,
    federated: bool = False,
    folder: RunFolder | None = None,
    may_shrink: bool = True,
) -> Stages[Any]:
    """The recipe's stages, as `read_and_check` gives them, but any error stops the command."""
    stages = read_and_check(files, work, for_training, federated=federated, folder=folder, may_shrink=may_shrink)
    stop_on_errors(stages.all_problems())
    return stages
