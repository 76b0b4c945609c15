"""Notes stored as RTF, HTML, escapes or base64, in a column or a BLOB."""

import base64
import gzip
import random
import sqlite3

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from recipe_adapters.markup import limits
from recipe_adapters.markup.cells import decode_notes
from recipe_adapters.markup.decoding import text_of
from recipe_adapters.rows import Rows, SourceError
from recipe_adapters.site import Source
from recipe_adapters.sources.document_text import attachment_text
from tests.adapters import encoders

NOTE = "Antécédents : pas d’AVC.\nHb <10 et CRP >50, R&D {sic}.\n\nCœur normal."
NOISE = random.Random(0).randbytes(600)


def decoded(note, **source):
    """The text of a note between two plain ones, or the code that sets it aside."""
    plain = "A plain note, long enough."
    notes = pa.array(["cut", plain, note, plain], pa.binary() if isinstance(note, bytes) else pa.string())[1:]
    *set_aside, rows = decode_notes(Rows({"text": notes}, [1, 2, 3]), Source(source="a", **source))
    assert all("SECRET" not in row.message and row.place == "row 2" for row in set_aside)
    assert list(rows.numbers) == ([1, 3] if set_aside else [1, 2, 3])
    return set_aside[0].code if set_aside else rows.cells["text"][1].as_py()


@pytest.mark.parametrize(
    "prose",
    [
        "Hb <10 et CRP >50",
        "if a<b and c>d, or p<a and x=3 and y>2",
        "PSA <LOQ>, seen by <NAME> at <ADDRESS> on <DATE>, <TIME>; <B> and <i>",
        "<NAME>Smith</NAME> wrote to <smith@example.org>",
        "R&D, H&P; ER&PR; am&pm; N&V",
        r"Saved in C:\notes\new and on \\server\reports\new.txt",
        r"D:\reports\T\2020\temp",
        r"C:\notes",
        r"C:\My Documents\notes\new",
        r"Dyspnée d\'effort oui\non",
        r"positive\negative, yes\no, left\right, n\v\d, pain r\t fall, no M\R\G",
        "Line one\nand\\neither\nline three",
        "OCR:\nl\\'I\\t1ln \\I'\\ x",
        "NEGATIVE",
        "Negative",
        "Hypercholesterolemia",
        "Cholangiopancreatographieretrogradeendoscopique",
        "Tuberculin/Connaught/C0619AA/ID/LFA/0 previous",
        "Voir_le_compte_rendu_du_Dr_Martin_en_piece_jointe",
        "12345678901234567890123456789012345678901234",
        "-" * 80,
        "  Two  spaces\r\n\r\n\tand a tab \n",
        "",
    ],
)
def test_prose_is_left_alone(prose):
    assert decoded(prose) == prose


