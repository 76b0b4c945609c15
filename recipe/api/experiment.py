"""`recipe experiment`."""

import json
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import pyarrow as pa

from recipe.api.files import load_files
from recipe.api.run import input_hashes
from recipe.api.validate import checked
from recipe.core.checksums import fingerprint, is_intact, writing_with_checksum
from recipe.core.manifest import write_manifest
from recipe.core.progress import Progress, no_progress
from recipe.core.run import AnyPath
from recipe.core.version import code_version, versions
from recipe.engine.run_folder import open_run
from recipe.evaluation.gold import Gold
from recipe.kinds.event_dates.experiment.bench import Bench
from recipe.kinds.event_dates.experiment.grid import Grid, GridCell, cells, vary
from recipe.kinds.event_dates.experiment.tables import REPORT, Rows, summarise
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.stages import DateStages
from recipe.report.page import write_page
from recipe_adapters.errors import ConfigError
from recipe_adapters.frames import AnyTable, table_input
from recipe_adapters.gold import read_gold_dates
from recipe_adapters.site import AnySite
from recipe_adapters.yaml_document import PathOrMapping
from recipe_adapters.yaml_files import load_yaml

_OUTPUTS = ("table2.csv", "table3.csv", "table4.csv", "figure3.csv", "cells.csv")


@dataclass(frozen=True)
class Experiment:
    folder: Path
    tables: dict[str, Rows]  # table2, table3, table4, figure3 and cells


def experiment(
    site: AnySite, gold: AnyTable, out: AnyPath, *, grid: PathOrMapping | None = None, progress: Progress = no_progress
) -> Experiment:
    """Train and score every cell of a grid, by default the paper's. Run again, it keeps the finished cells."""
    files = load_files(site)
    if not isinstance(files.recipe, EventDatesRecipe):
        raise ConfigError(f"An experiment is for the task event_dates, and the recipe's is {files.recipe.task}.")
    plan = Grid() if grid is None else load_yaml(grid, Grid)
    labelled = Gold(*read_gold_dates(table_input(gold, "gold"), files.site.date_order, plan.targets(files.recipe)))
    assert files.kind.encoder
    from recipe.learn.encoder import load_encoder  # late, as it imports torch

    weights_hash = load_encoder(files.kind.encoder).weights_hash  # before the long reading of notes
    with open_run(
        Path(out), "experiment", files.site.resources.workers, progress, _OUTPUTS, files.recipe.task
    ) as folder:
        work = folder.work
        without_teacher = files.site.model_copy(update={"teacher": None})  # the methods are compared on the table
        task = checked(replace(files, site=without_teacher), work, for_training=True)
        assert isinstance(task, DateStages)
        rows = task.match_gold(labelled)  # here, gold is for scoring
        hashes = input_hashes(task) | {"gold": fingerprint(rows), "encoder": weights_hash}
        bench = Bench(task, rows, for_experts=bool(plan.expert_documents))
        documents = sorted({min(count, len(bench.documents)) for count in plan.expert_documents} - {0})
        todo = list(cells(plan, files.recipe, documents))
        inputs = (
            [hashes[key] for key in ("notes", "events", "gold", "encoder")],
            sorted(task.corpus.complete_event_types),
        )
        code = code_version(Bench, languages=[files.site.language])
        results = []
        for done, cell in enumerate(todo):
            progress("Cells", done, len(todo))
            key = (cell.recipe.model_dump(), cell.documents, len(bench.test), inputs, code)
            path = work.cached("cell", key, suffix=".json")
            if not is_intact(path):
                scores = bench.run(cell, partial(load_encoder, files.kind.encoder))
                with writing_with_checksum(path) as unfinished:
                    unfinished.write_text(json.dumps(scores))
            results.append(json.loads(path.read_text()))
        progress("Cells", len(todo), len(todo))
        work.in_use |= set(work.cache.glob("cell-*"))  # hours of work, which a wider grid can use again
        tables = summarise(results) | {"table3": _table3(bench, plan, files.recipe)}
        for name, table in tables.items():
            if table:
                work.db.register("summary", pa.Table.from_pylist(table))
                folder.write_csv(name, "FROM summary")
        content: dict[str, Any] = {
            "command": "experiment",
            "site": files.site.site,
            "recipe": files.recipe.model_dump(),
            "targets": plan.targets(files.recipe),
            "per_mention": bench.per_mention,
            "scored_patients": len({row.person_id for row in bench.test}),
            "versions": versions(),
            "hashes": hashes,
            "problems": [asdict(problem) for problem in task.corpus.problems],
            "tables": tables,
        }
        write_page(REPORT, folder.next / "report.html", write_manifest(folder.next, content))
        folder.publish({})
    return Experiment(folder.path, tables)


def _table3(bench: Bench, plan: Grid, recipe: EventDatesRecipe) -> Rows:
    rows = []
    for events, negatives in product(plan.sets(recipe), plan.negatives):
        labelling = vary(recipe, plan, events, "ce", plan.seeds[0], labels={"negatives": negatives})
        rows += [
            {"labels": GridCell(labelling).describe()["labels"]} | row for row in bench.silver_against_gold(labelling)
        ]
    return rows
