"""The text of the OBX and NTE segments of one HL7 v2 report."""

import re
from itertools import groupby

from recipe_adapters.markup.clinical_note import Decoder, iso_time
from recipe_adapters.markup.encoded import from_base64
from recipe_adapters.markup.hl7_message import Segment
from recipe_adapters.markup.rtf import RTF_START
from recipe_adapters.markup.scans import SCAN, PartlyScanned, join_texts
from recipe_adapters.rows import SourceError

_RETRACTED = ("D", "W", "X")  # OBX-11: deleted, wrong, or not obtained
_FREE_TEXT = ("TX", "FT", "ST", "")
_CODED = ("CE", "CWE", "CNE", "CF")
_TIMES = ("DT", "TS", "DTM")
_LONGEST_LINE = 1000  # characters; RTF in longer pieces was cut by size, maybe inside a word
_NEW_FILE = ("JVBERi", "e1xydG", "UEsDB", "PD94bW", "/9j/4", "iVBORw", "SUkq")  # PDF, RTF, docx, XML and pictures


def is_retracted(segments: list[Segment]) -> bool:
    statuses = [segment.value(11) for segment in segments if segment.name == "OBX"]
    return bool(statuses) and all(status in _RETRACTED for status in statuses)


def results_text(segments: list[Segment], decode: Decoder) -> str:
    """Free text and attachments as they are, and a line such as `Hb: 12 g/dL` for each other result."""
    segments = _standing(segments)
    has_sections = len({_section(segment) for segment in segments if _kind(segment) not in ("ED", "RP", "NTE")}) > 1
    texts: list[str] = []
    scans = []
    for (kind, _), grouped in groupby(segments, lambda segment: (_kind(segment), _section(segment))):
        run = list(grouped)
        if kind == "ED":
            for content in _attachments(run):
                try:
                    texts.append(_unless_repeated(decode(content), texts))
                except SourceError as error:
                    if error.code != SCAN:
                        raise
                    scans.append(error)
        elif kind == "NTE":
            texts.append(decode("\n".join(line for comment in run for line in comment.lines(3))))
        elif kind == "text":
            texts.append(_free_text(run, decode, has_sections))
        elif kind != "RP":  # a pointer to a file elsewhere
            texts += map(_result_line, run)
    text = join_texts(text for text in texts if text.strip())
    if scans and not text:
        raise scans[0]
    return PartlyScanned(text) if scans else text


def _standing(segments: list[Segment]) -> list[Segment]:
    """Without the retracted results and the comments on them."""
    standing = []
    is_kept = True
    for segment in segments:
        if segment.name == "OBX":
            is_kept = segment.value(11) not in _RETRACTED
        if is_kept:
            standing.append(segment)
    return standing


def _kind(segment: Segment) -> str:
    if segment.name == "NTE":
        return "NTE"
    return "text" if segment.value(2) in _FREE_TEXT else segment.value(2)


def _label(result: Segment) -> str:
    return result.value(3, 2) or result.value(3, 1).strip(result.delimiters)


def _section(segment: Segment) -> str:
    """Some senders number the lines of one text in their labels."""
    if segment.name == "NTE":
        return ""
    return re.sub(r"(?i)^(?:line|ligne|l)?[ _-]?\d+$", "", _label(segment))


def _free_text(run: list[Segment], decode: Decoder, has_sections: bool) -> str:
    lines = [line for result in run for line in result.lines(5)]
    is_cut_by_size = len({len(line) for line in lines[:-1]}) == 1 or len(lines[0]) >= _LONGEST_LINE
    separator = "" if RTF_START.match(lines[0]) and is_cut_by_size else "\n"
    text = decode(separator.join(lines))
    if not (has_sections and _section(run[0]) and text.strip()):
        return text
    if run[0].value(2) == "ST" and len(lines) == 1:
        return f"{_label(run[0])}: {text} {run[0].value(6)}".rstrip()
    return join_texts([f"{_label(run[0])}:", text])


def _result_line(result: Segment) -> str:
    kind = result.value(2)
    values = []
    for components in map(result.components, result.repetitions(5)):
        if kind in _CODED:
            code, name, *_ = *components, ""
            values.append(name or code)
        elif kind in _TIMES:
            values.append(iso_time(components[0]))
        else:  # a number, or a structured one such as >^100
            values.append("".join(components))
    if not any(values):
        return ""
    return f"{_label(result)}: {', '.join(values)} {result.value(6)}".rstrip()


def _attachments(run: list[Segment]) -> list[str | bytes]:
    """A large file is cut over several OBX, or several repetitions of OBX-5."""
    files: list[tuple[str, list[str]]] = []
    last_sub_id = None
    for result in run:
        for components in map(result.components, result.repetitions(5)):
            encoding, piece = _encoding_and_data(components, result.delimiters[1])
            ends_a_text = bool(files) and files[-1][1][-1].endswith("=") and not files[-1][1][0].startswith(_NEW_FILE)
            if not files or piece.startswith(_NEW_FILE) or (ends_a_text and result.value(4) != last_sub_id):
                files.append((encoding, []))
            files[-1][1].append(piece)
            last_sub_id = result.value(4)
    return [_content("".join(pieces), encoding) for encoding, pieces in files]


def _encoding_and_data(components: list[str], separator: str) -> tuple[str, str]:
    """They are the fourth and fifth components, but senders leave out some of those before."""
    for position, component in enumerate(components[:4]):
        if component.lower() in ("base64", "hex") or position == 3 < len(components) - 1:
            return component.lower() or "base64", separator.join(components[position + 1 :])
    return "base64", components[-1]


def _content(written: str, encoding: str) -> str | bytes:
    if encoding == "base64":
        return from_base64(written)
    return "0x" + written if encoding == "hex" else written


def _unless_repeated(attachment: str, texts: list[str]) -> str:
    """A report is often sent twice in one message, as text and as a PDF."""
    is_repeated = "".join(attachment.split()) == "".join("".join(texts).split())
    return "" if is_repeated else attachment
