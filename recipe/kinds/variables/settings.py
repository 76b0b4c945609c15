"""The recipe file of the variables task."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from recipe.core.names import Label
from recipe.find.measure_settings import MeasureSettings, Number
from recipe.find.settings import Names, Patterns, Search, SearchRecipe, TermsTyped, in_order
from recipe.text.patterns import LIST_NAME
from recipe.text.quantities import Measure
from recipe_adapters.problems import did_you_mean
from recipe_adapters.setting_types import Name
from recipe_adapters.yaml_files import Settings

PRESENT = "yes"
PART = "/"  # between a variable's name and one of its further searches
COUNT_FORMS = ("fraction", "total_first", "none", "some", "overall", "added")
_RESERVED = ("all", "person_id")


def _as_text(typed: Any) -> Any:
    return PRESENT if typed is True else str(typed) if isinstance(typed, int | float) else typed


Text = Annotated[Name, BeforeValidator(_as_text)]


class Wording(Settings):
    terms: TermsTyped = Field([])
    patterns: Patterns = Field([])


class Choice(Wording):
    """One value of a category. Its `terms` and `patterns` state it with no name beside them."""

    words: TermsTyped = Field([], description="Terms that follow the variable's name, or stand alone if it has none.")
    after: Patterns = Field([], description="Patterns that follow the variable's name.")
    before: Patterns = Field([], description="Patterns that end where the variable's name starts.")


class Condition(Settings):
    """What the value of another variable must be."""

    among: list[Text] = Field([])
    min: Number | None = None
    max: Number | None = None
    above: Number | None = None
    below: Number | None = None
    before: Name | None = Field(None, description="Its first date is earlier than that variable's.")
    after: Name | None = Field(None, description="Its first date is written, and is later than that variable's.")

    @property
    def has_limits(self) -> bool:
        return any(limit is not None for limit in (self.min, self.max, self.above, self.below))


def _under(key: str) -> BeforeValidator:
    """A value or a list of them, typed without its key."""
    return BeforeValidator(
        lambda typed: (
            typed if isinstance(typed, dict | Settings) else {key: typed if isinstance(typed, list) else [typed]}
        )
    )


Wanted = Annotated[Condition, _under("among")]


class Rule(Settings):
    when: dict[Name, Wanted] = Field(min_length=1, description="All must hold.")
    language: Literal["fr", "en"] | None = Field(None, description="Applies only to sites in this language.")

    def needs(self) -> list[str]:
        return [name for key, own in self.when.items() for name in (key, own.before, own.after) if name]


class Derivation(Rule):
    value: Text
    overrides: bool = Field(False, description="Also replaces a written value, unless that has a better source.")
    unless: Names = Field([], description="Variables that stop the rule when they have a value.")

    def needs(self) -> list[str]:
        return [*super().needs(), *self.unless]


class Check(Rule):
    expect: Wanted = Field(description="Any other value is a conflict, and is not reported.")


class Digression(Settings):
    """A stretch of a note whose values are set aside."""

    starts: Patterns = Field(min_length=1)
    ends: Patterns = Field([], description="Without one, it runs to the end of the note.")
    unless: Patterns = Field([], description="In the sentence of its start.")
    whole_note: bool = Field(False, description="Covers all of a note that has none of its `ends`.")


class Variable(Search, MeasureSettings):
    """`terms` and `patterns` are its names."""

    type: Literal["presence", "category", "number", "percent", "count"]
    description: str = ""
    hidden: bool = Field(False, description="Serves other variables, and is not in the results.")
    fr: Wording = Field(Wording(), description="Names that hold only in French.")
    en: Wording = Field(Wording(), description="Names that hold only in English.")
    values: dict[Text, Annotated[Choice, _under("words")]] = Field({}, description="Of a category.")
    fraction: Patterns = Field([], description="Of a count: patterns that hold the count, then any total.")
    total_first: Patterns = Field([], description="Of a count: patterns that hold the total, then the count.")
    none: Patterns = Field([], description="Of a count: patterns that say zero, and hold any total.")
    some: Patterns = Field([], description="Of a count: patterns that say at least one, with no number.")
    overall: Patterns = Field([], description="Of a count: like `fraction`, for all the specimens together.")
    added: Patterns = Field([], description="Of a count: like `overall`, with numbers to add, outside brackets.")
    total_of: Name | None = Field(None, description="A count whose total is this count's value.")
    keep: Literal["agreed", "first", "last", "highest", "lowest", "sum"] = Field(
        "agreed", description="Which of a note's values. A category's highest is the one listed last."
    )
    note: Literal["first", "last"] = Field("last", description="Which of the notes of the best source.")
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
    def is_named(self) -> bool:
        return self.looks_at_notes or any(own.terms or own.patterns for own in (self.fr, self.en))

    @property
    def measure(self) -> Measure:
        return Measure("%", self.plausible or (0, 100)) if self.type == "percent" else super().measure

    def needs(self) -> list[str]:
        rules = [name for rule in (*self.derive, *self.checks) for name in rule.needs()]
        return [*rules, self.total_of] if self.total_of else rules

    def parts(self) -> dict[str, Search]:
        """What gives a value with no name beside it, by that value or by the form of the count."""
        wordings: dict[str, Any] = {form: ([], getattr(self, form)) for form in COUNT_FORMS} | {
            value: (own.terms + ([] if self.is_named else own.words), own.patterns)
            for value, own in self.values.items()
        }
        shared: dict[str, Any] = {key: getattr(self, key) for key in Search.model_fields} | {
            "concepts": [],
            "contrast": None,
        }
        return {
            key: Search.model_construct(**(shared | {"terms": terms, "patterns": patterns}))
            for key, (terms, patterns) in wordings.items()
            if terms or patterns
        }

    def allows(self, value: str) -> bool:
        if self.is_number:
            return value.replace(".", "", 1).removeprefix("-").isdecimal()
        return value == PRESENT if self.type == "presence" else value in (*self.values, self.several)

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        owners = dict.fromkeys((*COUNT_FORMS, "total_of"), "count") | dict.fromkeys(
            ("values", "several", "undecided", "prevails"), "category"
        )
        for key, owner in (owners | {"unit": "number", "molar_mass": "number"}).items():
            if getattr(self, key) and self.type != owner:
                raise ValueError(f"{key} is for the type {owner}")
        if self.type == "category" and not self.values:
            raise ValueError("a category needs values, such as {positive: [positive], negative: [negative]}")
        if self.keep == "sum" and self.type != "count":
            raise ValueError("keep: sum is for the type count")
        if not (self.is_named or self.parts() or self.derive or self.total_of):
            raise ValueError("give terms, patterns or derive")
        if self.prevails and self.prevails not in self.values:
            raise ValueError(f"prevails gives {self.prevails}, which is not a value of this variable")
        for rule in self.derive:
            if not self.allows(rule.value):
                raise ValueError(f"derive gives {rule.value}, which is not a value of this variable")
        return self


class VariablesRecipe(SearchRecipe):
    task: Literal["variables"]
    variables: dict[Label, Variable] = Field(min_length=1, max_length=500)
    sources: Names = Field([], description="Note types, the most trusted first. Other types come last.")
    sides: dict[Literal["left", "right"], Patterns] = Field({}, description="What gives nearby values a side.")
    subjects: dict[Literal["own", "other"], Patterns] = Field(
        {}, description="What turns a note to the recipe's own subject, or to another, whose values are set aside."
    )
    digressions: dict[Name, Digression] = Field({}, description="By the name that `set_aside` gives them.")
    fillers: TermsTyped = Field([], description="More words that may stand between a name and its value.")

    @property
    def shown(self) -> list[str]:
        return [name for name, variable in self.variables.items() if not variable.hidden]

    @cached_property
    def order(self) -> list[str]:
        """Each variable after those that it is derived from."""
        return in_order({name: variable.needs() for name, variable in self.variables.items()}, "variables")

    def searches(self) -> dict[str, Search]:
        found: dict[str, Search] = {name: own for name, own in self.variables.items() if own.is_named}
        for name, variable in self.variables.items():
            found |= {f"{name}{PART}{key}": search for key, search in variable.parts().items()}
        return found

    def owners(self) -> dict[str, tuple[str, str]]:
        """For the name of each search, its variable and its part, which is empty for the variable's own names."""
        owners = {name: (name, "") for name in self.variables}
        for name, variable in self.variables.items():
            for part in variable.parts():
                search = f"{name}{PART}{part}"
                if search in owners:
                    raise ValueError(f'"{search}" is also the name of a value of {name}; rename one')
                owners[search] = name, part
        return owners

    def in_language(self, language: str) -> Self:
        """With that language's names and rules among the others, and without the other language's."""
        variables = {}
        for name, variable in self.variables.items():
            own: Wording = getattr(variable, language)
            update: dict[str, Any] = {
                key: list(dict.fromkeys(getattr(variable, key) + getattr(own, key))) for key in Wording.model_fields
            }
            for key in ("derive", "checks"):
                update[key] = [rule for rule in getattr(variable, key) if rule.language in (None, language)]
            variables[name] = variable.model_copy(update=update)
        return self.model_copy(update={"variables": variables})

    @model_validator(mode="after")
    def _check_variables(self) -> Self:
        names = {name.lower() for name in self.variables}
        if len(names) < len(self.variables):
            raise ValueError("two variables have the same name but for letter case; rename one")
        if not self.shown or not names.isdisjoint(_RESERVED):
            raise ValueError(
                f"at least one variable must not be hidden, and none may be named {' or '.join(_RESERVED)}"
            )
        cues = [pattern for own in (*self.sides.values(), *self.subjects.values()) for pattern in own]
        cues += [pattern for own in self.digressions.values() for pattern in (*own.starts, *own.ends, *own.unless)]
        self._check_references("sides, subjects, digressions or fillers", [*cues, *self.fillers])
        for name, variable in self.variables.items():
            typed = [text for own in (variable.fr, variable.en) for text in (*own.terms, *own.patterns)]
            typed += [text for own in variable.values.values() for text in (*own.words, *own.after, *own.before)]
            self._check_references(name, typed)
            self._check_rules(name, variable)
        _ = self.order
        self.owners()
        return self

    def _check_references(self, owner: str, typed: list[str]) -> None:
        for name in LIST_NAME.findall(" ".join(typed)):
            if name not in self.lists:
                raise ValueError(f"{owner} uses {{{name}}}, which is not under lists.{did_you_mean(name, self.lists)}")

    def _check_rules(self, name: str, variable: Variable) -> None:
        for other in filter(None, (*variable.needs(), variable.detail_of)):
            if other not in self.variables:
                raise ValueError(f"{name} uses {other}, which is not a variable.{did_you_mean(other, self.variables)}")
        for other in variable.read_in:
            if other not in self.digressions:
                raise ValueError(
                    f"{name} uses {other}, which is not a digression.{did_you_mean(other, self.digressions)}"
                )
        if variable.total_of and self.variables[variable.total_of].type != "count":
            raise ValueError(f"{name} is the total of {variable.total_of}, which is not a count")
        tested = [pair for rule in (*variable.derive, *variable.checks) for pair in rule.when.items()]
        for other, condition in (*tested, *((name, check.expect) for check in variable.checks)):
            if condition.has_limits and not self.variables[other].is_number:
                raise ValueError(f"{name} sets a limit on {other}, which is not a number")
            for value in condition.among:
                if not self.variables[other].allows(value):
                    raise ValueError(f"{name} compares {other} with {value}, which is not one of its values")
