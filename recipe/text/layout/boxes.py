"""The boxes of a form, and the option that each one stands beside."""

import re
from bisect import insort
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from recipe.core.language import installed_languages
from recipe.text.layout.lines import NOTES_KEPT, Lines, lines_of
from recipe.text.note import Span

_EMPTY = "☐□◻▢❏❐❑❒⬜🔲○◯⚪✗✘❌"
_FILLED = "☑☒⊠✅🗹🗷■◼⬛●◉⦿⚫🔘✓✔"
_TICK = "xX×✓✔✗✘√•*"
_BOX = re.compile(
    rf"(?=[{_EMPTY}{_FILLED}\[(_])"  # fails fast on any other character
    rf"(?:(?P<empty>[{_EMPTY}]|\[[ _\xa0]{{0,3}}\]|\[[-N]\]|\([ \xa0]{{1,3}}\)|\(_\)|(?<!\S)_{{2,5}}(?![^\s,;]))"
    rf"|[{_FILLED}]\ufe0f?|\[[+Y]\]|\[[ _]?[{_TICK}][ _]?\]|\( ?[{_TICK}] ?\)|(?<!\S)_{{1,3}}[{_TICK}]_{{1,3}}(?!_))"
)
_SQUARE_HINT = re.compile(r"\[[-+ _\xa0xX*NY]{0,3}\]")
_ROUND_HINT = re.compile(r"\([ _\xa0xX]{1,3}\)")
_LINE_HINTS = ("_x_", "_X_")
_SIGN_HINT = re.compile(f"[{_EMPTY}{_FILLED}{_TICK[2:-2]}]")
_ROUND = "○◯⚪"
_CROSSES = "✗✘❌"  # say no only where a tick says yes
_ALSO_BULLETS = "■◼⬛●⚫✓✔("  # ticked only beside an empty box
_BEFORE_FIRST_BOX = re.compile(r"[-–*•|+\s]*+(?:\d{1,2}[.)]\s*)?")
_LABEL_AFTER_BOX = re.compile(r"[\s|]*+((?:(?!\s\s|\.\s)[^\t|;]){0,160})")
_LABEL_START = re.compile(r".*(?:[:?\t|;]|\s\s|\.\s|\.\.)(?=.*\w)")
_LONGEST_LABEL = 160  # characters
_STRUCK_OUT = re.compile(r"(?<![~\w])~~\w[^~\r\n]{0,160}(?<=\S)~~(?!~)")
_WORD = re.compile(r"\w+")


class Option(NamedTuple):
    box: Span
    label: Span
    is_ticked: bool


def without_unticked(text: str) -> str:
    """`text` with spaces in place of every box and every unticked option. Offsets do not move.

    >>> without_unticked("ER: [ ] Positive [x] Negative").split()
    ['ER:', 'Negative']
    >>> without_unticked("Side: left ☐ right ☒").split()
    ['Side:', 'right']
    """
    options = options_by_line(text)
    if not options:
        return text
    characters = list(text)
    for line in options.values():
        for option in line:
            for start, end in [option.box] if option.is_ticked else [option.box, option.label]:
                characters[start:end] = " " * (end - start)
    return "".join(characters)


@lru_cache(maxsize=NOTES_KEPT)
def options_by_line(text: str) -> dict[int, list[Option]]:
    """The options of each line that has some, by the line's number. What is ~~struck out~~ is an unticked one."""
    options = _boxes_by_line(text)
    if "~~" in text:
        lines = lines_of(text)
        for struck in _STRUCK_OUT.finditer(text):
            option = Option(box=(struck.start(), struck.start()), label=struck.span(), is_ticked=False)
            insort(options.setdefault(lines.number_at(struck.start()), []), option)
    return options


