"""Progress and results, as people read them."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from recipe.core.display import cell_text
from recipe_adapters.problems import Problem

if TYPE_CHECKING:
    from recipe.core.display import Block
    from recipe.core.progress import Progress
    from recipe.core.run import Run

_LOG_SECONDS = 20


@contextmanager
def progress() -> Iterator[Progress]:
    """Bars on a terminal; in a log, a line now and then."""
    if not sys.stderr.isatty():
        yield _log_progress()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(elapsed_when_finished=True),
    )
    with bars.Progress(*columns, console=Console(stderr=True), speed_estimate_period=300) as display:
        tasks: dict[str, bars.TaskID] = {}

        def update(label: str, done: int, total: int | None) -> None:
            if label not in tasks:
                tasks[label] = display.add_task(label, total=total)
            display.update(tasks[label], completed=done, total=total)

        yield update


def _log_progress() -> Progress:
    starts: dict[str, tuple[float, int]] = {}
    last_line = time.monotonic()

    def update(label: str, done: int, total: int | None) -> None:
        nonlocal last_line
        now = time.monotonic()
        started, done_then = starts.setdefault(label, (now, done))
        if now - last_line >= _LOG_SECONDS and done > done_then:
            left = timedelta(seconds=round((now - started) * ((total or 0) - done) / (done - done_then)))
            print(f"{label}: {done:,}" + (f" of {total:,}, {left} left" if total else ""), file=sys.stderr)
            last_line = now

    return update


def as_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=1))


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [header, *(list(map(cell_text, row)) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *others in cells:
        print(first.ljust(widths[0]), *map(str.rjust, others, widths[1:]), sep="   ")
    print()


def problems(found: Sequence[Problem]) -> None:
    """On standard error, which a nightly job keeps when it discards the rest."""
    for problem in found:
        print(f"{problem.severity}: {problem}", file=sys.stderr)
    if found:
        print(file=sys.stderr)


def problems_in(manifest: dict[str, Any]) -> None:
    problems([Problem(**problem) for problem in manifest["problems"]])


def warning(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def run(done: Run) -> None:
    from recipe.kinds.registry import kind_of  # --help stays quick
    from recipe.supervise.teacher.figures import show_teacher

    problems_in(done.manifest)
    blocks(show_teacher(done.manifest))
    blocks(kind_of(done).show_figures(done.manifest))
    print(f"Results: {done.results}\nReport:  {done.report}")


def blocks(display: Sequence[Block]) -> None:
    for block in display:
        if isinstance(block, str):
            print(block)
        else:
            table(*block)


def printable(text: str) -> str:
    """Keeps a note's control characters from the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
