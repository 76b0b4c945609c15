"""The visible text of RTF.

striprtf keeps hidden, struck-out and deleted text, drops check boxes, writes 10⁹ as 109 and takes a cut document for a
whole one. Each of those needs the state of the open groups, so the tokens are read here.
"""

import codecs
import re
from dataclasses import dataclass, replace

from recipe_adapters.markup.limits import check_nesting, cut_note
from recipe_adapters.markup.spelling import LONGEST_VALUE, box, cell_text, in_font, superscript

RTF_START = re.compile(r"\{\\rtf")

# An export that writes the RTF's own newlines as `\n` makes a control word of each line's first word.
_ESCAPED_NEWLINE = re.compile(r"\\(?<!\\\\)(?:r\\n|n(?![a-z])|n(?<=\\par\\n)(?!o[swp]\w{4}|est))")
_TOKEN = re.compile(
    r"""(?P<text>[^\\{}\r\n]+)
      | \\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})?(?:[ ]|\r?\n)?
      | (?P<bytes>(?:\\'[0-9a-fA-F]{2}[\r\n]*)++)
      | \\(?P<symbol>\r\n|.)
      | (?P<sign>[{}]|\r\n?|\n)""",
    re.VERBOSE | re.DOTALL,
)
_CHARACTERS = dict.fromkeys(("par", "line", "sect", "page", "column", "\n", "\r", "\r\n"), "\n")
_CHARACTERS |= {"tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "~": "\xa0", "_": "-"}
_CHARACTERS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "\\": "\\", "{": "{", "}": "}"}
_CHARACTERS |= dict.fromkeys(("emspace", "enspace", "qmspace"), " ")

# Groups that are not the body. Any other group marked \* is skipped too.
_SKIPPED = {"colortbl", "stylesheet", "info", "pict", "fldinst", "listtable", "listoverridetable", "revtbl", "filetbl"}
_SKIPPED |= {"objdata", "nonshppict", "nonesttables", "sp", "shprslt", "xe", "tc", "annotation", "pntxta", "pntxtb"}
_MARGINS = {"footnote"} | {edge + pages for edge in ("header", "footer") for pages in ("", "l", "r", "f")}
_READ_THOUGH_STARRED = {"shpinst", "do", "nesttableprops", "footnote"}

_HIDING = {"v": "is_hidden", "strike": "is_struck", "striked": "is_struck", "deleted": "is_deleted"}
_CODE_PAGES = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_FONT_CHARSETS = {77: "mac_roman", 128: "cp932", 129: "cp949", 134: "cp936", 136: "cp950", 161: "cp1253"}
_FONT_CHARSETS |= {162: "cp1254", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 238: "cp1250"}
_CHECK_BOX = 1
_DROP_DOWN = 2
_NO_RESULT = 25  # a form field that still has its default


@dataclass(slots=True)
class _Group:
    """The state that a group inherits, and that ends with it."""

    destination: str = "body"
    font: int | None = None
    fallback_length: int = 1  # of what follows \uN for old readers
    is_hidden: bool = False
    is_struck: bool = False
    is_deleted: bool = False
    is_raised: bool = False
    in_table: bool = False


def rtf_text(rtf: str) -> str:
    r"""Plain text before or between documents is kept.

    >>> rtf_text(r"{\rtf1\ansi Pas de m\'e9tastase{\v  cach\'e9e}.\par}")
    'Pas de métastase.'
    """
    rtf = _ESCAPED_NEWLINE.sub("\n", rtf) if "\n" not in rtf.strip() else rtf
    start = RTF_START.search(rtf)
    position = start.start() if start else 0
    before = rtf[:position].lstrip("\ufeff").rstrip()
    return f"{before}\n{_Reader().read(rtf, position)}".strip()