def _boxes_by_line(text: str) -> dict[int, list[Option]]:
    has_lines_to_tick = "_" in text and any(hint in text for hint in _LINE_HINTS)
    has_signs = not text.isascii() and _SIGN_HINT.search(text)
    has_brackets = ("[" in text and _SQUARE_HINT.search(text)) or _ROUND_HINT.search(text)
    if not (has_lines_to_tick or has_signs or has_brackets):
        return {}
    lines = lines_of(text)
    options = {}
    for block in _blocks(lines):
        in_block = [sign for signs in block.values() for sign in signs]
        ticked_indents = {_indent(sign) for sign in in_block if not sign["empty"]}
        empty = [(sign, len(signs)) for signs in block.values() for sign in signs if sign["empty"]]
        has_empty = any(sign[0][0] != "_" and _is_a_box(sign, count, True, ticked_indents) for sign, count in empty)
        for number, signs in block.items():
            boxes = [sign for sign in signs if _is_a_box(sign, len(signs), has_empty, ticked_indents)]
            if not has_lines_to_tick:  # de-identification leaves "___" in place of a name
                boxes = [box for box in boxes if box[0][0] != "_"]
            if boxes:
                options[number] = list(_options(boxes, lines.starts[number]))
    return options


def _blocks(lines: Lines) -> Iterator[dict[int, list[re.Match[str]]]]:
    """The signs of each run of lines that have some. A blank line does not end a run."""
    signs = ((number, list(_BOX.finditer(line))) for number, line in enumerate(lines.texts) if line.strip())
    for has_signs, block in groupby(signs, key=lambda line: bool(line[1])):
        if has_signs:
            yield dict(block)


def _indent(sign: re.Match[str]) -> int | None:
    """Where a sign that opens its line stands. None for any other."""
    opening = _BEFORE_FIRST_BOX.fullmatch(sign.string, 0, sign.start())
    return sign.start() if opening else None


def _is_a_box(sign: re.Match[str], on_line: int, has_empty: bool, ticked_indents: set[int | None]) -> bool:
    """Some signs are also bullets or punctuation, and only their neighbours tell."""
    first = sign[0][0]
    if not sign["empty"]:
        return has_empty or first not in _ALSO_BULLETS
    if first in _CROSSES:
        return _indent(sign) in ticked_indents
    if first in _ROUND:
        return on_line > 1 or _indent(sign) in ticked_indents
    if first in "(_":
        return _indent(sign) is not None or bool(ticked_indents) or (first == "(" and on_line > 1)
    return True


def _options(boxes: list[re.Match[str]], line_start: int) -> Iterator[Option]:
    line = boxes[0].string
    follow_labels = _follow_their_labels(boxes)
    edges = [0, *(edge for box in boxes for edge in box.span()), len(line)]
    for place, box in enumerate(boxes):
        if follow_labels:
            start, end = _label_before(line, edges[2 * place], box.start())
        else:
            start, end = _label_after(line, box.end(), edges[2 * place + 3])
        yield Option(
            box=(line_start + box.start(), line_start + box.end()),
            label=(line_start + start, line_start + end),
            is_ticked=not box["empty"],
        )


def _follow_their_labels(boxes: list[re.Match[str]]) -> bool:
    line = boxes[0].string
    if _indent(boxes[0]) is not None:
        return False
    last_word = line[: boxes[0].start()].split()[-1:]
    return not _WORD.search(line, boxes[-1].end()) or "".join(last_word).lower() in _yes_and_no()


def _label_after(line: str, start: int, limit: int) -> Span:
    label = _LABEL_AFTER_BOX.match(line, start, limit)
    assert label  # it may be empty
    words = label[1].split()
    is_before_a_field = limit < len(line) and label[1].rstrip().endswith((":", "?"))
    if len(words) > 1 and (is_before_a_field or (limit < len(line) and words[0].lower() in _yes_and_no())):
        return label.start(1), label.start(1) + len(words[0])  # "[ ] No Asthma: [x] Yes"
    return label.span(1)


def _label_before(line: str, limit: int, end: int) -> Span:
    start = max(limit, end - _LONGEST_LABEL)
    words = line[start:end].split()
    if words and words[-1].lower() in _yes_and_no():
        return line.rindex(words[-1], start, end), end
    field_name = _LABEL_START.match(line, start, end)
    return (field_name.end() if field_name else start), end


@cache
def _yes_and_no() -> frozenset[str]:
    """In every language: they only show where a label ends."""
    return frozenset(word for language in installed_languages() for word in language.yes | language.no)
