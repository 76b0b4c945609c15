"""A name as a clinician would write it works in every command."""

import csv
import html
import json

import pyarrow.parquet as pq
import pytest

import recipe
from recipe.kinds.registry import kind_of
from recipe.review.session import open_session
from recipe.review.verdicts import said_in
from recipe_adapters.formulas import restore
from recipe_adapters.gold import read_gold_dates

NAMES = [
    "HbA1c > 7%",
    "HbA1c < 7%",
    "pas d’AVC",
    "âge ≥ 65\xa0ans (révolus)",
    "FEV1/FVC, pain/rule out MI",
    "not done: l'ECG, l'écho; <b> & {x} $y ? -- z",
    '+ve or =1 "a/b"',
]


def write(ward, settings, notes):
    return ward.write(json.dumps(settings, ensure_ascii=False).join(("<<: ", "")), notes)


def said(run):
    opened = recipe.Run.open(run)
    return {key: verdict.value for key, verdict in said_in(opened, kind_of(opened)).items()}


def check_review_and_exports(run, person, values):
    """Each name can be corrected, and comes back from brat."""
    page = html.unescape((run / "report.html").read_text("utf-8"))
    assert all(name in page for name in values)
    assert "<b> &" not in (run / "report.html").read_text("utf-8")
    with open_session(run) as session:
        for name, value in values.items():
            session.correct(person, name, value, "first")
    before = said(run)
    assert recipe.export(run, "xlsx").rows
    with recipe.export(run, "omop").path.open(encoding="utf-8", newline="") as file:
        modifiers = [row["term_modifiers"] for row in csv.DictReader(file)]
    assert all("=" in pair for row in modifiers for pair in row.split(";"))
    folder = recipe.export(run, "brat").path
    (run / "review.sqlite").unlink()
    recipe.import_brat(run, folder)
    assert said(run) == before


def test_criteria(ward):
    criteria = {name: {"terms": f"word{number}"} for number, name in enumerate(NAMES)}
    criteria |= {f"{name} rules": {"rules": [{"terms": "word0", "weight": 1}]} for name in NAMES}
    criteria |= {"tous ≠ aucun": {"all": [*NAMES, {"not": {"terms": "absent"}}]}}
    everything = " ".join(f"Has word{number}." for number in range(len(NAMES)))
    site = write(ward, {"task": "cohort", "criteria": criteria}, {"a": everything, "b": "Well."})
    recipe.run(site, ward.out)
    found = {(row["person_id"], restore(row["criterion"]), row["status"]) for row in ward.rows("results")}
    assert found == {(person, name, status) for name in criteria for person, status in (("a", "met"), ("b", "not met"))}
    assert set(recipe.evaluate(ward.out, ward.out / "results.csv").scores) == {*criteria, "all"}
    assert [reason.criterion for reason in recipe.explain(ward.out, "a").criteria] == list(criteria)
    check_review_and_exports(ward.out, "b", dict.fromkeys(criteria, "met"))

    variables = {"task": "variables", "variables": {"x": {"type": "presence", "terms": "word0"}}}
    other = recipe.run(write(ward, variables, {"a": everything, "b": "Well."}), ward.folder / "variables").folder
    for name in NAMES:
        assert recipe.compare(other, f"{ward.out}:{name}", out=ward.folder / "compared").groups[0]["patients"] == 1


@pytest.mark.parametrize("name", ["anti-TNF (α)", "5-FU/LV", "AOD ≥ 2", "d’AVC"])
def test_lists(ward, name):
    criteria = {"term": {"terms": [f"{{{name}}}"]}, "pattern": {"patterns": [f"takes {{{name}}} x{{1,2}}"]}}
    settings = {"task": "cohort", "lists": {name: ["aspirin"]}, "criteria": criteria}
    recipe.run(write(ward, settings, {"a": "Takes aspirin xx."}), ward.out)
    assert [row["status"] for row in ward.rows("results")] == ["met", "met"]


def test_a_column_is_not_taken_for_a_name_that_only_a_sign_tells_apart(ward):
    variables = {name: {"type": "presence", "terms": "word"} for name in ("HER2", "HER2-")}
    recipe.run(write(ward, {"task": "variables", "variables": variables}, {"a": "Word."}), ward.out)
    gold = ward.table("gold", ("person_id", "HER2-"), ("a", "yes"))
    assert set(recipe.evaluate(ward.out, gold).scores) == {"HER2-", "all"}


