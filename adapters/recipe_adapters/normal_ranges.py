"""A laboratory's normal range, as a site file or a recipe writes it."""

from typing import Annotated, Generic, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from recipe_adapters.setting_types import Name, Number
from recipe_adapters.yaml_files import Settings

T = TypeVar("T")
Sex = Literal["female", "male"]
SEXES: tuple[Sex, ...] = ("female", "male")


class BySex(Settings, Generic[T]):
    female: T
    male: T

    def of(self, sex: Sex) -> T:
        return self.female if sex == "female" else self.male


class NumberBySex(BySex[Number]):
    pass


OneOrBySex = BeforeValidator(lambda typed: typed if isinstance(typed, dict | BySex) else dict.fromkeys(SEXES, typed))
Limit = Annotated[NumberBySex, OneOrBySex]


class NormalLimits(Settings):
    """Each limit is a number, or one for each sex: {female: 31, male: 35}."""

    low: Limit | None = Field(None, description="The lower limit of normal, LLN.")
    high: Limit | None = Field(None, description="The upper limit of normal, ULN.")
    unit: Name | None = Field(None, description="The unit of these limits.")

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.low and self.high and any(self.low.of(sex) >= self.high.of(sex) for sex in SEXES):
            raise ValueError("low must be under high")
        return self


class NormalRange(NormalLimits):
    """The laboratory's range for one measure. Each limit is a number, or one for each sex: {female: 31, male: 35}."""

    @model_validator(mode="after")
    def _check_given(self) -> Self:
        if not (self.low or self.high):
            raise ValueError("give low, high or both, as in {low: 10, high: 35, unit: U/L}")
        return self
