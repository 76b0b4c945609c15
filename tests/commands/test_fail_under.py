"""`recipe evaluate --fail-under`."""

import json
import pickle

import pytest

import recipe
from recipe.evaluation.estimates import SampleScores
from recipe.evaluation.minimums import check_minimums, figures_of, read_minimums

RECIPE = """
task: variables
variables:
  size: {type: number, terms: [size]}
  weight: {type: number, terms: [weight]}
  height: {type: number, terms: [height]}
"""


@pytest.mark.parametrize("typed", [0.9, 90, "0,9", "90", " 90 % ", ".9", "f1>=0.9", {"f1": "90%"}, ["F1 = 0.90"]])
def test_a_score_as_people_type_it(typed):
    assert [minimum.least for minimum in read_minimums(typed)] == [0.9]


@pytest.mark.parametrize("typed", ["", "high", "nan", "-0.5", "9", "0.9%", "101", "recall", "recall=", True])
def test_what_is_no_score_is_refused(typed):
    with pytest.raises(recipe.ConfigError, match="is not a score from 0 to 1"):
        read_minimums(typed)


def test_an_undefined_estimate_does_not_pass():
    figures = figures_of({"all": SampleScores(3, None, None, None)}, {})
    [check] = check_minimums(read_minimums(0), figures, ["size"])
    assert (check.score, check.passed) == (None, False)


def test_minimums(ward, cli):
    ward.run(RECIPE, {"a": "Size 1.", "b": "Size 2.", "c": "Size 3.", "d": "Seen."})
    rows = [("a", 1, ""), ("b", 2, ""), ("c", 3, ""), ("d", 4, 70)]
    gold = ward.table("gold", ("person_id", "size", "weight"), *rows)

    reached = {"": 0.75, "precision": 1, "Size.recall": "75%", "size.extraction rate": 0.75}
    checks = recipe.evaluate(ward.out, gold, fail_under=reached).checks
    assert [(check.question, check.score) for check in checks] == [("all", 0.75), ("all", 1), *[("size", 0.75)] * 2]

    with pytest.raises(recipe.RecipeError) as raised:
        recipe.evaluate(ward.out, gold, fail_under=["each=0.8", "weight.precision=0", "height=0"])
    failure = pickle.loads(pickle.dumps(raised.value))
    assert [check.score for check in failure.evaluation.checks] == [0.8571, 0, None, None]
    assert "weight: F1 is 0.0000, under 0.8" in str(failure)
    assert "height: F1 is undefined" in str(failure)
    assert "size" not in str(failure)
    with pytest.raises(recipe.ConfigError, match=r'"size.recal" is not a measure .* "size.recall"'):
        recipe.evaluate(ward.out, gold, fail_under="size.recal=0.5")

    done = cli("evaluate", ward.out, "--gold", gold, "--json", "--fail-under", "0.9")
    assert (done.returncode, json.loads(done.stdout)["checks"][0]["passed"]) == (1, False)
    assert "all: F1 is 0.7500, under 0.9." in done.stderr
