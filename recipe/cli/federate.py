"""`recipe federate`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import recipe
from recipe.cli import show
from recipe.cli.help import Command
from recipe.cli.options import ForgetRemoved, SiteFile

if TYPE_CHECKING:
    from recipe.api.federate.coordinator import Federated
    from recipe_federation.jobs import Job

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The coordinator's folder.")]

app = typer.Typer(
    help="Train one model, count a cohort or pool a study across hospitals.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command(cls=Command)
def init(
    folder: Folder,
    recipe_file: Annotated[str, typer.Option("--recipe", help="A recipe file, or a built-in name.")],
    language: Annotated[str, typer.Option(help="The code of the notes' language, such as fr or en.")],
    address: Annotated[str, typer.Option(metavar="HOST:PORT", help="Where the sites will connect.")],
) -> None:
    """Make a coordinator's folder and certificates."""
    certificate = recipe.federate_init(folder, recipe=recipe_file, language=language, address=address)
    print(f"Send each site {certificate} and {folder / 'recipe.yaml'}, and have it add to its site file:\n")
    print(f"federation:\n  coordinator: {address!r}\n  certificate: ca.crt\n")
    print("Each then sends you the file that `recipe federate key` makes, for `recipe federate enrol`.")


@app.command(cls=Command)
def key(site: SiteFile) -> None:
    """Make a site's key."""
    print(f"Send {recipe.federate_key(site)} to the coordinator. The private key beside it never leaves this site.")


@app.command(cls=Command)
def enrol(
    folder: Folder,
    key: Annotated[Path, typer.Argument(metavar="SITE.PUB", help="The public half of a site's key.")],
    name: Annotated[str | None, typer.Option(help="What to call the site.  [default: the file's name]")] = None,
) -> None:
    """Let a site connect."""
    print(f"Enrolled {recipe.federate_enrol(folder, key, name=name)}. A running coordinator must be restarted.")


@app.command(cls=Command)
def serve(folder: Folder) -> None:
    """Run the rounds. Run again to resume."""
    show_federation(recipe.federate_serve(folder, watch=_print_changes()))


@app.command(cls=Command)
def join(
    site: SiteFile,
    out: Annotated[Path | None, typer.Option(help="The run's folder.  [default: federated, beside the file]")] = None,
    forget_removed: ForgetRemoved = False,
) -> None:
    """Train with the other sites, then predict and report. Run again to rejoin."""
    with show.progress() as progress:
        done = recipe.federate_join(
            site, out or site.parent / "federated", forget_removed=forget_removed, progress=progress
        )
    show.blocks(_job_of(done.manifest).show_gain(done.manifest["site"], done.manifest["federation"]["gain"]))
    show.run(done)


@app.command(cls=Command)
def simulate(
    sites: Annotated[list[Path], typer.Argument(metavar="SITE.YAML...", help="The site files.")],
    out: Annotated[Path, typer.Option(help="The folder for the model, and for each site's run.")],
    compare: Annotated[bool, typer.Option(help="Also train each site alone.")] = True,
    forget_removed: ForgetRemoved = False,
) -> None:
    """Run a whole federation on this machine."""
    with show.progress() as progress:
        done = recipe.federate_simulate(sites, out, compare=compare, forget_removed=forget_removed, progress=progress)
    show_federation(done)


def show_federation(done: "Federated") -> None:
    job = _job_of(done.manifest)
    for name, site in done.manifest["sites"].items():
        show.blocks(job.show_gain(name, site.get("gain", {})))
        if not site["served"]:
            show.warning(f"{name} does not have the result yet. Serve again when it can join.")
    show.blocks(job.show_result(done.manifest))
    for warning in job.warnings(done.manifest):
        show.warning(warning)
    if done.model.is_dir():
        print(f"Model:  {done.model}")
    print(f"Report: {done.report}")


def _job_of(manifest: dict[str, Any]) -> "type[Job]":
    from recipe.kinds.registry import kind_named  # --help stays quick

    job = kind_named(manifest["recipe"]["task"], "The manifest").federated
    assert job
    return job


def _print_changes() -> Callable[[str, dict[str, str]], None]:
    shown: dict[str, str] = {}

    def watch(at: str, sites: dict[str, str]) -> None:
        stage = ", ".join(at.split(", ")[:2])  # the part and its round, without the sums inside it
        for name, state in ({"now at": stage} | sites).items():
            if shown.get(name) != state:
                print(f"{name}: {state}", file=sys.stderr, flush=True)
            shown[name] = state

    return watch