@pytest.mark.parametrize("encoding", encoders.IN_A_COLUMN)
def test_every_encoding_gives_the_note_back(encoding):
    written = encoders.IN_A_COLUMN[encoding](NOTE)
    assert decoded(written) == NOTE
    assert decoded(written.encode()) == NOTE
    assert attachment_text(written.encode("utf-16"), "text/plain", None) == NOTE
    assert decoded(written, markup="none") == written


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r"History:\nNo stroke\r\nHb\t12", "History:\nNo stroke\nHb\t12"),
        (r"never had\na stroke", "never had\na stroke"),
        (r"pas de\nanémie", "pas de\nanémie"),
        (r"S:\nno pain\nA:\nangina\nHepatitis C:\nnegative", "S:\nno pain\nA:\nangina\nHepatitis C:\nnegative"),
        (r"See C:\notes\new\nNo stroke", "See C:\\notes\\new\nNo stroke"),
        (r"See C:\\notes\\new.\nSaid \"no\"", 'See C:\\notes\\new.\nSaid "no"'),
        (r"Twice.\\nNo stroke\\r\\nEnd", "Twice.\nNo stroke\nEnd"),
        (r"m\u00e9tastase", "métastase"),
        ("Real\nand escaped.\\nNo stroke", "Real\nand escaped.\nNo stroke"),
        (r"H\T\E\.br\\H\No\N\ stroke\X0D\\X0A\10\S\9\.sp\end", "H&E\nNo stroke\n10^9\n\nend"),
        ("a_x000D_\nb_x000D_c_x000D__x000A_d_x000a_e", "a\nb\nc\nd\ne"),
        ("m&eacute;tastase &#233; &#xE9; &#146; <10\nR&D &notes", "métastase é é ’ <10\nR&D &notes"),
        ("m&amp;eacute;tastase", "métastase"),
        ("&lt;p&gt;m&amp;eacute;tastase&lt;/p&gt;&lt;p&gt;Hb &amp;lt;10&lt;/p&gt;", "métastase\nHb <10"),
        (r"<p>One</p>\r\n<p>Two</p>", "One\nTwo"),
    ],
)
def test_escapes_and_entities(written, text):
    assert decoded(written) == text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Hb <10<br>a<b and c>d\nPSA <LOQ<BR/>\nend <NAME>", "Hb <10\na<b and c>d\nPSA <LOQ\nend <NAME>"),
        ("<p>No\n   stroke</p>\n<p>shows &lt;br&gt;</p>", "No stroke\nshows <br>"),
        ("<p>m&amp;eacute;tastase</p>", "métastase"),
        ("<b>History</b>\nNo stroke", "History\nNo stroke"),
        ("<div>a</div><div><br></div><div>b<br></div><div>c</div>", "a\n\nb\nc"),
        ("<table><tr><td> <p>RE</p> </td><td></td><td><p>+</p></td><tr><th>RP <td>-</table>x", "RE\t\t+\nRP\t-\nx"),
        ("<table><tr><td>Past<td><p>No fever<p>Diabetes</table>", "Past\tNo fever; Diabetes"),
        ("<table><tr><td><h1>History</h1><p>None</table>", "History\nNone"),
        ("Denies:<ul>\n<li>fever<li><p>cough</p></li></ul>End", "Denies:\n- fever\n- cough\nEnd"),
        ("<p><input type=checkbox checked>Smoker<input type='radio'>Diabetes", "[x] Smoker [ ] Diabetes"),
        ('<p>HbA1c<input value="7.2">%<input type="hidden" value="x">', "HbA1c 7.2 %"),
        ("<p>RE<select><option>+<option selected>-</select><textarea>a\nb</textarea>", "RE - a\nb"),
        (
            "4 10<sup>9</sup>/L le 1<sup>er</sup> mars, kg/m<sup>2</sup>, O<sub>2</sub>",
            "4 10^9/L le 1er mars, kg/m², O2",
        ),
        ("<p>a <s>b</s><del>c</del><strike>d</strike><i style='text-decoration: line-through'>e</i> f", "a f"),
        ("<s><p>a</p></s><p hidden>b<p style='DISPLAY:none'>c<p style='visibility: hidden'>d<p>e<!-- f -->", "e"),
        (
            "<style>/* x */ .h, div#k > b {display:none} .h.on{display:block} @media print {p{display:none}}</style>"
            "<p class='x h'>a<div id=k><b>b</b></div><p class='h on'>c<p class=h style='display:block'>d",
            "c\nd",
        ),
        ("<div style='white-space: pre-wrap'>a\nb</div><pre>c\n d</pre>", "a\nb\nc\n d"),
        ("<p class=MsoNormal>Hb <font face=Symbol>&#179;</font> 9<o:p></o:p></p>", "Hb ≥ 9"),
        ('<?xml version="1.0"?><html><head><title/><script>if (a<b) c()</script></head><body>a</body></html>', "a"),
    ],
)
def test_html_keeps_what_a_reader_sees(written, text):
    assert decoded(written) == text


