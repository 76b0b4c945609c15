"""FHIR R4 files: bulk NDJSON, bundles and single resources."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from recipe_adapters.columns import Columns
from recipe_adapters.site import Source
from recipe_adapters.sources.fhir_resources import Resource, Resources, Unusable, resource_reader
from recipe_adapters.sources.json_lines import DECODER, invalid_line, json_objects
from recipe_adapters.sources.records import Record, in_batches
from recipe_adapters.sources.rows import BadRow, Rows, SourceError
from recipe_adapters.text_files import open_text

MAX_BUNDLE_CHARACTERS = 500_000_000

_TYPE_FIRST = re.compile(r'\{\s*"resourceType"\s*:\s*"(\w+)"')


def read_fhir(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    reader = resource_reader(source)
    positions = columns.require(reader.fields)
    names = [reader.fields[i] for i in positions.values()]
    is_bulk = not path.name.lower().removesuffix(".gz").endswith(".json")
    unit = "line" if is_bulk else "entry"

    def is_other_type(line: str) -> bool:
        """Most of a bulk export is resources that are not wanted, and need not be parsed."""
        found = _TYPE_FIRST.match(line) if line.endswith("\n") else None  # the last line shows whether the file is cut
        return found is not None and found[1] != "Bundle" and found[1] not in reader.types

    def records() -> Iterator[Record | BadRow]:
        for line, content in json_objects(path, source, is_other_type) if is_bulk else [(0, _whole(path, source))]:
            if content is None:
                yield invalid_line(line)
                continue
            entries = list(_entries(content))
            linked = _by_reference(entries)
            for entry, (url, resource) in enumerate(entries, start=1):
                place = f"{unit} {line or entry}"
                try:
                    if resource.get("resourceType") in reader.types and (row := reader.read(resource, url, linked)):
                        yield line or entry, [row.get(name) for name in names] + [row.get("aliases")]
                except Unusable as error:
                    yield error.kind(error.code, place, error.message)
                except (AttributeError, TypeError, LookupError, ValueError):
                    yield BadRow("invalid-resource", place, "it is not valid FHIR R4, so it is set aside. Validate it.")

    return in_batches(records(), [*positions, "aliases"], unit)


def _whole(path: Path, source: Source) -> Resource:
    with open_text(path, source.encoding) as file:
        text = file.read(MAX_BUNDLE_CHARACTERS + 1)
    if len(text) > MAX_BUNDLE_CHARACTERS:
        raise SourceError("file-too-large", f"it is over {MAX_BUNDLE_CHARACTERS:,} characters. Export it as NDJSON.")
    try:
        content = DECODER.decode(text)
    except (ValueError, ArithmeticError, RecursionError):
        content = None
    if not isinstance(content, dict):
        message = "this is not one whole JSON object. Copy it again or, with a resource on each line, name it .ndjson."
        raise SourceError("cut-file", message)
    return content


def _entries(resource: Resource, url: str = "") -> Iterator[tuple[str, Resource]]:
    """Each resource with its fullUrl. A bundle may hold bundles; JSON's own depth limit bounds them."""
    if resource.get("resourceType") != "Bundle":
        yield url, resource
        return
    entries: Any = resource.get("entry") or []
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise SourceError("invalid-resource", "a bundle's entry is not a list of objects. Export it again.")
    for entry in entries:
        if isinstance(entry.get("resource"), dict):
            yield from _entries(entry["resource"], str(entry.get("fullUrl") or ""))


def _by_reference(entries: list[tuple[str, Resource]]) -> Resources:
    by_id = {f"{resource.get('resourceType')}/{resource.get('id')}": resource for _, resource in entries}
    return by_id | {url: resource for url, resource in entries if url}
