"""Finds the installed languages, which packages declare in the entry-point group `siterecipe.languages`."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from typing import TYPE_CHECKING, Literal

ENTRY_POINT_GROUP = "siterecipe.languages"


@dataclass(frozen=True, eq=False, kw_only=True)
class ExportLanguage:
    """What reading an export needs of a language. `recipe.Language` adds what reading its notes needs."""

    code: str  # as a site file gives it: "fr"
    name: str  # in English, for messages: "French"
    date_order: Literal["dmy", "mdy"] = "dmy"  # how 03/04/2020 is read, unless the site says otherwise
    asks_date_order: bool = False  # its countries differ, so a site must say
    # With "," decimals follow a point. With " " they follow a comma, and so with ".", where 1.200 is 1200 too.
    thousands_mark: Literal[",", " ", "."] = " "

    # What tells a note's language. The two patterns are RE2's, for whole words as written.
    common_words: str = ""  # that other languages do not use
    cue_words: str = ""  # that change what a short note means. One is enough when nothing speaks for another language
    accents: str = ""  # the accented letters that its notes are full of

    # In tables, where those of every installed language are read.
    month_names: str = ""  # all twelve, between spaces, in lower case. Three letters or more stand for one
    date_fillers: str = ""  # a pattern for the other words of a date, without accents: weekdays, "the"
    weekdays_like_months: frozenset[str] = frozenset()  # "mar." is Tuesday too, in French
    yes: frozenset[str] = frozenset()
    no: frozenset[str] = frozenset()

    umls_code: str = ""  # LAT in MRCONSO.RRF
    omop_concept: int = 0  # language_concept_id in CONCEPT_SYNONYM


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


def export_languages() -> list[ExportLanguage]:
    return [export_language(code) for code in language_codes()]


if TYPE_CHECKING:
    LanguageCode = str
else:
    LanguageCode = Literal[tuple(language_codes())]  # as a setting, so that messages and schemas list the codes
