"""Kinds that are installed beside the package, with no edit to it."""

import csv
import os
import shutil
from pathlib import Path

import pytest

import recipe
from recipe.kinds import registry
from recipe.review.session import open_session

EXAMPLE = Path(__file__).parents[2] / "examples" / "custom-kind" / "keyword_kind"
KEYWORDS = "task: keywords\nwords: [cough, fever]"
NOTES = {f"p{n}": ["Has a cough.", "Has a cough and a fever.", "Zanzibarite is well."][n % 3] for n in range(30)}
MORE_KINDS = """
from typing import Literal
from keyword_kind import KeywordRecipe, Keywords, KeywordStages
from recipe.kinds.variables.kind import Variables
from recipe.kinds.variables.settings import VariablesRecipe

class ValuesRecipe(VariablesRecipe):
    task: Literal["values"]

class Values(Variables):
    settings = ValuesRecipe

class SloppyRecipe(KeywordRecipe):
    task: Literal["sloppy"]
    query: str

class SloppyStages(KeywordStages):
    def reduce(self, model):
        self.work.db.execute(f"CREATE VIEW results AS {self.recipe.query}")

class Sloppy(Keywords):
    settings = SloppyRecipe
    stages = SloppyStages
"""
ENTRY_POINTS = "keywords = keyword_kind:Keywords\nvalues = more_kinds:Values\nsloppy = more_kinds:Sloppy\n"


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site-packages")
    shutil.copytree(EXAMPLE, folder / EXAMPLE.name)
    (folder / "more_kinds.py").write_text(MORE_KINDS)
    (metadata := folder / "keyword_kind-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: keyword-kind\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[siterecipe.kinds]\n{ENTRY_POINTS}")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        registry._installed.cache_clear()
        yield
    registry._installed.cache_clear()


def test_every_command_serves_it(ward, cli):
    site = ward.write(KEYWORDS, NOTES)
    gold = ward.table("gold", ("person_id", "cough", "fever"), ("p0", "yes", "yes"), ("p1", "Oui", "1"), ("p2", "no"))
    assert "Ready to run" in cli("validate", site).stdout
    assert cli("run", site, "--out", ward.out, "--excerpts", 1).returncode == 0
    assert [(row["question"], row["value"]) for row in ward.rows("results")[:3]] == [("cough", "yes")] * 2 + [
        ("fever", "yes")
    ]
    report = (ward.out / "report.html").read_text()
    assert "20 patients have one of the words" in report
    assert "<mark>fever</mark>" in report

    scores = recipe.evaluate(ward.out, gold).scores
    assert [(s.right, s.given, s.gold) for s in scores.values()] == [(2, 2, 2), (1, 1, 2), (3, 3, 4)]
    cough, fever = recipe.explain(ward.out, "p0").questions
    assert (cough.answers[0].evidence.sentence, fever.mentions) == ("Has a «cough».", [])
    assert "0.750" in cli("evaluate", ward.out, "--gold", gold).stdout

    with recipe.export(ward.out, "omop").path.open() as file:
        assert {row["lexical_variant"] for row in csv.DictReader(file)} == {"cough", "fever"}
    assert recipe.export(ward.out, "xlsx").rows == recipe.export(ward.out, "brat").rows == 30
    assert "words" in str(recipe.schema("keywords"))


def test_a_review_scores_it_and_corrects_it(ward):
    ward.run(KEYWORDS, NOTES)
    with open_session(ward.out) as session:
        while item := session.next("score", "A"):
            session.answer(item.id, "A", "yes" if item.name in NOTES[item.person_id] else "no")
        session.correct("p2", "fever", "yes", "A")
        assert [(finding.name, finding.correction) for finding in session.patient("p2")][1] == ("fever", "yes")
    assert recipe.evaluate(ward.out, fail_under=1).scores["all"].f1.value == 1


def test_a_renamed_kind_gives_what_its_original_does(ward):
    variables = (
        "variables:\n  hba1c: {type: number, terms: [HbA1c], unit: '%'}\n  cough: {type: presence, terms: [cough]}"
    )
    notes = {"a": "HbA1c 7.5%. Has a cough.", "b": "HbA1c 6%."}
    scores = []
    for task in ("variables", "values"):
        ward.out = ward.folder / task
        ward.run(f"task: {task}\n{variables}", notes)
        gold = ward.table("gold", ("person_id", "hba1c", "cough"), ("a", "7.5", "yes"), ("b", "9", "no"))
        scores.append(recipe.evaluate(ward.out, gold).to_dict() | {"task": None})
        assert recipe.check_kind(ward.folder / "site.yaml") == {"mentions": 3, "results": 3}
    assert scores[0] == scores[1]
    assert scores[1]["scores"]["all"]["right"] == 3


def test_the_built_in_kinds_and_the_example_conform(ward, clinic):
    assert recipe.check_kind(ward.write(KEYWORDS, NOTES)) == {"mentions": 30, "results": 30}
    assert recipe.check_kind(ward.write("task: cohort\ncriteria: {cough: {terms: [cough]}}", NOTES))["results"] == 30
    assert recipe.check_kind(clinic.write())["mentions"] == 2 * 3 * 240


@pytest.mark.parametrize(
    ("columns", "fault"),
    [
        ("person_id, question, value", "results lacks the column source"),
        ("person_id, question, 'maybe' AS value, 'text' AS source", "does not allow"),
        ("person_id, 'cough' AS question, value, 'text' AS source", "several answers to cough"),
        ("person_id, 'rash' AS question, value, 'text' AS source", "`ask` does not give"),
        ("person_id, question, value, 'text' AS source, note_id, 0 AS start, 99 AS end", "no stretch of their note"),
        ("person_id, question, value, 'text' AS source, random() AS confidence", "other results"),
    ],
)
def test_the_check_names_each_fault(ward, columns, fault):
    site = ward.write(f'task: sloppy\nwords: [cough, fever]\nquery: "SELECT {columns} FROM mentions"', NOTES)
    with pytest.raises(recipe.RecipeError, match=fault):
        recipe.check_kind(site)


def test_it_can_be_tried_and_tested():
    example = {"text": "Has a cough.", "language": "en", "expect": {"cough": "yes", "fever": "no"}}
    typed = {"name": "test", "task": "keywords", "words": ["cough", "fever"], "examples": [example]}
    tried = recipe.try_text(typed, "Has a fever.", language="en")
    assert tried.answers == {"cough": None, "fever": "yes"}
    assert [stretch.text for stretch in tried.stretches() if stretch.counts] == ["fever"]
    assert recipe.check_examples(typed).counts["passed"] == 2
