"""SQL databases, read-only. A driver's error can quote the URL or a cell, so only its type is told."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql.base import PGInspector

from recipe_adapters.columns import Columns
from recipe_adapters.problems import did_you_mean
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.site import Source
from recipe_adapters.sources.connection_errors import no_connection
from recipe_adapters.sources.database_text import GIVES_BYTES, DatabaseText
from recipe_adapters.sources.records import in_batches
from recipe_adapters.sources.sql_rows import Relation, SelectedColumns, rows_per_fetch
from recipe_adapters.sqlite_uri import sqlite_uri

_READ_ONLY = dict.fromkeys(("postgresql", "mysql", "mariadb", "oracle"), "SET TRANSACTION READ ONLY")
_READ_ONLY["sqlite"] = "PRAGMA query_only = ON"
_NO_SUCH_TABLE = (None, "42P01", "3F000")  # PostgreSQL's SQLSTATEs; other drivers give none


def read_database(source: Source, table: str | None, columns: Columns) -> Iterator[Rows | BadRow]:
    """The rows of `table`, or else of the source's query."""
    with _connect(source) as connection:
        text = _text(connection, source)
        if not table and connection.dialect.name not in _READ_ONLY:
            message = "this kind of database has no read-only transaction. Make the query a view, and set `table`."
            raise SourceError("not-read-only", message)
        skips_texts = "modified" in columns.names and ("text" not in columns.names or bool(columns.wants_text))
        if not table and not skips_texts:
            yield from _read_as_typed(connection, text, source.query or "", columns)
            return
        relation = _named_table(connection, source, table) if table else _subquery(connection, text, source.query or "")
        positions = columns.require([text.read(name) for name in relation.header])
        selected = SelectedColumns(connection, text, relation, positions)
        yield from selected.with_few_texts(columns.wants_text) if columns.wants_text else selected.all_rows()


def _read_as_typed(
    connection: sa.Connection, text: DatabaseText, query: str, columns: Columns
) -> Iterator[Rows | BadRow]:
    size = rows_per_fetch(columns.names)
    options = {"yield_per": size, "stream_results": True, "no_parameters": True}  # so % and : mean nothing special
    with connection.exec_driver_sql(text.write(query), execution_options=options) as result:
        positions = columns.require([text.read(name) for name in result.keys()])  # noqa: SIM118
        wanted = list(positions.values())
        rows = ([row[i] for i in wanted] for batch in result.partitions(size) for row in batch)
        yield from in_batches(enumerate(text.read_rows(rows), start=1), positions)


def has_table(source: Source, name: str) -> bool:
    with _connect(source) as connection:
        return _find_table(connection, source, source.database_schema, name) is not None


def table_names(source: Source) -> list[str]:
    with _connect(source) as connection:
        return list(_listed_tables(connection, source, source.database_schema))


def _text(connection: sa.Connection, source: Source) -> DatabaseText:
    return DatabaseText(GIVES_BYTES in connection.info, source.encoding)


def _listed_tables(connection: sa.Connection, source: Source, schema: str | None) -> dict[str, str]:
    """Each name as a user reads it, and as the connection takes it."""
    inspector = sa.inspect(connection)
    names = inspector.get_table_names(schema) + inspector.get_view_names(schema)
    if isinstance(inspector, PGInspector):
        names += inspector.get_materialized_view_names(schema) + inspector.get_foreign_table_names(schema)
    text = _text(connection, source)
    return {text.read(name): name for name in names}


def _find_table(connection: sa.Connection, source: Source, schema: str | None, typed: str) -> sa.TableClause | None:
    """The table with all its columns, whatever its letter case."""
    listed = _listed_tables(connection, source, schema)
    by_folded_name = {name.casefold(): stored for name, stored in listed.items()}
    if name := listed.get(typed) or by_folded_name.get(typed.casefold()):
        header = [column["name"] for column in sa.inspect(connection).get_columns(name, schema)]
        return sa.table(name, *map(sa.column, header), schema=schema)
    # No catalogue lists all that can be read: synonyms, in Oracle and SQL Server, are found only by asking.
    for name in dict.fromkeys((typed, typed.lower(), typed.upper())):
        if header := _probe(connection, sa.table(name, schema=schema)):
            return sa.table(name, *map(sa.column, header), schema=schema)
    return None


def _probe(connection: sa.Connection, table: sa.TableClause) -> list[str]:
    """The columns of a query for no row; none if there is no such table."""
    try:
        with connection.execute(sa.select(sa.text("*")).select_from(table).where(sa.text("1 = 0"))) as result:
            return list(result.keys())
    except sa.exc.DBAPIError as error:
        if error.connection_invalidated or getattr(error.orig, "sqlstate", None) not in _NO_SUCH_TABLE:
            raise
    connection.rollback()
    _begin(connection)
    return []


def _named_table(connection: sa.Connection, source: Source, typed: str) -> Relation:
    schema = source.database_schema
    if schema is None and "." in typed:
        schema, _, typed = typed.rpartition(".")
    table = _find_table(connection, source, schema, typed)
    if table is None:
        similar = did_you_mean(typed, list(_listed_tables(connection, source, schema)))
        remedy = similar or " Check database_schema and the account's rights."
        raise SourceError("missing-table", f"the database has no such table.{remedy}")
    return Relation(table, [column.name for column in table.columns])


def _subquery(connection: sa.Connection, text: DatabaseText, query: str) -> Relation:
    escaped = text.write(query).replace(":", r"\:")
    subquery = sa.text(f"({escaped}\n) typed_query")  # its last line may be a comment
    with connection.execute(sa.select(sa.text("*")).select_from(subquery).where(sa.false())) as result:
        return Relation(subquery, list(result.keys()))


def _begin(connection: sa.Connection) -> None:
    if statement := _READ_ONLY.get(connection.dialect.name):
        connection.exec_driver_sql(statement)


@contextmanager
def _connect(source: Source) -> Iterator[sa.Connection]:
    """In a read-only transaction that is never committed."""
    engine = _engine(source.database or "")
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(engine.connect())
        except Exception as error:
            raise no_connection(error, source.database or "") from None
        try:
            _begin(connection)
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
        engine = sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True)
    except ImportError:
        message = f"the driver for {variable} is not installed. For PostgreSQL: pip install 'siterecipe[postgres]'."
        raise SourceError("missing-driver", message) from None
    except (sa.exc.SQLAlchemyError, ValueError, TypeError):
        message = f"{variable} does not hold an SQLAlchemy URL. Write it like postgresql://USER:PASSWORD@HOST/DATABASE."
        raise SourceError("bad-url", message) from None
    if engine.dialect.driver == "psycopg":
        from recipe_adapters.sources import postgres

        postgres.prepare(engine)
    return engine
