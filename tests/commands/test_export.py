import csv
import shutil
import zipfile

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from python_calamine import CalamineWorkbook

import recipe
from recipe.exports import xlsx

# OMOP CDM 5.4
NOTE_NLP = """note_nlp_id integer PRIMARY KEY, note_id integer NOT NULL, section_concept_id integer,
snippet varchar(250), "offset" varchar(50), lexical_variant varchar(250) NOT NULL, note_nlp_concept_id integer,
note_nlp_source_concept_id integer, nlp_system varchar(250), nlp_date date NOT NULL, nlp_datetime timestamp,
term_exists varchar(1), term_temporal varchar(50), term_modifiers varchar(2000)"""

TEXTS = {
    "1": '=😀 "Exérèse"\0\n\\.\n' + "word " * 80 + "Biopsy was done on 03/14/2020. Seen in clinic on 05/20/2020.",
    "2": "Her mother had a core biopsy on 03/15/2020. Seen in clinic on 05/20/2020.",
    "3": "Biopsy will be done on 06/16/2021. Seen in clinic on 05/20/2020.",
}


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def predicted(clinic, trained):
    clinic.notes, clinic.site["events"] = [(f"p{n}", n, "2021-03-01", text, "") for n, text in TEXTS.items()], []
    return recipe.predict(clinic.write(), trained.run.folder / "model", clinic.folder / "out").folder


def test_note_nlp_quotes_the_notes_and_tells_what_did_not_happen(predicted):
    mentions = pq.read_table(predicted / "mentions.parquet")  # the tiny model was never taught plans or relatives
    scores = pc.if_else(pc.or_(mentions["planned"], mentions["family"]), 0.9, mentions["p_biopsy"])
    pq.write_table(mentions.drop_columns("p_biopsy").append_column("p_biopsy", scores), predicted / "mentions.parquet")
    done = recipe.export(predicted, "omop")
    rows = rows_of(done.path)
    assert (done.rows, done.note_ids, predicted in done.path.parents) == (len(rows), None, False)
    assert list(rows[0]) == [column.split()[0].strip('"') for column in NOTE_NLP.split(",")]
    for row in rows:
        assert TEXTS[row["note_id"]][int(row["offset"]) :].startswith(row["lexical_variant"])
        assert row["lexical_variant"] in row["snippet"]
    biopsies = [(r["note_id"], r["term_exists"], r["term_temporal"]) for r in rows if "=biopsy;" in r["term_modifiers"]]
    assert biopsies == [("1", "Y", "past"), ("2", "N", "past"), ("3", "N", "future")]


def test_text_ids_get_numbers_and_every_result_of_the_text_is_there(trained, tmp_path):
    done = recipe.export(trained.run.folder, "omop", out=tmp_path)
    ids = {row["note_id"]: row["note_source_value"] for row in rows_of(done.note_ids)}
    assert all(int(number) < 0 for number in ids)
    exported = {(ids[row["note_id"]], row["offset"]) for row in rows_of(done.path)}
    results = {(row["note_id"], row["start"]) for row in rows_of(trained.run.results) if row["source"] != "table"}
    assert exported == results


def test_a_changed_note_is_noticed_and_loses_no_earlier_export(predicted, clinic):
    before = recipe.export(predicted, "omop").path
    content = before.read_bytes()
    with pytest.raises(recipe.ConfigError, match="--overwrite"):
        recipe.export(predicted, "omop")
    copy = shutil.copytree(clinic.folder, clinic.folder.with_name("copy"))
    clinic.notes[1] = ("p2", "2", "2021-03-01", TEXTS["2"].replace("mother", "sister"), "")
    clinic.write()
    with pytest.raises(recipe.RecipeError, match="changed since the run"):
        recipe.export(predicted, "omop", overwrite=True)
    assert [path.read_bytes() for path in before.parent.iterdir()] == [content]
    assert recipe.export(predicted, "omop", site=copy / "site.yaml", overwrite=True).path.read_bytes() == content


@pytest.mark.services
def test_note_nlp_loads_into_postgresql(predicted, trained, postgres_url, tmp_path):
    import psycopg

    for done in (recipe.export(predicted, "omop"), recipe.export(trained.run.folder, "omop", out=tmp_path / "other")):
        with psycopg.connect(postgres_url.replace("+psycopg", "")) as database:
            database.execute(f"CREATE TEMPORARY TABLE note_nlp ({NOTE_NLP})")
            with database.cursor().copy("COPY note_nlp FROM STDIN (FORMAT csv, HEADER match)") as copy:
                copy.write(done.path.read_bytes())
            assert database.execute("SELECT count(term_exists::boolean) FROM note_nlp").fetchone() == (done.rows,)


def test_a_workbook_keeps_text_as_text_and_spills_onto_more_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "ROWS_PER_SHEET", 3)
    ids = ["=1+1", "00123", "{=A1}", "http://a.b", "<r></r></is><f>1</f><is><r></r>", "1E10", "2020-03"]
    pq.write_table(pa.table({"person_id": ids, "confidence": [0.5] * 7}), tmp_path / "results.parquet")
    assert xlsx.write_workbook([tmp_path / "results.parquet"], tmp_path / "out.xlsx") == 7
    book = CalamineWorkbook.from_path(tmp_path / "out.xlsx")
    assert book.sheet_names == ["results", "results 2", "results 3"]
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]
    assert [row for sheet in sheets for row in sheet[1:]] == [[person, 0.5] for person in ids]
    with zipfile.ZipFile(tmp_path / "out.xlsx") as parts:
        assert not any(b"<f>" in parts.read(name) for name in parts.namelist())


def test_the_command_writes_every_result(trained, cli, tmp_path):
    assert cli("export", trained.run.folder, "--format", "xlsx", "--out", tmp_path).returncode == 0
    book = CalamineWorkbook.from_path(tmp_path / "results.xlsx")
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[:3] for row in rows[1:]] == [list(row.values())[:3] for row in rows_of(trained.run.results)]
    assert cli("export", trained.run.folder, "--format", "pdf").returncode == 2
