from datetime import date

import pytest

from recipe_adapters.errors import RecipeError
from recipe_adapters.sources.n2c2 import read_tags

SOURCE = "notes: {source: train, format: n2c2}"
FIRST = "Record date: 2091-03-04\n\nBP < 120 & café\n**********\nPlan"


def patient(*records, tags='<ABDOMINAL met="met" /><MI-6MOS met="not met" />'):
    text = "".join(f"\n\n{record}\n\n{'*' * 100}\n" for record in records)
    body = f"<TEXT><![CDATA[{text}]]></TEXT><TAGS>{tags}</TAGS>"
    return f'<?xml version="1.0" encoding="UTF-8" ?>\n<PatientMatching>{body}</PatientMatching>'


def test_each_record_is_a_note(read):
    files = {"train/007.xml": patient(FIRST, "Record date: 2092-01-02\nWell."), "train/8.XML": patient("Undated.")}
    found = read(files | {"train/SECRET.pdf": "x"}, SOURCE, language="en")
    assert [(row["person_id"], row["note_id"], row["note_date"]) for row in found.rows] == [
        ("007", "007-1", date(2091, 3, 4)),
        ("007", "007-2", date(2092, 1, 2)),
        ("8", "8-1", None),
    ]
    assert found.rows[0]["text"] == FIRST
    assert ("skipped-files", "warning") in found.codes


def test_windows_files_give_the_same_notes(read):
    found = read({"train/1.xml": patient(FIRST).replace("\n", "\r\n").encode("utf-8-sig")}, SOURCE)
    assert [row["text"] for row in found.rows] == [FIRST]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (patient("SECRET")[:-30], "invalid-xml"),
        ("", "invalid-xml"),
        ('<!DOCTYPE a [<!ENTITY b "SECRET">]><a><TEXT>&b;</TEXT></a>', "invalid-xml"),
        ("<SECRET/>", "not-n2c2"),
        (patient(), "empty-file"),
    ],
)
def test_a_bad_file_is_reported_without_its_name(read, content, code):
    found = read({"train/SECRET.xml": content, "train/ok.xml": patient(FIRST)}, SOURCE)
    assert [row["person_id"] for row in found.rows] == ["ok"]
    assert (code, "error") in found.codes


def test_tags(tmp_path):
    (tmp_path / "007.xml").write_text(patient("Well."))
    (tmp_path / "._007.xml").write_bytes(b"\0")
    assert read_tags(tmp_path) == [("007", "ABDOMINAL", "met"), ("007", "MI-6MOS", "not met")]


@pytest.mark.parametrize("tags", ["", '<A met="SECRET" />', '<A met="met" /><A met="not met" />', "<A"])
def test_bad_tags_are_refused(tmp_path, tags):
    with pytest.raises(RecipeError, match=r"no \.xml file"):
        read_tags(tmp_path)
    (tmp_path / "SECRET.xml").write_text(patient("Well.", tags=tags))
    with pytest.raises(RecipeError, match="file 1: ") as raised:
        read_tags(tmp_path)
    assert "SECRET" not in str(raised.value)
