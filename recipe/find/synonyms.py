"""The synonyms that a site has yet to decide on."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from recipe.core.checksums import is_intact, writing_with_checksum
from recipe.core.version import code_version
from recipe.engine.workspace import Workspace
from recipe.find.habits import sample_patients_notes
from recipe.find.settings import SearchRecipe, TermList
from recipe.text.synonyms.proposals import Proposal, Proposer
from recipe.text.synonyms.wording import Wording, learn_wording
from recipe.text.words import term_words
from recipe_adapters.errors import ConfigError
from recipe_adapters.lexicon import Lexicon, load_lexicon, record, term_key
from recipe_adapters.site import Site

Concepts = dict[str, dict[str, str]]
"""For each concept, its typed terms, each with the first of its `a | b` synonyms."""

_PLACES, _PLACES_PER_ACCEPTED = 10, 3


class Synonyms:
    """Holds a sample of notes in memory, and no file or lock. Each call sees the lexicon as it is on disk."""

    def __init__(self, site: Site, concepts: Concepts, proposer: Proposer) -> None:
        self.site, self.concepts, self.proposer = site, concepts, proposer
        self._propose = cache(self._propose_anew)

    def proposals(self, concept: str | None = None) -> list[Proposal]:
        """The undecided ones for a concept, or for each in turn, the likeliest first."""
        lexicon = load_lexicon(self.site, missing_ok=True)
        found: dict[tuple[str, str], Proposal] = {}
        for name in self.concepts if concept is None else [concept]:
            typed, known = self.concepts[name], self.terms(name, lexicon)
            rejected = [other for term in typed for other in lexicon.rejected(term)]
            rejected += self._of_other_questions(name)
            places = _PLACES + _PLACES_PER_ACCEPTED * (len(known) - len(typed))
            for proposal in self._propose(name, tuple(known.items()), tuple(rejected), places):
                found.setdefault((term_key(proposal.synonym_of), term_key(proposal.term)), proposal)
        return list(found.values())

    def decide(self, synonym_of: str, term: str, accepted: bool | None) -> None:
        """Takes those two fields of a proposal. None undoes a decision."""
        record(self.site, synonym_of, term, accepted)

    def terms(self, concept: str, lexicon: Lexicon) -> dict[str, str]:
        """Its typed terms, then their accepted synonyms."""
        typed = self.concepts[concept]
        accepted = {other: first for term, first in typed.items() for other in lexicon.synonyms(term)}
        return typed | {term: first for term, first in accepted.items() if term not in typed}

    def _of_other_questions(self, concept: str) -> list[str]:
        """The recipe has told these apart: the name of one receptor is no synonym of another's."""
        question = concept.partition("/")[0]
        return [term for name, typed in self.concepts.items() if name.partition("/")[0] != question for term in typed]

    def _propose_anew(
        self, concept: str, known: tuple[tuple[str, str], ...], rejected: tuple[str, ...], places: int
    ) -> list[Proposal]:
        return self.proposer.propose(concept, dict(known), rejected, places)


def choose_concepts(recipes: Sequence[Any], names: Sequence[str]) -> Concepts:
    """By default, what the recipe searches for, without the lists that only its patterns use.

    A name that the recipe does not have is a term.
    """
    searching = [recipe for recipe in recipes if isinstance(recipe, SearchRecipe)]
    searches = {name: _with_lists(typed, one.lists) for one in searching for name, typed in one.searches().items()}
    lists = {name: _with_lists(typed, one.lists) for one in searching for name, typed in one.lists.items()}
    concepts: Concepts = {} if names else searches
    for asked in map(str.strip, names):
        owners = (*lists.items(), *searches.items())
        found = {name: terms for name, terms in owners if terms and f"{name}/".lower().startswith(f"{asked}/".lower())}
        if not found and (not all(map(term_words, asked.split("|"))) or set("{}") & set(asked) or "*" in asked[:-1]):
            raise ConfigError("A concept is a name from the recipe, a word or a phrase.")
        concepts |= found or {asked: _typed([asked])}
    if not any(concepts.values()):
        raise ConfigError('The recipe has no typed term. Name a concept: recipe synonyms site.yaml "heart failure"')
    return {name: terms for name, terms in concepts.items() if terms}


def _typed(terms: list[str]) -> dict[str, str]:
    groups = [[synonym.strip() for synonym in term.split("|")] for term in terms if not term.startswith("{")]
    return {synonym: group[0] for group in groups for synonym in group}


def _with_lists(typed: TermList, lists: dict[str, TermList]) -> dict[str, str]:
    terms = _typed(typed.terms)
    for name in (term[1:-1] for term in typed.terms if term.startswith("{")):
        terms |= _with_lists(lists[name], lists)
    return terms


def load_proposer(work: Workspace, language: str, seed: int) -> Proposer:
    """Learns from a sample of the notes, unless the cache holds what was learned from the same one."""
    notes = sample_patients_notes(work)
    texts = [text for _, text in notes]
    code = code_version(learn_wording, languages=[language])
    saved = work.cached("wording", texts, language, seed, code, suffix=".npz")
    if not is_intact(saved):
        work.progress("Learning word vectors", 0, 1)
        with work.timed("train"), writing_with_checksum(saved) as unfinished:
            learn_wording(texts, language, seed).save(unfinished)
        work.progress("Learning word vectors", 1, 1)
    return Proposer(Wording.load(saved), notes)
