"""The few CSS properties that change what a reader of HTML sees."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

Style = dict[str, str]

_PROPERTY = re.compile(
    r"(?<![\w-])(display|visibility|text-decoration|white-space|vertical-align|font-family|opacity|mso-hide)"
    r"(?:-line)?\s*:([^;!]*)"
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|@(?:import|charset)[^;{]*;?", re.DOTALL)
_RULE = re.compile(r"(?:\A|(?<=[{}]))([^{}]*+)\{((?:[^{}]|\{[^{}]*+\})*+)\}")
_FOR_EVERY_SCREEN = re.compile(r"\s*@media\s+(?:only\s+)?(?:screen|all)\s*")
_ZERO = re.compile(r"0+(?:\.0+)?[a-z%]*")


def parse_style(declarations: str) -> Style:
    """
    >>> parse_style("color: red; DISPLAY: None !important")
    {'display': 'none'}
    """
    return {name: value.strip() for name, value in _PROPERTY.findall(declarations.lower())}


def is_unseen(style: Style) -> bool:
    """Whether an element of this style is hidden or struck out."""
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("mso-hide") == "all"
        or "line-through" in style.get("text-decoration", "")
        or bool(_ZERO.fullmatch(style.get("opacity", "")))
    )


def styles_from_sheets(page: "LexborHTMLParser") -> dict[int, Style]:
    """The style that the page's `<style>` rules give each element, by the element's `mem_id`."""
    from selectolax.lexbor import SelectolaxError

    sheets = [sheet.text() for sheet in page.css("style") if sheet.attributes.get("media") != "print"]
    rules = _rules(_COMMENT.sub("", "\n".join(sheets)))
    styles: dict[int, Style] = defaultdict(dict)
    for selector, style in sorted(rules, key=lambda rule: (rule[0].count("#"), rule[0].count("."))):
        try:
            elements = page.css(selector)
        except SelectolaxError:  # a browser also ignores a selector that it does not know
            continue
        for element in elements:
            styles[element.mem_id].update(style)
    return styles


def _rules(sheet: str) -> list[tuple[str, Style]]:
    rules = []
    for selectors, declarations in _RULE.findall(sheet):
        if _FOR_EVERY_SCREEN.fullmatch(selectors):
            rules += _rules(declarations)
        elif "@" not in selectors and (style := parse_style(declarations)):
            rules += [(selector.strip(), style) for selector in selectors.split(",") if selector.strip()]
    return rules
