"""The stages of the event-dates task, in the order that they run."""

import os
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from recipe.core.checksums import fingerprint
from recipe.corpus.event_checks import event_type_problems, swap_problems
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Job
from recipe.kinds.event_dates.align import align, load_events
from recipe.kinds.event_dates.checks import for_federation, label_problems
from recipe.kinds.event_dates.estimate import estimate_run
from recipe.kinds.event_dates.examples import TrainingSet, hash_examples, split_patients
from recipe.kinds.event_dates.mentions import mention_finder
from recipe.kinds.event_dates.model_file import ModelFile, read_model_file
from recipe.kinds.event_dates.predict import date_scorer
from recipe.kinds.event_dates.preview import Alignment, alignment_problems, describe_alignment
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.event_dates.suspects import list_suspects
from recipe.kinds.event_dates.teaching import event_topics, never_found, unless_taught
from recipe.kinds.event_dates.timeline import build_timeline, describe_timeline
from recipe.kinds.event_dates.training import Training
from recipe.kinds.stages import Stages
from recipe.supervise.teacher.topic import Topic
from recipe_adapters.problems import Problem, errors, stop_on_errors

if TYPE_CHECKING:
    from recipe.learn.encoder import Encoder


_SUSPECTS = "FROM suspect_labels ORDER BY abs(label::INTEGER - probability) DESC, person_id, note_id, start, event_type"


@dataclass
class DateStages(Stages[EventDatesRecipe]):
    parquet: ClassVar[dict[str, str]] = {"mentions": "FROM scored ORDER BY person_id, note_id, start"}
    csv: ClassVar[dict[str, str]] = {"suspect_labels": _SUSPECTS}

    # Each is set by the stage that counts it.
    mention_counts: dict[str, int] | None = None
    alignment: Alignment | None = None  # only where the model is trained
    cost: dict[str, int] | None = None
    timeline: dict[str, dict[str, int]] | None = None
    model_file: ModelFile | None = None

    def check(self, for_training: bool, federated: bool) -> None:
        """Goes as far as the silver labels."""
        corpus = self.corpus
        corpus.problems += event_type_problems(self.site, list(self.recipe.events), corpus, self.work, for_training)
        load_events(self.work, self.recipe, corpus.complete_event_types)
        corpus.counts["events"] |= self.work.row(_IGNORED_EVENTS)
        if corpus.content_hash and for_training:
            self.find_mentions()
            corpus.problems += self._check_mentions()
            alignment = self.label()
            corpus.problems += label_problems(list(alignment_problems(alignment)), corpus, alignment)
        if any(problem.code == "id-mismatch" for problem in errors(corpus.problems)):  # the cause, not its symptom
            corpus.problems = [problem for problem in corpus.problems if problem.code != "empty-class"]
        corpus.problems = unless_taught(corpus.problems, self.asked_of_teacher)
        if federated and self.alignment:
            corpus.problems = [for_federation(problem, self.alignment) for problem in corpus.problems]

    def preview(self) -> None:
        self.cost = self.estimate(self.corpus.scale)

    def topics(self) -> list[Topic]:
        return event_topics(self.recipe)

    def find_mentions(self) -> None:
        settings = self.site.language, self.recipe.date_finder
        job = Job("mentions", "Finding dates", fingerprint(settings), ("mentions",), mention_finder, settings)
        with self.work.timed("mentions"):
            map_patients(self.work, job)

    def _check_mentions(self) -> list[Problem]:
        self.mention_counts = self.work.row(_MENTION_COUNTS)
        return list(swap_problems(self.work))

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
        return estimate_run(self.recipe, self.site.language, characters, mentions, labelled, self.work.workers)

    def learn(self, earlier: Path) -> Path:
        if self.sources:
            stop_on_errors(never_found(self.label(), self.asked_of_teacher))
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

        split_patients(self.work, self.recipe)
        training = Training(self.work, self.recipe, self.site.language, recipe_hash, self.site.resources.device)
        data = partial(TrainingSet.load, self.work, self.recipe)
        return training.model(hash_examples(self.work), data, start, Team(), earlier)

    def find(self, model: Path | None) -> None:
        assert model
        self.model_file = read_model_file(model, check_hashes=False)
        self.hashes["recipe"] = self.model_file.recipe_hash
        device = self.site.resources.device
        settings = self.site.language, self.recipe.date_finder, device, self.recipe.model.fast
        key = fingerprint(self.model_file.model_dump_json(), settings)
        arguments = (*settings, os.getpid())
        job = Job("scores", "Scoring dates", key, ("scored", "accepted"), date_scorer, arguments, model)
        with self.work.timed("predict"):
            map_patients(self.work, replace(job, parallel=device != "cuda"))
        if self.mention_counts is None:  # without training, the dates are found only once, as they are scored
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

    def figures(self) -> dict[str, object]:
        told = {"parts", "calibration", "training", "training_key"}
        figures = {
            "mentions": self.mention_counts,
            "alignment": self.alignment,
            "estimate": self.cost,
            "timeline": self.timeline,
            "model": self.model_file and self.model_file.model_dump(include=told),
        }
        return {name: figure for name, figure in figures.items() if figure is not None}

    def sheets(self) -> dict[str, str]:
        return self.csv if self.alignment else {}


_SEEN = "CREATE VIEW seen AS SELECT person_id FROM roles WHERE role != 'unlabelled' UNION SELECT person_id FROM gold"

_MENTION_COUNTS = """
SELECT count(*) AS found, count(DISTINCT (person_id, note_id)) AS notes_with_dates,
    count(*) FILTER (planned) AS planned, count(*) FILTER (family) AS family, count(*) FILTER (pasted) AS pasted
FROM mentions"""

_IGNORED_EVENTS = """
SELECT count(*) AS of_other_types FROM site_events
WHERE lower(event_type) NOT IN (SELECT lower(event_type) FROM event_types)"""
