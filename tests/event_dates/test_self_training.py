"""On the generated French hospital, whose patients have several notes and can have several biopsies."""

import csv
import random
import re

import pytest
import yaml

import recipe
from recipe.api.files import load_files
from recipe.api.validate import checked
from recipe.engine.workspace import temporary_workspace
from recipe.kinds.event_dates import label_plan
from recipe.kinds.event_dates.training import Training
from recipe.synthetic import write_hospitals

SEEDS = {"terms": ["chirurgie", "opéré", "opérée", "exérèse", "mastectomie", "colectomie", "lobectomie"]}


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    return write_hospitals(tmp_path_factory.mktemp("hospitals"), 400)[1].parent


def rows_of(path):
    with path.open(encoding="utf-8-sig") as file:
        return [tuple(row) for row in csv.reader(file)][1:]


def label(hospital, folder, events, table):
    """The training set, and for each event the F1 of its labels and of the votes, on patients outside the table."""
    site = {"site": "centre", "recipe": "recipe.yaml", "language": "fr", "notes": str(hospital / "notes.jsonl")}
    if table:
        (folder / "events.csv").write_text(
            "\n".join(map(",".join, [("person_id", "event_type", "event_date"), *table]))
        )
        site["events"] = ["events.csv"]
    (folder / "site.yaml").write_text(yaml.safe_dump(site))
    (folder / "recipe.yaml").write_text(yaml.safe_dump({"name": "test", "task": "event_dates", "events": events}))
    with temporary_workspace(1) as work:
        stages = checked(load_files(folder / "site.yaml"), work, for_training=True)
        examples = Training(work, stages.recipe, "fr", "", "cpu").examples(stages.split())
        query = "SELECT person_id, event_type, date FROM labels JOIN mentions USING (person_id, note_id, start)"
        voted = set(work.db.execute(f"{query} WHERE label").fetchall())
    mentions = examples.training.mentions.to_pylist()
    labelled = {
        (mention["person_id"], name, mention["date"])
        for mention, labels in zip(mentions, examples.training.labels, strict=True)
        for name, is_event in zip(stages.recipe.events, labels, strict=True)
        if is_event
    }
    truth = rows_of(hospital / "truth/gold.csv")
    patients = {mention["person_id"] for mention in mentions}

    def f1(dates, name):
        scored = patients - {person for person, event_type, _ in table if event_type == name}
        given, true = (
            {row for row in rows if row[0] in scored and row[1] == name and len(row[2]) == 10}
            for rows in (dates, truth)
        )
        return 2 * len(given & true) / (len(given) + len(true))

    return examples, {name: (f1(labelled, name), f1(voted, name)) for name in events}


def test_it_finds_what_the_seeds_miss(hospital, tmp_path):
    examples, scores = label(hospital, tmp_path, {"surgery": {"seeds": SEEDS}}, table=[])
    learned, seeds_alone = scores["surgery"]
    assert learned > max(seeds_alone + 0.1, 0.8)
    assert examples.is_mostly_guessed and examples.self_trained["surgery"].known_dates == 0


def test_a_small_table_is_cross_validated_and_labels_the_other_patients(hospital, tmp_path):
    table = random.Random(0).sample([row for row in rows_of(hospital / "events.csv") if row[1] == "surgery"], 50)
    examples, scores = label(hospital, tmp_path, {"surgery": {}}, table)
    assert scores["surgery"][0] > 0.75
    known, weighted_f1 = examples.self_trained["surgery"]
    assert known == 50 and 0.6 < weighted_f1 / known < 1


def test_a_large_table_keeps_its_own_labels_beside_an_event_with_seeds(hospital, tmp_path, monkeypatch):
    monkeypatch.setattr(label_plan, "SMALL_TABLE", 50)
    table = [row for row in rows_of(hospital / "events.csv") if row[1] == "biopsy"]
    examples, scores = label(hospital, tmp_path, {"biopsy": {}, "surgery": {"seeds": SEEDS}}, table)
    assert list(examples.self_trained) == ["surgery"] and not examples.is_mostly_guessed
    assert scores["biopsy"][0] == 0 and scores["surgery"][0] > 0.8
    assert all(examples.held_out.table_events)


def test_an_event_that_few_dates_belong_to_is_learned(clinic, tmp_path):
    with_biopsy = {person for person, *_ in clinic.notes[::8]}
    clinic.notes = [
        (person, note, day, text if person in with_biopsy else re.sub("[Bb]iopsy", "scan", text), note_type)
        for person, note, day, text, note_type in clinic.notes
    ]
    clinic.recipe["events"] = {"biopsy": {"seeds": {"terms": ["biopsy"]}}}
    clinic.recipe["model"]["steps"] = 20
    del clinic.site["events"]
    done = recipe.run(clinic.write(), tmp_path / "run")
    true = {row for row in clinic.events + clinic.gold if row[0] in with_biopsy and row[1] == "biopsy"}
    given = {row[:3] for row in rows_of(done.results)}
    assert 2 * len(given & true) / (len(given) + len(true)) > 0.8


def test_a_site_with_no_table_runs_and_claims_no_accuracy(clinic, tmp_path):
    clinic.recipe["events"] = {"biopsy": {"keep": "best", "seeds": {"terms": ["biopsy"]}}}
    clinic.recipe["model"]["steps"] = 30
    del clinic.site["events"]
    site = clinic.write()
    done = recipe.run(site, tmp_path / "run")
    scored = recipe.evaluate(done.folder, clinic.folder / "gold.csv")
    assert scored.left_out == 0 and scored.scores["all"].f1.value > 0.9

    summary = load_files(site).kind.show_figures(done.manifest)[-1]
    [card] = (done.folder / "model").glob("*.md")
    for text in (summary, card.read_text(), done.report.read_text()):
        assert "recipe review" in text and "F1" not in text and clinic.marker not in text

    clinic.recipe["model"]["fast"] = False
    again = recipe.predict(clinic.write(), done.folder / "model", tmp_path / "again")
    assert again.results.read_bytes() == done.results.read_bytes()
