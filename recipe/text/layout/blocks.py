"""The lists, sections and tables of choices that each line of a note stands in."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.core.wording.qualifiers import FAMILY
from recipe.text.fold import plain
from recipe.text.layout.answers import answer_in
from recipe.text.layout.headings import BULLET, Opener, is_known_title, looks_like_title, opener_in
from recipe.text.layout.lines import FULL_LINE, LONGEST_LINE, NOTES_KEPT, Lines, is_rule
from recipe.text.layout.rows import is_choice_header
from recipe.text.words import plain_words

_DEEPEST = 4  # blocks inside one another
_LONGEST_HEADING = 70  # characters, without a colon
_LONGEST_PLAIN_ITEM = 8  # words, without a bullet
_SHORTEST_SENTENCE = 4  # words
_LONGEST_ACRONYM = 5
_MOST_PROSE = 500  # characters under a heading of past history; a longer story comes up to the present
_LABEL = re.compile(r"\W*([^:\d]{2,50}):(.*)")
_PLAIN, _ROW = "plain", "row"


class Shape(NamedTuple):
    """How a line opens. The items of one list look alike."""

    style: str  # its bullet, or the kind of its numbering, or plain, or a table's row
    indent: int


@dataclass
class _Block:
    opener: Opener
    shape: Shape  # of the opening line
    in_capitals: bool
    items: Shape | None = None
    rows: int = 0
    has_paragraphs: bool = False
    prose: int = 0  # characters in full lines without a bullet


class BlockLine(NamedTuple):
    written: str
    shape: Shape
    above: str  # blank after a gap
    below: str


class Surroundings(NamedTuple):
    openers: tuple[Opener, ...] = ()
    choice_header: str = ""  # the line that heads the columns for yes and no


@lru_cache(maxsize=NOTES_KEPT)
def surroundings_by_line(lines: Lines, language: str) -> dict[int, Surroundings]:
    """For each line that stands in a block, by its number."""
    surroundings = {}
    blocks: list[_Block] = []
    header = ""
    for number, written in enumerate(lines.texts):
        stripped = written.rstrip()
        if not stripped:
            header = ""
            continue
        if blocks:
            line = BlockLine(written, _shape(written), lines.texts[number - 1], lines.below(number))
            blocks = [block for block in blocks if _takes(block, line, language)]
        if blocks or header:
            surroundings[number] = Surroundings(tuple(block.opener for block in blocks), header)
        if stripped[-1] in ".,":  # most lines: a sentence opens nothing
            continue
        if ("\t" in stripped or "|" in stripped or "  " in stripped) and _heads_choices(written, language):
            header = written
        below = lines.below(number)
        is_above_items = not below[:3].isalpha() and _is_above_items(written, below)
        is_short = len(stripped) <= _LONGEST_HEADING and ": " not in stripped
        if is_short or is_above_items or stripped[-1] in ":*?" or below[:1].isspace():
            opener = opener_in(stripped[-LONGEST_LINE:], is_above_items, language)
            if opener:
                blocks = [*blocks[1 - _DEEPEST :], _Block(opener, _shape(written), below.isupper())]
    return surroundings


def _is_above_items(line: str, below: str) -> bool:
    """Whether a list starts on the next line, and does not merely go on there."""
    bullet = BULLET.match(below)
    if not bullet:
        return below[:1].isspace() and line[0].isalpha() and not below.lstrip()[:1].islower()
    return bullet["number"] in (None, "1") and _shape(line) != _shape(below)


def _heads_choices(line: str, language: str) -> bool:
    if len(line) > 2 * _LONGEST_HEADING or ":" in line or "." in line:
        return False
    return is_choice_header(line, language)


def _shape(line: str) -> Shape:
    indent = len(line) - len(line.lstrip())
    if bullet := BULLET.match(line):
        return Shape(bullet["sign"] or str(bullet.lastgroup), indent)
    return Shape(_ROW if "\t" in line.strip() or "|" in line else _PLAIN, indent)


def _takes(block: _Block, line: BlockLine, language: str) -> bool:
    """Whether the line belongs to the block, which then remembers what its items look like."""
    if is_rule(line.written):
        return block.rows == 0 or (block.items is not None and block.items.style == _ROW and _is_row(line.below))
    if _is_bulleted(block.shape) and line.shape.style == block.shape.style and line.shape.indent <= block.shape.indent:
        return False
    belongs = _is_in_section if block.opener.is_section else _is_in_list
    if not belongs(block, line, language):
        return False
    block.has_paragraphs |= block.rows > 0 and not line.above.strip()
    block.rows += 1
    if line.shape == (_PLAIN, 0) and len(line.written) >= FULL_LINE:
        block.prose += len(line.written)
    is_subheading = line.written.rstrip().endswith(":") and not _is_bulleted(line.shape)
    block.items = None if is_subheading else block.items or line.shape
    return True


def _is_in_list(block: _Block, line: BlockLine, language: str) -> bool:
    items = block.items
    if _is_bulleted(line.shape):
        if items is None:
            return True
        return _is_bulleted(items) and (_goes_on_with(items, line) or line.shape.indent > items.indent)
    if items and _is_wrapped(line, items):
        return True
    if items and (_is_bulleted(items) or not line.above.strip() or line.shape.indent < items.indent):
        return False
    if _is_title(block, line, language) or _LABEL.match(line.written) or is_statement(line.written, language):
        return False
    words = len(line.written.split())
    if items is None:
        return bool(line.above.strip()) or words < _SHORTEST_SENTENCE or block.opener.flags != 0
    ends_sentence = line.written.rstrip().endswith(".")
    if ends_sentence and words >= _SHORTEST_SENTENCE:
        return False
    return words <= _LONGEST_PLAIN_ITEM and (ends_sentence or not line.above.rstrip().endswith("."))


def _is_in_section(block: _Block, line: BlockLine, language: str) -> bool:
    wording = language_for(language).layout
    written = line.written[:LONGEST_LINE]
    label = _LABEL.match(written)
    items = block.items
    is_family = bool(block.opener.flags & FAMILY)
    if not is_family and line.shape.style == _PLAIN and block.prose + len(line.written) > _MOST_PROSE:
        return False
    if is_known_title(label[1] if label else written[:_LONGEST_HEADING], language):
        return False
    if block.rows == 0 and wording.nothing_to_report.match(plain(written)) and not _is_bulleted(line.shape):
        return False
    if wording.about_patient.match(plain(written).lstrip()):
        return False
    if is_family and names_the_family(written, language):
        return True
    is_next_paragraph = block.has_paragraphs and len(written) >= FULL_LINE
    if items and not line.above.strip() and not is_next_paragraph:
        return items.style != _PLAIN and _goes_on_with(items, line)
    if _is_bulleted(line.shape) or line.shape.style == _ROW or (items and _is_wrapped(line, items)):
        return True
    if label and not (is_next_paragraph and len(label[1].split()) > _SHORTEST_SENTENCE):
        return answer_in(label[2][:_LONGEST_HEADING], language) is not None
    if _is_title(block, line, language):
        return False
    return items is None or (items.style == _PLAIN and not BULLET.match(line.below))


def names_the_family(text: str, language: str) -> bool:
    spoken = language_for(language)
    words = plain_words(text)
    return not (spoken.qualifiers.kinship.relatives.isdisjoint(words) and spoken.layout.family_words.isdisjoint(words))


def _goes_on_with(items: Shape, line: BlockLine) -> bool:
    """After a gap, a list that starts again from 1 is another list."""
    starts_again = not line.above.strip() and line.written.lstrip(" \t(")[:2] in ("1.", "1)")
    return line.shape.style == items.style and line.shape.indent >= items.indent and not starts_again


def _is_wrapped(line: BlockLine, items: Shape) -> bool:
    if not line.above.strip():
        return False
    is_after_full_line = len(line.above) >= FULL_LINE and not line.above.rstrip().endswith(".")
    return line.shape.indent > items.indent or (is_after_full_line and line.written.lstrip()[0].islower())


def _is_title(block: _Block, line: BlockLine, language: str) -> bool:
    """Capitals mark a title, except in an acronym or among items in capitals."""
    written = line.written.strip()
    stands_out = written.isupper() and not block.in_capitals and len(written) > _LONGEST_ACRONYM
    if stands_out and not any(sign.isdigit() or sign in ",/" for sign in written):
        return True
    return looks_like_title(written[:LONGEST_LINE], language)


def is_statement(line: str, language: str) -> bool:
    wording = language_for(language).layout
    opening = plain(line.lstrip()[:_LONGEST_HEADING])
    return bool(wording.about_patient.match(opening) or wording.new_statement.match(opening))


def _is_bulleted(shape: Shape) -> bool:
    return shape.style not in (_PLAIN, _ROW)


def _is_row(line: str) -> bool:
    return _shape(line).style == _ROW
