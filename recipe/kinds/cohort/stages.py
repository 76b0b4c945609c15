"""The stages of the cohort task, in the order that they run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from recipe.engine.jobs import Function
from recipe.find.habits import Habits
from recipe.find.searches import Searches
from recipe.kinds.cohort.decide import Decisions, needed_for
from recipe.kinds.cohort.evidence import load_tables, place_mentions
from recipe.kinds.cohort.gold import choose_sections, register_gold
from recipe.kinds.cohort.learning.criteria import check_learning, decide_learned, train_criteria
from recipe.kinds.cohort.learning.silver import label_patients, learned_criteria
from recipe.kinds.cohort.learning.unlabelled import read_unlabelled
from recipe.kinds.cohort.mentions import MentionFinder, finder_settings
from recipe.kinds.cohort.screening import screen
from recipe.kinds.cohort.settings import FROM_GOLD, UNKNOWN, CohortRecipe
from recipe.kinds.search_stages import TERMS, SearchStages
from recipe.supervise.reviewed import register_reviewed
from recipe_adapters.gold import Answer
from recipe_adapters.problems import Problem


@dataclass
class CohortStages(SearchStages[CohortRecipe]):
    parquet: ClassVar[dict[str, str]] = {
        "mentions": 'SELECT * EXCLUDE (day) FROM mentions ORDER BY person_id, note_id, start, "end", criterion, rule',
        "parts": "FROM parts ORDER BY person_id, criterion",
    }
    csv: ClassVar[dict[str, str]] = {"eligible": "FROM eligible ORDER BY rank", "terms": TERMS}

    unlabelled: "CohortStages | None" = None  # more notes, only to learn from
    screening: dict[str, Any] | None = None
    _picked: Sequence[Answer] = ()

    @staticmethod
    def finder(model: Path | None, searches: Searches[CohortRecipe], note_types: dict[str, list[str]]) -> Function:
        find = searches.by_language(MentionFinder)
        return lambda notes: [find(notes)]

    def scan_inputs(self) -> object:
        return finder_settings(self.recipe)

    def check(self, for_training: bool, federated: bool) -> None:
        super().check(for_training, federated)
        self.corpus.problems += load_tables(self.work, self.site, self.recipe)
        self.corpus.problems += check_learning(self.work, self.recipe)
        if for_training and self.site.unlabelled and learned_criteria(self.recipe):
            corpus, work = read_unlabelled(self.site, self.recipe, self.work)
            self.unlabelled = CohortStages(
                self.site, self.recipe, corpus, work, hashes=self.hashes, vocabulary=self.vocabulary
            )
            self.corpus.problems += corpus.problems

    def learn(self, start: str | Path | None, earlier: Path) -> Path:
        self._picked = self._taught_by_review()
        return super().learn(start, earlier)

    def _taught_by_review(self) -> list[Answer]:
        """The training answers on criteria that learn something. A gold file has the last word."""
        graph, in_gold = self.recipe.graph, {row[:2] for row in self.gold}
        learning = {
            name
            for name in self.recipe.shown
            if graph[name][0].learn
            or any(graph[part][0].sections == [FROM_GOLD] for part in needed_for(self.recipe, name))
        }
        return [
            Answer(row.person_id, row.name, row.value)
            for row in self.reviewed
            if row.teaches and row.name in learning and row.value != UNKNOWN and row[:2] not in in_gold
        ]

    def training_inputs(self) -> list[object]:
        events = self.work.table_hash("site_events")
        persons = self.work.table_hash("patients")
        tables = events, persons, sorted(self.corpus.complete_event_types), str(self.site.index_date)
        unlabelled = self.unlabelled and self.unlabelled.training_inputs()
        return [*super().training_inputs(), *tables, sorted(self.gold), self._picked, unlabelled]

    def train(self, habits: Habits, folder: Path) -> dict[str, Any]:
        self.scan(habits)
        register_gold(self.work, self.gold, self._picked)
        place_mentions(self.work, {})
        sections = choose_sections(self.work, self.recipe)
        if not learned_criteria(self.recipe):
            return {"sections": sections}
        if self.unlabelled:
            self.unlabelled.scan(habits)
        corpora = [self, self.unlabelled] if self.unlabelled else [self]
        for own in corpora:
            own._gather_evidence(sections)
        return {"sections": sections, "criteria": train_criteria([own.work for own in corpora], self.recipe, folder)}

    def _gather_evidence(self, sections: dict[str, list[str]]) -> None:
        register_gold(self.work, self.gold, self._picked)
        place_mentions(self.work, sections)
        if learned_criteria(self.recipe):
            label_patients(self.work, self.recipe, self.corpus.complete_event_types)

    def reduce(self, model: Path | None) -> None:
        work, recipe, sections = self.work, self.recipe, self.learned.get("sections", {})
        self._gather_evidence(sections)
        for name, (criterion, _) in recipe.graph.items():
            if model and criterion.sections == [FROM_GOLD] and name not in sections:
                message = "no gold row shows which sections to read, so all are. Run with --gold."
                self.corpus.problems.append(Problem("sections-need-gold", "warning", f"criterion {name}", message))
        register_reviewed(work.db, self.reviewed)
        decisions = Decisions(work, recipe, tables=True, corrected=frozenset(row.name for row in self.reviewed))
        by_text = Decisions(work, recipe, tables=False)
        samples = decide_learned(self.corpus, model, self.learned.get("criteria", {}), decisions, by_text)
        work.db.execute(f"CREATE VIEW parts AS {decisions.rows(recipe.graph)}")
        work.db.execute(f"CREATE VIEW results AS {decisions.rows(recipe.shown)}")
        work.db.execute(f"CREATE VIEW text_results AS {by_text.rows(recipe.shown)}")
        for view, which in (("seen", "known IS NOT NULL"), ("learned_from", "true")):
            sampled = (f"SELECT person_id FROM {sample} WHERE {which}" for sample in samples)
            work.db.execute(" UNION ".join([f"CREATE VIEW {view} AS SELECT person_id FROM gold", *sampled]))
        self.screening = screen(work, recipe)

    def figures(self) -> dict[str, object]:
        return {"learned": self.learned.get("criteria", {}), **self.screening} if self.screening else {}
