"""A length of time, as a recipe types it."""

import re
from typing import Annotated

from pydantic import AfterValidator

from recipe.core.language import typed_in_any_language
from recipe_adapters.setting_types import Name

DAYS_IN = {"day": 1, "week": 7, "month": 365.25 / 12, "year": 365.25}


def read_duration(typed: str) -> str:
    """As SQL takes an interval.

    >>> read_duration("6 Mois")
    '6 month'
    """
    parts = re.fullmatch(r"(\d{1,4}) *(\w+)", typed.lower())
    units = typed_in_any_language().durations
    if not parts or parts[2] not in units:
        raise ValueError(
            "give a whole number and a unit, such as 6 months; the units are days, weeks, months and years"
        )
    return f"{int(parts[1])} {units[parts[2]]}"


Duration = Annotated[Name, AfterValidator(read_duration)]
