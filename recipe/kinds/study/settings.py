"""The recipe file of a study."""

import re
from pathlib import PurePath
from typing import Annotated, Any, Final, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from recipe.core.durations import Duration
from recipe.core.names import Label
from recipe.core.recipe_settings import Recipe
from recipe.find.measure_settings import MeasureSettings
from recipe.find.settings import Names
from recipe_adapters.setting_types import Name, OneOrMore, Values
from recipe_adapters.yaml_files import Settings

INDEX_DATE: Final = "index_date"
ANY_DATE: Final = "any"  # under written_by
MOST_COLUMNS = 300

Formula = Annotated[Name, StringConstraints(max_length=1000)]
Formulas = Annotated[list[Formula], OneOrMore]

STARTS = ("from_", "after")
ENDS = ("until", "as_of", "before")
_PERIOD = (*STARTS, *ENDS, "within", "written_by")
_KEYS_BESIDE = {
    "formula": ("unit",),
    "first": (*_PERIOD, "codes"),
    "last": (*_PERIOD, "codes"),
    "count": (*_PERIOD, "codes"),
    "criterion": _PERIOD,
    "variable": (*_PERIOD, "keep", "side", "specimen"),
    "measure_": (*_PERIOD, "keep", "codes", *MeasureSettings.model_fields),
    "age_at": (),
    "delay_to": ("from_", "unit"),
    "time_to": ("from_", "unit", "censor", "followed_until", "written_by"),
}


class ColumnSettings(MeasureSettings):
    """One of the first ten keys says what the column holds."""

    formula: Formula | None = Field(None, description="Arithmetic or a condition, on other columns.")
    first: Names = Field([], description="The first date of one of these events.")
    last: Names = Field([], description="The last date of one of these events.")
    count: Names = Field([], description="How many dates these events have.")
    criterion: Name | None = Field(None, description="Whether this criterion of a cohort is met.")
    variable: Name | None = Field(None, description="The value of this variable.")
    measure_: Name | None = Field(None, alias="measure", description="A number in the site's events of this type.")
    age_at: Formula | None = Field(None, description="The age at this date, in whole years.")
    delay_to: Formulas = Field([], description="The time to this date, or to the first of these events.")
    time_to: Formulas = Field([], description="The same, censored where there is no event.")

    from_: Formula | None = Field(None, alias="from", description="The first day that counts.")
    after: Formula | None = Field(None, description="The eve of the first day that counts.")
    until: Formula | None = Field(None, description="The last day that counts.")
    as_of: Formula | None = Field(None, description="The same as until.")
    before: Formula | None = Field(None, description="The first day that no longer counts.")
    within: Duration | None = Field(None, description="The period's length, from the one edge that is given.")
    written_by: Formula | None = Field(None, description="The last day whose notes are read, or any.")

    keep: Literal["first", "last", "highest", "lowest"] | None = Field(None, description="Which of the dated values.")
    side: Literal["left", "right"] | None = Field(None, description="Only the values of this side.")
    specimen: Names = Field([], description="Only the values of these specimens, by their types or their labels.")
    codes: Values | None = Field(None, description="Only the site's events with these codes; E11* is a prefix.")
    censor: Formulas = Field([], description="Dates or events that end the follow-up. A later event does not count.")
    followed_until: Formula | None = Field(None, description="With no event, where it ends. By default, last_note.")

    description: str = ""
    hidden: bool = Field(False, description="Serves other columns, and is not in the table.")

    @property
    def holds(self) -> str:
        """The key that says what it holds."""
        return self.given(*_KEYS_BESIDE)[0]

    def given(self, *keys: str) -> list[str]:
        return [key for key in keys if getattr(self, key)]

    def in_words(self) -> str:
        """
        >>> ColumnSettings(first=["surgery"], after="index_date", within="3 months").in_words()
        'first surgery, after index_date, within 3 month(s)'
        """
        words = []
        for key in self.given(self.holds, *_KEYS_BESIDE[self.holds]):
            typed = getattr(self, key)
            text = " or ".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed)
            if key == "within":
                text += "(s)"
            if key == "formula":
                words.append(text)
            elif key not in MeasureSettings.model_fields:
                words.append(f"{_as_typed(key).replace('_', ' ')} {text}")
        return ", ".join(words)

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        holding = self.given(*_KEYS_BESIDE)
        if not holding:
            raise ValueError(f"say what it holds, with one of: {', '.join(map(_as_typed, _KEYS_BESIDE))}")
        if len(holding) > 1:
            raise ValueError(f"{_as_typed(holding[0])} and {_as_typed(holding[1])} are two columns; keep one")
        allowed = (self.holds, *_KEYS_BESIDE[self.holds], "description", "hidden")
        for key in self.given(*type(self).model_fields):
            if key not in allowed:
                takes = ", ".join(map(_as_typed, _KEYS_BESIDE[self.holds])) or "no other key"
                raise ValueError(f"{_as_typed(key)} has no effect beside {_as_typed(self.holds)}, which takes {takes}")
        for edge in (self.given(*STARTS), self.given(*ENDS)):
            if len(edge) > 1:
                raise ValueError(f"{_as_typed(edge[0])} and {_as_typed(edge[1])} are the same edge; keep one")
        if self.within and len(self.given(*STARTS, *ENDS)) != 1:
            raise ValueError("within goes with one date to count from, such as `after: index_date` or `before: ...`")
        return self


