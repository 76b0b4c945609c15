"""Training one cell, and scoring it on gold patients that no cell learns from."""

import shutil
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.evaluation.scoring import ALL, Row, score_rows
from recipe.kinds.event_dates.align import align, load_events
from recipe.kinds.event_dates.examples import WrittenDates
from recipe.kinds.event_dates.experiment.grid import GridCell
from recipe.kinds.event_dates.predict import Predictor
from recipe.kinds.event_dates.preview import alignment_problems
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.stages import DateStages
from recipe.kinds.event_dates.timeline import build_timeline
from recipe.learn.calibration import sigmoid
from recipe.supervise.gold import GoldLabels
from recipe_adapters.errors import RecipeError
from recipe_adapters.gold import Answer
from recipe_adapters.problems import errors

if TYPE_CHECKING:
    from recipe.learn.encoder import Encoder

_EXPERT_SHARE = 0.4  # of gold patients; the paper has 60 notes for development and 101 for testing


class Bench:
    """With `for_experts`, part of the gold is set apart to train on, and the rest is scored."""

    def __init__(self, task: DateStages, gold: list[Answer], for_experts: bool) -> None:
        self.task = task
        self.work = task.work
        self.gold = gold
        self.per_mention = any(row.start is not None for row in gold)
        GoldLabels(gold).cast(self.work, "all_gold")
        self.work.db.execute(_SPLIT, {"share": _EXPERT_SHARE * for_experts})
        tested = {row["person_id"] for row in self.work.rows("FROM gold_patients WHERE tested")}
        self.test = [row for row in gold if row.person_id in tested]
        self.documents = sorted(tuple(row.values()) for row in self.work.rows(_EXPERT_DOCUMENTS))
        self._in_tables = {tuple(row.values()) for row in self.work.rows(_IN_TABLES)}

    def run(self, cell: GridCell, load_encoder: Callable[[], "Encoder"]) -> dict[str, Any]:
        work = self.work
        task = replace(self.task, recipe=cell.recipe)
        load_events(work, cell.recipe, task.corpus.complete_event_types)
        if cell.documents:
            work.db.execute("DELETE FROM events")
            align(work, cell.recipe, [GoldLabels(self._expert_gold(cell))])
        else:
            work.db.execute("DELETE FROM events WHERE person_id IN (SELECT person_id FROM all_gold)")
            if faults := errors(list(alignment_problems(task.label()))):
                raise RecipeError("\n".join(["Without the gold patients, no model can be trained:", *map(str, faults)]))
        examples = work.row("SELECT count(DISTINCT (person_id, note_id, start)) AS count FROM labels")["count"]
        encoder = load_encoder()
        started = time.perf_counter()
        folder = task.train(encoder, fingerprint(cell.recipe.model_dump(), encoder.weights_hash), None)
        seconds = round(time.perf_counter() - started)
        scores = self._score(Predictor(folder, task.site.resources.device, cell.recipe.model.fast), cell.recipe)
        shutil.rmtree(folder)
        return cell.describe() | {"examples": examples, "training_seconds": seconds, **scores}

    def silver_against_gold(self, recipe: EventDatesRecipe) -> list[dict[str, Any]]:
        """Over the gold patients' mentions that get a silver label, for each event and for its opposite."""
        load_events(self.work, recipe, self.task.corpus.complete_event_types)
        align(self.work, recipe)
        self.work.db.execute("CREATE OR REPLACE TABLE silver AS FROM labels SEMI JOIN all_gold USING (person_id)")
        align(self.work, recipe, [GoldLabels(self.gold)])
        return self.work.rows(_SILVER_AGAINST_GOLD)

    def _expert_gold(self, cell: GridCell) -> list[Answer]:
        order = np.random.default_rng(cell.recipe.seed).permutation(len(self.documents))
        return [
            row._replace(note_id=note)
            for person, note in (self.documents[index] for index in order[: cell.documents])
            for row in self.gold
            if row.person_id == person and row.note_id in (None, note)
        ]

    def _score(self, predictor: Predictor, recipe: EventDatesRecipe) -> dict[str, Any]:
        self.work.engine.need_notes("FROM note_index SEMI JOIN gold_patients USING (person_id)")
        notes, mentions = (
            self.work.db.sql(
                f"FROM {table} SEMI JOIN (FROM gold_patients WHERE tested) USING (person_id) ORDER BY {order}"
            ).to_arrow_table()
            for table, order in (("notes", "person_id, note_id"), ("mentions", "person_id, note_id, start"))
        )
        scored, accepted = predictor.tables(mentions, predictor.model.score(WrittenDates(notes, mentions)))
        if self.per_mention:
            gold, given = self._mention_rows(scored, predictor)
        else:
            self.work.db.register("accepted", accepted)
            build_timeline(self.work, recipe.labels.tolerance_days)
            gold = [row[:3] for row in self.test]
            given = self.work.db.execute("SELECT person_id, event_type, event_date FROM text_results").fetchall()
        groups = {
            name: [row for row in gold if ((row[0], row[1].lower()) in self._in_tables) == wanted]
            for name, wanted in (("with_event", True), ("without_event", False))
        }
        return {"scores": {name: asdict(score) for name, score in score_rows(gold, given).items()}} | {
            name: asdict(score_rows(rows, given)[ALL]) if rows else None for name, rows in groups.items()
        }

    def _mention_rows(self, scored: pa.Table, predictor: Predictor) -> tuple[list[Row], list[Row]]:
        """A mention that overlaps a gold span stands for that span. Only the notes that gold names count."""
        spans: dict[tuple[str, str, str | None], list[Answer]] = defaultdict(list)
        for row in self.test:
            spans[row.person_id, row.name, row.note_id].append(row)
        given: list[Row] = []
        for mention in scored.to_pylist():
            if mention["planned"] or mention["family"]:
                continue
            person_id = mention["person_id"]
            note_id = mention["note_id"]
            for name, calibration in predictor.calibrations.items():
                answers = spans.get((person_id, name, note_id)) or spans.get((person_id, name, None))
                if answers and mention[f"p_{name}"] >= sigmoid(np.array(calibration.threshold_logit)):
                    given.append((person_id, name, (note_id, _gold_start(answers, mention["start"], mention["end"]))))
        gold: list[Row] = [
            (row.person_id, row.name, None if row.start is None else (row.note_id, row.start)) for row in self.test
        ]
        return gold, given


