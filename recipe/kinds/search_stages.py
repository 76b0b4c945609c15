"""What the tasks that search for terms share: the vocabulary, the site's habits, the scan and the model."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

import pyarrow as pa

from recipe.core.arrow import table_of
from recipe.core.checksums import fingerprint
from recipe.core.model_folder import ModelBase, empty_folder, find_model, read_model, write_model
from recipe.core.version import code_version
from recipe.engine.incremental import map_patients
from recipe.engine.jobs import Function, Job
from recipe.find.habits import Habits, learn_habits
from recipe.find.scanner import Plan
from recipe.find.searches import Searches
from recipe.find.settings import SearchRecipe
from recipe.find.site_effects import site_effects
from recipe.find.vocabulary import Vocabulary, resolve_terms
from recipe.kinds.stages import Stages
from recipe.text.words import term_words
from recipe_adapters.errors import RecipeError
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.lexicon import Lexicon, load_lexicon
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.site import Site

R = TypeVar("R", bound=SearchRecipe)

TERMS = "FROM site_terms ORDER BY ALL"
_TERMS = pa.schema(dict.fromkeys(("used_by", "term", "stands_for", "origin"), pa.string()))
_CARD = """# {recipe.name}

{origin}
Apply it with `recipe predict site.yaml --model THIS_FOLDER --out DIR`.

- Language: {model.language}
- Recipe hash: {model.recipe_hash}

It is for research, not for care. It was learned from patients' notes, and is meant to stay {where}.
"""
_OF_ONE_SITE = {
    "origin": """What this recipe learned at one site: hashes of its section titles, its misspellings of the recipe's
words, and the weights of any learned criterion or variable.""",
    "where": "at the site",
}
_OF_A_FEDERATION = {
    "origin": """What several sites learned together. It weighs only the phrases and the values that are common at