def _as_typed(key: str) -> str:
    return key.rstrip("_")


def _formula_alone(typed: Any) -> Any:
    return {"formula": typed} if isinstance(typed, str) else typed


def _check_folder_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w -]{0,59}(?<! )", name):
        raise ValueError("a used recipe's name is also its folder's: use up to 60 letters, digits, spaces, - and _")
    return name


def _named_uses(typed: Any) -> Any:
    """In a list, a recipe takes the name of its file, or its own if it is written in place."""
    if isinstance(typed, dict):
        if "task" in typed:
            raise ValueError("put a recipe that is written in place under a name of its own: `uses: {NAME: {...}}`")
        return typed
    named = {}
    for used in typed if isinstance(typed, list) else [typed]:
        name = used.get("name") if isinstance(used, dict) else PurePath(str(used).replace("\\", "/")).stem
        if not isinstance(name, str) or name in named:
            raise ValueError("give each recipe a name of its own, as in `uses: {dates: dates.yaml}`")
        named[name] = used
    return named


def _named_steps(typed: Any) -> Any:
    """In a list, a step is named by what it says."""
    if isinstance(typed, dict):
        return typed
    steps = {}
    for number, step in enumerate(typed if isinstance(typed, list) else [typed], 1):
        name = step if isinstance(step, str) else f"step {number}"
        steps[name] = step
    return steps


def _same_names(typed: Any) -> Any:
    """A column with nothing after its name is the criterion or the variable of that name."""
    if isinstance(typed, list) and all(isinstance(name, str) for name in typed):
        return {name: name for name in typed}
    return {name: column or name for name, column in typed.items()} if isinstance(typed, dict) else typed


ColumnTyped = Annotated[ColumnSettings, BeforeValidator(_formula_alone)]
UsedName = Annotated[Name, AfterValidator(_check_folder_name)]


class Pooling(Settings):
    time_step: Duration = Field("3 month", description="The width of the bins of a federation's survival curves.")

    @model_validator(mode="after")
    def _check_step(self) -> Self:
        if self.time_step.startswith("0 "):
            raise ValueError("time_step must be a day or more")
        return self


class StudyRecipe(Recipe):
    task: Literal["study"]
    uses: Annotated[dict[UsedName, Name | dict[str, Any]], BeforeValidator(_named_uses)] = Field(
        {}, max_length=20, description="Recipes: built in, in a file, or written in place."
    )
    index_date: ColumnTyped | None = Field(None, description="Each patient's time zero. Those with none are left out.")
    population: Annotated[dict[Name, ColumnTyped], BeforeValidator(_named_steps)] = Field(
        {}, max_length=100, description="Conditions that every patient of the table meets, in the order to apply them."
    )
    columns: Annotated[dict[Label, ColumnTyped], BeforeValidator(_same_names)] = Field(
        min_length=1, max_length=MOST_COLUMNS
    )
    group_by: Names = Field([], description="Columns that split the survival curves. The first also splits Table 1.")
    federation: Pooling = Pooling()

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        for key in ("uses", "columns"):
            names = getattr(self, key)
            if len({name.lower() for name in names}) < len(names):
                raise ValueError(f"two names under {key} differ only by letter case; rename one")
        for name in self.columns:
            if name.lower() in ("person_id", INDEX_DATE, "all"):
                raise ValueError(f"{name} is a name that the table keeps for itself; rename that column")
        return self
