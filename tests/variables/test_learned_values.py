"""The other commands, on values that are learned, inferred, known or the registry's own."""

import csv
import shutil

import pytest
from typer.testing import CliRunner

import recipe
from recipe.cli.main import app
from recipe.review.answers import ReviewAnswer, add_answers, is_scoring, list_answers
from recipe.review.session import open_session

PRESENCE = "task: variables\naccuracy: 0.9\nvariables:\n  smoker: {type: presence}\n  organ: {type: category}"


@pytest.fixture
def run(learned, tmp_path):
    return shutil.copytree(learned.out, tmp_path / "run")


def gold_file(registry, people, folder):
    return type(registry)(folder / "gold").answers("gold", {person: registry.truth[person] for person in people})


def test_evaluate_leaves_out_the_patients_that_the_table_answers(learned, tmp_path):
    scored = recipe.evaluate(learned.out, gold_file(learned, learned.truth, tmp_path))
    assert (scored.patients, scored.left_out) == (50, 150)
    assert scored.scores["all"].gold == 50 * 6
    assert list(scored.details["variables"]["organ"].by_value) == ["Kidney", "Liver", "Small bowel"]
    with pytest.raises(recipe.RecipeError, match="learned from every patient"):
        recipe.evaluate(learned.out, learned.folder / "known.csv")


def test_a_learned_presence_with_no_row_is_not_a_no(registry, tmp_path):
    registry.recipe = PRESENCE
    silent = registry.unknown[:10]
    registry.notes |= dict.fromkeys(silent, "Knee sprain after a fall.")
    registry.learn()
    assert not {(person, "smoker") for person in silent} & registry.results().keys()
    scored = recipe.evaluate(registry.out, gold_file(registry, silent, tmp_path))
    assert (scored.scores["smoker"].given, scored.disagreements, scored.missed) == (0, 20, 20)
    compared = recipe.compare(registry.out, "smoker = yes", out=tmp_path / "compared")
    assert compared.left_out == len(silent)


def test_compare_takes_the_registry_s_values(learned, tmp_path):
    organs = [row["value"] for row in learned.rows("results") if row["variable"] == "organ"]
    by_organ = recipe.compare(learned.out, "organ = small  BOWEL", out=tmp_path / "organ")
    assert by_organ.groups[0]["patients"] == organs.count("Small bowel")
    rows = recipe.compare(learned.out, "risk = high", out=tmp_path / "risk").rows
    counts = {row["value"]: row["group_count"] + row["other_count"] for row in rows if row["variable"] == "organ"}
    assert counts == {organ: organs.count(organ) for organ in organs}
    with pytest.raises(recipe.ConfigError, match='"Livre" is not a value that'):
        recipe.compare(learned.out, "organ != Livre", out=tmp_path / "slip")


def test_explain_shows_the_table_the_notes_and_what_is_inferred(learned):
    person = learned.mistaken
    known, written = learned.known[person]["shape"], learned.truth[person]["shape"]
    shown = CliRunner().invoke(app, ["explain", str(learned.out), person], catch_exceptions=False).output
    assert f"shape: {known} (from the table)\n  read by the model: {written}\n  + note {person}-1, " in shown
    assert f"inferred by the model: {learned.truth[person]['risk']}" in shown
    shape = recipe.explain(learned.out, person).variables[0]
    assert written in shape.evidence.sentence
    assert next(iter(shape.candidates)) == written


def test_explain_serves_rules_too(ward):
    ward.run(
        "task: variables\nvariables:\n  weight: {type: number, terms: [weight]}", {"a": "Weight 70.", "b": "Seen."}
    )
    [weight] = recipe.explain(ward.out, "a").variables
    assert (weight.value, weight.is_learned, weight.candidates) == ("70", False, {})
    assert "70»" in weight.evidence.sentence
    assert recipe.explain(ward.out, "b").variables[0].value is None


def test_the_patient_view_marks_what_is_inferred_or_contradicted(learned, run):
    with open_session(run) as session:
        found = {finding.name: finding for finding in session.patient(learned.mistaken)}
    written = learned.truth[learned.mistaken]["shape"]
    [conflict] = found["shape"].conflicts
    assert (found["shape"].source, conflict.value) == ("table", written)
    assert written in conflict.passage.mention
    assert (found["risk"].inferred, found["weight"].inferred, found["weight"].conflicts) == (True, False, [])


def test_every_suspect_label_is_a_doubtful_case_and_an_answer_settles_it(registry):
    registry.recipe = PRESENCE
    wrong = [next(person for person in registry.known if is_scoring(person) == wanted) for wanted in (True, False)]
    for person in wrong:
        registry.known[person]["organ"] = "Spleen"
    registry.learn()
    asked = []
    with open_session(registry.out) as session:
        while item := session.next("train", "a"):
            if item.known not in (None, item.suggestion):
                truth = registry.truth[item.person_id]["organ"]
                assert (item.typed, item.choices) == ("text", [truth, "Spleen", "not stated"])
                asked.append(item.person_id)
            session.answer(item.id, "a", (item.suggestion or "not stated").upper())
    assert sorted(asked) == sorted(wrong)
    results = registry.learn().results()
    for person in wrong:
        row = results[person, "organ"]
        assert (row["value"], row["source"]) == (registry.truth[person]["organ"], "review")
    assert registry.rows("suspect_labels") == []


@pytest.mark.parametrize(
    ("queue", "kept"), [("score", {"organ": "Liver", "smoker": "yes"}), ("train", {"smoker": "no"})]
)
def test_finding_nothing_in_the_notes_does_not_erase_the_table(ward, queue, kept):
    ward.folder.mkdir()
    known = ward.table("known", ("person_id", "organ", "smoker"), ("a", "Liver", "yes")).name
    ward.run(PRESENCE, {"a": "Seen."}, known=known)
    said = {"organ": "not stated", "smoker": "no"}
    add_answers(ward.out, [ReviewAnswer("a", name, "", value, "r", queue) for name, value in said.items()])
    assert ward.run(PRESENCE, {"a": "Seen."}, known=known) == {"a": kept}


def test_brat_gives_every_value_back(learned, run):
    folder = recipe.export(run, "brat", patients=8).path
    for path in folder.glob("*.ann"):
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        path.write_text("".join(line for line in lines if "Proposed" not in line), encoding="utf-8")
    assert recipe.import_brat(run, folder).answers >= 8 * 6 - 1
    results = learned.results()
    assert all(results[answer.person_id, answer.name]["value"] == answer.value for answer in list_answers(run))


def test_exports_hold_the_learned_values(learned, run):
    assert recipe.export(run, "xlsx").rows == len(learned.rows("results"))
    with recipe.export(run, "omop").path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    modifiers = [dict(pair.split("=") for pair in row["term_modifiers"].split(";")) for row in rows]
    assert {own["variable"] for own in modifiers} == {"shape", "organ", "weight", "polyps"}  # the others are inferred
    assert all(own["value"].lower() in row["lexical_variant"] for own, row in zip(modifiers, rows, strict=True))
