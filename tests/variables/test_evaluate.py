"""Scoring a variables run against a registry, and listing the disagreements."""

import csv
import json
import subprocess
import sys

import pytest
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

import recipe
from recipe.core.recipe_file import LIBRARY
from recipe.kinds.registry import load_recipe
from recipe_adapters.gold import Answer

RECIPE = """
task: variables
variables:
  her2:
    type: category
    terms: [HER2]
    undecided: equivocal
    uncertain: any
    values: {positive: [positive], negative: [negative], equivocal: [equivocal]}
  size: {type: number, unit: mm, terms: [size]}
  relapse: {type: presence, terms: [relapse]}
"""
LONG = ("person_id", "variable", "value")


def read(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return [tuple(row) for row in csv.reader(file)]


@pytest.fixture(scope="module")
def breast():
    return load_recipe(LIBRARY / "breast-pathology.yaml", "en")


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        *(("er", typed, "positive") for typed in ("POSITIVE", "Positif", "pos.", "+", "'+", "1.0")),
        *(("er", typed, "negative") for typed in ("Négatif", "neg", "-", "\u2212", "0")),
        *(("grade", typed, "2") for typed in ("II", "2.0", "grade 2", "G2", "SBR ii")),
        *(("tumor_size", typed, "25") for typed in ("25 mm", "25.0", "2,5 cm", "25mm")),
        ("tumor_size", "2,5", "2.5"),
        ("tumor_size", "1,200", "1200"),
        ("ki67", "20 %", "20"),
        ("positive_nodes", "12.0", "12"),
        ("positive_nodes", "0", "0"),
        ("her2", "Équivoque", "equivocal"),
        ("her2_score", "2+", "2+"),
        ("t_stage", "t2", "T2"),
        ("recurrence", "Oui", "yes"),
    ],
)
def test_values_as_typed(tmp_path, breast, name, typed, value):
    (path := tmp_path / "gold.csv").write_text(
        f"Person ID;{name.upper()};surgeon\n7;{typed};x\n8;;x\n9;inconnu;x\n", "utf-8"
    )
    assert breast.read_gold(path, "mdy") == ([Answer("7", name, value)], 0)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("person_id,ki67\n7,<5\n", "row 2, column ki67: .* not one exact number, in %"),
        ("person_id,ki67\n7,10-20\n", "not one exact number"),
        ("person_id,tumor_size\n7,3 kg\n", "not one exact number, in mm"),
        ("person_id,variable,value\n7,er,Zanzibar\n", "row 2: .* not one of: .*negative, positive"),
        ("person_id,oestro\n7,pos\n", "needs the columns variable and value, or one named after"),
        ("person_id,ki67\n7,0.2\n8,0.05\n9,1\n", "ki67 as fractions"),
        ("person_id,er\n7,unknown\n", "has no value"),
    ],
)
def test_unreadable_gold(tmp_path, breast, content, message):
    (path := tmp_path / "gold.csv").write_text(content)
    with pytest.raises(recipe.RecipeError, match=message) as error:
        breast.read_gold(path, "mdy")
    assert "Zanzibar" not in str(error.value)


def test_a_table_worked_by_hand(ward):
    pairs = [("positive", "positive")] * 4 + [("negative", "negative")] * 3 + [("negative", "positive")]
    pairs += [("positive", "negative")] * 2
    unscored = [("positive", "equivocal"), ("negative", "seen")]
    ward.run(RECIPE, {f"{n:03}": f"HER2: {found}." for n, (_, found) in enumerate(pairs + unscored, 1)})
    gold = ward.table("gold", LONG, *((n, "HER2", truth) for n, (truth, _) in enumerate(pairs + unscored, 1)))
    found = recipe.evaluate(ward.out, gold)
    her2 = found.details["variables"]["her2"]
    assert (her2.gold, her2.given, her2.right, her2.extraction_rate, found.disagreements) == (12, 10, 7, 10 / 12, 5)
    wilson = binomtest(7, 10).proportion_ci(method="wilson")
    assert (her2.agreement.value, her2.agreement.low, her2.agreement.high) == pytest.approx((0.7, *wilson))
    assert her2.kappa == pytest.approx(0.4) == cohen_kappa_score(*zip(*pairs, strict=True))
    [(value, score)] = her2.by_value.items()
    assert (value, score.precision.value, score.recall.value, score.f1.value) == ("positive", 0.8, 4 / 6, 0.7273)
    assert json.loads(json.dumps(found.to_dict()))["details"]["variables"]["all"]["given"] == 10


def test_disagreements(ward):
    ward.run(RECIPE, {"=a": "HER2: positive. Size: 2.5 cm.", "b": "HER2: equivocal. Size: 2.5 mm.", "c": "Relapse."})
    header = "person_id", "her2", "size", "relapse"
    gold = ward.table(
        "gold", header, ("'=a", "neg", "25,0", "no"), ("B", "equivocal", "2,50", "yes"), ("c", "", "9", "1")
    )
    path = ward.folder / "read" / "these.csv"
    command = [sys.executable, "-m", "recipe", "evaluate", ward.out, "--gold", gold, "--disagreements", path]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "3 disagreement(s), of which 2 missed" in printed
    assert "relapse: yes" in printed
    rows = read(path)
    assert [row[:5] for row in rows[1:]] == [
        ("'=a", "her2", "negative", "positive", "'=a-1"),
        ("b", "relapse", "yes", "no", ""),
        ("c", "size", "9", "", ""),
    ]
    assert "positive" in "HER2: positive."[int(rows[1][5]) : int(rows[1][6])]
    assert path.stat().st_mode & 0o077 == 0
    scored = recipe.evaluate(ward.out, gold, disagreements=path).details["variables"]
    assert [(own.given, own.right) for own in scored.values()] == [(2, 1), (2, 2), (3, 2), (7, 5)]
    before = gold.read_bytes()
    with pytest.raises(recipe.ConfigError, match="would be lost"):
        recipe.evaluate(ward.out, gold, disagreements=gold)
    assert gold.read_bytes() == before
    with pytest.raises(recipe.RecipeError, match="several values for 1 patient"):
        recipe.evaluate(ward.out, ward.table("twice", header, ("b", "pos"), ("B", "neg")))


def test_disagreements_of_a_cohort(ward):
    ward.run("task: cohort\ncriteria:\n  gout: {terms: [gout]}", {"a": "Has gout.", "b": "Well.", "c": "Well."})
    gold = ward.table(
        "gold", ("person_id", "criterion", "status"), ("a", "gout", "no"), ("b", "gout", "yes"), ("c", "gout", "no")
    )
    recipe.evaluate(ward.out, gold, disagreements=ward.folder / "read.csv")
    assert [(row[0], row[2], row[4]) for row in read(ward.folder / "read.csv")[1:]] == [
        ("a", "not met", "a-1"),
        ("b", "met", ""),
    ]
