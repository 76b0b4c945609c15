"""Finds the installed languages, which packages declare in the entry-point group `siterecipe.languages`."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from typing import Literal

ENTRY_POINT_GROUP = "siterecipe.languages"


@dataclass(frozen=True, eq=False, kw_only=True)
class ExportLanguage:
    """What reading an export needs of a language. `recipe.Language` adds what reading its notes needs."""

    code: str  # as a site file gives it: "fr"
    name: str  # in English, for messages: "French"
    date_order: Literal["dmy", "mdy"] = "dmy"  # how 03/04/2020 is read, unless the site says otherwise
    # With "," decimals follow a point. With " " they follow a comma, and so with ".", where 1.200 is 1200 too.
    thousands_mark: Literal[",", " ", "."] = " "


@cache
def _entry_points() -> EntryPoints:
    return entry_points(group=ENTRY_POINT_GROUP)


def language_codes() -> list[str]:
    """The code of each installed language, in alphabetical order."""
    return sorted(_entry_points().names)


def language_module(code: str) -> str:
    """The name of the module that declares this language."""
    return _entry_points()[code].module


@cache
def export_language(code: str) -> ExportLanguage:
    """The installed language with this code. Raises a ValueError that lists the codes."""
    if code not in language_codes():
        choices = " or ".join(f'"{installed}"' for installed in language_codes())
        raise ValueError(f"language must be {choices}.")
    language: ExportLanguage = _entry_points()[code].load()
    return language
