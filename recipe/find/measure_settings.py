"""How a recipe describes a measure."""

from typing import Self

from pydantic import Field, model_validator

from recipe.text.quantities import Measure
from recipe_adapters.setting_types import Name, Number
from recipe_adapters.yaml_files import Settings

__all__ = ["MeasureSettings", "Number"]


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
