"""Progress and results, as people read them."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from recipe_adapters.problems import Problem

if TYPE_CHECKING:
    from recipe.api.demo import Demo
    from recipe.api.run import Run
    from recipe.core.progress import Progress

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
    cells = [header, *([f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows)]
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
    problems_in(done.manifest)
    findings(done.manifest)
    print(f"Results: {done.results}\nReport:  {done.report}")


def findings(summary: dict[str, Any]) -> None:
    if "timeline" in summary:
        rows = [(name, c["table"], c["both"], c["text"]) for name, c in summary["timeline"].items()]
        table(("dates", "table only", "both", "text only"), rows)
    if "criteria" in summary:
        counts = [(name, *found.values()) for name, found in summary["criteria"].items()]
        table(("patients", "met", "not met", "unknown", "with evidence"), counts)
        last = summary["attrition"][-1]
        print(f"{last['sure']:,} patients are eligible, and {last['possible']:,} more may be.\n")
    if "variables" in summary:
        found = [(name, c["patients"], c["conflicts"], c["impossible"]) for name, c in summary["variables"].items()]
        table(("variable", "patients", "conflicts", "impossible values"), found)


def printable(text: str) -> str:
    """Keeps a note's control characters from the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def demo(done: Demo) -> None:
    from recipe.cli.evaluate import show_evaluation  # which imports this module

    for site, found in done.validations.items():
        verdict = "ready to run" if found.ok else "not ready"
        print(f"{site}: {found.counts['notes']['rows']:,} notes, {found.counts['events']['rows']:,} events, {verdict}")
    print(f"\nSynthetic score of site {done.run.manifest['site']}. Generated notes say nothing of accuracy on yours.\n")
    show_evaluation(done.evaluation)
    print(f"\nResults: {done.run.results}\nReport:  {done.run.report}")
    for other in done.others:
        print(f"\nThe same kit with a {other.manifest['recipe']['task']} recipe, {other.manifest['recipe']['name']}:\n")
        run(other)
    print(f"\nTo start on your own data, copy {done.recipe} and one of the site files above.")
