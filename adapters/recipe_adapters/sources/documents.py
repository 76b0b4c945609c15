"""Folders of documents. A file's name can be a patient's, so messages show only its shape.

Paths or an index give rows whose `text` is a file's name; `open_documents` then reads those that filters leave.
"""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cells import as_text
from recipe_adapters.columns import Columns
from recipe_adapters.markup.limits import check_size
from recipe_adapters.markup.scans import PartlyScanned, scanned_pages, set_aside
from recipe_adapters.patterns import path_regex
from recipe_adapters.problems import shape
from recipe_adapters.rows import BadRow, Rows, SkippedRow, SourceError
from recipe_adapters.setting_types import Markup
from recipe_adapters.site import Site, Source
from recipe_adapters.sources.document_text import Kind, document_text
from recipe_adapters.sources.listing import NOT_DATA, find_files
from recipe_adapters.sources.records import Record, in_batches

_KINDS: dict[str, Kind] = {".txt": "txt", ".htm": "html", ".html": "html", ".xhtml": "html", ".docx": "docx"}
_KINDS |= {".rtf": "rtf", ".pdf": "pdf", ".xml": "cda", ".cda": "cda", ".hl7": "hl7"}
_KIND_NAMES = "txt, HTML, RTF, docx, PDF, CDA (.xml) or HL7"


def documents_folder(site: Site, source: Source) -> Path | None:
    """The folder that the names in `text` are relative to, or None when `text` is the text."""
    if not source.path_pattern:
        return site.resolve(source.documents_in) if source.documents_in else None
    path = site.resolve(source.source)
    return next(folder for folder in (path, *path.parents) if folder.is_dir())


def read_paths(site: Site, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    """The columns are the pattern's parts, and `text` and `note_id`, which default to the path."""
    regex = path_regex(source.path_pattern or "")
    records = in_batches(_documents(site, source), ["text"], "file")
    for rows in records:
        if isinstance(rows, BadRow):
            yield rows
            continue
        paths = rows.cells["text"]
        parts = pc.extract_regex(paths, regex)
        found = {"note_id": paths} | dict(zip(parts.type.names, parts.flatten(), strict=True)) | {"text": paths}
        arrays = list(found.values())
        cells = {field: arrays[i] for field, i in columns.require(list(found)).items()}
        for i in pc.indices_nonzero(parts.is_null()).to_pylist():
            message = f"a path shaped {shape(paths[i].as_py())} does not fit path_pattern, so it is set aside."
            yield BadRow("unmatched-path", f"file {rows.numbers[i]}", f"{message} Change the pattern or the name.")
        yield Rows(cells, rows.numbers, rows.unit).only(parts.is_valid())


def open_documents(rows: Rows, folder: Path, encoding: str | None, markup: Markup = "auto") -> Iterator[Rows | BadRow]:
    """The same rows, with the text of the file that each one names."""

    def texts() -> Iterator[Record | BadRow]:
        for i, name in enumerate(as_text(rows.cells["text"], "text").to_pylist()):
            place = f"{rows.unit} {rows.numbers[i]}"
            try:
                text = _read(folder, name.strip(), encoding, markup) if name and name.strip() else None
            except SourceError as error:
                yield set_aside(error, f"a document whose path is shaped {shape(name)}", place)
                continue
            if isinstance(text, PartlyScanned):
                yield scanned_pages(place)
            yield i, [text]

    for read in in_batches(texts(), ["text"]):
        if isinstance(read, BadRow):
            yield read
        else:
            taken = rows.take(pa.array(read.numbers))
            yield Rows(taken.cells | read.cells, taken.numbers, rows.unit, decoded=True)


def _names(site: Site, source: Source) -> Iterator[str]:
    """Relative paths in a fixed order. A folder is walked as it is read, since it can hold millions."""
    root = documents_folder(site, source) or Path()
    if root != site.resolve(source.source):
        yield from (file.relative_to(root).as_posix() for file in find_files(site, source.source))
        return
    for folder, folders, files in os.walk(root, onerror=_refuse_folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith(NOT_DATA))
        above = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        yield from (above + name for name in sorted(files) if not name.startswith(NOT_DATA))


def _refuse_folder(_: OSError) -> None:
    raise SourceError("unreadable-file", "a folder in it cannot be opened. Check its permissions.") from None


def _documents(site: Site, source: Source) -> Iterator[Record | BadRow]:
    number = 0
    for number, name in enumerate(_names(site, source), start=1):
        if PurePosixPath(name).suffix.lower() in _KINDS:
            yield number, [name]
        else:
            message = (
                f"a file shaped {shape(name)} is not {_KIND_NAMES}, so it is skipped. Convert it, or run OCR on a scan."
            )
            yield SkippedRow("skipped-files", f"file {number}", message)
    if not number:
        raise SourceError("missing-file", f"there is no file to read. {site.where_paths_start}")


def _read(folder: Path, name: str, encoding: str | None, markup: Markup) -> str:
    name = name.replace("\\", "/")
    path = folder / name
    is_anchored = name.startswith("/") or (name[1:2] == ":" and bool(Path(name).anchor))
    if ".." in name.split("/") or (is_anchored and not Path(name).is_relative_to(folder.absolute())):
        raise SourceError("missing-document", "it is outside the folder. Give its path from there.")
    if (kind := _KINDS.get(path.suffix.lower())) is None:
        raise SourceError("unknown-format", f"its name is not that of {_KIND_NAMES}. Convert or rename it.")
    try:
        with path.open("rb", buffering=0) as file:
            check_size(os.fstat(file.fileno()).st_size)
            content = file.readall()
    except (OSError, ValueError):
        raise SourceError("missing-document", "it is missing or cannot be opened. Check the folder.") from None
    return document_text(content, kind, encoding, markup)
