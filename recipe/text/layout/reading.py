"""All that the layout says of one span."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.core.wording.qualifiers import FAMILY, HISTORICAL, NEGATED, UNCERTAIN
from recipe.text.fold import fold, plain
from recipe.text.layout.answers import LONGEST_ANSWER, FormAnswer, answer_in, denials
from recipe.text.layout.blocks import Surroundings, is_statement, names_the_family, surroundings_by_line
from recipe.text.layout.boxes import Option, options_by_line
from recipe.text.layout.fields import Field, field_at, label_head, ticked_field
from recipe.text.layout.headings import BULLET, heading_flags
from recipe.text.layout.lines import LONGEST_LINE, Place, lines_of, place_of
from recipe.text.layout.rows import answer_in_column, is_a_relatives, marked_answer
from recipe.text.layout.run_in import family_stretches, is_after_family_heading, label_flags
from recipe.text.layout.tables import table_row
from recipe.text.note import Span
from recipe.text.words import plain_words

_REACH = 250  # characters
_CELL_BREAK = re.compile(r"[\t|][\s|]*+|(?<! ) {3,}+(?=[A-ZÀ-Ý])")
_FIELD_BREAK = re.compile(r"[:?=] ?(\w+)(?:[,.]? +|/)(?=[^:?=]*\Z)")
_ITEM_END = re.compile(r"\w{2}[.!?]\s")
_LAST_CELL = re.compile(r"(?:\A|[\t|?=]|\s\s|\.\.|\. \.) ?(\w+)\Z")
_WIDEST_CELL_BREAK = 4  # characters, in `_LAST_CELL`
_LINES_OF_OPTIONS = 7
_NOWHERE = Surroundings()


class Layout(NamedTuple):
    start: int  # cues outside these two offsets are another cell's, item's or field's
    end: int
    answer: FormAnswer | None
    flags: int  # from the headings above, and from the row
    lead_ins: tuple[str, ...]  # folded; their cues reach the span


def layout_at(text: str, start: int, end: int, language: str) -> Layout:
    r"""What the layout says of `text[start:end]`.

    >>> layout_at("Stroke\tNo\nAsthma\tYes", 0, 6, "en").answer
    <FormAnswer.NO: 'no'>
    """
    place = place_of(text, start, end)
    around = surroundings_by_line(place.lines, language).get(place.number, _NOWHERE)
    options = options_by_line(text)
    option = _option_at(place, options, language) if options else None
    field = _field(place, option, options, around.choice_header, language)
    flags, lead_ins = _inherited(place, around, language)
    flags |= label_flags(place, language)
    if is_after_family_heading(text, start, language):
        flags |= FAMILY | HISTORICAL
    left = _cell_start(place, field is not None, language)
    right = len(text)
    if _is_in_row(place) and (row := table_row(text, start)):
        if field is None and (answer := answer_in_column(place, row, language)):
            field = Field(answer, end)
        is_family = is_a_relatives(text, row, language)
        if is_family is not None:
            flags = flags | FAMILY if is_family else flags & ~FAMILY
        right = _cell_end(place)
    if option:
        left = min(start, option.label[0])
        right = max(end, option.label[1])
    if field is None:
        return Layout(left, right, None, flags, lead_ins)
    if not language_for(language).layout.the_family.isdisjoint(
        plain_words(label_head(place) + text[end : field.label_end])
    ):
        flags |= FAMILY
    return Layout(max(left, field.label_start), field.label_end, field.answer, flags, lead_ins)


def is_in_family_section(text: str, offset: int, language: str) -> bool:
    lines = lines_of(text)
    around = surroundings_by_line(lines, language).get(lines.number_at(offset), _NOWHERE)
    return any(opener.flags & FAMILY for opener in around.openers) or is_after_family_heading(text, offset, language)


def stretches_to_judge(text: str, language: str) -> Iterator[Span]:
    """Every stretch whose words the layout may deny or give to a relative. They may overlap."""
    lines = lines_of(text)
    the_family = language_for(language).layout.the_family
    numbers = set(options_by_line(text))
    numbers |= {number - gap for number in numbers for gap in (1, 2) if number >= gap}
    for number, around in surroundings_by_line(lines, language).items():
        if around.choice_header or any(opener.flags != HISTORICAL for opener in around.openers):
            numbers.add(number)
    for number, line in enumerate(lines.texts):
        start = lines.starts[number]
        is_family_field = len(line) <= LONGEST_LINE and not the_family.isdisjoint(plain_words(line))
        is_row = "\t" in line or "|" in line or ("   " in line and names_the_family(line, language))
        if is_row or is_family_field or heading_flags(line[:LONGEST_ANSWER].partition(":")[0], language) == NEGATED:
            numbers.add(number)
        for denial in denials(language).finditer(fold(line)):
            yield max(start, start + denial.start() - _REACH), start + denial.start()
            if denial.start() < LONGEST_ANSWER:
                numbers.update(range(max(0, number - 2), number))
    for number in numbers:
        end = lines.starts[number] + len(lines.texts[number])
        yield lines.starts[number], end
    yield from zip(*family_stretches(text, language), strict=True)


def _option_at(place: Place, options: dict[int, list[Option]], language: str) -> Option | None:
    """The option whose label holds the span. In "[ ] Yes [x] No Diabetes", the span is the field's name."""
    on_line = _options_near(place, options).get(place.number, [])
    for option in on_line:
        start, end = option.label
        if start < place.end <= end or start <= place.start < end:
            follows_answer = answer_in(place.text[start : place.start], language) is not None
            return None if follows_answer and len(on_line) > 1 and start < place.start else option
    return None


