from concurrent.futures import ThreadPoolExecutor

import pytest

import recipe
from recipe_adapters.lexicon import load_lexicon, record
from recipe_adapters.site import load_site

RECIPE = "task: cohort\ncriteria:\n  fever: {terms: [fever], exclude: [hay fever]}\n"
NOTES = {"a": "She has pyrexia.", "b": "She has a fever.", "c": "She has a pollen fever.", "d": "No pyrexia."}


@pytest.fixture
def site(ward):
    return load_site(ward.write(RECIPE, NOTES))


def test_decisions_are_recorded_changed_and_undone(site):
    empty = load_lexicon(site).content_hash
    for term in ("pyrexie", "T° élevée", "no"):
        record(site, "Fièvre", term, True)
    record(site, "PYREXIE", "no", False)
    assert load_lexicon(site).synonyms("fievre") == ["pyrexie", "T° élevée"]
    assert load_lexicon(site).synonyms("t elevee") == ["Fièvre", "pyrexie"]
    assert load_lexicon(site).rejected("fièvre") == ["no"]
    for term in ("pyrexie", "T° élevée", "no"):
        record(site, "fièvre", term, None)
    assert load_lexicon(site).content_hash == empty


def test_writers_lose_nothing(site):
    site.resolve("lexicon.yaml").write_text("# relu\nconcepts:\n  fièvre: {accepted: fébrile}\n", encoding="utf-16")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: record(site, "fievre", f"00{number}", True), range(16)))
    assert set(load_lexicon(site).synonyms("fièvre")) == {"fébrile", *(f"00{number}" for number in range(16))}
    assert site.resolve("lexicon.yaml").read_text(encoding="utf-8").startswith("# relu\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format_version: 2\nentries: []", "version 2, and this release reads version 1"),
        ("concepts:\n  fever: {accepted: [hot], rejected: [Hot]}", "both accepted and rejected"),
        ("concepts:\n  fever:\n    accepted: hot, warm", "between brackets"),
    ],
)
def test_a_wrong_file_is_explained_and_left_alone(site, text, message):
    site.resolve("lexicon.yaml").write_text(text)
    with pytest.raises(recipe.ConfigError, match=message):
        record(site, "fever", "pyrexia", True)
    assert site.resolve("lexicon.yaml").read_text() == text


def test_a_run_follows_the_lexicon(ward, site):
    def met():
        return {person for person, own in ward.run(RECIPE, NOTES).items() if own["fever"] == "met"}

    assert met() == {"b", "c"}
    record(site, "fever", "pyrexia", True)
    record(site, "hay fever", "pollen fever", True)
    assert met() == {"a", "b"}
    assert ward.rows("terms") == [{"used_by": "fever", "term": "pyrexia", "stands_for": "fever", "origin": "lexicon"}]
    assert ward.done.manifest["hashes"]["lexicon"] == load_lexicon(site).content_hash


def test_a_named_lexicon_must_exist(ward):
    with pytest.raises(recipe.ConfigError, match=r"there is no .*ours\.yaml"):
        ward.run(RECIPE, NOTES, lexicon="ours.yaml")
