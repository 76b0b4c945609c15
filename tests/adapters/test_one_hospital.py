"""One small hospital, written in every format, gives the same notes, events and persons."""

import base64
import csv
import gzip
import html
import json
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sqlalchemy as sa
import xlsxwriter

from recipe_adapters.reading import Reading
from recipe_adapters.site import load_site

FIELDS = {
    "notes": ("person_id", "note_id", "note_date", "note_type", "text"),
    "events": ("person_id", "code", "event_date"),
    "persons": ("person_id", "birth_date", "sex"),
}
ROWS = {
    "notes": [
        ("007", "n1", "2020-03-20", "CR", 'Exérèse le 12/03/2020; "marges" < 1 mm.\nÀ revoir, cœur sain.'),
        ("007", "n2", "2020-06-02", "LETTRE", "=Pas de récidive"),
        ("123456789012345678", "n3", "2021-11-09", "CR", "Biopsie 🙂 le 2 novembre"),
    ],
    "events": [("007", "QEHA001", "2020-03-12"), ("123456789012345678", "QEHB002", "2021-11-02")],
    "persons": [("007", "1961-04-09", "female"), ("123456789012345678", "1950-12-31", "male")],
}
UNMAPPED = ("007", "ZBQK002", "2020-03-18")
TABLES = {
    name: [dict(zip(FIELDS[name], row, strict=True)) for row in rows + ([UNMAPPED] if name == "events" else [])]
    for name, rows in ROWS.items()
}
OMOP = {
    "NOTE": [
        {"person_id": person, "note_id": note, "note_date": day, "note_source_value": kind, "note_text": text}
        for person, note, day, kind, text in ROWS["notes"]
    ],
    "PROCEDURE_OCCURRENCE": [
        {"person_id": person, "procedure_concept_id": "0", "procedure_source_value": code, "procedure_date": day}
        for person, code, day in [*ROWS["events"], UNMAPPED]
    ],
    "PERSON": [
        dict(zip(("year_of_birth", "month_of_birth", "day_of_birth"), map(int, born.split("-")), strict=True))
        | {"person_id": person, "gender_concept_id": 8532 if sex == "female" else 8507}
        for person, born, sex in ROWS["persons"]
    ],
}


def typed(rows):
    return [{key: date.fromisoformat(cell) if "_date" in key else cell for key, cell in row.items()} for row in rows]


def write_csv(path, rows, separator=","):
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)


def write_xlsx(path, rows):
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False, "default_date_format": "dd/mm/yyyy"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([rows[0].keys(), *(row.values() for row in typed(rows))]):
            sheet.write_row(number, 0, row)


WRITERS = {
    "csv": write_csv,
    "tsv.gz": lambda path, rows: write_csv(path, rows, "\t"),
    "xlsx": write_xlsx,
    "jsonl": lambda path, rows: path.write_text("\n".join(map(json.dumps, rows))),
    "parquet": lambda path, rows: pq.write_table(pa.Table.from_pylist(typed(rows)), path),
}


def as_files(folder, extension="csv"):
    for name, rows in TABLES.items():
        WRITERS[extension](folder / f"{name}.{extension}", rows)
    return {name: {"source": f"{name}.{extension}"} for name in TABLES}


def into_database(url, tables, schema=None):
    kinds = {date: sa.Date, int: sa.Integer, str: sa.Text}
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        if schema:
            connection.execute(sa.schema.CreateSchema(schema))
        for name, rows in ((name.lower(), typed(rows)) for name, rows in tables.items()):
            columns = (sa.Column(key, kinds[type(cell)]) for key, cell in rows[0].items())
            table = sa.Table(name, sa.MetaData(), *columns, schema=schema)
            table.create(connection)
            connection.execute(table.insert(), rows)


def resources():
    for person, born, sex in ROWS["persons"]:
        yield {"resourceType": "Patient", "id": person, "birthDate": born, "gender": sex}
    for person, note, day, kind, text in ROWS["notes"]:
        attachment = {"contentType": "text/plain; charset=utf-8", "data": base64.b64encode(text.encode()).decode()}
        yield {
            "resourceType": "DocumentReference",
            "id": note,
            "subject": {"reference": f"Patient/{person}"},
            "date": f"{day}T10:00:00+01:00",
            "type": {"coding": [{"code": kind}]},
            "content": [{"attachment": attachment}],
        }
    for person, code, day in [*ROWS["events"], UNMAPPED]:
        yield {
            "resourceType": "Procedure",
            "subject": {"reference": f"Patient/{person}"},
            "code": {"coding": [{"code": code}]},
            "performedDateTime": day,
        }


