import gzip
import io
import json
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from recipe_adapters.rows import BATCH_BYTES
from recipe_adapters.schema import NOTES

TEXT = ' Exérèse; "oui",\r\nsuite '
CSV = 'person_id,note_id,note_date,text\n007,1,2020-03-12," Exérèse; ""oui"",\r\nsuite "\n008,2,,Rien\n'
RECORDS = [
    {"person_id": "007", "note_id": 1, "note_date": date(2020, 3, 12), "text": TEXT},
    {"person_id": "008", "note_id": 2, "note_date": None, "text": "Rien"},
]
EXPECTED = [row | {"note_id": str(row["note_id"]), "note_type": None, "date_order": "dmy"} for row in RECORDS]
JSONL = "".join(json.dumps(row, default=str) + "\n" for row in RECORDS)
HEADER = "person_id,note_id,text\n"


def parquet(columns, metadata=None, **options):
    file = io.BytesIO()
    pq.write_table(pa.table(columns, metadata=metadata), file, **options)
    return file.getvalue()


def separated(separator):
    return CSV.replace(",", separator).replace(f'""{separator}', '"",')


PARQUET = parquet({key: [row[key] for row in RECORDS] for key in RECORDS[0]})
SAME = {
    "clean.csv": CSV,
    "semicolons.csv": separated(";"),
    "spaced.csv": separated(", "),
    "tabs.tsv": separated("\t"),
    "declared.csv": "sep=^\n" + separated("^"),
    "excel.txt": separated("\t").encode("utf-16"),
    "bom.csv": CSV.encode("utf-8-sig"),
    "windows.csv": CSV.encode("cp1252"),
    "zipped.csv.gz": gzip.compress(CSV.encode()),
    "titled.csv": 'Export "du jour\n\n' + CSV + "\n,,,\n",
    "header.CSV": CSV.replace("person_id,note_id", " Person ID ,NOTE_ID"),
    "nulls.csv": CSV.replace(",,", ",NULL,").replace("008", " 008 "),
    "trailing.csv": CSV.replace('"\n', '",\n').replace("Rien", "Rien,"),
    "joined.csv": CSV.replace("008", "person_id,note_id,note_date,text\n008"),
    "clean.jsonl": JSONL,
    "floats.ndjson": JSONL.replace('"note_id": 1', '"NOTE_ID": 1.0') + "\n",
    "clean.parquet": PARQUET,
}


@pytest.mark.parametrize("name", SAME)
def test_every_way_of_saving_gives_the_same_notes(read, name):
    result = read({name: SAME[name]}, f"notes: {name}")
    assert (result.rows, result.problems) == (EXPECTED, [])
    assert result.batches[0].schema == NOTES


def test_an_accent_that_first_appears_late(read):
    content = (HEADER + f"1,1,{'a' * 300_000}\n2,2,exérèse\n").encode("cp1252")
    assert read({"notes.csv": content}).rows[1]["text"] == "exérèse"


BROKEN = [
    ("a.csv", "", "empty-file"),
    ("a.jsonl", "\n", "empty-file"),
    ("a.parquet", "", "empty-file"),
    ("a.csv", HEADER, "no-rows"),
    ("a.csv", HEADER + '1,1,"SECRET\n2,2,"b"\n', "broken-quote"),
    ("a.csv", HEADER + '1,1,"SECRET', "broken-quote"),
    ("a.csv", HEADER + "1,1,a\n2,2,b\n3,SECRET", "cut-file"),
    ("a.csv.gz", gzip.compress(CSV.encode())[:-12], "cut-file"),
    ("a.jsonl", JSONL + '{"text": "SECRET', "cut-file"),
    ("a.parquet", PARQUET[:-20], "cut-file"),
    ("a.json", json.dumps(RECORDS, default=str, indent=1), "not-json-lines"),
    ("a.csv", "1,2,text SECRET\n", "missing-column"),
    ("a.jsonl", '{"person_id": 1, "note_id": 1, "body": "SECRET"}', "missing-column"),
    ("a.csv", "person_id,note_id,text,text\n1,1,a,b\n", "duplicate-column"),
    ("a.csv", CSV.encode() + b"9,9,,a\n" * 20_000 + b"3,3,,SECRET\xe9\n", "wrong-encoding"),
    ("a.parquet", parquet({"person_id": [1], "note_id": [1], "text": [["SECRET"]]}), "not-text"),
    (
        "a.parquet",
        parquet({"person_id": [1], "note_id": [1], "text": pa.array([b"SECRET\xe9"]).view(pa.string())}),
        "wrong-encoding",
    ),
    ("a.xls", "SECRET", "unknown-format"),
]


