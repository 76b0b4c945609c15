"""The `recipe` command. Each command imports what it needs, so that `--help` answers at once."""

import io
import signal
import sys

import typer

from recipe.cli import federate
from recipe.cli.check_examples import check_examples
from recipe.cli.compare import compare
from recipe.cli.evaluate import evaluate
from recipe.cli.experiment import experiment
from recipe.cli.explain import explain
from recipe.cli.export import export
from recipe.cli.failures import describe
from recipe.cli.help import Command
from recipe.cli.init import init, schema
from recipe.cli.listing import list_recipes
from recipe.cli.pack import pack
from recipe.cli.quick_start import start_quickly
from recipe.cli.review import review
from recipe.cli.run import demo, predict, run
from recipe.cli.search import search
from recipe.cli.synonyms import synonyms
from recipe.cli.try_text import try_text
from recipe.cli.validate import validate
from recipe.core.garbage import collect_seldom

app = typer.Typer(
    help="Get research data out of hospital notes, on your own premises.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    demo,
    init,
    validate,
    run,
    predict,
    evaluate,
    explain,
    review,
    search,
    compare,
    synonyms,
    experiment,
    export,
    pack,
    schema,
):
    app.command(cls=Command)(command)
app.command("list", cls=Command)(list_recipes)
app.command("try", cls=Command, context_settings={"ignore_unknown_options": True})(try_text)  # a text may start with -
app.command("test", cls=Command)(check_examples)
app.add_typer(federate.app, name="federate")


def _prepare_streams() -> None:
    """Windows gives redirected output a code page that lacks signs such as ≥. A terminal keeps its own encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            # Line by line, so that results and warnings keep their order in one log.
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)


def main() -> None:
    _prepare_streams()
    collect_seldom()
    if sys.argv[1:2] in (["try"], ["test"]):
        start_quickly()
    # Unwind when stopped, so that scratch copies of notes are removed. Under nohup, a hang-up stays ignored.
    for number in (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        app(prog_name="recipe")
    except Exception as error:
        message, status = describe(error)
        print(message, file=sys.stderr)
        sys.exit(status)
