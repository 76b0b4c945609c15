"""Python source without its comments, docstrings and layout.

Every command reads some hundred modules this way. `ast` and `tokenize` take five times as long, and what they give
differs between versions of Python.
"""

import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass

_STRING = r"{0}{0}{0}(?:[^{0}\\]+|\\.|{0}(?!{0}{0}))*+{0}{0}{0} | {0}(?:[^{0}\\\n]+|\\.)*+{0}"
_TOKEN = re.compile(
    rf"""[ \t]*+ (?:
        \#[^\n]* | \\\n  # a comment, or a line that goes on: no token
        | ( \w+ | \n[ \t]* | [=!<>]= | {_STRING.format('"')} | {_STRING.format("'")} | \S ))""",
    re.DOTALL | re.VERBOSE,
)
_PUNCTUATION = frozenset("()[]{},")


@dataclass
class _Bracket:
    position: int
    makes_tuple: bool  # whether a lone trailing comma would, as in (a,) and table[a,]
    commas: int = 0


def statements(source: str) -> Iterator[list[str]]:
    """The tokens of each statement. The first token is how many blocks the statement is in.

    >>> [" ".join(tokens) for tokens in statements("if a:\\n  'Why.'\\n  b = (\\n    c('d',)  # how\\n  )")]
    ['0 if a :', '1 b = c ( "d" )']
    """
    indents = [0]
    for indent, tokens in _logical_lines(source):
        while indent < indents[-1]:
            indents.pop()
        if indent > indents[-1]:
            indents.append(indent)
        is_docstring = tokens[-1].startswith('"') and tokens[:-1] in ([], ["r"])
        if not is_docstring:
            yield [str(len(indents) - 1), *tokens]


def _logical_lines(source: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's indentation and tokens, without the commas and parentheses that a formatter adds to wrap it."""
    indent = 0
    tokens: list[str] = []
    brackets: list[_Bracket] = []
    last_opened = 0  # where the bracket that was closed last begins
    for token in filter(None, _TOKEN.findall(source + "\n")):
        if token in _PUNCTUATION:
            if token in "([{":
                brackets.append(_Bracket(len(tokens), makes_tuple=token == ("[" if _ends_value(tokens) else "(")))
            elif brackets and token == ",":
                brackets[-1].commas += 1
            elif brackets:
                bracket = brackets.pop()
                last_opened = bracket.position
                if tokens[-1] == "," and not (bracket.makes_tuple and bracket.commas == 1):
                    tokens.pop()
            tokens.append(token)
        elif token[0] == "'":
            tokens.append(f'"{token[1:-1]}"')
        elif token[0] != "\n":
            tokens.append(token)
        elif not brackets:
            if tokens:
                yield indent, _unwrapped(tokens, last_opened)
            indent = len(token) - 1
            tokens = []


def _ends_value(tokens: list[str]) -> bool:
    """Whether a bracket after these tokens is a call, a subscript or a list of imported names."""
    last = tokens[-1] if tokens else "="
    if last.isidentifier():
        return last == "import" or not keyword.iskeyword(last)
    return last[-1] in ')]}"'


def _unwrapped(tokens: list[str], opened: int) -> list[str]:
    """Without parentheses around all that is assigned, returned, imported or tested."""
    if tokens[-1] == ")" and tokens[opened - 1] in ("=", "return", "import"):
        return tokens[:opened] + tokens[opened + 1 : -1]
    if tokens[-2:] == [")", ":"] and opened == 1 and tokens[0] in ("if", "elif", "while"):
        return [tokens[0], *tokens[2:-2], ":"]
    return tokens
