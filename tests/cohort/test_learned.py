import json
import random

import pytest

import recipe
from recipe.kinds.cohort.learning import examples
from recipe_adapters.errors import RecipeError

MET, NOT_MET = "met", "not met"
FILLER = ["Knee is better.", "Walks daily.", "Sleeps well.", "Lungs clear.", "Works in a shop.", "Came by bus."]
DRINKS, SOBER = "Whisky each morning, tremor.", "Tea each evening, calm."


def learned(more="", outer=""):
    learn = f"positive: {{terms: alcoholism}}, event: alcohol, coded: coded, {more}"
    return f"task: cohort\nmisspellings: false\ncriteria:\n  c: {{learn: {{{learn}}}, {outer}}}"


def group(name, size, text):
    draw = random.Random(name)
    return {f"{name}{number}": " ".join([*draw.sample(FILLER, 2), text]) for number in range(size)}


def statuses(found, name):
    return {own["c"] for person, own in found.items() if person.rstrip("0123456789") == name}


def manifest(ward):
    return json.loads((ward.out / "manifest.json").read_text())


SEEDED = group("seeded", 60, f"Alcoholism. {DRINKS}") | group("sober", 100, SOBER)
MISSED = group("missed", 20, DRINKS)


@pytest.mark.parametrize("model", ["stack", "forest"])
def test_seeds_alone_teach_more_than_the_rules(ward, model):
    notes = SEEDED | MISSED | group("denied", 5, f"No alcoholism. {DRINKS}")
    found = ward.run(learned(f"model: {model}"), notes)
    assert [statuses(found, name) for name in ("seeded", "sober", "denied")] == [{MET}, {NOT_MET}, {NOT_MET}]
    assert statuses(found, "missed") == {MET}
    assert not manifest(ward)["problems"]
    rows = {row["person_id"]: row for row in ward.rows("results")}
    seed, other = (notes[p][int(rows[p]["start"]) : int(rows[p]["end"])] for p in ("seeded0", "missed1"))
    assert seed == "Alcoholism"
    assert "morning" in other
    assert min(float(rows[person]["confidence"]) for person in ("missed1", "sober0")) > 0.5
    assert not any(b"whisky" in path.read_bytes().lower() for path in (ward.out / "model").iterdir())


def test_a_model_that_cannot_tell_adds_no_one(ward):
    found = ward.run(learned(), group("seeded", 60, "Alcoholism.") | group("other", 300, ""))
    assert (statuses(found, "seeded"), statuses(found, "other")) == ({MET}, {NOT_MET})


def test_codes_overrule_seeds_and_gold_overrules_codes(ward):
    coded = group("yes", 40, DRINKS) | group("no", 40, "Alcoholism clinic nurse.") | {"gold": DRINKS}
    coded["odd"] = "Alcoholism clinic nurse."
    events = [(person, "coded", "2023-01-01") for person in coded]
    events += [(person, "alcohol", "2023-01-01") for person in coded if person.startswith(("yes", "odd"))]
    gold = ward.write(learned(), coded).parent / "gold.csv"
    gold.write_text("person_id,criterion,status\ngold,c,met\n")
    found = ward.run(learned(), coded | {"new": DRINKS, "nurse": "Alcoholism clinic nurse."}, events, gold=gold)
    assert [found[person]["c"] for person in ("new", "nurse", "odd")] == [MET, NOT_MET, MET]
    sources = {row["person_id"]: row["source"] for row in ward.rows("results")}
    assert [sources[person] for person in ("new", "yes0", "odd")] == ["text", "both", "table"]
    assert manifest(ward)["learned"]["c"]["positive"] == 42  # 41 codes and gold: the codes discredit the seeds
    gold.write_text("person_id,criterion,status\nnew,c,met\nnurse,c,not met\nodd,c,met\n")
    assert recipe.evaluate(ward.out, gold).patients == 2


def test_a_complete_table_gives_the_negatives(ward):
    notes = group("yes", 30, DRINKS) | group("no", 30, SOBER)
    site = ward.write(learned(), notes, [(f"yes{number}", "alcohol", "2023-01-01") for number in range(30)])
    site.write_text(site.read_text().replace("events: events.csv", "events: {source: events.csv, complete: true}"))
    recipe.run(site, ward.out)
    assert manifest(ward)["learned"]["c"]["negative"] == 30


