"""The scorer of a recipe's learned variables: from labelled records to weights and policies, and back from a folder."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import scipy
from pydantic import BaseModel

from recipe.core.model_folder import damaged
from recipe.kinds.variables.learning.decide import HeldOut, Policy, choose_policy
from recipe.kinds.variables.learning.inputs import gather, read_for_any, read_notes
from recipe.kinds.variables.learning.model import Judgement, VariableModel, Weights, judge, rule_inputs
from recipe.kinds.variables.learning.offers import OfferFinder
from recipe.kinds.variables.learning.records import Records
from recipe.kinds.variables.learning.targets import OTHER, Target, Values
from recipe.kinds.variables.learning.train import STEPS, Labels, train
from recipe.kinds.variables.questions import FEWEST_LABELS
from recipe.learn.scorer import Scorer
from recipe.learn.team import Team
from recipe.scorers.arrays import Floats
from recipe.scorers.relevance import LONGEST_PHRASE, Hints, Notes, Relevance
from recipe.scorers.tensors import load_tensors, save_tensors
from recipe.scorers.vocabulary import Vocabulary, patients_by_bucket
from recipe.supervise.source import Rank

WEIGHTS_FILE = "variables.safetensors"
_FAIR = (Rank.TABLE, Rank.GOLD)
_SETTINGS_FILE = "variables.json"
_CHARACTERS_TO_SORT = 200_000_000  # of all kinds of note, from which relevance is learned
_CHARACTERS_TO_LEARN = 40_000_000  # of the notes that bear on a variable


class Label(NamedTuple):
    value: str
    weight: float
    rank: int  # of its source


class Examples(NamedTuple):
    batches: Callable[[], Iterator[pa.Table]]  # the notes of whole patients. Only the first may be read
    labels: Mapping[str, Mapping[str, Label]]  # by variable, then by patient
    listed: Set[str]  # the patients of a source that has all their values, so that one which it lacks does not apply
    after_step: Callable[[int, int], None]  # is told how many steps are done, and of how many


class Sources(NamedTuple):
    """How many labels of a variable the team has. A review picks hard cases, and a noisy source is often wrong."""

    labels: int
    fair: int  # from a table or gold
    reviewed: int

    @property
    def is_measured(self) -> bool:
        """If not, the other labels set its threshold too, and cannot tell how often a value is right."""
        return self.fair >= min(FEWEST_LABELS, self.labels)


class Taught(NamedTuple):
    """A member's own patients, as the training left them. The lists are by learned variable."""

    models: list[VariableModel]
    labels: list[Labels]
    held_out: list[Judgement]
    by_rules: Floats


class Settings(BaseModel):
    """All of the model that is no weight."""

    language: str
    accuracy: float
    targets: list[Target]
    policies: list[Policy] = []  # for each learned target

    @property
    def learned(self) -> list[Target]:
        return [target for target in self.targets if target.is_learned]