def check_box(state):
    return r"{\field{\*\fldinst{ FORMCHECKBOX }{\*\formfield{\fftype1" + state + r"{\*\ffname A}}}}{\fldrslt}}"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (
            r"m\'e9ta\-stase \u8805? 2\~cm \uc2\u339 oeur {\uc0\u233 t}\u-10179??\u-8704??",
            "métastase ≥ 2\xa0cm œur ét😀",
        ),
        (r"c\u339\'9cur \u233\'e9\'e9", "cœur éé"),
        (r"\ansicpg10000 m\'8eta", "méta"),
        (r"{\fonttbl{\f1\fcharset161 Arial;}{\f2\fcharset2{\*\panose 05}Symbol;}}{\f1\'e1} {\f2\'b3} \'b3", "α ≥ ³"),
        (r"a {\v b}\strike c\strike0 {\deleted d}{\striked1 e}\v f\plain g", "a g"),
        (r"10{\super 9}/L, 10\super 1\b 2\nosupersub /L, 1{\super er} mars", "10^9/L, 10^12/L, 1er mars"),
        (
            r"T\par\trowd\cellx1\cellx2\pard\intbl RE\cell a\par b\cell\row\trowd\intbl RP\cell -\cell\row\pard x",
            "T\nRE\ta b\nRP\t-\nx",
        ),
        (r"a{\pict\wmetafile8 0100ff}{\*\shppict{\pict\bin3 }{\}}{\info{\author B}}b", "ab"),
        (r'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt shown}}', "shown"),
        (check_box(r"\ffres25\ffdefres1") + " A " + check_box(r"\ffres0\ffdefres1") + " B", "[x] A [ ] B"),
        (r"{\field{\*\fldinst{\*\formfield{\fftype2\ffres1{\*\ffl yes}{\*\ffl no}}}}{\fldrslt}}", "no"),
        (r"{\header North\par}No{\footnote Seen} stroke", "No stroke\n\nNorth\n\nSeen"),
        ("wrap\r\nped\\\nnext\\line last", "wrapped\nnext\nlast"),
    ],
)
def test_rtf_keeps_what_a_reader_sees(body, text):
    assert decoded(r"{\rtf1\ansi " + body + "}") == text


@pytest.mark.parametrize(
    "written",
    [
        "\ufeff \r\n{\\rtf1 No\\par AVC}\r\n\0",
        r"{\rtf1 No}{\rtf1 AVC}",
        "No\n{\\rtf1 AVC}",
        r"{\\rtf1 No\\par\r\nAVC}",
        encoders.hl7_escapes(r"{\rtf1 No\par AVC}"),
        r"\pard No\par AVC\par",
        r"{\rtf1\r\nNo\par\nosupersub\nAVC\par\r\n}",
    ],
)
def test_rtf_as_exports_leave_it(written):
    assert decoded(written) == "No\nAVC"


@pytest.mark.parametrize(
    "content",
    [
        NOTE.encode(),
        NOTE.encode("cp1252"),
        NOTE.encode("utf-16-le"),
        gzip.compress(NOTE.encode()),
        encoders.rtf(NOTE).encode(),
        encoders.html_lines(NOTE).encode(),
        encoders.pdf(NOTE),
        encoders.cda(NOTE).encode(),
        encoders.mdm(NOTE).encode(),
    ],
    ids=range(9),
)
def test_bytes_however_they_are_written(content):
    one_line = base64.b64encode(content).decode()
    spellings = [content, one_line, one_line.rstrip("="), f"data:text/plain;base64,{one_line}", f" {one_line}\n"]
    spellings += [encoders.in_base64(content), encoders.backslashes(encoders.in_base64(content))]
    spellings += [f"0x{content.hex().upper()}", f"\\x{content.hex()}", content.hex(), repr(content)]
    assert [decoded(spelling) for spelling in spellings] == [NOTE] * len(spellings)


