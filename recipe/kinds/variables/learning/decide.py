"""Which of a model's values are given, and what the held-out patients say of that choice."""

import numpy as np
from pydantic import BaseModel

from recipe.kinds.variables.learning.model import Judgement
from recipe.kinds.variables.learning.targets import OTHER
from recipe.kinds.variables.learning.train import Labels
from recipe.learn.team import Team
from recipe.scorers.abstention import NEVER, CoveragePoint, share_bound, tradeoff
from recipe.scorers.arrays import Flags, Floats, Integers, best_rows

_RECORDED = 0.1  # the least chance that the registry has a variable, for a value that is not written
_CLEARLY = 2.0  # standard errors
_MOST = 0.8  # of the rules' right values
_RELEVANCES = np.append(0, np.geomspace(1e-3, 10, 200))
_FAR_BELOW = 0.5  # of what nearly all the labelled patients reach
_SURE_ENOUGH = 0.75  # without fair labels. A noisy source's own errors keep the probabilities down
UNUSUAL_SHARE = 0.05


class HeldOut(BaseModel):
    """Shares of the labelled patients, each read by a model that had not seen them."""

    patients: int
    likeliest_right: float
    coverage: float
    accuracy: float | None
    rules_coverage: float
    rules_accuracy: float | None
    curve: list[CoveragePoint]


class Policy(BaseModel):
    threshold: float
    keeps_rules: bool  # under the threshold, where the model agrees with them
    least_relevance: float  # a patient whose best note has less is left to the rules
    least_recorded: float  # as _RECORDED, for a written value: not every 7 is a Gleason score
    usual_relevance: float  # all but UNUSUAL_SHARE of the labelled patients reach it

    def gives(self, judgement: Judgement) -> Flags:
        """By candidate."""
        candidates = judgement.candidates
        is_familiar = (judgement.inputs.relevance >= self.least_relevance)[candidates.owners]
        by_model = _sureness(judgement, self.least_recorded) >= self.threshold
        by_rules = candidates.is_read_verdict & (judgement.probabilities >= 0.5) & self.keeps_rules
        return np.where(is_familiar, by_model | by_rules, candidates.is_verdict)

    def audits_with(self, judgement: Judgement) -> Flags:
        """By candidate: the written values that may contradict a registry that is too poor for a threshold."""
        is_written = judgement.candidates.best_offers >= 0
        return np.asarray(is_written & (judgement.probabilities > 0.5) & (self.threshold == NEVER))


def likeliest(judgement: Judgement) -> Integers:
    """Each patient's likeliest candidate, which is OTHER only where there is no other."""
    candidates = judgement.candidates
    return best_rows(candidates.owners, judgement.probabilities - (candidates.codes == OTHER), judgement.inputs.size)


def choose_policy(
    judgement: Judgement, labels: Labels, accuracy: float | None, is_reviewed: bool, team: Team
) -> tuple[Policy, HeldOut]:
    """The rules are kept where they give more right values than the model can vouch for, and reach `accuracy`. If many
    values are at stake, it is enough that they do not clearly miss it.

    `accuracy` is None where the labels cannot measure it. The rules are then always kept. A reviewer, unlike a
    registry, gives a value wherever the notes support one, so with her labels a value must be likelier there than not.
    """
    name = judgement.inputs.values.target.name
    candidates = judgement.candidates
    is_judged = labels.is_judged[candidates.owners]
    is_right = candidates.codes == labels.codes[candidates.owners]

    def tally(is_given: Flags, what: str) -> Floats:
        return team.add(f"{name}/{what}", [(is_given & is_judged).sum(), (is_given & is_judged & is_right).sum()])

    best = likeliest(judgement)[labels.is_judged]
    [recorded] = _quantiles(judgement.recorded[labels.weights > 0], [UNUSUAL_SHARE], team, f"{name}/recorded")
    least_recorded = 0.5 if is_reviewed else min(recorded * _FAR_BELOW, _RECORDED)
    steps = tradeoff(_sureness(judgement, least_recorded)[best], is_right[best], team, name)
    lowest, usual = _quantiles(judgement.inputs.relevance[labels.weights > 0], [0.01, UNUSUAL_SHARE], team, name)
    policy = Policy(
        threshold=steps.threshold(accuracy) if accuracy else _SURE_ENOUGH,
        keeps_rules=False,
        least_relevance=lowest * _FAR_BELOW,
        least_recorded=least_recorded,
        usual_relevance=usual,
    )
    with_rules = policy.model_copy(update={"keeps_rules": True})
    given, right = tally(policy.gives(judgement), "given")
    rules_given, rules_right = tally(candidates.is_verdict, "by rules")
    both_given, both_right = tally(with_rules.gives(judgement), "with rules")
    _, read_right = tally(candidates.is_read_verdict, "by rules where read")
    allowance = _CLEARLY if right < _MOST * read_right else 0
    if not accuracy or (right < read_right and share_bound(both_right, both_given, allowance) >= accuracy):
        policy = with_rules
        given = both_given
        right = both_right
    patients = max(steps.given[0], 1)
    held_out = HeldOut(
        patients=steps.given[0],
        likeliest_right=round(steps.right[0] / patients, 4),
        coverage=round(given / patients, 4),
        accuracy=round(right / given, 4) if given else None,
        rules_coverage=round(rules_given / patients, 4),
        rules_accuracy=round(rules_right / rules_given, 4) if rules_given else None,
        curve=steps.curve(patients),
    )
    return policy, held_out


def _sureness(judgement: Judgement, least_recorded: float) -> Floats:
    """By candidate: its probability if it could be given, and otherwise less than any threshold."""
    candidates = judgement.candidates
    is_likeliest = np.isin(np.arange(len(candidates.codes)), likeliest(judgement)) & (candidates.codes != OTHER)
    needed = np.where(candidates.best_offers >= 0, least_recorded, max(least_recorded, _RECORDED))
    applies = candidates.is_read_verdict | (judgement.recorded[candidates.owners] >= needed)
    return np.where(is_likeliest & applies, judgement.probabilities, -1)


def _quantiles(relevances: Floats, shares: list[float], team: Team, name: str) -> list[float]:
    bins = np.searchsorted(_RELEVANCES, relevances, "right") - 1
    counts = team.add(f"{name}/relevances", np.bincount(bins, minlength=len(_RELEVANCES))).cumsum()
    return [float(_RELEVANCES[np.searchsorted(counts, share * counts[-1], "right")]) for share in shares]
