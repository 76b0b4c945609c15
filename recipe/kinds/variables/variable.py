"""One variable, as a recipe file declares it."""

from functools import cached_property
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, ValidationInfo, field_validator, model_validator

from recipe.core.question import NO, YES
from recipe.find.measure_settings import MeasureSettings
from recipe.find.pipes.settings import Pipe
from recipe.find.settings import Names, Patterns, Search, in_order
from recipe.kinds.variables.shapes import (
    Check,
    Choice,
    ChoiceTyped,
    Conditional,
    Derivation,
    Neighbours,
    Specimens,
    TermsAndPatterns,
    Text,
)
from recipe.text.patterns import Pattern
from recipe.text.quantities import Measure
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.setting_types import Name

COUNT_FORMS = ("fraction", "total_first", "none", "some", "overall", "added")
WRITTEN_CODE = "written code"  # the part of a category that finds its codes
PIPE = "edsnlp pipe"  # the part of a variable that its pipe finds
_KEYS_OF_TYPE = {
    "count": (*COUNT_FORMS, "total_of", "add_repeats"),
    "category": ("values", "code", "code_in", "beside", "several", "undecided", "prevails"),
    "number": ("unit", "molar_mass"),
}


def _add_language_keys(schema: dict[str, Any]) -> None:
    languages = schema["properties"]["languages"]
    by_code = languages.get("anyOf", [languages])[0]
    schema["properties"] |= dict.fromkeys(language_codes(), by_code["additionalProperties"])