def _options_near(place: Place, options: dict[int, list[Option]]) -> dict[int, list[Option]]:
    """The options of the span's line and of those under it. Of an endless line, only those within reach."""
    near = {}
    for number in range(place.number, place.number + _LINES_OF_OPTIONS):
        if line := options.get(number):
            first = bisect_left(line, place.start - LONGEST_LINE, key=lambda option: option.box[0])
            last = bisect_left(line, place.end + LONGEST_LINE, key=lambda option: option.box[0])
            near[number] = line[first:last]
    return near


def _field(
    place: Place, option: Option | None, options: dict[int, list[Option]], choice_header: str, language: str
) -> Field | None:
    if choice_header and len(place.line) <= LONGEST_LINE and (answer := marked_answer(place, choice_header, language)):
        return Field(answer, place.end)
    if option and not option.is_ticked:
        return Field(FormAnswer.NO, place.end)
    if options and not option and (field := ticked_field(place, _options_near(place, options), language)):
        return field
    return field_at(place, language)


def _inherited(place: Place, around: Surroundings, language: str) -> tuple[int, tuple[str, ...]]:
    """A section covers all that is in it. A list covers an item's first sentence, unless that stands on its own."""
    if not around.openers:
        return 0, ()
    spoken = language_for(language)
    before = place.text[max(place.line_start, place.start - _REACH) : place.start]
    bullet = BULLET.match(before)
    item = plain(before[bullet.end() if bullet else 0 :])
    flags = 0
    for opener in around.openers:
        flags |= opener.flags
    if spoken.qualifiers.kinship.patient.search(item) and not names_the_family(item, language):
        flags &= ~FAMILY
    lead_ins = tuple(opener.lead_in for opener in around.openers if opener.lead_in)
    if _ITEM_END.search(item) or spoken.layout.turn.search(item):
        return flags & ~(NEGATED | UNCERTAIN), ()
    if is_statement(item, language):
        return flags & ~NEGATED, ()
    return flags, lead_ins


def _is_in_row(place: Place) -> bool:
    line = place.line
    return len(line) <= LONGEST_LINE and ("\t" in line or "|" in line or "   " in line)


def _cell_start(place: Place, is_field: bool, language: str) -> int:
    """Where the span's cell, field or item starts. 0 in running text."""
    floor = max(place.line_start, place.start - _REACH)
    before = place.text[floor : place.start]
    if is_field and (earlier := _FIELD_BREAK.search(before)) and answer_in(earlier[1], language):
        return floor + earlier.end()
    if "\t" in before or "|" in before or "   " in before:
        breaks = list(_CELL_BREAK.finditer(before + place.text[place.start]))
        edges = [0, *(cell_break.end() for cell_break in breaks)]
        for column in range(len(breaks) - 1, -1, -1):
            cell = before[edges[column] : breaks[column].start()]
            if _ends_statement(cell, not plain_words(before[: edges[column]]), language):
                return min(place.start, floor + breaks[column].end())
    if place.start >= place.line_start and place.number and _opens_statement(place, language):
        return place.line_start
    return 0


def _ends_statement(cell: str, is_first: bool, language: str) -> bool:
    """Whether a cell's cues stop with it. Those of "Denies:" and "No sign of" go on."""
    words = plain_words(cell)
    if not words or cell.rstrip().endswith((":", ",")):
        return False
    if answer_in(cell.rpartition(":")[2], language):
        return not is_first or ":" in cell
    spoken = language_for(language)
    return words[-1] not in spoken.qualifiers.dangling


def _opens_statement(place: Place, language: str) -> bool:
    """Whether the line is an item, or follows a row or an answer, so that the line above does not run into it."""
    if BULLET.match(place.line) and not place.line.lstrip()[:1].isalnum():
        return True
    above = place.lines.texts[place.number - 1].strip()
    if len(above) > LONGEST_LINE or above.endswith("."):
        return False
    last_cell = _LAST_CELL.search(above, max(above.rfind(" ") - _WIDEST_CELL_BREAK, 0))
    return bool(last_cell and answer_in(last_cell[1], language))


def _cell_end(place: Place) -> int:
    """Where the span's cell ends, unless the next one holds only a few words about it: "Embolism | ruled out"."""
    rest = place.rest(_REACH)
    cell_break = _CELL_BREAK.search(rest)
    if not cell_break:
        return len(place.text)
    following = _CELL_BREAK.split(rest[cell_break.end() :], maxsplit=1)[0]
    if following[:1].islower() and cell_break[0][0] == "\t" and place.line.count("\t") == 1:
        return place.line_end
    return place.end + cell_break.start()
