"""A cell that a spreadsheet would run as a formula is written with a leading apostrophe, and read without it."""

import re

FORMULA_START = r"\s*[=+@-]|[\t\r]"
NEGATIVE_NUMBER = r"-[0-9]+(?:\.[0-9]+)?"  # it is no formula, and must stay a number
DEFUSED = f"^'({FORMULA_START})"  # replace it by its first group


def defuse(cell: str) -> str:
    is_formula = re.match(FORMULA_START, cell) and not re.fullmatch(NEGATIVE_NUMBER, cell)
    return f"'{cell}" if is_formula else cell


def restore(cell: str) -> str:
    return re.sub(DEFUSED, r"\1", cell)
