"""SQL databases, read-only. A driver's error can quote the URL or a cell, so only its type is told."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import sqlalchemy as sa

from recipe_adapters.columns import Columns
from recipe_adapters.problems import did_you_mean
from recipe_adapters.site import Source
from recipe_adapters.sources.records import in_batches
from recipe_adapters.sources.rows import BadRow, Rows, SourceError
from recipe_adapters.sqlite_uri import sqlite_uri

_READ_ONLY = dict.fromkeys(("postgresql", "mysql", "mariadb", "oracle"), "SET TRANSACTION READ ONLY")
_READ_ONLY["sqlite"] = "PRAGMA query_only = ON"
_FETCHED_NOTES, _FETCHED_ROWS = 500, 10_000


def read_database(source: Source, table: str | None, columns: Columns) -> Iterator[Rows | BadRow]:
    """The rows of `table`, or else of the source's query."""
    with _connect(source) as connection:
        options = {"yield_per": _FETCHED_NOTES if "text" in columns.names else _FETCHED_ROWS}
        if table:
            result = connection.execute(_select(connection, source, table, columns), execution_options=options)
        elif connection.dialect.name in _READ_ONLY:
            as_typed = options | {"stream_results": True, "no_parameters": True}  # so % and : mean nothing special
            result = connection.exec_driver_sql(source.query or "", execution_options=as_typed)
        else:
            message = "this kind of database has no read-only transaction. Make the query a view, and set `table`."
            raise SourceError("not-read-only", message)
        with result:
            positions = columns.require(list(result.keys()))
            rows = (row for fetched in result.partitions(options["yield_per"]) for row in fetched)
            wanted = list(positions.values())
            yield from in_batches(enumerate(([row[i] for i in wanted] for row in rows), start=1), positions)


def table_names(source: Source) -> list[str]:
    with _connect(source) as connection:
        return _table_names(connection, source.database_schema)


def _table_names(connection: sa.Connection, schema: str | None) -> list[str]:
    inspector = sa.inspect(connection)
    names = inspector.get_table_names(schema) + inspector.get_view_names(schema)
    return names + (inspector.get_materialized_view_names(schema) if connection.dialect.name == "postgresql" else [])


def _select(connection: sa.Connection, source: Source, typed: str, columns: Columns) -> sa.Executable:
    schema = source.database_schema
    if schema is None and "." in typed:
        schema, _, typed = typed.rpartition(".")
    names = _table_names(connection, schema)
    name = typed if typed in names else next((name for name in names if name.casefold() == typed.casefold()), None)
    if name is None:
        remedy = did_you_mean(typed, names) or " Check database_schema and the account's rights."
        raise SourceError("missing-table", f"the database has no such table.{remedy}")
    header = [column["name"] for column in sa.inspect(connection).get_columns(name, schema)]
    wanted = [header[i] for i in sorted(set(columns.require(header).values()))]
    return sa.select(sa.table(name, *map(sa.column, wanted), schema=schema))


@contextmanager
def _connect(source: Source) -> Iterator[sa.Connection]:
    """In a read-only transaction that is never committed."""
    engine = _engine(source.database or "")
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(engine.connect())
        except Exception as error:
            message = f"no connection ({type(error).__name__}). Check the host, database and password in"
            raise SourceError("no-connection", f"{message} {source.database}.") from None
        try:
            if statement := _READ_ONLY.get(connection.dialect.name):
                connection.exec_driver_sql(statement)
            yield connection
        except (sa.exc.SQLAlchemyError, UnicodeError) as error:
            cause = type(getattr(error, "orig", None) or error).__name__
            message = f"the database stopped the read ({cause}). Try it in your SQL client; it must only read."
            raise SourceError("query-failed", message) from None


def _engine(variable: str) -> sa.Engine:
    if not (typed := os.environ.get(variable, "").strip().strip("\"'")):
        raise SourceError("missing-variable", f"the environment variable {variable} is not set. Set it to the URL.")
    try:
        url = sa.make_url(typed)
        if url.drivername == "postgres":  # how PostgreSQL's own tools spell it
            url = url.set(drivername="postgresql")
        if url.get_backend_name() == "sqlite" and "uri" not in url.query:  # or a missing file would be created
            url = url.set(database=sqlite_uri(Path(url.database or "").absolute()), query={"mode": "ro", "uri": "true"})
        return sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True)
    except ImportError:
        message = f"the driver for {variable} is not installed. For PostgreSQL: pip install 'siterecipe[postgres]'."
        raise SourceError("missing-driver", message) from None
    except (sa.exc.SQLAlchemyError, ValueError, TypeError):
        message = f"{variable} does not hold an SQLAlchemy URL. Write it like postgresql://USER:PASSWORD@HOST/DATABASE."
        raise SourceError("bad-url", message) from None
