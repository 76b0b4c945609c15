import pytest

from recipe_adapters.problems import shape

NOTES = "person_id,note_id,note_date,text\n"
GOOD = "1,1,12/03/2020,a\n"
EVENTS = "person_id,event_type,event_date,code,value\n"


@pytest.mark.parametrize(("day", "codes"), [("2020-02-30", ["unreadable-date"]), ("9999-12-31", ["placeholder-date"])])
def test_a_column_of_iso_days_is_still_checked(read, day, codes):
    content = f"person_id,event_type,event_date\n1,a,2020-03-12\n2,a,{day}\n"
    assert [code for code, _ in read({"e.csv": content}, "events: e.csv", "events").codes] == codes


def test_every_row_is_accounted_for(read):
    bad = ',2,,SECRET\n3,3,,  \n4,4,,NULL\n5,5,,SECRET,b\n"1,23E+17",6,,a\n'
    bad += "7,7,SECRET,a\n8,8,2020-03,a\n9,9,1900-01-01,a\n"
    result = read({"notes.csv": NOTES + GOOD * 20 + bad})
    assert (result.counts.read, result.counts.used) == (28, 23)
    assert result.counts.reasons == {"missing-value": 1, "empty-text": 2, "wrong-cell-count": 1, "rounded-id": 1}
    assert [str(row["note_date"]) for row in result.rows[-3:]] == ["None", "None", "None"]
    assert {problem.severity for problem in result.problems} == {"warning"}
    assert {
        problem.code: (problem.place.removeprefix("notes.csv, "), problem.count) for problem in result.problems
    } == {
        "missing-value": ("row 22, column person_id", 1),
        "empty-text": ("row 23, column text", 2),
        "wrong-cell-count": ("row 25", 1),
        "rounded-id": ("row 26, column person_id", 1),
        "unreadable-date": ("row 27, column note_date", 1),
        "partial-date": ("row 28, column note_date", 1),
        "placeholder-date": ("row 29, column note_date", 1),
    }


@pytest.mark.parametrize(("good", "bad", "stops"), [(950, 50, False), (949, 51, True), (10, 10, False), (1, 2, True)])
def test_too_many_bad_rows_stop_the_run(read, good, bad, stops):
    result = read({"notes.csv": NOTES + GOOD * good + "2,2,03/25/2020,a\n" * bad})
    assert result.codes == [("swapped-date", "warning")] + [("too-many-bad-rows", "error")] * stops
    assert "shaped 99/99/9999" in str(result.problems[0])


def test_a_note_that_says_none_is_a_note(read):
    assert [row["text"] for row in read({"notes.csv": NOTES + "1,1,,None\n2,2,,N/A\n"}).rows] == ["None", "N/A"]


def test_a_source_overrides_the_date_order(read):
    settings = "notes: {source: a.csv, date_order: MDY, columns: {person_id: ID, note_id: ID}}"
    [row] = read({"a.csv": "ID,note_date,text\n7,12/03/2020,a"}, settings).rows
    assert (row["person_id"], row["note_id"], str(row["note_date"]), row["date_order"]) == (
        "7",
        "7",
        "2020-12-03",
        "mdy",
    )


def test_an_empty_date_in_a_wide_export_is_no_event(read):
    settings = "events: {source: a.csv, event_type: death, complete: yes, columns: {event_date: DIED}}"
    result = read({"a.csv": "person_id,DIED\n" + "1,\n" * 99 + "2,03/2020\n"}, settings, "events")
    assert [(row["event_type"], row["event_date"]) for row in result.rows] == [("death", "2020-03")]
    assert (result.counts.reasons, result.problems) == ({"empty-date": 99}, [])
    assert result.reading.complete_event_types == {"death"}


def test_empty_dates_do_not_dilute_unreadable_ones(read):
    content = "person_id,event_date\n" + "1,\n" * 999 + "2,SECRET\n" * 3 + "3,2020\n"
    result = read({"a.csv": content}, "events: {source: a.csv, event_type: death}", "events")
    assert ("too-many-bad-rows", "error") in result.codes


def test_labels_are_tidied_and_complete_types_collected(read):
    files = {
        "a.csv": EVENTS + "1, exe\u0301re\u0300se\xa0,2020,NA,NA\n",
        "b.csv": EVENTS + "1,other,2020,250.00,none\n",
    }
    result = read(files, "events: [{source: a.csv, complete: true}, b.csv]", "events")
    assert [(row["code"], row["value"]) for row in result.rows] == [("NA", None), ("250.00", "none")]
    assert result.reading.complete_event_types == {"exérèse"}


@pytest.mark.parametrize(
    ("language", "cell", "value", "codes"),
    [
        ("fr", "1,234", "1.234", []),
        ("fr", "< 0,5", "< 0.5", []),
        ("fr", "\u22121\u202f234,5", "-1234.5", []),
        ("fr", "1.234,5", "1234.5", []),
        ("fr", "oui, 2", "oui, 2", []),
        ("en", "1,234.5", "1234.5", []),
        ("en", "1,234", "1,234", [("ambiguous-number", "warning")]),
    ],
)
def test_decimal_commas(read, language, cell, value, codes):
    result = read({"a.csv": f'{EVENTS}1,lab,2020,,"{cell}"\n'}, "events: a.csv", "events", language)
    assert (result.rows[0]["value"], result.codes) == (value, codes)


@pytest.mark.parametrize(
    ("zone", "day", "codes"), [("Europe/Paris", "2021-07-01", []), ("", "2021-06-30", [("no-timezone", "warning")])]
)
def test_a_zoned_time(read, zone, day, codes):
    result = read({"a.csv": NOTES + "1,1,2021-06-30T22:30:00Z,a"}, f"notes: a.csv\ntimezone: {zone}")
    assert (str(result.rows[0]["note_date"]), result.codes) == (day, codes)


def test_patient_lists_and_reading_twice(read):
    files = {"notes.csv": NOTES + GOOD, "list.csv": "person_id\n007\n\n8\n007"}
    reading = read(files, "notes: notes.csv\npatient_lists: {breast: list.csv}").reading
    list(reading.notes())
    assert (reading.patient_list("breast"), reading.problems, reading.counts["notes"].read) == ({"007", "8"}, [], 1)
    assert reading.patient_list("brest") == set()
    assert str(reading.problems[0]).endswith('line 5: patient_lists has no list named "brest". Did you mean "breast"?')


def test_shape_hides_content():
    assert shape("Émile 12/03 🙂" + "x" * 40) == "Aaaaa 99/99 ?" + "a" * 17 + "..."
