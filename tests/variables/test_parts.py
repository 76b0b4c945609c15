"""Recipes that include parts, of any kind."""

import json

import jsonschema
import pytest
import yaml

import recipe
from recipe.core.recipe_file import LIBRARY, RecipeFile, built_in_parts
from recipe.kinds.cohort.settings import CohortRecipe
from recipe.kinds.variables.settings import VariablesRecipe
from recipe_adapters.errors import ConfigError

PSA = """task: variables
lists: {marker: [PSA]}
variables:
  psa: {type: number, terms: ["{marker}"], unit: ng/mL}
  risk: {type: category, values: {low: [low risk], high: [high risk]}, keep: highest}
  cores: {type: count, terms: [core]}
"""


@pytest.fixture
def write(tmp_path):
    def write_files(**texts):
        """Gives the first file. `a__b` is the file b.yaml in the folder a."""
        paths = [tmp_path / f"{name.replace('__', '/')}.yaml" for name in texts]
        for path, text in zip(paths, texts.values(), strict=True):
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return paths[0]

    return write_files


def load(path):
    return RecipeFile(path).validate(VariablesRecipe)


def test_a_recipe_overrides_adds_and_removes(write):
    main = """name: mine
include: parts/psa.yaml
lists: {marker: [APS], other: [x]}
variables:
  margin: {type: presence, terms: [margin]}
  cores: null
  risk: {values: {extreme: [very high risk], low: [good risk]}}
  psa: {plausible: [0, 100]}
"""
    loaded = load(write(main=main, parts__psa="include: ./base.yaml", parts__base=PSA))
    assert list(loaded.variables) == ["psa", "risk", "margin"]
    assert list(loaded.variables["risk"].values) == ["low", "high", "extreme"]
    assert loaded.variables["risk"].values["low"].words == ["good risk"]
    assert (loaded.variables["psa"].unit, loaded.variables["psa"].plausible) == ("ng/mL", (0, 100))
    assert loaded.lists["marker"].terms == ["APS"]


def test_the_hash_covers_the_parts_and_not_how_they_are_cut(write):
    main = write(main="name: a\ninclude: [psa.yaml]", psa=PSA)
    before = load(main).content_hash()
    assert before == load(write(inlined="name: a\n" + PSA)).content_hash()
    write(psa=PSA.replace("[core]", "[carotte]"))
    assert load(main).content_hash() != before


def test_a_built_in_cohort_takes_another_limit(write):
    main = write(main="include: n2c2-2018\ncriteria: {ENGLISH: {otherwise: unknown}}\neligible: {exclude: null}")
    loaded = RecipeFile(main).validate(CohortRecipe)
    assert loaded.criteria["ENGLISH"].otherwise == "unknown"
    assert loaded.criteria["ENGLISH"].rules
    assert list(dict(loaded.required)) == ["HBA1C", "ENGLISH", "MAKES-DECISIONS"]


def test_a_path_is_relative_to_the_file_that_gives_it(write, tmp_path):
    file = RecipeFile(write(main="include: shared/dates.yaml", shared__dates="model: {encoder: ./encoder}"))
    assert file.folder_of("model", "encoder") == tmp_path / "shared"


@pytest.mark.parametrize("name", built_in_parts())
def test_each_built_in_part_stands_alone(write, name):
    content = RecipeFile(write(main=f"name: a\ninclude: {name}")).content
    if content.get("task", "variables") == "variables":
        extra = "task: variables\nvariables: {extra: {type: presence, terms: [x]}}"
        assert "extra" in load(write(main=f"name: a\ninclude: {name}\n{extra}")).variables
    else:
        assert content["name"] == "a"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"main": "name: a\ninclude: [breast-patology]"}, r'main.yaml, line 2: .* Did you mean "breast-pathology"'),
        ({"main": "include: a.yaml, b.yaml"}, r"several go in \[a, b\]"),
        ({"main": "include: ~nobody-at-all/" + "a" * 5000}, "neither a file nor built in"),
        ({"main": "include: {a: b}"}, "line 1: include takes names and paths"),
        ({"main": "include: a.yaml", "a": "\ninclude: main.yaml"}, "a.yaml, line 2: .*main.yaml includes a.yaml incl"),
        ({f"p{depth}": f"include: p{depth + 1}.yaml" for depth in range(20)}, "p10.yaml, line 1: .* 10 deep"),
        ({"main": "name: a\ninclude: a.yaml", "a": PSA.replace("unit", "unt")}, "a.yaml, line 4: variables.psa.unt is"),
        ({"main": "name: a\ninclude: a.yaml", "a": PSA + "task: cohort"}, "a.yaml, line 7: task is already set"),
        ({"main": "name: a\ninclude: a.yaml\nlists: {marker: '*'}", "a": PSA}, "main.yaml, line 3: lists.marker"),
        ({"main": "name: a\ninclude: a.yaml\nvariables:\n  psa: {keep: x}", "a": PSA}, "main.yaml, line 4: .*keep"),
        ({"main": "name: a\ninclude: a.yaml\nvariables:\n  pas: null", "a": PSA}, "main.yaml, line 4: variables.pas"),
        (
            {"main": "name: a\ninclude: [a.yaml, b.yaml]", "a": PSA, "b": PSA.replace("[core]", "[carotte]")},
            "main.yaml, line 2: a.yaml and b.yaml give variables.cores differently",
        ),
    ],
)
def test_a_mistake_is_shown_where_it_is(write, files, message):
    with pytest.raises(ConfigError, match=message):
        load(write(**files))


