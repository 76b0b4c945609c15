"""The text of a note's attachments: inline, in a Binary, or in a file of the export. No URL is fetched."""

import base64
import mimetypes
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from recipe_adapters.markup import limits
from recipe_adapters.markup.scans import SCAN, PartlyScanned, join_texts, scan_error, set_aside
from recipe_adapters.rows import BadRow, SkippedRow, SourceError
from recipe_adapters.site import Source
from recipe_adapters.sources.document_text import MEDIA_TYPES, attachment_text
from recipe_adapters.sources.fhir.elements import Resource, Unusable
from recipe_adapters.sources.fhir.entries import FhirEntry
from recipe_adapters.sources.fhir.export import FhirExport
from recipe_adapters.sources.file_errors import file_errors

# Tried last: these can be anything, and their content tells what.
_VAGUE_TYPES = ("application/octet-stream", "application/msword", "text/", "image/")
_PREFERENCE = {media_type: rank for rank, media_type in enumerate(MEDIA_TYPES)}
_CHARSET = re.compile(r'charset\s*=\s*"?([\w-]+)')


class Attachment(NamedTuple):
    content_type: str  # in lower case, with its parameters
    data: str | bytes | Path | None  # a string is base64; None is not in the export
    language: str

    @property
    def media_type(self) -> str:
        return self.content_type.partition(";")[0].strip()

    def content(self) -> bytes:
        """Raises SourceError."""
        if isinstance(self.data, bytes):
            return self.data
        if isinstance(self.data, Path):
            with file_errors():
                limits.check_size(self.data.stat().st_size)
                return self.data.read_bytes()
        try:
            return base64.b64decode((self.data or "").encode().translate(None, b" \t\r\n"), validate=True)
        except ValueError:
            raise SourceError("invalid-resource", "its data is not base64. Export it again.") from None


class NoteText(NamedTuple):
    text: str
    lacks_parts: bool = False


class Attachments:
    """`root` is the folder that an attachment's file must be in."""

    def __init__(self, export: FhirExport, source: Source, root: Path, language: str) -> None:
        self._export = export
        self._source = source
        self._root = root.resolve()
        self._language = language

    def renditions(self, elements: Sequence[Resource], entry: FhirEntry) -> list[list[Attachment]]:
        """The readable forms of a note, the best first. Attachments of one media type are the parts of one form."""
        by_type: dict[str, list[Attachment]] = {}
        for element in elements:
            attachment = self._locate(element, entry)
            if attachment.media_type in MEDIA_TYPES or attachment.media_type.startswith(_VAGUE_TYPES):
                parts = by_type.setdefault(attachment.media_type, [])
                if attachment not in parts:
                    parts.append(attachment)
        preferred = sorted(by_type, key=lambda media_type: _PREFERENCE.get(media_type, len(_PREFERENCE)))
        return [self._in_one_language(by_type[media_type]) for media_type in preferred]

    def text(self, renditions: list[list[Attachment]]) -> NoteText:
        """That of the first form which is whole, or else of the first which has some. Raises Unusable."""
        incomplete: list[NoteText] = []
        errors: list[SourceError] = []
        is_empty = False
        for parts in renditions:
            present = [part for part in parts if part.data is not None]
            if not present:
                continue
            try:
                note = NoteText(self._join(present), lacks_parts=len(present) < len(parts))
            except SourceError as error:
                errors.append(error)
                continue
            if not note.text or note.text.isspace():
                is_empty = True
            elif note.lacks_parts or isinstance(note.text, PartlyScanned):
                incomplete.append(note)
            else:
                return note
        if incomplete:
            return incomplete[0]
        if errors:
            raise _unusable(set_aside(errors[0], "an attachment", ""))
        if is_empty:
            return NoteText("")
        raise _no_attachment(is_elsewhere=bool(renditions))

    def _join(self, parts: list[Attachment]) -> str:
        texts = []
        for part in parts:
            try:
                texts.append(self._decode(part))
            except SourceError as error:
                if error.code != SCAN:
                    raise
        if not texts:
            raise scan_error()
        text = join_texts(texts)
        return text if len(texts) == len(parts) else PartlyScanned(text)

    def _decode(self, part: Attachment) -> str:
        if part.media_type.startswith("image/"):
            raise scan_error()
        charset = _CHARSET.search(part.content_type)
        encoding = charset[1] if charset else self._source.encoding
        return attachment_text(part.content(), part.media_type, encoding, self._source.markup)

    def _in_one_language(self, parts: list[Attachment]) -> list[Attachment]:
        """Attachments in different languages are translations, and not pages."""
        languages = [part.language for part in parts if part.language]
        if len(set(languages)) < 2:
            return parts
        chosen = self._language if self._language in languages else languages[0]
        return [part for part in parts if part.language in (chosen, "")]

    def _locate(self, element: Resource, entry: FhirEntry) -> Attachment:
        data = element.get("data")
        content_type = element.get("contentType")
        url = element.get("url")
        if url and not data:
            if binary := self._export.follow(url, entry):
                data = binary.get("data")
                content_type = binary.get("contentType") or content_type
                if "charset" in (element.get("contentType") or "") or content_type == "application/octet-stream":
                    content_type = element.get("contentType") or content_type
            else:
                data = self._file(url, entry.file.parent)
                content_type = content_type or mimetypes.guess_type(url)[0]
        language = (element.get("language") or "")[:2]
        return Attachment((content_type or "text/plain").lower(), data, language.lower())

    def _file(self, url: str, folder: Path) -> Path | None:
        """The file that `url` names, from beside its resource or from the export's root. Never one outside it."""
        name = unquote(url.removeprefix("file://")).replace("\\", "/")
        if "//" in name:  # another machine
            return None
        for start in (folder, self._root):
            try:
                path = (start / name).resolve()
                if path.is_relative_to(self._root) and path.is_file():
                    return path
            except (OSError, ValueError, RuntimeError):  # no name that a file can have
                continue
        return None


def _unusable(row: BadRow) -> Unusable:
    return Unusable(type(row), row.code, row.message)


def _no_attachment(*, is_elsewhere: bool) -> Unusable:
    if is_elsewhere:
        message = (
            "a note's attachment is not in the export, and no URL is fetched, so it is skipped. "
            "Export attachments with their data, or put their Binary files in the source's folder."
        )
    else:
        message = (
            "a note has no attachment in text, HTML, RTF, docx, CDA, HL7 or PDF, so it is skipped. "
            "Export it as one of them."
        )
    return Unusable(SkippedRow, "no-text-attachment", message)
