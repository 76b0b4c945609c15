import base64
import json

import pytest

import recipe

COHORT = """
task: cohort
criteria:
  diabetes: {terms: [diabetes]}
  cancer: {event: cancer}
"""
NOTES = {f"p{number}": "She has diabetes." for number in range(20)}
EVENTS = [(f"p{number}", "cancer", "2020-01-01") for number in range(10)]


def keep_lines(path, count):
    path.write_text("".join(path.read_text().splitlines(keepends=True)[: count + 1]))


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("table", "rows"), [("notes", 2), ("notes", 17), ("events", 0), ("events", 8)])
def test_a_cut_export_replaces_nothing_until_it_is_confirmed(ward, table, rows):
    site = ward.write(COHORT, NOTES, EVENTS)
    recipe.run(site, ward.out)
    before = snapshot(ward.out)
    keep_lines(ward.folder / f"{table}.csv", rows)
    with pytest.raises(recipe.RecipeError, match=rf"{table}.csv\) gives {rows} rows.*--forget-removed"):
        recipe.run(site, ward.out)
    assert snapshot(ward.out) == before
    assert recipe.run(site, ward.out, forget_removed=True).manifest["counts"][table]["rows"] == rows
    assert recipe.run(site, ward.out).manifest["counts"][table]["rows"] == rows


def test_a_tenth_may_go_and_so_may_more_when_the_source_is_changed(ward):
    site = ward.write(COHORT, NOTES, EVENTS)
    model = recipe.run(site, ward.out).folder / "model"
    nightly = ward.folder / "nightly"
    recipe.predict(site, model, nightly)
    keep_lines(ward.folder / "notes.csv", 18)
    recipe.predict(site, model, nightly)
    keep_lines(ward.folder / "notes.csv", 10)
    with pytest.raises(recipe.RecipeError, match="gave 18"):
        recipe.predict(site, model, nightly)
    site.write_text(site.read_text().replace("notes: notes.csv", "notes: {source: notes.csv, where: {person_id: p1}}"))
    assert recipe.predict(site, model, nightly).manifest["counts"]["notes"]["rows"] == 1


def test_a_run_that_kept_only_totals_is_guarded_too(ward):
    site = ward.write(COHORT, NOTES, EVENTS)
    manifest = recipe.run(site, ward.out).manifest
    del manifest["rows_by_source"]
    (ward.out / "manifest.json").write_text(json.dumps(manifest))
    keep_lines(ward.folder / "notes.csv", 2)
    with pytest.raises(recipe.RecipeError, match="gave 20"):
        recipe.run(site, ward.out)


def test_a_source_whose_notes_are_mostly_skipped_stops_and_names_the_setting(ward):
    site = ward.write(COHORT, NOTES, EVENTS)
    attachment = {"contentType": "text/plain", "data": base64.b64encode(b"She has diabetes.").decode()}
    documents = [
        {
            "resourceType": "DocumentReference",
            "id": f"n{number}",
            "status": "superseded" if number else "current",
            "subject": {"reference": f"Patient/p{number}"},
            "content": [{"attachment": attachment}],
        }
        for number in range(100)
    ]
    (ward.folder / "notes.ndjson").write_text("".join(json.dumps(each) + "\n" for each in documents))
    site.write_text(site.read_text().replace("notes: notes.csv", "notes: {source: notes.ndjson, format: fhir}"))
    with pytest.raises(recipe.RecipeError, match=r"99 of its 100 notes skipped.*keep_superseded: true"):
        recipe.run(site, ward.out)
