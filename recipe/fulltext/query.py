"""Reads a query. `not` binds tighter than `and`, and `and` tighter than `or`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from recipe.fulltext.words import typed_words
from recipe_adapters.errors import ConfigError

LONGEST_QUERY, MOST_TERMS, DEEPEST, LONGEST_PHRASE, SHORTEST_PREFIX = 2000, 100, 20, 12, 2

_KEYWORDS = {"and": "and", "et": "and", "or": "or", "ou": "or", "not": "not", "sauf": "not"}
_SIGNS = {"(": "(", "[": "(", ")": ")", "]": ")"}
_QUOTES = '"“”„«»‹›'
_TOKEN = re.compile(
    rf"""[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]\*?
    | ['‘](?P<single>.*?)['’](?!\w)\*?
    | (?P<open>[{_QUOTES}'‘])
    | [()\[\]]
    | [^\s()\[\]{_QUOTES}]+""",
    re.VERBOSE | re.DOTALL,
)
MINUS = re.compile(r"^[-–−!](?!\d)|[-–−]$")


@dataclass(frozen=True)
class Term:
    typed: str
    words: tuple[str, ...]
    is_prefix: bool  # of the last word

    def __str__(self) -> str:
        is_bare = re.fullmatch(r"\w+\*?", self.typed) and self.typed.lower() not in _KEYWORDS
        return self.typed if is_bare else f'"{self.typed}"'


@dataclass(frozen=True)
class Group:
    operator: Literal["and", "or", "not"]
    parts: tuple["Query", ...]

    def __str__(self) -> str:
        parts = [
            f"({part})" if isinstance(part, Group) and part.operator != "not" else str(part) for part in self.parts
        ]
        return f"not {parts[0]}" if self.operator == "not" else f" {self.operator} ".join(parts)


Query = Term | Group


class _Token(NamedTuple):
    kind: str
    start: int
    term: Term | None = None


def parse(text: str) -> Query:
    if len(text) > LONGEST_QUERY:
        raise ConfigError(f"The query has {len(text):,} characters, and the most is {LONGEST_QUERY:,}.")
    return _Parser(text).whole()


def terms_of(query: Query, is_wanted: bool = True) -> Iterator[tuple[Term, bool]]:
    """Each term, and whether a mention of it speaks for a patient's being found."""
    if isinstance(query, Term):
        yield query, is_wanted
    else:
        for part in query.parts:
            yield from terms_of(part, is_wanted != (query.operator == "not"))


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        tokens = [*map(self._token, _TOKEN.finditer(text)), _Token("end", len(text))]
        if extra := [token for token in tokens if token.term][MOST_TERMS:]:
            raise self._error(extra[0].start, f"a query may have {MOST_TERMS} terms. Put synonyms in the lexicon")
        self._ahead = tokens[::-1]

    def whole(self) -> Query:
        query = self._any(0)
        if self._ahead[-1].kind == ")":
            raise self._error(self._ahead[-1].start, "this bracket was never opened")
        return query

    def _any(self, depth: int) -> Query:
        parts = [self._all(depth)]
        while self._take("or"):
            parts.append(self._all(depth))
        return Group("or", tuple(parts)) if parts[1:] else parts[0]

    def _all(self, depth: int) -> Query:
        parts = [self._one(depth)]
        while self._take("and") or self._ahead[-1].kind in ("term", "not", "("):
            parts.append(self._one(depth))
        return Group("and", tuple(parts)) if parts[1:] else parts[0]

    def _one(self, depth: int) -> Query:
        token = self._ahead.pop()
        if token.term:
            return token.term
        if token.kind not in ("not", "("):
            hint = ". To search for the word itself, put it between quotes" if token.kind in _KEYWORDS else ""
            raise self._error(token.start, f"a word or a phrase is missing here{hint}")
        if depth == DEEPEST:
            raise self._error(token.start, f"brackets and `not` may be nested {DEEPEST} deep")
        if token.kind == "not":
            return Group("not", (self._one(depth + 1),))
        inside = self._any(depth + 1)
        if not self._take(")"):
            raise self._error(token.start, "this bracket is never closed")
        return inside

    def _take(self, kind: str) -> bool:
        return self._ahead[-1].kind == kind and bool(self._ahead.pop())

    def _token(self, match: re.Match[str]) -> _Token:
        start = match.start()
        if kind := _SIGNS.get(match[0]) or _KEYWORDS.get(match[0].lower()):
            return _Token(kind, start)
        if match["open"]:
            raise self._error(start, "this quote is never closed")
        inside = match[match.lastgroup] + "*" * match[0].endswith("*") if match.lastgroup else match[0]
        typed = " ".join(inside.split())
        term = Term(typed, tuple(typed_words(typed)), typed.endswith("*"))
        if fault := _fault(term):
            raise self._error(start, fault)
        return _Token("term", start, term)

    def _error(self, place: int, cause: str) -> ConfigError:
        left = max(0, place - 40)
        shown = "".join(sign if sign.isprintable() else " " for sign in self._text[left : place + 40])
        return ConfigError(f"The query, character {place + 1}: {cause}.\n  {shown}\n  {' ' * (place - left)}^")


def _fault(term: Term) -> str | None:
    if not any(map(str.isalnum, term.words)):
        return "this holds no Latin letter or digit. The operators are and, or, not"
    if "*" in term.typed[:-1]:
        return "* stands only at the end of a word or a phrase"
    if term.is_prefix and len(term.words[-1]) < SHORTEST_PREFIX:
        return f"* needs {SHORTEST_PREFIX} letters before it"
    if MINUS.search(term.typed):  # dropping the sign would give the opposite of what is meant
        return 'this sign cannot be searched for. Write `not word` to leave patients out, or "word negative"'
    if len(term.words) > LONGEST_PHRASE:
        return f"a phrase may have {LONGEST_PHRASE} words"
    return None
