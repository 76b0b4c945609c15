"""Reads a query. `not` binds tighter than `and`, and `and` tighter than `or`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from recipe.core.language import language_for, typed_in_any_language
from recipe.core.logic import OPERAND, LogicError, Operation, Token, parse_logic
from recipe.fulltext.words import typed_words
from recipe_adapters.errors import ConfigError

LONGEST_QUERY = 2000
MOST_TERMS = 100
LONGEST_PHRASE = 12
SHORTEST_PREFIX = 2

_SYMBOLS = {"and": "and", "or": "or", "not": "not", "(": "(", "[": "(", ")": ")", "]": ")"}  # in every language
_MISSING = "a word or a phrase is missing here. To search for an operator's own word, put it between quotes"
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
        is_bare = re.fullmatch(r"\w+\*?", self.typed) and self.typed.lower() not in typed_in_any_language().operators
        return self.typed if is_bare else f'"{self.typed}"'


Query = Term | Operation[Term]


def parse(text: str, language: str) -> Query:
    if len(text) > LONGEST_QUERY:
        raise ConfigError(f"The query has {len(text):,} characters, and the most is {LONGEST_QUERY:,}.")
    try:
        return parse_logic(_tokens(text, language), len(text), missing=_MISSING)
    except LogicError as error:
        left = max(0, error.place - 40)
        shown = "".join(sign if sign.isprintable() else " " for sign in text[left : error.place + 40])
        pointer = " " * (error.place - left) + "^"
        raise ConfigError(f"The query, character {error.place + 1}: {error.cause}.\n  {shown}\n  {pointer}") from None


def terms_of(query: Query, is_wanted: bool = True) -> Iterator[tuple[Term, bool]]:
    """Each term, and whether a mention of it speaks for a patient's being found."""
    if isinstance(query, Term):
        yield query, is_wanted
    else:
        for part in query.parts:
            yield from terms_of(part, is_wanted != (query.operator == "not"))


def _tokens(text: str, language: str) -> list[Token[Term]]:
    """With an `and` wherever two operands follow each other."""
    tokens: list[Token[Term]] = []
    symbols = language_for(language).typed.operators | _SYMBOLS
    for match in _TOKEN.finditer(text):
        token = _token(match, symbols)
        if tokens and tokens[-1].symbol in (OPERAND, ")") and token.symbol in (OPERAND, "not", "("):
            tokens.append(Token("and", token.start))
        tokens.append(token)
    if extra := [token for token in tokens if token.symbol == OPERAND][MOST_TERMS:]:
        raise LogicError(extra[0].start, f"a query may have {MOST_TERMS} terms. Put synonyms in the lexicon")
    return tokens


def _token(match: re.Match[str], symbols: dict[str, str]) -> Token[Term]:
    start = match.start()
    if symbol := symbols.get(match[0].lower()):
        return Token(symbol, start)
    if match["open"]:
        raise LogicError(start, "this quote is never closed")
    inside = match[match.lastgroup] + "*" * match[0].endswith("*") if match.lastgroup else match[0]
    typed = " ".join(inside.split())
    term = Term(typed, tuple(typed_words(typed)), typed.endswith("*"))
    if fault := _fault(term):
        raise LogicError(start, fault)
    return Token(OPERAND, start, term)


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
