"""Applying a model to one shard. Runs in a worker, which loads the model once."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from recipe.core.arrow import is_value
from recipe.engine.jobs import Function
from recipe.kinds.event_dates.examples import WrittenDates
from recipe.kinds.event_dates.mentions import find_mentions
from recipe.learn.calibration import sigmoid

if TYPE_CHECKING:
    from recipe.kinds.event_dates.candidates import Scores

# A table of days cannot vouch for a month or a year, so the model must be this sure of one.
_MONTH_THRESHOLD, _YEAR_THRESHOLD = 0.8, 0.95


def date_scorer(model: Path, language: str, finder: str, device: str, fast: bool, command_pid: int) -> Function:
    # Workers end with the job. The command's own process goes on to move the model, so it must not map it.
    predictor = Predictor(model, device, fast, mapped=os.getpid() != command_pid)

    def find_and_score(notes: pa.Table) -> list[pa.Table]:
        found = find_mentions(notes, language, finder)
        mentions = found.mentions()
        scores = predictor.model.score(WrittenDates(notes, mentions, found.logits(len(predictor.calibrations))))
        if scores.of_student is not None:
            found.keep_logits(scores.of_student)
        return [*predictor.tables(mentions, scores), found.memo_table()]

    return find_and_score


class Predictor:
    def __init__(self, folder: Path, device: str, fast: bool, mapped: bool = False) -> None:
        # torch is imported here so that a process that only hands out shards never loads it.
        from recipe.kinds.event_dates.load import load_model

        self.model = load_model(folder, device, fast, mapped)
        self.calibrations = self.model.file.calibration

    def tables(self, mentions: pa.Table, scores: "Scores") -> tuple[pa.Table, pa.Table]:
        """The mentions with a probability for each event type, and the dates that pass their threshold."""
        scored = mentions
        accepted = []
        is_year = scores.candidates.highest(is_value(mentions, "precision", "year"))
        floors = np.select([scores.candidates.is_day, is_year], [0, _YEAR_THRESHOLD], _MONTH_THRESHOLD)
        for column, (name, calibration) in enumerate(self.calibrations.items()):
            logits = scores.of_mentions[:, column]
            scored = scored.append_column(f"p_{name}", pa.array(sigmoid(logits).round(4)))
            confidence = calibration.probability(scores.of_candidates[:, column]).round(4)
            passed = confidence >= np.maximum(calibration.threshold, floors)
            evidence = mentions.take(scores.candidates.evidence(logits)[passed])
            columns = {
                "person_id": evidence["person_id"],
                "event_type": pa.repeat(name, len(evidence)),
                "event_date": evidence["date"],
                "confidence": confidence[passed],
            }
            accepted.append(pa.table(columns | {key: evidence[key] for key in ("note_id", "start", "end")}))
        return scored, pa.concat_tables(accepted)
