import csv
import io
import random
import textwrap

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from recipe_adapters import rows_by_note

SPLIT = "notes: {source: 'notes*.csv', columns: {part: LINE}}"
VERSIONED = "notes: {source: 'notes*.csv', columns: {part: LINE, version: V}}"
WORDS = "pas de diabète ni fièvre la patiente opérée présente une douleur thoracique sans récidive depuis mars"


def table(*rows, header=("person_id", "note_id", "LINE", "text", "V", "note_type")):
    file = io.StringIO()
    csv.writer(file).writerows([header, *([*row, *[""] * (len(header) - len(row))] for row in rows)])
    return file.getvalue()


def notes(seed, count=40):
    draw = random.Random(seed)

    def line():
        return " ".join(draw.choices(WORDS.split(), k=draw.randint(2, 12))).capitalize() + "."

    return {str(number): "\n".join(line() for _ in range(draw.randint(1, 15))) for number in range(count)}


def every(width):
    return lambda text: [text[start : start + width] for start in range(0, len(text), width)]


def anywhere(text):
    cuts = sorted(random.Random(text).sample(range(1, len(text)), 3))
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def at_words(**options):
    return lambda text: textwrap.wrap(text, 70, replace_whitespace=False, **options)


def read_split(read, originals, split):
    rows = [("p", note, rank, part) for note, text in originals.items() for rank, part in enumerate(split(text), 1)]
    random.Random(0).shuffle(rows)
    half = len(rows) // 2
    result = read({"notes1.csv": table(*rows[:half]), "notes2.csv": table(*rows[half:])}, SPLIT)
    assert (result.problems, result.counts.set_aside) == ([], 0)
    return {row["note_id"]: row["text"] for row in result.rows}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("split", [every(37), every(255), anywhere, at_words(drop_whitespace=False), str.splitlines])
def test_a_split_note_is_joined_to_the_letter(read, split, seed):
    assert read_split(read, notes(seed), split) == notes(seed)


@pytest.mark.parametrize(
    "split",
    [at_words(), lambda text: map(str.strip, every(41)(text)), lambda text: map(str.rstrip, every(41)(text))],
    ids=["wrapped", "trimmed", "right-trimmed"],
)
def test_spaces_that_the_export_dropped_come_back(read, split):
    joined = read_split(read, notes(0), split)
    assert {note: text.split() for note, text in joined.items()} == {n: t.split() for n, t in notes(0).items()}


def test_notes_stay_whole_across_batches(read, monkeypatch):
    monkeypatch.setattr(rows_by_note, "BATCH_BYTES", 20_000)
    monkeypatch.setattr(rows_by_note, "_FETCHED_ROWS", 16)
    assert read_split(read, notes(0, 300), every(37)) == notes(0, 300)


@pytest.mark.parametrize(
    ("parts", "separator", "text"),
    [
        (["no history of", "diabetes"], "auto", "no history of diabetes"),
        (["no history of ", "diabetes"], "auto", "no history of diabetes"),
        (["no history of", "Diabetes"], "auto", "no history of Diabetes"),
        (["No history of stroke", "Diabetes"], "auto", "No history of stroke\nDiabetes"),
        (["Diabetes: known dia", "betes"], "auto", "Diabetes: known diabetes"),
        (["<p>no history of", "diabetes</p>"], "auto", "no history of diabetes"),
        (["He has dia", "betes now."], "auto", "He has diabetes now."),
        (["Treated for hyper", "tension and diabe", "tes."], "auto", "Treated for hypertension and diabetes."),
        (["No stroke", "Diabetes"], "auto", "No stroke\nDiabetes"),
        (["Tabac :", "NULL", "Alcool : non"], "auto", "Tabac :\n\nAlcool : non"),
        ([r"{\rtf1 pas de fi\'", r"e8vre}"], "auto", "pas de fièvre"),
        (["dia", "betes"], "nothing", "diabetes"),
    ],
)
def test_one_small_note(read, parts, separator, text):
    rows = [("p", "n", rank, part) for rank, part in enumerate(parts)]
    settings = SPLIT.replace("columns", f"part_separator: {separator}, columns")
    assert read({"notes.csv": table(*rows)}, settings).rows[0]["text"].strip() == text