more than one of them. A site that applies it finds its own section titles and misspellings.""",
    "where": "with those sites",
}


class SearchModel(ModelBase):
    habits: Habits | None  # a federation's has no site's
    learned: Mapping[str, object]  # each kind has its own type for it

    @classmethod
    def of(
        cls, recipe: SearchRecipe, language: str, key: str, habits: Habits | None, learned: Mapping[str, object]
    ) -> Self:
        return cls(
            recipe=recipe.model_dump(by_alias=True, exclude_defaults=True),
            training_key=key,
            habits=habits,
            learned=learned,
            language=language,
            recipe_hash=recipe.content_hash(),
        )


def write_search_model(folder: Path, file: SearchModel, recipe: SearchRecipe, more_on_card: str) -> None:
    origin = _OF_ONE_SITE if file.habits else _OF_A_FEDERATION
    write_model(folder, file, _CARD.format(recipe=recipe, model=file, **origin) + more_on_card)


@dataclass
class SearchStages(Stages[R]):
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    lexicon: Lexicon | None = None  # in place of the site's own
    learned: Mapping[str, object] = field(default_factory=dict)  # what `train` gave, once a model is applied
    in_other_languages: tuple[Searches[R], ...] = ()  # those that some notes need

    scanned: ClassVar[tuple[str, ...]] = ("found",)  # the finder's outputs, mentions first

    @staticmethod
    @abstractmethod
    def finder(model: Path | None, searches: Searches[R], options: Any) -> Function:
        """Built once in each worker."""

    def finder_options(self) -> object:
        """What the finder needs besides the recipe."""
        return None

    @classmethod
    def note_needs(cls, recipe: R, site: Site) -> NoteNeeds:
        return replace(super().note_needs(recipe, site), other_languages=[] if recipe.language else language_codes())

    def recipe_for(self, language: str) -> R:
        """The recipe, with the wording that it has for notes in this language."""
        return self.recipe

    @abstractmethod
    def scan_inputs(self) -> object:
        """The settings that the finder reads. A change to any other does not search the notes again."""

    def gather(self, habits: Habits) -> None:
        """Creates the tables that its model learns from."""

    def train(self, habits: Habits, folder: Path) -> Mapping[str, object]:
        """Learns what else the task can. Writes weights into `folder`, and gives the rest for `model.json`."""
        return {}

    def check(self, for_training: bool, federated: bool) -> None:
        if self.whole:
            self.vocabulary = self.whole.vocabulary
            self.hashes = self.whole.hashes
            return
        lexicon = load_lexicon(self.site) if self.lexicon is None else self.lexicon
        self.vocabulary = resolve_terms(self.recipe, self.site, self.work, lexicon)
        self.corpus.problems += self.vocabulary.problems
        self.hashes["lexicon"] = lexicon.content_hash
        self.hashes |= {"recipe": self.recipe.content_hash(), "vocabularies": self.vocabulary.content_hash()}
        self.in_other_languages = tuple(self._other_searches(code, lexicon) for code in self.corpus.other_languages)

    def _other_searches(self, language: str, lexicon: Lexicon) -> Searches[R]:
        """The site's habits were learned from its own language, and are left out."""
        recipe = self.recipe_for(language)
        vocabulary = resolve_terms(recipe, self.site.model_copy(update={"language": language}), self.work, lexicon)
        self.hashes[f"vocabularies_{language}"] = vocabulary.content_hash()
        return Searches(recipe, Plan(language, recipe.searches(), vocabulary, Habits()))

    def preview(self) -> None:
        if not any(problem.severity == "error" for problem in self.vocabulary.problems):
            super().preview()

    def learn(self, earlier: Path) -> Path:
        code = code_version(type(self), languages=self.work.languages)
        key = fingerprint(self.hashes, self.site.language, self.training_inputs(), code)
        folder = self.work.cached("model", key, suffix="")
        if made := find_model(key, self.recipe.task, earlier, folder):
            return made
        empty_folder(folder)
        with self.work.timed("train"):
            learned = self.train(self.own_habits, folder)
        file = SearchModel.of(self.recipe, self.site.language, key, self.own_habits, learned)
        write_search_model(folder, file, self.recipe, self.describe(learned))
        return folder

    @cached_property
    def own_habits(self) -> Habits:
        return self._habits(self.recipe.misspellings)

    def describe(self, learned: Mapping[str, object]) -> str:
        """What the model's card says of what `train` gave, in Markdown."""
        return ""

    def training_inputs(self) -> list[object]:
        """All that the model depends on, besides the recipe and its terms."""
        return [self.corpus.content_hash]

    def find(self, model: Path | None) -> None:
        if self.whole:
            self.learned = self.whole.learned
            self.recall(self.whole)
            return
        if model is None:
            self.scan(self._habits(misspellings=False))
            return
        file = read_model(model, SearchModel, self.recipe.task, check_hashes=False)
        self.check_model(file)
        self.learned = file.learned
        habits = file.habits or self.own_habits
        self.scan(habits)
        self._list_terms(habits)
        self.corpus.problems += site_effects(self.work, "found")

    def recall(self, whole: Self) -> None:
        """Creates `found` for a period, and reads no note: a mention owes nothing to the notes that follow its own."""
        found = f"{whole.work.catalog}.found"
        self.work.db.execute(f"CREATE VIEW found AS FROM {found} SEMI JOIN note_index USING (person_id, note_id)")

    def check_model(self, file: SearchModel) -> None:
        if (file.recipe_hash, file.language) != (self.hashes["recipe"], self.site.language):
            raise RecipeError("The model was made with another recipe or language. Name that recipe, or `recipe run`.")

    def scan(self, habits: Habits) -> None:
        """Creates `found`."""
        language = self.site.language
        vocabularies = {name: digest for name, digest in self.hashes.items() if name.startswith("vocabularies")}
        key = fingerprint(self.scan_inputs(), self.finder_options(), vocabularies, language, habits.model_dump())
        plan = Plan(language, self.recipe.searches(), self.vocabulary, habits)
        arguments = Searches(self.recipe, plan, self.in_other_languages), self.finder_options()
        with self.work.timed("search"):
            map_patients(self.work, Job("found", "Searching notes", key, self.scanned, type(self).finder, arguments))

    def _habits(self, misspellings: bool) -> Habits:
        self.work.progress("Learning the site's wording", 0, 1)
        habits = learn_habits(self.work, self.vocabulary, self.site.language, misspellings, self.recipe.seed)
        self.work.progress("Learning the site's wording", 1, 1)
        return habits

    def _list_terms(self, habits: Habits) -> None:
        """Creates `site_terms`: what matches at this site and is not typed in the recipe, for a person to check."""
        rows = set()
        for name, wanted in self.vocabulary.by_name().items():
            for term, entry in wanted.terms.items():
                if entry.origin != "recipe":
                    rows.add((name, term, *entry))
                for word in term_words(term) if habits.misspellings else ():
                    rows |= {(name, slip, word, "misspelling") for slip in habits.misspellings.get(word, ())}
        self.work.db.register("site_terms", table_of(list(rows), _TERMS))
