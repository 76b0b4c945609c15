"""The values of a category that has a `code`, as tables write them."""

import re
from collections.abc import Iterator

_LONGEST = 200
_MARKS = "./-"
_PREFIX = re.compile(r"[A-Za-z]-?(?=\d)")
_SUBDIVISION = re.compile(r"\.\d{1,3}$|\d{1,2}$|\.[Xx-]$")
_WITH_LABEL = re.compile(r"(\S+?)[:,]? \D*[^\W\d]{3}\D*")


def read_code(typed: str, pattern: str) -> str | None:
    r"""The code of that shape, if there is just one.

    >>> [read_code(typed, r"C\d\d") for typed in ("c50", "C50.9", "C509", "C50.9 Breast, NOS", "C50, C34")]
    ['C50', 'C50', 'C50', 'C50', None]
    >>> [read_code(typed, r"\d{4}/\d") for typed in ("85003", "M-8500/3", "8500")]
    ['8500/3', '8500/3', None]
    """
    if len(typed) > _LONGEST:
        return None
    for spellings in _spellings(typed, pattern):
        for in_case in (str.upper, str.lower, str):
            if codes := {code for code in map(in_case, spellings) if re.fullmatch(pattern, code)}:
                return codes.pop() if len(codes) == 1 else None
    return None


def _spellings(typed: str, pattern: str) -> Iterator[list[str]]:
    """What may be meant, from the least changed to the most."""
    yield [typed]
    if labelled := _WITH_LABEL.fullmatch(typed):
        typed = labelled[1]
    whole = re.sub(r"^(\d{4,})\.0$", r"\1", "".join(typed.split()))
    prefix = _PREFIX.match(whole)
    for code in (whole, whole[prefix.end() :]) if prefix else (whole,):
        yield [code]
        yield _with_mark(code, pattern)
        yield _without_subdivision(code)


def _with_mark(code: str, pattern: str) -> list[str]:
    """Exports often drop a code's dot or slash."""
    marks = [mark for mark in _MARKS if mark in pattern]
    return [code[:place] + mark + code[place:] for mark in marks for place in range(1, len(code))]


def _without_subdivision(code: str) -> list[str]:
    subdivision = _SUBDIVISION.search(code)
    if subdivision is None:
        return []
    return [code[:end] for end in range(subdivision.start(), len(code))]
