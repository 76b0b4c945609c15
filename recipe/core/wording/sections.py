"""A language's titles of sections.

Commas separate titles, and "a|b" is a choice of words. Case, accents and plurals make no difference.
"""

from dataclasses import dataclass, field

from recipe.core.wording.notation import NOTHING

SECTION_NAMES = (
    "chief complaint",
    "history",
    "past history",
    "surgical history",
    "family history",
    "social history",
    "medications",
    "allergies",
    "review of systems",
    "examination",
    "labs",
    "imaging",
    "procedure",
    "assessment",
    "diagnosis",
    "clinical information",
    "gross",
    "microscopy",
    "immunohistochemistry",
    "comment",
    "addendum",
)


@dataclass(frozen=True, eq=False, kw_only=True)
class SectionWording:
    titles: dict[str, str] = field(default_factory=dict)  # by a name of SECTION_NAMES
    others: str = ""  # end the section before them, and have no such name
    fields: str = ""  # belong to the section that they are in, however they are laid out
    page_label: str = NOTHING  # a pattern for the word that numbers pages, and so starts no title
