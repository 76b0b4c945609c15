import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import recipe

ENGLISH = {
    "a": ["Chest pain since Monday.", "She has FEVERS."],
    "b": "Denies fever, cough or chest pain. Vomited twice.",
    "c": "Her mother had diabetes. Clear chest. Pain in both legs.",
    "d": "Non small cell carcinoma, HER2+. Two biopsies show metastases.",
    "e": "No evidence of non small cell carcinoma. Pyrexia today. Wears a hearing aid.",
    "f": "Colonoscopy done. Normal perineal examination. " * 11_000,
    "g": "Colonoscopy and colnooscopy. Peroneal nerve. Near the drop table.",
    "h": "A colnooscopy is planned.",
}
FRENCH = {
    "a": "😀  Bilan :   œdèmes des membres, fie\u0300vre.",
    "b": "Pas d'oedème. Kystes rénaux.",
    "c": "Antécédents familiaux :\n- cancer du sein\n\nExamen :\nOEDEME du bras.",
}


@pytest.fixture(scope="module")
def english(make_hospital):
    hospital = make_hospital(ENGLISH)
    (hospital.folder / "lexicon.yaml").write_text("concepts: {fever: {accepted: [pyrexia]}}")
    return hospital.site


@pytest.fixture(scope="module")
def french(make_hospital):
    return make_hospital(FRENCH, "fr").site


@pytest.mark.parametrize(
    ("query", "counted", "mentioned"),
    [
        ('"chest pain" fever', "a", "ab"),
        ("fevers", "ae", "abe"),
        ("pyrexia not pain", "e", "e"),
        ("vomit* not fever", "b", ""),
        ("not pain", "bdefgh", "defgh"),
        ("diabetes", "", "c"),
        ("leg", "c", "c"),
        ("biopsy metastasis her2 HER2+", "d", "d"),
        ('"non small cell"', "d", "de"),
        ("aids", "", ""),
        ("colonoscopy", "fgh", "fgh"),
        ("perineal", "f", "f"),
        ('NEAR(drop table) or words:fever or "x\'; --y"', "g", "g"),
    ],
)
def test_english(english, query, counted, mentioned):
    assert recipe.search(english, query, limit=0).person_ids == list(counted)
    assert recipe.search(english, query, limit=0, all_mentions=True).person_ids == list(mentioned)


@pytest.mark.parametrize(
    ("query", "counted"), [("oedeme", "ac"), ("Œdème sauf fièvre", "c"), ("« kyste rénal »", "b"), ("cancer", "")]
)
def test_french(french, query, counted):
    assert recipe.search(french, query).person_ids == list(counted)


def test_expansions_are_shown(english):
    fever, slip, prefix = recipe.search(english, "fever or colonoscopy or vomit*", limit=0).terms
    assert fever.spellings == ["fever", "fevers", "pyrexia"]
    assert slip.spellings == ["colonoscopy", "colnooscopy"]
    assert prefix.completions == ["vomited"]


def test_a_passage_points_into_the_untouched_text(french):
    (passage,) = recipe.search(french, "fievre").passages
    assert FRENCH["a"][passage.start : passage.end] == "fie\u0300vre"
    assert passage.text.endswith("membres, «fie\u0300vre».")


PATTERNS = {"cough": r"\bcoughs?\b", "rash": r"\brash(es)?\b", "naus*": r"\bnaus\w*", '"back pain"': r"\bback pain\b"}
FINDINGS = ["cough", "coughs", "rashes", "Rash", "nausea", "back pain", "pain", "back spasm"]
SENTENCES = ["She has {}.", "No {} or {}.", "Denies {} but has {}.", "Her father had {}.", "{}: none.", "{} is absent."]
QUERIES = st.recursive(
    st.sampled_from(list(PATTERNS)),
    lambda inner: st.tuples(st.just("not"), inner) | st.tuples(st.sampled_from(["and", "or"]), inner, inner),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def drawn(make_hospital):
    draw = random.Random(0)

    def note():
        return " ".join(draw.choice(SENTENCES).format(*draw.sample(FINDINGS, 2)) for _ in range(3))

    patients = {f"p{number:02}": [note() for _ in range(draw.randint(1, 3))] for number in range(40)}
    return patients, make_hospital(patients).site


def typed(tree):
    if isinstance(tree, str):
        return tree
    return f"not {typed(tree[1])}" if tree[0] == "not" else f"({typed(tree[1])} {tree[0]} {typed(tree[2])})"


def holds(tree, notes, all_mentions):
    if isinstance(tree, str):
        mentions = [(text, *found.span()) for text in notes for found in re.finditer(PATTERNS[tree], text.lower())]
        judged = [recipe.qualify(*mention, language="en") for mention in mentions]
        return any(all_mentions or not (one.negated or one.family) for one in judged)
    parts = [holds(part, notes, all_mentions) for part in tree[1:]]
    return {"and": all(parts), "or": any(parts), "not": not parts[0]}[tree[0]]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(QUERIES, st.booleans())
def test_answers_are_those_of_reading_every_note(drawn, tree, all_mentions):
    patients, site = drawn
    found = recipe.search(site, typed(tree), all_mentions=all_mentions, limit=200)
    assert found.person_ids == [person for person, notes in patients.items() if holds(tree, notes, all_mentions)]
    assert len(found.passages) == found.notes
    for passage in found.passages:
        match = patients[passage.person_id][int(passage.note_id)][passage.start : passage.end]
        assert any(re.fullmatch(pattern, match.lower()) for pattern in PATTERNS.values())
        assert all_mentions or not passage.set_aside
    if isinstance(tree, str):
        assert found.notes == sum(holds(tree, [text], all_mentions) for notes in patients.values() for text in notes)