@pytest.mark.parametrize("note", ["RAS.", "No stroke", "No stroke.", "Pas de métastase", "Diabète sévère"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_short_base64(note, encoding):
    assert decoded(base64.b64encode(note.encode(encoding)).decode()) == note


def test_the_encoding_of_a_file_is_not_that_of_its_base64():
    assert decoded(encoders.in_base64(NOTE), encoding="cp1252") == NOTE
    assert decoded(encoders.in_base64(NOTE.encode("cp1252")), encoding="utf-8") == NOTE


def test_noise_is_never_read_as_prose():
    draw = random.Random(0)
    for size in [*range(40, 140), 5000]:
        noise = draw.randbytes(size)
        for written in (noise, encoders.in_base64(noise), f"0x{noise.hex()}"):
            assert decoded(written) in ("not-text", "wrong-encoding")


@pytest.mark.parametrize(
    ("written", "code"),
    [
        (encoders.rtf("SECRET " * 1000)[:4000], "cut-note"),
        ('<p>SECRET</p><p class="a', "cut-note"),
        (encoders.in_base64(encoders.pdf("SECRET"))[:800], "invalid-base64 cut-file"),
        (encoders.in_base64(b"\x89PNG" + NOISE), "scan-without-text"),
        (b"\xd0\xcf\x11\xe0" + NOISE, "unknown-format"),
        (gzip.compress(NOISE)[:-20], "cut-file"),
        ("%PDF-1.4\n%\ufffd\ufffd SECRET", "not-text"),
        ('<?xml version="1.0"?><report>SECRET</report>', "other-xml"),
        (r"{\rtf1" + "{" * 20_000, "too-deep"),
        ("<div>" * 20_000, "too-deep"),
    ],
    ids=range(10),
)
def test_what_cannot_be_decoded_is_set_aside(written, code):
    assert decoded(written) in code.split()


def test_limits(monkeypatch):
    layered = NOTE
    for _ in range(limits.MAX_LAYERS + 1):
        layered = encoders.in_base64(layered)
    assert decoded(layered) == "too-deep"
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 1000)
    assert decoded(gzip.compress(b"a " * 1000)) == decoded(encoders.rtf("a" * 1000)) == "file-too-large"


def test_a_source_names_its_markup():
    assert decoded(r"yes\no", markup="escaped") == "yes\no"
    assert decoded(r"&lt;br&gt; a.\nB", markup="html") == r"<br> a.\nB"
    assert decoded(r"a<br>b", markup="rtf") == "a<br>b"
    assert decoded(b"<br>\xe9", markup="none", encoding="latin-1") == "<br>é"
    rows = Rows({"text": pa.array(["UkFT", "SECRET words, é"]).dictionary_encode()}, [1, 2])
    refused, kept = decode_notes(rows, Source(source="a", markup="base64"))
    assert (refused.code, kept.cells["text"].to_pylist()) == ("invalid-base64", ["RAS"])


PIECES = ["<", ">", "br", "</b>", "<p>", "&", "amp;", "#233;", "\\", "n", "\\.br\\", "{\\rtf1 ", "}", "\\u", "\\'e9"]
PIECES += ["_x000D_", "Tm8gc3Ryb2tl", "==", "0x", "4e6f", "b'", "'", " ", "\n", "é", "MSH|^~\\&|", "%PDF-1", "<td>"]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@example("\n\n  Tm8gc3Ryb2tlLg==")
def test_the_quick_check_of_a_batch_misses_nothing(note):
    try:
        text = text_of(note)
    except SourceError as error:
        text = error.code
    assert decoded(note) == text


def test_text_is_decoded_once(read):
    files = {"d/1/a.html": "<p>Shows &lt;br&gt;</p>", "d/1/b.txt": encoders.rtf("Shows <br>")}
    rows = read(files, "notes: {source: d, path_pattern: '{person_id}/*'}").rows
    assert [row["text"] for row in rows] == ["Shows <br>"] * 2


def test_blobs_follow_the_encoding(read, tmp_path, monkeypatch):
    blobs = ["Diabète".encode("cp850"), encoders.pdf("Diabète"), None]
    pq.write_table(pa.table({"person_id": ["1"] * 3, "note_id": list("abc"), "text": blobs}), tmp_path / "n.parquet")
    with sqlite3.connect(tmp_path / "n.db") as database:
        database.execute("create table n (person_id, note_id, text)")
        database.executemany("insert into n values (1, ?, ?)", enumerate([*blobs, "Diabète"]))
    monkeypatch.setenv("NOTES", f"sqlite:///{tmp_path / 'n.db'}")
    for source, count in (("source: n.parquet", 2), ("database: NOTES, table: n", 3)):
        rows = read({}, f"notes: {{{source}, encoding: cp850}}").rows
        assert [row["text"] for row in rows] == ["Diabète"] * count


def test_an_xhtml_fragment_after_an_xml_declaration():
    assert text_of('<?xml version="1.0"?><div xmlns="http://www.w3.org/1999/xhtml"><p>RAS</p></div>').strip() == "RAS"


def test_a_source_of_one_scan_is_told_to_run_ocr(read):
    result = read({"d/1.png.txt": b"\x89PNG\r\n"}, "notes: {source: d, path_pattern: '{person_id}'}")
    (error,) = [problem for problem in result.problems if problem.severity == "error"]
    assert "OCR" in error.message
