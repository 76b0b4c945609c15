import json
from pathlib import Path

import jsonschema
import pytest
import xlsxwriter
import yaml

import recipe
from recipe.synthetic import write_hospitals

ROOT = Path(__file__).parents[2]
NOTE = "She was seen with her son and had a Zanzibarite biopsy of the left breast on {}, without trouble."


def draft(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(text)
    return recipe.init([folder / f"{name}.csv" for name in files], folder / "site.yaml")


def test_the_demo_exports_give_the_same_rows_as_their_own_site_files(tmp_path):
    for site in write_hospitals(tmp_path, 40):
        exports = [path for path in site.parent.glob("*.*") if path != site]
        drafted = recipe.validate(recipe.init(exports, site.parent / "draft.yaml"))
        assert (drafted.ok, drafted.counts) == (True, recipe.validate(site).counts)


def test_a_wide_export_gives_notes_and_events(tmp_path):
    rows = "".join(f'{n},01/25/2001,"{NOTE.format("12/19/00")}",12/19/2000,,\n' for n in range(1000, 1005))
    site = draft(tmp_path, wide="Export of today\nVAERS_ID,RECVDATE,SYMPTOM_TEXT,VAX_DATE,DIED,LAB_DATA\n" + rows)
    found = yaml.safe_load(site.read_text())
    assert (found["language"], found["date_order"], found["events"][0]["event_type"]) == ("en", "mdy", "vaccination")
    columns = {"person_id": "VAERS_ID", "note_id": "VAERS_ID", "text": "SYMPTOM_TEXT", "note_date": "RECVDATE"}
    assert found["notes"] == [{"source": "wide.csv", "columns": columns}]
    assert "Zanzibarite" not in site.read_text()


def test_a_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "biopsies.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["Export"], ["IPP", "Date acte"], ["001", "25/03/2020"]]):
            sheet.write_row(number, 0, row)
    found = yaml.safe_load(recipe.init(tmp_path / "biopsies.xlsx", tmp_path / "site.yaml").read_text())
    columns = {"person_id": "IPP", "event_date": "Date acte"}
    assert found["events"] == [{"source": "biopsies.xlsx", "event_type": "biopsy", "columns": columns}]


def test_what_cannot_be_told_is_left_blank_and_refused(tmp_path):
    notes = f'who,doc id,text\n1,1,"{NOTE.format("03/04/2020")}"\n'
    site = draft(tmp_path, notes=notes, acts="patient_id,date\n1,03/04/2020\n")
    with pytest.raises(recipe.ConfigError) as caught:
        recipe.validate(site)
    blanks = [line.split(": ")[1].split()[0] for line in str(caught.value).splitlines()]
    assert blanks == ["recipe", "date_order", "notes[1].columns.person_id", "events[1].event_type"]


@pytest.mark.parametrize("text", ["P001,Zanzibarite patient,date unknown,2020-01-01\n" * 3, "", "\0\1\2"])
def test_a_file_without_a_header_is_never_quoted(text, tmp_path):
    site = draft(tmp_path, rows=text)
    assert "Zanzibarite" not in site.read_text()
    with pytest.raises(recipe.ConfigError, match="unread_1"):
        recipe.validate(site)


def test_init_never_overwrites(clinic, cli):
    before = clinic.write().read_text()
    done = cli("init", clinic.folder / "notes.csv", "--out", clinic.folder / "site.yaml")
    assert (done.returncode, (clinic.folder / "site.yaml").read_text()) == (2, before)


def fits(kind, content):
    schema = recipe.schema(kind)
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema).is_valid(content)


def test_schemas_accept_the_shipped_files_and_the_shorthands(cli):
    assert json.loads(cli("schema", "recipe").stdout) == recipe.schema("recipe")
    for path in [
        *ROOT.glob("recipe/synthetic/sites/*.yaml"),
        *(ROOT / f"examples/{name}/site.yaml" for name in ("vaers", "registry")),
    ]:
        assert fits("site", yaml.safe_load(path.read_text("utf-8")))
    site = {"site": 12, "recipe": "r.yaml", "language": "fr", "notes": "n.csv", "persons": None}
    assert fits(
        "site", site | {"note_types": {"a": "B"}, "events": [{"source": "e.csv", "codes": {"a": 250.0}}, "f.csv"]}
    )
    for wrong in ({"langage": "fr"}, {"language": "en"}, {"notes": {"sorce": "n.csv"}}, {"notes": None}):
        assert not fits("site", site | wrong)
    base = {"name": "r", "task": "event_dates"}
    assert all(fits("recipe", base | {"events": events}) for events in (["a"], {"a": None, "décès": {"keep": "best"}}))
    assert not any(fits("recipe", base | {"events": {name: {"keep": "most"}}}) for name in ("a", "décès"))


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("LINE,VERSION", {"part": "LINE", "version": "VERSION"}),
        ("part,version", {"part": "part", "version": "version"}),
        ("RANK,VERSION", {"part": "FILL_IN", "version": "VERSION"}),
    ],
)
def test_notes_split_over_rows_are_noticed(tmp_path, header, expected):
    rows = [f'100,200,{line},{version},"{NOTE.format(line)} "\n' for line in (1, 2) for version in (1, 2)]
    site = draft(tmp_path, clarity=f"PAT_ID,NOTE_ID,{header},NOTE_TEXT\n" + "".join(rows))
    assert yaml.safe_load(site.read_text())["notes"][0]["columns"].items() >= expected.items()


@pytest.mark.parametrize(("header", "blanks"), [("DIAGNOSED,T stage", {}), ("DX_DATE,PT", {"site": "FILL_IN"})])
def test_a_recipe_of_variables_gets_its_registry(tmp_path, header, blanks):
    (tmp_path / "notes.csv").write_text(f'person_id,note_id,text\n1,1,"{NOTE.format("12/19/00")}"\n')
    (tmp_path / "registry.csv").write_text(f"MRN,{header}\n1,12/19/2000,pT2\n")
    site = recipe.init(sorted(tmp_path.glob("*.csv")), tmp_path / "site.yaml", recipe="cancer-registry")
    found = yaml.safe_load(site.read_text())
    assert found["known"] == [{"source": "registry.csv", "columns": {"person_id": "MRN"} | blanks}]
    assert "events" not in site.read_text()
