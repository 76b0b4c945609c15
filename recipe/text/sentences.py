"""Every rule for where a sentence ends.

`sentence_around` is the rule for reading a note. The others differ because a mistake costs them something else:

- `value_end` goes on over single line breaks, since laboratory results are listed one to a line.
- `TITLE_START` also takes a tab or a wide gap, which set a title off from the text before it.
- `distinct_sentences` and `spans_two_sentences` run on every word of folded text. They are rough, and fast.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from recipe.core.language import language_for
from recipe.core.wording.notation import Regex
from recipe.text.note import folded

TITLE_START = re.compile(r"[.;!?](?:\s+|(?=[A-ZÀ-Ý][^\W\d]))|\t|\s{3}")
_ROUGH_END = re.compile(rb"[.!?;] |\n")
_REACH = 250  # characters either side


def sentence_around(text: str, start: int, end: int, language: str) -> tuple[int, int]:
    """The sentence that holds `text[start:end]`, cut at 250 characters either side. The rest is not read.

    >>> sentence_around("Seen by Dr. Lee today. No fever.", 12, 15, "en")
    (0, 22)
    """
    sentence_end = _sentence_end(language)
    left = max(0, start - _REACH)
    first = left
    # The last stop is the one that counts, and is nearly always the last line break or the last full stop.
    full_stop = max(first, text.rfind(". ", first, start), text.rfind(".\n", first, start))
    line_break = text.rfind("\n", full_stop, start)
    for origin in (line_break, full_stop, first) if line_break > full_stop else (full_stop, first):
        for stop in sentence_end.finditer(text, origin, start + 1):
            if stop.end() < start or (stop.end() == start and not _runs_into_date(text, stop.start(), language)):
                left = stop.end()
        if left > first or origin == first:
            break
    while left < start and text[left].isspace():
        left += 1
    right = min(len(text), end + _REACH)
    if closing := sentence_end.search(text, end, right):
        right = closing.end()
    while right > end and text[right - 1].isspace():
        right -= 1
    return left, right


@cache
def _sentence_end(language: str) -> Regex:
    # A look-behind has one width.
    by_length = groupby(sorted(language_for(language).sentences.abbreviations, key=len), key=len)
    not_abbreviated = "".join(rf"(?<!\b(?i:{'|'.join(map(re.escape, words))})\.)" for _, words in by_length)
    line_ends = r"(?<=\n)(?![ \t]*[a-zà-ÿ](?<![.:]\n.))"
    text_follows = r"(?:(?=\s|\Z)|(?<=[a-zß-ÿ\d)]\.)(?=[A-ZÀ-Ý]))"
    return re.compile(rf"[.!?\n](?:{line_ends}|(?<!\n){not_abbreviated}{text_follows})")


def _runs_into_date(text: str, stop: int, language: str) -> bool:
    """Whether the line that ends at `stop` runs on into the date: "prévue le" and then the date."""
    _, space, last_word = text[max(0, stop - 5) : stop].rstrip().rpartition(" ")
    return bool(space) and last_word in language_for(language).sentences.before_dates


@cache
def value_end(language: str) -> Regex:
    """Where the values that follow the name of a measure must stop."""
    abbreviations = sorted(language_for(language).sentences.among_values)
    not_abbreviated = "".join(rf"(?<!{re.escape(word)}\.)" for word in abbreviations)
    return re.compile(rf"[;!?]|\.(?<!\.\.){not_abbreviated}(?=\s|[A-Z])|\n\s*\n|\n ?\d\d?[.)] ")


def distinct_sentences(texts: Iterable[str]) -> list[bytes]:
    """The folded sentences of the texts. A repeated one is kept once."""
    return list(dict.fromkeys(sentence for text in texts for sentence in _ROUGH_END.split(folded(text))))


def spans_two_sentences(match: bytes) -> bool:
    """Whether the words of a term's match are in two sentences, which those of "S. aureus" are not."""
    return b". " in match[3:] or b";" in match
