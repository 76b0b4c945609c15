"""Variables learned from known values, from end to end, on generated reports."""

import json
import random
import re
import shutil
from collections import defaultdict

import pyarrow.parquet as pq
import pytest

import recipe
from recipe.cli import show
from recipe.review.answers import ReviewAnswer, add_answers, is_scoring

SHAPE = "task: variables\naccuracy: 0.9\nvariables:\n  shape: {type: category, values: {round: [], oval: [], flat: []}}"


def share_right(registry, name):
    """Of the patients that `known` lacks."""
    results = registry.results()
    given = [results.get((person, name), {}).get("value") for person in registry.unknown]
    truths = [registry.truth[person][name] for person in registry.unknown]
    return sum(map(str.__eq__, truths, map(str, given))) / len(truths)


def warnings(run):
    return [problem["code"] for problem in run.manifest["problems"]]


@pytest.mark.parametrize("name", ["shape", "organ", "risk", "smoker", "weight", "polyps"])
def test_every_type_is_learned_with_no_pattern(learned, name):
    assert share_right(learned, name) >= 0.9
    figures = learned.done.manifest["learned"][name]
    assert (figures["labels"], figures["is_measured"], figures["rules_coverage"]) == (150, True, 0)
    assert figures["accuracy"] >= 0.9


def test_values_come_from_the_registry(learned):
    read = {row["value"] for row in learned.rows("results") if (row["variable"], row["source"]) == ("organ", "text")}
    assert read == {"Kidney", "Liver", "Small bowel"}


def test_a_written_value_has_its_passage_and_an_implied_one_is_marked(learned):
    by_name = defaultdict(list)
    for row in learned.rows("results"):
        if row["source"] == "text":
            by_name[row["variable"]].append(row)
    for name in ("shape", "organ", "weight", "polyps"):
        assert {row["inferred"] for row in by_name[name]} == {"false"}
        assert all(row["value"].lower() in learned.quoted(row) for row in by_name[name])
    assert {row["inferred"] for row in by_name["risk"]} == {"true"}
    telling = {"low": {"stays", "within", "capsule"}, "high": {"breaks", "into", "nearby", "fat"}}
    assert all(telling[row["value"]] & set(learned.quoted(row).replace(".", "").split()) for row in by_name["risk"])


def test_the_table_wins_and_its_error_is_listed(learned):
    person = learned.mistaken
    known, written = learned.known[person]["shape"], learned.truth[person]["shape"]
    row = learned.results()[person, "shape"]
    assert (row["value"], row["source"], row["conflict"]) == (known, "table", "true")
    assert learned.results()[person, "weight"]["source"] == "both"
    [suspect] = learned.rows("suspect_labels")
    assert [suspect[key] for key in ("person_id", "known_value", "text_value")] == [person, known, written]
    assert written in learned.quoted(suspect)
    assert learned.done.manifest["variables"]["shape"]["suspect_labels"] == 1


def test_candidates_hold_what_the_text_alone_supports(learned):
    table = pq.read_table(learned.out / "candidates.parquet")
    assert table.column_names == ["person_id", "variable", "value", "probability"]
    candidates = defaultdict(dict)
    for person, name, value, probability in zip(*table.to_pydict().values(), strict=True):
        candidates[person, name][value] = probability
    assert len(candidates) == 200 * 6
    assert sum(map(len, candidates.values())) == len(table)
    assert all(sum(own.values()) <= 1.001 and min(own.values()) >= 0.001 for own in candidates.values())
    shapes = candidates[learned.mistaken, "shape"]
    assert max(shapes, key=shapes.get) == learned.truth[learned.mistaken]["shape"]


def test_the_model_the_manifest_and_the_report_name_no_patient_and_quote_no_note(learned):
    files = [*(learned.out / "model").iterdir(), learned.out / "manifest.json", learned.out / "report.html"]
    assert {path.suffix for path in files} == {".json", ".safetensors", ".md", ".html"}
    for path in files:
        content = path.read_bytes().lower()
        assert [word for word in (learned.marker.lower(), "patient-0", "capsule") if word.encode() in content] == []


def test_too_few_labels_leave_a_variable_to_its_rules(registry):
    registry.recipe = SHAPE + "\n  weight: {type: number, terms: [body weight]}"
    registry.known = dict(list(registry.known.items())[:10])
    registry.learn()
    assert registry.done.manifest["learned"] == {}
    assert (share_right(registry, "weight"), share_right(registry, "shape")) == (1, 0)
    assert warnings(registry.done).count("nothing-to-read-with") == 1
    assert registry.results()[registry.mistaken, "shape"]["source"] == "table"


