"""The terms that a recipe stands for at one site: typed, or from its lexicon, terminology or prescriptions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from importlib.metadata import version
from typing import NamedTuple

from recipe.core.checksums import fingerprint
from recipe.engine.workspace import Workspace
from recipe.find.contrast import contrasted_drugs
from recipe.find.pipes.problems import language_problems
from recipe.find.settings import Search, SearchRecipe, TermList, in_order
from recipe.text.patterns import LIST_NAME, Pattern
from recipe.text.sections.titles import canonical_names, meaning
from recipe_adapters.lexicon import Lexicon, term_key
from recipe_adapters.problems import Problem
from recipe_adapters.site import Site
from recipe_adapters.terminology import Terminology, is_concept

MOST_TERMS = 1_000_000


class Entry(NamedTuple):
    """What a term counts as: the first of its synonyms, or its concept."""

    name: str
    origin: str

    @property
    def is_typed(self) -> bool:
        return self.origin in ("recipe", "lexicon")


@dataclass
class Wanted:
    terms: dict[str, Entry] = field(default_factory=dict)
    cancelling: dict[str, None] = field(default_factory=dict)


@dataclass
class Vocabulary:
    lists: dict[str, Wanted] = field(default_factory=dict)
    searches: dict[str, Wanted] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    edsnlp_version: str = ""  # if a search has a pipe, whose words are that version's

    def by_name(self) -> dict[str, Wanted]:
        """The lists, named between braces, and the searches."""
        return {f"{{{name}}}": wanted for name, wanted in self.lists.items()} | self.searches

    def content_hash(self) -> str:
        terms = {name: [list(wanted.terms.items()), list(wanted.cancelling)] for name, wanted in self.by_name().items()}
        return fingerprint(terms, self.edsnlp_version) if self.edsnlp_version else fingerprint(terms)

    def list_terms(self) -> dict[str, list[str]]:
        return {name: list(wanted.terms) for name, wanted in self.lists.items()}


def resolve_terms(recipe: SearchRecipe, site: Site, work: Workspace, lexicon: Lexicon) -> Vocabulary:
    vocabulary = Vocabulary()
    terminology = Terminology(site)
    list_order = in_order({name: list(typed.references()) for name, typed in recipe.lists.items()}, "lists")
    to_resolve = [(vocabulary.lists, name, recipe.lists[name]) for name in list_order]
    to_resolve += [(vocabulary.searches, name, search) for name, search in recipe.searches().items()]
    size = 0
    for resolved, name, typed in to_resolve:
        resolved[name] = _resolve(name, typed, vocabulary, terminology, work, lexicon)
        size += len(resolved[name].terms) + len(resolved[name].cancelling)
        if size > MOST_TERMS:
            message = f"the recipe comes to over {MOST_TERMS:,} terms. Choose narrower concepts."
            return Vocabulary(problems=[Problem("too-many-terms", "error", name, message)])
    vocabulary.problems += _pattern_problems(recipe, vocabulary, site.language)
    vocabulary.problems += _section_problems(recipe, site.language)
    if pipes := [search.pipe for search in recipe.searches().values() if search.pipe]:
        vocabulary.problems += language_problems(pipes, site.language, work.languages)
        vocabulary.edsnlp_version = version("edsnlp")
    vocabulary.problems = list(dict.fromkeys(vocabulary.problems))
    return vocabulary


def _resolve(
    name: str, typed: TermList, vocabulary: Vocabulary, terminology: Terminology, work: Workspace, lexicon: Lexicon
) -> Wanted:
    wanted = _typed(typed.terms, vocabulary)
    wanted.cancelling |= dict.fromkeys(
        _typed([term for term in typed.exclude if not is_concept(term)], vocabulary).terms
    )
    _add_synonyms(wanted, lexicon)
    if isinstance(typed, Search):
        for listed in LIST_NAME.findall(" ".join(typed.patterns)):
            wanted.cancelling |= vocabulary.lists[listed].cancelling
    if typed.concepts:
        terms, problems = terminology.terms(typed.concepts, list(filter(is_concept, typed.exclude)), name)
        wanted.terms = {term: Entry(concept, "terminology") for term, concept in terms.items()} | wanted.terms
        vocabulary.problems += problems
    if typed.contrast:
        drugs, problems = contrasted_drugs(work, **typed.contrast.model_dump(), place=name)
        wanted.terms = {drug: Entry(drug, "prescriptions") for drug in drugs} | wanted.terms
        vocabulary.problems += problems
    return wanted


def _typed(terms: list[str], vocabulary: Vocabulary) -> Wanted:
    wanted = Wanted()
    for term in terms:
        if term.startswith("{"):
            wanted.terms |= vocabulary.lists[term[1:-1]].terms
            wanted.cancelling |= vocabulary.lists[term[1:-1]].cancelling
        else:
            synonyms = [synonym.strip() for synonym in term.split("|")]
            wanted.terms |= dict.fromkeys(synonyms, Entry(synonyms[0], "recipe"))
    return wanted


def _add_synonyms(wanted: Wanted, lexicon: Lexicon) -> None:
    """The recipe has the last word: the lexicon neither cancels a term that it wants, nor adds one that it excludes."""
    if not lexicon.concepts:
        return
    typed = set(map(term_key, (*wanted.terms, *wanted.cancelling)))
    for term, entry in list(wanted.terms.items()):
        for synonym in lexicon.synonyms(term) if entry.origin == "recipe" else ():
            if term_key(synonym) not in typed:
                wanted.terms.setdefault(synonym, Entry(entry.name, "lexicon"))
    for term in list(wanted.cancelling):
        wanted.cancelling |= {synonym: None for synonym in lexicon.synonyms(term) if term_key(synonym) not in typed}


def _pattern_problems(recipe: SearchRecipe, vocabulary: Vocabulary, language: str) -> Iterator[Problem]:
    """A pattern can outgrow its limit only once its lists are known."""
    lists = vocabulary.list_terms()
    for name, search in recipe.searches().items():
        for patterns in filter(None, (search.patterns, search.near, search.unless)):
            try:
                Pattern(patterns, lists, language)
            except ValueError as error:
                yield Problem("bad-pattern", "error", name, f"a pattern is not usable: {error}.")


def _section_problems(recipe: SearchRecipe, language: str) -> Iterator[Problem]:
    """Any title can be typed, so a slip in a built-in one would silently match nothing."""
    known = {section: section for section in canonical_names(language).values()} | canonical_names(language)
    for name, search in recipe.searches().items():
        for title in (*search.sections, *search.skip_sections):
            typed = meaning(title, language)
            if typed not in known and (close := get_close_matches(typed, known, 1, 0.88)):
                message = f'"{title}" matches only a title so spelled. Did you mean "{known[close[0]]}"?'
                yield Problem("unknown-section", "warning", name, message)
