"""Splits HL7 v2 into messages, segments and fields.

The hl7 package takes only CR between segments, and logs the text of an escape that it does not know.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from recipe_adapters.markup.escapes import without_hl7_escapes
from recipe_adapters.rows import SourceError

HL7_START = re.compile(r"[\s\ufeff]*(?:MSH|FHS|BHS)([^\w\s])[^\w\s]{3,5}\1")

START_BLOCK = "\x0b"  # MLLP, the framing of a network capture
END_BLOCK = "\x1c"

_MESSAGE_START = re.compile(r"(?:\xef\xbb\xbf|[\ufeff\x1c ])*(\x0b?MSH([^\w\s])[^\w\s]{3,5}\2)")
_BATCH_SEGMENT = re.compile(r"[\x0b\x1c]*(?:FHS|BHS|BTS|FTS)(?:[^\w\s]|\s*\Z)")
_PADDING = START_BLOCK + "\r\n\t \x1a\0\ufeff"
_LINE_END = re.compile(r"\r\n?|\n")
_SEGMENT_NAME = re.compile(r"[A-Z][A-Z0-9]{2}")


@dataclass(frozen=True)
class Segment:
    """Fields and components are numbered from 1, as in the standard: PID-3.1 is `value(3, 1)`."""

    fields: list[str]
    delimiters: str = "|^~\\&"

    @property
    def name(self) -> str:
        return self.fields[0]

    def repetitions(self, field: int) -> list[str]:
        """As written, with their escapes."""
        written = self.fields[field] if field < len(self.fields) else ""
        return [""] if written == '""' else written.split(self.delimiters[2])

    def components(self, repetition: str) -> list[str]:
        return [self.unescape(component) for component in repetition.split(self.delimiters[1])]

    def value(self, field: int, component: int = 1) -> str:
        components = self.components(self.repetitions(field)[0])
        return components[component - 1].strip() if component <= len(components) else ""

    def lines(self, field: int) -> list[str]:
        """A field of free text, in which a repetition is a line."""
        return [self.unescape(repetition) for repetition in self.repetitions(field)]

    def unescape(self, written: str) -> str:
        return without_hl7_escapes(written, self.delimiters)


NO_SEGMENT = Segment([""])


def split_messages(lines: Iterable[str], most_characters: int) -> Iterator[str | SourceError]:
    """Each message, or the error that stands for it. `lines` keep their ends, and a long one may come in pieces."""
    held: list[str] = []
    size = 0
    for line in _framed_apart(lines):
        start = _MESSAGE_START.match(line)
        if start or _BATCH_SEGMENT.match(line):
            yield from _whole_message(held, size > most_characters)
            held = []
            size = 0
            line = line[start.start(1) :] if start else ""
        size += len(line)
        if size <= most_characters or not held:
            held.append(line)
    yield from _whole_message(held, size > most_characters)


def _framed_apart(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if START_BLOCK in line:
            yield from re.split(f"(?={START_BLOCK}MSH)", line)
        else:
            yield line


def _whole_message(lines: list[str], is_too_large: bool) -> Iterator[str | SourceError]:
    message = "".join(lines)
    if is_too_large:
        yield SourceError("file-too-large", "it is over the limit for one document. Split it.")
    elif message.startswith(START_BLOCK) and END_BLOCK not in message:
        yield SourceError("cut-note", "its HL7 stops short of the end of its frame. Export it again.")
    elif message := message.partition(END_BLOCK)[0].strip(_PADDING):
        yield message


def split_segments(message: str) -> list[Segment]:
    if not _MESSAGE_START.match(message):
        raise SourceError("invalid-hl7", "it is not HL7 v2, which starts with MSH. Export the messages as sent.")
    separator = message[3]
    delimiters = separator + message[4:].partition(separator)[0][:4]
    written: list[list[str]] = []
    for line in _LINE_END.split(message):
        name = line.partition(separator)[0].lstrip()
        if name == "ADD":  # the rest of a long segment
            written[-1].append(line[4:])
        elif _SEGMENT_NAME.fullmatch(name) and separator in line:
            written.append([line.lstrip()])
        else:  # a line break that the sender did not escape
            written[-1].append("\n" + line)
    segments = [Segment("".join(pieces).rstrip("\n").split(separator), delimiters) for pieces in written]
    segments[0].fields.insert(1, separator)  # MSH-1 is the separator itself
    return segments
