"""Writes a plain note the ways that hospital systems do. Tests and benchmarks/formats.py share these."""

import base64
import csv
import html
import io
from html.entities import codepoint2name
from pathlib import Path

FIELDS = ["person_id", "note_id", "note_date", "text"]


def rtf(text):
    def escape(character):
        if character in "\\{}":
            return "\\" + character
        if character.isascii():
            return {"\n": "\\par\r\n", "\t": "\\tab ", "\r": ""}.get(character, character)
        if in_code_page := character.encode("cp1252", "ignore"):
            return "\\'" + in_code_page.hex()
        units = memoryview(character.encode("utf-16-le")).cast("h")
        return "".join(f"\\u{unit}?" for unit in units)

    header = (
        r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fnil\fcharset0 Calibri;}}{\*\generator Riched20;}\pard\f0\fs22 "
    )
    return header + "".join(map(escape, text)) + "\\par\r\n}\r\n"


def entities(text):
    names = (codepoint2name.get(ord(character)) for character in text)
    return "".join(f"&{name};" if name else character for name, character in zip(names, text, strict=True))


def html_lines(text):
    """A paragraph for each line, as an editor writes."""
    lines = "\n".join(f"<p>{entities(line) or '&nbsp;'}</p>" for line in text.splitlines())
    return f"<html><head><style>p {{margin: 0}}</style></head><body>\n{lines}\n</body></html>"


def html_paragraphs(text):
    return "".join(f"<p>{entities(paragraph)}</p>".replace("\n", "<br>") for paragraph in text.split("\n\n"))


def html_breaks(text):
    """Only the line breaks are markup: `<` stays as it is."""
    return text.replace("\n", "<br>")


def backslashes(text):
    return text.replace("\r", "\\r").replace("\n", "\\n").replace("\t", "\\t")


def excel_breaks(text):
    return text.replace("\n", "_x000D_\n")


def hl7_escapes(text):
    signs = {"\\": "\\E\\", "|": "\\F\\", "^": "\\S\\", "&": "\\T\\", "~": "\\R\\", "\n": "\\.br\\", "\r": ""}
    return text.translate(str.maketrans(signs))


def hl7_breaks(text):
    return text.replace("\n", "\\.br\\")


def in_base64(content):
    return base64.encodebytes(content.encode() if isinstance(content, str) else content).decode()


def pdf(text, **options):
    """reportlab wraps the lines at the margin, and numbers the pages."""
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer

    def number_page(canvas, document):
        if len(text) > 8000:
            canvas.drawString(280, 30, f"Page {document.page}")

    style = ParagraphStyle("note", fontName="Helvetica", fontSize=10, leading=12)
    story = [Paragraph(html.escape(line), style) if line.strip() else Spacer(0, 12) for line in text.splitlines()]
    content = io.BytesIO()
    SimpleDocTemplate(content, **options).build(story, onFirstPage=number_page, onLaterPages=number_page)
    return content.getvalue()


def cda_around(body, person_id="1", note_id="n", note_date="2020-03-12", header=""):
    day = (note_date or "").replace("-", "")
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<ClinicalDocument xmlns="urn:hl7-org:v3">
  <id root="2.16.840.1.113883.19.4" extension="{note_id}"/>
  <code code="11488-4" codeSystem="2.16.840.1.113883.6.1" displayName="Consult note"/>
  <title>Consultation</title>
  <effectiveTime value="{day}"/>{header}
  <recordTarget><patientRole>
    <id root="1.2.250.1.213.1.4.8" extension="279035121518989"/>
    <id root="2.16.840.1.113883.19.5" extension="{person_id}"/>
    <patient><name>SECRET</name></patient>
  </patientRole></recordTarget>
  <component>{body}</component>
