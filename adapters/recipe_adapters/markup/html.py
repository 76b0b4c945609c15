"""The text that a reader of HTML sees: a line for each block or table row, and a tab between cells."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from recipe_adapters.markup.html_styles import Style, is_unseen, parse_style, styles_from_sheets
from recipe_adapters.markup.html_tags import PAGE, with_prose_escaped, without_entities
from recipe_adapters.markup.spelling import LONGEST_VALUE, box, cell_text, in_font, superscript

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_UNSEEN = {"head", "script", "style", "title", "template", "xml", "datalist", "s", "del", "strike"}
_BLOCKS = {"address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt"}
_BLOCKS |= {"fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "main", "nav", "summary"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "pre", "section", "table", "tr", "ul"}
_UNSEEN_INPUTS = {"hidden", "password", "submit", "reset", "button", "image", "file"}
_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_BREAK_THEN_NEWLINE = re.compile(r"(<br\s*/?>)[ \t]*\r?\n", re.IGNORECASE)


class _Context(NamedTuple):
    """What an element hands down to its children."""

    keeps_lines: bool = False
    is_loose_text: bool = False  # outside every block, in a note that is not a whole page
    font: str = ""


def html_text(markup: str, *, is_page: bool = False) -> str:
    """Outside a whole page, text that is in no block keeps its own line breaks.

    >>> html_text("<p>GB 4 10<sup>9</sup>/L<s>, fièvre</s></p><table><tr><td>RE<td><p>+</table>")
    'GB 4 10^9/L\\nRE\\t+'
    """
    from selectolax.lexbor import LexborHTMLParser

    is_page = is_page or bool(PAGE.search(markup))
    markup = _BREAK_THEN_NEWLINE.sub(r"\1", with_prose_escaped(markup.lstrip("\ufeff")))
    page = LexborHTMLParser(markup)
    # Where <br> ends the lines, <p> stands for a blank line. Elsewhere each line is a <p>.
    has_paragraphs = any(line_break.prev for line_break in page.css("p > br"))
    writer = _Writer(styles_from_sheets(page), has_paragraphs)
    text = writer.write(page.body, _Context(is_loose_text=not is_page)) if page.body else ""
    return without_entities(text, kept='<>&"')  # `m&amp;eacute;tastase` was escaped once too often


class _Writer:
    def __init__(self, styles: dict[int, Style], has_paragraphs: bool) -> None:
        self._styles = styles
        self._has_paragraphs = has_paragraphs
        self._pieces: list[str] = []
        self._breaks_owed = 0  # written if more text comes
        self._is_opening = False  # a list item or a cell has no text yet, so a block in it starts no line
        self._steps: list[Callable[[], None]] = []  # a stack, in place of recursion

    def write(self, body: "LexborNode", context: _Context) -> str:
        self._visit(body, context)
        while self._steps:
            self._steps.pop()()
        lines = (line.rstrip(" \t\xa0") for line in "".join(self._pieces).split("\n"))
        return "\n".join(lines).strip()

    def _visit(self, node: "LexborNode", context: _Context) -> None:
        tag = node.tag or "-"
        if tag == "-text":
            self._write_text(in_font(node.text_content or "", context.font), context)
            return
        if tag in _UNSEEN or tag.startswith("-"):
            return
        attributes = node.attributes
        style = self._styles.get(node.mem_id, {}) | parse_style(attributes.get("style") or "")
        if "hidden" in attributes or (style and is_unseen(style)):
            return
        if tag == "br":
            self._write("\n")
        elif tag in ("input", "select"):
            self._write_text(f" {_field_value(node)} ", _Context())
        elif tag == "sup" or style.get("vertical-align") == "super":
            self._steps.append(partial(self._raise_from, len(self._pieces)))
            self._push_children(node, context)
        else:
            self._open(node, tag, style, context)

    def _open(self, node: "LexborNode", tag: str, style: Style, context: _Context) -> None:
        display = style.get("display", "")
        if tag in ("td", "th") or display == "table-cell":
            self._open_cell(node)
            context = context._replace(is_loose_text=False)
        elif (tag in _BLOCKS and not display.startswith("inline")) or display in ("block", "table-row"):
            self._open_block(node, tag)
            context = context._replace(is_loose_text=False)
        if tag in ("pre", "textarea") or style.get("white-space", "").startswith(("pre", "break-spaces")):
            context = context._replace(keeps_lines=True)
        if font := style.get("font-family") or (tag == "font" and node.attributes.get("face")):
            context = context._replace(font=font.partition(",")[0].strip("'\" "))
        self._push_children(node, context)

    def _open_block(self, node: "LexborNode", tag: str) -> None:
        has_blank_line = tag == "p" and (self._has_paragraphs or node.child is None)
        breaks = 2 if has_blank_line else 1
        self._owe(breaks)
        self._steps.append(partial(self._owe, breaks))
        if tag == "li":
            self._write("- ")
            self._is_opening = True
            self._steps.append(self._close_item)

    def _close_item(self) -> None:
        self._is_opening = False
        self._breaks_owed = 0

    def _open_cell(self, cell: "LexborNode") -> None:
        is_first = _sibling_element(cell, "prev") is None
        is_alone = is_first and _sibling_element(cell, "next") is None
        self._write("" if is_first else "\t")
        self._is_opening = True
        self._steps.append(self._close_item)
        if not is_alone:
            self._steps.append(partial(self._flatten_from, len(self._pieces)))

    def _flatten_from(self, first: int) -> None:
        if 0 < len(self._pieces) - first <= LONGEST_VALUE:
            self._pieces[first:] = filter(None, [cell_text("".join(self._pieces[first:]))])

    def _push_children(self, node: "LexborNode", context: _Context) -> None:
        child = node.last_child
        while child is not None:
            self._steps.append(partial(self._visit, child, context))
            child = child.prev

    def _write_text(self, text: str, context: _Context) -> None:
        if context.is_loose_text and self._breaks_owed:
            text = text.lstrip()
        if not (context.keeps_lines or context.is_loose_text):
            text = _SPACES.sub(" ", text)
            if self._breaks_owed or not self._pieces or self._pieces[-1].endswith((" ", "\t", "\n")):
                text = text.lstrip(" ")
        if text:
            self._write(text)

    def _owe(self, breaks: int) -> None:
        if not self._is_opening:
            self._breaks_owed = max(self._breaks_owed, breaks)

    def _write(self, text: str) -> None:
        if self._breaks_owed:
            end = "".join(piece[-2:] for piece in self._pieces[-2:]).rstrip(" ")
            breaks_written = len(end) - len(end.rstrip("\n"))
            if self._breaks_owed > breaks_written:
                self._pieces.append("\n" * (self._breaks_owed - breaks_written))
        self._breaks_owed = 0
        self._is_opening = False
        if text:
            self._pieces.append(text)

    def _raise_from(self, first: int) -> None:
        if first and 0 < len(self._pieces) - first <= LONGEST_VALUE:
            self._pieces[first:] = [superscript(self._pieces[first - 1], "".join(self._pieces[first:]))]


def _sibling_element(node: "LexborNode", direction: str) -> "LexborNode | None":
    sibling: LexborNode | None = getattr(node, direction)
    while sibling is not None and not sibling.is_element_node:
        sibling = getattr(sibling, direction)
    return sibling


def _field_value(field: "LexborNode") -> str:
    attributes = field.attributes
    if field.tag == "select":
        options = field.css("option[selected]")
        if not options and "multiple" not in attributes:
            options = field.css("option")[:1]
        return ", ".join(option.text() for option in options)
    kind = (attributes.get("type") or "text").lower()
    if kind in ("checkbox", "radio"):
        return box("checked" in attributes)
    if kind in _UNSEEN_INPUTS:
        return ""
    return attributes.get("value") or ""
