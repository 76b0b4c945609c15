"""`recipe run` and `recipe predict`."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any

from recipe.api.files import Files, load_files
from recipe.api.used import abandoned_runs
from recipe.api.validate import checked
from recipe.core.display import to_json
from recipe.core.manifest import write_manifest
from recipe.core.progress import Progress, no_progress
from recipe.core.run import AnyPath, Run
from recipe.core.run_site import KEPT_MAPPING, record_site
from recipe.core.sql import identifier
from recipe.core.tables import RESULTS
from recipe.core.version import versions
from recipe.corpus.event_values import events_hash
from recipe.corpus.lost_rows import rows_by_source
from recipe.engine.run_folder import MODEL, RECIPES, RunFolder, open_run
from recipe.engine.workspace import Workspace
from recipe.kinds.kind import Figures, Kind
from recipe.kinds.stages import Stages
from recipe.report.excerpts import draw_excerpts
from recipe.report.page import write_page
from recipe.review.use import apply_answers, give_answers
from recipe.supervise.figures import describe_sources, unsettled_conflicts
from recipe.supervise.trained_on import recall_training
from recipe_adapters.errors import ConfigError
from recipe_adapters.frames import AnyTable, table_input
from recipe_adapters.site import AnySite

OPTIONS = "options"
_TEACHER = "teacher"
_UNCORRECTED = "uncorrected"
_NOTES = "SELECT person_id, note_id, note_date, note_type, content_hash FROM note_index ORDER BY ALL"
_PATIENTS = """
SELECT person_id, plain_id(person_id) IN (SELECT plain_id(person_id) FROM seen) AS seen,
    person_id IN (SELECT person_id FROM learned_from) AS learned_from
FROM (SELECT DISTINCT person_id FROM note_index) ORDER BY person_id"""


def run(
    site: AnySite,
    out: AnyPath,
    *,
    gold: AnyTable | None = None,
    start: AnyPath | None = None,
    excerpts: int = 0,
    forget_removed: bool = False,
    progress: Progress = no_progress,
) -> Run:
    """Read, label, train, predict and report. Run again, it redoes only what is missing or has changed.

    The patients of `gold` join the training and set the thresholds, and are never scored. `start` is a model to
    fine-tune. The report quotes `excerpts` passages of notes for each event type.

    The answers of a review in `out` are used too. Those about patients or notes that the site has removed are deleted;
    when they are many, that takes `forget_removed`. So does a source that has lost over a tenth of its rows.
    """
    files = load_files(site)
    if start is not None:
        files = replace(files, kind=files.kind.fine_tuning(Path(start).absolute()))
        if Path(start).resolve() == Path(out, MODEL).resolve():
            raise ConfigError(f"{start} would be replaced by the fine-tuned model. Choose another --out.")
    if gold is not None and files.kind.uses:
        raise ConfigError("A study does not train on --gold. List those answers under `known` in the site file.")
    gold_answers = None if gold is None else files.kind.read_gold(table_input(gold, "gold"), files.site.date_order)
    with open_site_run(files, Path(out), "run", progress, MODEL) as folder:
        stages = read_site(files, folder, forget_removed, for_training=True)
        if gold_answers:
            stages.use_gold(gold_answers)
        options = _options(gold=gold, start=start, excerpts=excerpts)
        return _train_and_apply(files.kind, stages, folder, excerpts, options)


def _options(excerpts: int, **files: object) -> Figures:
    """What the manifest needs to repeat the command. Nothing, if a file was given as a DataFrame."""
    given = {name: file for name, file in files.items() if file is not None}
    paths = {name: str(Path(file).absolute()) for name, file in given.items() if isinstance(file, str | PathLike)}
    return {OPTIONS: paths | {"excerpts": excerpts}} if paths.keys() == given.keys() else {}


def _train_and_apply(
    kind: Kind[Any], stages: Stages[Any], folder: RunFolder, excerpts: int, options: Figures | None = None
) -> Run:
    run_used(kind, stages, folder, excerpts)
    stages.consult_teacher()
    model = stages.learn(earlier=folder.path / MODEL)
    stages.predict(model)
    return finish_run(kind, stages, folder, {MODEL: model}, excerpts, options)


def run_used(kind: Kind[Any], stages: Stages[Any], folder: RunFolder, excerpts: int = 0) -> None:
    """Each recipe that this one uses, to its end and in its own folder."""
    for name, used in stages.used.items():
        used.model = _train_and_apply(kind.uses[name], used.stages, folder.used[name], excerpts).folder / MODEL


def predict(
    site: AnySite,
    model: AnyPath,
    out: AnyPath,
    *,
    excerpts: int = 0,
    forget_removed: bool = False,
    progress: Progress = no_progress,
) -> Run:
    """Apply a trained model to a site's notes. Events, if the site has any, only join the timeline."""
    model = Path(model).absolute()
    files = load_files(site)
    files = replace(files, kind=files.kind.with_model(model))
    with open_site_run(files, Path(out), "predict", progress) as folder:
        stages = read_site(files, folder, forget_removed, for_training=False)
        return _apply(files.kind, stages, folder, model, model.parent, excerpts, _options(excerpts, model=model))


