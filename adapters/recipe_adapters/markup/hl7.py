"""The notes of an HL7 v2 message: results (ORU) and documents (MDM)."""

import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from recipe_adapters.markup import limits
from recipe_adapters.markup.clinical_note import ClinicalNote, Decoder, code_spellings, iso_time
from recipe_adapters.markup.hl7_message import NO_SEGMENT, Segment, split_messages, split_segments
from recipe_adapters.markup.hl7_results import is_retracted, results_text
from recipe_adapters.markup.scans import join_texts
from recipe_adapters.rows import SourceError

_HOSPITAL_ID_TYPES = ("MR", "PI")  # PID-3.5: a medical record number, or the patient's internal id
_NATIONAL_ID_TYPES = ("SS", "NH", "NI", "INS", "INS-C", "INS-NIR", "INS-NIA")
_CANCELLED_RESULT = ("X", "D", "W")  # OBR-25
_CANCELLED_ORDER = ("CA", "OC", "CR")  # ORC-1
_UNAVAILABLE = ("CA", "OB")  # TXA-19: cancelled or obsolete
_ADDENDA = ("T05", "T06")
_REPLACEMENTS = ("T09", "T10")
_CANCELLATION = "T11"


@dataclass
class _Order:
    patient: Segment
    control: Segment  # ORC
    request: Segment  # OBR
    results: list[Segment] = field(default_factory=list)  # OBX and NTE


def hl7_text(messages: str, decode: Decoder) -> str:
    """The text of one patient's messages, each note in its last version."""
    notes: dict[tuple[str, str], str | None] = {}
    for message in split_messages(io.StringIO(messages, newline=""), limits.MAX_DOCUMENT_BYTES):
        if isinstance(message, SourceError):
            raise message
        notes |= {(note.person_id, note.note_id): note.text for note in hl7_notes(message, decode)}
    if len({person_id for person_id, _ in notes}) > 1:
        raise SourceError("several-patients", "it holds HL7 about several patients. Read it with `format: hl7`.")
    return join_texts(filter(None, notes.values()), "\n\n")


def hl7_notes(message: str, decode: Decoder) -> list[ClinicalNote]:
    """Empty for a message of another type, or one that only announces a note."""
    segments = split_segments(message)
    header = segments[0]
    if header.value(9) not in ("ORU", "MDM"):
        return []
    if header.value(14) or _first(segments, "DSC").value(1):
        raise SourceError("cut-note", "it goes on in another message (DSC). Export each report as one message.")
    control_id = _control_id(header, message)
    if header.value(9) == "MDM":
        return list(_document_notes(segments, control_id, decode))
    return list(_result_notes(segments, control_id, decode))


def _control_id(header: Segment, message: str) -> str:
    """Senders use a number again after a restart, so only the same content is the same message sent twice."""
    content = "".join(message.strip().splitlines()[1:]).encode(errors="replace")
    return f"{header.value(10)}-{zlib.crc32(content):08x}"


def _document_notes(segments: list[Segment], control_id: str, decode: Decoder) -> Iterator[ClinicalNote]:
    header = segments[0]
    document = _first(segments, "TXA")
    request = _first(segments, "OBR")
    event = header.value(9, 2) or _first(segments, "EVN").value(1)
    note_id = _entity_id(document, 12) or document.value(16) or request.value(3) or control_id
    parent_id = _entity_id(document, 13)
    if event in _ADDENDA and note_id == parent_id:  # it adds to its parent, and must not take its place
        note_id = f"{note_id}-{control_id}"
    times = [document.value(6), document.value(4), document.value(7), request.value(7), header.value(7)]
    note = ClinicalNote(
        person_id=_person_id(_first(segments, "PID")),
        note_id=note_id,
        version=_version(header),
        note_date=iso_time(next(filter(None, times), "")),
        type_codes=_type_codes(document, 2),
    )
    if event in _REPLACEMENTS and parent_id and parent_id != note_id:
        yield replace(note, note_id=parent_id)
    results = [segment for segment in segments if segment.name in ("OBX", "NTE")]
    if event == _CANCELLATION or document.value(19) in _UNAVAILABLE or is_retracted(results):
        yield note
    elif text := results_text(results, decode):
        yield replace(note, text=text)