class _Reader:
    def __init__(self) -> None:
        self._group = _Group()
        self._outer_groups: list[_Group] = []
        self._texts: dict[str, list[str]] = {"body": [], "margin": [], "choice": []}
        self._raised = ""
        self._cell_start = 0  # among the pieces of the body
        self._code_page = "cp1252"
        self._default_font: int | None = None
        self._font_names: dict[int | None, str] = {}
        self._font_code_pages: dict[int | None, str] = {}
        self._form: dict[str, int] = {}
        self._to_skip = 0
        self._is_starred = False

    def read(self, rtf: str, position: int) -> str:
        while token := _TOKEN.match(rtf, position):
            position = token.end()
            kind = token.lastgroup
            if kind == "text":
                self._write_text(token[0])
            elif kind == "sign":
                self._read_sign(token[0])
            elif kind == "bytes":
                self._write_bytes(bytes.fromhex(token[0].replace("\\'", "")))
            elif token["word"] == "bin":
                position += max(0, int(token["number"] or 0))
            else:
                self._read_control(token["word"] or token["symbol"], int(token["number"] or 1))
        if self._outer_groups:
            raise cut_note("RTF")
        self._end_superscript()
        text = "".join(self._texts["body"]).rstrip() + "\n\n" + "".join(self._texts["margin"]).strip()
        # \uN writes a character beyond U+FFFF as two surrogates.
        return text.replace("\0", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _read_sign(self, sign: str) -> None:
        if sign == "{":
            self._outer_groups.append(self._group)
            check_nesting(len(self._outer_groups))
            self._group = replace(self._group)
            self._to_skip = 0
        elif sign == "}" and self._outer_groups:
            closed = self._group
            self._group = self._outer_groups.pop()
            self._to_skip = 0
            if closed.destination == "form" and self._group.destination not in ("form", "choice"):
                self._end_form()
        elif sign != "}" and not self._outer_groups:  # outside a document, a line break is one
            self._write("\n")

    def _read_control(self, word: str, number: int) -> None:
        group = self._group
        is_starred = self._is_starred
        self._is_starred = word == "*"
        if self._to_skip and word != "u":
            self._to_skip -= 1
            if word not in ("par", "line", "cell"):  # some writers leave the fallback out
                return
        if word in _CHARACTERS:
            self._write(_CHARACTERS[word])
            if word == "par" and not group.in_table:
                self._start_cell()
        elif word == "u":
            self._write(in_font(chr(number % 0x10000), self._font_name() if number % 0x10000 >= 0xF000 else ""))
            self._to_skip = group.fallback_length
        elif word in ("cell", "nestcell"):
            self._end_cell()
        elif word in ("row", "nestrow"):
            self._end_line()
            self._start_cell()
        elif not (self._set_format(word, number) or self._set_document(word, number)):
            self._set_destination(word, is_starred)

    def _set_format(self, word: str, number: int) -> bool:
        group = self._group
        if word in _HIDING:
            setattr(group, _HIDING[word], number != 0)
        elif word in ("super", "up", "sub", "nosupersub"):
            group.is_raised = word in ("super", "up") and number != 0
        elif word == "plain":
            group.is_hidden = group.is_struck = group.is_deleted = group.is_raised = False
            group.font = None
        elif word in ("intbl", "pard"):
            group.in_table = word == "intbl"
        elif word == "trowd":
            self._start_cell()
        elif word == "f":
            group.font = number
        elif word == "uc":
            group.fallback_length = max(0, number)
        else:
            return False
        return True

    def _set_document(self, word: str, number: int) -> bool:
        if word == "rtf" and self._texts["body"]:
            self._end_line()
            self._start_cell()
        elif word == "ansicpg":
            self._code_page = _known_codec(number)
        elif word in _CODE_PAGES:
            self._code_page = _CODE_PAGES[word]
        elif word == "deff":
            self._default_font = number
        elif word == "fcharset" and number in _FONT_CHARSETS:
            self._font_code_pages[self._group.font] = _FONT_CHARSETS[number]
        elif word in ("fftype", "ffres", "ffdefres"):
            self._form[word] = number
        else:
            return False
        return True

    def _set_destination(self, word: str, is_starred: bool) -> None:
        group = self._group
        if group.destination == "skipped":
            return
        if word == "fonttbl":
            group.destination = "fonts"
            self._font_names = {}
        elif word == "fldinst":
            group.destination = "instruction"
        elif word == "formfield":
            group.destination = "form"
            self._form = {}
            self._texts["choice"] = []
        elif word == "ffl":
            group.destination = "choice"
            self._texts["choice"].append("\n")
        elif word in _MARGINS:  # put after the body, so that no sentence is cut in two
            group.destination = "margin"
            self._write("\n")
        elif word in _SKIPPED or (is_starred and word not in _READ_THOUGH_STARRED):
            group.destination = "skipped"

    def _end_form(self) -> None:
        """A check box or a drop-down list keeps its state in its field's instruction, and often shows no result."""
        result = self._form.get("ffres", _NO_RESULT)
        if result == _NO_RESULT:
            result = self._form.get("ffdefres", 0)
        choices = "".join(self._texts["choice"]).split("\n")[1:]
        shown = ""
        if self._form.get("fftype") == _CHECK_BOX:
            shown = box(result == 1)
        elif self._form.get("fftype") == _DROP_DOWN and 0 <= result < len(choices):
            shown = choices[result]
        destination = self._group.destination
        self._group.destination = "body"
        self._write(shown)
        self._group.destination = destination

    def _font(self) -> int | None:
        return self._default_font if self._group.font is None else self._group.font

    def _font_name(self) -> str:
        return self._font_names.get(self._font(), "").partition(";")[0].strip()

    def _write_text(self, text: str) -> None:
        if self._to_skip:
            skipped = min(self._to_skip, len(text))
            self._to_skip -= skipped
            text = text[skipped:]
        if self._group.destination == "fonts":
            self._font_names[self._group.font] = self._font_names.get(self._group.font, "")[:64] + text
        else:
            self._write(in_font(text, self._font_name()))

    def _write_bytes(self, content: bytes) -> None:
        skipped = min(self._to_skip, len(content))
        self._to_skip -= skipped
        code_page = self._font_code_pages.get(self._font(), self._code_page)
        self._write_text(content[skipped:].decode(code_page, "replace"))

    def _write(self, text: str) -> None:
        group = self._group
        pieces = self._texts.get(group.destination)
        if pieces is None or not text or group.is_hidden or group.is_deleted:
            return
        if group.is_struck and text != "\n":
            return
        if group.is_raised and group.destination == "body" and len(self._raised) < 20:
            self._raised += text
            return
        if self._raised:
            self._end_superscript()
        pieces.append(text)

    def _end_superscript(self) -> None:
        body = self._texts["body"]
        if self._raised:
            body.append(superscript(body[-1] if body else "", self._raised))
        self._raised = ""

    def _start_cell(self) -> None:
        if self._group.destination == "body":
            self._cell_start = len(self._texts["body"])

    def _end_cell(self) -> None:
        """The tab is written whatever the format of the cell's last character."""
        self._end_superscript()
        pieces = self._texts.get(self._group.destination, [])
        if self._group.destination == "body" and len(pieces) - self._cell_start <= LONGEST_VALUE:
            pieces[self._cell_start :] = [cell_text("".join(pieces[self._cell_start :]))]
        pieces.append("\t")
        self._start_cell()

    def _end_line(self) -> None:
        self._end_superscript()
        pieces = self._texts.get(self._group.destination, [])
        if pieces and pieces[-1] in ("\n", "\t"):
            pieces.pop()
        pieces.append("\n")


def _known_codec(code_page: int) -> str:
    name = {10000: "mac_roman", 28591: "latin-1", 28605: "iso8859-15"}.get(code_page, f"cp{code_page}")
    try:
        return codecs.lookup(name).name
    except LookupError:  # such as 0, the writer's own
        return "cp1252"
