"""How plain text spells what the formats draw: boxes, superscripts and table cells."""

import re

TICKED = "[x]"
UNTICKED = "[ ]"

# Symbol fonts draw a box or a sign in the place of an ordinary character.
_WINGDINGS = {0xFE: TICKED, 0xFD: TICKED, 0x78: TICKED, 0xFC: "✓", 0xFB: "✗", 0xE0: "→", 0xE8: "→"}
_WINGDINGS |= dict.fromkeys((0xA8, 0x6F, 0x70, 0x71, 0x72), UNTICKED)
_WINGDINGS |= dict.fromkeys((0xA7, 0x9F, 0x6C, 0x6E, 0x76, 0xD8), "•")
_WINGDINGS_2 = dict.fromkeys((0x51, 0x52, 0x53, 0x54), TICKED) | {0xA3: UNTICKED, 0x2A: UNTICKED}
_SYMBOL = dict(zip(b"abgdemkl\xa3\xb3\xb1\xb4\xb7\xae\xad\xaf\xbb\xb9", "αβγδεµκλ≤≥±×•→↑↓≈≠", strict=True))
SYMBOL_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS, "wingdings 2": _WINGDINGS_2}

LONGEST_VALUE = 200  # characters; a cell with more lays out the page, and keeps its lines

_EXPONENT = re.compile(r"[-+−–]?\d+(?:[,–-] ?\d+)*\s*")


def cell_text(text: str) -> str:
    r"""A table's cell on one line, so that its row is one line. A semicolon keeps its statements apart.

    >>> cell_text("No fever\nDiabetes of\ntype 2\n")
    'No fever; Diabetes of type 2'
    """
    text = text.strip()
    if len(text) > LONGEST_VALUE or "\t" in text or "\n- " in text:  # or it holds a table or a list
        return text
    joined = ""
    for line in filter(None, map(str.strip, text.split("\n"))):
        if joined:
            is_new_statement = line[0].isupper() and joined[-1] not in ".,;:!?"
            joined += "; " if is_new_statement else " "
        joined += line
    return joined


def box(is_ticked: bool) -> str:
    return TICKED if is_ticked else UNTICKED


def in_font(text: str, font: str) -> str:
    """What `text` looks like in a font. Word also stores a symbol font's characters from U+F000 on.

    >>> in_font("³ 5 mg", "Arial"), in_font("³", "Symbol")
    ('³ 5 mg', '≥')
    """
    signs = SYMBOL_FONTS.get(font.lower())
    if signs is None:
        return text
    return "".join(signs.get(ord(character) & ~0xF000, character) for character in text)


def superscript(before: str, raised: str) -> str:
    """Raised text, spelled so that a number does not run into what it follows.

    >>> superscript("10", "9"), superscript("kg/m", "2"), superscript("1", "er")
    ('^9', '²', 'er')
    """
    if not before[-1:].strip() or not _EXPONENT.fullmatch(raised):
        return raised
    if before.endswith("m") and raised.rstrip() in ("2", "3"):
        return raised.replace("2", "²").replace("3", "³")
    return "^" + raised
