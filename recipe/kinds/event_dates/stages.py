"""The stages of the event-dates task, in the order that they run."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from recipe.core.checksums import fingerprint
from recipe.corpus.event_checks import event_type_problems, swap_problems
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import MEMOS, Job
from recipe.find.vocabulary import resolve_terms
from recipe.kinds.event_dates.align import align, load_events
from recipe.kinds.event_dates.checks import for_federation, label_problems
from recipe.kinds.event_dates.estimate import estimate_run
from recipe.kinds.event_dates.examples import hash_examples, split_patients
from recipe.kinds.event_dates.label_plan import SelfTraining, plan_self_training
from recipe.kinds.event_dates.mentions import mention_finder
from recipe.kinds.event_dates.model_file import ModelFile, read_model_file
from recipe.kinds.event_dates.predict import date_scorer
from recipe.kinds.event_dates.preview import Alignment, alignment_problems, describe_alignment
from recipe.kinds.event_dates.seed_preview import SeedCounts, describe_seeds, failed_pipes, seed_problems
from recipe.kinds.event_dates.seeds import DateSeeds, find_seeds
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.suspects import list_suspects
from recipe.kinds.event_dates.teaching import event_topics, never_found
from recipe.kinds.event_dates.timeline import build_timeline, correct_timeline, describe_timeline
from recipe.kinds.event_dates.training import Training
from recipe.kinds.event_dates.untrained import create_unscored
from recipe.kinds.stages import Stages
from recipe.supervise.teacher.topic import Topic
from recipe_adapters.lexicon import load_lexicon
from recipe_adapters.problems import Problem, errors, stop_on_errors

if TYPE_CHECKING:
    from recipe.learn.encoder import Encoder


_SUSPECTS = "FROM suspect_labels ORDER BY abs(label::INTEGER - probability) DESC, person_id, note_id, start, event_type"


@dataclass
class DateStages(Stages[EventDatesRecipe]):
    parquet: ClassVar[dict[str, str]] = {"mentions": "FROM scored ORDER BY person_id, note_id, start"}
    csv: ClassVar[dict[str, str]] = {"suspect_labels": _SUSPECTS}

    is_federated: bool = False

    # Each is set by the stage that counts it.
    mention_counts: dict[str, int] | None = None
    alignment: Alignment | None = None  # only where the model is trained
    seed_counts: dict[str, SeedCounts] | None = None
    cost: dict[str, int] | None = None
    timeline: dict[str, dict[str, int]] | None = None
    model_file: ModelFile | None = None

    def check(self, for_training: bool, federated: bool) -> None:
        """Goes as far as the silver labels."""
        corpus = self.corpus
        self.is_federated = federated
        taught = self._taught_without_table()
        corpus.problems += event_type_problems(
            self.site, list(self.recipe.events), corpus, self.work, for_training, taught
        )
        load_events(self.work, self.recipe, corpus.complete_event_types)
        corpus.counts["events"] |= self.work.row(_IGNORED_EVENTS)
        if corpus.content_hash and for_training:
            self.find_mentions()
            corpus.problems += self._check_mentions()
            self._find_seeds()
            alignment = self.label()
            corpus.problems += label_problems(list(alignment_problems(alignment, taught)), corpus, alignment, taught)
            corpus.problems += self._check_seeds(alignment)
        if any(problem.code == "id-mismatch" for problem in errors(corpus.problems)):  # the cause, not its symptom
            corpus.problems = [problem for problem in corpus.problems if problem.code != "empty-class"]
        if federated and self.alignment:
            corpus.problems = [for_federation(problem, self.alignment) for problem in corpus.problems]

    def preview(self) -> None:
        self.cost = self.estimate(self.corpus.scale)

    def try_rules(self) -> None:
        self.find_mentions()
        self._find_seeds()
        stop_on_errors(self.corpus.problems)
        create_unscored(self.work, self.recipe)

    def topics(self) -> list[Topic]:
        return event_topics(self.recipe)

    def find_mentions(self) -> None:
        settings = self.site.language, self.recipe.date_finder
        job = Job("mentions", "Finding dates", fingerprint(settings), ("mentions", MEMOS), mention_finder, settings)
        with self.work.timed("mentions"):
            map_patients(self.work, job)

    def _check_mentions(self) -> list[Problem]:
        self.mention_counts = self.work.row(_MENTION_COUNTS)
        return list(swap_problems(self.work))

    def _taught_without_table(self) -> set[str]:
        seeded = {name for name, event in self.recipe.events.items() if event.seeds}
        return seeded | self.asked_of_teacher

    def _find_seeds(self) -> None:
        if not (seeds := self.recipe.seeds):
            return
        vocabulary = resolve_terms(seeds, self.site, self.work, load_lexicon(self.site))
        self.corpus.problems += vocabulary.problems
        if not errors(vocabulary.problems):
            find_seeds(self.work, seeds, vocabulary, self.site.language)
            self.seed_counts = describe_seeds(self.work, vocabulary)
            self.corpus.problems += failed_pipes(self.work)
            self.sources.append(DateSeeds())

    def _check_seeds(self, alignment: Alignment) -> Iterator[Problem]:
        for name, counts in (self.seed_counts or {}).items():
            if not alignment["classes"][name]["events"] and name not in self.asked_of_teacher:
                yield from seed_problems(name, counts, is_sample=self.corpus.scale > 1)

    def split(self) -> SelfTraining:
        """Creates `roles`, and tells which events self-training is to label."""
        self_training = self._plan()
        split_patients(self.work, self.recipe, self_training)
        return self_training

    def _plan(self) -> SelfTraining:
        learns_alone = not self.is_federated and not self.first_model
        return plan_self_training(self.work, self.recipe, learns_alone, self.corpus.scale)

    def label(self) -> Alignment:
        with self.work.timed("align"):
            align(self.work, self.recipe, self.sources)
            self.alignment = describe_alignment(self.work, self.recipe)
        return self.alignment

    def estimate(self, scale: float = 1) -> dict[str, int]:
        """A run's `seconds` and `disk_bytes`, for a site `scale` times the size of what was read."""
        assert self.mention_counts and self.alignment
        characters = self.corpus.counts["notes"]["characters"] * scale
        mentions = self.mention_counts["found"] * scale
        labelled = (self.alignment["matched"] + self.alignment["unmatched"]) * scale
        plan = self._plan()
        if plan.events:
            labelled = mentions
        sizes = characters, mentions, labelled
        return estimate_run(self.recipe, self.site.language, *sizes, self.work.workers, plan.is_table_small)

    def learn(self, earlier: Path) -> Path:
        if self.sources:
            self.label()
            stop_on_errors(never_found(self.work, self.asked_of_teacher))
        if self.first_model:
            key = read_model_file(self.first_model, check_hashes=False).training_key
            self.hashes |= {"recipe": self.recipe.content_hash(key), "first_model": key}
            return self.train(self.first_model, self.hashes["recipe"], earlier)
        from recipe.learn.encoder import load_encoder  # after the checks, which need no torch

        self.work.progress("Loading the encoder", 0, 1)
        assert self.encoder
        encoder = load_encoder(self.encoder)
        self.work.progress("Loading the encoder", 1, 1)
        self.hashes |= {"recipe": self.recipe.content_hash(encoder.weights_hash), "encoder": encoder.weights_hash}
        return self.train(encoder, self.hashes["recipe"], earlier)

    def train(self, start: "Encoder | Path", recipe_hash: str, earlier: Path | None) -> Path:
        """The model's folder: `earlier` if it was trained on the same things, or a new one in the cache."""
        from recipe.learn.team import Team

        self_training = self.split()
        training = Training(self.work, self.recipe, self.site.language, recipe_hash, self.site.resources.device)
        data = partial(training.examples, self_training)
        return training.model(hash_examples(self.work), data, start, Team(), earlier)

    def find(self, model: Path | None) -> None:
        assert model
        self.model_file = read_model_file(model, check_hashes=False)
        self.hashes["recipe"] = self.model_file.recipe_hash
        device = self.site.resources.device
        settings = self.site.language, self.recipe.date_finder, device, self.recipe.model.fast
        key = fingerprint(self.model_file.model_dump_json(), settings)
        arguments = (*settings, os.getpid())
        job = Job("scores", "Scoring dates", key, ("scored", "accepted", MEMOS), date_scorer, arguments, model)
        with self.work.timed("predict"):
            map_patients(self.work, replace(job, parallel=device != "cuda"))
        if self.mention_counts is None and not self.whole:  # without training, dates are found as they are scored
            self.work.db.execute("CREATE VIEW mentions AS FROM scored")
            self.corpus.problems += self._check_mentions()
            stop_on_errors(self.corpus.problems)

    def reduce(self, model: Path | None) -> None:
        work = self.work
        build_timeline(work, self.recipe.labels.tolerance_days)
        self.timeline = describe_timeline(work)
        if self.alignment and self.model_file:
            work.db.execute(_SEEN)
            work.db.execute("CREATE VIEW learned_from AS SELECT person_id FROM roles")
            list_suspects(work, self.recipe, work.cached("rejected", self.model_file.training_key))

    def correct(self) -> None:
        correct_timeline(self.work, self.recipe.labels.tolerance_days)
        self.timeline = describe_timeline(self.work)

    def figures(self) -> dict[str, object]:
        told = {"parts", "calibration", "training", "training_key"}
        figures = {
            "mentions": self.mention_counts,
            "alignment": self.alignment,
            "seeds": self.seed_counts,
            "estimate": self.cost,
            "timeline": self.timeline,
            "model": self.model_file and self.model_file.model_dump(include=told),
        }
        return {name: figure for name, figure in figures.items() if figure is not None}

    def sheets(self) -> dict[str, str]:
        return self.csv if self.alignment else {}


# Seeds and teachers read only the notes, so the patients that they label can still be scored.
_SEEN = """
CREATE VIEW seen AS
SELECT person_id FROM roles
SEMI JOIN (SELECT person_id FROM labelled_mentions UNION FROM partly_labelled) USING (person_id)
UNION SELECT person_id FROM gold"""

_MENTION_COUNTS = """
SELECT count(*) AS found, count(DISTINCT (person_id, note_id)) AS notes_with_dates,
    count(*) FILTER (planned) AS planned, count(*) FILTER (family) AS family, count(*) FILTER (pasted) AS pasted
FROM mentions"""

_IGNORED_EVENTS = """
SELECT count(*) AS of_other_types FROM site_events
WHERE lower(event_type) NOT IN (SELECT lower(event_type) FROM event_types)"""
