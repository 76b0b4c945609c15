"""`recipe export`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recipe.api.files import AnyPath
from recipe.core.manifest import read_manifest
from recipe.core.progress import Progress, no_progress
from recipe.core.recipe_settings import Recipe
from recipe.corpus.reading import read_corpus
from recipe.corpus.run_notes import site_of
from recipe.engine.workspace import temporary_workspace
from recipe.exports.note_nlp import NOTE_IDS, NOTE_NLP, write_note_nlp
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.output_files import draft_folder, replace_together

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
    site: AnyPath | None = None,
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
    run = Path(folder).resolve()
    manifest = read_manifest(run)
    out = run.with_name(f"{run.name}-export") if out is None else Path(out).absolute()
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
            rows = _write_omop(run, manifest, site, unfinished, progress)
        elif format == "brat":
            from recipe.review.brat import export_notes

            source = site_of(manifest, None if site is None else Path(site))
            with temporary_workspace(progress=progress) as work:
                rows = export_notes(work, run, manifest, source, unfinished / paths[0].name, patients)
        else:
            from recipe.exports.xlsx import write_workbook

            rows = write_workbook(run / "results.parquet", unfinished / paths[0].name)
        made = {unfinished / path.name: path for path in paths if (unfinished / path.name).exists()}
        replace_together(paths, made, trash=unfinished)
    return Export(paths[0], rows, next(filter(Path.exists, paths[1:]), None))


def _write_omop(run: Path, manifest: dict[str, Any], site_file: AnyPath | None, out: Path, progress: Progress) -> int:
    site = site_of(manifest, None if site_file is None else Path(site_file))
    site = site.model_copy(update={"events": [], "persons": [], "engine": "local"})
    scope = Recipe.model_validate(
        {key: value for key, value in manifest["recipe"].items() if key in Recipe.model_fields}
    )
    with temporary_workspace(progress=progress) as work:
        corpus = read_corpus(site, scope, work)
        work.view("run_notes", [run / "notes.parquet"])
        if work.rows("FROM run_notes ANTI JOIN note_index USING (person_id, note_id, content_hash) LIMIT 1"):
            causes = [str(problem) for problem in corpus.problems if problem.severity == "error"]
            message = (
                f"The notes of {site.path} have changed since the run, so its offsets could point at other words. "
                "Run again, then export; or give --site a site file that reads the notes as they were."
            )
            raise RecipeError("\n".join(causes) or message)
        return write_note_nlp(work, run, manifest, out)
