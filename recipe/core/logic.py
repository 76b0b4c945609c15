"""Reads `and`, `or`, `not` and brackets. `not` binds tighter than `and`, and `and` tighter than `or`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

OPERAND = "operand"
DEEPEST = 20
_END = "end"

T = TypeVar("T")


class Token(NamedTuple, Generic[T]):
    symbol: str  # and, or, not, a bracket, or OPERAND
    start: int
    operand: T | None = None


@dataclass(frozen=True)
class Operation(Generic[T]):
    operator: Literal["and", "or", "not"]
    parts: tuple["T | Operation[T]", ...]

    def __str__(self) -> str:
        parts = [
            f"({part})" if isinstance(part, Operation) and part.operator != "not" else str(part) for part in self.parts
        ]
        return f"not {parts[0]}" if self.operator == "not" else f" {self.operator} ".join(parts)


@dataclass
class LogicError(Exception):
    place: int
    cause: str


def parse_logic(tokens: Sequence[Token[T]], end: int, missing: str) -> T | Operation[T]:
    """Raises a LogicError at a token's start, or at `end`. `missing` is its cause where an operand should be.

    >>> tokens = [Token(OPERAND, 0, "a"), Token("or", 2), Token(OPERAND, 5, "b"), Token("and", 7), Token("not", 11)]
    >>> str(parse_logic([*tokens, Token(OPERAND, 15, "c")], 16, "a letter is missing"))
    'a or (b and not c)'
    """
    parser = _Parser([Token(_END, end), *reversed(tokens)], missing)
    expression = parser.any_of(depth=0)
    extra = parser.ahead.pop()
    if extra.symbol == ")":
        raise LogicError(extra.start, "this bracket was never opened")
    if extra.symbol != _END:
        raise LogicError(extra.start, "`and` or `or` is missing between two conditions")
    return expression


@dataclass
class _Parser(Generic[T]):
    ahead: list[Token[T]]  # the next one last
    missing: str

    def any_of(self, depth: int) -> T | Operation[T]:
        parts = [self._all_of(depth)]
        while self._take("or"):
            parts.append(self._all_of(depth))
        return Operation("or", tuple(parts)) if len(parts) > 1 else parts[0]

    def _all_of(self, depth: int) -> T | Operation[T]:
        parts = [self._one(depth)]
        while self._take("and"):
            parts.append(self._one(depth))
        return Operation("and", tuple(parts)) if len(parts) > 1 else parts[0]

    def _one(self, depth: int) -> T | Operation[T]:
        token = self.ahead.pop()
        if token.operand is not None:
            return token.operand
        if token.symbol not in ("not", "("):
            raise LogicError(token.start, self.missing)
        if depth == DEEPEST:
            raise LogicError(token.start, f"brackets and `not` may be nested {DEEPEST} deep")
        if token.symbol == "not":
            return Operation("not", (self._one(depth + 1),))
        inside = self.any_of(depth + 1)
        if not self._take(")"):
            raise LogicError(token.start, "this bracket is never closed")
        return inside

    def _take(self, symbol: str) -> bool:
        is_next = self.ahead[-1].symbol == symbol
        if is_next:
            self.ahead.pop()
        return is_next
