"""The stages of a cohort recipe, in the order that they run."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import ClassVar, TypedDict, cast

from recipe.engine.jobs import MEMOS, Function
from recipe.engine.workspace import Workspace
from recipe.find.habits import Habits
from recipe.find.searches import Searches
from recipe.kinds.cohort.decide import Decisions
from recipe.kinds.cohort.evidence import load_tables, place_mentions
from recipe.kinds.cohort.graph import criteria_in
from recipe.kinds.cohort.labels import choose_sections, label_patients
from recipe.kinds.cohort.learning import steps
from recipe.kinds.cohort.learning.codes import Codes
from recipe.kinds.cohort.learning.criterion import learned_criteria
from recipe.kinds.cohort.learning.predict import overruled_by_codes
from recipe.kinds.cohort.learning.seeds import CriterionSeeds
from recipe.kinds.cohort.learning.silver import create_silver
from recipe.kinds.cohort.learning.unlabelled import read_unlabelled
from recipe.kinds.cohort.mentions import MENTIONS, MentionFinder, finder_settings
from recipe.kinds.cohort.normals import missing_normals, relative_values
from recipe.kinds.cohort.screening import Screening, screen
from recipe.kinds.cohort.settings import CohortRecipe
from recipe.kinds.cohort.teaching import criterion_topics, untaught
from recipe.kinds.search_stages import TERMS, SearchStages
from recipe.learn.team import Team
from recipe.supervise.source import LabelSource
from recipe.supervise.teacher.topic import Topic
from recipe_adapters.problems import Problem


class Learned(TypedDict, total=False):
    """`learned` in a cohort's `model.json`."""

    sections: dict[str, list[str]]  # those chosen from gold, by criterion
    criteria: steps.FiguresByCriterion


