import random

import pytest

from recipe.text.misspellings import find_misspellings

DRAW = random.Random(0)


def sentences(word, count, topic):
    return [
        f"{topic}{DRAW.randrange(10)} {word} {topic}{DRAW.randrange(10)} n{DRAW.random():.9f}" for _ in range(count)
    ]


FILLER = [" ".join(f"w{topic}x{DRAW.randrange(20)}" for _ in range(20)) for topic in list(range(30)) * 90]


def found(word, other, language="en", times=1, also=()):
    texts = FILLER + sentences(word, 40, "a") + sentences(other, times, "a")
    return find_misspellings(texts, {word, *also}, language, seed=0)


@pytest.mark.parametrize(
    "pair", ["vomiting vomitting", "diarrhea diarhea", "syncope sycnope", "prednisone predisone", "hepatitis hepititis"]
)
def test_slips_are_found(pair):
    word, slip = pair.split()
    assert found(word, slip.upper()) == {word: [slip]}


@pytest.mark.parametrize(
    "pair",
    """fever/fewer fever/never angina/vagina ileum/ilium hypotension/hypertension dysphagia/dysphasia
    prednisone/prednisolone vinblastine/vincristine hemoglobin/hemoglob1n microcytic/macrocytic abduction/adduction
    infection/injection infection/inflection scarring/scaring arthritis/arteritis decreased/deceased
    fibrocystic/fibrocytic perineum/peroneum tracheostomy/tracheotomy hemithorax/hemothorax
    metastasis/metastases""".split(),  # noqa: SIM905
)
def test_another_word_is_not_a_slip(pair):
    word, other = pair.split("/")
    assert found(word, other) == found(other, word) == {}


def test_french():
    assert found("echographie", "écographie", "fr") == {"echographie": ["ecographie"]}
    assert found("renfermant", "renferment", "fr") == found("cliniques", "cloniques", "fr") == {}


def test_a_frequent_spelling_or_a_word_of_the_recipe_is_not_a_slip():
    assert found("prednisone", "predisone", times=5) == {}
    assert found("prednisone", "predisone", also=["predisone"]) == {}


@pytest.mark.parametrize(("topic", "expected"), [("a", {"prednisone": ["predisone"]}), ("w3x", {})])
def test_a_recurring_spelling_must_be_used_like_the_word(topic, expected):
    texts = FILLER + sentences("prednisone", 1000, "a") + sentences("predisone", 90, topic)
    random.Random(0).shuffle(texts)
    assert find_misspellings(texts, {"prednisone"}, "en", seed=0) == expected


def test_a_small_corpus_gives_nothing():
    assert find_misspellings([*sentences("vomiting", 40, "a"), "vomitting"], {"vomiting"}, "en", seed=0) == {}
    assert find_misspellings([], {"vomiting"}, "en", seed=0) == {}
