"""How a recipe describes a measure."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from recipe.text.quantities import Measure
from recipe_adapters.setting_types import Name
from recipe_adapters.yaml_files import Settings


def _with_point(typed: object) -> object:
    """6,5 is 6.5. 1,000 could be either, and stays an error."""
    if isinstance(typed, str) and len(typed.partition(",")[2]) in (1, 2):
        return typed.replace(",", ".", 1)
    return typed


Number = Annotated[float, BeforeValidator(_with_point)]


class MeasureSettings(Settings):
    unit: Name | None = Field(None, description="Values in other units are converted to this one.")
    plausible: tuple[Number, Number] | None = Field(None, description="A value outside these two is not believed.")
    molar_mass: Number | None = Field(None, gt=0, description="In g/mol, to convert between mg/dL and µmol/L.")

    @property
    def measure(self) -> Measure:
        return Measure(self.unit or "", self.plausible, self.molar_mass)

    @model_validator(mode="after")
    def _check_measure(self) -> Self:
        if self.plausible and self.plausible[0] >= self.plausible[1]:
            raise ValueError("plausible is the lowest value and then the highest: [3, 20]")
        return self
