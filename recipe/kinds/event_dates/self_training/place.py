"""The second view of a date: its gap to its note, and its place among the patient's other dates."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
from scipy.special import logit

from recipe.kinds.event_dates.candidates import Candidates
from recipe.kinds.event_dates.context import neighbour_features, own_features, rival_features
from recipe.kinds.event_dates.inputs import days_of, hints_of
from recipe.kinds.event_dates.self_training.contests import Inputs, Lesson, chances, corrected
from recipe.learn.passages import Indices
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, Integers

_PENALTY = 5.0
_BIAS = 3.0  # a large input, so that its weight escapes the penalty


@dataclass(frozen=True)
class Place:
    """A regression that corrects the wording's scores. It has no weight for any word."""

    candidates: Candidates
    days: Indices
    features: Floats
    happens_once: Flags  # by event
    contests: Integers  # events x candidates

    @classmethod
    def of(cls, mentions: pa.Table, candidates: Candidates, happens_once: Flags) -> Self:
        """Where an event happens once, a patient's days compete for it."""
        of_mentions = days_of(mentions)
        days = candidates.highest(of_mentions)
        features = [
            *own_features(mentions, candidates, of_mentions),
            *neighbour_features(candidates, days),
            candidates.highest(hints_of(mentions)),
            np.full(len(candidates), _BIAS),
        ]
        alone = len(candidates) + np.arange(len(candidates))
        contests = np.where(happens_once[:, None] & candidates.is_day, candidates.patients, alone)
        return cls(candidates, days, np.column_stack(features).astype(np.float32), happens_once, contests)

    def chances(self, logits: Floats) -> Floats:
        """By candidate and event."""
        return np.column_stack([chances(*event) for event in zip(logits.T, self.contests, strict=True)])

    def scores(self, wording: Floats, beliefs: Floats, weights: Floats, team: Team, name: str) -> Floats:
        """Logits, by candidate and event, fitted to the `beliefs` that have a weight."""
        first = 2 * wording - 2
        return self.corrected(first, self.inputs(wording, first), beliefs, weights, _PENALTY, team, f"{name}/place")

    def inputs(self, wording: Floats, logits: Floats) -> Floats:
        """With each date's rivals, as these logits rank them."""
        columns = [self.features, wording]
        for scores in logit(self.chances(logits)).clip(-10, 10).T:
            columns += rival_features(self.candidates, self.days, scores.astype(np.float32))
        return np.column_stack(columns).astype(np.float32)

    def corrected(
        self, logits: Floats, inputs: Inputs, beliefs: Floats, weights: Floats, penalty: float, team: Team, name: str
    ) -> Floats:
        by_event = []
        for event, contests in enumerate(self.contests):
            lesson = Lesson(contests, beliefs[:, event], weights[:, event])
            by_event.append(corrected(logits[:, event], inputs, lesson, penalty, team, f"{name}/{event}"))
        return np.column_stack(by_event)

    def in_contest_with(self, flags: Flags) -> Flags:
        """By candidate and event: whether it, or a date that it competes with, is flagged."""
        return np.column_stack(
            [np.isin(own, own[flagged]) for own, flagged in zip(self.contests, flags.T, strict=True)]
        )
