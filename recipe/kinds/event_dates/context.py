"""What the second stage knows of a candidate: its mentions' scores, and where it stands among the patient's dates."""

import numpy as np
import pyarrow as pa

from recipe.core.arrow import is_value, run_starts
from recipe.kinds.event_dates.candidates import Candidates
from recipe.kinds.event_dates.inputs import days_of
from recipe.learn.calibration import sigmoid
from recipe.learn.passages import Floats, Indices

_LOGIT_SCALE = 4
_GAP_SCALES = np.array([1, 3, 10, 60, 700])  # days
_GAP_FEATURES = 2 * len(_GAP_SCALES) + 1


def context_width(events: int) -> int:
    return 11 + 3 * _GAP_FEATURES + events * (8 + _GAP_FEATURES)


def context_features(mentions: pa.Table, candidates: Candidates, logits: Floats) -> Floats:
    """A row for each candidate, which starts with its highest logit for each event type. Linear in the dates."""
    if not len(candidates):
        return np.empty((0, context_width(logits.shape[1])), dtype=np.float32)
    logits = logits.clip(-10, 10)
    highest = candidates.highest(logits)
    days = days_of(mentions)
    columns = [highest, *own_features(mentions, candidates, days)]
    day = candidates.highest(days)
    columns += neighbour_features(candidates, day)
    columns.append(
        np.add.reduceat(logits[candidates.members], candidates.starts) / candidates.sizes[:, None] / _LOGIT_SCALE
    )
    columns.append(logits[candidates.members[candidates.starts]] / _LOGIT_SCALE)
    for scores in highest.T:
        columns += rival_features(candidates, day, scores)
    return np.column_stack(columns).astype(np.float32)


def _gap(days: Indices, known: np.ndarray) -> np.ndarray:
    """Whether a gap is nil, and how short it is in each direction on several scales. All zero when unknown."""
    nearness = np.exp(-np.abs(days)[:, None] / _GAP_SCALES)
    sides = [nearness * (days < 0)[:, None], nearness * (days > 0)[:, None], days == 0]
    return np.asarray(np.column_stack(sides) * known[:, None])


def own_features(mentions: pa.Table, candidates: Candidates, days: Indices) -> list[np.ndarray]:
    rows = np.arange(len(mentions))
    note_starts = run_starts(mentions, "person_id", "note_id")
    rank_in_note = rows - note_starts[np.searchsorted(note_starts, rows, side="right") - 1]
    first = candidates.members[candidates.starts]
    relative = np.any([is_value(mentions, "inferred", kind) for kind in ("previous", "note", "implied")], axis=0)
    note_days = mentions["note_date"].cast(pa.int32()).fill_null(0).to_numpy()
    return [
        candidates.is_day,
        is_value(mentions, "precision", "year")[first],
        candidates.highest(relative),
        candidates.highest(~relative),
        candidates.highest(is_value(mentions, "inferred", "year")),
        np.log(candidates.sizes),
        candidates.highest(1 / (1 + rank_in_note)),
        # The earliest note that writes the date.
        _gap(candidates.highest(days - note_days), candidates.highest(np.asarray(mentions["note_date"].is_valid()))),
    ]


def neighbour_features(candidates: Candidates, day: Indices) -> list[np.ndarray]:
    counts = np.bincount(candidates.patients)
    before = np.arange(len(candidates)) - (np.cumsum(counts) - counts)[candidates.patients]
    after = counts[candidates.patients] - 1 - before
    return [
        before == 0,
        after == 0,
        np.log1p(before),
        np.log1p(after),
        _gap(np.roll(day, 1) - day, before > 0),
        _gap(np.roll(day, -1) - day, after > 0),
    ]


def rival_features(candidates: Candidates, day: Indices, scores: Floats) -> list[np.ndarray]:
    """For one event type: the patient's other dates before and after this one, and the likeliest of them."""
    patients, rows = candidates.patients, np.arange(len(candidates))
    probability = sigmoid(scores)
    ranked = np.lexsort((-scores, patients))
    firsts = np.unique(patients, return_index=True)[1]
    best, second = ranked[firsts][patients], ranked[np.minimum(firsts + 1, len(rows) - 1)][patients]
    rival = np.where(best == rows, second, best)
    has_rival = (patients[rival] == patients) & (rival != rows)
    running = np.cumsum(probability) - probability
    earlier = running - running[firsts][patients]
    later = np.bincount(patients, probability)[patients] - earlier - probability
    strength = probability[rival] * has_rival
    return [
        best == rows,
        strength,
        np.where(has_rival, scores[rival], -10) / _LOGIT_SCALE,
        np.log1p(earlier.clip(0)),
        np.log1p(later.clip(0)),
        _gap(day[rival] - day, strength),
    ]
