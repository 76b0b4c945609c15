"""A DuckDB database for sorts and joins that do not fit in memory."""

from pathlib import Path

import duckdb


def spilling_database(scratch: Path, threads: int) -> duckdb.DuckDBPyConnection:
    """It spills to `scratch`, and fetches nothing."""
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "temp_directory": str(scratch / "spill"),
            "memory_limit": "1GB",
            "threads": min(threads, 4),  # each needs its own buffers within the memory limit
        }
    )
    hide_progress_bar(database)
    return database


def hide_progress_bar(database: duckdb.DuckDBPyConnection) -> None:
    """In Jupyter without ipywidgets it is off already, and DuckDB refuses to set it at all."""
    if database.execute("SELECT current_setting('enable_progress_bar')").fetchall() == [(True,)]:
        database.execute("SET enable_progress_bar = false")


def without_wildcards(path: Path) -> str:
    """DuckDB reads a path as a glob."""
    return str(path).replace("[", "[[]").replace("*", "[*]").replace("?", "[?]")