def test_a_few_notes_cut_in_halves(read):
    originals = {"1": "Has diabetes.", "2": "Old infarction today", "3": "Severe hypertension treated"}
    assert read_split(read, originals, lambda text: [text[: len(text) // 2], text[len(text) // 2 :]]) == originals


def test_one_note_in_rtf_does_not_glue_the_words_of_the_others(read):
    rows = [("p", "1", 1, "Patiente suivie pour"), ("p", "1", 2, "diabète"), ("p", "2", 1, r"{\rtf1 RAS}")]
    assert read({"notes.csv": table(*rows)}, SPLIT).rows[0]["text"] == "Patiente suivie pour diabète"


def test_a_blob_cut_inside_an_accent(read):
    content, file = "Exérèse complète".encode(), io.BytesIO()
    parts = [content[start : start + 3] for start in range(0, len(content), 3)]
    ids = ["a"] * len(parts)
    pq.write_table(pa.table({"person_id": ids, "note_id": ids, "LINE": range(len(parts)), "text": parts}), file)
    result = read({"notes.parquet": file.getvalue()}, SPLIT.replace("csv", "parquet"))
    assert result.rows[0]["text"] == "Exérèse complète"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("9", "10"),
        ("", "1"),
        ("v9", "V10"),
        ("1.9", "1.10"),
        ("A", "b"),
        ("28/02/2020 09:00", "01/03/2020 08:00"),
        ("01/03/2020 11:00 AM", "01/03/2020 1:00 PM"),
        ("01MAR2020:09:59:00", "01MAR2020:10:00:00"),
        ("2020-03-01T10:30:00+02:00", "2020-03-01T09:00:00Z"),
        ("43902.25", "43902.5"),
    ],
)
def test_the_last_version_wins_with_all_and_only_its_parts(read, old, new):
    rows = [("p", "n", 1, "pas de ", new), ("p", "n", 2, "diabète", new)]
    rows += [("p", "n", rank, "SECRET ", old) for rank in (1, 2, 3)]
    result = read({"notes.csv": table(*rows)}, VERSIONED)
    assert [row["text"] for row in result.rows] == ["pas de diabète"]
    assert (result.problems, result.counts.reasons) == ([], {"withdrawn-older-version": 1})


def test_filters_see_the_whole_note_and_a_repeated_row_counts_once(read):
    rows = [("p", "n", 2, "b ", "", "letter"), ("p", "n", 1, "a "), ("p", "n", 1, "a "), ("q", "n", 1, "c", "", "x")]
    result = read({"notes.csv": table(*rows)}, SPLIT.replace("columns", "where: {note_type: letter}, columns"))
    assert [(row["text"], row["note_type"]) for row in result.rows] == [("a b ", "letter")]


@pytest.mark.parametrize(
    ("rows", "code", "severity"),
    [
        ([(1, "SECRET", 1), (3, "SECRET", 1)], "missing-part", "warning"),
        ([(2, "SECRET", 1)], "missing-part", "warning"),
        ([(1, "SECRET", 1), ("SECRET", "a", 1)], "unreadable-part", "warning"),
        ([(1, "SECRET", "draft"), (1, "a", "SECRET signed")], "unreadable-version", "warning"),
        ([(1, "SECRET", 1), (1, "a", 1)], "duplicate-part", "error"),
    ],
)
def test_a_note_that_cannot_be_made_whole_is_set_aside(read, rows, code, severity):
    whole = [("p", note, rank, "Rien. ") for note in "ab" for rank in (1, 2)]
    result = read({"notes.csv": table(*whole, *(("p", "n", *row) for row in rows))}, VERSIONED)
    assert ([row["note_id"] for row in result.rows], result.codes) == (["a", "b"], [(code, severity)])
    assert result.problems[0].place == "notes.csv, row 6"


def test_parts_may_be_numbered_by_tens(read):
    assert read({"notes.csv": table(("p", "n", 20, "b"), ("p", "n", 10, "a "))}, SPLIT).rows[0]["text"] == "a b"


def test_a_column_named_part_is_not_taken_unasked(read):
    content = table(("p", "n", "knee", "a"), header=("person_id", "note_id", "part", "text"))
    assert (len(read({"notes.csv": content}).rows), read({"notes.csv": content}).problems) == (1, [])