class Variable(Search, MeasureSettings):
    """`terms` and `patterns` are its names."""

    model_config = ConfigDict(json_schema_extra=_add_language_keys)

    type: Literal["presence", "category", "number", "percent", "count"]
    description: str = ""
    hidden: bool = Field(False, description="Serves other variables, and is not in the results.")
    languages: dict[str, TermsAndPatterns] = Field({}, description="Names that hold in one language, typed as `fr:`.")
    follows: Patterns = Field([], description="It is read only in the sentence of one, or in the next 400 characters.")
    values: dict[Text, ChoiceTyped] = Field({}, validate_default=True, description="Of a category.")
    code: str | None = Field(
        None, description="Of a category: the shape of its values, as a pattern. The registry may then add its own."
    )
    code_in: Patterns = Field([], description="Of a category: patterns that hold a `code`, which is then the value.")
    beside: Neighbours | None = Field(None, description="Of a category with no name: what its `words` need to count.")
    not_beside: dict[Name, Neighbours] = Field(
        {}, description="What sets aside a value that has no name, by the name that `set_aside` gives it."
    )
    notes_with: Patterns = Field([], description="It is read only in the notes that hold one.")
    fraction: Patterns = Field([], description="Of a count: patterns that hold the count, then any total.")
    total_first: Patterns = Field([], description="Of a count: patterns that hold the total, then the count.")
    none: Patterns = Field([], description="Of a count: patterns that say zero, and hold any total.")
    some: Patterns = Field([], description="Of a count: patterns that say at least one, with no number.")
    overall: Patterns = Field([], description="Of a count: like `fraction`, for all the specimens together.")
    added: Patterns = Field([], description="Of a count: like `overall`, with numbers to add, outside brackets.")
    total_of: Name | None = Field(None, description="A count whose total is this count's value.")
    specimens: Specimens = Field(Specimens(), description="With `keep: sum`: how a repeated count is recognised.")
    add_repeats: bool = Field(False, description="With `keep: sum`: every count is added, even one that is repeated.")
    keep: Literal["agreed", "commonest", "first", "last", "highest", "lowest", "sum"] = Field(
        "agreed", description="Which of a note's values. A category's highest is the one listed last."
    )
    note: Literal["first", "last"] = Field("last", description="Which of the notes of the best source.")
    series: bool | Literal["dates"] = Field(
        False, description="Also keeps every value, with its date, side and specimen. With `dates`, only with its date."
    )
    several: Text | None = Field(None, description="Of a category: the value when the notes give more than one.")
    undecided: Text | None = Field(None, description="Of a category: the value that gives way to any other.")
    prevails: Text | None = Field(None, description="Of a category: the value that any other gives way to.")
    sources: Names = Field([], description="In place of the recipe's.")
    derive: list[Derivation] = Field([], description="The first that holds gives a value where none is written.")
    detail_of: Name | None = Field(None, description="No value is reported when that variable differs between samples.")
    any_subject: bool = Field(False, description="Is also read where the note is about the recipe's `other` subject.")
    read_in: Names = Field([], description="The recipe's digressions in which it is still read.")
    checks: list[Check] = Field([], description="What the value must be, given other variables.")

    @property
    def is_number(self) -> bool:
        return self.type in ("number", "percent", "count")

    @property
    def is_open(self) -> bool:
        """Whether it is a category whose values may come from the registry."""
        return self.type == "category" and (self.code is not None or not self.values)

    @property
    def is_named(self) -> bool:
        has_names = self.terms or self.concepts or self.patterns or self.contrast
        return bool(has_names) or any(map(self.has_names_in, self.languages))

    @property
    def has_rules(self) -> bool:
        """Without any, it can only be learned."""
        return bool(self.is_named or self.parts() or self.words_beside() or self.derive or self.total_of)

    @property
    def is_label(self) -> bool:
        """Whether its value stands beside its name."""
        return self.is_named and self.type != "presence"

    @property
    def measure(self) -> Measure:
        if self.type == "percent":
            return Measure("%", self.plausible or (0, 100))
        return super().measure

    @property
    def summed_over(self) -> Specimens | None:
        """None for a plain sum."""
        return None if self.add_repeats else self.specimens

    @property
    def rules(self) -> list[Conditional]:
        return [*self.derive, *self.checks]

    def has_names_in(self, language: str) -> bool:
        names = self.languages.get(language)
        return bool(names and (names.terms or names.patterns))

    def needs(self) -> list[str]:
        needed = [name for rule in self.rules for name in rule.needs()]
        return [*needed, self.total_of] if self.total_of else needed

    def parts(self) -> dict[str, Search]:
        """What gives a value with no name beside it, by that value or by the form of the count."""
        parts = {form: self._search([], getattr(self, form)) for form in COUNT_FORMS if getattr(self, form)}
        for value, choice in self.values.items():
            terms = choice.terms if self.is_named or self.beside or self.pipe else choice.terms + choice.words
            if terms or choice.patterns:
                parts[value] = self._search(terms, choice.patterns)
        if self.code_in:
            parts[WRITTEN_CODE] = self._search([], self.code_in)
        if self.pipe:
            parts[PIPE] = self._search([], [], self.pipe)
        return parts

    def category_of(self, given: str) -> str | None:
        """The first value that is named so, or whose `words` hold what the pipe gives."""
        assert self.pipe
        for value, choice in self.values.items():
            if self.pipe.is_among(given, [value, *choice.words]):
                return value
        return None if self.values else given

    def words_beside(self) -> dict[str, Search]:
        """What gives a value only `beside` other words, by that value."""
        if not self.beside:
            return {}
        return {value: self._search(choice.words, []) for value, choice in self.values.items() if choice.words}

    @cached_property
    def broader(self) -> dict[str, set[str]]:
        """For each value, all those that it refines."""
        direct: dict[str, list[str]] = {value: [] for value in self.values}
        for value, choice in self.values.items():
            for specific in choice.refined_by:
                direct[specific].append(value)
        broader: dict[str, set[str]] = {}
        for value in in_order(direct, "values"):
            broader[value] = set(direct[value]).union(*(broader[general] for general in direct[value]))
        return broader

    def allows(self, value: str) -> bool:
        if self.is_number:
            return value.replace(".", "", 1).removeprefix("-").isdecimal()
        if self.type == "presence":
            return value in (YES, NO)
        return value in (*self.values, self.several)

    def in_language(self, language: str) -> Self:
        """With that language's names and rules among the others, and without another language's rules."""
        names = self.languages.get(language, TermsAndPatterns())
        update = {
            "terms": list(dict.fromkeys(self.terms + names.terms)),
            "patterns": list(dict.fromkeys(self.patterns + names.patterns)),
            "derive": [rule for rule in self.derive if rule.language in (None, language)],
            "checks": [rule for rule in self.checks if rule.language in (None, language)],
        }
        return self.model_copy(update=update)

    def _search(self, terms: list[str], patterns: list[str], pipe: Pipe | None = None) -> Search:
        """For other words, in the same places as the variable's names."""
        keys = {key: getattr(self, key) for key in Search.model_fields}
        keys |= {"terms": terms, "patterns": patterns, "concepts": [], "contrast": None, "pipe": pipe}
        return Search.model_construct(**keys)

    @model_validator(mode="before")
    @classmethod
    def _gather_languages(cls, typed: Any) -> Any:
        """They are not fields, or a recipe's hash would depend on which languages are installed."""
        if not isinstance(typed, dict) or "languages" in typed:
            return typed
        codes = language_codes()
        others = {key: value for key, value in typed.items() if key not in codes}
        return others | {"languages": {code: typed[code] for code in codes if typed.get(code)}}

    @field_validator("values")
    @classmethod
    def _default_to_the_pipes_values(cls, values: dict[str, Choice], read: ValidationInfo) -> dict[str, Choice]:
        pipe = read.data.get("pipe")
        if values or not pipe or not pipe.value_name or read.data.get("type") != "category":
            return values
        return dict.fromkeys(pipe.choices, Choice())

    @model_validator(mode="after")
    def _check_pipe(self) -> Self:
        if not self.pipe or self.type == "presence":
            return self
        if self.type in ("percent", "count") or self.unit or self.beside:
            raise ValueError("a pipe gives a presence, a category or a number, and goes with no `unit` or `beside`")
        self.pipe.check_has_value(as_number=self.type == "number")
        if self.is_open and self.keep in ("highest", "lowest"):
            raise ValueError(f"keep: {self.keep} needs an order. List the pipe's values under `values`, lowest first")
        derived = {rule.value for rule in self.derive}
        for value, choice in self.values.items():
            if not (self.is_named or choice.terms or choice.patterns or value in derived):
                for wanted in choice.words or [value]:
                    self.pipe.check_gives(self.pipe.value_name, wanted)
        return self

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        for type_, keys in _KEYS_OF_TYPE.items():
            for key in keys:
                if getattr(self, key) and self.type != type_:
                    raise ValueError(f"{key} is for the type {type_}")
        if self.type == "category" and self.is_named and not self.values:
            raise ValueError("a category with terms needs values, such as {positive: [positive], negative: [negative]}")
        if self.keep == "sum" and self.type != "count":
            raise ValueError("keep: sum is for the type count")
        if self.specimens != Specimens() and self.keep != "sum":
            raise ValueError("specimens goes with keep: sum")
        if self.add_repeats and self.keep != "sum":
            raise ValueError("add_repeats goes with keep: sum")
        if self.prevails and self.prevails not in self.values:
            raise ValueError(f"prevails gives {self.prevails}, which is not a value of this variable")
        for rule in self.derive:
            if not self.allows(rule.value):
                raise ValueError(f"derive gives {rule.value}, which is not a value of this variable")
            for value in rule.replaces:
                if not self.allows(value):
                    raise ValueError(f"derive replaces {value}, which is not a value of this variable")
        return self

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if self.beside and self.is_named:
            raise ValueError("beside is for a category with no terms or patterns of its own")
        if self.code_in and not self.code:
            raise ValueError("code_in needs code, the shape of a value")
        if self.code and self.code_in:
            try:
                Pattern([self.code], {}, language_codes()[0])
            except (ValueError, KeyError) as error:
                raise ValueError(f"code is not a usable pattern: {error}") from None
        if self.code_in and self.keep in ("highest", "lowest"):
            raise ValueError(f"code_in gives values that have no order, so it cannot go with keep: {self.keep}")
        for value, choice in self.values.items():
            if choice.refined_by and self.keep != "commonest":
                raise ValueError("refined_by goes with keep: commonest")
            for specific in choice.refined_by:
                if specific not in self.values:
                    raise ValueError(f"{value} is refined by {specific}, which is not a value of this variable")
        _ = self.broader
        return self
