"""Turns the lines printed on pages back into the lines that were typed."""

from typing import NamedTuple


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float
    first_word_width: float
    page_width: float


def flowing_text(pages: list[list[Line]]) -> str:
    return "\n".join(line.text for page in pages for line in page).replace("\ufffe\n", "").replace("\x02\n", "")
