"""`recipe run` and `recipe predict`."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from recipe.api.files import AnyPath, Files, hash_recipe, load_files
from recipe.api.validate import checked
from recipe.engine.version import versions
from recipe.engine.workspace import Progress, Workspace, fingerprint, no_progress
from recipe.report.page import write_page
from recipe.runs.folder import MODEL, SITES, RunFolder, open_run
from recipe.runs.manifest import command_of, file_hash, read_manifest, write_manifest
from recipe.tasks.event_dates.model_file import ModelFile, read_model_file
from recipe.tasks.event_dates.stages import OUTPUTS, SEEN, SUSPECTS, EventDates
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.gold import read_gold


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
    progress: Progress = no_progress,
) -> Run:
    """Read, label, train, predict and report. Run again, it redoes only what is missing or has changed.

    The patients of `gold` join the training and set the thresholds, and are never scored. `start` is a model to
    fine-tune. The report quotes `excerpts` passages of notes for each event type.
    """
    files, out = load_files(site), Path(out)
    if start is not None:
        start = Path(start).absolute()
        files = _to_fine_tune(start, files, out)
    labelled = ([], 0) if gold is None else read_gold(Path(gold), files.site.date_order, files.recipe.events)
    with open_run(out, "run", files.site.resources.workers, progress) as folder:
        task = checked(files, folder.work, for_training=True)
        if gold is not None:
            task.use_gold(*labelled)
            task.label()
        model, hashes = _train(task, files, start, folder)
        return finish_run(task, folder, {MODEL: model}, hashes, excerpts)


def _train(task: EventDates, files: Files, start: Path | None, folder: RunFolder) -> tuple[Path, dict[str, str]]:
    if start is not None:
        key = read_model_file(start).training_key
        hashes = {"recipe": hash_recipe(files.recipe, key), "first_model": key}
        return task.train(start, hashes["recipe"], earlier=folder.path / MODEL), hashes
    from recipe.learn.encoder import load_encoder  # after the checks, which need no torch

    folder.work.progress("Loading the encoder", 0, 1)
    encoder = load_encoder(files.encoder)
    folder.work.progress("Loading the encoder", 1, 1)
    hashes = {"recipe": hash_recipe(files.recipe, encoder.weights_hash), "encoder": encoder.weights_hash}
    return task.train(encoder, hashes["recipe"], earlier=folder.path / MODEL), hashes


def _to_fine_tune(model: Path, files: Files, out: Path) -> Files:
    file = read_model_file(model)
    if list(file.recipe.events) != list(files.recipe.events):
        raise RecipeError(f"To fine-tune this model, the recipe's events must be {', '.join(file.recipe.events)}.")
    if model.resolve() == (out / MODEL).resolve():
        raise ConfigError(f"{model} would be replaced by the fine-tuned model. Choose another --out.")
    return _with_method_of(file, files)


def finish_run(
    task: EventDates, folder: RunFolder, models: dict[str, Path], hashes: dict[str, str], excerpts: int = 0
) -> Run:
    """What follows training."""
    task.predict(models[MODEL])
    folder.work.db.execute(f"CREATE VIEW seen AS {SEEN}")
    task.find_suspects()
    folder.write_csv("suspect_labels", SUSPECTS)
    manifest = _write_outputs(task, folder, hashes, excerpts)
    folder.publish(models)
    return Run(folder.path, manifest)


def predict(site: AnyPath, model: AnyPath, out: AnyPath, *, excerpts: int = 0, progress: Progress = no_progress) -> Run:
    """Apply a trained model to a site's notes. Events, if the site has any, only join the timeline."""
    files, model = load_files(site), Path(model).absolute()
    file = read_model_file(model)
    files = _with_method_of(file, files)
    with open_run(Path(out), "predict", files.site.resources.workers, progress) as folder:
        task = checked(files, folder.work, for_training=False)
        task.predict(model)
        _recall_seen_patients(model.parent, files.site.site, folder.work)
        manifest = _write_outputs(task, folder, {"recipe": file.recipe_hash}, excerpts)
        folder.publish({})
    return Run(folder.path, manifest)


def _recall_seen_patients(run_folder: Path, site: str, work: Workspace) -> None:
    """A model names no patient, but the run beside it does, and at the same site `evaluate` must leave them out."""
    found = [
        folder / "patients.parquet"
        for folder in (run_folder, *run_folder.glob(f"{SITES}/*"))
        if (folder / "patients.parquet").exists() and command_of(folder) and read_manifest(folder)["site"] == site
    ]
    if found:
        work.view("earlier_patients", found)
        work.db.execute("CREATE VIEW seen AS FROM earlier_patients WHERE seen")
    else:
        work.db.execute("CREATE VIEW seen AS FROM note_index LIMIT 0")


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


def input_hashes(task: EventDates) -> dict[str, str]:
    return {
        "site_file": file_hash(task.site.path),
        "notes": fingerprint([shard.content_hash for shard in task.corpus.shards]),
        "events": fingerprint(task.work.row("SELECT sum(md5_number_lower(events::TEXT))::TEXT FROM events")),
    }


def _write_outputs(task: EventDates, folder: RunFolder, hashes: dict[str, str], excerpts: int) -> dict[str, Any]:
    with folder.work.timed("write"):
        for name, query in OUTPUTS.items():
            folder.write_parquet(name, query)
        folder.write_csv("results", OUTPUTS["results"])
    content = {
        "command": folder.command,
        "site": task.site.site,
        "site_file": str(task.site.path.absolute()),
        "language": task.site.language,
        "date_order": task.site.date_order,
        "seed": task.recipe.seed,
        "recipe": task.recipe.model_dump(),
        "versions": versions(),
        "hashes": hashes | input_hashes(task),
        "counts": task.corpus.counts,
        "problems": [asdict(problem) for problem in task.corpus.problems],
        "timings": folder.work.timings,
        **task.summary,
    }
    manifest = write_manifest(folder.next, content)
    write_page("report.html", folder.next / "report.html", manifest, excerpts=task.excerpts(excerpts))
    return manifest
