"""The text of one txt, HTML or docx document."""

import io
import re
import warnings
from html.parser import HTMLParser
from typing import Literal

from recipe_adapters.sources.archives import check_expansion
from recipe_adapters.sources.rows import SourceError
from recipe_adapters.text_files import decode

Kind = Literal["txt", "html", "docx"]

MAX_DOCUMENT_BYTES = 100_000_000  # on disk, and again once a docx is expanded

_HIDDEN = {"script", "style", "title", "template"}
_BLOCKS = {"address", "article", "blockquote", "br", "caption", "dd", "div", "dl", "dt", "footer", "header", "hr"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "pre", "section", "table", "tr", "ul"}


def document_text(content: bytes, kind: Kind, encoding: str | None) -> str:
    """Raises SourceError, never a library's own error."""
    if kind == "docx":
        return _docx_text(content)
    try:
        text = decode(content, encoding)
    except (UnicodeError, LookupError):
        raise SourceError("wrong-encoding", "it is not text in one encoding. Set the source's `encoding`.") from None
    return _HtmlText().read(text) if kind == "html" else text


def _docx_text(content: bytes) -> str:
    from docx2python import docx2python
    from docx2python.iterators import iter_paragraphs

    try:
        check_expansion(io.BytesIO(content), MAX_DOCUMENT_BYTES)
        with (
            warnings.catch_warnings(action="ignore"),  # they can quote the document
            docx2python(io.BytesIO(content), duplicate_merged_cells=False) as document,
        ):
            return "\n".join(iter_paragraphs(document.document))
    except SourceError:
        raise
    except Exception:  # zip, XML and lookup errors alike
        raise SourceError("cut-file", "it is not a whole docx file, or it has a password. Save it again.") from None


class _HtmlText(HTMLParser):
    """A line for each block and a tab between cells. It builds no tree, so nesting costs nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._hidden_by: str | None = None
        self._keeps_spaces = False

    def read(self, html: str) -> str:
        try:
            self.feed(html)
            self.close()
        except (AssertionError, ValueError):  # how the parser refuses some markup, quoting it
            raise SourceError("invalid-html", "its markup cannot be read. Save it again, or as text.") from None
        lines = (line.strip() for line in "".join(self._pieces).split("\n"))
        return "\n".join(filter(None, lines))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _HIDDEN:
            self._hidden_by = self._hidden_by or tag
        self._keeps_spaces |= tag == "pre"
        self._pieces.append("\n" if tag in _BLOCKS else "\t" if tag in ("td", "th") else "")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        self._keeps_spaces &= tag != "pre"
        self._pieces.append("\n" if tag in _BLOCKS else "")

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self._pieces.append(data if self._keeps_spaces else re.sub(r"[ \t\r\n]{2,}|[\t\r\n]", " ", data))
