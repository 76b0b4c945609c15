"""The networks' examples, with the labels that self-training gives them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow as pa

from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.calibrate import FEWEST_POSITIVES, histograms
from recipe.kinds.event_dates.candidates import Candidates, Scores
from recipe.kinds.event_dates.examples import CrossValidation, Examples, TrainingSet, load_labels
from recipe.kinds.event_dates.label_plan import SelfTraining
from recipe.kinds.event_dates.self_training.place import Place
from recipe.kinds.event_dates.self_training.rounds import Votes, believe
from recipe.kinds.event_dates.self_training.wording import Wording
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.learn.calibration import Calibration
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats
from recipe.supervise.source import Rank

_FOLDS = 5
_UNCHECKED = Calibration(threshold=0.4)
_LOWEST_THRESHOLD = 0.1
_HIDDEN_SHARE = 0.75  # of the patients, whose seed words are hidden


def relabel(work: Workspace, recipe: EventDatesRecipe, examples: TrainingSet, plan: SelfTraining) -> TrainingSet:
    """Gives every date a label for the plan's events. Firm trusted labels stay as they are."""
    team = Team()
    pool = _joined(examples.training, examples.held_out)
    candidates = Candidates.of(pool.mentions)

    def signed(query: str) -> Floats:
        parts = [load_labels(work, query, len(part.mentions), role) for role, part in _by_role(examples)]
        return _signed(candidates, *map(np.concatenate, zip(*parts, strict=True)))

    votes = Votes(trusted=signed(_FAIR_LABELS), weak=signed(_WEAK_LABELS), reviewed=signed(_REVIEWED_LABELS))
    wording = Wording.of(pool.notes, pool.mentions, _hidden_words(work, recipe), candidates, team)
    place = Place.of(pool.mentions, candidates, np.array([event.keep == "best" for event in recipe.events.values()]))

    def logits_given(votes: Votes, number: int) -> Floats:
        work.progress("Labelling the other dates", number, _FOLDS + 1)
        return believe(votes, wording, place, team, f"self-training/{number}")

    checks = _cross_validate(recipe, pool, candidates, votes, logits_given)
    thresholds = [calibration.threshold_logit for calibration, _ in checks.values()]
    is_event = np.zeros_like(pool.labels)
    is_event[candidates.members] = np.repeat(logits_given(votes, _FOLDS) >= thresholds, candidates.sizes, axis=0)
    work.progress("Labelling the other dates", _FOLDS + 1, _FOLDS + 1)

    columns = np.isin(list(recipe.events), plan.events)
    in_training, in_held_out = np.split(is_event, [len(examples.training.mentions)])
    return replace(
        examples,
        training=_with_labels(recipe, examples.training, in_training, columns),
        held_out=_with_labels(recipe, examples.held_out, in_held_out, columns),
        self_trained={name: checks[name][1] for name in plan.events},
        is_mostly_guessed=plan.is_table_small,
    )


def _by_role(examples: TrainingSet) -> list[tuple[str, Examples]]:
    return [("training", examples.training), ("held_out", examples.held_out)]


def _joined(first: Examples, second: Examples) -> Examples:
    return Examples(
        notes=pa.concat_tables([first.notes, second.notes]),
        mentions=pa.concat_tables([first.mentions, second.mentions]),
        labels=np.concatenate([first.labels, second.labels]),
        weights=np.concatenate([first.weights, second.weights]),
        table_events=np.add(first.table_events, second.table_events).tolist(),
    )


def _signed(candidates: Candidates, labels: Flags, weights: Floats) -> Floats:
    """One mention that is the event's makes its date so."""
    yes = candidates.highest(weights * labels)
    return np.where(yes > 0, yes, -candidates.highest(weights))


def _hidden_words(work: Workspace, recipe: EventDatesRecipe) -> pa.Table:
    """The wording would otherwise learn the seeds, and little else."""
    if not recipe.seeds:
        return work.db.sql("FROM mentions LIMIT 0").to_arrow_table()
    return work.db.sql(_HIDDEN, params={"seed": recipe.seed, "share": _HIDDEN_SHARE}).to_arrow_table()


def _cross_validate(
    recipe: EventDatesRecipe,
    pool: Examples,
    candidates: Candidates,
    votes: Votes,
    logits_given: Callable[[Votes, int], Floats],
) -> dict[str, tuple[Calibration, CrossValidation]]:
    """For each event, its threshold and how that does on trusted labels, each fold of which is withheld in turn."""
    is_checked = (votes.trusted > 0).sum(axis=0) >= FEWEST_POSITIVES
    logits = np.zeros(votes.trusted.shape, np.float32)
    for fold in range(_FOLDS if is_checked.any() else 0):
        is_withheld = candidates.patients % _FOLDS == fold
        logits[is_withheld] = logits_given(votes.without(is_withheld), fold)[is_withheld]
    by_event = histograms(recipe, Scores(logits[:0], candidates, logits, 0), pool)
    checks = []
    for histogram, known, is_enough in zip(by_event, pool.table_events, is_checked, strict=True):
        if not is_enough:
            checks.append((_UNCHECKED, CrossValidation()))
            continue
        calibration = Calibration(threshold=max(histogram.best_f1(known) / 2, _LOWEST_THRESHOLD))
        checks.append((calibration, CrossValidation(known, known * histogram.f1(calibration.threshold_logit, known))))
    return dict(zip(recipe.events, checks, strict=True))


def _with_labels(recipe: EventDatesRecipe, examples: Examples, is_event: Flags, columns: Flags) -> Examples:
    candidates = Candidates.of(examples.mentions)
    is_open = np.zeros_like(examples.labels)
    is_open[candidates.members] = columns
    is_open &= examples.weights < 1
    labels = np.where(is_open, is_event, examples.labels)
    events = list(examples.table_events)
    is_found = candidates.highest(labels) & candidates.is_day[:, None]
    for column, event in enumerate(recipe.events.values()):
        if columns[column]:
            patients = candidates.patients[is_found[:, column]]
            events[column] = len(np.unique(patients) if event.keep == "best" else patients)
    return replace(examples, labels=labels, weights=np.maximum(examples.weights, is_open), table_events=events)


_FAIR_LABELS = f"FROM trusted_labels WHERE rank != {Rank.REVIEW:d}"
_REVIEWED_LABELS = f"FROM trusted_labels WHERE rank = {Rank.REVIEW:d}"

_HIDDEN = """
FROM seed_matches SEMI JOIN (FROM roles WHERE role IN ('training', 'held_out')) USING (person_id)
WHERE draw($seed, 'hidden' || person_id) <= $share"""

# A weak yes still counts where it lost to a table, which may lack the event.
_WEAK_LABELS = f"""
SELECT person_id, note_id, start, position, label, weight FROM labels WHERE rank <= {Rank.NOISY:d}
UNION ALL
SELECT person_id, note_id, start, position, true, max(weight)
FROM (FROM votes JOIN event_types ON question = event_type WHERE label AND rank <= {Rank.NOISY:d})
SEMI JOIN (FROM labels WHERE rank = {Rank.TABLE:d}) USING (person_id, note_id, start, position)
GROUP BY ALL"""
