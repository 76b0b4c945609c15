"""Turns each file into rows. A new format is added to the tables here."""

from collections.abc import Iterator
from pathlib import Path

from recipe_adapters.columns import Columns
from recipe_adapters.rows import BadRow, Reader, Rows, SourceError
from recipe_adapters.site import Format, NoteSource, Source
from recipe_adapters.sources.cda import read_cda
from recipe_adapters.sources.delimited import read_delimited
from recipe_adapters.sources.fhir import read_fhir
from recipe_adapters.sources.file_errors import file_errors
from recipe_adapters.sources.hl7 import read_hl7
from recipe_adapters.sources.json_lines import read_json_lines
from recipe_adapters.sources.n2c2 import read_n2c2
from recipe_adapters.sources.parquet import read_parquet
from recipe_adapters.sources.xlsx import read_xlsx

READERS: dict[Format, Reader] = {
    "csv": read_delimited,
    "jsonl": read_json_lines,
    "parquet": read_parquet,
    "xlsx": read_xlsx,
    "fhir": read_fhir,
    "n2c2": read_n2c2,
    "hl7": read_hl7,
    "cda": read_cda,
}
FORMATS: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".hl7": "hl7",
    ".cda": "cda",
}

# The formats whose files are often named after their patient, so that messages give only a file's rank.
PATIENT_FILE_SUFFIXES: dict[Format, tuple[str, ...]] = {
    "fhir": (".ndjson", ".jsonl", ".json"),
    "n2c2": (".xml",),
    "hl7": (".hl7", ".txt", ".er7", ".msg", ".dat"),
    "cda": (".xml", ".cda"),
}


def format_of(path: Path, source: Source) -> Format | None:
    if not source.format and isinstance(source, NoteSource) and suffix_of(path) == ".xml":
        return "cda"
    return source.format or FORMATS.get(suffix_of(path))


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_file(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    """Raises SourceError or ColumnError, never a library's own error, whose text could quote a cell."""
    # In a folder a .txt file is more likely a document; named by itself, it is what Excel calls "Unicode text".
    format_ = format_of(path, source) or ("csv" if ".txt" in path.name.lower() else None)
    if format_ is None or format_ not in READERS:
        message = f"its name is not that of a known format. Save it as CSV, or set `format`: {', '.join(READERS)}."
        raise SourceError("unknown-format", message)
    with file_errors():
        yield from READERS[format_](path, source, columns)
