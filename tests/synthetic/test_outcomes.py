import csv
from collections import Counter

import pytest

import recipe
from recipe.synthetic import write_hospitals


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    return write_hospitals(tmp_path_factory.mktemp("hospitals"), 400)


@pytest.fixture(scope="module")
def truth(sites):
    return [row for site in sites for row in rows_of(site.parent / "truth/study.csv")]


def test_most_have_a_grade_and_a_higher_one_dies_more(truth):
    patients = Counter(row["grade"] for row in truth)
    deaths = Counter(row["grade"] for row in truth if row["survival_event"] == "true")
    assert 0.05 < patients[""] / len(truth) < 0.3
    shares = [deaths[grade] / patients[grade] for grade in "123"]
    assert 0 < shares[0] < shares[1] < shares[2] < 1


def test_deaths_follow_the_notes_and_the_truth_has_the_same(sites):
    centre = sites[1].parent
    deaths = {row["person_id"]: row["event_date"] for row in rows_of(centre / "deaths.csv")}
    for row in rows_of(centre / "truth/gold.csv"):
        assert row["event_date"] < deaths.get(row["person_id"], "2026")
    for row in rows_of(centre / "truth/study.csv"):
        assert (row["survival_event"] == "true") == (row["person_id"] in deaths)


def test_the_built_in_recipe_reads_the_true_grade(sites, tmp_path):
    site = sites[1].with_name("pathology.yaml")
    site.write_text(sites[1].read_text("utf-8").replace("biopsy-date", "breast-pathology"), "utf-8")
    results = rows_of(recipe.run(site, tmp_path).results)
    read = {(row["person_id"], row["variable"]): row["value"] for row in results}
    true = rows_of(site.parent / "truth/study.csv")
    assert sum(read.get((row["person_id"], "grade"), "") == row["grade"] for row in true) > 0.95 * len(true)
    assert sum(bool(read.get((row["person_id"], "her2"))) for row in true) > 0.8 * len(true)