def test_too_few_examples_fall_back_to_the_seeds(ward):
    found = ward.run(learned(), {"a": "Alcoholism.", "b": DRINKS, "c": "Possible alcoholism.", "d": "..."})
    assert [found[person]["c"] for person in "abcd"] == [MET, NOT_MET, "unknown", NOT_MET]
    assert [problem["code"] for problem in manifest(ward)["problems"]] == ["too-few-examples"]


def test_unlabelled_notes_teach_and_stay_out_of_the_results(ward):
    ward.folder.mkdir()
    rows = [(person, person, "2020-01-01", text) for person, text in (SEEDED | MISSED).items()]
    more = ward.table("more", ("person_id", "note_id", "note_date", "text"), *rows).name
    assert ward.run(learned(), {"a": DRINKS, "b": SOBER}, unlabelled=more) == {"a": {"c": MET}, "b": {"c": NOT_MET}}
    with pytest.raises(RecipeError, match=r"unlabelled.*absent\.csv"):
        ward.run(learned(), {"a": DRINKS}, unlabelled="absent.csv")


def test_only_the_window_is_read(ward):
    old = {"old": [("2019-01-01", f"Alcoholism. {DRINKS}"), SOBER], "new": [("2019-01-01", SOBER), DRINKS]}
    found = ward.run(learned(outer="within: 6 months"), SEEDED | MISSED | old | {"undated": [("", DRINKS)]})
    assert [found[person]["c"] for person in ("old", "new", "undated")] == [NOT_MET, MET, "unknown"]


def test_a_recall_lowers_the_threshold(ward):
    notes = group("yes", 40, DRINKS) | group("rare", 10, "Wine.") | group("no", 40, "Wine.") | group("tea", 40, SOBER)
    events = [(p, kind, "2023-01-01") for p in notes for kind in ["coded", "alcohol"][: 1 + (p[0] in "yr")]]
    for more, reached in (("", False), ("recall: 0.95", True)):
        ward.run(learned(more), notes, events)
        assert (manifest(ward)["learned"]["c"]["out_of_fold"]["recall"] >= 0.95) is reached


def test_a_bounded_sample_gives_the_same_model_and_predict_applies_it(ward, monkeypatch):
    monkeypatch.setattr(examples, "MOST_PATIENTS", 50)
    site, folders = ward.write(learned(), SEEDED | MISSED), [ward.folder / name for name in ("run", "again", "applied")]
    for folder in folders[:2]:
        recipe.run(site, folder)
    recipe.predict(site, ward.out / "model", folders[2])
    assert len({(folder / "results.csv").read_bytes() for folder in folders}) == 1
    assert [manifest(ward)["learned"]["c"][key] for key in ("positive", "unlabelled")] == [50, 50]


def test_a_seed_may_be_codes(ward):
    notes = group("yes", 40, DRINKS) | group("no", 60, SOBER)
    events = [(f"yes{number}", "diagnosis", "2023-01-01", "F10.2") for number in range(35)]
    typed = "task: cohort\ncriteria:\n  c: {learn: {positive: {event: diagnosis, codes: [F10*]}}}"
    found = ward.run(typed, notes, events)
    assert statuses(found, "no") == {NOT_MET}
    assert sum(found[f"yes{number}"]["c"] == MET for number in range(35, 40)) >= 3
    assert ward.run(typed, {"a": DRINKS}, forget_removed=True) == {"a": {"c": "unknown"}}


def test_a_seed_cannot_be_learned(ward):
    with pytest.raises(RecipeError, match="a seed is itself learned"):
        ward.run(learned() + "\n  d: {learn: {positive: c}}", {"a": DRINKS})
    assert [problem.code for problem in recipe.validate(ward.folder / "site.yaml").problems] == ["learned-seed"]


def test_notes_that_are_all_alike_or_have_no_word_teach_nothing(ward):
    notes = dict.fromkeys(group("yes", 30, "") | group("no", 60, ""), "Seen today.") | {"blank": "?"}
    events = [(person, "alcohol" if person.startswith("yes") else "coded", "2023-01-01") for person in notes]
    found = ward.run(learned(), notes | {"new": "Seen today.", "wordless": "?"}, events)
    assert [found[person]["c"] for person in ("new", "wordless")] == [NOT_MET, NOT_MET]
    assert manifest(ward)["learned"]["c"]["labels"] == "known"
