"""A note's structure, read before its words: boxes, fields, tables, lists and sections."""

from recipe.text.layout.boxes import without_unticked
from recipe.text.layout.reading import is_in_family_section, layout_at, stretches_to_judge
from recipe.text.layout.tables import TableRow, table_row

__all__ = ["TableRow", "is_in_family_section", "layout_at", "stretches_to_judge", "table_row", "without_unticked"]
