"""A recipe's examples and version, `recipe test` and `recipe list`."""

import json
import re

import pytest
import yaml

import recipe
from recipe.kinds.registry import load_recipe

STROKE = """task: cohort
criteria:
  stroke: {terms: [stroke], within: 1 year}
  gout: {terms: [gout]}
"""
EXAMPLES = """version: 1.10
examples:
  - {text: No stroke. Zanzibarite, language: en, expect: {Stroke: Not Met}}
  - {text: Acute CVA. Zanzibarite, language: en, expect: {stroke: yes}}
  - {text: Pas de stroke., language: fr, expect: {stroke: met}}
  - language: en
    notes: [{text: Acute stroke and gout., date: 2019-01-31}, {text: Well., date: 01/31/2021}]
    expect: {stroke: not met, gout: met}
"""
BUILT_IN = recipe.list_recipes()


@pytest.fixture
def write(tmp_path):
    def write(content, name="recipe"):
        (tmp_path / f"{name}.yaml").write_text(content, encoding="utf-8")
        return tmp_path / f"{name}.yaml"

    return write


def statuses(checks):
    return [(check.question, check.status) for check in checks.checks]


@pytest.mark.parametrize("entry", [entry for entry in BUILT_IN if not entry.is_part], ids=lambda entry: entry.name)
def test_a_built_in_recipe_passes_its_examples_which_cover_each_question_and_language(entry):
    checks = recipe.check_examples(entry.name)
    assert checks.ok, checks
    for language in entry.languages:
        kind = load_recipe(entry.path, language)
        examples = [example for example in kind.recipe.examples if example.language in (None, language)]
        assert {name for example in examples for name in example.expect} == set(kind.questions)
    assert {check.status for check in checks.checks if not kind.needs_model(check.question)} <= {"passed"}


def test_the_examples_of_parts_that_the_built_in_recipes_override_pass():
    for parts in (["stage", "nodes", "grade", "tumor-size"], ["implied-grade"]):
        checks = recipe.check_examples({"name": "parts", "include": parts})
        assert {check.status for check in checks.checks} == {"passed"}


def test_the_list_has_each_recipe_and_part(cli):
    listed = {entry["name"]: entry for entry in json.loads(cli("list", "--json").stdout)["recipes"]}
    assert all(entry["version"] and entry["description"] for entry in listed.values())
    assert (listed["n2c2-2018"]["task"], listed["n2c2-2018"]["languages"]) == ("cohort", ["en"])
    assert (listed["nodes"]["is_part"], listed["nodes"]["languages"]) == (True, ["en", "fr"])


def test_a_failure_shows_what_was_expected_and_why(write, cli):
    done = cli("test", write("name: trial\n" + STROKE + EXAMPLES))
    assert done.returncode == 1
    assert re.findall(r"FAILED .*recipe.yaml, (.*)", done.stdout) == ["line 9, example 2", "line 10, example 3"]
    assert "stroke: expected met, got not met" in done.stdout
    assert "Pas de «stroke». [set aside: the note denies it]" in done.stdout
    assert "3 passed, 2 failed" in done.stdout


def test_the_dry_run_checks_those_of_its_language_with_its_lexicon(ward):
    site = ward.write(STROKE + EXAMPLES, {"p1": "Gout."})
    found = recipe.validate(site)
    [problem] = found.problems
    assert (found.ok, problem.code) == (True, "example-failed")
    assert "line 9, example 2: stroke does not" in str(problem)
    assert "Zanzibarite" not in json.dumps(found.to_dict())
    (ward.folder / "lexicon.yaml").write_text("concepts: {stroke: {accepted: [CVA]}}")
    assert recipe.validate(site).problems == []