@pytest.mark.parametrize(("name", "content", "code"), BROKEN, ids=[f"{name}-{code}" for name, _, code in BROKEN])
def test_a_broken_file_is_an_error_and_the_next_source_is_read(read, name, content, code):
    result = read({name: content, "good.csv": CSV}, f"notes: [{name}, good.csv]")
    assert {found for found, severity in result.codes if severity == "error"} == {code}
    assert result.rows[-2:] == EXPECTED


def test_a_missing_file_or_column_points_at_the_site_file(read, tmp_path):
    settings = "notes:\n  - source: export.csv\n    columns: {text: TEXT}\n  - source: exprt.csv"
    result = read({"export.csv": "person_id,note_id,TEXTE\n"}, settings)
    assert [str(problem).removeprefix(f"{tmp_path / 'site.yaml'}, ") for problem in result.problems] == [
        'line 6: notes[1].columns.text is "TEXT", which export.csv does not have. Did you mean "TEXTE"?',
        'line 7: notes[2].source is "exprt.csv", where there is no file to read. Did you mean "export.csv"?',
    ]


def test_a_broken_quote_gives_its_row(read):
    result = read({"notes.csv": HEADER + '1,1,"a\nb"\n' * 40 + '2,2,"c\n3,3,"d"\n'})
    assert [problem.place for problem in result.problems] == ["notes.csv, row 42"]


def test_an_export_without_quoting(read):
    result = read({"a.csv": HEADER + '1,1,"Mal" au dos\n'}, "notes: {source: a.csv, quoted: no}")
    assert result.rows[0]["text"] == '"Mal" au dos'


@pytest.mark.parametrize(("source", "codes"), [("parts", [("skipped-files", "warning")]), ("parts/[ab].*", [])])
def test_folders_and_globs(read, source, codes):
    files = {"parts/a.csv": CSV, "parts/b.parquet": PARQUET, "parts/_SUCCESS": "", "parts/readme.txt": "x"}
    result = read(files, f"notes: '{source}'")
    assert (result.rows, result.codes) == (EXPECTED * 2, codes)


def test_bad_json_lines_are_set_aside(read):
    bad = 'SECRET\n{"text": ["SECRET"]}\n{"person_id": 1, "note_id": 1, "text": "\\ud83d"}\n'
    result = read({"a.jsonl": JSONL * 3 + bad}, "notes: a.jsonl")
    assert (result.counts.read, result.counts.reasons) == (9, {"invalid-json": 1, "not-text": 2})


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (pa.array([123456789012345678]), "123456789012345678"),
        (pa.array([123456789012345.0]), "123456789012345"),
        (pa.array([Decimal("120.00")]), "120"),
        (pa.array(["007"]).dictionary_encode(), "007"),
        (pa.array(["007"], pa.large_string()), "007"),
    ],
)
def test_typed_ids_become_their_digits(read, ids, expected):
    result = read({"a.parquet": parquet({"person_id": ids})}, "persons: a.parquet", "persons")
    assert result.rows == [{"person_id": expected, "birth_date": None, "sex": None}]


@pytest.mark.parametrize("by_spark", [False, True])
def test_a_stored_time_takes_the_sites_day(read, by_spark):
    columns = {"person_id": [1], "birth_date": [datetime(2021, 6, 30, 22, 30, tzinfo=UTC)]}
    spark = {"org.apache.spark.version": "4"}
    file = parquet(columns, spark, use_deprecated_int96_timestamps=True) if by_spark else parquet(columns)
    result = read({"a.parquet": file}, "persons: a.parquet\ntimezone: Europe/Paris", "persons")
    assert (result.rows[0]["birth_date"], result.problems) == ("2021-07-01", [])


@pytest.mark.parametrize("name", ["a.csv", "a.parquet"])
def test_batches_are_bounded_in_bytes(read, name):
    text = "a" * 200_000
    columns = {"person_id": [1] * 100, "note_id": [1] * 100, "text": [text] * 100}
    result = read({name: HEADER + f"1,1,{text}\n" * 100 if name == "a.csv" else parquet(columns)}, f"notes: {name}")
    assert len(result.rows) == 100
    assert max(batch.nbytes for batch in result.batches) <= 2 * BATCH_BYTES
