"""From examples to a model: word models for each fold, then the last layer on their out-of-fold scores.

Every figure that is decided on is a sum over the team, so all its members come to the same model.
"""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy

from recipe.kinds.cohort.learning.criterion import FEWEST, CriterionFigures, Measures
from recipe.kinds.cohort.learning.examples import FOLDS, PatientExamples
from recipe.kinds.cohort.learning.last_layer import Judged, fit_last_layer
from recipe.kinds.cohort.learning.model import CriterionModel, log_odds
from recipe.kinds.cohort.learning.own_patients import OwnPatients
from recipe.kinds.cohort.learning.phrases import frequencies, sizes_of
from recipe.learn.team import Team
from recipe.scorers.arrays import Flags, Floats
from recipe.scorers.tokens import BUCKETS
from recipe.scorers.vocabulary import Vocabulary
from recipe.scorers.word_model import Tuning, WordModel

_TUNING = Tuning(phrases_a_class=1500, penalty=300.0, favours_rare=True)
# With seeds alone the rules decide wherever they match, so the model has little use for their words.
_HIDDEN_SHARE = {"known": 0.1, "noisy": 0.1, "seeds": 0.9}


class _Rows(NamedTuple):
    """Each patient's phrases, as a word model learns from them and as it is judged on them."""

    taught: scipy.sparse.csr_array
    scored: scipy.sparse.csr_array


def train(
    examples: PatientExamples, recall: float | None, team: Team, name: str
) -> tuple[CriterionModel | None, CriterionFigures, OwnPatients | None]:
    """The model, if there are enough examples, the team's figures and this member's."""
    standard = examples.standard
    figures = _count(examples, team, name)
    is_judged = _is_judged(examples)
    met = examples.met[is_judged]
    if team.add(f"{name}/judged", [met.sum(), (~met).sum()]).min() < FEWEST:
        return None, figures, None
    vocabulary = Vocabulary.fit(np.bincount(examples.whole.indices, minlength=BUCKETS), team, name)
    if not len(vocabulary.buckets):
        return None, figures, None

    rows = _rows(examples, vocabulary)
    groups = _groups(examples, team, name)
    fitted = [_cross_fit(examples, rows, members, team, f"{name}/{group}") for group, members in groups.items()]
    word_models, scores = zip(*fitted, strict=True)
    seeded = examples.seeded[is_judged]
    rule_inputs = examples.rule_inputs[is_judged]
    if standard == "seeds":  # they cannot be both the label and an input
        seeded = np.zeros_like(seeded)
        rule_inputs = np.zeros_like(rule_inputs)
    judged = Judged(np.column_stack(scores)[is_judged], seeded, rule_inputs, met, examples.weights[is_judged])
    layer = fit_last_layer(judged, standard, recall, team, name)

    figures["labels"] = standard
    figures["out_of_fold"] = _measure(layer.says_met(judged), judged, team, f"{name}/out of fold")
    if standard != "seeds":
        figures["seeds"] = _measure(seeded, judged, team, f"{name}/seeds")

    # Only the phrases with a weight are kept. Column 0 of a vocabulary is no phrase.
    used = np.unique(np.concatenate([words.columns for words in word_models]))
    renumbered = [replace(words, columns=np.searchsorted(used, words.columns)) for words in word_models]
    applied = np.column_stack([log_odds(words, rows.scored[is_judged]) for words in word_models])
    own_patients = OwnPatients(layer, judged, judged._replace(log_odds=applied))
    return CriterionModel(vocabulary.buckets[used - 1], renumbered, layer), figures, own_patients


def _count(examples: PatientExamples, team: Team, name: str) -> CriterionFigures:
    groups = [examples.met, examples.is_labelled & ~examples.met, ~examples.is_labelled]
    positive, negative, unlabelled = map(round, team.add(f"{name}/examples", np.sum(groups, axis=1)))
    return CriterionFigures(positive=positive, negative=negative, unlabelled=unlabelled, labels=None)


def _is_judged(examples: PatientExamples) -> Flags:
    """The patients who set the probabilities and the threshold."""
    if examples.standard != "seeds":
        # A review picks hard cases. They teach words, but a threshold set on them would not suit the other patients.
        return (examples.is_known & ~examples.is_picked) | (examples.is_noisy & (examples.standard == "noisy"))
    # What the rules set aside, such as a denial, is not left to the model, so it must not shape the probabilities.
    return examples.is_labelled | ~examples.seeds_spoke


def _groups(examples: PatientExamples, team: Team, name: str) -> dict[str, Flags]:
    """The patients of each word model.

    Among all patients, the seeds' own words outweigh the rest. A model of those whom they miss learns other wordings.
    """
    groups = {"all": np.ones(len(examples.met), bool)}
    seeded = examples.seeded[examples.met]
    found_and_missed = team.add(f"{name}/missed positives", [seeded.sum(), (~seeded).sum()])
    if examples.standard != "seeds" and found_and_missed.min() >= FEWEST:
        groups["missed"] = ~examples.seeded
    return groups


def _rows(examples: PatientExamples, vocabulary: Vocabulary) -> _Rows:
    size = len(examples.met)
    whole = frequencies(vocabulary.select(examples.whole), sizes_of(examples.whole))
    hidden = frequencies(vocabulary.select(examples.hidden), sizes_of(examples.hidden))
    hidden_share = np.where(
        examples.is_known | examples.is_noisy, _HIDDEN_SHARE[examples.standard], _HIDDEN_SHARE["seeds"]
    )
    is_hidden = examples.lots < hidden_share
    taught = scipy.sparse.vstack([whole, hidden], format="csr")[np.arange(size) + size * is_hidden]
    # A patient whose matches are hidden looks like one whom the seeds miss.
    return _Rows(taught, scored=hidden if examples.standard == "seeds" else whole)


def _cross_fit(
    examples: PatientExamples, rows: _Rows, members: Flags, team: Team, name: str
) -> tuple[WordModel, Floats]:
    """The folds' models as one, and each patient's log-odds from the fold that did not learn from them."""
    classes = (np.column_stack([~examples.met, examples.met]) * examples.trust[:, None]).astype(np.float32)

    def fit(fold: int, team: Team) -> WordModel:
        is_taught = members & (examples.folds != fold)
        return WordModel.fit(rows.taught[is_taught], classes[is_taught], team, f"{name}/fold {fold}", _TUNING)

    models = team.together([partial(fit, fold) for fold in range(FOLDS)])
    scores = np.zeros(len(classes))
    for fold, model in enumerate(models):
        scores[examples.folds == fold] = log_odds(model, rows.scored[examples.folds == fold])
    return WordModel.mean(models), scores


def _measure(predicted: Flags, judged: Judged, team: Team, name: str) -> Measures:
    groups = np.array([predicted & judged.met, predicted, judged.met])
    right, given, wanted = team.add(name, groups @ judged.weights).tolist()
    return Measures(
        precision=round(right / given, 4) if given else 0.0,
        recall=round(right / wanted, 4),
        f1=round(2 * right / (given + wanted), 4),
    )
