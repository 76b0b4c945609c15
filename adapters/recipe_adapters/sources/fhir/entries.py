"""Takes the resources out of a file. A bundle is the only thing held whole."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from recipe_adapters.rows import BadRow, SourceError
from recipe_adapters.sources.fhir.elements import Resource, seconds_of
from recipe_adapters.sources.file_errors import file_errors
from recipe_adapters.sources.json_lines import DECODER, invalid_line, objects_in
from recipe_adapters.text_files import TextFile, open_text

MAX_BUNDLE_CHARACTERS = 500_000_000

_TYPE_FIRST = re.compile(r'\{\s*"resourceType"\s*:\s*"(\w+)"')


class FhirEntry(NamedTuple):
    """A resource, and where it was found."""

    resource: Resource
    url: str  # its fullUrl
    bundle: dict[str, Resource]  # the resources of its bundle, by the references that can name them
    file: Path
    number: int  # of its line or, in a bundle file, of its entry

    @property
    def type(self) -> str:
        return str(self.resource["resourceType"])

    @property
    def id(self) -> str:
        return id_of(self.resource, self.url)

    @property
    def key(self) -> str:
        return f"{self.type}/{self.id}"


class Deletion(NamedTuple):
    """A bundle's request to delete a resource."""

    url: str
    time: float  # zero if it is not stated


def id_of(resource: Resource, url: str) -> str:
    """In a transaction, a new resource may have only its fullUrl."""
    return str(resource.get("id") or url.removeprefix("urn:uuid:"))


def is_bulk(path: Path) -> bool:
    return not path.name.lower().removesuffix(".gz").endswith(".json")


class EntryReader:
    """Reads files more than once, and works out each one's encoding only once."""

    def __init__(self, encoding: str | None) -> None:
        self._stated_encoding = encoding
        self._encodings: dict[Path, str] = {}

    def read(
        self, path: Path, types: Collection[str], marks: re.Pattern[str] | None = None
    ) -> Iterator[FhirEntry | Deletion | BadRow]:
        """The file's deletions and its resources of these types. Raises SourceError.

        With `marks`, a line or a bundle that the pattern finds nothing in is passed over unparsed.
        """
        with file_errors(), open_text(path, self._encodings.get(path, self._stated_encoding)) as file:
            self._encodings[path] = file.encoding
            contents = _lines(file, types, marks) if is_bulk(path) else _whole(file, marks)
            for line, content in contents:
                if content is None and path.parent.name == "deleted":
                    message = "a line of deletions is not JSON, so what it deletes would be read. Export it again."
                    raise SourceError("invalid-json", message, f"line {line}")
                if content is None:
                    yield invalid_line(line)
                    continue
                type_ = str(content.get("resourceType"))
                if type_ == "Bundle":
                    yield from _bundle_entries(content, types, path, line)
                elif type_ in types:
                    yield FhirEntry(content, "", {}, path, line or 1)


def _lines(
    file: TextFile, types: Collection[str], marks: re.Pattern[str] | None
) -> Iterator[tuple[int, Resource | None]]:
    def is_unwanted(line: str) -> bool:
        """Most of a bulk export is resources of other types, which need not be parsed."""
        if not line.endswith("\n"):  # the last line shows whether the file is cut
            return False
        start = _TYPE_FIRST.match(line)
        if start and start[1] != "Bundle" and start[1] not in types:
            return True
        return _lacks(line, marks)

    return objects_in(file, is_unwanted)


def _whole(file: TextFile, marks: re.Pattern[str] | None) -> Iterator[tuple[int, Resource | None]]:
    text = file.read(MAX_BUNDLE_CHARACTERS + 1)
    if len(text) > MAX_BUNDLE_CHARACTERS:
        raise SourceError("file-too-large", f"it is over {MAX_BUNDLE_CHARACTERS:,} characters. Export it as NDJSON.")
    if _lacks(text, marks):
        return
    try:
        content = DECODER.decode(text)
    except (ValueError, ArithmeticError, RecursionError):
        content = None
    del text
    if not isinstance(content, dict):
        message = "this is not one whole JSON object. Copy it again or, with a resource on each line, name it .ndjson."
        raise SourceError("cut-file", message)
    yield 0, content


def _lacks(text: str, marks: re.Pattern[str] | None) -> bool:
    return marks is not None and not marks.search(text)


def _bundle_entries(bundle: Resource, types: Collection[str], path: Path, line: int) -> Iterator[FhirEntry | Deletion]:
    resources = []
    for item in _unpack(bundle):
        if isinstance(item, Deletion):
            yield item
        else:
            resources.append(item)
    by_reference = {f"{resource.get('resourceType')}/{resource.get('id')}": resource for url, resource in resources}
    by_reference |= {url: resource for url, resource in resources if url}
    for number, (url, resource) in enumerate(resources, start=1):
        if str(resource.get("resourceType")) in types:
            yield FhirEntry(resource, url, by_reference, path, line or number)


def _unpack(bundle: Resource) -> Iterator[tuple[str, Resource] | Deletion]:
    """Each resource with its fullUrl, and each deletion. A bundle may hold bundles, down to JSON's own limit."""
    entries: Any = bundle.get("entry") or []
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise SourceError("invalid-resource", "a bundle's entry is not a list of objects. Export it again.")
    for entry in entries:
        url = str(entry.get("fullUrl") or "")
        request = _element(entry, "request")
        resource = _element(entry, "resource")
        if str(request.get("method")).upper() == "DELETE":
            time = _element(entry, "response").get("lastModified") or _element(bundle, "meta").get("lastUpdated")
            yield Deletion(str(request.get("url") or url), seconds_of(time or bundle.get("timestamp")))
        elif resource.get("resourceType") == "Bundle":
            yield from _unpack(resource)
        elif resource:
            yield url, resource


def _element(parent: Resource, name: str) -> Resource:
    element = parent.get(name)
    return element if isinstance(element, dict) else {}
