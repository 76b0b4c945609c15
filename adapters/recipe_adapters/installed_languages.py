"""Finds the installed languages, which packages declare in the entry-point group `siterecipe.languages`."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoints, entry_points

ENTRY_POINT_GROUP = "siterecipe.languages"


@dataclass(frozen=True, eq=False, kw_only=True)
class ExportLanguage:
    """What reading an export needs of a language. `recipe.Language` adds what reading its notes needs."""

    code: str  # as a site file gives it: "fr"
    name: str  # in English, for messages: "French"


@cache
def _entry_points() -> EntryPoints:
    return entry_points(group=ENTRY_POINT_GROUP)


def language_codes() -> list[str]:
    """The code of each installed language, in alphabetical order."""
    return sorted(_entry_points().names)


@cache
def export_language(code: str) -> ExportLanguage:
    """The installed language with this code. Raises a ValueError that lists the codes."""
    if code not in language_codes():
        choices = " or ".join(f'"{installed}"' for installed in language_codes())
        raise ValueError(f"language must be {choices}.")
    language: ExportLanguage = _entry_points()[code].load()
    return language
