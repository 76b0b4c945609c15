"""The stages of the event-dates task, in the order that they run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from recipe.engine.corpus import Corpus
from recipe.engine.version import code_hash
from recipe.engine.workspace import Workspace
from recipe.tasks.event_dates.align import align, load_events
from recipe.tasks.event_dates.estimate import estimate_run
from recipe.tasks.event_dates.examples import TrainingSet, hash_examples, split_patients
from recipe.tasks.event_dates.gold import of_known_patients
from recipe.tasks.event_dates.mentions import write_mentions
from recipe.tasks.event_dates.model_file import read_model_file
from recipe.tasks.event_dates.predict import ModelToUse, write_scores
from recipe.tasks.event_dates.preview import alignment_problems, describe_alignment
from recipe.tasks.event_dates.settings import EventDatesRecipe
from recipe.tasks.event_dates.suspects import list_suspects
from recipe.tasks.event_dates.timeline import build_timeline, describe_timeline
from recipe.tasks.event_dates.training import Training
from recipe_adapters.gold import GoldRow
from recipe_adapters.problems import Problem
from recipe_adapters.site import Site

if TYPE_CHECKING:
    from recipe.learn.encoder import Encoder


@dataclass
class EventDates:
    """Each stage leaves tables in the workspace's database, and figures in `summary`."""

    site: Site
    recipe: EventDatesRecipe
    corpus: Corpus
    work: Workspace
    gold: Sequence[GoldRow] = ()
    summary: dict[str, Any] = field(default_factory=dict)
    _mention_shards: list[Path] = field(default_factory=list)

    def find_mentions(self) -> None:
        work, settings = self.work, (self.site.language, self.recipe.date_finder)
        shards = self.corpus.shards
        self._mention_shards = [work.cached("mentions", shard.content_hash, settings, code_hash()) for shard in shards]
        jobs = [(shard.path, *settings, out) for shard, out in zip(shards, self._mention_shards, strict=True)]
        with work.timed("mentions"):
            work.map("Finding dates", write_mentions, [job for job in jobs if not job[-1].exists()])
        work.view("mentions", self._mention_shards)
        load_events(work, self.recipe, self.corpus.complete_event_types)
        self.summary["mentions"] = work.row(_MENTION_COUNTS)
        self.corpus.counts["events"] |= work.row(_IGNORED_EVENTS)

    def use_gold(self, rows: list[GoldRow], other_rows: int) -> None:
        self.gold, without_notes = of_known_patients(self.work.db, rows, "note_index")
        for code, count, message in (
            ("gold-without-notes", without_notes, "a patient has no note, and is left out."),
            ("gold-other-type", other_rows, "a row is of an event type that is not used, and is ignored."),
        ):
            if count:
                self.corpus.problems.append(Problem(code, "warning", "gold", message, count))

    def label(self) -> list[Problem]:
        with self.work.timed("align"):
            align(self.work, self.recipe, self.gold)
            self.summary["alignment"] = describe_alignment(self.work, self.recipe)
        return list(alignment_problems(self.summary["alignment"]))

    def estimate(self, scale: float = 1) -> dict[str, int]:
        """A run's `seconds` and `disk_bytes`, for a site `scale` times the size of what was read."""
        characters = self.corpus.counts["notes"]["characters"] * scale
        mentions = self.summary["mentions"]["found"] * scale
        labelled = (self.summary["alignment"]["matched"] + self.summary["alignment"]["unmatched"]) * scale
        return estimate_run(self.recipe, self.site.language, characters, mentions, labelled, self.work.workers)

    def train(self, start: "Encoder | Path", recipe_hash: str, earlier: Path | None) -> Path:
        """The model's folder: `earlier` if it was trained on the same things, or a new one in the cache."""
        from recipe.learn.team import Team

        split_patients(self.work, self.recipe)
        training = Training(self.work, self.recipe, self.site.language, recipe_hash, self.site.resources.device)
        data = partial(TrainingSet.load, self.work, self.recipe)
        return training.model(hash_examples(self.work), data, start, Team(), earlier)

    def predict(self, model: Path) -> None:
        work, file = self.work, read_model_file(model)
        loaded = ModelToUse(model, file.training_key, self.site.resources.device, self.recipe.model.fast)
        outputs = {
            name: [work.cached(name, shard.name, file.model_dump_json(), loaded.fast) for shard in self._mention_shards]
            for name in ("scored", "accepted")
        }
        shards = zip(self.corpus.shards, self._mention_shards, *outputs.values(), strict=True)
        jobs = [(notes.path, mentions, loaded, *outs) for notes, mentions, *outs in shards if not outs[-1].exists()]
        with work.timed("predict"):
            work.map("Scoring dates", write_scores, jobs, parallel=self.site.resources.device != "cuda")
        for name, paths in outputs.items():
            work.view(name, paths)
        with work.timed("timeline"):
            build_timeline(work, self.recipe.labels.tolerance_days)
            self.summary["timeline"] = describe_timeline(work)
        self.summary["model"] = file.model_dump(include={"parts", "calibration", "training", "training_key"})

    def find_suspects(self) -> None:
        rejected = self.work.cached("rejected", self.summary["model"]["training_key"])
        list_suspects(self.work, self.recipe, rejected)

    def excerpts(self, per_event: int) -> list[dict[str, Any]]:
        """Passages behind a few results, drawn at random. The only note text that leaves the workspace."""
        return self.work.rows(_EXCERPTS, count=per_event, seed=self.recipe.seed) if per_event else []


OUTPUTS = {
    "results": "FROM results ORDER BY person_id, event_type, event_date",
    "text_results": "FROM text_results ORDER BY person_id, event_type, event_date",
    "mentions": "FROM scored ORDER BY person_id, note_id, start",
    "patients": """
        SELECT person_id, plain_id(person_id) IN (SELECT plain_id(person_id) FROM seen) AS seen
        FROM (SELECT DISTINCT person_id FROM note_index) ORDER BY person_id""",
}
SUSPECTS = "FROM suspect_labels ORDER BY abs(label::INTEGER - probability) DESC, person_id, note_id, start, event_type"
SEEN = "SELECT person_id FROM roles WHERE role != 'unlabelled' UNION SELECT person_id FROM gold"

_MENTION_COUNTS = """
SELECT count(*) AS found, count(DISTINCT (person_id, note_id)) AS notes_with_dates,
    count(*) FILTER (planned) AS planned, count(*) FILTER (family) AS family, count(*) FILTER (pasted) AS pasted
FROM mentions"""

_IGNORED_EVENTS = """
SELECT count(*) AS of_other_types FROM site_events
WHERE lower(event_type) NOT IN (SELECT lower(event_type) FROM event_types)"""

_EXCERPTS = """
WITH drawn AS (
    FROM text_results
    QUALIFY row_number() OVER (PARTITION BY event_type ORDER BY draw($seed, person_id || event_date)) <= $count)
SELECT event_type, event_date, confidence, right(left(text, start), 150) AS before,
    substr(text, start + 1, "end" - start) AS mention, substr(text, "end" + 1, 150) AS after
FROM drawn JOIN notes USING (person_id, note_id) ORDER BY event_type, confidence DESC, person_id"""
