"""Trying and testing a study, with the recipes that it uses."""

import recipe
from recipe.kinds.registry import load_recipe

USES = {
    "trial": {
        "task": "cohort",
        "note_types": ["letter"],
        "criteria": {"stroke": {"terms": ["stroke"]}},
        "examples": [{"text": "Acute CVA. Zanzibarite", "language": "en", "expect": {"stroke": "met"}}],
    },
    "labs": {"task": "variables", "variables": {"psa": {"type": "number", "terms": ["PSA"], "unit": "ng/mL"}}},
}
STUDY = {
    "name": "study",
    "task": "study",
    "uses": USES,
    "population": {"no stroke": "not stroke"},
    "columns": {"level": "psa", "doubled": "level * 2"},
    "examples": [{"text": "No stroke. PSA 4.5 ng/mL.", "language": "en", "expect": {"doubled": 9}}],
}


def test_a_text_gives_each_recipes_mentions_and_the_row():
    tried = recipe.try_text(STUDY, "No stroke. PSA 4.5 ng/mL.", language="en")
    assert tried.answers == {"level": "4.5", "doubled": "9"}
    assert tried.used["trial"].answers == {"stroke": "not met"}
    assert [name for name, _ in tried.mentions] == ["stroke", "psa"]
    assert "the note denies it" in tried._repr_html_()
    left_out = recipe.try_text(STUDY, "Acute stroke. PSA 4.5 ng/mL.", language="en")
    assert left_out.answers == {"level": None, "doubled": None}
    assert "no stroke" in left_out.remarks[0]


def test_a_made_up_patient_may_have_events_or_none():
    study = STUDY | {"index_date": {"first": "diagnosis"}, "columns": {"survival": {"time_to": "death"}}}
    study |= {"population": None, "examples": None}
    events = {"diagnosis": "2020-01-01", "death": ["2020-01-31"]}
    dead = recipe.try_text(study, "Seen.", language="en", date="2020-01-11", events=events)
    assert (dead.answers["survival"], dead.answers["survival_event"]) == ("30", "true")
    alive = recipe.try_text(study, "Seen.", language="en", date="2020-01-11", events={"diagnosis": "2020-01-01"})
    assert (alive.answers["survival"], alive.answers["survival_event"]) == ("10", "false")


def test_with_event_dates_and_no_model_there_is_no_row():
    study = STUDY | {"uses": USES | {"dates": "biopsy-date"}, "index_date": {"first": "biopsy"}}
    tried = recipe.try_text(study, "Biopsy on March 3, 2020. PSA 4.5 ng/mL.", language="en")
    assert (tried.needs_model, tried.answers["level"]) == (list(tried.answers), None)
    assert tried.used["labs"].answers == {"psa": "4.5"}


def test_the_used_recipes_examples_are_checked_packed_and_in_no_output(ward, tmp_path):
    checks = recipe.check_examples(STUDY).checks
    assert [(check.question, check.status) for check in checks] == [("doubled", "passed"), ("stroke", "failed")]
    ward.folder.mkdir()
    notes = ward.table("notes", ("person_id", "note_id", "text", "note_type"), ("1", "1", "PSA 3 ng/mL.", "letter"))
    site = {"site": "north", "recipe": STUDY, "language": "en", "date_order": "mdy", "notes": notes}
    [failure] = [problem for problem in recipe.validate(site).problems if problem.code == "example-failed"]
    assert "uses.trial, example 1" in failure.place
    packed = recipe.pack(STUDY, tmp_path / "pack", language="en")
    assert len(load_recipe(packed, "en").uses["trial"].recipe.examples) == 1
    for given in (packed, STUDY):
        recipe.run(site | {"recipe": given}, ward.out)
        assert not [path for path in ward.out.rglob("*") if path.is_file() and b"Zanzibarite" in path.read_bytes()]