@dataclass
class CohortStages(SearchStages[CohortRecipe]):
    parquet: ClassVar[dict[str, str]] = {
        "mentions": 'SELECT * EXCLUDE (day) FROM mentions ORDER BY person_id, note_id, start, "end", criterion, rule',
        "parts": "FROM parts ORDER BY person_id, criterion",
        "index_dates": "SELECT person_id, index_date, last_note FROM patients ORDER BY person_id",
    }
    csv: ClassVar[dict[str, str]] = {"eligible": "FROM eligible ORDER BY rank", "terms": TERMS}
    follows_period = True
    scanned = "found", MEMOS

    unlabelled: "CohortStages | None" = None  # more notes, only to learn from
    learned_by_text: dict[str, str] = field(default_factory=dict)  # the query that decides each learned criterion
    sections: dict[str, list[str]] = field(default_factory=dict)  # those that `gather` chose from gold
    screening: Screening | None = None

    @staticmethod
    def finder(model: Path | None, searches: Searches[CohortRecipe], dates_all: bool) -> Function:
        return searches.by_language(partial(MentionFinder, dates_all=dates_all), MENTIONS)

    def finder_options(self) -> bool:
        """A study may put a window on any criterion, and that must not search the notes again."""
        return self.is_used

    def scan_inputs(self) -> object:
        return finder_settings(self.recipe)

    def check(self, for_training: bool, federated: bool) -> None:
        super().check(for_training, federated)
        self.corpus.problems += load_tables(self.work, self.site, self.recipe)
        if relative_values(self.recipe):
            self.hashes["normal_ranges"] = self.work.table_hash("default_normals")
        self.corpus.problems += steps.check_learning(self.work, self.recipe)
        if for_training and not federated:  # or other sites may teach it
            self.corpus.problems += untaught(self.work, self.recipe, self.asked_of_teacher)
        if for_training and self.site.unlabelled and learned_criteria(self.recipe):
            corpus, work = read_unlabelled(self.site, self.recipe, self.work)
            self.unlabelled = CohortStages(
                self.site, self.recipe, corpus, work, hashes=self.hashes, vocabulary=self.vocabulary
            )
            self.corpus.problems += corpus.problems

    def preview(self) -> None:
        if all(problem.code != "learned-seed" for problem in self.corpus.problems):  # or nothing can be decided
            super().preview()

    def learns(self, question: str) -> bool:
        if self.recipe.criteria[question].learn:
            return True
        return any(part.takes_sections_from_gold for part in criteria_in(self.recipe, question))

    def topics(self) -> list[Topic]:
        return criterion_topics(self.recipe, self.corpus.complete_event_types)

    def _all_sources(self) -> list[LabelSource]:
        if not learned_criteria(self.recipe):
            return self.sources
        # `known` has the rank of the codes, and wins over them by coming first.
        return [*self.sources, Codes(self.recipe, self.corpus.complete_event_types), CriterionSeeds(self.recipe)]

    def training_inputs(self) -> list[object]:
        return [
            *super().training_inputs(),
            self.work.table_hash("patients"),  # with their index dates
            [(source.name, source.rank, source.key(self.work)) for source in self._all_sources()],
            self.unlabelled and self.unlabelled.training_inputs(),
        ]

    def gather(self, habits: Habits) -> None:
        self.scan(habits)
        place_mentions(self.work, {})
        label_patients(self.work, self.sources)  # not yet the seeds, which depend on the sections
        self.sections = choose_sections(self.work, self.recipe)
        if not learned_criteria(self.recipe):
            return
        self._gather_evidence(self.sections)
        if self.unlabelled:
            self.unlabelled.scan(habits)
            self.unlabelled._gather_evidence(self.sections)

    @property
    def works(self) -> list[Workspace]:
        """Those that it learns from."""
        return [self.work, self.unlabelled.work] if self.unlabelled else [self.work]

    def train(self, habits: Habits, folder: Path) -> Learned:
        self.gather(habits)
        if not learned_criteria(self.recipe):
            return Learned(sections=self.sections)
        scorers = steps.train_criteria(self.works, self.recipe, folder, Team())
        return Learned(sections=self.sections, criteria={scorer.name: scorer.figures for scorer in scorers})

    def _gather_evidence(self, sections: dict[str, list[str]]) -> None:
        place_mentions(self.work, sections)
        label_patients(self.work, self._all_sources())
        for criterion in learned_criteria(self.recipe):
            create_silver(self.work, criterion)

    def reduce(self, model: Path | None) -> None:
        """Also creates `parts`, the results of every criterion, hidden or written inside another, and `eligible`."""
        learned = cast(Learned, self.learned)
        sections = learned.get("sections", self.sections)
        figures = learned.get("criteria", {})
        if model:
            self._warn_of_unchosen_sections(sections)
            self.corpus.problems += steps.too_few_examples(self.recipe, figures)
        self._gather_evidence(sections)
        self.corpus.problems += missing_normals(self.work, self.site, self.recipe)
        self.learned_by_text = steps.decide_learned(self.work, self.recipe, model, figures)
        self._decide()
        steps.list_taught_patients(self.work, self.recipe, figures)

    def correct(self) -> None:
        self._decide()

    def _warn_of_unchosen_sections(self, sections: dict[str, list[str]]) -> None:
        for name, node in self.recipe.graph.items():
            if node.criterion.takes_sections_from_gold and name not in sections:
                message = "no gold row shows which sections to read, so all are. Run with --gold."
                self.corpus.problems.append(Problem("sections-need-gold", "warning", f"criterion {name}", message))

    def _decide(self) -> None:
        learned_by_text = self.learned_by_text
        learned_with_codes = {
            criterion.name: overruled_by_codes(criterion, learned_by_text[criterion.name])
            for criterion in learned_criteria(self.recipe)
        }
        corrected = frozenset(row["name"] for row in self.work.rows("SELECT DISTINCT name FROM reviewed"))
        known = frozenset(row["question"] for row in self.work.rows("SELECT DISTINCT question FROM known_values"))
        decisions = Decisions(
            self.work, self.recipe, with_tables=True, learned=learned_with_codes, known=known, corrected=corrected
        )
        by_text = Decisions(self.work, self.recipe, with_tables=False, learned=learned_by_text)
        self.work.db.execute(f"CREATE OR REPLACE VIEW parts AS {decisions.results(self.recipe.graph)}")
        self.work.db.execute(f"CREATE OR REPLACE VIEW results AS {decisions.results(self.recipe.shown)}")
        self.work.db.execute(f"CREATE OR REPLACE VIEW text_results AS {by_text.results(self.recipe.shown)}")
        self.screening = screen(self.work, self.recipe)

    def figures(self) -> dict[str, object]:
        if self.screening is None:
            return {}
        return {"learned": self.learned.get("criteria", {}), **self.screening}
