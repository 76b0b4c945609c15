"""The recipe file of the variables task."""

from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from recipe.core.names import Label
from recipe.find.settings import Names, Patterns, Search, SearchRecipe, TermsTyped, in_order
from recipe.kinds.variables.shapes import (
    Aside,
    Digression,
)
from recipe.kinds.variables.variable import Variable
from recipe.text.patterns import LIST_NAME
from recipe_adapters.problems import did_you_mean
from recipe_adapters.setting_types import Name

_RESERVED = ("all", "person_id", "variables_in_conflict")


class Owner(NamedTuple):
    """Whose a search is."""

    variable: str
    part: str = ""  # a value or the form of a count; empty for the variable's names
    needs_neighbour: bool = False  # whether it finds `words` that count only `beside` others


class VariablesRecipe(SearchRecipe):
    task: Literal["variables"]
    variables: dict[Label, Variable] = Field(min_length=1, max_length=500)
    accuracy: float = Field(
        0.95, ge=0, lt=1, description="A learned value is given only where this share is expected to be right."
    )
    sources: Names = Field([], description="Note types, the most trusted first. Other types come last.")
    sides: dict[Literal["left", "right"], Patterns] = Field({}, description="What gives nearby values a side.")
    specimen_types: dict[Name, Patterns] = Field({}, description="What gives a series its types of specimen.")
    subjects: dict[Literal["own", "other"], Patterns] = Field(
        {}, description="What turns a note to the recipe's own subject, or to another, whose values are set aside."
    )
    digressions: dict[Name, Digression] = Field({}, description="By the name that `set_aside` gives them.")
    asides: dict[Name, Aside] = Field({}, description="By the name that `set_aside` gives them.")
    fillers: TermsTyped = Field([], description="More words that may stand between a name and its value.")
    percent_of: TermsTyped = Field(
        [], description="What percentages count. `positive cells: 0%` is then no `positive`."
    )

    @property
    def shown(self) -> list[str]:
        return [name for name, variable in self.variables.items() if not variable.hidden]

    @cached_property
    def order(self) -> list[str]:
        """Each variable after those that it is derived from."""
        return in_order({name: variable.needs() for name, variable in self.variables.items()}, "variables")

    def searches(self) -> dict[str, Search]:
        searches: dict[str, Search] = {name: variable for name, variable in self.variables.items() if variable.is_named}
        for name, variable in self.variables.items():
            searches |= {f"{name}/{part}": search for part, search in variable.parts().items()}
            searches |= {f"{name}/{value}/words": search for value, search in variable.words_beside().items()}
        return searches

    def owners(self) -> dict[str, Owner]:
        """By the name of each search."""
        owners = {name: Owner(name) for name in self.variables}
        for name, variable in self.variables.items():
            of_variable = {f"{name}/{part}": Owner(name, part) for part in variable.parts()}
            for value in variable.words_beside():
                of_variable[f"{name}/{value}/words"] = Owner(name, value, needs_neighbour=True)
            for search, owner in of_variable.items():
                if search in owners:
                    raise ValueError(f'"{search}" is also the name of a value of {name}; rename one')
                owners[search] = owner
        return owners

    def ordered_in_time(self) -> set[str]:
        """The variables whose dates a rule compares."""
        names = set()
        for variable in self.variables.values():
            for rule in variable.rules:
                for name, condition in rule.when.items():
                    if condition.timed_against:
                        names |= {name, *condition.timed_against}
        return names

    def needed_by_series(self) -> dict[str, bool]:
        """The variables that keep a series and those that their rules read, with whether sides and specimens count."""
        needed = {name: variable.series is True for name, variable in self.variables.items() if variable.series}
        for name in reversed(self.order):
            for other in self.variables[name].needs() if name in needed else ():
                needed.setdefault(other, needed[name])
        return needed

    def in_language(self, language: str) -> Self:
        variables = {name: variable.in_language(language) for name, variable in self.variables.items()}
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
        for key in ("sides", "specimen_types", "subjects", "digressions", "asides", "fillers", "percent_of"):
            self.check_lists_exist(key, _lists_in(getattr(self, key)))
        for name, variable in self.variables.items():
            wording = [variable.languages, variable.values, variable.follows, variable.notes_with]
            self.check_lists_exist(name, _lists_in([*wording, variable.beside or [], variable.not_beside]))
            self._check_rules(name, variable)
        _ = self.order
        self.owners()
        return self

    def _check_rules(self, name: str, variable: Variable) -> None:
        for other in filter(None, (*variable.needs(), variable.detail_of)):
            if other not in self.variables:
                raise ValueError(f"{name} uses {other}, which is not a variable.{did_you_mean(other, self.variables)}")
        if variable.series and (variable.hidden or not variable.has_rules):
            raise ValueError(f"{name} keeps a series, so it needs terms or other rules, and cannot be hidden")
        for other in variable.read_in:
            if other not in self.digressions:
                hint = did_you_mean(other, self.digressions)
                raise ValueError(f"{name} uses {other}, which is not a digression.{hint}")
        if variable.total_of and self.variables[variable.total_of].type != "count":
            raise ValueError(f"{name} is the total of {variable.total_of}, which is not a count")
        conditions = [pair for rule in variable.rules for pair in rule.when.items()]
        conditions += [(name, check.expect) for check in variable.checks]
        for other, condition in conditions:
            if condition.limits() and not self.variables[other].is_number:
                raise ValueError(f"{name} sets a limit on {other}, which is not a number")
            for value in (*condition.among, *condition.other_than):
                if not self.variables[other].allows(value):
                    raise ValueError(f"{name} compares {other} with {value}, which is not one of its values")


def _lists_in(typed: Any) -> list[str]:
    """The names of the lists in terms and patterns, however deep in these settings."""
    if isinstance(typed, str):
        return LIST_NAME.findall(typed)
    children = typed if isinstance(typed, list) else dict(typed).values()
    return [name for child in children if not isinstance(child, bool) for name in _lists_in(child)]
