"""What a table says of one of its cells: an answer under a title, or a relative in the row."""

import re
from functools import lru_cache

from recipe.core.language import language_for
from recipe.text.layout.answers import FormAnswer, answer_in
from recipe.text.layout.lines import LONGEST_LINE, Place, is_rule
from recipe.text.layout.tables import TableRow, separator_of, split_cells
from recipe.text.note import Span
from recipe.text.words import plain_words

_MARK = re.compile(r"[\[(_]? ?[xX×✓✔✗✘√☒☑■●*+1] ?[\])_]?")
_CHOICE = re.compile(r"\S+")
_MOST_CELLS_TO_RELATIVE = 3


@lru_cache(maxsize=1 << 12)
def is_choice_header(line: str, language: str) -> bool:
    """Whether a line heads a column for yes and one for no."""
    answers = {answer_in(line[slice(*title)], language) for title in _titles(line)}
    return FormAnswer.YES in answers and FormAnswer.NO in answers


def marked_answer(place: Place, header: str, language: str) -> FormAnswer | None:
    r"""The title over the mark in the span's row, under a header for which `is_choice_header` holds."""
    line = place.line
    separator = separator_of(header) or ""
    cells = split_cells(line, separator)
    titles = _titles(header)
    offset = place.end - place.line_start
    marks = [cell for cell in cells if _MARK.fullmatch(line[slice(*cell)].strip())]
    answers = [answer_in(header[slice(*title)], language) for title in titles]
    if separator:
        if marks and answers[0]:  # the labels' column has no title
            answers = [None] * (len(cells) - len(answers)) + answers
        above = dict(zip(cells, answers, strict=False))
    else:
        above = {cell: answers[_nearest(titles, cell)] for cell in cells}
    marked = {above.get(cell) for cell in [cell for cell in marks if cell[0] >= offset][:1] or marks[-1:]}
    if marked:
        return marked.pop()
    worded = [cell for cell in cells if plain_words(line[slice(*cell)])]
    if separator and all(above.get(cell) for cell in worded):  # the findings are listed under the titles
        return next((above[cell] for cell in worded if offset <= cell[1]), None)
    return (
        FormAnswer.UNKNOWN if len(worded) == 1 and (len(cells) > 1 or separator_of(place.line_below()) == "") else None
    )


def answer_in_column(place: Place, row: TableRow, language: str) -> FormAnswer | None:
    """The answer under a title such as "Present", or under the span itself when that is a title."""
    text = place.text
    wording = language_for(language).layout.answers
    for title, cell in list(zip(row.header, row.cells, strict=False))[row.column + 1 :]:
        written = text[slice(*title)]
        words = plain_words(written)
        if wording.prompt.search(written) or (words and wording.answer_titles.issuperset(words)):
            return answer_in(text[slice(*cell)], language) if cell[0] < cell[1] else FormAnswer.UNKNOWN
    below = _row_below(place)
    if row.header or separator_of(below) != row.separator:
        return None
    under = [below[slice(*cell)].strip() for cell in split_cells(below, row.separator)]
    if len(under) != len(row.cells) or any(answer_in(text[slice(*cell)], language) for cell in row.cells):
        return None
    answer = answer_in(under[row.column], language)
    has_several = sum(answer_in(cell, language) is not None or cell == "1" for cell in under) > 1
    return answer if has_several else None


def is_a_relatives(text: str, row: TableRow, language: str) -> bool | None:
    """Whether the row gives its finding to a relative (True) or to the patient (False). None if it does not say."""
    oneself = language_for(language).layout.oneself
    cells = [text[slice(*cell)] for cell in row.cells]
    marked = [text[slice(*title)] for title, cell in zip(row.header, cells, strict=False) if _MARK.fullmatch(cell)]
    first = next((cell for cell in cells if cell), "")
    owners = [first, *cells[row.column + 1 :][:_MOST_CELLS_TO_RELATIVE], *marked]
    if any(oneself.issuperset(plain_words(owner) or [""]) for owner in owners):
        return False
    return any(_is_a_relative(owner, language) for owner in owners) or None


def _is_a_relative(cell: str, language: str) -> bool:
    spoken = language_for(language)
    words = set(plain_words(cell))
    relatives = words & spoken.qualifiers.kinship.relatives
    is_the_family = len(words) == 1 and words <= spoken.layout.family_words
    return is_the_family or (bool(relatives) and words - relatives <= spoken.layout.around_relatives)


def _titles(header: str) -> list[Span]:
    separator = separator_of(header)
    if separator is None:
        return [title.span() for title in _CHOICE.finditer(header[:LONGEST_LINE])]
    return split_cells(header, separator)


def _nearest(titles: list[Span], cell: Span) -> int:
    return min(range(len(titles)), key=lambda place: abs(sum(titles[place]) - sum(cell)))


def _row_below(place: Place) -> str:
    below = place.lines.texts[place.number + 1 : place.number + 3]
    return next((line for line in below if not is_rule(line)), "")
