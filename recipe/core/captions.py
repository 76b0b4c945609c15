"""What a clinician reads in place of a recipe's own names and values."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from recipe_adapters.setting_types import Name
from recipe_adapters.yaml_files import Settings

CAPTIONS = "captions"


class Caption(Settings):
    """Of one event, criterion, variable or column, in one language."""

    label: Name | None = None
    description: str | None = Field(None, description="In place of the recipe's own.")
    values: dict[Name, Name] = Field({}, description="Each value's label.")


def _label_alone(typed: Any) -> Any:
    return typed if isinstance(typed, dict | Caption) else {"label": typed}


LanguageCode = Annotated[Name, AfterValidator(str.lower)]
Captions = dict[Name, dict[LanguageCode, Annotated[Caption, BeforeValidator(_label_alone)]]]
"""By name, then by language."""