</ClinicalDocument>"""


def cda(text, **ids):
    paragraphs = (html.escape(paragraph).replace("\n", "<br/>") for paragraph in text.split("\n\n"))
    narrative = "".join(f"\n    <paragraph>{paragraph}</paragraph>" for paragraph in paragraphs)
    section = f"<section><text>{narrative}</text></section>"
    return cda_around(f"<structuredBody><component>{section}</component></structuredBody>", **ids)


def segment(name, **fields):
    """`segment("OBX", f2="TX", f5="text")`"""
    values = {int(key[1:]): value for key, value in fields.items()}
    return "|".join([name, *(values.get(number, "") for number in range(1, max(values) + 1))])


def hl7_message(kind, *segments, person_id="1", sent="20240101120000", charset="UNICODE UTF-8"):
    header = f"MSH|^~\\&|LAB|NORTH|||{sent}||{kind}|M{sent}|P|2.5||||||{charset}"
    patient = segment("PID", f3=f"279035121518989^^^INSEE^INS~{person_id}^^^NORTH^PI", f5="SECRET^Name")
    return "\r".join([header, patient, *segments]) + "\r"


def oru(text, person_id="1", note_id="n", note_date="2020-03-12"):
    """An OBX for each line."""
    request = segment("OBR", f3=note_id, f4="PATH^Pathology", f7=(note_date or "").replace("-", ""), f25="F")
    results = [segment("OBX", f2="TX", f3="REP^Report", f5=hl7_escapes(line), f11="F") for line in text.split("\n")]
    return hl7_message("ORU^R01", request, *results, person_id=person_id)


def mdm(text, person_id="1", note_id="n", note_date="2020-03-12"):
    document = segment("TXA", f2="CN", f4=(note_date or "").replace("-", ""), f12=note_id, f17="AU")
    return hl7_message("MDM^T02", document, segment("OBX", f2="FT", f5=hl7_escapes(text)), person_id=person_id)


IN_A_COLUMN = {
    "plain": str,
    "rtf": rtf,
    "html lines": html_lines,
    "html paragraphs": html_paragraphs,
    "html breaks": html_breaks,
    "entities": entities,
    "backslashes": backslashes,
    "hl7 breaks": hl7_breaks,
    "excel breaks": excel_breaks,
    "base64": in_base64,
    "rtf in base64": lambda text: in_base64(rtf(text)),
}
ENCODINGS = [*IN_A_COLUMN, "split rows", "pdf", "cda", "oru", "mdm"]


def write_notes(notes, encoding, folder: Path):
    """Writes dictionaries of FIELDS under `folder`, and returns the site file's entry for them."""
    folder.mkdir(parents=True, exist_ok=True)
    if encoding in IN_A_COLUMN:
        return _write_csv(folder, [note | {"text": IN_A_COLUMN[encoding](note["text"])} for note in notes])
    if encoding == "split rows":
        rows = [
            note | {"LINE": number, "text": line}
            for note in notes
            for number, line in enumerate(note["text"].splitlines(keepends=True), start=1)
        ]
        return _write_csv(folder, rows[::-1]) | {"columns": {"part": "LINE"}}
    if encoding in ("oru", "mdm"):
        write = {"oru": oru, "mdm": mdm}[encoding]
        (folder / "notes.hl7").write_bytes("".join(write(**note) for note in notes).encode())
        return {"source": "notes.hl7", "format": "hl7"}
    (folder / "documents").mkdir(exist_ok=True)
    if encoding == "cda":
        for number, note in enumerate(notes):
            (folder / "documents" / f"{number}.xml").write_bytes(cda(**note).encode())
        return {"source": "documents", "format": "cda"}
    for number, note in enumerate(notes):
        (folder / "documents" / f"{number}.pdf").write_bytes(pdf(note["text"]))
    index = [note | {"text": f"{number}.pdf"} for number, note in enumerate(notes)]
    return _write_csv(folder, index) | {"documents_in": "documents"}


def _write_csv(folder, rows):
    with (folder / "notes.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return {"source": "notes.csv"}
