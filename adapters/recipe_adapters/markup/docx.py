"""The visible text of a Word document."""

import io
import warnings
import zipfile
from typing import Any

from recipe_adapters.archives import check_expansion
from recipe_adapters.markup import limits
from recipe_adapters.markup.spelling import superscript
from recipe_adapters.rows import SourceError

_OFF = ("0", "false", "off")


def docx_text(content: bytes) -> str:
    from docx2python import docx2python
    from docx2python.iterators import iter_paragraphs

    try:
        check_expansion(io.BytesIO(content), limits.MAX_DOCUMENT_BYTES)
        with (
            warnings.catch_warnings(action="ignore"),  # they can quote the document
            docx2python(io.BytesIO(_as_seen(content)), duplicate_merged_cells=False) as document,
        ):
            return "\n".join(iter_paragraphs(document.document))
    except SourceError:
        raise
    except Exception:  # zip, XML and lookup errors alike
        raise SourceError("cut-file", "it is not a whole docx file, or it has a password. Save it again.") from None


def _as_seen(content: bytes) -> bytes:
    """The same document without its hidden and struck-out runs, and with its superscripts spelled out.

    docx2python merges runs as it opens a file, and so loses their formats.
    """
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False)
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(copy, "w") as edited:
        for name in archive.namelist():
            part = b"" if "/media/" in name else archive.read(name)
            if name.endswith(".xml") and any(sign in part for sign in (b"strike", b"vanish", b"superscript")):
                root = etree.fromstring(part, parser)
                _edit_runs(root)
                part = etree.tostring(root)
            edited.writestr(name, part)
    return copy.getvalue()


def _edit_runs(root: Any) -> None:
    before = ""
    for run in root.iter("{*}r"):
        formats = {_name(setting.tag): _value(setting) for setting in run.iterfind("{*}rPr/{*}*")}
        is_unseen = any(formats.get(name, "0") not in _OFF for name in ("strike", "dstrike", "vanish"))
        for text in run.iterfind("{*}t"):
            if is_unseen:
                text.text = ""
            elif formats.get("vertAlign") == "superscript":
                text.text = superscript(before, text.text or "")
                before = ""  # the next run may go on with the same exponent
            else:
                before = text.text or before


def _name(tag: str) -> str:
    return tag.rpartition("}")[2]


def _value(setting: Any) -> str:
    return next((value for name, value in setting.attrib.items() if _name(name) == "val"), "1")
