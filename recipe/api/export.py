"""`recipe export`."""

from dataclasses import dataclass, replace
from pathlib import Path

from recipe.core.manifest import task_of
from recipe.core.progress import Progress, no_progress
from recipe.core.run import AnyPath, Run
from recipe.corpus.run_notes import load_notes
from recipe.engine.run_folder import RECIPES
from recipe.engine.workspace import temporary_workspace
from recipe.exports.note_nlp import NOTE_IDS, NOTE_NLP, write_note_nlp
from recipe.kinds.registry import kind_of
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.output_files import draft_folder, replace_together
from recipe_adapters.problems import stop_on_errors
from recipe_adapters.site import AnySite, Site

_FILES = {"omop": (NOTE_NLP, NOTE_IDS), "xlsx": ("results.xlsx",), "brat": ("brat",)}


@dataclass(frozen=True)
class Export:
    path: Path
    rows: int
    note_ids: Path | None  # the site's own ids, when NOTE_NLP had to number the notes


def export(
    folder: AnyPath,
    format: str,
    *,
    out: AnyPath | None = None,
    site: AnySite | None = None,
    overwrite: bool = False,
    patients: int | None = None,
    progress: Progress = no_progress,
) -> Export:
    """Write a run's results as `omop`, `xlsx` or `brat`, into `out`: by default `<run>-export`, beside the run.

    `omop` and `brat` quote the notes, so they read them again: from `site`, or else from the run's site file.
    `brat` holds this many `patients`: by default those reviewed, or else 50.
    """
    format = format.lower()
    if format not in _FILES:
        raise ConfigError(f"The format must be one of: {', '.join(_FILES)}.")
    if patients is not None and (format != "brat" or patients < 1):
        raise ConfigError("--patients is for the brat format, and must be 1 or more.")
    run = Run.open(folder)
    run = replace(run, folder=run.folder.resolve())
    kind = kind_of(run)
    if format != "xlsx" and run.task == "study":
        raise ConfigError(
            f"{format} holds mentions, and a study's are those of the recipes that it uses. "
            f"Export their runs, in {run.folder / RECIPES}, or the study's table as xlsx."
        )
    out = _beside(run.folder) if out is None else Path(out).absolute()
    if out.is_file():
        raise ConfigError(f"{out} is a file. Give --out a folder.")
    paths = [out / name for name in _FILES[format]]
    if format == "brat" and paths[0].exists():
        raise ConfigError(f"{paths[0]} is already there, and may hold annotators' work. Choose another --out.")
    if not overwrite and (taken := [path for path in paths if path.exists()]):
        raise ConfigError(f"{taken[0]} is already there. Add --overwrite, or choose another --out.")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    with draft_folder(out) as unfinished:
        if format == "omop":
            rows = _write_omop(run, run.site(site), unfinished, progress)
        elif format == "brat":
            from recipe.review.brat import export_notes

            with temporary_workspace(progress=progress) as work:
                rows = export_notes(work, run, run.site(site), unfinished / paths[0].name, patients)
        else:
            from recipe.exports.xlsx import write_workbook

            rows = write_workbook([run.parquet(name) for name in kind.workbook], unfinished / paths[0].name)
        made = {unfinished / path.name: path for path in paths if (unfinished / path.name).exists()}
        replace_together(paths, made, trash=unfinished)
    return Export(paths[0], rows, next(filter(Path.exists, paths[1:]), None))


def _beside(run: Path) -> Path:
    """Never inside a study's folder, which holds no note text."""
    study = run.parent.parent
    if run.parent.name == RECIPES and task_of(study) == "study":
        return study.with_name(f"{study.name}-{run.name}-export")
    return run.with_name(f"{run.name}-export")


def _write_omop(run: Run, site: Site, out: Path, progress: Progress) -> int:
    kind = kind_of(run)
    with temporary_workspace(progress=progress) as work:
        kind.open_tables(work, run)
        problems = load_notes(work, run, site)
        if work.rows("FROM note_index ANTI JOIN notes USING (person_id, note_id) LIMIT 1"):
            stop_on_errors(problems)
            raise RecipeError(
                f"The notes of {site.document} have changed since the run, so its offsets could point at other words. "
                "Run again, then export; or give --site a site file that reads the notes as they were."
            )
        return write_note_nlp(work, run, kind.exported_query(), out)
