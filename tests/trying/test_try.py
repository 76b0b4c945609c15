"""`recipe try`: one text through a recipe's real stages."""

import json
import subprocess
import sys
import tempfile
from datetime import date

import pytest

import recipe

TRIAL = {
    "name": "trial",
    "task": "cohort",
    "criteria": {
        "stroke": {"terms": ["stroke"], "within": "1 year"},
        "diabetes": {"terms": ["diabetes"]},
        "older woman": {"all": [{"age": {"min": 75}}, {"sex": "female"}]},
    },
}
VACCINATION = {
    "name": "vaccines",
    "task": "event_dates",
    "events": {"vaccination": {"seeds": {"terms": ["vaccinated"]}}},
}
REPORTS = {
    "a": "Left breast: invasive ductal carcinoma, 14 mm, grade 2. ER 90%. Mother had a mastectomy.",
    "b": "<html><body><p>HER2 score 2+.</p><p>FISH: not amplified. 0/3 lymph nodes.</p></body></html>",
}


def test_the_answers_and_their_places_are_those_of_a_run(ward):
    by_run = ward.run("breast-pathology", REPORTS)
    for person, text in REPORTS.items():
        tried = recipe.try_text("breast-pathology", text, language="en", date="2023-06-01")
        assert {name: value for name, value in tried.answers.items() if value} == by_run[person]
        assert len(by_run[person]) >= 5
        places = {(mention.start, mention.end) for _, mention in tried.mentions}
        rows = [row for row in ward.rows("results") if row["person_id"] == person]
        assert {(int(row["start"]), int(row["end"])) for row in rows} <= places
        assert "".join(stretch.text for stretch in tried.stretches()) == tried.text
    assert "<p>" not in tried.text


def test_each_mention_says_why_and_no_file_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    text = "Stroke in March 2019. <script>Her father has diabetes & gout."
    tried = recipe.try_text(TRIAL, text, language="EN", date=date(2019, 6, 1), age=75, sex="F")
    assert tried.answers == {"stroke": "met", "diabetes": "not met", "older woman": "met"}
    assert [(name, mention.why) for name, mention in tried.mentions] == [
        ("stroke", None),
        ("diabetes", "it is about a relative"),
    ]
    page = tried._repr_html_()
    assert ">Stroke</mark>" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    later = recipe.try_text(TRIAL, text, language="en", date="06/01/2021", date_order="dmy", age=74, sex="female")
    assert later.note_date == "2021-01-06"
    assert (later.answers["stroke"], later.answers["older woman"]) == ("not met", "not met")
    assert not list(tmp_path.iterdir())


def test_a_lexicon_comes_from_a_file_or_from_a_site_and_never_unasked(tmp_path, monkeypatch):
    (tmp_path / "lexicon.yaml").write_text("concepts: {stroke: {accepted: [CVA]}}")
    site = {"site": "north", "recipe": "none.yaml", "language": "en", "date_order": "dmy", "notes": "unread.csv"}
    monkeypatch.chdir(tmp_path)
    assert recipe.try_text(TRIAL, "Acute CVA.", language="en").answers["stroke"] == "not met"
    assert recipe.try_text(TRIAL, "Acute CVA.", language="en", lexicon="lexicon.yaml").answers["stroke"] == "met"
    assert recipe.try_text(TRIAL, "Acute CVA.", site=site).answers["stroke"] == "met"


def test_a_recipe_limited_to_some_notes_and_patients_reads_the_text():
    limited = TRIAL | {"note_types": ["letter"], "patients": "screened", "language": "en"}
    assert recipe.try_text(limited, "Diabetes.").answers["diabetes"] == "met"
    with pytest.raises(recipe.ConfigError, match="only: letter"):
        recipe.try_text(limited, "Diabetes.", note_type="pathology")


def test_without_a_model_dates_are_shown_and_none_is_an_answer():
    text = "Vaccinated on 03/04/2021. Seen on 03/20/2021. A booster is planned for 09/15/2021."
    tried = recipe.try_text(VACCINATION, text, language="en", date="2021-04-01")
    assert (tried.answers, tried.needs_model) == ({"vaccination": []}, ["vaccination"])
    assert [(mention.value, mention.why) for _, mention in tried.mentions] == [
        ("2021-03-04", "the seeds pick it"),
        ("2021-03-20", "a model could choose it, and the seeds do not pick it"),
        ("2021-09-15", "it is planned, and has not happened yet"),
    ]
    assert "read as mdy" in tried.warnings[0]


