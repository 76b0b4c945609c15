r"""Line breaks and signs that an export wrote as several characters: `\n`, `\.br\` and `_x000D_`."""

import re

from recipe_adapters.text_files import decode

# C:\notes\new and \\server\reports. "A:\n" and "P:\n" open the parts of a SOAP note, and no word starts with "nn".
_FOLDER = r"\\(?![nrt](?![a-zà-ÿ]))(?!\.br\\)[\w$~.-]++"
_DRIVE = r"(?<![\w\\])(?![ABOPS]:\\[nr])[A-Za-z]:(?!\\n[^aeiouyéè])"
_PATH = rf"(?:{_DRIVE}|(?<![\w\\.:])\\\\(?![nr][^a-z])[\w$.-]++)(?:{_FOLDER})++"

_SURE_ESCAPE = re.compile(
    r"""\\(?: n(?![aeiouyéè])             # no word goes on like that
            | n(?<![^\W\d_]..)(?<![ ]..)  # after a stop, a colon or a number
            | [rt](?=[A-ZÀ-Ý\d\\])
            | u(?:00[89a-fA-F]|20[0-3])[0-9a-fA-F] )""",
    re.VERBOSE,
)
# A backslash also stands for a slash: "positive\negative", "yes\no".
_LIKELY_ESCAPE = re.compile(r"\\n(?<![Oo]ui..)(?!(?:o|ot|eg|[eé]gati\w+|ormale?|ights?|uits?|aus[eé]\w+|eck|ose)\b)")
_BACKSLASH_ESCAPE = re.compile(rf"""({_PATH})|\\(r\\n|r\r?\n|(?:u[0-9a-fA-F]{{4}}\\)?u[0-9a-fA-F]{{4}}|[nrt\\"'/])""")
_LINE_ESCAPE = re.compile(r"""\\[nrtu"\\]""")
_CONTROLS = {"n": "\n", "r": "\n", "t": "\t"}

_HL7_CODE = r"[FSTREHN]|X(?:[0-9a-fA-F]{2})++|\.(?:br|sp|fi|nf|in|ti|sk|ce) ?[-+]?\d{0,3}"
_HL7_ESCAPE = re.compile(r"\\(?:[FSTE]|X(?:[0-9a-fA-F]{2})++|\.(?:br|sp ?\d?))\\")  # not \R\, as in M\R\G
_HL7_DELIMITERS = "|^~\\&"

_EXCEL_ESCAPE = re.compile(r"_x000[dD]_(?:_x000[aA]_|\r?\n)?|_x(00[01][0-9a-fA-F]|005[fF])_")


def without_paths(text: str) -> str:
    if ":\\" not in text and "\\\\" not in text:
        return text
    return re.sub(_PATH, " ", text)


def has_backslash_escapes(text: str) -> bool:
    r"""
    >>> has_backslash_escapes(r"History:\nNo stroke"), has_backslash_escapes(r"See C:\notes\new")
    (True, False)
    """
    if "\\" not in text:
        return False
    length = len(text)
    text = without_paths(text)
    has_paths = len(text) < length  # one with a space in it goes on past what was removed
    if "\n" not in text.strip():
        return bool(_SURE_ESCAPE.search(text) or (not has_paths and _LIKELY_ESCAPE.search(text)))
    # An export that escapes line breaks leaves few real ones, and OCR scatters backslashes.
    others = _LINE_ESCAPE.sub("", text).count("\\")
    return len(_SURE_ESCAPE.findall(text)) > others


def without_backslash_escapes(text: str) -> str:
    unescaped = _BACKSLASH_ESCAPE.sub(_unescape, text)
    was_escaped_twice = "\\\\n" in text and unescaped.count("\n") == text.count("\n")
    if was_escaped_twice and has_backslash_escapes(unescaped):
        return _BACKSLASH_ESCAPE.sub(_unescape, unescaped)
    return unescaped


def _unescape(escape: re.Match[str]) -> str:
    path, code = escape.groups()
    if path:
        return path
    if code[0] == "u":
        return bytes.fromhex(code.replace("\\", "").replace("u", "")).decode("utf-16-be", "replace")
    return _CONTROLS.get(code[0], code)


def has_hl7_escapes(text: str) -> bool:
    return "\\" in text and ("\\.br\\" in text or bool(_HL7_ESCAPE.search(without_paths(text))))


def without_hl7_escapes(text: str, delimiters: str = _HL7_DELIMITERS, encoding: str | None = None) -> str:
    r"""`delimiters` are those of the field, component, repetition, escape and subcomponent, as a message opens.

    >>> without_hl7_escapes(r"R\T\D\.br\caf\XE9\ noir", encoding="latin-1")
    'R&D\ncafé noir'
    """
    if delimiters[3] not in text:
        return text
    signs = dict(zip("FSRET", delimiters, strict=False))
    mark = re.escape(delimiters[3])

    def unescape(escape: re.Match[str]) -> str:
        code = escape[0][1:-1]
        if code[0] == "X":
            return _hex_text(re.sub(f"{mark}|X", "", code), encoding)
        if code.startswith(".sp"):
            return "\n" if code[3:].strip() == "0" else "\n\n"
        if code.startswith((".br", ".ce")):
            return "\n"
        return " " if code.startswith(".sk") else signs.get(code, "")

    # One character, or one line break, can be written as several \Xnn\ in a row.
    return re.sub(rf"(?:{mark}X(?:[0-9a-fA-F]{{2}})++{mark})++|{mark}(?:{_HL7_CODE}){mark}", unescape, text)


def _hex_text(digits: str, encoding: str | None) -> str:
    content = bytes.fromhex(digits)
    try:
        text = decode(content, encoding or "utf-8")
    except UnicodeError:
        text = content.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def without_excel_escapes(text: str) -> str:
    r"""
    >>> without_excel_escapes("a_x000D_\nb_x000D_c")
    'a\nb\nc'
    """
    if "_" not in text:
        return text
    return _EXCEL_ESCAPE.sub(lambda escape: chr(int(escape[1] or "A", 16)), text)
