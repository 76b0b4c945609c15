"""The sections of a note, from built-in titles, a recipe's titles and those discovered in a site's own notes."""

from recipe.text.sections.headings import discover_titles
from recipe.text.sections.outline import Section, Sections

__all__ = ["Section", "Sections", "discover_titles"]