def _apply(
    kind: Kind[Any],
    stages: Stages[Any],
    folder: RunFolder,
    model: Path,
    trained_in: Path,
    excerpts: int,
    options: Figures | None = None,
) -> Run:
    for name, used in stages.used.items():
        used.model = model / name
        _apply(kind.uses[name], used.stages, folder.used[name], used.model, trained_in / RECIPES / name, excerpts)
    stages.predict(model)
    stages.corpus.problems += recall_training(trained_in, stages.site.site, folder.work)
    return finish_run(kind, stages, folder, {}, excerpts, options)


@contextmanager
def open_site_run(
    files: Files, out: Path, command: str, progress: Progress, *more: str, trunk: Workspace | None = None
) -> Iterator[RunFolder]:
    """With the folder of each recipe that it uses. `more` are the names that the command writes besides the kind's."""
    tables = [f"{name}.parquet" for name in (*_parquet_queries(files.kind), _TEACHER, _UNCORRECTED)]
    sheets = [f"{name}.csv" for name in ("results", *files.kind.stages.csv)]
    outputs = [*sheets, *tables, KEPT_MAPPING, *more]
    workers = files.site.resources.workers
    with open_run(out, command, workers, progress, outputs, files.recipe.task, trunk) as folder, ExitStack() as inside:
        for name, kind in files.kind.uses.items():
            own = open_site_run(
                Files(files.site, kind), out / RECIPES / name, command, progress, *more, trunk=folder.work
            )
            folder.used[name] = inside.enter_context(own)
        yield folder


def read_site(
    files: Files, folder: RunFolder, forget_removed: bool, for_training: bool, federated: bool = False
) -> Stages[Any]:
    """The checked stages, with the answers of the folder's review. A source that has shrunk stops them."""
    stages = checked(files, folder.work, for_training, federated, folder, may_shrink=forget_removed)
    give_answers(files.kind, stages, folder.path, forget_removed)
    for name, used in stages.used.items():
        give_answers(files.kind.uses[name], used.stages, folder.used[name].path, forget_removed)
    stages.corpus.problems += abandoned_runs(folder)
    return stages


def input_hashes(stages: Stages[Any]) -> dict[str, str]:
    return {
        "site_file": stages.site.settings_hash,
        "notes": stages.corpus.content_hash,
        "events": events_hash(stages.work),
        "persons": stages.work.table_hash("persons"),
        "known": stages.work.table_hash("all_known_values"),
    }


def finish_run(
    kind: Kind[Any],
    stages: Stages[Any],
    folder: RunFolder,
    models: dict[str, Path],
    excerpts: int = 0,
    more_figures: Mapping[str, object] | None = None,
) -> Run:
    """Writes the outputs, and moves them into the folder."""
    work = folder.work
    review = apply_answers(kind, stages, folder.path)
    for name in ("results", "text_results"):
        work.declare(f"declared_{name}", RESULTS, kind.results_query(name))
    with work.timed("write"):
        for name, query in _parquet_queries(kind).items():
            folder.write_parquet(name, query)
        if review:
            folder.write_parquet(_UNCORRECTED, "FROM uncorrected ORDER BY ALL")
        if stages.teacher:
            work.db.register("teacher_answers", stages.teacher.answers())
            folder.write_parquet(_TEACHER, "FROM teacher_answers")
        work.view("sorted_results", [folder.next / "results.parquet"])
        for name, query in ({"results": "FROM sorted_results"} | stages.sheets()).items():
            folder.write_csv(name, query)
    figures = _manifest(stages, folder) | ({"review": review} if review else {}) | dict(more_figures or {})
    manifest = write_manifest(folder.next, figures | {"display": to_json(kind.show_figures(figures))})
    passages = draw_excerpts(work, excerpts, kind.recipe.seed)
    write_page(
        "run.html",
        folder.next / "report.html",
        manifest,
        fragment=kind.report,
        excerpts=passages,
        **stages.for_report(),
    )
    folder.publish(models)
    return Run(folder.path, manifest, stages.site)


def _parquet_queries(kind: Kind[Any]) -> dict[str, str]:
    order = f"person_id, {identifier(kind.question_column)}, {identifier(kind.value_column)}"
    results = {name: f"FROM {name} ORDER BY {order}" for name in ("results", "text_results")}
    return results | {"notes": _NOTES, "patients": _PATIENTS} | kind.stages.parquet


def _manifest(stages: Stages[Any], folder: RunFolder) -> dict[str, object]:
    site = stages.site
    corpus = stages.corpus
    label_sources = describe_sources(stages.work) if folder.command == "run" else []
    manifest = {
        "command": folder.command,
        "site": site.site,
        **record_site(site, folder.next),
        "language": site.language,
        "date_order": site.date_order,
        "index_date": site.index_date_as_text,
        "seed": stages.recipe.seed,
        "recipe": stages.recipe.for_manifest(),
        "versions": versions(),
        "hashes": stages.hashes | input_hashes(stages),
        "counts": corpus.counts,
        "rows_by_source": rows_by_source(corpus),
        "problems": [asdict(problem) for problem in (*stages.all_problems(), *unsettled_conflicts(label_sources))],
        "timings": folder.work.timings,
        **stages.figures(),
    }
    if label_sources:
        manifest["label_sources"] = label_sources
    if stages.teacher:
        manifest["teacher"] = stages.teacher.figures
    return manifest
