"""The pipeline that every kind of recipe follows.

notes -- find --> mentions -- supervise --> votes -- learn --> scored mentions -- reduce --> answers
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.model_folder import ModelBase, empty_folder, write_model
from recipe.core.question import Question
from recipe.core.recipe_settings import Recipe
from recipe.corpus.branches import corpus_in_period
from recipe.corpus.reading import Corpus
from recipe.corpus.scope import local_types
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Function, Job
from recipe.engine.workspace import Workspace
from recipe.evaluation.gold import Gold, of_known_patients
from recipe.supervise.gold import GoldLabels
from recipe.supervise.review import ReviewLabels, create_reviewed, overrule
from recipe.supervise.source import LabelSource
from recipe.supervise.teacher.source import Teacher, keep_answers
from recipe.supervise.teacher.topic import Topic
from recipe_adapters.gold import Answer
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem
from recipe_adapters.site import Site

R = TypeVar("R", bound=Recipe)


@dataclass
class Stages(ABC, Generic[R]):
    """One run of a recipe. A kind that only follows rules needs `find` and `reduce`.

    Each stage leaves tables in the workspace's database, and problems in the corpus.
    """

    parquet: ClassVar[dict[str, str]] = {"mentions": "FROM mentions ORDER BY ALL"}  # the query behind each output
    csv: ClassVar[dict[str, str]] = {}
    follows_period: ClassVar[bool] = False  # it places its mentions in `period` itself, so earlier notes are kept

    site: Site
    recipe: R
    corpus: Corpus
    work: Workspace
    encoder: str | Path | None = None  # these two are the kind's
    first_model: Path | None = None
    sources: list[LabelSource] = field(default_factory=list)  # of labels, besides the kind's table and seeds
    hashes: dict[str, str] = field(default_factory=dict)
    used: "dict[str, UsedRecipe]" = field(default_factory=dict)  # as in `Kind.uses`. They run before this one
    answer_columns: tuple[str, str] = ("question", "value")  # the kind's own words for them
    taught_by_review: int = 0  # answers
    is_used: bool = False  # another recipe uses this one, and may ask it about a period
    whole: Self | None = None  # in `for_period`, the stages that have run on all the notes

    @classmethod
    def note_needs(cls, recipe: R, site: Site) -> NoteNeeds:
        """By default, notes in another language are set aside: a model knows only the one that it learned."""
        return NoteNeeds(note_types=local_types(site, recipe.note_types))

    def check(self, for_training: bool, federated: bool) -> None:
        """Records all that can be known to be wrong before the costly stages."""
        self.hashes["recipe"] = self.recipe.content_hash()

    def preview(self) -> None:
        """Goes as far as the dry run can without a model."""
        create_reviewed(self.work)
        self.find(None)
        self.reduce(None)

    def try_rules(self) -> None:
        """For `recipe try` and `recipe test`: creates the mentions and `results`, as far as no model is needed."""
        self.preview()

    def learn(self, earlier: Path) -> Path:
        """The model's folder: `earlier` if it was made from the same things, or a new one in the cache."""
        key = self.hashes["recipe"]
        folder = self.work.cached("model", key, suffix="")
        empty_folder(folder)
        settings = self.recipe.model_dump(mode="json", by_alias=True)
        file = ModelBase(recipe=settings, recipe_hash=key, training_key=key, language=self.site.language)
        write_model(folder, file, f"# {self.recipe.name}\n\nThis recipe learns nothing, so its model is empty.\n")
        return folder

    @abstractmethod
    def find(self, model: Path | None) -> None:
        """Finds the mentions in the notes, and scores them if there is a model."""

    @abstractmethod
    def reduce(self, model: Path | None) -> None:
        """Creates `results`, with the columns of RESULTS under the kind's own words.

        Where tables have a say in them, it also creates `text_results`. A kind that has learned creates
        `seen`, the patients whose answers it was given, and `learned_from`, those whose notes shaped its weights.
        """

    def correct(self) -> None:
        """Puts the answers of `reviewed` in `results`. A kind overrides it if other things follow from them."""
        overrule(self.work, *self.answer_columns)

    def predict(self, model: Path | None) -> None:
        create_reviewed(self.work)
        self.find(model)
        with self.work.timed("reduce"):
            self.reduce(model)
        self.work.db.execute(_UNLESS_CREATED)

    @contextmanager
    def for_period(self, period: str, model: Path | None, cache: Path, timed: Collection[str]) -> Iterator[Self]:
        """After `predict`: the stages as they would have answered for each patient's period, with the same model.

        `period` is a query with the columns of the table of that name. Nothing that was written outside it is seen.
        A reviewer's answer holds there if it rests on the period's notes alone, and its question is not `timed`.
        """
        with self.work.branch(cache) as work:
            corpus = corpus_in_period(self.corpus, work, period, keeps_earlier_notes=self.follows_period)
            stages = type(self)(self.site, self.recipe, corpus, work, self.encoder, is_used=True, whole=self)
            stages.check(for_training=False, federated=False)
            stages.answer_columns = self.answer_columns
            stages.predict(model)
            in_period = _ANSWERS_IN_PERIOD.format(whole=self.work.catalog)
            stages.use_corrections(work.db.sql(in_period, params={"timed": list(timed)}).to_arrow_table())
            yield stages

    def figures(self) -> Mapping[str, object]:
        """The counts that the stages so far have made, for the manifest and the report. Never a note's text."""
        return {}

    def all_problems(self) -> list[Problem]:
        """Its own and those of the recipes that it uses, errors first."""
        problems = list(self.corpus.problems)
        for name, used in self.used.items():
            problems += [replace(one, place=f"{name}: {one.place}") for one in used.stages.corpus.problems]
        return sorted(problems, key=lambda problem: problem.severity != "error")

    def for_report(self) -> Mapping[str, object]:
        """What the report's fragment is given besides the manifest, such as figures that are made of cells."""
        return {}

    def sheets(self) -> dict[str, str]:
        """The CSV outputs that this run has."""
        return self.csv

    def map_notes(self, make_finder: Callable[..., Function], *arguments: object) -> None:
        """Creates `mentions` with the function that `make_finder(None, *arguments)` gives in each worker.

        It is cached by patient, and runs on Spark too.
        """
        key = fingerprint(self.recipe.content_hash(), self.site.language)
        map_patients(self.work, Job("mentions", "Searching notes", key, ("mentions",), make_finder, arguments))

    def learns(self, question: str) -> bool:
        """Whether labels change what is learned for this question. If not, a reviewer's answer only corrects."""
        return True

    def topics(self) -> list[Topic]:
        """What the site's teacher may be asked. It is called before `check`, which creates what the queries need."""
        return []

    @property
    def teacher(self) -> Teacher | None:
        return next((source for source in self.sources if isinstance(source, Teacher)), None)

    @property
    def asked_of_teacher(self) -> set[str]:
        return {topic.question.name for topic in self.teacher.topics} if self.teacher else set()

    def use_teacher(self) -> None:
        """Adds the site's teacher to the sources. It has no vote until `consult_teacher`."""
        if self.site.teacher:
            teacher = Teacher(self.site.teacher, self.topics(), self.corpus, self.site.language, self.recipe.seed)
            self.corpus.problems += teacher.check()
            self.sources.append(teacher)

    def consult_teacher(self) -> None:
        """After the other sources are added, so that it is not asked what they know."""
        if self.teacher and self.teacher.topics:
            self.teacher.consult(self.work, self.sources)
        else:
            keep_answers(self.work)

    def learn_from_review(self, answers: pa.Table, questions: Iterable[Question]) -> None:
        """`answers` are rows of REVIEWED."""
        self.taught_by_review = len(answers)
        learning = [question for question in questions if self.learns(question.name)]
        self.sources.append(ReviewLabels(self._respelt_table(answers), learning))

    def use_corrections(self, answers: pa.Table) -> None:
        """After `reduce`: fills `reviewed` with these rows of REVIEWED, and corrects the results."""
        if len(answers):
            self.work.db.from_arrow(self._respelt_table(answers)).insert_into("reviewed")
            self.correct()

    def _respelt_table(self, answers: pa.Table) -> pa.Table:
        rows = [row | {"value": self._respelt(row["name"], row["value"])} for row in answers.to_pylist()]
        return pa.Table.from_pylist(rows, answers.schema)

    def use_gold(self, gold: Gold) -> None:
        answers = [row._replace(value=self._respelt(row.name, row.value)) for row in self.match_gold(gold)]
        self.sources.append(GoldLabels(answers))

    def _respelt(self, question: str, value: str | None) -> str | None:
        """As the site's `known` spells it."""
        return self.corpus.spellings.unify(question, value) if isinstance(value, str) else value

    def match_gold(self, gold: Gold) -> list[Answer]:
        """The answers about patients who have notes. Warns of the other rows."""
        answers, without_notes = of_known_patients(self.work.db, gold.answers, "note_index")
        for code, count, message in (
            ("gold-without-notes", without_notes, "a patient has no note, and is left out."),
            ("gold-other-type", gold.other_rows, "a row has a name that the recipe does not use, and is ignored."),
        ):
            if count:
                self.corpus.problems.append(Problem(code, "warning", "gold", message, count))
        return answers


@dataclass
class UsedRecipe:
    """A recipe that another uses, in the course of their run."""

    stages: Stages[Any]
    questions: Mapping[str, Question]
    results_query: Callable[[str], str]  # from a table under the kind's own words to the columns of RESULTS
    model: Path | None = None  # once it has run


# A date that is rejected is wrong in any period, and one that is accepted needs one of its notes.
_ANSWERS_IN_PERIOD = """
WITH notes AS (SELECT person_id, list(note_id) AS in_period FROM note_index GROUP BY ALL)
SELECT a.* FROM {whole}.reviewed a JOIN period USING (person_id) JOIN notes USING (person_id)
WHERE CASE
    WHEN date != '' THEN value = 'no' OR list_has_any(in_period, note_ids)
    ELSE len(note_ids) > 0 AND list_has_all(in_period, note_ids) AND period.first_day IS NULL
        AND NOT list_contains($timed::TEXT[], name)
END"""

_UNLESS_CREATED = """
CREATE VIEW IF NOT EXISTS text_results AS FROM results;
CREATE VIEW IF NOT EXISTS seen AS SELECT person_id FROM note_index LIMIT 0;
CREATE VIEW IF NOT EXISTS learned_from AS SELECT person_id FROM note_index LIMIT 0"""
