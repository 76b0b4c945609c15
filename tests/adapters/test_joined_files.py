import io

import pytest
import xlsxwriter

FIRST = "person_id,note_id,text\r\nP1,N1,Rien\r\n"
SAME = {
    "byte order mark": FIRST + "\ufeffperson_id,note_id,text\r\nP2,N2,Toux\r\n",
    "quoted after a mark": FIRST + '\ufeff"person_id","note_id","text"\r\nP2,N2,Toux\r\n',
    "letter case": FIRST + "PERSON_ID,Note Id,TEXT\r\nP2,N2,Toux\r\n",
    "another order": FIRST + "note_id,person_id,text\r\nN2,P2,Toux\r\n",
    "one more column": FIRST + "ward,text,note_id,person_id\r\nA,Toux,N2,P2\r\n",
    "sqlcmd": "person_id,note_id,text\n---------,-------,----\nP1,N1,Rien\nP2,N2,Toux\n\n(2 rows affected)\n",
    "psql": "person_id|note_id|text\n---------+-------+----\nP1|N1|Rien\nP2|N2|Toux\n(2 lignes)",
    "Ctrl-Z": FIRST + "P2,N2,Toux\r\n\x1a",
    "Ctrl-Z after a quote": FIRST + 'P2,N2,"Toux"\x1a',
    "Ctrl-Z between files": FIRST + "\x1anote_id,person_id,text\r\nN2,P2,Toux\x1a",
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_what_is_no_data_is_no_patient(read, name, encoding):
    result = read({"notes.csv": SAME[name].encode(encoding)})
    assert [tuple(row.values())[:3] for row in result.rows] == [("P1", "N1", "Rien"), ("P2", "N2", "Toux")]
    assert (result.problems, result.counts.read) == ([], 2)


def test_an_order_holds_past_the_batch_of_its_header(read):
    content = FIRST + "note_id,person_id,text\n" + "".join(f"N{number},P2,Toux\n" for number in range(40_000))
    assert {row["person_id"] for row in read({"notes.csv": content}).rows} == {"P1", "P2"}


def test_sheets_pasted_below_one_another(read):
    file = io.BytesIO()
    rows = ["person_id note_id text", "P1 N1 Rien", "----- ----- -----", "NOTE_ID PERSON_ID TEXT", "N2 P2 Toux"]
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row.split())
    result = read({"notes.xlsx": file.getvalue()}, "notes: notes.xlsx")
    assert [tuple(row.values())[:3] for row in result.rows] == [("P1", "N1", "Rien"), ("P2", "N2", "Toux")]


def test_a_list_of_patients(read):
    files = {"notes.csv": FIRST, "ids.csv": "person_id\n-----\n1\n\ufeffPERSON_ID\nabc\n(2 rows affected)\n"}
    assert read(files, "notes: notes.csv\npatient_lists: {a: ids.csv}").reading.patient_list("a") == {"1", "abc"}


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (FIRST + "note_id,person_id,ward\nN2,P2,SECRET\n", "missing-column"),
        (FIRST.rstrip() + "note_id,person_id,text\nN2,P2,SECRET\n", "joined-files"),
    ],
)
def test_a_join_that_cannot_be_followed_stops(read, content, code):
    result = read({"notes.csv": content})
    assert result.codes == [(code, "error")]
    assert "N2" not in [row["person_id"] for row in result.rows]
