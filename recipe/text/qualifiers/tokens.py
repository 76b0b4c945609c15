"""The sentence around a span, as the words and signs that cues are written in."""

import re
from itertools import pairwise
from unicodedata import normalize

from recipe.text.fold import fold, plain
from recipe.text.qualifiers.cues import Cues
from recipe.text.qualifiers.shorthand import point_signs, spell_signs
from recipe.text.sentences import sentence_around
from recipe.text.words import plain_words

SPAN = "#"
_SHORT_LINE, _FULL_LINE = 40, 60  # characters; a short line was not wrapped
_LABEL = re.compile(r"[ \t]*[^\W\d][\w /'-]{0,30}:")
_ACRONYM_IN_PROSE = re.compile(r" *\n *[A-Z]{2,6}(?: [a-z]+\b(?![\w ]{0,20}:)|[.,])")


def tidy(window: str) -> str:
    if "\r" in window:
        window = window.replace("\r\n", "\n").replace("\r", "\n")
    return window if window.isascii() else normalize("NFC", window)


def sentence(before: str, span: str, after: str, cues: Cues) -> str:
    """The folded sentence, with "#" for the span and "$" where a line ends without running on."""
    dangling = cues.wording.dangling
    text = before + span + after
    start = len(before)
    end = start + len(span)
    left, right = sentence_around(text, start, end, cues.language)
    if (
        text[left] == ":" and left > 2 and text[left - 2] == "." and text[left - 1] != "\n"
    ):  # a label that is cut short: "Fam. hx. :"
        left = sentence_around(text, left - 3, left - 3, cues.language)[0]
    while (gap := text.rfind("\n", 0, left)) > 0 and text[gap:left].isspace() and _runs_on(text, gap, dangling):
        left = sentence_around(text, gap - 1, gap - 1, cues.language)[0]
    if text[right:].lstrip(" ")[:1] == "\n" and _runs_on(text, right, dangling):
        right = sentence_around(text, right, min(len(text), text.index("\n", right) + 1), cues.language)[1]
    marked = f"{text[left:start].replace(SPAN, ' ')}{SPAN}{text[end:right].replace(SPAN, ' ')}"
    if "\n" in marked:
        marked = _join_lines(marked, span, left - text.rfind("\n", 0, left) - 1, cues)
    marked = spell_signs(marked, text[max(0, left - _SHORT_LINE) : right + _SHORT_LINE], cues.wording)
    return fold(marked) if marked.isascii() else plain(marked)


def tokenize(folded: str, cues: Cues) -> list[str]:
    tokens = ["^", *cues.token.findall(folded), "$"]
    for place, token in enumerate(tokens):
        if token < ":":  # signs and digits
            if token[0].isdigit():
                tokens[place] = "#year" if len(token) == 4 and token[:2] in ("19", "20") else "#number"
            elif token == "-" and "#-" not in folded:
                tokens[place] = ":"
    if "(-)" in folded:
        point_signs(tokens, cues.wording.heads.markers)
    return tokens


def _runs_on(text: str, line_end: int, dangling: frozenset[str]) -> bool:
    """Whether a line goes on in the next although that starts with a capital, as all do in a note in capitals."""
    if text[line_end - 1 : line_end] == ".":  # most lines
        return False
    line = text[:line_end].rpartition("\n")[2].rstrip()
    if len(line) >= _FULL_LINE and line[-1].islower() and _ACRONYM_IN_PROSE.match(text, line_end):
        return True
    return _dangles(line, dangling) or (len(line) >= _FULL_LINE and line.isupper() and line[-1].isalpha())


def _dangles(line: str, dangling: frozenset[str]) -> bool:
    """Whether a line stops in the middle of a phrase. After a colon, "no" is an answer and not such a stop."""
    line = line[-30:].rstrip(" \t")
    if not line[-1:].isalpha():
        return line.endswith(",")
    last = plain_words(line)[-1:]
    return not dangling.isdisjoint(last) and not line[: -len(last[0])].rstrip().endswith((":", "-"))


def _join_lines(marked: str, span: str, column: int, cues: Cues) -> str:
    dangling = cues.wording.dangling
    lines = marked.split("\n")
    joined = lines[0]
    is_one_list = _dangles(lines[0], dangling)  # "negative for", then an item a line
    for previous, line in pairwise(lines):
        is_short = column + len(previous.replace(SPAN, span)) < _SHORT_LINE and not previous.rstrip().endswith(":")
        is_item = is_short and (":" in previous or not (is_one_list or _continues(line, cues)))
        column = 0
        ends = (is_item or _LABEL.match(line.replace(SPAN, span))) and not _dangles(previous, dangling)
        joined += (" $ " if ends else " ") + line
    return joined


def _continues(line: str, cues: Cues) -> bool:
    """Whether a line starts in the middle of a phrase: "or cough"."""
    first_word = plain_words(line.partition(SPAN)[0][:20])[:1]
    return not cues.wording.dangling.isdisjoint(first_word) and not cues.wording.opens_denial.match(line)
