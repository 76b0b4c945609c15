"""A cell that a spreadsheet would run as a formula is written with a leading apostrophe, and read without it."""

import re

FORMULA_START = r"\s*[=+@-]|[\t\r]"
DEFUSED = f"^'({FORMULA_START})"  # replace it by its first group


def defuse(cell: str) -> str:
    return f"'{cell}" if re.match(FORMULA_START, cell) else cell


def restore(cell: str) -> str:
    return re.sub(DEFUSED, r"\1", cell)