def test_a_learned_criterion(ward):
    criteria = {name: {"learn": {"positive": {"terms": "alcoholism"}}} for name in NAMES[-2:]}
    notes = {f"a{number}": "Alcoholism. Whisky each morning." for number in range(60)}
    notes |= {f"b{number}": "Tea each evening." for number in range(100)}
    done = recipe.run(write(ward, {"task": "cohort", "criteria": criteria}, notes), ward.out)
    assert [counts["met"] for counts in done.manifest["criteria"].values()] == [60, 60]


def test_variables_and_values(ward):
    values = {"ER+/PR-": ["alpha"], "ER-/PR-": ["beta"], "≥ 10% (or so)": {"terms": ["gamma"]}}
    variables = {name: {"type": "category", "terms": f"word{n}", "values": values} for n, name in enumerate(NAMES)}
    notes = {
        person: " ".join(f"Word{number}: {word}." for number in range(len(NAMES)))
        for person, word in (("a", "alpha"), ("b", "beta"), ("c", "gamma"))
    }
    recipe.run(write(ward, {"task": "variables", "variables": variables}, notes), ward.out)
    header, *rows = (list(row.values()) for row in [{key: key for key in ward.rows("wide")[0]}, *ward.rows("wide")])
    assert list(map(restore, header)) == ["person_id", *NAMES, "variables_in_conflict"]
    assert rows == [[person, *[value] * len(NAMES), ""] for person, value in zip(notes, values, strict=True)]
    for gold in ("results.csv", "wide.csv"):
        scored = recipe.evaluate(ward.out, ward.out / gold)
        assert (scored.disagreements, scored.other_rows, set(scored.scores)) == (0, 0, {*NAMES, "all"})
    for name, value in zip(NAMES, [*values] * len(NAMES), strict=False):
        done = recipe.compare(ward.out, f"({name} = {value})", out=ward.folder / "compared")
        assert [group["patients"] for group in done.groups] == [1, 2]
    typed = """"hba1c > 7%" = "ER+/PR-" and pas d'AVC != ER-/PR-"""
    assert recipe.compare(ward.out, typed, out=ward.folder / "compared").groups[0]["patients"] == 1
    check_review_and_exports(ward.out, "a", dict.fromkeys(NAMES, "ER-/PR-"))


def test_events(clinic):
    renamed = dict(zip(("biopsy", "surgery"), NAMES[-2:], strict=True))
    clinic.recipe["events"] = list(renamed.values())
    clinic.recipe["model"]["steps"] = 20
    for rows in (clinic.events, clinic.gold):
        rows[:] = [(person, renamed[name], day) for person, name, day in rows]
    run = recipe.run(clinic.write(), clinic.folder / "run").folder
    assert {f"p_{name}" for name in renamed.values()} <= set(pq.read_schema(run / "mentions.parquet").names)
    assert set(recipe.evaluate(run, clinic.folder / "gold.csv").scores) == {*renamed.values(), "all"}
    assert "'+ve" in (run / "results.csv").read_text("utf-8")
    rows, other_rows = read_gold_dates(run / "results.csv", "mdy", renamed.values())
    assert ({row.name for row in rows}, other_rows) == (set(renamed.values()), 0)
    check_review_and_exports(run, "00001", dict.fromkeys(renamed.values(), "2018-01-02"))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ('criteria: {"%": {terms: a}}', "a name needs a letter or a digit"),
        ('criteria: {"a\\nb": {terms: a}}', "a line break"),
        (f"criteria: {{{'a' * 101}: {{terms: a}}}}", "at most 100 characters"),
        ("criteria:\n  > 65 ans: {terms: a}", "between quotes"),
        ("criteria: {a: {not: {terms: b}}, a/1: {terms: c}}", "also the name of a part"),
        ("criteria: {a: {rules: [{terms: b, weight: 1}]}, a/rule 1: {terms: c}}", "also the name of a rule"),
        ('lists: {"a|b": [c]}\ncriteria: {a: {terms: a}}', "a list's name"),
    ],
)
def test_a_refused_name_is_explained_in_words(ward, typed, message):
    with pytest.raises(recipe.ConfigError, match=message) as raised:
        recipe.validate(ward.write(f"task: cohort\n{typed}", {"a": "Well."}))
    assert "\\w" not in str(raised.value)
