"""Each mistake is planted in a clinic that is otherwise ready to run."""

import json
from dataclasses import replace
from datetime import date

import pytest

import recipe
from recipe.synthetic import write_hospitals

FRENCH = "Elle a été opérée dans le service pour une lésion du sein, sans les suites redoutées, en février."


def found(clinic, **options):
    problems = recipe.validate(clinic.write(), **options).problems
    assert clinic.marker not in str(problems)
    return {(problem.severity, problem.code) for problem in problems if problem.code != "rare-class"}


def change_texts(clinic, change, count=None):
    clinic.notes[:count] = [(p, n, day, change(text), kind) for p, n, day, text, kind in clinic.notes[:count]]


def change_event_ids(clinic, change):
    clinic.events = [(change(person), name, day) for person, name, day in clinic.events]


def swapped(iso):
    day = date.fromisoformat(iso)
    return str(day.replace(month=day.day, day=day.month)) if day.day <= 12 else iso


def missing_column(clinic):
    clinic.site["notes"]["columns"] = {"text": "BODY"}


def missing_value(clinic):
    clinic.add_note("", "x", "2021-03-01", clinic.marker)


def duplicate_id(clinic):
    clinic.add_note("00000", "n0", "2021-03-01", clinic.marker)


def unreadable_date(clinic):
    clinic.events.append(("00000", "biopsy", clinic.marker))


def placeholder_date(clinic):
    clinic.events.append(("00000", "biopsy", "1900-01-01"))


def swapped_date(clinic):
    clinic.events.append(("00000", "biopsy", "25/03/2020"))


def swapped_table_dates(clinic):
    clinic.events = [(person, name, swapped(day)) for person, name, day in clinic.events]


def swapped_text_dates(clinic):
    clinic.site["date_order"] = "dmy"


def garbled_accents(clinic):
    change_texts(clinic, lambda text: f"{text} Ménière".encode().decode("cp1252"))


def wrong_language(clinic):
    change_texts(clinic, lambda text: f"{FRENCH} {FRENCH} {text}")


def id_mismatch(clinic):
    change_event_ids(clinic, lambda person: f"{int(person)}.0")


def event_type_missing(clinic):
    clinic.recipe["events"]["death"] = None


def event_type_misspelt(clinic):
    clinic.events = [(person, name.replace("biopsy", "Biopsie"), day) for person, name, day in clinic.events]


def undated_note(clinic):
    clinic.add_note("00000", "x", "", clinic.marker)


@pytest.mark.parametrize(
    ("mistake", "severity"),
    [
        (missing_column, "error"),
        (missing_value, "warning"),
        (duplicate_id, "error"),
        (unreadable_date, "warning"),
        (placeholder_date, "warning"),
        (swapped_date, "warning"),
        (swapped_table_dates, "error"),
        (garbled_accents, "warning"),
        (id_mismatch, "error"),
        (event_type_missing, "error"),
        (event_type_misspelt, "error"),
        (undated_note, "warning"),
    ],
)
def test_a_mistake_is_caught_and_nothing_else_is_blamed(mistake, severity, clinic):
    mistake(clinic)
    assert found(clinic) == {(severity, mistake.__name__.replace("_", "-"))}


def test_dates_in_the_text_that_are_valid_only_the_other_way_round(clinic):
    swapped_text_dates(clinic)
    assert ("error", "swapped-text-dates") in found(clinic)


def test_swapped_note_dates(clinic):
    clinic.notes = [(p, n, "2021-01-03", f"Letter of 03/01/2021. {text}", k) for p, n, _, text, k in clinic.notes]
    (problem,) = recipe.validate(clinic.write()).problems
    assert (problem.code, problem.place) == ("swapped-table-dates", "notes, column note_date")


def test_a_code_that_matches_nothing(clinic):
    codes = {"biopsy": ["biopsy", "QEHA001"], "surgery": "surgery"}
    clinic.site["events"] = {"source": "events.csv", "columns": {"code": "event_type"}, "codes": codes}
    assert any("QEHA001" in problem.message for problem in recipe.validate(clinic.write()).problems)


@pytest.mark.parametrize(
    ("spelling", "remedy"),
    [
        (lambda person: person.lstrip("0"), {"leading_zeros": True}),
        (lambda person: person + ".0", {"point_zero": True}),
        (str.upper, {"case": True}),
    ],
)
def test_the_clean_up_that_is_named_fixes_the_join(spelling, remedy, clinic):
    suffix = "x" if "point_zero" not in remedy else ""
    clinic.notes = [(person + suffix, *rest) for person, *rest in clinic.notes]
    change_event_ids(clinic, lambda person: spelling(person + suffix))
    (problem,) = recipe.validate(clinic.write()).problems
    assert f"`clean_ids: {{{next(iter(remedy))}: true}}`" in problem.message
    clinic.site["clean_ids"] = remedy
    assert found(clinic) == set()


