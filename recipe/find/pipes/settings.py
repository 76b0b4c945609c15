"""How a recipe names a pipe. Only a name of the catalogue, booleans and a bounded number ever reach edsnlp."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, WithJsonSchema, model_validator

from recipe.find.pipes import catalogue
from recipe.find.pipes.catalogue import PIPES, REFUSED, codes_of
from recipe.text.fold import plain
from recipe_adapters.problems import did_you_mean
from recipe_adapters.setting_types import Name, OneOrMore
from recipe_adapters.yaml_files import Settings

_SETTINGS = ("window", "ignore_space_tokens", "use_patterns_metastasis_ct_scan")
_MOST_CHOICES_SHOWN = 12


def _check_name(typed: str) -> str:
    name = "eds." + re.sub(r"[-. ]", "_", typed.lower().removeprefix("eds."))
    if name in REFUSED:
        raise ValueError(f"{name} {REFUSED[name]}")
    if name not in PIPES:
        hint = did_you_mean(name.removeprefix("eds."), [known.removeprefix("eds.") for known in PIPES])
        hint = hint.replace(' "', ' "eds.', 1) or f" They are {', '.join(sorted(PIPES))}."
        raise ValueError(f"not one of edsnlp's rule-based pipes.{hint}")
    return name


def _check_star(typed: str) -> str:
    if "*" in typed.removesuffix("*"):
        raise ValueError("* stands only at the end, as in T1*")
    return typed


@lru_cache(maxsize=100_000)
def _loosely(value: str) -> str:
    return re.sub(r"[-_. ]", "", plain(value))


PipeName = Annotated[Name, AfterValidator(_check_name), WithJsonSchema({"type": "string", "examples": list(PIPES)})]
Wanted = Annotated[
    Name,
    StringConstraints(max_length=200),
    AfterValidator(_check_star),
    BeforeValidator(lambda typed: str(typed) if type(typed) is int else typed),
]


class Component(NamedTuple):
    """A pipe as edsnlp builds it. Searches that want different things of it share one."""

    name: str
    settings: tuple[tuple[str, int], ...] = ()


class Pipe(Settings):
    name: PipeName = Field(description="One of edsnlp's rule-based pipes, such as eds.tnm.")
    value: Name | None = Field(None, description="The field that gives the value. By default, the pipe's first.")
    where: dict[Name, Annotated[list[Wanted], Field(min_length=1, max_length=1000), OneOrMore]] = Field(
        {}, description="Only the mentions in which each of these fields has one of these values; T1* is a prefix."
    )
    window: int | None = Field(None, ge=1, le=500, description="How many tokens after its name a value may be.")
    ignore_space_tokens: bool = Field(False, description="A name may run over a line break.")
    use_patterns_metastasis_ct_scan: bool = Field(False, description="Of eds.solid_tumor: more words for metastases.")

    @property
    def entry(self) -> catalogue.Entry:
        return PIPES[self.name]

    @property
    def component(self) -> Component:
        return Component(self.name, tuple((key, getattr(self, key)) for key in _SETTINGS if getattr(self, key)))

    @property
    def value_name(self) -> str:
        """Empty if the pipe gives only mentions."""
        return self.value or next(iter(self.entry.fields), "")

    @property
    def choices(self) -> list[str]:
        """All the values that it can give, from the lowest, or none if they cannot be listed."""
        wanted = self.where.get(self.value_name, ["*"])
        return [choice for choice in self.entry.fields[self.value_name].choices if self.is_among(choice, wanted)]

    def is_among(self, value: str, wanted: Iterable[str]) -> bool:
        """Whatever the case, accents and separators. A code of a terminology includes those under it.

        >>> Pipe(name="eds.cim10").is_among("E119", ["e11"]), Pipe(name="eds.tnm").is_among("T1c", ["T1"])
        (True, False)
        """
        value = _loosely(value)
        for each in map(_loosely, wanted):
            is_prefix = each.endswith("*") or self.entry.family == "terminology"
            if value == each or (is_prefix and value.startswith(each.removesuffix("*"))):
                return True
        return False

    def keeps(self, fields: Mapping[str, str]) -> bool:
        """Whether a mention with these fields is wanted."""
        if self.value and self.value not in fields:
            return False
        return all(name in fields and self.is_among(fields[name], wanted) for name, wanted in self.where.items())

    def check_gives(self, field: str, wanted: str) -> None:
        """Raises a ValueError if the field can never have that value, since nothing would be found."""
        is_terminology = self.entry.family == "terminology"
        possible = codes_of(self.name) if is_terminology else self.entry.fields[field].choices
        if not possible or any(self.is_among(value, [wanted]) for value in possible):
            return
        if is_terminology:
            hint = f"Give a code or the start of one, such as {possible[-1][:3]}"
        elif len(possible) > _MOST_CHOICES_SHOWN:
            hint = f"It goes from {possible[0]} to {possible[-1]}"
        else:
            hint = f"It is one of {', '.join(possible)}"
        raise ValueError(f'the {field} of {self.name} is never "{wanted}". {hint}')

    def check_has_value(self, as_number: bool) -> None:
        if not self.value_name:
            raise ValueError(f"{self.name} gives mentions and no value. Use it for a presence, or without `value`")
        if as_number and not self.entry.fields[self.value_name].is_number:
            numbers = [name for name, field in self.entry.fields.items() if field.is_number]
            hint = f"Set the pipe's `value: {numbers[0]}`" if numbers else "Use a category, or the pipe's `where`"
            raise ValueError(f"the {self.value_name} of {self.name} is not a number. {hint}")

    @model_validator(mode="after")
    def _check_against_catalogue(self) -> Self:
        fields = self.entry.fields
        for name in filter(None, (self.value, *self.where)):
            if name not in fields:
                hint = did_you_mean(name, fields) or f" It has {', '.join(fields) or 'none'}."
                raise ValueError(f'{self.name} has no field "{name}".{hint}')
        for name, values in self.where.items():
            for value in values:
                self.check_gives(name, value)
        for key, _ in self.component.settings:
            if key not in self.entry.settings:
                raise ValueError(f"{key} is not a setting of {self.name}")
        return self


def _allow_bare_name(typed: Any) -> Any:
    if isinstance(typed, list):
        raise ValueError("name one pipe here. For several, give each its own criterion or variable")
    return {"name": _check_name(typed.strip())} if isinstance(typed, str) else typed


PipeTyped = Annotated[Pipe, BeforeValidator(_allow_bare_name, json_schema_input_type=Pipe | PipeName)]
