"""Comparing two groups: who is in them, and the figures."""

import csv
import subprocess
import sys
from dataclasses import astuple

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import recipe
from recipe.evaluation import statistics

RECIPE = """
task: variables
variables:
  er:
    type: category
    terms: [ER]
    undecided: equivocal
    uncertain: any
    values: {positive: [positive], negative: [negative], equivocal: [equivocal]}
  grade: {type: category, terms: [grade], values: {"1": [low], "2": [medium], "3": [high]}}
  size: {type: number, unit: mm, terms: [size]}
  ki67: {type: percent, terms: [ki67]}
  relapse: {type: presence, terms: [relapse]}
"""
NOTES = {
    "01": "ER: positive. Size: 10 mm. Grade: low. Has gout.",
    "02": "ER: positive. Size: 12 mm. Grade: low. Has gout.",
    "03": "ER: positive. Size: 14 mm. Grade: medium.",
    "04": "ER: positive. Size: 20 mm.",
    "05": "ER: negative. Size: 21 mm. Grade: high. Relapse. Zanzibarite.",
    "06": "ER: negative. Size: 30 mm. Grade: high. Relapse.",
    "07": "ER: negative. Size: 45 mm. Grade: medium. Relapse.",
    "-8": "ER: equivocal. Size: 5 mm.",
    "09": "Nothing.",
}


@pytest.fixture
def compare(ward):
    persons = [(person, "1950-01-01" if person in ("01", "05", "06") else "1990-01-01", "F") for person in NOTES]
    ward.run(RECIPE, NOTES, persons=persons)
    return lambda *groups, **options: recipe.compare(ward.out, *groups, **options, out=ward.folder / "compared")


def sizes(done):
    return (*(side["patients"] for side in done.groups), done.left_out)


def test_a_table_worked_by_hand(compare):
    done = compare("er = positive")
    rows = {(row["variable"], row["value"]): row for row in done.rows}
    size, relapse = rows["size", None], rows["relapse", "yes"]
    assert [size[f"group_{name}"] for name in ("known", "mean", "q1", "median", "q3")] == [4, 14, 11.5, 13, 15.5]
    # Each is the most extreme of the 35 ways to pick three patients out of seven; ranks have two such tails.
    assert (size["difference"], size["test"], size["p"]) == (-18, "Mann-Whitney", pytest.approx(2 / 35))
    assert (relapse["difference"], relapse["test"], relapse["p"]) == (-1, "Fisher", pytest.approx(1 / 35))
    assert relapse["p_holm"] == pytest.approx(4 / 35)  # with age, grade and size
    assert [rows["grade", "1"][f"group_{name}"] for name in ("count", "known", "missing")] == [2, 3, 1]
    reasons = [rows[key]["not_tested"] for key in (("er", "positive"), ("sex", "female"), ("ki67", None))]
    assert reasons == ["defines the groups", "only one value", "no value in a group"]
    with (done.folder / "comparison.csv").open(newline="", encoding="utf-8-sig") as file:
        assert [row["difference"] for row in csv.DictReader(file) if row["variable"] == "size"] == ["-18.0"]
    page = (done.folder / "report.html").read_text(encoding="utf-8")
    assert "13.0 (11.5 to 15.5)" in page
    assert "Zanzibarite" not in page


def test_conditions(compare):
    expected = {
        "ER=pos": (4, 3, 2),
        "er = equivocal": (1, 7, 1),
        "not er = +": (3, 4, 2),
        "er = positive and age >= 50": (1, 8, 0),  # the young are out, whatever their receptor
        "size > 2,5 cm or er = 'positive' and size ≤ 10": (3, 4, 2),
        "(size > 25 OR er = positive) and size <= 10": (1, 6, 2),
        "grade >= II": (4, 2, 3),
        "relapse = yes": (3, 6, 0),
    }
    assert {text: sizes(compare(text)) for text in expected} == expected
    assert sizes(compare("er = positive", "er = negative", among="age > 50")) == (1, 2, 6)


