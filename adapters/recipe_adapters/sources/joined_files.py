"""The rows of a table that are no data: the headers of exports joined end to end, and a SQL client's rules."""

import re
from collections.abc import Sequence
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.columns import ColumnError, Columns, plain_name
from recipe_adapters.rows import SourceError

_RULE = re.compile(r"[\s=+|-]*[=-]{2}[\s=+|-]*")
_ROW_COUNT = re.compile(r"\(\d+ (rows?|row\(s\)|lignes?|ligne\(s\))[ \w()]*\)|\d+ (rows?|lignes?) s[ée]lect\w+\.", re.I)
_MARKS = '\ufeff\x1a" \t'  # a second file's byte order mark keeps the parser from seeing its first quote
_BYTE_ORDER_MARK_AS_CP1252 = "ï»¿"
_LONGEST_NAME = 200


def is_filler(row: Sequence[str]) -> bool:
    """Whether a row is blank, a line of dashes, or a count such as "(200 rows affected)"."""
    text = "".join(row).strip().strip("\x1a\ufeff")
    return not text or bool(_RULE.fullmatch(text) or _ROW_COUNT.fullmatch(text))


class LaterHeaders:
    """Knows a header by the names of the first, and by those that the site file wants."""

    def __init__(self, first: Sequence[str], columns: Columns) -> None:
        self._columns = columns
        self._names = {plain_name(name) for name in (*first, *columns.names.values())} - {""}
        self._enough = min(2, sum(bool(name.strip()) for name in first))
        self._any_has_a_digit = any(re.search(r"\d", name) for name in self._names)

    def rows_to_look_at(self, ids: pa.Array) -> Sequence[int]:
        """The rows that could be headers or fillers, by a column in which data nearly always has a digit."""
        plainly_data = r"^ *[^ (]*\d{3}" if self._any_has_a_digit else r"^ *[^ (]*\d"
        doubtful: list[int] = pc.indices_nonzero(pc.invert(pc.match_substring_regex(ids, plainly_data))).to_pylist()
        return doubtful

    def is_header(self, row: Sequence[str]) -> bool:
        """Whether at least half the cells are names, in any order."""
        names = self._count_names(row)
        return names >= self._enough and 2 * names >= sum(map(bool, row))

    def checked(self, header: Sequence[str], place: str) -> tuple[str, ...]:
        """A later header's names, which must have the wanted columns too."""
        names = tuple(map(_unmarked, header))
        try:
            self._columns.require(names)
        except ColumnError as error:
            message = f"another export begins here, and lacks a column for {', '.join(error.reasons)}."
            raise SourceError("missing-column", f"{message} Give it a file and a source of its own.", place) from None
        return names

    def refuse_if_glued(self, row: Sequence[str], place: str) -> None:
        """An export with no final line break runs into the next one's header, whose order is then unknown."""
        if self._count_names(row[-2:]) == 2:
            message = "a header follows this row on the same line. End each export with a line break, then join them."
            raise SourceError("joined-files", message, place)

    def _count_names(self, row: Sequence[str]) -> int:
        return len(self._names.intersection(_as_name(cell) for cell in row if len(cell) <= _LONGEST_NAME))


@lru_cache(maxsize=4096)
def _as_name(cell: str) -> str:
    return plain_name(_unmarked(cell))


def _unmarked(cell: str) -> str:
    return cell.removeprefix(_BYTE_ORDER_MARK_AS_CP1252).strip(_MARKS)
