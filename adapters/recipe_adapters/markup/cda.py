"""A CDA document: the narrative that a reader sees, and what its header says of it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from recipe_adapters.markup.clinical_note import ClinicalNote, Decoder, code_spellings, iso_time
from recipe_adapters.markup.encoded import from_base64
from recipe_adapters.markup.html import html_text
from recipe_adapters.markup.scans import OTHER_XML, join_texts
from recipe_adapters.rows import SourceError

_PROLOG = r"(?:[\s\ufeff]++|<\?.*?\?>|<!--.*?-->)*+"
CDA_START = re.compile(rf"{_PROLOG}<(?:!DOCTYPE\s+)?(?:\w+:)?ClinicalDocument\b", re.DOTALL)

_AS_HTML = {"paragraph": "p", "list": "ul", "item": "li", "caption": "caption", "footnote": "small"}
_AS_HTML |= {name: name for name in ("br", "sup", "sub", "table", "thead", "tbody", "tfoot", "tr", "td", "th")}
_BREAKS_IN_PROSE = re.compile(r"(?<=\S)[ \t]*+(\n++)(?=\S)")
_TYPED_BREAK = "\u2028"  # HTML leaves it alone
_UUID = re.compile(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
# The roots of the French INS, the US social security number and the NHS number.
_NATIONAL_IDS = ("1.2.250.1.213.1.4.", "2.16.840.1.113883.4.1.", "2.16.840.1.113883.2.1.4.1.")
_LAST_VERSION = "999999999"  # a replaced document never comes back


def cda_text(xml: str, decode: Decoder) -> str:
    return _body_text(_parse(xml), decode)


def cda_notes(xml: str, decode: Decoder) -> Iterator[ClinicalNote]:
    """The document, after a withdrawal of each one that it replaces."""
    document = _parse(xml)
    person_ids = {_person_id(patient) for patient in document.iterfind("{*}recordTarget/{*}patientRole")}
    if len(person_ids) > 1:
        raise SourceError("several-patients", "it is about several patients. Export one document for each.")
    note = ClinicalNote(
        person_id=person_ids.pop() if person_ids else "",
        note_id=_note_id(document),
        version=_attribute(document, "{*}versionNumber", "value") or "0",
        note_date=iso_time(_attribute(document, "{*}effectiveTime", "value")),
        type_codes=_type_codes(document),
    )
    is_nullified = _attribute(document, "{*}statusCode", "code") == "nullified"
    text = None if is_nullified else _body_text(document, decode)
    for parent in document.iterfind("{*}relatedDocument[@typeCode='RPLC']/{*}parentDocument"):
        parent_ids = {_id(parent.find("{*}setId")), _id(parent.find("{*}id"))} - {""}
        if note.note_id not in parent_ids:
            yield from (replace(note, note_id=parent_id, version=_LAST_VERSION) for parent_id in sorted(parent_ids))
    yield replace(note, text=text)


def other_xml() -> SourceError:
    return SourceError(OTHER_XML, "it is XML, but not CDA. Convert it or, to read it as it is, set `markup: none`.")


def _parse(xml: str) -> Any:
    from lxml import etree

    if not CDA_START.match(xml) and xml.lstrip().startswith("<"):
        raise other_xml()
    # huge_tree lets a body in base64 pass 10 MB. Nesting stays limited, to 2,048 levels.
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
    )
    message = "its CDA is cut short, declares entities, is nested too deep or is not XML. Export it again."
    if "<!ENTITY" in xml:
        raise SourceError("invalid-xml", message)
    try:
        return etree.fromstring(xml.lstrip("\ufeff \t\r\n").encode(), parser)
    except (etree.XMLSyntaxError, UnicodeError):
        raise SourceError("invalid-xml", message) from None


def _body_text(document: Any, decode: Decoder) -> str:
    attached = document.find("{*}component/{*}nonXMLBody/{*}text")
    if attached is not None:
        return _attached_text(attached, decode)
    texts = []
    for section in document.iterfind("{*}component/{*}structuredBody//{*}section"):
        title = " ".join(word for title in section.iterfind("{*}title") for word in "".join(title.itertext()).split())
        narratives = map(_narrative_text, section.iterfind("{*}text"))
        texts.append("\n".join(filter(None, [title, *narratives])))
    return join_texts(filter(None, texts), "\n\n")


def _attached_text(attached: Any, decode: Decoder) -> str:
    written = "".join([attached.text or "", *(child.tail or "" for child in attached)]).strip()
    if not written:
        raise SourceError("missing-document", "its CDA only points to another file. Export it with its content.")
    return decode(from_base64(written) if attached.get("representation") == "B64" else written)


def _narrative_text(narrative: Any) -> str:
    """CDA's narrative is a small HTML under other names."""
    from lxml import etree

    if len(narrative) == 0:
        return str(narrative.text or "").strip()
    for element in narrative.iter("{*}*"):
        name = etree.QName(element).localname
        is_deleted = element.get("revised") == "delete" or "strike" in element.get("styleCode", "").lower()
        in_table = element.getparent().tag == "table"
        element.attrib.clear()
        element.tag = "div" if name == "caption" and not in_table else _AS_HTML.get(name, "span")
        if is_deleted:
            element.set("hidden", "hidden")
        # A line break before an indent only lays out the XML. Any other was typed.
        element.text = _typed_breaks(element.text)
        element.tail = _typed_breaks(element.tail)
        if name == "footnote":
            element.text = " " + (element.text or "")
    html = etree.tostring(narrative, encoding="unicode", method="html", with_tail=False)
    return html_text(html, is_page=True).replace(_TYPED_BREAK, "\n")


def _typed_breaks(text: str | None) -> str | None:
    if not text:
        return text
    return _BREAKS_IN_PROSE.sub(lambda breaks: _TYPED_BREAK * len(breaks[1]), text)


def _attribute(element: Any, path: str, name: str) -> str:
    child = element.find(path)
    return "" if child is None else str(child.get(name, "")).strip()


def _id(element: Any) -> str:
    if element is None or element.get("nullFlavor"):
        return ""
    return str(element.get("extension") or element.get("root", ""))


def _note_id(document: Any) -> str:
    """The versions of a document share its setId."""
    has_versions = bool(_attribute(document, "{*}versionNumber", "value"))
    set_id = _id(document.find("{*}setId")) if has_versions else ""
    return set_id or _id(document.find("{*}id"))


def _person_id(patient: Any) -> str:
    """The first id that is not a national one. A root alone names the hospital, unless it is a UUID."""
    ids = [id_ for id_ in patient.iterfind("{*}id") if id_.get("extension") or _UUID.fullmatch(id_.get("root", ""))]
    ids.sort(key=lambda id_: f"{id_.get('root')}.".startswith(_NATIONAL_IDS))
    return next(filter(None, map(_id, ids)), "")


def _type_codes(document: Any) -> list[str]:
    spellings = []
    for code in [*document.iterfind("{*}code"), *document.iterfind("{*}code/{*}translation")]:
        spellings += code_spellings(code.get("code", ""), code.get("displayName", ""), code.get("codeSystem", ""))
    return spellings
