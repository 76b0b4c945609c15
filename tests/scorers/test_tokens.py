import random
from collections import Counter

import numpy as np

from recipe.learn.team import Team
from recipe.scorers.tokens import Tokens
from recipe.scorers.vocabulary import FEWEST_PATIENTS, Vocabulary, by_owner, patients_by_bucket


def buckets_of(text):
    return sorted(Tokens([text]).counts().indices.tolist())


def test_the_hashes_that_saved_models_depend_on_do_not_change():
    assert buckets_of("Carcinome pT2") == [22302, 1287896, 1497939, 1580642, 2006296, 3782001]


def test_case_accents_spaces_and_endings_do_not_matter():
    assert buckets_of("MÉTASTASES  pT 3a") == buckets_of("metastase\r\npt3a") == buckets_of("Me\u0301tastase pT3 a")
    assert buckets_of("pT3a") != buckets_of("pT3b")


def test_each_phrase_is_counted_in_its_own_note():
    chance = random.Random(0)
    notes = [chance.choices(["left", "node", "12", "clear"], k=chance.randrange(12)) for _ in range(40)]
    counts = Tokens([" ".join(words) for words in notes]).counts()
    for row, words in enumerate(notes):
        phrases = Counter(tuple(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words) - size + 1))
        assert sorted(counts[[row]].data) == sorted(phrases.values())


def test_notes_without_a_word_have_no_phrase():
    assert Tokens(["", "?", "😀 (%"]).counts().nnz == 0


def test_a_hidden_token_takes_its_phrases_with_it():
    counts = Tokens(["left breast tumour found"]).counts(hidden=np.array([False, False, True, False]))
    assert sorted(counts.indices) == sorted(buckets_of("left breast") + buckets_of("found"))


def test_spans_are_offsets_in_the_notes_own_text():
    text = "E\u0301tat     😀\r\n fièvre haute depuis hier"
    tokens = Tokens(["un mot", text, "autre"])
    start = text.index("fièvre")
    end = start + len("fièvre haute")
    firsts, lasts = tokens.covering([1], [start + 1], [end - 1])
    assert tokens.spans(firsts, lasts) == [(start, end)]
    assert tokens.spans(firsts, lasts, around=9) == [(0, len(text))]


def test_a_phrase_is_found_only_in_the_note_that_has_it():
    tokens = Tokens(["no tumour seen", "all clear"])
    assert tokens.find(np.array(buckets_of("tumour") * 2)).tolist() == [1, -1]


def test_a_vocabulary_leaves_out_what_few_patients_have_however_many_their_notes():
    texts = ["common"] * FEWEST_PATIENTS + ["surname"] * 20
    owners = np.array([*range(FEWEST_PATIENTS), *[0] * 20])
    counts = Tokens(texts).counts()
    vocabulary = Vocabulary.fit(patients_by_bucket(counts, owners), Team(), "words")
    assert vocabulary.buckets.tolist() == buckets_of("common")
    assert vocabulary.select(counts).toarray().tolist() == [[0, 1]] * FEWEST_PATIENTS + [[0, 0]] * 20


def test_a_row_without_an_owner_is_left_out():
    counts = Tokens(["one", "one", "two"]).counts()
    assert by_owner(counts, np.array([1, 1, -1]), 3).sum(axis=1).tolist() == [0, 2, 0]
