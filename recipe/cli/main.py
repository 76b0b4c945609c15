"""The `recipe` command. Each command imports what it needs, so that `--help` answers at once."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

import recipe
from recipe.cli.failures import explain

app = typer.Typer(
    help="Get research data out of hospital notes, on your own premises.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

SiteFile = Annotated[Path, typer.Argument(metavar="SITE.YAML", help="The site file.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Excerpts = Annotated[int, typer.Option(min=0, help="Quote this many passages of notes per event in the report.")]


@app.command()
def demo(out: Annotated[Path, typer.Option(help="Where to write.")] = Path("recipe-demo")) -> None:
    """Run the main job on generated hospitals."""
    from recipe.cli import show

    with show.progress() as progress:
        done = recipe.demo(out, progress=progress)
    show.demo(done)


@app.command()
def validate(site: SiteFile, json: Json = False) -> None:
    """Check a site's data without training: the dry run."""
    from recipe.cli import show

    with show.progress() as progress:
        found = recipe.validate(site, progress=progress)
    if json:
        show.as_json(found.to_dict())
    else:
        show.validation(found)
    raise typer.Exit(0 if found.ok else 1)


@app.command()
def run(
    site: SiteFile,
    out: Annotated[Path | None, typer.Option(help="The run's folder.  [default: run, beside the site file]")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="The same as `recipe validate`.")] = False,
    excerpts: Excerpts = 0,
) -> None:
    """Read, label, train, predict and report. Run again to resume."""
    from recipe.cli import show

    if dry_run:
        validate(site)
    with show.progress() as progress:
        done = recipe.run(site, out or site.parent / "run", excerpts=excerpts, progress=progress)
    show.run(done)


@app.command()
def predict(
    site: SiteFile,
    model: Annotated[Path, typer.Option(help="The model folder of a run.")],
    out: Annotated[Path, typer.Option(help="The folder for the results.")],
    excerpts: Excerpts = 0,
) -> None:
    """Apply a trained model to a site's notes."""
    from recipe.cli import show

    with show.progress() as progress:
        done = recipe.predict(site, model, out, excerpts=excerpts, progress=progress)
    show.run(done)


@app.command()
def evaluate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder.")],
    gold: Annotated[Path, typer.Option(help="A table of person_id, event_type, event_date.")],
    json: Json = False,
) -> None:
    """Score a run against known dates."""
    from recipe.cli import show

    found = recipe.evaluate(folder, gold)
    if json:
        show.as_json(found.to_dict())
    else:
        show.evaluation(found)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwind, so that scratch copies of notes are removed
    try:
        app(prog_name="recipe")
    except Exception as error:
        message, status = explain(error)
        print(message, file=sys.stderr)
        sys.exit(status)
