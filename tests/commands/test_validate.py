import json
import tempfile
from datetime import date, timedelta

import recipe


def errors(clinic):
    return [(p.code, p.place) for p in recipe.validate(clinic.write()).problems if p.severity == "error"]


def test_json_counts_usable_rows_and_nothing_is_left_behind(clinic, cli, tmp_path, monkeypatch):
    clinic.add_note("x", "empty", "2021-01-01", "")
    clinic.notes.append(clinic.notes[0])
    clinic.events.append(("00000", "scan", "2020-01-01"))
    site = clinic.write()
    monkeypatch.setenv("TMPDIR", tempfile.mkdtemp(dir=tmp_path))
    before = set(tmp_path.rglob("*"))
    done = cli("validate", site, "--json")
    found = json.loads(done.stdout)
    assert done.returncode == 0
    assert (found["notes"]["read"], found["notes"]["rows"], found["notes"]["set_aside"]) == (242, 240, 2)
    assert (found["events"]["rows"], found["events"]["of_other_types"]) == (241, 1)
    assert set(tmp_path.rglob("*")) == before


def test_two_notes_under_one_id(clinic):
    clinic.add_note("00000", "n0", "2021-03-01", "Another text.")
    assert errors(clinic) == [("duplicate-id", "notes, column note_id")]


def test_an_event_type_that_nothing_supplies(clinic):
    clinic.recipe["events"]["death"] = None
    assert errors(clinic) == [("event-type-missing", "event death")]


def test_no_date_matches(clinic):
    clinic.events = [(person, name, day if name == "biopsy" else "2001-01-01") for person, name, day in clinic.events]
    assert errors(clinic) == [("empty-class", "event surgery")]


def test_every_date_matches(clinic):
    clinic.notes = [(p, f"{p}{name}", "2021-03-01", f"Done on {day}.", "") for p, name, day in clinic.events]
    (problem,) = recipe.validate(clinic.write()).problems
    assert "negative class" in problem.message


def test_matches_no_better_than_chance(clinic):
    every_other_day = " ".join(f"Seen on {date(2018, 11, 1) + timedelta(days)}." for days in range(0, 820, 2))
    clinic.notes = [(person, note, day, every_other_day, kind) for person, note, day, _, kind in clinic.notes[:80]]
    assert {code for code, _ in errors(clinic)} == {"no-better-than-chance"}


def test_a_table_that_is_a_day_late_gets_the_remedy(clinic):
    clinic.events = [(p, name, str(date.fromisoformat(day) + timedelta(1))) for p, name, day in clinic.events]
    assert all("1 day(s) apart" in p.message for p in recipe.validate(clinic.write()).problems)
    clinic.recipe["labels"] = {"tolerance_days": 1}
    assert errors(clinic) == []


def test_a_recipe_limited_to_note_types_and_a_patient_list(clinic):
    clinic.add_note("00000", "m0", "2021-03-01", "Meeting.", "RCP")
    clinic.add_note("00001", "m1", "2021-03-01", "Meeting.", "rcp")
    clinic.add_note("00002", "m2", "2021-03-01", "Meeting.", "RCP")
    (clinic.folder / "ids.csv").write_text("person_id\n00000\n00001\n")
    clinic.recipe |= {"note_types": ["meeting"], "patients": "cohort"}
    clinic.site |= {"note_types": {"meeting": ["RCP"]}, "patient_lists": {"cohort": "ids.csv"}}
    assert recipe.validate(clinic.write()).counts["notes"]["in_scope"] == 2


def test_a_refusal_names_the_rule_that_emptied_a_class(clinic):
    clinic.recipe["method"] = "ce"
    clinic.events = [(p, kind, day) for p, name, day in clinic.events if name == "biopsy" for kind in (name, "surgery")]
    (problem,) = recipe.validate(clinic.write()).problems
    assert (problem.place, "labels.priority" in problem.message) == ("event biopsy", True)
