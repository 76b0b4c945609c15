"""Each patient's candidate values for one variable, and what every reader says of each."""

from dataclasses import dataclass

import numpy as np

from recipe.kinds.variables.learning.inputs import Inputs
from recipe.kinds.variables.learning.offers import AFFIRMED, SET_ASIDE, SUM
from recipe.kinds.variables.learning.targets import OTHER
from recipe.scorers.arrays import Flags, Floats, Integers, best_rows, places_within, positions, sums_by

_BY_WORDS = 6  # how many values each reader may put forward
_BY_MENTIONS = 8
_COMMONEST = 5  # values that get an input of their own
_WRITTEN = 0.2  # the probability from which a value's mentions are taken to state it
_USUAL_WEIGHTS = {"log words": 1.5, "log mentions": 1.5, "log prior": -0.5, "verdict": 2.0}


@dataclass
class Candidates:
    """A row for each, in the order of their patients. Every patient has OTHER, which comes first."""

    owners: Integers
    codes: Integers
    classes: Integers
    shares_of_class: Floats
    best_offers: Integers  # -1 where no offer states it
    is_verdict: Flags  # the rules' value
    is_read_verdict: Flags  # theirs in the notes that bear on the variable
    inputs: Floats
    usual_weights: Floats  # by input: those that serve with no label at all

    def are_right(self, labels: Integers) -> Flags:
        """`labels` has a code for each patient. OTHER is right when nothing else is."""
        is_label = self.codes == labels[self.owners]
        is_missing = sums_by(self.owners, is_label, len(labels)) == 0
        return np.asarray(is_label | (is_missing[self.owners] & (self.codes == OTHER)))

    def by_value(self, by_class: Floats) -> Floats:
        """From each patient's probability of each class to that of each candidate."""
        return _with_rest(by_class[self.owners, self.classes] * self.shares_of_class, self.owners, self.codes)

    def by_class(self, probabilities: Floats, size: int, classes: int) -> Floats:
        """The reverse, leaving OTHER out."""
        is_value = self.codes != OTHER
        sums = sums_by(self.owners * classes + self.classes, probabilities * is_value, size * classes)
        sums = sums.reshape(size, classes) + 1e-6
        return np.asarray(sums / sums.sum(axis=1, keepdims=True), np.float32)


def list_candidates(inputs: Inputs, by_words: Floats, odds: Floats) -> Candidates:
    """`by_words` has each patient's probability of each class, and `odds` the mention model's for each offer."""
    values = inputs.values
    offer_keys = inputs.owners * len(values) + inputs.offers.codes
    keys = _shortlist(inputs, by_words, offer_keys, odds)
    owners, codes = np.divmod(keys, len(values))
    classes = values.classes()[codes]
    shares_of_class = values.shares_of_class()[codes]

    rows = positions(offer_keys, keys) % (len(keys) + 1)  # an offer that is not listed goes to a spare last row

    def total(by_offer: Floats | Flags) -> Floats:
        return sums_by(rows, by_offer, len(keys) + 1)[:-1]

    prior = _with_rest(values.patients()[codes] / (sum(values.target.class_sizes) + 1), owners, codes)
    words = _with_rest(by_words[owners, classes] * shares_of_class, owners, codes)
    all_odds = sums_by(inputs.owners, odds, inputs.size)[owners] + 1
    stated = total(odds) / all_odds
    mentions = _with_rest(stated + prior / all_odds, owners, codes)
    best_offers = best_rows(rows, odds, len(keys) + 1)[:-1]
    best_odds = np.append(odds, 0)[best_offers]
    affirmed = total(inputs.offers.origins == AFFIRMED)
    is_verdict = (codes == inputs.verdicts[owners]) & (codes != OTHER)
    is_read_verdict = (codes == inputs.read_verdicts[owners]) & (codes != OTHER)
    commonest = np.argsort(-values.patients(), kind="stable")[: min(_COMMONEST, len(values.target.usual))]

    named = {
        "log words": log_input(words),
        "log mentions": log_input(mentions),
        "log prior": log_input(prior),
        "words": words,
        "mentions": mentions,
        "stated": stated,
        "best mention": np.tanh(np.log(best_odds + 1e-6) / 4),
        "summed": np.log1p(total(odds * (inputs.offers.origins == SUM))),
        "verdict": is_read_verdict,
        "verdict from another note": is_verdict & ~is_read_verdict,
        "has a verdict": inputs.read_verdicts[owners] != OTHER,
        "affirmed": np.log1p(affirmed),
        "set aside": np.log1p(total(inputs.offers.origins == SET_ASIDE)),
        "share affirmed": affirmed / (sums_by(owners, affirmed, 0)[owners] + 0.5),
        "any mention": np.log(all_odds) / 3,
        "sureness of the words": by_words.max(axis=1)[owners],
        "other": codes == OTHER,
        "unusual": codes > len(values.target.usual),
        **{f"value {code}": codes == code for code in commonest},
    }
    is_written = (best_offers >= 0) & ((stated >= _WRITTEN) | (affirmed > 0))
    return Candidates(
        owners=owners,
        codes=codes,
        classes=classes,
        shares_of_class=shares_of_class,
        best_offers=np.where(is_written, best_offers, -1),
        is_verdict=is_verdict,
        is_read_verdict=is_read_verdict,
        inputs=np.stack(list(named.values()), axis=1, dtype=np.float32),
        usual_weights=np.array([_USUAL_WEIGHTS.get(name, 0) for name in named]),
    )


def log_input(probabilities: Floats) -> Floats:
    return np.asarray(np.log(probabilities + 1e-4) / 3)


def _shortlist(inputs: Inputs, by_words: Floats, offer_keys: Integers, odds: Floats) -> Integers:
    """A key is a patient's number times the number of values, plus a code."""
    values = inputs.values
    patients = np.arange(inputs.size) * len(values)
    usual = np.arange(1, len(values.target.usual) + 1)
    likelihoods = by_words[:, values.classes()[usual]] * values.shares_of_class()[usual]
    likeliest = usual[np.argsort(-likelihoods, axis=1, kind="stable")[:, :_BY_WORDS]]
    offered, places = np.unique(offer_keys, return_inverse=True)
    strengths = sums_by(places, odds + (inputs.offers.origins == AFFIRMED) / 10, 0)
    best_offered = offered[places_within(offered // len(values), strengths) < _BY_MENTIONS]
    codes = np.column_stack([np.full(inputs.size, OTHER), inputs.verdicts, inputs.read_verdicts, likeliest])
    return np.union1d(patients[:, None] + codes, best_offered)


def _with_rest(probabilities: Floats, owners: Integers, codes: Integers) -> Floats:
    """OTHER gets what the patient's other candidates leave."""
    rest = 1 - sums_by(owners, probabilities * (codes != OTHER), 0)
    return np.where(codes == OTHER, rest.clip(0)[owners], probabilities)