def test_a_model_answers_event_dates_and_checks_their_examples(trained):
    text = "Seen in clinic on 01/15/2020. She had a core biopsy on 02/20/2020. Surgery was done on 03/25/2020."
    tried = recipe.try_text(trained.recipe, text, date="2021-03-01", model=trained.run.folder)
    assert (tried.answers, tried.needs_model) == ({"biopsy": ["2020-02-20"], "surgery": ["2020-03-25"]}, [])
    example = {"text": text, "language": "en", "expect": {"biopsy": "02/20/2020", "surgery": "2020-01-15"}}
    checks = recipe.check_examples(trained.recipe | {"examples": [example]}, model=trained.run.folder / "model")
    assert [check.status for check in checks.checks] == ["passed", "failed"]


def test_a_model_answers_a_learned_variable(learned):
    person = learned.unknown[0]
    arguments = learned.folder / "recipe.yaml", learned.notes[person]
    assert "shape" in recipe.try_text(*arguments, language="en").needs_model
    tried = recipe.try_text(*arguments, model=learned.out / "model")
    by_run = {name: row["value"] for (whose, name), row in learned.results().items() if whose == person}
    assert {name: value for name, value in tried.answers.items() if value} == by_run
    assert by_run


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" \n", {}, "is empty"),
        ("Stroke. " * 20_000, {}, "over 100,000 characters"),
        (["Stroke."], {}, "one string"),
        ("Pas d'AVC chez cette patiente.", {}, "in French.*--language fr"),
        ("Sin evidencia de ictus en el paciente.", {}, "not installed"),
        ("Stroke.", {"language": None}, "states no language"),
        ("Stroke.", {"language": "klingon"}, "en or fr|fr or en"),
        ("Stroke.", {"date": "March"}, "date must be a day"),
        ("Stroke.", {"events": {"death": "soon"}}, "event's date must be"),
        ("Stroke.", {"age": 400}, "age must be"),
        ("Stroke.", {"lexicon": "missing.yaml"}, "no such lexicon"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_with_its_cause(text, options, cause):
    with pytest.raises(recipe.ConfigError, match=cause):
        recipe.try_text(TRIAL, text, **{"language": "en"} | options)


def test_the_command_reads_standard_input_and_prints_no_control_character(cli):
    text = "No DKA.\r\n\x1b[2J\x9b\u202eHbA1c 7.2%, café."
    command = [sys.executable, "-m", "recipe", "try", "n2c2-2018"]
    shown = subprocess.run(command, input=text.encode("utf-8-sig"), capture_output=True, check=True).stdout.decode()
    assert "No ‹DKA›.\n" in shown
    assert "«HbA1c 7.2%», café." in shown
    assert "HBA1C: met" in shown
    assert "the note denies it" in shown
    assert "Only a trained model answers ALCOHOL-ABUSE, DRUG-ABUSE" in shown
    assert shown.replace("\n", "").isprintable()
    printed = json.loads(cli("try", "gleason", "Gleason 3+4.", "--language", "fr", "--json").stdout)
    assert printed["answers"] == {"gleason": "7"}
    assert [mention["question"] for mention in printed["mentions"]] == ["gleason"]


def test_a_series_is_listed_under_its_variable():
    psa = {
        "name": "psa",
        "task": "variables",
        "variables": {"psa": {"type": "number", "terms": ["PSA"], "series": True}},
    }
    tried = recipe.try_text(psa, "PSA 6.1 in June 2021, now <0.1.", language="en", date="2022-01-10")
    assert [value.in_words() for value in tried.reasons[0].series] == ["6.1, 2021-06", "<0.1, 2022-01-10"]
    assert "in the series: &lt;0.1, 2022-01-10" in tried._repr_html_()


def test_a_site_lends_its_normal_ranges():
    criteria = {"ASAT": {"terms": ["ASAT"], "value": {"unit": "U/L", "above": "2 x ULN"}}}
    liver = {"name": "liver", "task": "cohort", "criteria": criteria}
    site = {"site": "north", "recipe": liver, "language": "fr", "notes": "notes.csv"}
    for high, answer in [(35, "met"), (50, "not met")]:
        ranges = {"normal_ranges": {"ASAT": {"high": high, "unit": "U/L"}}}
        assert recipe.try_text(liver, "ASAT à 85 UI/L.", site=site | ranges).answers == {"ASAT": answer}


def test_an_explanation_shows_itself_as_the_command_does(ward):
    ward.run("task: cohort\ncriteria: {stroke: {terms: [stroke]}}", {"a": "No stroke."})
    shown = repr(recipe.explain(ward.out, "a"))
    assert shown.startswith("stroke: not met")
    assert "No «stroke». [set aside: the note denies it]" in shown
