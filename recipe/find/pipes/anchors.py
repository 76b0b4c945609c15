"""Where a pipe could find something. Tokenizing is most of edsnlp's time, and these looks need none."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate

import re2
from ahocorasick_rs import BytesAhoCorasick

from recipe.text.fold import fold
from recipe.text.note import Note, Span, folded

_SKIPPED = re.compile(r"-\n(?<=[^\W\d_]-\n)|\s(?=\s)")  # edsnlp joins a hyphenated word, and reads blanks as one space
_WORD = re.compile(rb"[a-z]+|\d+")
_PIECE = re.compile(r"\\.|\[(?:\\.|[^\]])+\]|\(\?<?[=!]|\(\?P<\w+>|\(\?[a-z]+\)|\{,|.", re.DOTALL)
_LOOK_AROUND = ("(?=", "(?!", "(?<=", "(?<!")
_SPELLED = {"{,": "{0,", r"\B": ""}


class Views:
    """A note as the anchors see it, each view made once for all the pipes."""

    def __init__(self, note: Note) -> None:
        self.note = note

    @cached_property
    def _kept(self) -> list[Span]:
        edges = [0, *(edge for skipped in _SKIPPED.finditer(self.note.tidy) for edge in skipped.span())]
        return list(zip(edges[::2], [*edges[1::2], len(self.note.tidy)], strict=True))

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((end - start for start, end in self._kept[:-1]), initial=0))

    @cached_property
    def running(self) -> bytes:
        """Folded, on one line."""
        return b"".join(self.note.folded[start:end] for start, end in self._kept).replace(b"\n", b" ")

    def from_running(self, offset: int) -> int:
        piece = bisect_right(self._starts, offset) - 1
        return self._kept[piece][0] + offset - self._starts[piece]

    @cached_property
    def words(self) -> bytes:
        return _spaced(self.note.folded)

    @cached_property
    def word_spans(self) -> list[Span]:
        return [word.span() for word in _WORD.finditer(self.note.folded)]


class PatternAnchors:
    """The pipe's own expressions, loosened, in one pass."""

    def __init__(self, expressions: Iterable[str]) -> None:
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        options.case_sensitive = False
        options.never_capture = True
        options.log_errors = False
        options.max_mem = 64 << 20
        union = "|".join(f"(?:{loosened(expression)})" for expression in expressions)
        self._expression = re2.compile(union.encode("latin-1"), options)

    def find(self, views: Views) -> list[Span]:
        matches = self._expression.finditer(views.running)
        return [(views.from_running(match.start()), views.from_running(match.end())) for match in matches]


class TermAnchors:
    """The words of a terminology's terms, whatever stands between them."""

    def __init__(self, terms_by_code: Mapping[str, Iterable[str]]) -> None:
        by_words: dict[bytes, list[tuple[str, str]]] = defaultdict(list)
        for code, terms in terms_by_code.items():
            for term in terms:
                by_words[_spaced(folded(term))].append((code, term))
        self._automaton = BytesAhoCorasick(list(by_words))
        self._terms = list(by_words.values())

    def find(self, views: Views) -> Iterator[tuple[Span, list[tuple[str, str]]]]:
        """Each place, with the codes and terms that may be written there."""
        words_before = 0
        counted_to = 0
        hits = self._automaton.find_matches_as_indexes(views.words, overlapping=True)
        for index, start, end in sorted(hits, key=lambda hit: hit[1]):
            words_before += views.words.count(b" ", counted_to, start)
            counted_to = start
            last = words_before + views.words.count(b" ", start, end) - 2
            yield (views.word_spans[words_before][0], views.word_spans[last][1]), self._terms[index]


def loosened(expression: str) -> str:
    r"""In RE2's syntax, for folded text. It has no look-around, so it matches at least where the original does.

    >>> loosened(r"(?i)(?<!(pré.?))greffé?\w{,3}(?![)x])")
    'greffe?\\w{0,3}'
    """
    kept = []
    depth = 0  # within a look-around
    for piece in _PIECE.findall(expression):
        if depth or piece in _LOOK_AROUND:
            depth += piece.startswith("(") - piece.endswith(")")
        elif piece.startswith("(?P<"):
            kept.append("(")
        elif not piece.startswith("(?"):
            kept.append(_SPELLED.get(piece, piece))
    return re.sub(r"[^\0-\x7f]", lambda letter: fold(letter[0]), "".join(kept))


def _spaced(text: bytes) -> bytes:
    return b" " + b" ".join(_WORD.findall(text)) + b" "