@pytest.fixture
def check(tmp_path):
    def check(sources):
        events = sources["events"] | {"codes": {"biopsy": ["QEH*"]}}
        settings = {"site": "a", "recipe": "r", "language": "fr", "timezone": "Europe/Paris"}
        (tmp_path / "site.yaml").write_text(json.dumps(settings | sources | {"events": events}))
        reading = Reading(load_site(tmp_path / "site.yaml"))
        found = {name: [row for batch in getattr(reading, name)() for row in batch.to_pylist()] for name in ROWS}
        assert reading.problems == []
        assert {name: [tuple(str(row[f]) for f in FIELDS[name]) for row in found[name]] for name in ROWS} == ROWS
        assert {row["event_type"] for row in found["events"]} == {"biopsy"}
        assert reading.counts["events"].reasons == {"unmapped-code": 1}

    return check


@pytest.mark.parametrize("extension", WRITERS)
def test_tables(tmp_path, check, extension):
    check(as_files(tmp_path, extension))


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize("extension", ["txt", "html", "docx"])
def test_documents(tmp_path, check, docx, extension, indexed):
    index = []
    for row in TABLES["notes"]:
        name = "{person_id}/{note_date}_{note_type}_{note_id}.".format(**row) + extension
        lines = [html.escape(line) for line in row["text"].split("\n")]
        content = {
            "txt": row["text"].encode(),
            "html": "".join(f"<p>{line}</p>" for line in lines).encode(),
            "docx": docx("".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)),
        }
        (tmp_path / "documents" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "documents" / name).write_bytes(content[extension])
        index.append(row | {"text": name})
    write_csv(tmp_path / "index.csv", index)
    by_path = {"source": "documents", "path_pattern": "{person_id}/{note_date}_{note_type}_{note_id}"}
    check(as_files(tmp_path) | {"notes": {"source": "index.csv", "documents_in": "documents"} if indexed else by_path})


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def database(request, tmp_path, monkeypatch):
    """Loads tables, and returns the keys of a source that reads them."""
    is_sqlite = request.param == "sqlite"
    url = f"sqlite:///{tmp_path}/a.db" if is_sqlite else request.getfixturevalue("postgres_url")
    schema = None if is_sqlite else tmp_path.name
    monkeypatch.setenv("HOSPITAL_URL", url)

    def load(tables):
        into_database(url, tables, schema)
        return {"database": "HOSPITAL_URL", "database_schema": schema}

    return load


def test_database(check, database):
    source = database(TABLES)
    query = f"SELECT * FROM {source['database_schema'] or 'main'}.events WHERE code NOT LIKE ':x%';"
    check({name: source | {"table": name.upper()} for name in TABLES} | {"events": source | {"query": query}})


def test_omop_database(check, database):
    check(dict.fromkeys(TABLES, database(OMOP) | {"format": "omop"}))


@pytest.mark.parametrize("extension", ["csv", "parquet"])
def test_omop_files(tmp_path, check, extension):
    (tmp_path / "cdm").mkdir()
    for name, rows in (OMOP | {"NOTE_NLP": [{"note_nlp_id": 1}]}).items():
        WRITERS[extension](tmp_path / "cdm" / f"{name}.{extension}", rows)
    check({name: {"source": "cdm", "format": "omop"} for name in TABLES})


@pytest.mark.parametrize("name", ["all.ndjson", "bundle.json"])
def test_fhir(tmp_path, check, name):
    bundle = {"resourceType": "Bundle", "entry": [{"resource": resource} for resource in resources()]}
    (tmp_path / "all.ndjson").write_text("\n".join(map(json.dumps, resources())))
    (tmp_path / "bundle.json").write_text(json.dumps(bundle, indent=1))
    check({table: {"source": name, "format": "fhir"} for table in TABLES})


def test_adapter(tmp_path, check):
    methods = "".join(f"    def {name}(self):\n        yield from {rows!r}\n" for name, rows in TABLES.items())
    (tmp_path / "own.py").write_text(f"class Own:\n{methods}", encoding="utf-8")
    check({name: {"adapter": "own.py:Own"} for name in TABLES})
    assert not (tmp_path / "__pycache__").exists()
