"""The names that a recipe gives to its events, criteria and variables."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator

from recipe_adapters.setting_types import Name

_LONGEST = 100
_INVISIBLE = ("Cc", "Cf", "Zl", "Zp")  # Unicode's controls, formatting marks and line breaks


def _check_label(name: str) -> str:
    if not re.search(r"\w", name):
        raise ValueError("a name needs a letter or a digit")
    if any(unicodedata.category(character) in _INVISIBLE for character in name):
        raise ValueError("this name holds a line break, a tab or an invisible character; type it again")
    if len(name) > _LONGEST:
        raise ValueError(f"a name has at most {_LONGEST} characters; shorten it")
    return name


Label = Annotated[Name, AfterValidator(_check_label)]