def _result_notes(segments: list[Segment], control_id: str, decode: Decoder) -> Iterator[ClinicalNote]:
    """A note for each order. Those of one message that share a number are parts of one report."""
    header = segments[0]
    reports: dict[tuple[str, str], list[_Order]] = {}
    for order in _orders(segments):
        numbers = [order.request.value(3), order.control.value(3), order.request.value(2), order.control.value(2)]
        note_id = next(filter(None, numbers), control_id)
        reports.setdefault((_person_id(order.patient), note_id), []).append(order)
    for (person_id, note_id), orders in reports.items():
        request = orders[0].request
        times = [request.value(7), request.value(22), _first(orders[0].results, "OBX").value(14), header.value(7)]
        note = ClinicalNote(
            person_id=person_id,
            note_id=note_id,
            version=_version(header),
            note_date=iso_time(next(filter(None, times), "")),
            type_codes=[code for order in orders for code in _type_codes(order.request, 4)],
        )
        standing = [order for order in orders if not _is_cancelled(order)]
        texts = [results_text(order.results, decode) for order in standing]
        if not standing:
            yield note
        elif any(texts):
            yield replace(note, text=join_texts(filter(None, texts), "\n\n"))


def _orders(segments: list[Segment]) -> list[_Order]:
    orders: list[_Order] = []
    patient = control = NO_SEGMENT
    for segment in segments:
        if segment.name == "PID":
            patient = segment
        elif segment.name == "ORC":
            control = segment
        elif segment.name == "OBR":
            orders.append(_Order(patient, control, segment))
            control = NO_SEGMENT
        elif segment.name in ("OBX", "NTE"):
            if not orders or orders[-1].patient is not patient:  # they come before any order of this patient
                orders.append(_Order(patient, NO_SEGMENT, NO_SEGMENT))
            orders[-1].results.append(segment)
    return orders


def _is_cancelled(order: _Order) -> bool:
    return (
        order.request.value(25) in _CANCELLED_RESULT
        or order.control.value(1) in _CANCELLED_ORDER
        or is_retracted(order.results)
    )


def _first(segments: list[Segment], name: str) -> Segment:
    return next((segment for segment in segments if segment.name == name), NO_SEGMENT)


def _entity_id(segment: Segment, number: int) -> str:
    """Some senders leave the first component empty, and put the id in the third."""
    return segment.value(number) or segment.value(number, 3)


def _person_id(patient: Segment) -> str:
    """The hospital's own id, among those that PID-3 lists."""

    def rank(components: list[str]) -> int:
        kind = components[4] if len(components) > 4 else ""
        if kind in _HOSPITAL_ID_TYPES:
            return 0
        return 2 if kind in _NATIONAL_ID_TYPES else 1

    ids = [components for components in map(patient.components, patient.repetitions(3)) if components[0].strip()]
    return min(ids, key=rank)[0] if ids else patient.value(2)


def _type_codes(segment: Segment, number: int) -> list[str]:
    main = code_spellings(segment.value(number, 1), segment.value(number, 2), segment.value(number, 3))
    alternate = code_spellings(segment.value(number, 4), segment.value(number, 5), segment.value(number, 6))
    return main + alternate


def _version(header: Segment) -> str:
    """When the message was sent, as a number: 20200312143000."""
    try:
        sent = datetime.fromisoformat(iso_time(header.value(7)))
        return f"{sent.astimezone(UTC) if sent.tzinfo else sent:%Y%m%d%H%M%S}"
    except (ValueError, OverflowError):
        return "0"