def test_an_age_in_the_notes_fills_in_for_a_birth_date(ward):
    notes = {"a": "Age: 30.", "b": "Age: 60.", "c": "Age: 40.", "d": "Nothing."}
    ward.run("task: variables\nvariables:\n  age: {type: number, terms: [age]}", notes, persons=[("a", "1950-01-01")])
    assert sizes(recipe.compare(ward.out, "age >= 50", out=ward.folder / "compared")) == (2, 1, 1)


def test_wrong_groups(compare, ward):
    for text, message in {
        "sise > 3": 'Did you mean "size"',
        "er > positive": "not a number",
        "er = blue": "not one of: equivocal, negative, positive",
        "size = big": "not one exact number, in mm",
        "size => 3": "needs one of",
        "(size > 3": "never closed",
        "size > 3 er = positive": "size",
        "size > 3 and": "variable is missing",
        "(" * 390 + "size > 3": "bracket",
        "missing.csv": "is not a file",
        str(ward.out): "not the run of a cohort",
    }.items():
        with pytest.raises(recipe.ConfigError, match=message):
            compare(text)
    with pytest.raises(recipe.RecipeError, match=r"^2 patient\(s\) are in both"):
        compare("er = positive", "size > 12")
    with pytest.raises(recipe.RecipeError, match="has no patient"):
        compare("size > 99")
    with pytest.raises(recipe.RecipeError, match=r"No patient of the group list\.csv"):
        compare(ward.table("list", ["person_id"], ["x"]))
    with pytest.raises(recipe.ConfigError, match="would be lost"):
        recipe.compare(ward.out, "size > 12", out=ward.out)


def test_files_and_cohorts(compare, ward, tmp_path):
    done = compare(ward.table("list", ["person_id"], ["1"], ["01"], ["'-8"], ["nobody"]))
    assert (sizes(done), [problem.count for problem in done.problems]) == ((2, 7, 0), [1])
    cohort = type(ward)(tmp_path / "cohort")
    cohort.run(
        "task: cohort\ncriteria:\n  gout: {terms: [gout]}\n  low: {terms: [10 mm]}", dict(list(NOTES.items())[:7])
    )
    assert sizes(compare(cohort.out)) == (1, 6, 2)
    assert sizes(compare(f"{cohort.out}:GOUT")) == (2, 5, 2)
    with pytest.raises(recipe.ConfigError, match='Did you mean "gout"'):
        compare(f"{cohort.out}:gouts")
    command = [sys.executable, "-m", "recipe", "compare", ward.out, f"{cohort.out}:gout", "--out", done.folder]
    assert "Group: gout, 2 patients" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("counts", [(56, 70, 48, 80), (0, 10, 20, 20), (1, 1, 3, 900)])
def test_shares(counts):
    first, second = statistics.share(*counts[:2]), statistics.share(*counts[2:])
    assert astuple(first)[1:] == pytest.approx(proportion_confint(*counts[:2], method="wilson"))
    found = statistics.share_difference(first, second)
    assert astuple(found)[1:] == pytest.approx(confint_proportions_2indep(*counts, method="newcomb"))


def test_means():
    first, second = np.random.default_rng(0).normal(20, 3, 9), np.random.default_rng(1).normal(25, 9, 30)
    assert statistics.mean_interval(first) == pytest.approx(stats.ttest_1samp(first, 0).confidence_interval())
    welch = stats.ttest_ind(first, second, equal_var=False)
    assert statistics.mean_interval(first, second) == pytest.approx(welch.confidence_interval())
    assert statistics.mean_interval(first[:1], second) is None


def test_the_choice_of_test():
    assert statistics.compare_counts(np.array([[30, 20], [20, 30]]), 0) == (
        "chi-square",
        pytest.approx(stats.chi2.sf(4, 1)),
    )
    small = np.array([[2, 1, 0], [0, 1, 2]])  # of the 20 ways to split it, only 8 give a likelier table
    assert statistics.compare_counts(small, 0) == ("Fisher, simulated", pytest.approx(0.6, abs=0.01))
    assert statistics.compare_counts(small, 0) == statistics.compare_counts(small, 0)


def test_holm():
    p_values = [0.04, 0.001, 0.6, 0.011, 0.01, 0.6]
    assert statistics.holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])
    assert statistics.holm([]) == []
