import os
import random
import subprocess
import sys

from recipe.text.vectors import Vectors, word_sentences


def test_sentences_are_folded_and_distinct():
    texts = ["Fièvre à 38. HER2 3+\nNon-fumeur", "Fie\u0300vre à 38. "]
    assert word_sentences(texts) == [["fievre", "a", "38"], ["her2", "3+"], ["non", "fumeur"]]


def test_words_used_alike_are_neighbours():
    draw = random.Random(0)
    sentences = [[f"{topic}{draw.randrange(8)}" for _ in range(8)] for topic in "abcd" * 1000]
    vectors = Vectors(sentences, seed=0)
    assert {word for word, _ in vectors.neighbours("a0", 7)} == {f"a{number}" for number in range(1, 8)}
    assert vectors.rank("a1", "a0", 100) < 8 <= vectors.rank("b1", "a0", 100)


def test_too_few_words_give_no_vectors():
    assert "fever" not in Vectors([["fever"]], seed=0)
    assert Vectors([], seed=0).words == []


def test_vectors_do_not_depend_on_the_hash_seed():
    code = "from recipe.text.vectors import Vectors; print(Vectors([list('abcdefg')] * 500, 1).matrix.tobytes().hex())"
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