def test_examples_use_the_sites_terminology(ward):
    typed = "task: cohort\nlanguage: en\ncriteria: {drug: {concepts: ['3']}}\n"
    site = ward.write(
        typed + "examples: {text: Takes aspirin., expect: {drug: met}}", {"p1": "Gout."}, terminology={"omop": "."}
    )
    (ward.folder / "CONCEPT.csv").write_text("concept_id\tconcept_name\tstandard_concept\n3\taspirin\tS\n")
    (ward.folder / "CONCEPT_ANCESTOR.csv").write_text("ancestor_concept_id\tdescendant_concept_id\n3\t3\n")
    (ward.folder / "CONCEPT_SYNONYM.csv").write_text("concept_id\tconcept_synonym_name\tlanguage_concept_id\n")
    (ward.folder / "CONCEPT_RELATIONSHIP.csv").write_text(
        "concept_id_1\tconcept_id_2\trelationship_id\tinvalid_reason\n"
    )
    assert statuses(recipe.check_examples(ward.folder / "recipe.yaml", site=site)) == [("drug", "passed")]
    with pytest.raises(recipe.RecipeError, match="terminology"):
        recipe.check_examples(ward.folder / "recipe.yaml")


@pytest.mark.parametrize("typed", [STROKE, "task: variables\nvariables: {stroke: {type: presence, terms: [stroke]}}\n"])
def test_examples_and_version_redo_no_work_and_no_output_holds_an_example(ward, typed):
    def cache():
        return {path: path.stat().st_mtime_ns for path in ward.out.glob("*/**/*") if path.is_file()}

    ward.run(typed, {"p1": "Acute stroke."})
    hashes, made = ward.done.manifest["hashes"], cache()
    ward.run(typed + "version: 1.10\nexamples: [{text: Zanzibarite, expect: {stroke: no}}]", {"p1": "Acute stroke."})
    assert (ward.done.manifest["hashes"], cache()) == (hashes, made)
    assert made
    assert ward.done.manifest["recipe"]["version"] == "1.10"
    assert "version 1.10" in ward.done.report.read_text(encoding="utf-8")
    assert not [path for path in ward.out.rglob("*") if path.is_file() and b"Zanzibarite" in path.read_bytes()]


def test_a_pack_keeps_the_examples_and_the_version(write, tmp_path, encoder):
    write(STROKE + EXAMPLES, "part")
    dates = f"task: event_dates\nevents: [biopsy]\nmodel: {{encoder: {encoder}}}\n"
    dates += "examples: [{text: Biopsy in 2020., expect: {biopsy: [2020]}}]"
    for name, typed in (("cohort", "include: part.yaml"), ("dates", dates)):
        original = write(f"name: test\nversion: 2.0\n{typed}")
        packed = load_recipe(recipe.pack(original, tmp_path / name, language="en"), "en").recipe
        assert packed.examples == load_recipe(original, "en").recipe.examples != []
        assert packed.version == "2.0"


@pytest.mark.parametrize(
    ("example", "cause"),
    [
        ("{text: Zanzibarite, expect: {strok: met}}", 'not among the recipe\'s results. Did you mean "stroke"'),
        ("{text: Zanzibarite, expect: {stroke: Zanzibarite}}", "stroke must be one of: met, not met, unknown"),
        ("{text: Zanzibarite, expect: {stroke: [met, not met]}}", "stroke must be one value"),
        ("{text: Zanzibarite, date: Zanzibarite, expect: {stroke: met}}", "date must be a day"),
        ("{text: Zanzibarite, language: fr, expect: {stroke: met}}", "reads only en"),
        ("{text: No gout, Zanzibarite, expect: {stroke: met}}", "holds a comma between quotes"),
        ("{text: No gout, Zanzibarite, Zanzibarite, expect: {stroke: met}}", "holds a comma between quotes"),
        ("{text: Zanzibarite}", "expect is missing"),
        ("{expect: {stroke: met}}", "either `text`"),
        ("Zanzibarite", "must be a group"),
    ],
)
def test_a_wrong_example_is_an_error_with_its_line_and_without_its_text(write, example, cause):
    path = write(f"name: trial\nlanguage: en\n{STROKE}examples:\n  - {example}\n")
    with pytest.raises(recipe.ConfigError, match=re.escape(cause)) as raised:
        load_recipe(path, "en")
    assert "recipe.yaml, line 8" in str(raised.value)
    assert "Zanzibarite" not in str(raised.value)


def test_nothing_to_check_is_no_pass(write):
    with pytest.raises(recipe.ConfigError, match="has no examples"):
        recipe.check_examples(write("name: trial\n" + STROKE))
    unsaid = write(f"name: trial\n{STROKE}examples: [{{text: Gout., expect: {{gout: met}}}}]")
    with pytest.raises(recipe.ConfigError, match="example 1: add its `language`"):
        recipe.check_examples(unsaid)


