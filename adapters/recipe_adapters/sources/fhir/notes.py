"""Notes: DocumentReferences, and the DiagnosticReports that have a text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from recipe_adapters.placeholder_dates import is_placeholder
from recipe_adapters.rows import SkippedRow, SourceError
from recipe_adapters.site import NoteSource
from recipe_adapters.sources.fhir.attachments import Attachment, Attachments, NoteText
from recipe_adapters.sources.fhir.copies import Copies, Fingerprint, digest_of
from recipe_adapters.sources.fhir.elements import MALFORMED, Resource, Row, Unusable, code_spellings, main_code
from recipe_adapters.sources.fhir.entries import FhirEntry
from recipe_adapters.sources.fhir.export import FhirExport, is_in_error

TYPES = ("DocumentReference", "DiagnosticReport")
FIELDS = ("person_id", "note_id", "text", "note_date", "note_type", "status", "resource")

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_SUPERSEDED = "a superseded note is skipped. If your server marks every older note so, set `keep_superseded: true`."
_LACKS_PARTS = "a note is read without an attachment that is missing or has no text. Export its data, or run OCR."


class Notes:
    def __init__(self, source: NoteSource, export: FhirExport, attachments: Attachments) -> None:
        self._source = source
        self._export = export
        self._attachments = attachments
        self._copies = self._find_copies() if export.has_report_texts else None

    def read(self, entry: FhirEntry) -> Iterator[Row | Unusable]:
        """The resource's note, if it is one. Raises Unusable."""
        if not _is_note(entry):
            return
        self._require_standing(entry)
        if self._is_skipped_as_superseded(entry):
            if self._twins(entry):
                raise Unusable(SkippedRow, "withdrawn-copy")
            raise Unusable(SkippedRow, "status-superseded", _SUPERSEDED)
        person_id = self._export.patient_of(entry)
        twins = self._twins(entry)
        if twins and entry.type == "DiagnosticReport":
            raise Unusable(SkippedRow, "withdrawn-copy")
        note = self._text(entry)
        if note.lacks_parts:
            yield Unusable(SkippedRow, "missing-attachment", _LACKS_PARTS)
        yield {
            "person_id": person_id,
            "note_id": self._note_id(entry),
            "text": note.text,
            "note_date": _note_date(entry),
            "note_type": main_code(_kind(entry)),
            "aliases": "\n".join([_aliases(entry), *twins]),
            "status": entry.resource.get("status"),
            "resource": entry.type,
        }

    def _require_standing(self, entry: FhirEntry) -> None:
        self._export.require_current(entry)
        if is_in_error(entry.resource):
            raise Unusable(SkippedRow, "status-entered-in-error")
        if entry.resource.get("status") == "cancelled":
            raise Unusable(SkippedRow, "withdrawn-cancelled")
        if entry.type == "DocumentReference" and self._export.is_replaced(entry):
            raise Unusable(SkippedRow, "withdrawn-replaced")

    def _is_skipped_as_superseded(self, entry: FhirEntry) -> bool:
        return entry.resource.get("status") == "superseded" and not self._source.keep_superseded

    def _renditions(self, entry: FhirEntry) -> list[list[Attachment]]:
        return self._attachments.renditions(_attachment_elements(entry), entry)

    def _text(self, entry: FhirEntry) -> NoteText:
        """A report's form is the whole of it, so its conclusion only stands in when no form can be read."""
        conclusion = _conclusion(entry)
        try:
            note = self._attachments.text(self._renditions(entry))
        except Unusable:
            if not conclusion:
                raise
            note = NoteText("", lacks_parts=bool(_attachment_elements(entry)))
        if note.text or not conclusion:
            return note
        return note._replace(text=self._attachments.text([conclusion]).text)

    def _note_id(self, entry: FhirEntry) -> str:
        """An id is unique only among the resources of one type."""
        if entry.type == "DiagnosticReport" and self._copies and self._copies.is_document_id(entry.id):
            return entry.key
        return entry.id

    def _find_copies(self) -> Copies:
        copies = Copies()
        for entry in self._export.survey(TYPES):
            if not isinstance(entry, FhirEntry) or not _is_note(entry) or self._is_skipped_as_superseded(entry):
                continue
            with suppress(Unusable, *MALFORMED):
                self._require_standing(entry)
                copies.add(entry.id, self._fingerprint(entry), _aliases(entry))
        return copies

    def _twins(self, entry: FhirEntry) -> list[str]:
        return self._copies.twins(self._fingerprint(entry)) if self._copies else []

    def _fingerprint(self, entry: FhirEntry) -> Fingerprint:
        patient = self._export.patient_of(entry)
        digests = []
        for parts in self._renditions(entry) or [_conclusion(entry)]:
            if parts and all(part.data for part in parts):
                with suppress(SourceError):
                    digests.append(digest_of(patient, map(Attachment.content, parts)))
        days = [time[:10] for time in _times(entry) if _is_day(time)]
        return Fingerprint(entry.type, digests, min(days, default=None), max(days, default=None))


def _is_note(entry: FhirEntry) -> bool:
    """Most reports only group laboratory results."""
    if entry.type == "DocumentReference":
        return True
    return bool(entry.resource.get("presentedForm") or entry.resource.get("conclusion"))


def _attachment_elements(entry: FhirEntry) -> list[Resource]:
    if entry.type == "DiagnosticReport":
        return list(entry.resource.get("presentedForm") or ())
    return [content.get("attachment") or {} for content in entry.resource.get("content") or ()]


def _conclusion(entry: FhirEntry) -> list[Attachment]:
    text = entry.resource.get("conclusion")
    return [Attachment("text/plain; charset=utf-8", text.encode(), language="")] if text else []


def _kind(entry: FhirEntry) -> Resource:
    return entry.resource.get("code" if entry.type == "DiagnosticReport" else "type") or {}


def _aliases(entry: FhirEntry) -> str:
    """All that `note_type` answers to: the codes and names of the note's type, and the codes of its categories."""
    kind = _kind(entry)
    names = [kind.get("text"), *(coding.get("display") for coding in kind.get("coding") or ())]
    aliases = code_spellings(kind)
    aliases += [" ".join(name.split()) for name in names if name]
    for category in entry.resource.get("category") or ():
        aliases += code_spellings(category)
    return "\n".join(aliases)


def _note_date(entry: FhirEntry) -> Any:
    """The best time that has a day. Failing that, one that the mapping step will tell of."""
    times = _times(entry)
    return next(filter(_is_day, times), times[0] if times else None)


def _times(entry: FhirEntry) -> list[str]:
    """The note's times, from the surest sign of when it was written. A period is the whole stay."""
    resource = entry.resource
    times = [attachment.get("creation") for attachment in _attachment_elements(entry)]
    if entry.type == "DiagnosticReport":
        period = resource.get("effectivePeriod") or {}
        times += [period.get("end"), resource.get("effectiveDateTime"), resource.get("issued")]
    else:
        period = (resource.get("context") or {}).get("period") or {}
        times += [period.get("end"), resource.get("date")]
    times.append(period.get("start"))
    return [time for time in times if time]


def _is_day(time: str) -> bool:
    """A stay that is still open can end in the year 9999."""
    return bool(_DAY.match(time)) and not is_placeholder(time[:10], "note_date")
