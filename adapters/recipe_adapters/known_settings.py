"""A source under `known`: the answers that a site already has, such as a registry's."""

import re
from typing import Self

from pydantic import ConfigDict, Field, model_validator

from recipe_adapters.setting_types import Name, Values
from recipe_adapters.source_settings import PatientColumns, Source


class KnownColumns(PatientColumns):
    """The site's own name for each field. In a wide table, any other key is a variable or a criterion."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Name]

    variable: Name | None = Field(None, description="In a long table: the variable's name.")
    value: Name | None = Field(None, description="In a long table: the variable's value.")
    criterion: Name | None = Field(None, description="In a long table: the criterion's name.")
    status: Name | None = Field(None, description="In a long table: met or not met.")

    @property
    def wide(self) -> dict[str, str]:
        return self.__pydantic_extra__


class KnownSource(Source):
    """Answers that the site already has: a row for each answer, or a column for each variable."""

    columns: KnownColumns = Field(KnownColumns(), description="Your column for each field, variable or criterion.")
    names: dict[Name, Values] = Field({}, description="In a long table, your names for each variable: {side: LAT}.")
    values: dict[Name, dict[Name, Values]] = Field(
        {}, description="For a variable, each value and your codes for it: {side: {right: 1, unknown: [9, X]}}."
    )
    if_empty: dict[Name, Name] = Field({}, description="For a variable, what an empty cell means: {diabetes: no}.")
    noisy: bool = Field(False, description="Its answers teach the model, and are never copied to the results.")

    @model_validator(mode="after")
    def _check_known_keys(self) -> Self:
        if self.format in ("omop", "fhir", "n2c2", "hl7", "cda") or self.documents_in:
            raise ValueError("known answers are read from a table: a file, a database's table or query, or an adapter")
        _refuse_repeats("names", self.names)
        for name, codes in self.values.items():
            _refuse_repeats(f"values.{name}", codes)
        return self


class LocalCodes:
    """What the site's codes stand for. The code itself comes before a prefix, and a long prefix before a short one.

    >>> codes = LocalCodes({"right": ["01"], "left": ["L*"]})
    >>> codes.meaning("1.0"), codes.meaning("lt"), codes.meaning("10")
    ('right', 'left', None)
    """

    def __init__(self, codes_by_meaning: dict[str, list[str]]) -> None:
        self._meanings = {_plain(code): meaning for meaning, codes in codes_by_meaning.items() for code in codes}
        prefixes = [code.removesuffix("*") for code in self._meanings if code.endswith("*")]
        self._prefixes = sorted(prefixes, key=len, reverse=True)

    def meaning(self, cell: str) -> str | None:
        if exact := self._meanings.get(_plain(cell)):
            return exact
        for prefix in self._prefixes:
            if cell.casefold().startswith(prefix):
                return self._meanings[f"{prefix}*"]
        return None


def _plain(code: str) -> str:
    """A spreadsheet turns 01 into 1, and a data frame 1 into 1.0."""
    return re.sub(r"^0*(0|[1-9]\d*)(?:[.,]0+)?$", r"\1", code).casefold()


def _refuse_repeats(key: str, codes_by_meaning: dict[str, list[str]]) -> None:
    meanings: dict[str, str] = {}
    for meaning, codes in codes_by_meaning.items():
        for code in codes:
            first = meanings.setdefault(_plain(code), meaning)
            if first != meaning:
                raise ValueError(f"{key} lists one code under both {first} and {meaning}; keep one of the two")
