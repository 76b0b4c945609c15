"""Regular expressions from a recipe. RE2 runs them in linear time, so that none can hang a run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import re2

from recipe.core.wording.notation import LETTERS
from recipe.text.fold import plain
from recipe.text.note import Span
from recipe.text.terms import term_spellings

_IN_NAME = r"[^{}\[\]|*\\]"
# A letter tells a list from a repeat such as {2,5}.
LIST_NAME = re.compile(rf"(?<!\\[pPx])(?<!\\)\{{((?={_IN_NAME}*?[^\W\d]){_IN_NAME}+)\}}")

_WINDOW = 4000
_LONGEST_MATCH = 500
_MOST_IN_A_WINDOW = 200  # a search that starts afresh at each match is not linear
_LARGEST_PROGRAM = 100_000
_PASS_SIZE = 4000  # instructions; with many more, building the states of their automaton costs more than a pass
_TWO_FOLDS = {"œ": "(?:oe|o)", "ß": "(?:ß|~)"}
_ANY_ENDING = rf"[\w{LETTERS.encode('unicode_escape').decode()}]*"  # escaped, so that it is not folded again
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


class Pattern:
    """Any of `patterns`, in folded text. `{name}` stands for any term of that list."""

    def __init__(self, patterns: Sequence[str], lists: Mapping[str, Sequence[str]], language: str) -> None:
        """Raises a ValueError that says what is wrong."""
        sources = [
            LIST_NAME.sub(lambda name: _any_of(tuple(lists[name[1]]), language), pattern) for pattern in patterns
        ]
        folded = [_NOT_ASCII.sub(lambda run: _fold(run[0]), source) for source in sources]
        for source in folded:  # one by one, or an open bracket could be closed by the next pattern
            if _compile(source).fullmatch(b""):
                raise ValueError("it matches an empty text, and so every note")
        self.source = folded[0] if len(folded) == 1 else "|".join(f"(?:{source})" for source in folded)
        self._regex = _compile(self.source)
        self.size: int = self._regex.programsize

    def find(self, folded: bytes) -> Iterator[Span]:
        done = 0
        for first in range(0, len(folded), _WINDOW):
            last = first + _WINDOW
            for _ in range(_MOST_IN_A_WINDOW):
                match = done < last and self._regex.search(folded, max(first, done), last + _LONGEST_MATCH)
                if not match or match.start() >= last:
                    break
                start, end = match.span()
                done = max(end, start + 1)
                if start < end:
                    yield start, end

    def is_in(self, folded: bytes) -> bool:
        return self._regex.search(folded) is not None


class PatternSet:
    """Named patterns. One pass tells which of several a text holds, and only those then search it.

    >>> patterns = PatternSet({"cat": Pattern(["cats?"], {}, "en"), "dog": Pattern(["dogs?"], {}, "en")})
    >>> list(patterns.find(b"two dogs"))
    [('dog', 4, 8)]
    """

    def __init__(self, patterns: Mapping[str, Pattern]) -> None:
        self._passes = [_Pass(group) for group in _groups(patterns)]

    def find(self, folded: bytes) -> Iterator[tuple[str, int, int]]:
        """Pattern by pattern, in their order."""
        for one_pass in self._passes:
            for name, pattern in one_pass.held_by(folded):
                for start, end in pattern.find(folded):
                    yield name, start, end


def _groups(patterns: Mapping[str, Pattern]) -> Iterator[list[tuple[str, Pattern]]]:
    group: list[tuple[str, Pattern]] = []
    size = 0
    for name, pattern in patterns.items():
        if group and size + pattern.size > _PASS_SIZE:
            yield group
            group, size = [], 0
        group.append((name, pattern))
        size += pattern.size
    if group:
        yield group


class _Pass:
    def __init__(self, patterns: list[tuple[str, Pattern]]) -> None:
        self._patterns = patterns
        self._set = re2.Set.SearchSet(_options())
        for _, pattern in patterns:
            self._set.Add(pattern.source.encode("latin-1"))
        # RE2 reports no match when it runs out of memory. A last pattern that always matches shows that it did not.
        self._set.Add(b"^")
        try:
            self._set.Compile()
        except re2.error:  # too large together, so each searches every text
            self._set = None

    def held_by(self, folded: bytes) -> list[tuple[str, Pattern]]:
        indexes = self._set and self._set.Match(folded)
        if not indexes:
            return self._patterns
        if len(indexes) == 1:
            return []
        return [self._patterns[index] for index in sorted(indexes)[:-1]]


def _fold(characters: str) -> str:
    return "".join(_TWO_FOLDS.get(char.lower()) or re.escape(plain(char)) for char in characters)


@lru_cache(maxsize=1 << 8)
def _any_of(terms: tuple[str, ...], language: str) -> str:
    forms = []
    for term in sorted(terms, key=len, reverse=True):
        spellings = {" ".join(spelling.split()) for spelling in term_spellings(term, language)}
        for spelling in sorted(spellings - {f"{other}s" for other in spellings}):
            ending = _ANY_ENDING if term.endswith("*") else "s?"
            forms.append(r"\W{1,2}".join(map(re.escape, spelling.split())) + ending)
    return rf"\b(?:{'|'.join(forms)})\b" if forms else r"[^\x00-\xff]"


def _options() -> re2.Options:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.case_sensitive = False
    options.never_capture = True
    options.log_errors = False
    options.max_mem = 32 << 20
    return options


@lru_cache(maxsize=1024)  # a recipe's patterns are compiled to check it, to check its lists, then to search
def _compile(source: str) -> "re2._Regexp":
    try:
        regex = re2.compile(source.encode("latin-1"), _options())
    except re2.error as error:
        cause = error.args[0].decode("latin-1") if isinstance(error.args[0], bytes) else str(error.args[0])
        hint = " Look-around and back-references are not allowed: use `near` or `unless`"
        raise ValueError(cause[:100] + ("." + hint if re.search(r"\(\?<?[=!]|\\[1-9]", source) else "")) from None
    if regex.programsize > _LARGEST_PROGRAM:
        raise ValueError("it is too large. Put a long list under `terms`, and not inside a pattern")
    return regex
