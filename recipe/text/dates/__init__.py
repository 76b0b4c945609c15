"""Finds the dates written in notes."""

from recipe.text.dates.context import is_about_relative, is_planned
from recipe.text.dates.finder import find_dates
from recipe.text.dates.found import FoundDate
from recipe.text.sentences import sentence_around

__all__ = ["FoundDate", "find_dates", "is_about_relative", "is_planned", "sentence_around"]