@dataclass
class VariablesScorer(Scorer[Examples, Records, list[Judgement]]):
    settings: Settings
    weights: Weights = field(init=False)
    held_out: dict[str, HeldOut] = field(default_factory=dict)  # these three are set by `fit`
    sources: dict[str, Sources] = field(default_factory=dict)
    taught: Taught = field(init=False)
    _by_fold: dict[int, list[VariableModel]] = field(default_factory=dict)

    def fit(self, examples: Examples, team: Team) -> None:
        targets = self.settings.learned
        steps = 2 + len(targets) * STEPS
        done = iter(range(1, steps + 1))

        def after_step() -> None:
            examples.after_step(next(done), steps)

        examples.after_step(0, steps)
        self.sources = {target.name: _count_sources(target.name, examples, team) for target in targets}
        relevance = self._fit_relevance(examples, team)
        after_step()
        records = Records(self._relevant_notes(examples, relevance), self.settings.language)
        phrases = Vocabulary.fit(patients_by_bucket(records.counts, records.owners), team, "phrases")
        gathered = gather(records, targets, relevance, phrases)
        labels = [
            _labels_of(records, inputs.values, examples, self.sources[inputs.values.target.name].is_measured)
            for inputs in gathered
        ]
        by_rules = rule_inputs(records, self.settings.targets, gathered)
        folds = records.folds
        del records  # the tokens take much memory
        after_step()
        models, judgements = train(gathered, labels, by_rules, folds, team, after_step)
        self.weights = Weights(relevance, phrases, models)
        self.taught = Taught(models, labels, judgements, by_rules)
        chosen = team.together([partial(self._choose_policy, *own) for own in zip(judgements, labels, strict=True)])
        for target, (policy, held_out) in zip(targets, chosen, strict=True):
            self.held_out[target.name] = held_out
            self.settings.policies.append(policy)
        examples.after_step(steps, steps)

    def score(self, inputs: Records) -> list[Judgement]:
        """For each learned variable. The patients are all of one fold."""
        gathered = gather(inputs, self.settings.learned, self.weights.relevance, self.weights.phrases)
        return judge(self.models(inputs), gathered, rule_inputs(inputs, self.settings.targets, gathered))

    def models(self, records: Records) -> list[VariableModel]:
        fold = int(records.folds[0])
        if fold not in self._by_fold:
            self._by_fold[fold] = [model.for_fold(fold) for model in self.weights.variables]
        return self._by_fold[fold]

    def save(self, path: Path) -> None:
        """`path` is the model's folder."""
        (path / _SETTINGS_FILE).write_text(self.settings.model_dump_json(indent=1), encoding="utf-8")
        save_tensors(self.weights, path / WEIGHTS_FILE)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            scorer = cls(Settings.model_validate_json((path / _SETTINGS_FILE).read_bytes()))
        except (OSError, ValueError):
            raise damaged(path) from None
        scorer.weights = load_tensors(path / WEIGHTS_FILE, Weights)
        return scorer

    def _choose_policy(self, judgement: Judgement, labels: Labels, team: Team) -> tuple[Policy, HeldOut]:
        sources = self.sources[judgement.inputs.values.target.name]
        accuracy = self.settings.accuracy if sources.is_measured else None
        return choose_policy(judgement, labels, accuracy, 2 * sources.reviewed > sources.labels, team)

    def _fit_relevance(self, examples: Examples, team: Team) -> Relevance:
        notes: list[Notes] = []
        hints: list[list[Hints]] = []
        patients = 0
        characters = 0
        for batch in examples.batches():
            records = Records(batch, self.settings.language)
            notes.append(Notes(records.tokens.counts(LONGEST_PHRASE), records.tokens.sizes, records.owners + patients))
            hints.append(list(_hints(records, self.settings.learned, examples)))
            patients += records.size
            characters += len(records.tokens.characters)
            if characters > _CHARACTERS_TO_SORT:
                break
        counts, sizes, owners = zip(*notes, strict=True)
        all_notes = Notes(scipy.sparse.vstack(counts, format="csr"), np.concatenate(sizes), np.concatenate(owners))
        del notes, counts
        all_hints = [Hints(*map(np.concatenate, zip(*parts, strict=True))) for parts in zip(*hints, strict=True)]
        return Relevance.fit(all_notes, all_hints, team)

    def _relevant_notes(self, examples: Examples, relevance: Relevance) -> pa.Table:
        """Those that a variable is read in, or that give the rules their value."""
        kept = []
        characters = 0
        for batch in examples.batches():
            records = Records(batch, self.settings.language)
            is_kept = read_for_any(read_notes(records, relevance))
            for target in self.settings.learned:
                is_kept[records.verdicts(target.name)["note"].to_numpy()] = True
            kept.append(batch.filter(is_kept))
            characters += kept[-1]["text"].nbytes
            if characters > _CHARACTERS_TO_LEARN:
                break
        return pa.concat_tables(kept)


def _count_sources(name: str, examples: Examples, team: Team) -> Sources:
    ranks = [label.rank for label in examples.labels.get(name, {}).values() if label.weight]
    counts = len(ranks), sum(rank in _FAIR for rank in ranks), ranks.count(Rank.REVIEW)
    return Sources(*map(round, team.add(f"{name}/sources", counts)))


def _labels_of(records: Records, values: Values, examples: Examples, judges_fair_only: bool = True) -> Labels:
    known = examples.labels.get(values.target.name, {})
    patients = records.person_ids.to_pylist()
    labels = [known.get(person_id, Label("", 0, 0)) for person_id in patients]
    codes = values.codes(label.value for label in labels)
    return Labels(
        codes=codes,
        classes=np.where(codes == OTHER, -1, values.classes()[codes]),
        weights=np.array([label.weight for label in labels]),
        is_judged=np.array([label.rank in _FAIR if judges_fair_only else label.weight > 0 for label in labels]),
        is_asked=np.array([person_id in known or person_id in examples.listed for person_id in patients]),
    )


def _hints(records: Records, targets: Sequence[Target], examples: Examples) -> Iterator[Hints]:
    has_others = np.bincount(records.owners)[records.owners] > 1  # a patient's only note needs no hint
    finder = OfferFinder(records, has_others)
    for target in targets:
        values = Values(target)
        labels = _labels_of(records, values, examples)
        offers = finder.find(values, has_others)
        notes = records.tokens.note[offers.firsts]
        of_next_patient = labels.codes.copy()
        of_next_patient[labels.codes != OTHER] = np.roll(labels.codes[labels.codes != OTHER], 1)
        agrees, agrees_by_chance = (
            np.isin(np.arange(len(has_others)), notes[offers.codes == codes[records.owners[notes]]])
            for codes in (labels.codes, of_next_patient)
        )
        yield Hints(labels.shares(target.classes), agrees, agrees_by_chance)