def test_values_are_read_as_gold_is():
    examples = [
        {"text": "Taille tumorale : 1,8 cm.", "expect": {"tumor_size": "1,8 cm", "grade": "Not stated"}},
        {"text": "Carcinome de grade 2.", "expect": {"grade": "G2", "tumor_size": 12}},
        {"text": "There is no evidence of a tumor in the breast.", "language": "fr", "expect": {"grade": "not stated"}},
    ]
    typed = {"name": "test", "include": ["tumor-size", "grade"], "examples": examples}
    own = [check for check in recipe.check_examples(typed, language="fr").checks if "mapping" in check.example]
    assert [(check.expected, check.got, check.status) for check in own] == [
        ([], [], "failed"),
        (["18"], ["18"], "passed"),
        ([], [], "passed"),
        (["2"], ["2"], "passed"),
        (["12"], [], "failed"),
    ]
    assert "in English" in own[0].remark


def test_without_a_model_event_dates_can_fail_but_not_pass():
    text = "Vaccinated on 03/14/2021. Seen on 03/20/2021. A booster is planned for 09/15/2021."
    expected = ["2021-03-14", "2021-03-20", "2021-09-15", "not stated"]
    typed = {
        "name": "vaccines",
        "task": "event_dates",
        "events": {"shot": {"seeds": {"terms": ["vaccinated"]}}, "visit": {}},
        "examples": [{"text": text, "date": "2021-04-01", "expect": {"shot": day, "visit": day}} for day in expected],
    }
    found = [check.status == "failed" for check in recipe.check_examples(typed, language="en").checks]
    assert found[::2] == [False, True, True, True]
    assert found[1::2] == [False, False, True, False]


PART = """task: cohort
version: 3
lists: {joint: [gout]}
criteria:
  stroke: {terms: [stroke]}
  gout: {terms: ["{joint}"]}
  either: {any: [stroke, gout]}
  asthma: {terms: [asthma]}
examples:
  - {text: Stroke and gout., language: en, expect: {stroke: met, gout: met, either: met}}
  - {text: Asthma., language: fr, expect: {asthma: met}}
"""


@pytest.mark.parametrize(
    ("changes", "kept"),
    [
        ({}, ["stroke", "gout", "either", "asthma"]),
        ({"include": ["part.yaml", "other.yaml"]}, ["stroke", "gout", "either", "asthma", "cough"]),
        ({"examples": [{"text": "Well.", "expect": {"gout": "no"}}]}, ["stroke", "gout", "either", "asthma", "gout"]),
        ({"criteria": {"asthma": None}}, ["stroke", "gout", "either"]),
        ({"criteria": {"stroke": {"terms": ["CVA"]}}}, ["gout", "asthma"]),
        ({"lists": {"joint": ["arthritis"]}}, ["stroke", "asthma"]),
        ({"language": "en"}, ["stroke", "gout", "either"]),
        ({"examples": None}, []),
    ],
)
def test_the_examples_of_parts_add_up_but_for_what_is_overridden(write, changes, kept):
    write(PART, "part")
    other = "include: part.yaml\nversion: 4\ncriteria: {cough: {terms: [cough]}}\n"
    write(other + "examples: [{text: Cough., expect: {cough: met}}]", "other")
    loaded = load_recipe(write(yaml.safe_dump({"name": "test", "include": "part.yaml"} | changes)), "en").recipe
    assert [name for example in loaded.examples for name in example.expect] == kept
    assert loaded.version == ""
    assert all("part.yaml, line 1" in example.place() for example in loaded.examples[:1])


def test_a_title_that_examples_share_is_not_learned_from_them():
    typed = {"name": "trial", "task": "cohort", "criteria": {"gout": {"terms": ["gout"], "sections": ["past history"]}}}
    text = "Past medical history:\nAsthma.\n\nSundry remarks:\nGout."
    alone = recipe.try_text(typed, text, language="en").answers["gout"]
    examples = [{"text": text, "expect": {"gout": alone}}] * 4
    assert recipe.check_examples(typed | {"examples": examples}, language="en").ok
