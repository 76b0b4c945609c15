import io
from datetime import date, datetime

import pytest
import xlsxwriter

from recipe_adapters.markup import limits
from recipe_adapters.sources import xlsx

FOLDER = "notes: {source: d, path_pattern: '{person_id}/*'}"
HEADER = ["person_id", "note_id", "note_date", "text"]


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    return content.getvalue()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<style>p{margin:0}</style><p>No angina</p><p>HbA1c &lt; 7%</p>", "No angina\nHbA1c < 7%"),
        ("<table><tr><td>RE<td>+<tr><td>RP</td><td>-</table>a\n <b>b</b><br>c", "RE\t+\nRP\t-\na b\nc"),
        pytest.param("<div>" * 5000 + "deep", "deep", id="deep"),
    ],
)
def test_html(read, markup, text):
    assert [row["text"] for row in read({"d/1/a.html": markup}, FOLDER).rows] == [text]


def test_odd_markup_is_read_or_set_aside(read):
    assert read({"d/1/a.html": "<p>a</p><![SECRET b]>"}, FOLDER).counts.read == 1


def test_docx_keeps_tables_and_insertions_and_drops_deletions(read, docx):
    changes = f"<w:ins>{run('NO ')}</w:ins><w:del><w:r><w:delText>a </w:delText></w:r></w:del>"
    table = f"<w:tbl><w:tr><w:tc><w:p>{run('Grade 2')}</w:p></w:tc></w:tr></w:tbl>"
    body = f"<w:p>{run('has ')}{changes}{run('cancer')}</w:p>{table}"
    assert read({"d/1/a.docx": docx(body)}, FOLDER).rows[0]["text"] == "has NO cancer\nGrade 2"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_encodings(read, encoding):
    text = "Exérèse du sein gauche.\r\nÀ revoir."
    assert read({"d/1/a.txt": text.encode(encoding)}, FOLDER).rows[0]["text"] == text


def test_bad_documents_are_set_aside_without_their_names(read, docx, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 5000)
    files = {f"d/1/{number}.txt": "fine" for number in range(5)}
    files |= {"d/SECRET.txt": "a", "d/1/SECRET.docx": "cut", "d/1/SECRET.odt": "a", "d/1/SECRET.txt": ""}
    found = read(files | {"d/1/SECRET2.docx": docx("<w:p/>" * 1000)}, FOLDER)
    reasons = ["unmatched-path", "cut-file", "skipped-files", "empty-text", "file-too-large"]
    assert (found.counts.used, found.counts.reasons) == (5, dict.fromkeys(reasons, 1))


def test_a_glob_of_documents_and_a_filter_on_the_path(read):
    settings = "notes: {source: d/**/*.txt, path_pattern: '{ward}/{person_id}', where: {ward: onco}}"
    found = read({"d/onco/1.txt": "a", "d/cardio/2.txt": "b", "d/onco/3.html": "c"}, settings)
    assert [(row["person_id"], row["note_id"]) for row in found.rows] == [("1", "onco/1.txt")]


def test_an_index_names_only_files_of_its_folder(read):
    index = "person_id,note_id,text\n1,a,x\\a.txt\n1,b,x/a.txt\n1,c,SECRET.txt\n1,d,../site.txt\n"
    found = read({"i.csv": index, "d/x/a.txt": "a", "site.txt": "b"}, "notes: {source: i.csv, documents_in: d}")
    assert (found.counts.used, found.counts.reasons) == (2, {"missing-document": 2})
    assert found.problems[0].place == "i.csv, row 4"


def test_xlsx_as_people_save_it(read):
    rows = [[], ["Export"], [], [" Person ID", "NOTE_ID", "note_date", "text"]]
    rows += [[123, 1, datetime(2020, 3, 12, 23, 30), "a\r\nb"], [], ["A12", 2, "13/03/2020", 5]]
    rows += [[269054958815780, 3, 43904, "c"], [123456789012345678, 4, None, "d"]]
    found = read({"n.xlsx": workbook(about=[["Read me"]], empty=[], data=rows)}, "notes: n.xlsx")
    assert [(row["person_id"], row["note_date"], row["text"]) for row in found.rows] == [
        ("123", date(2020, 3, 12), "a\r\nb"),
        ("A12", date(2020, 3, 13), "5"),
        ("269054958815780", date(2020, 3, 14), "c"),
    ]
    assert [(problem.code, problem.place) for problem in found.problems] == [
        ("rounded-id", "n.xlsx, row 9, column person_id")
    ]


def test_xlsx_merged_cells_belong_to_every_row(read):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, [None, 1, None, "a"], [None, 2, None, "b"], [8, 3, None, "c"]], 2):
            sheet.write_row(number, 2, row)
        sheet.merge_range("C4:C5", 7)
    assert [row["person_id"] for row in read({"n.xlsx": content.getvalue()}, "notes: n.xlsx").rows] == ["7", "7", "8"]


def test_xlsx_sheets_are_never_guessed(read):
    files = {"n.xlsx": workbook(a=[HEADER, [1, 1, None, "x"]], b=[HEADER, [2, 2, None, "y"]])}
    assert read(files, "notes: n.xlsx").codes == [("several-sheets", "error")]
    assert read(files, "notes: {source: n.xlsx, sheet: B}").rows[0]["text"] == "y"
    assert read(files, "notes: {source: n.xlsx, sheet: c}").codes == [("missing-sheet", "error")]


def test_xlsx_cut_or_too_large(read, monkeypatch):
    content = workbook(a=[HEADER, [1, 1, None, "SECRET"]])
    assert read({"n.xlsx": content[:-200]}, "notes: n.xlsx").codes == [("cut-file", "error")]
    monkeypatch.setattr(xlsx, "MAX_EXPANDED_BYTES", 1000)
    assert read({"n.xlsx": content}, "notes: n.xlsx").codes == [("file-too-large", "error")]


def test_docx_keeps_what_a_reader_sees(read, docx):
    def formatted(text, setting):
        return f"<w:r><w:rPr><w:{setting}/></w:rPr><w:t>{text}</w:t></w:r>"

    runs = [run("4 10"), formatted("9", 'vertAlign w:val="superscript"'), formatted("/L", 'strike w:val="0"')]
    runs += [formatted("struck", "strike"), formatted("hidden", "vanish")]
    assert read({"d/1/a.docx": docx(f"<w:p>{''.join(runs)}</w:p>")}, FOLDER).rows[0]["text"] == "4 10^9/L"