def test_a_patient_list_whose_ids_lost_their_zeros(clinic):
    (clinic.folder / "ids.csv").write_text("person_id\n" + "\n".join(map(str, range(1, 200))))
    clinic.recipe["patients"], clinic.site["patient_lists"] = "cohort", {"cohort": "ids.csv"}
    assert ("error", "id-mismatch") in found(clinic)


def test_an_accent_that_splits_an_event_type(clinic):
    clinic.events[:100] = [(person, name.replace("sur", "sûr"), day) for person, name, day in clinic.events[:100]]
    clinic.events += [("00000", "rebiopsy", "2020-01-01")]
    problems = [p for p in recipe.validate(clinic.write()).problems if p.code == "event-type-misspelt"]
    assert [(p.severity, p.place, p.count) for p in problems] == [("error", "event surgery", 50)]


def test_a_few_foreign_notes_are_a_warning(clinic):
    change_texts(clinic, lambda text: f"{FRENCH} {FRENCH} {text}", count=6)
    assert found(clinic) == {("warning", "wrong-language")}


def test_a_small_foreign_source_is_named(clinic):
    rows = "".join(f'f{number},f{number},2021-03-01,"{FRENCH}"\n' for number in range(12))
    (clinic.folder / "more.csv").write_text("person_id,note_id,note_date,text\n" + rows, encoding="utf-8")
    clinic.site["notes"] = ["notes.csv", "more.csv"]
    error, warning = recipe.validate(clinic.write()).problems
    assert (error.code, error.severity, warning.count) == ("wrong-language", "error", 12)
    assert error.message.startswith("notes[2] (more.csv)")


@pytest.mark.parametrize("garble", [lambda text: text.encode().decode("latin-1"), lambda text: text.replace("é", "?")])
def test_garbled_french_stops_a_run_and_clean_french_raises_no_alarm(garble, tmp_path):
    site = write_hospitals(tmp_path, 60)[1]
    clean = recipe.validate(site).problems
    assert {problem.code for problem in clean} <= {"rare-class"}
    notes = [json.loads(line) for line in (site.parent / "notes.jsonl").read_text("utf-8").splitlines()]
    (site.parent / "notes.jsonl").write_text("\n".join(json.dumps(n | {"text": garble(n["text"])}) for n in notes))
    with pytest.raises(recipe.RecipeError, match="accents are garbled"):
        recipe.run(site, tmp_path / "run")


def test_a_broken_source_hides_no_other_problem(clinic):
    clinic.site["events"].append({"source": "gone.csv", "event_type": "relapse"})
    clinic.recipe["events"] |= {"relapse": None, "death": None}
    clinic.events = [(person, name, day if name == "biopsy" else "2001-01-01") for person, name, day in clinic.events]
    problems = [
        replace(p, place="") if p.code == "missing-file" else p for p in recipe.validate(clinic.write()).problems
    ]
    expected = {("missing-file", ""), ("event-type-missing", "event death"), ("empty-class", "event surgery")}
    assert {(problem.code, problem.place) for problem in problems} == expected
    missing_column(clinic)
    assert {code for _, code in found(clinic)} == {"missing-file", "missing-column", "event-type-missing"}


def test_predict_makes_the_same_checks(clinic, trained, tmp_path):
    wrong_language(clinic)
    with pytest.raises(recipe.RecipeError, match="is in French"):
        recipe.predict(clinic.write(), trained.run.folder / "model", tmp_path / "out")


def test_no_output_of_a_failing_run_holds_a_word_of_the_notes(clinic, cli, tmp_path):
    for mistake in (missing_value, duplicate_id, unreadable_date, garbled_accents, wrong_language):
        mistake(clinic)
    clinic.add_note(clinic.marker, clinic.marker, clinic.marker, clinic.marker, clinic.marker)
    clinic.events += [(clinic.marker.upper(), "biopsy", "2020-01-01"), ("00000", clinic.marker, "2020-01-01")]
    site, out = clinic.write(), tmp_path / "out"
    with (clinic.folder / "notes.csv").open("a") as notes:
        notes.write(f'{clinic.marker},"{clinic.marker}" {clinic.marker}\n')
    calls = [
        ("run", site, "--out", out),
        ("validate", site),
        ("validate", site, "--json"),
        ("validate", site, "--share"),
    ]
    for done in (cli(*call) for call in calls):
        assert done.returncode == 1
        assert "Unexpected" not in done.stdout + done.stderr
        assert clinic.marker.lower() not in (done.stdout + done.stderr).lower()
    assert not any(clinic.marker.encode() in path.read_bytes() for path in out.rglob("*") if path.is_file())
