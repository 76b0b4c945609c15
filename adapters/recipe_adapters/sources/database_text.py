"""Text in a database that does not know its own encoding, such as PostgreSQL's SQL_ASCII."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from recipe_adapters.rows import SourceError

GIVES_BYTES = "gives_bytes"  # in a connection's `info`: each character that it gives or takes stands for one byte

_COMMENT_OR_STRING = re.compile(r"--[^\n]*|/\*.*?\*/|'([^']*)'", re.DOTALL)


@dataclass(frozen=True)
class DatabaseText:
    gives_bytes: bool
    encoding: str | None

    def read(self, cell: Any) -> Any:
        """A cell or a name as it was meant. Several programs may have written the table, so each is told apart."""
        if not self.gives_bytes or not isinstance(cell, str) or cell.isascii():
            return cell
        stored = cell.encode("latin-1")
        for encoding in [self.encoding] if self.encoding else ["utf-8", "cp1252"]:
            try:
                return stored.decode(encoding)
            except UnicodeError:
                continue
        expected = self.encoding or "UTF-8 or cp1252"
        message = f"the database is SQL_ASCII, and holds text that is not {expected}. Set the source's `encoding`."
        raise SourceError("wrong-encoding", message)

    def read_rows(self, rows: Iterable[Sequence[Any]]) -> Iterable[Sequence[Any]]:
        return ([self.read(cell) for cell in row] for row in rows) if self.gives_bytes else rows

    def write(self, query: str) -> str:
        """A query as the database must receive it."""
        if not self.gives_bytes:
            return query
        if not self.encoding and not "".join(_COMMENT_OR_STRING.findall(query)).isascii():
            message = (
                "the database is SQL_ASCII, so a string with an accent in the query matches in one encoding only. "
                "Set the source's `encoding`, such as utf-8 or cp1252."
            )
            raise SourceError("wrong-encoding", message)
        return query.encode(self.encoding or "utf-8").decode("latin-1")