def test_gold_trains_and_is_not_copied(registry):
    registry.recipe = SHAPE
    gold = registry.answers("gold", registry.known)
    registry.known = {}
    registry.learn(gold=gold)
    assert share_right(registry, "shape") >= 0.9
    assert {row["source"] for row in registry.rows("results")} == {"text"}


def test_review_answers_train(registry):
    registry.recipe = SHAPE
    registry.known = {}
    assert registry.learn().rows("results") == []
    taught = [person for person in registry.truth if not is_scoring(person) and person not in registry.unknown]
    answers = [ReviewAnswer(person, "shape", "", registry.truth[person]["shape"], "a", "train") for person in taught]
    add_answers(registry.out, answers)
    registry.learn()
    assert registry.done.manifest["learned"]["shape"]["labels"] == len(taught)
    assert share_right(registry, "shape") >= 0.9


def test_a_noisy_source_teaches_and_is_never_copied(registry):
    registry.recipe = SHAPE
    registry.learn(known={"source": "known.csv", "noisy": True})
    assert share_right(registry, "shape") >= 0.9
    assert {row["source"] for row in registry.rows("results")} == {"text"}
    assert registry.results()[registry.mistaken, "shape"]["value"] == registry.truth[registry.mistaken]["shape"]
    assert registry.rows("suspect_labels") == []
    assert not registry.done.manifest["learned"]["shape"]["is_measured"]
    for path in (registry.done.report, registry.out / "model/README.md"):
        assert "not accuracy" in path.read_text(encoding="utf-8")


def test_the_model_reads_another_site_and_warns_of_notes_unlike_its_own(learned, registry, tmp_path):
    model = shutil.copytree(learned.out / "model", tmp_path / "model")
    south = type(registry)(tmp_path / "south", patients=60, seed=1)
    south.known = {}
    alike = recipe.predict(south.site(), model, south.out)
    assert min(share_right(south, name) for name in learned.done.manifest["learned"]) >= 0.8
    assert "unlike-notes" not in warnings(alike)
    assert (south.out / "candidates.parquet").exists()

    south.notes = {person: f"Knee sprain after a fall. Rest and ice for {len(person)} days." for person in south.notes}
    assert "unlike-notes" in warnings(recipe.predict(south.site(), model, south.out))
    assert south.rows("results") == []


def test_running_again_follows_the_notes_and_the_registry(registry):
    def training_key():
        return json.loads((registry.out / "model/model.json").read_text())["training_key"]

    registry.recipe = SHAPE
    first = registry.learn().results(), training_key()
    assert (registry.learn().results(), training_key()) == first
    assert "train" not in registry.done.manifest["timings"]

    registry.known[registry.mistaken] = registry.truth[registry.mistaken]
    registry.learn()
    assert training_key() != first[1]
    assert registry.rows("suspect_labels") == []

    person = registry.unknown[0]
    was = registry.truth[person]["shape"]
    now = "oval" if was == "flat" else "flat"
    registry.notes[person] = registry.notes[person].replace(was, now)
    assert registry.learn().results()[person, "shape"]["value"] == now


def test_a_removed_patient_leaves_no_trace(registry):
    registry.recipe = SHAPE
    registry.learn()
    del registry.notes[registry.mistaken]
    registry.learn()
    assert registry.done.manifest["learned"]["shape"]["labels"] == 149
    for path in filter(lambda path: path.is_file(), registry.out.rglob("*")):
        content = str(pq.read_table(path).to_pydict()).encode() if path.suffix == ".parquet" else path.read_bytes()
        assert registry.mistaken.encode() not in content, path


def test_a_variable_of_one_organ_is_not_read_in_the_numbers_of_another(registry):
    registry.recipe = SHAPE + "\n  polyps: {type: count}"
    others = [person for person, values in registry.truth.items() if values["organ"] != "Small bowel"]
    for person in others:
        registry.notes[person] = re.sub(r"We removed \d polyps in all.", "", registry.notes[person])
        registry.known.get(person, {}).pop("polyps", None)
    registry.learn()
    counted = {row["person_id"] for row in registry.rows("results") if row["variable"] == "polyps"}
    assert counted.isdisjoint(others)
    assert counted & set(registry.unknown)


def test_the_report_the_card_and_the_summary_give_the_held_out_figures(learned, capsys):
    show.run(learned.done)
    summary = capsys.readouterr().out
    report = learned.done.report.read_text(encoding="utf-8")
    card = (learned.out / "model/README.md").read_text(encoding="utf-8")
    accuracy = learned.done.manifest["learned"]["shape"]["accuracy"]
    for text in (summary, report, card):
        assert re.search(rf"shape[^%]+150[^%]+{accuracy:.1%}", text)
        assert "not accuracy" not in text
    assert all("contradict 1 known value" in text for text in (summary, report))
    assert report.count("<polyline") == report.count("<circle") == 6


