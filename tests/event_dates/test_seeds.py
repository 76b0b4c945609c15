import pytest

import recipe
from recipe.api.files import load_files
from recipe.api.validate import read_and_check
from recipe.engine.workspace import temporary_workspace

RECIPE = """
task: event_dates
lists: {sampling: [biopsy, needle aspiration]}
events:
  biopsy: {seeds: {terms: ["{sampling}"], exclude: [liquid biopsy]}}
"""
NOTES = {
    "plain": "Scan on 01/05/2020. Biopsy on 02/06/2020. Seen on 03/07/2020.",
    "listed": "Scan on 01/05/2020, needle aspiration on 02/06/2020.",
    "negated": "No biopsy was done on 02/06/2020.",
    "planned": "A biopsy is scheduled for 08/06/2023.",
    "relative": "Her mother had a biopsy on 02/06/2020.",
    "excluded": "Liquid biopsy on 02/06/2020.",
    "undated": "She had a biopsy. Seen on 03/07/2020.",
}


def labels_of(site):
    with temporary_workspace(1) as work:
        read_and_check(load_files(site), work, for_training=True)
        query = "SELECT person_id, event_type, date, label FROM labels JOIN mentions USING (person_id, note_id, start)"
        return set(work.db.execute(query).fetchall())


def test_a_seed_labels_the_date_that_it_governs_and_says_nothing_of_the_others(ward):
    assert labels_of(ward.write(RECIPE, NOTES)) == {
        ("plain", "biopsy", "2020-02-06", True),
        ("listed", "biopsy", "2020-02-06", True),
    }


def test_a_table_of_another_event_does_not_silence_the_seeds(ward):
    site = ward.write(RECIPE + "  scan:\n", NOTES, events=[("plain", "scan", "2020-01-05")])
    assert {("plain", "biopsy", "2020-02-06", True), ("plain", "scan", "2020-01-05", True)} <= labels_of(site)


def test_the_dry_run_counts_the_seeds(ward):
    found = recipe.validate(ward.write(RECIPE, NOTES))
    counts = found.preview["seeds"]["biopsy"]
    assert (counts["matches"], counts["without_date"], counts["dates"], counts["patients"]) == (7, 1, 2, 2)
    assert "Dates by seed of biopsy: biopsy 1, needle aspiration 1." in found.display()
    assert [(problem.severity, problem.code) for problem in found.problems] == [("warning", "rare-class")]


@pytest.mark.parametrize(("note", "cause"), [("negated", "no date is governed"), ("other", "no note has")])
def test_seeds_that_label_nothing_stop_the_run(ward, note, cause):
    site = ward.write(RECIPE, {"p": NOTES.get(note, "Seen on 03/07/2020.")})
    with pytest.raises(recipe.RecipeError, match=f"event biopsy: the class is empty: {cause}"):
        recipe.run(site, ward.out)


def test_an_event_with_neither_seeds_nor_a_table_is_refused(ward):
    [error, _] = recipe.validate(ward.write(RECIPE + "  scan:\n", NOTES)).problems
    assert (error.code, error.place) == ("event-type-missing", "event scan")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("events: {biopsy: {seeds: {negated: any}}}", "seeds need terms"),
        ("events: {biopsy: {seeds: {terms: ['{sampling}']}}}", "not under lists"),
        ("events: {biopsy: {seeds: {terms: [biopsy]}}}\nmethod: ce", "tables only"),
    ],
)
def test_unusable_seeds_are_refused(ward, settings, message):
    with pytest.raises(recipe.ConfigError, match=message):
        recipe.validate(ward.write(f"task: event_dates\n{settings}", NOTES))
