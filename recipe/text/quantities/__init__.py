"""Numbers with their units in notes."""

from recipe.text.quantities.cells import cell_value
from recipe.text.quantities.conversion import Measure, convert
from recipe.text.quantities.finder import Quantity, find_quantities
from recipe.text.quantities.values import measured

__all__ = ["Measure", "Quantity", "cell_value", "convert", "find_quantities", "measured"]
