"""How a recipe says what to look for in notes. Cohorts and variables share it."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from recipe.core.recipe_settings import Recipe
from recipe.find.pipes.settings import PipeTyped
from recipe_adapters.installed_languages import LanguageCode, language_codes
from recipe_adapters.problems import did_you_mean
from recipe_adapters.setting_types import Name, OneOrMore
from recipe_adapters.yaml_files import Settings

_ANSWERS = {"true": "yes", "false": "no"}


def _check_pattern(pattern: str) -> str:
    from recipe.text.patterns import LIST_NAME, Pattern

    try:
        Pattern([pattern], {name: ["x"] for name in LIST_NAME.findall(pattern)}, language_codes()[0])
    except ValueError as error:
        raise ValueError(f"not a usable pattern: {error}") from None
    return pattern


def _check_term(term: str) -> str:
    if not all(any(map(str.isalnum, synonym)) for synonym in term.split("|")):
        raise ValueError("a term needs a letter or a digit, on each side of a |")
    if any("*" in synonym.strip().removesuffix("*") for synonym in term.split("|")):
        raise ValueError("* stands only at the end of a term, as in vomit*; for more, use `patterns`")
    if ("{" in term or "}" in term) and not re.fullmatch(r"\{[^{}|]+\}", term):
        raise ValueError("a {list} is a whole term; to put words around it, use `patterns`")
    return term


def _check_list_name(name: str) -> str:
    from recipe.text.patterns import LIST_NAME

    if not LIST_NAME.fullmatch(f"{{{name}}}"):
        raise ValueError("a list's name needs a letter, and cannot hold a brace, a square bracket, |, * or a backslash")
    return name


def _check_not_joined(typed: Any) -> Any:
    """YAML reads `terms: gout, asthma` as one text, which would match nothing."""
    if isinstance(typed, str) and ", " in typed:
        raise ValueError('put a list between brackets, as in [a, b]; one item that holds a comma is ["a, b"]')
    return typed


def _as_reference(term: Any) -> Any:
    """YAML reads an unquoted {name} as a group with one key."""
    return f"{{{next(iter(term))}}}" if isinstance(term, dict) and list(term.values()) == [None] else term


ListName = Annotated[Name, AfterValidator(_check_list_name)]
Names = Annotated[list[Name], OneOrMore, BeforeValidator(_check_not_joined)]
Titles = Annotated[Names, AfterValidator(lambda names: ["gold" if n.lower() == "gold" else n for n in names])]
Term = Annotated[Name, StringConstraints(max_length=500), AfterValidator(_check_term), BeforeValidator(_as_reference)]
TermsTyped = Annotated[list[Term], OneOrMore, BeforeValidator(_check_not_joined)]
Patterns = Annotated[
    list[Annotated[str, StringConstraints(max_length=5000), AfterValidator(_check_pattern)]], OneOrMore
]
YesNoAny = Annotated[Literal["no", "yes", "any"], BeforeValidator(lambda v: _ANSWERS.get(str(v).lower(), v))]


class Contrast(Settings):
    """The drugs that patients with a diagnosis are prescribed more often than the others."""

    diagnosis: Name = Field(description="The event type of the diagnosis.")
    prescription: Name = Field(description="The event type whose `value`, or else `code`, names a drug.")
    top: int = Field(40, ge=1, le=1000)


class TermList(Settings):
    terms: TermsTyped = Field([], description="`a | b` are synonyms, `vomit*` is a prefix, and {name} is a list.")
    concepts: Names = Field([], description="UMLS CUIs or OMOP concept ids, with their descendants and synonyms.")
    exclude: TermsTyped = Field([], description="Concepts to leave out, and terms that cancel a match that they touch.")
    contrast: Contrast | None = None

    def references(self) -> Iterator[str]:
        yield from (term[1:-1] for term in (*self.terms, *self.exclude) if term.startswith("{"))


class Search(TermList):
    patterns: Patterns = Field([], description="Regular expressions, in which {name} is any term of a list.")
    # Left out of a dump when it is not given, so that it changes no other recipe's hash.
    pipe: PipeTyped | None = Field(None, exclude_if=lambda pipe: pipe is None, description="One of edsnlp's pipes.")
    near: Patterns = Field([], description="One of these must be in the same sentence.")
    unless: Patterns = Field([], description="None of these may be in the same sentence.")
    sections: Titles = Field([], description="Look only in these sections.")
    skip_sections: Names = Field([], description="Never look in these sections.")
    negated: YesNoAny = "no"
    uncertain: YesNoAny = "no"
    family: YesNoAny = "no"
    historical: YesNoAny = "any"

    @property
    def looks_at_notes(self) -> bool:
        return bool(self.terms or self.concepts or self.patterns or self.contrast or self.pipe)

    @property
    def names_a_measure(self) -> bool:
        """Whether a 0 after a term is its value, and not a form's way to say no."""
        return False

    def references(self) -> Iterator[str]:
        from recipe.text.patterns import LIST_NAME

        yield from super().references()
        yield from LIST_NAME.findall(" ".join((*self.patterns, *self.near, *self.unless)))

    @model_validator(mode="after")
    def _check_pipe_measures(self) -> Self:
        if self.pipe and self.names_a_measure:
            self.pipe.check_has_value(as_number=True)
        return self


ListTyped = Annotated[TermList, BeforeValidator(lambda typed: typed if isinstance(typed, dict) else {"terms": typed})]


class SearchRecipe(Recipe):
    language: LanguageCode | None = Field(None, description="Of its terms; a site in another is refused.")
    lists: dict[ListName, ListTyped] = Field({}, description="Named term lists.")
    misspellings: bool = Field(True, description="Also match the misspellings that the site's notes show.")

    def searches(self) -> dict[str, Search]:
        """All that the recipe looks for, each under a name of its own."""
        raise NotImplementedError

    def check_lists_exist(self, user: str, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.lists:
                raise ValueError(f"{user} uses {{{name}}}, which is not under lists.{did_you_mean(name, self.lists)}")

    @model_validator(mode="after")
    def _check_lists(self) -> Self:
        for user, typed in (*self.lists.items(), *self.searches().items()):
            self.check_lists_exist(user, typed.references())
        in_order({name: list(typed.references()) for name, typed in self.lists.items()}, "lists")
        return self


def in_order(needs: dict[str, list[str]], what: str) -> list[str]:
    """Each name after those that it needs."""
    from graphlib import CycleError, TopologicalSorter

    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        raise ValueError(f"these {what} are circular: {' needs '.join(reversed(error.args[1]))}") from None
