"""The check that the author of a kind of recipe runs in their own tests."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recipe.api.export import export
from recipe.api.run import predict, run
from recipe.api.validate import validate
from recipe.core.run import Run
from recipe.corpus.run_notes import load_notes
from recipe.engine.run_folder import MODEL
from recipe.engine.workspace import Workspace, temporary_workspace
from recipe.kinds.kind import Kind
from recipe.kinds.registry import kind_of
from recipe.review.session import open_session
from recipe_adapters.errors import RecipeError
from recipe_adapters.problems import stop_on_errors
from recipe_adapters.site import AnySite

_OUTSIDE_ITS_NOTE = """
SELECT count(*) AS rows FROM {table} LEFT JOIN notes USING (person_id, note_id)
WHERE note_id IS NOT NULL AND (0 <= start AND start <= "end" AND "end" <= length(text)) IS NOT true"""
_ANSWERS = """
SELECT question, list(DISTINCT value) AS values, count(*) - count(DISTINCT person_id) AS repeats
FROM {table} GROUP BY question"""


def check_kind(site: AnySite) -> dict[str, int]:
    """Take a small site, whose recipe is of the kind to check, through every command. Counts its mentions and results.

    Raises RecipeError, with every fault, if the tables break their schemas or the questions' rules, or if the model
    gives other results when it is applied again. It leaves no file.
    """
    stop_on_errors(validate(site).problems)
    with TemporaryDirectory(prefix="siterecipe-") as folder, temporary_workspace() as work:
        done = run(site, Path(folder, "run"))
        kind = kind_of(done)
        kind.open_tables(work, done)
        load_notes(work, done, done.site())
        counts = {table: work.row(f"SELECT count(*) AS rows FROM {table}")["rows"] for table in ("mentions", "results")}
        faults = [f"{table} is empty. Check on notes that give some." for table, rows in counts.items() if not rows]
        faults += _table_faults(work, kind)
        if not _repeats(done, predict(site, done.folder / MODEL, Path(folder, "again"))):
            faults.append("predict gives other results than the run, with its model and the same notes.")
        if faults:
            raise RecipeError("\n".join(faults))
        for format_ in ("omop", "xlsx", "brat"):
            export(done.folder, format_)
        with open_session(done.folder) as session:
            session.next("score", "check")
    return counts


def _table_faults(work: Workspace, kind: Kind[Any]) -> Iterator[str]:
    if len(kind.questions) < len(kind.ask()):
        yield "two questions have the same name."
    for name, question in kind.questions.items():
        if question.nothing not in question.choices:
            yield f"the `nothing` of {name} is not among its choices."
    for table in ("mentions", "results"):
        if rows := work.row(_OUTSIDE_ITS_NOTE.format(table=table))["rows"]:
            yield f"{rows:,} rows of {table} have offsets that are no stretch of their note."
    for table in ("results", "text_results"):
        for answers in work.rows(_ANSWERS.format(table=table)):
            name = answers["question"]
            if name not in kind.questions:
                yield f"{table} answers a question that `ask` does not give."
            elif kind.questions[name].many:
                continue
            elif answers["repeats"]:
                yield f"{table} has several answers to {name} for one patient, and the question is not `many`."
            elif not all(map(kind.questions[name].allows, answers["values"])):
                yield f"{table} has an answer to {name} that the question does not allow."


def _repeats(first: Run, second: Run) -> bool:
    return first.results.read_bytes() == second.results.read_bytes()
