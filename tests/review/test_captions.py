import re
from pathlib import Path

import pytest

import recipe
import recipe.review
from recipe.kinds.registry import find_recipe, load_recipe
from recipe.review.session import open_session

STATIC = Path(recipe.review.__file__).with_name("static")
GOUT = "task: cohort\ncriteria:\n  gout: {terms: [gout]}\n"


def test_captions_change_no_hash_and_reach_the_page(ward):
    ward.run(GOUT, {"a": "Has gout."})
    hashes = ward.done.manifest["hashes"]
    ward.run(GOUT + "captions: {gout: {FR: Goutte}}", {"a": "Has gout."})
    assert ward.done.manifest["hashes"] == hashes
    with open_session(ward.out) as session:
        assert session.info()["names"]["gout"]["captions"]["fr"]["label"] == "Goutte"


def test_a_caption_of_no_name_is_refused(ward):
    with pytest.raises(recipe.ConfigError, match=r'captions\.goutt.*no such name.*"gout"'):
        ward.run(GOUT + "captions: {goutt: {fr: Goutte}}", {"a": "Has gout."})


@pytest.mark.parametrize("name", ["biopsy-date", "breast-pathology", "cancer-registry"])
def test_built_in_recipes_speak_french(name):
    kind = load_recipe(find_recipe(name, Path(name), "recipe"), "fr")
    for question in kind.questions.values():
        caption = kind.recipe.captions[question.name]["fr"]
        assert caption.label and (caption.description or not question.bare_description)
        assert caption.values.keys() <= set(question.choices)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_word_and_refusal_is_in_both_languages(language):
    words = (STATIC / f"words-{language}.js").read_text(encoding="utf-8")
    scripts = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob("*.js"))
    sources = "".join(path.read_text(encoding="utf-8") for path in STATIC.parents[1].rglob("*.py"))
    wanted = {*re.findall(r"\bt\.(\w+)", scripts), *re.findall(r'Refusal\("(\w+)"', sources)}
    assert wanted <= set(re.findall(r"(\w+)[:,]", words))
