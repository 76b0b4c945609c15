"""The rounds in which the two views of a date teach each other."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import logit

from recipe.kinds.event_dates.self_training.contests import Lesson
from recipe.kinds.event_dates.self_training.place import Place
from recipe.kinds.event_dates.self_training.wording import Wording
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats, sums_by

_ROUNDS = 6
_ROUNDS_TO_CATCH_UP = 2  # on the dates that hints miss
_ANSWERS_FOR_A_REGRESSION = 150  # dates, at which it has a quarter of the say, and at most half
# Beliefs lean to their confident side, or doubt would spread a little more in each round.
_SHARPNESS = 2.0
_SHARPNESS_UNDER_HINTS = 1.3  # where dates compete, which bounds the spread

_CALMER = 0.6  # the rounds end far too sure of themselves
_REVIEW_PENALTY = 30.0
_PHRASES_SCALE = 1.5

# In log odds.
_FIRM = 20.0
_SURE = 12.0
_WEAK_VOTE = 3.0
_HINTED_DATE = 0.6  # when nothing else is known of it
_MISSED = 0.7  # hints are taken to miss half of the dates
_AT_FIRST = 4.0, -6.0  # a date with a vote for it, and any other


@dataclass(frozen=True)
class Votes:
    """By candidate and event: the weight of a vote, negative for a no, and 0 where there is none."""

    trusted: Floats
    weak: Floats
    reviewed: Floats  # hard cases, which are no fair sample: they only correct what the others have taught

    def without(self, is_withheld: Flags) -> Self:
        """As if these candidates had no trusted vote."""
        return replace(self, trusted=self.trusted * ~is_withheld[:, None])


def believe(votes: Votes, wording: Wording, place: Place, team: Team, name: str) -> Floats:
    """The logit of each event, for each candidate.

    A date is *answered* if it has a trusted vote, or a weak one from a source that also says no for that patient.
    The other weak votes, such as those of seeds, are *hints*: they say nothing of the dates that they miss.
    """
    patients = place.candidates.patients
    hears_no = np.column_stack([sums_by(patients, is_no, 0)[patients] > 0 for is_no in (votes.weak < 0).T])
    is_answered = (votes.trusted != 0) | (hears_no & (votes.weak != 0))
    is_positive = (votes.trusted > 0) | ((votes.weak > 0) & (votes.trusted > -1))
    counted = [is_positive & is_answered, is_positive & ~is_answered, np.ones_like(is_positive)]
    answers, hints, dates = team.add(f"{name}/votes", np.sum(counted, axis=1))

    hint_weight = (hints > 0) / (1 + answers)  # hints give way as answers come
    hints_share = hints * hint_weight / (hints * hint_weight + answers).clip(1)
    weights = np.where(is_answered, 1, hint_weight)
    hint = np.maximum(_HINTED_DATE - logit((hints + 1) / (dates + 2)), _WEAK_VOTE)  # more for a rarer event
    evidence = _trusted_evidence(votes.trusted) + votes.weak * np.where(hears_no, _WEAK_VOTE, hint)
    sharpness = _SHARPNESS + (_SHARPNESS_UNDER_HINTS - _SHARPNESS) * hints_share * place.happens_once
    missed = _MISSED * hints_share * place.happens_once * ~(is_answered | is_positive)

    beliefs = place.chances(np.where(is_positive, *_AT_FIRST))
    lessons = [Lesson(*event) for event in zip(place.contests, beliefs.T, is_answered.T * 1.0, strict=True)]
    regression = wording.regression_scores(lessons, team, f"{name}/regression")
    regression_share = answers / (answers + _ANSWERS_FOR_A_REGRESSION) / 2
    for number in range(_ROUNDS):
        title = f"{name}/{number}"
        # After the first round every date teaches the wording. Only votes ever say how far to trust it.
        words = wording.scores(beliefs, np.ones_like(weights) if number else weights, team, title)
        words += regression_share * (regression - words)
        logits = place.scores(words, beliefs, weights, team, title) + evidence
        beliefs = place.chances(sharpness * (logits + missed * (number < _ROUNDS_TO_CATCH_UP)))
    if team.add(f"{name}/reviewed", [votes.reviewed.any()]):
        return _of_chances(_after_review(logits, words, votes, wording, place, team, f"{name}/review"), place)
    return _of_chances(logits, place)


def _of_chances(logits: Floats, place: Place) -> Floats:
    return np.asarray(logit(place.chances(logits)).clip(-_FIRM, _FIRM))


def _after_review(
    logits: Floats, words: Floats, votes: Votes, wording: Wording, place: Place, team: Team, name: str
) -> Floats:
    """Learns where the rounds go wrong. Fed back into them, a few answers would be drowned by the guesses.

    The cases were chosen for being doubtful, so they tell which dates are right, and not how many: the doubtful dates
    keep their mean.
    """
    logits = logits.clip(-_SURE, _SURE)
    calm = _CALMER * logits
    answers = _trusted_evidence(votes.reviewed)
    dense = np.column_stack([place.inputs(words, logits), logits / 4, votes.weak > 0])
    inputs = sparse.hstack([dense, wording.counts * _PHRASES_SCALE], format="csr", dtype=np.float32)
    weights = place.in_contest_with(votes.reviewed != 0) * 1.0
    change = place.corrected(calm, inputs, place.chances(calm + answers), weights, _REVIEW_PENALTY, team, name) - calm
    beliefs = place.chances(logits)
    doubts = beliefs * (1 - beliefs)
    moved, total = team.add(f"{name}/mean", [(doubts * change).sum(axis=0), doubts.sum(axis=0)])
    return np.asarray(logits + (change - moved / total.clip(1e-9)) / _CALMER + answers)


def _trusted_evidence(votes: Floats) -> Floats:
    """A label of weight w would be there anyway a share 1 - w of the time."""
    return np.asarray(-np.sign(votes) * np.log((1 - np.abs(votes)).clip(np.exp(-_FIRM))))