def _gold_start(answers: list[Answer], start: int, end: int) -> int | None:
    """Of the first gold span that overlaps the mention, or else the mention's own."""
    overlapping = (answer.start for answer in answers if (answer.start or 0) < end and start < (answer.end or 0))
    return next(overlapping, start)


_SPLIT = """
CREATE OR REPLACE TABLE gold_patients AS
SELECT DISTINCT person_id, draw(0, 'expert' || person_id) > $share AS tested FROM all_gold"""

_EXPERT_DOCUMENTS = """
SELECT DISTINCT person_id, m.note_id
FROM mentions m JOIN all_gold g USING (person_id) JOIN gold_patients USING (person_id)
WHERE NOT tested AND coalesce(g.note_id = m.note_id, true) AND NOT planned AND NOT family"""

_IN_TABLES = "SELECT DISTINCT person_id, lower(event_type) FROM site_events SEMI JOIN all_gold USING (person_id)"

_SILVER_AGAINST_GOLD = """
WITH counts AS (
    SELECT position, event_type, side, count(*) FILTER (s.label = side AND g.label = side) AS agreed,
        count(*) FILTER (s.label = side) AS given, count(*) FILTER (g.label = side) AS support
    FROM silver s JOIN labels g USING (person_id, note_id, start, event_type, position),
        (VALUES (true), (false)) sides(side)
    WHERE g.source = 'gold' AND s.weight > 0 AND g.weight > 0 GROUP BY ALL)
SELECT if(side, event_type, 'not ' || event_type) AS class, round(agreed / nullif(given, 0), 3) AS "precision",
    round(agreed / nullif(support, 0), 3) AS recall, support
FROM counts ORDER BY position, side DESC"""
