"""What psycopg needs to read every PostgreSQL database."""

from contextlib import suppress
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Loader
from psycopg.pq import Format

from recipe_adapters.sources.database_text import GIVES_BYTES

_TIME_TYPES = ("date", "timestamp", "timestamptz", "time", "timetz", "interval")


class _TimeOrNothing(Loader):
    """PostgreSQL has times that Python cannot hold: infinity, years BC and years past 9999. They are missing."""

    def __init__(self, oid: int, context: AdaptContext | None = None) -> None:
        super().__init__(oid, context)
        usual_loader = psycopg.adapters.get_loader(oid, Format.TEXT)
        assert usual_loader
        self._load = usual_loader(oid, context).load

    def load(self, data: Buffer) -> Any:
        with suppress(psycopg.DataError, OverflowError):
            return self._load(data)
        return None


def prepare(engine: sa.Engine) -> None:
    """Set up each connection ahead of SQLAlchemy's own first queries, which fail on SQL_ASCII."""
    sa.event.listen(engine, "connect", _on_connect, insert=True)


def _on_connect(connection: "psycopg.Connection[Any]", record: sa.pool.ConnectionPoolEntry) -> None:
    for name in _TIME_TYPES:
        connection.adapters.register_loader(name, _TimeOrNothing)
    status = connection.info.parameter_status
    if not (status("DateStyle") or "ISO").startswith("ISO"):  # the only one in which psycopg reads a zoned time
        connection.execute("SET DateStyle TO ISO")
    if status("server_encoding") == "SQL_ASCII":
        # Such a database stores any bytes and converts none. In Latin-1, each comes through as one character.
        if status("client_encoding") == "SQL_ASCII":
            record.info[GIVES_BYTES] = True
            connection.execute("SET client_encoding TO 'LATIN1'")
    elif status("client_encoding") == "SQL_ASCII":
        connection.execute("SET client_encoding TO 'UTF8'")
    connection.commit()
