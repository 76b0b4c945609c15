"""The columns of a study's table, as its data dictionary describes them."""

from dataclasses import dataclass
from typing import Final, Literal

ValueType = Literal["date", "number", "whole number", "true or false", "text"]
DATE: Final = "date"
NUMBER: Final = "number"
WHOLE_NUMBER: Final = "whole number"
BOOLEAN: Final = "true or false"
TEXT: Final = "text"

SQL_TYPES = {DATE: "DATE", NUMBER: "DOUBLE", WHOLE_NUMBER: "BIGINT", BOOLEAN: "BOOLEAN", TEXT: "TEXT"}


@dataclass(frozen=True)
class Field:
    name: str
    type: ValueType
    unit: str = ""
    values: tuple[str, ...] = ()  # of a text, in the recipe's order. A registry may add others
    description: str = ""
    definition: str = ""  # how it is made, in words
    event: str | None = None  # of a time to an event: the column that is true where it was observed, false if censored
    belongs_to: str | None = None  # of a column that comes with another, such as its precision or its event
