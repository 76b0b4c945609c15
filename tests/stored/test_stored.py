"""What users stored with a release opens, whole, in this one. `make.py` made the files, with that release.

These tests use the public API and the command line only. When one fails, mend the package and never the files.
"""

import csv
import json
import tarfile
from pathlib import Path

import pytest

import recipe

ARCHIVES = sorted(Path(__file__).parent.glob("*/*.tar.xz"))
COHORTS = [archive for archive in ARCHIVES if archive.name.startswith("cohort")]
LAST_DECIMALS = 2e-3  # processors differ in them
IN_BFLOAT16 = 0.02  # a paper's method scores in it on some processors


def name_of(archive):
    return f"{archive.parent.name}-{archive.name.partition('.')[0]}"


@pytest.fixture(params=ARCHIVES, ids=name_of)
def site(request, tmp_path):
    """A copy of a site's folder, as the release left it."""
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path / "site", filter="data")
    return tmp_path / "site"


@pytest.fixture
def expected(site):
    return json.loads((site / "expected.json").read_text())


def results(run):
    with (run / "results.csv").open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    return [row | {"confidence": float(row["confidence"] or -1)} for row in rows]


def assert_holds(now, then, place="", tolerance=LAST_DECIMALS):
    """`now` has all that `then` had. It may have more keys."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{place}/{key}"
            assert_holds(now[key], value, f"{place}/{key}", tolerance)
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for number, value in enumerate(then):
            assert_holds(now[number], value, f"{place}/{number}", tolerance)
    elif isinstance(then, float):
        assert now == pytest.approx(then, abs=tolerance), place
    else:
        assert now == then, place


def without_intervals(figures):
    """An interval is drawn at random, and is not something that the user stored. Nor is a figure that was not given."""
    if not isinstance(figures, dict):
        return figures
    kept = {key: value for key, value in figures.items() if key not in ("low", "high") and value is not None}
    return {key: without_intervals(value) for key, value in kept.items()}


def with_nodes_counted_once(row):
    """The built-in of release 0.1.0 took "0 of 9 lymph nodes. Nodes (0/9)" for 18 nodes. It is now one passage."""
    if row["variable"] == "examined_nodes":
        return row | {"value": "9", "end": "80"}
    if row["variable"] == "positive_nodes":
        return row | {"end": "80"}
    return row


def test_every_kind_is_stored():
    assert {"0.1.0-event_dates", "0.1.0-cohort", "0.1.0-variables"} <= set(map(name_of, ARCHIVES))


def test_the_model_and_the_lexicon_give_the_releases_results(site, tmp_path):
    stored = results(site / "predicted")
    assert {"text", "both"} & {row["source"] for row in stored}
    if "breast-pathology" in (site / "site.yaml").read_text():
        stored = list(map(with_nodes_counted_once, stored))
    is_papers = "method:" in (site / "recipe.yaml").read_text()
    if is_papers:  # two such dates are at the threshold, and the release itself loses them without bfloat16
        stored = [{key: row[key] for key in row if key != "conflicting_text_date"} for row in stored]
    for out in (tmp_path / "new", site / "predicted"):
        recipe.predict(site / "site.yaml", site / "run" / "model", out)
        # Release 0.1.0 gave no row for a presence that the notes deny.
        given = [row for row in results(out) if not ("variable" in row and row["value"] == "no")]
        assert_holds(given, stored, tolerance=IN_BFLOAT16 if is_papers else LAST_DECIMALS)


def test_the_run_gets_the_releases_scores(site, expected):
    against_gold = recipe.evaluate(site / "run", site / "gold.csv").to_dict()
    assert_holds(against_gold, without_intervals(expected["against_gold"]))
    against_review = recipe.evaluate(site / "run").to_dict()
    assert_holds(against_review, without_intervals(expected["against_review"]))


@pytest.mark.parametrize("site", COHORTS, ids=name_of, indirect=True)
def test_the_run_is_explained(site, expected):
    explained = recipe.explain(site / "run", "p000", site=site / "site.yaml")
    assert_holds(explained.to_dict(), expected["explained"])


def test_the_run_is_exported(site, expected, tmp_path):
    for name, rows in expected["exported_rows"].items():
        exported = recipe.export(site / "run", name, out=tmp_path / name, site=site / "site.yaml")
        assert exported.path.exists()
        assert exported.rows == rows > 0


@pytest.mark.parametrize("site", [Path(__file__).parent / "0.1.0" / "variables_built_in.tar.xz"], indirect=True)
def test_a_relatives_mention_is_exported_as_such(site, tmp_path):
    exported = recipe.export(site / "run", "omop", out=tmp_path / "omop", site=site / "site.yaml").path.read_text()
    assert "value=mastectomy;subject=family;negated=false;uncertain=false" in exported
    assert "variable=recurrence;value=yes;subject=patient;negated=false;uncertain=true" in exported


def assert_review_has_its_answers(review_page, site, expected):
    with review_page(site / "run", site / "site.yaml") as call:
        for reviewer, progress in expected["progress"].items():
            done = {queue: {"done": progress[queue]["done"]} for queue in ("score", "train", "agree")}
            assert_holds(call("progress", reviewer=reviewer), done)
        correction = expected["correction"]
        [findings] = call("patient", reviewer="first", person_id=correction["person_id"])["findings"].values()
    corrected = [finding for finding in findings if finding["name"] == correction["name"] and finding["review"]]
    assert any(correction["value"] in (finding["candidate"], finding["review"]["value"]) for finding in corrected)


def test_the_review_opens_with_its_answers(site, expected, review_page):
    assert_review_has_its_answers(review_page, site, expected)


def test_a_new_run_into_the_folder_keeps_the_answers(site, expected, review_page):
    done = recipe.run(site / "site.yaml", site / "run")
    assert done.manifest["review"]["answers"] == expected["answers_used"] > 0
    assert_review_has_its_answers(review_page, site, expected)