def test_parts_may_share_a_part_and_the_recipe_settles_what_they_differ_on(write):
    shared = {"a": "include: psa.yaml\nsources: [a]", "b": "include: psa.yaml\nsources: [b]", "psa": PSA}
    assert load(write(main="name: a\ninclude: [a.yaml, b.yaml]\nsources: [c]", **shared)).sources == ["c"]


def test_a_pack_and_a_run_need_no_part(write, ward, tmp_path):
    main = write(main="name: test\ninclude: psa.yaml\nvariables: {cores: null}", psa=PSA)
    expected = load(main)
    packed = recipe.pack(main, tmp_path / "pack", language="en")
    assert ward.run("include: ../psa.yaml\nvariables: {cores: null}", {"a": "PSA 4 ng/mL"}) == {"a": {"psa": "4"}}
    (tmp_path / "psa.yaml").unlink()
    assert load(packed).content_hash() == expected.content_hash() == ward.done.manifest["hashes"]["recipe"]
    assert list(ward.done.manifest["recipe"]["variables"]) == ["psa", "risk"]
    assert list(json.loads((ward.out / "model" / "model.json").read_text())["recipe"]["variables"]) == ["psa", "risk"]


def test_a_federation_needs_no_part(write, tmp_path):
    main = write(main="name: a\ninclude: gout.yaml", gout="task: cohort\ncriteria: {gout: {terms: [gout]}}")
    recipe.federate_init(tmp_path / "hub", recipe=main, language="en", address="127.0.0.1:9443")
    (tmp_path / "gout.yaml").unlink()
    assert list(RecipeFile(tmp_path / "hub" / "recipe.yaml").validate(CohortRecipe).criteria) == ["gout"]


def test_the_schema_knows_overrides():
    fits = jsonschema.Draft202012Validator(recipe.schema("variables")).is_valid
    overrides = {"variables": {"ki67": None, "er": {"note": "last", "fr": {"terms": ["RO"]}}}}
    assert fits({"include": "breast-pathology", **overrides})
    assert fits(yaml.safe_load((LIBRARY / "breast-pathology.yaml").read_text(encoding="utf-8")))
    assert not fits({"name": "a", "task": "variables", **overrides})
    assert not fits({"include": ["nodes"], "variables": {"er": {"note": "middle"}}})


def test_breast_pathology_takes_overrides(ward):
    overrides = """include: breast-pathology
lists: {markers: [p53]}
variables:
  ki67: null
  tumor_size: {plausible: [0.1, 20]}
  er: {derive: [{value: positive, when: {er_percent: {min: 10}}}, {value: negative, when: {er_percent: {below: 10}}}]}
  p53: {type: percent, terms: ["{markers}"]}
"""
    found = ward.run(overrides, {"a": "ER: 5%. Ki-67: 20%. p53: 30%. Tumor size: 25 mm."})
    assert found == {"a": {"er": "negative", "er_percent": "5", "p53": "30"}}


def test_parts_work_together_for_another_cancer(ward):
    found = ward.run("include: [nodes, tnm, grade]", {"a": "Colon carcinoma, grade 2, pT3 N1. 2 of 14 lymph nodes."})
    assert found["a"] == {"positive_nodes": "2", "examined_nodes": "14", "t_stage": "T3", "n_stage": "N1", "grade": "2"}
