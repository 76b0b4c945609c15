"""`recipe run` and `recipe predict`."""

from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from recipe.api.files import AnyPath, Files, load_files, require_task
from recipe.api.validate import checked
from recipe.core.checksums import fingerprint, sha256_of
from recipe.core.manifest import write_manifest
from recipe.core.model_folder import ModelBase, read_model
from recipe.core.progress import Progress, no_progress
from recipe.core.version import versions
from recipe.corpus.lost_rows import rows_by_source
from recipe.engine.run_folder import MODEL, RunFolder, open_run
from recipe.kinds.event_dates.model_file import ModelFile, read_model_file
from recipe.kinds.stages import Task
from recipe.report.page import write_page
from recipe.review.use import give_answers
from recipe.supervise.trained_on import recall_training
from recipe_adapters.errors import ConfigError, RecipeError


@dataclass(frozen=True)
class Run:
    folder: Path
    manifest: dict[str, Any]

    @property
    def results(self) -> Path:
        return self.folder / "results.csv"

    @property
    def report(self) -> Path:
        return self.folder / "report.html"


def run(
    site: AnyPath,
    out: AnyPath,
    *,
    gold: AnyPath | None = None,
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
    files, out = load_files(site), Path(out)
    if start is not None:
        files = _to_fine_tune(Path(start).absolute(), files, out)
    labelled = None if gold is None else files.task.read_gold(Path(gold), files.site.date_order, files.recipe)
    with open_site_run(files, out, "run", progress, MODEL) as folder:
        task: Task[Any] = read_site(files, folder, forget_removed, for_training=True)
        if labelled:
            task.use_gold(*labelled)
        model = task.learn(files.encoder, earlier=folder.path / MODEL)
        task.predict(model)
        return finish_run(task, folder, {MODEL: model}, excerpts)


def read_site(
    files: Files, folder: RunFolder, forget_removed: bool, for_training: bool, federated: bool = False
) -> Any:
    """The checked task, with the answers of the folder's review. A source that has shrunk stops it."""
    task = checked(files, folder.work, for_training, federated, last_run=None if forget_removed else folder.path)
    give_answers(task, folder.path, forget_removed)
    return task


def _to_fine_tune(model: Path, files: Files, out: Path) -> Files:
    require_task(files.recipe, "--from", "event_dates")
    file = read_model_file(model)
    if list(file.recipe.events) != list(files.recipe.events):
        raise RecipeError(f"To fine-tune this model, the recipe's events must be {', '.join(file.recipe.events)}.")
    if model.resolve() == (out / MODEL).resolve():
        raise ConfigError(f"{model} would be replaced by the fine-tuned model. Choose another --out.")
    return replace(_with_method_of(file, files), encoder=model)


def predict(
    site: AnyPath,
    model: AnyPath,
    out: AnyPath,
    *,
    excerpts: int = 0,
    forget_removed: bool = False,
    progress: Progress = no_progress,
) -> Run:
    """Apply a trained model to a site's notes. Events, if the site has any, only join the timeline."""
    files, model = load_files(site), Path(model).absolute()
    if files.recipe.task == "event_dates":
        files = _with_method_of(read_model_file(model), files)
    else:
        read_model(model, ModelBase, files.recipe.task)  # before any note is read
    with open_site_run(files, Path(out), "predict", progress) as folder:
        task: Task[Any] = read_site(files, folder, forget_removed, for_training=False)
        task.predict(model)
        task.corpus.problems += recall_training(model.parent, files.site.site, folder.work)
        return finish_run(task, folder, {}, excerpts)


def _with_method_of(model: ModelFile, files: Files) -> Files:
    """The site's recipe chooses the notes and what to keep; the model brings the method that it was trained with."""
    if model.language != files.site.language:
        raise RecipeError(
            f"The model was trained on notes in language {model.language}, and the site's are in {files.site.language}."
        )
    unknown = [name for name in files.recipe.events if name not in model.recipe.events]
    if unknown:
        raise RecipeError(
            f"The site's recipe asks for {', '.join(unknown)}, and the model knows {', '.join(model.recipe.events)}. "
            "Name the recipe that the model was trained with."
        )
    method = {key: getattr(model.recipe, key) for key in ("date_finder", "method", "noise", "seed")}
    method["model"] = model.recipe.model.model_copy(update={"fast": files.recipe.model.fast})
    return replace(files, recipe=files.recipe.model_copy(update=method))


def input_hashes(task: Task[Any]) -> dict[str, str]:
    tables = {
        name: task.work.row(f"SELECT sum(md5_number_lower(t::TEXT))::TEXT FROM {table} t")
        for name, table in (("events", "site_events"), ("persons", "persons"))
    }
    return {
        "site_file": sha256_of(task.site.path),
        "notes": task.corpus.content_hash,
        **{name: fingerprint(total) for name, total in tables.items()},
    }


def open_site_run(
    files: Files, out: Path, command: str, progress: Progress, *more: str
) -> AbstractContextManager[RunFolder]:
    tables = [f"{name}.parquet" for name in (*_tables(files.task), *files.task.parquet)]
    outputs = ["results.csv", *tables, *(f"{name}.csv" for name in files.task.csv), *more]
    return open_run(out, command, files.site.resources.workers, progress, outputs, files.recipe.task)


def _tables(task: type[Task[Any]]) -> dict[str, str]:
    order = ", ".join(("person_id", *task.answer))
    return {
        "results": f"FROM results ORDER BY {order}",
        "text_results": f"FROM text_results ORDER BY {order}",
        "notes": "SELECT person_id, note_id, note_date, note_type, content_hash FROM note_index ORDER BY ALL",
        "patients": """
            SELECT person_id, plain_id(person_id) IN (SELECT plain_id(person_id) FROM seen) AS seen,
                person_id IN (SELECT person_id FROM learned_from) AS learned_from
            FROM (SELECT DISTINCT person_id FROM note_index) ORDER BY person_id""",
    }


def finish_run(task: Task[Any], folder: RunFolder, models: dict[str, Path], excerpts: int = 0) -> Run:
    """Writes a task's outputs, and moves them into the folder."""
    tables = _tables(type(task)) | task.parquet
    with folder.work.timed("write"):
        for name, query in tables.items():
            folder.write_parquet(name, query)
        folder.work.view("sorted_results", [folder.next / "results.parquet"])
        for name, query in ({"results": "FROM sorted_results"} | task.sheets()).items():
            folder.write_csv(name, query)
    content = {
        "command": folder.command,
        "site": task.site.site,
        "site_file": str(task.site.path.absolute()),
        "language": task.site.language,
        "date_order": task.site.date_order,
        "seed": task.recipe.seed,
        "recipe": task.recipe.model_dump(mode="json", by_alias=True),
        "versions": versions(),
        "hashes": task.hashes | input_hashes(task),
        "counts": task.corpus.counts,
        "rows_by_source": rows_by_source(task.corpus),
        "problems": [asdict(problem) for problem in task.corpus.problems],
        "timings": folder.work.timings,
        **task.summary,
    }
    manifest = write_manifest(folder.next, content)
    write_page(f"{task.recipe.task}.html", folder.next / "report.html", manifest, excerpts=task.excerpts(excerpts))
    folder.publish(models)
    return Run(folder.path, manifest)
