"""Tells HTML's tags and entities from the `<`, `>` and `&` of prose."""

import html
import re
from html.entities import html5, name2codepoint

from recipe_adapters.markup.limits import check_nesting, cut_note

PAGE = re.compile(r"<(?:!doctype\s+html|html[\s>]|body(?:>|\s+\w+=)|div\s+xmlns=)", re.IGNORECASE)

_TAG = re.compile(r"""<(/?)([A-Za-z][\w:.-]{0,40}+)((?:=\s*+"[^"]*+"|=\s*+'[^'<]*+'|[^<>])*+)>|<(?=/?[A-Za-z])""")
_CUT_TAG = re.compile(r"""</\w*|<\w+\s+[\w-]+=["'][^>]*""")
_END_TAG = re.compile(r"</([A-Za-z][\w:.-]{0,40})\s*>")
_FLAGS = "checked|selected|disabled|readonly|hidden|nowrap|noshade|multiple|required|open|border|compact"
_ATTRIBUTES = re.compile(
    rf"""(?:\s++(?:[\w:-]++\s*+=\s*+[^\s"']++|(?:{_FLAGS})\b))*+\s*+/?|.*=\s*["'].*""", re.I | re.S
)
_ENTITY = re.compile(r"&(?:(\w{2,31})|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")

_EMPTY = {"br", "hr", "img", "input", "meta", "link", "col", "wbr", "base", "area"}
_SELF_ENDING = {"p", "li", "td", "th", "tr", "dd", "dt", "option", "tbody", "thead", "tfoot", "colgroup"}
_OFTEN_LEFT_OPEN = {"html", "head", "body", "div", "table", "ul", "ol", "pre", "span", "font", "style", "script"}
_CLOSED = {"a", "b", "i", "u", "s", "em", "strong", "sup", "sub", "del", "ins", "strike", "small", "big", "center"}
_CLOSED |= {"h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "label", "select", "textarea", "section", "mark", "dl"}
_ELEMENTS = _EMPTY | _SELF_ENDING | _OFTEN_LEFT_OPEN | _CLOSED
_PLAIN_SIGNS = {"br", "p", "li", "td", "tr", "div", "html"}  # no placeholder or abbreviation is spelled so


def has_tags(text: str) -> bool:
    """Whether a text holds a tag that prose would not.

    >>> has_tags("a<br>b"), has_tags("a<b and c>d"), has_tags("seen by <NAME> at <ADDRESS>")
    (True, False, False)
    """
    if "<" not in text:
        return False
    for tag in _TAG.finditer(text):
        name = (tag[2] or "").lower()
        if name not in _ELEMENTS or not _ATTRIBUTES.fullmatch(tag[3]):
            continue
        if name == "script":  # by itself it lays nothing out, and taking it for HTML would only drop its text
            continue
        if tag[1] or name in _PLAIN_SIGNS or tag[3].endswith("/") or '="' in tag[3] or "type=" in tag[3]:
            return True
    return False


def has_entities(text: str) -> bool:
    """Only HTML 4's names count, since HTML 5's take in prose such as `am&pm;`."""
    if "&" not in text:
        return False
    names = (entity[1] for entity in _ENTITY.finditer(text))
    return any(name is None or name in name2codepoint or name == "apos" for name in names)


def without_entities(text: str, kept: str = "") -> str:
    """Decodes the entities that end in a semicolon, except those for the characters in `kept`."""

    def character(entity: re.Match[str]) -> str:
        if entity[1] and entity[0][1:] not in html5:
            return entity[0]
        decoded = html.unescape(entity[0])
        return entity[0] if decoded in kept else decoded

    return _ENTITY.sub(character, text)


def with_prose_escaped(markup: str) -> str:
    """Writes as `&lt;` each `<` that opens no tag, since a parser would drop `<LOQ>` or all that follows `a<b`.

    Raises SourceError on a cut tag, and on deep nesting, which takes a parser quadratic time.
    """
    if _CUT_TAG.fullmatch(markup, max(0, markup.rfind("<"))):
        raise cut_note("HTML")
    closed = {name.lower() for name in _END_TAG.findall(markup)}
    depth = 0

    def escape(tag: re.Match[str]) -> str:
        nonlocal depth
        name = (tag[2] or "").lower()
        attributes = tag[3] or ""
        is_empty = attributes.endswith("/")
        is_element = name in _ELEMENTS or name in closed or ":" in name or is_empty or '="' in attributes
        if not is_element or (attributes and not _ATTRIBUTES.fullmatch(attributes)):
            return "&lt;" + tag[0][1:]
        if name not in _EMPTY and name not in _SELF_ENDING:
            depth = max(0, depth - 1) if tag[1] else depth + 1
            if is_empty:  # XHTML's <title/> or <s/> would otherwise take in the rest
                depth -= 1
                return f"{tag[0]}</{name}>"
            check_nesting(depth)
        return tag[0]

    return _TAG.sub(escape, markup)
