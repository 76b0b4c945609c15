import csv
import random

import pytest

import recipe
from recipe.cli.synonyms import review
from recipe.core.language import language_for
from recipe.text.synonyms import wording
from recipe.text.synonyms.acronyms import defined_acronyms
from recipe.text.synonyms.candidates import _are_opposed
from recipe.text.synonyms.phrases import join_phrases
from recipe_adapters.lexicon import load_lexicon
from recipe_adapters.proposals_file import read_answers

RECIPE = "task: cohort\ncriteria:\n  breathless: {terms: [dyspnea]}\n  heart: {terms: [heart failure]}\n"


@pytest.fixture
def site(ward, monkeypatch):
    """Each topic has words of its own around it. Half of the patients have "dyspnea", and half "breathlessness"."""
    monkeypatch.setattr(wording, "LEAST_WORDS", 5000)
    monkeypatch.setattr(wording, "_EPOCHS", (10, 10))
    draw, notes = random.Random(0), {}
    for person in range(60):
        topics = [("dyspnea", "breathlessness")[person % 2], "heart failure", *(f"topic{n}" for n in range(20))]
        sentences = []
        for number, topic in enumerate(topics):
            around = draw.sample([f"w{number}x{n}" for n in range(8)], 4)
            sentences.append(", ".join([*around[:2], topic, *around[2:]]))
        notes[f"p{person}"] = ". ".join(sentences)
    notes["rare"] = "=Dyspnae at rest. Known heart failure (HF). Severe dyspnea at night."
    return ward.write(RECIPE, notes)


def test_from_a_file_to_the_report(ward, site):
    done = recipe.synonyms(site, ward.out)
    terms = {(one.synonym_of, one.term): one for one in done.proposals}
    assert {("dyspnea", "breathlessness"), ("dyspnea", "dyspnae"), ("heart failure", "HF")} <= terms.keys()
    assert terms["dyspnea", "breathlessness"].patients == 30
    assert not any("dyspnea" in term for _, term in terms)
    assert not done.lexicon.exists()
    with done.written.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert "'=«Dyspnae» at rest." in [row[-1] for row in rows]
    for row in rows[1:]:
        row[0] = {"breathlessness": " Oui", "HF": "FAUX"}.get(row[1], "")
    with done.written.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    with pytest.raises(recipe.ConfigError, match="answers that are not in the lexicon"):
        recipe.synonyms(site, ward.out)

    done = recipe.synonyms(site, ward.out, answers=done.written, to=done.written)
    assert "train" not in done.manifest["timings"]
    assert done.manifest["extraction"]["breathless"] == {"without": 31, "with": 61}
    assert {"breathlessness", "HF", "dyspnae"} & {one.term for one in done.proposals} == {"dyspnae"}
    page = done.report.read_text(encoding="utf-8")
    assert ">breathlessness</text>" in page
    assert "dyspnae" not in page.lower()


def test_rounds_in_a_terminal_end(ward, site, monkeypatch):
    found = recipe.open_synonyms(site, ward.out, ["BREATHLESS"])
    first, second = found.proposals()[:2]
    keys = iter("n?uys" + "n" * 30)
    monkeypatch.setattr("typer.getchar", lambda: next(keys))
    review(found)
    assert load_lexicon(found.site).synonyms("dyspnea") == [first.term]
    assert {one.term for one in found.proposals()} <= {second.term}
    assert second.term not in load_lexicon(found.site).rejected("dyspnea")


def test_a_small_corpus_is_said_to_be(ward, cli):
    done = cli("synonyms", ward.write(RECIPE, {"a": "Dyspnea at rest."}), "--out", ward.out)
    assert done.returncode == 1
    assert "too small for word2vec: it has 3 words" in done.stderr


@pytest.mark.parametrize("answer", ["maybe", "no"])
def test_an_unclear_answer_names_its_row(tmp_path, answer):
    (tmp_path / "p.csv").write_text(f"accept,term,synonym_of\nyes,hot,fever\n{answer},Hot,fever\n")
    with pytest.raises(recipe.RecipeError, match=r"p\.csv, (row|line) 3"):
        read_answers(tmp_path / "p.csv")


def test_acronyms_in_brackets():
    text = "Un infarctus du myocarde (IDM). Une IRM (imagerie par résonance magnétique). Une tumeur du foie (TDM)."
    assert defined_acronyms([text], language_for("fr").synonyms.stop_words) == [
        ("IDM", "infarctus du myocarde"),
        ("IRM", "imagerie par resonance magnetique"),
    ]


def test_two_passes_join_three_words():
    clauses = [[f"w{n}", "carcinome", "canalaire", "infiltrant", f"x{n}"] for n in range(20)]
    assert join_phrases(clauses, language_for("fr").synonyms.links)[0] == ["w0", "carcinome canalaire infiltrant", "x0"]


def test_a_variable_gains_patients(ward, tmp_path):
    variables = "task: variables\nvariables:\n  size: {type: number, unit: mm, en: {terms: [size]}}\n"
    site = ward.write(variables, {"a": "Size: 12 mm.", "b": "Diameter: 20 mm.", "c": "Nothing."})
    (tmp_path / "p.csv").write_text("accept,term,synonym_of\nyes,diameter,size\n")
    done = recipe.synonyms(site, ward.out, answers=tmp_path / "p.csv")
    assert done.manifest["extraction"] == {"size": {"without": 1, "with": 2}}
    assert "too small for word2vec" in done.report.read_text(encoding="utf-8")


def test_opposites_are_not_proposed():
    for pair in ("positif negative", "hypotension hypertension", "febrile afebrile", "postoperative preoperative"):
        assert _are_opposed(*pair.split(), language_for("fr").words)
    assert not _are_opposed("positif", "positivite", language_for("fr").words)


def test_damaged_vectors_are_learned_again(ward, site):
    expected = recipe.synonyms(site, ward.out).proposals
    (saved,) = (ward.out / ".work" / "cache").glob("wording-*.npz")
    saved.write_bytes(saved.read_bytes()[:1000])
    assert recipe.synonyms(site, ward.out).proposals == expected
