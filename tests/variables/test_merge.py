"""From a patient's notes to one value."""

import pyarrow.parquet as pq


def test_sources_sides_and_conflicts(ward):
    notes = {
        "addendum": "DIAGNOSIS:\nHER2 negative.\n\nADDENDUM:\nHER2 positive.",
        "letter": [("2023-01-01", "ER negative. Ki-67 20%.", "letter"), ("2023-02-01", "ER positive.", "RCP")],
        "later": [("2023-01-01", "HER2 score 2+.", "pathology"), ("2023-01-09", "HER2 FISH: amplified.", "pathology")],
        "sides": "Left breast cancer: ER positive. Right breast cancer: ER negative.",
        "silent": "Seen today.",
    }
    found = ward.run("breast-pathology", notes, note_types={"meeting": ["RCP"]})
    assert found["addendum"]["her2"] == found["later"]["her2"] == "positive"
    assert (found["letter"]["er"], found["letter"]["ki67"]) == ("positive", "20")
    assert found["sides"] == {"side": "both"}
    columns = ("person_id", "variable", "value", "reported", "reason", "side")
    assert [tuple(row[name] for name in columns) for row in ward.rows("conflicts")] == [
        ("addendum", "her2", "negative", "positive", "better source", ""),
        ("addendum", "her2", "positive", "positive", "better source", ""),
        ("letter", "er", "negative", "positive", "better source", ""),
        ("letter", "er", "positive", "positive", "better source", ""),
        ("sides", "er", "positive", "", "no agreement", "left"),
        ("sides", "er", "negative", "", "no agreement", "right"),
    ]
    assert {row["person_id"]: row["er"] for row in ward.rows("wide")} == dict.fromkeys(notes, "") | {
        "letter": "positive"
    }


def test_neoadjuvant_is_before_the_surgery(ward):
    chemotherapy, surgery = "She started chemotherapy.", "Specimen: left mastectomy."
    notes = {
        "before": [("2022-01-01", chemotherapy), ("2022-06-01", surgery)],
        "after": [("2022-01-01", surgery), ("2022-06-01", chemotherapy)],
        "recalled": [("2022-01-01", chemotherapy), ("2022-06-01", "Mastectomy on 11/03/2021.")],
    }
    found = ward.run("breast-pathology", notes, persons=[("before", "1960-03-01", "F")])
    assert [person for person, own in found.items() if "neoadjuvant" in own] == ["before"]
    persons = pq.read_table(ward.out / "persons.parquet").to_pylist()
    assert persons[1] == {"person_id": "before", "sex": "female", "birth_date": "1960-03-01", "age": 61}