def add_other_notes(registry, owners, each):
    """Visits, which also hold shapes, organs and numbers."""
    draw = random.Random(1)
    visits = [
        "Seen on the ward round. Mood is flat, and pulse {}.",
        "Physiotherapy for the knee, {} minutes. The scar is oval.",
        "Phone call about tablets. Liver tests and kidney function were normal on day {}.",
        "Dietician: body weight was once {}, she says.",
    ]
    for person in owners:
        notes = [draw.choice(visits).format(draw.randint(45, 120)) for _ in range(each)]
        notes.insert(draw.randrange(each), registry.notes[person])
        registry.notes[person] = notes


@pytest.mark.parametrize("known_have_others", [True, False])
def test_one_note_in_200_matters(registry, known_have_others):
    registry.recipe = SHAPE + "\n  organ: {type: category}\n  weight: {type: number, terms: [body weight]}"
    add_other_notes(registry, registry.unknown, 199)
    if known_have_others:
        add_other_notes(registry, registry.known, 19)
    registry.learn()
    assert min(share_right(registry, name) for name in ("shape", "organ", "weight")) >= 0.9


def test_a_derived_value_is_inferred_unless_its_passage_writes_it(ward):
    rules = """
        task: variables
        variables:
          psa: {type: number, terms: [PSA]}
          liver: {type: presence, terms: [liver metastasis]}
          high_psa: {type: presence, derive: [{value: "yes", when: {psa: {above: 20}}}]}
          spread: {type: presence, derive: [{value: "yes", when: {liver: "yes"}}]}
        """
    recipe.run(ward.write(rules, {"1": "PSA 45. One liver metastasis."}), ward.out)
    assert [row["variable"] for row in ward.rows("results") if row["inferred"] == "true"] == ["high_psa"]


def test_a_poor_noisy_source_costs_the_rules_no_value(registry):
    registry.recipe = "task: variables\nvariables:\n  weight: {type: number, terms: [body weight]}"
    draw = random.Random(0)
    guesses = {person: {"weight": draw.choice([own["weight"], "70"])} for person, own in registry.known.items()}
    registry.known = {}
    registry.learn(known={"source": registry.answers("guesses", guesses).name, "noisy": True})
    assert share_right(registry, "weight") == 1
    assert {"accuracy-not-measured", "sources-conflict"} <= set(warnings(registry.done))
    weights = {row["source"]: row["reliability"] for row in registry.done.manifest["label_sources"]}
    assert weights["rules"] > weights["noisy 1"]


def test_unlabelled_patients_teach_the_wordings_that_a_small_table_lacks(ward):
    """The rules read the level where it is written, and the words beside it then tell it where it is not."""
    signs = {"low": ["pale", "smooth", "soft", "mobile"], "high": ["dusky", "craggy", "firm", "tethered"]}
    draw = random.Random(0)
    notes, truth = {}, {}
    for number in range(500):
        level = truth[str(number)] = draw.choice(list(signs))
        sign = draw.choice(signs[level][: 2 if number < 60 else 4])
        notes[str(number)] = f"It looks {sign}. " + (f"Risk: {level}." if number % 2 else "")
    ward.folder.mkdir()
    ward.table("known", ("person_id", "risk"), *list(truth.items())[:60])
    rules = "task: variables\nvariables:\n  risk: {type: category, terms: [risk], values: {low: [low], high: [high]}}"
    answers = ward.run(rules, notes, known="known.csv")
    assert all(answer in ({}, {"risk": truth[person]}) for person, answer in answers.items())
    candidates = pq.read_table(ward.out / "candidates.parquet").sort_by("probability").to_pylist()
    likeliest = {row["person_id"]: row["value"] for row in candidates}
    assert len(likeliest.items() & truth.items()) >= 490


def test_a_registry_too_wrong_for_any_threshold_is_still_audited(registry):
    registry.recipe = SHAPE
    wrong = {registry.mistaken, *list(registry.known)[::4]}
    for person in wrong:
        registry.known[person]["shape"] = {"round": "oval", "oval": "flat"}.get(
            registry.truth[person]["shape"], "round"
        )
    registry.learn()
    assert {row["source"] for row in registry.rows("results")} == {"table"}
    suspects = registry.rows("suspect_labels")
    assert len(wrong & {row["person_id"] for row in suspects}) >= 0.9 * max(len(wrong), len(suspects))
    assert all(row["text_value"] in registry.quoted(row) for row in suspects)
