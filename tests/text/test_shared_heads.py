import pytest

from recipe.text.note import Note
from recipe.text.shared_heads import SharedHeads


def matched(text, term, language):
    return [text[start:end] for start, end, _ in SharedHeads([(term, 0)], language).find(Note(text))]


@pytest.mark.parametrize(
    ("language", "term", "text"),
    [
        ("fr", "métastase cérébrale", "Bilan : «métastases hépatiques et cérébrales»."),
        ("fr", "métastase osseuse", "«Métastases hépatiques, osseuses» et cérébrales."),
        ("fr", "cancer de l'ovaire", "Un «cancer du sein et de l'ovaire» en 2010."),
        ("fr", "insuffisance cardiaque", "«Insuffisance rénale chronique ou cardiaque»"),
        ("fr", "hépatite C", "«Hépatites B et C» guéries."),
        ("en", "brain metastases", "«Brain and liver metastases»."),
        ("en", "bone metastases", "Evidence of lung, «bone, and soft tissue metastases» today."),
        ("en", "acute renal failure", "«Acute and chronic renal failure»"),
        ("en", "hepatitis C", "Has «hepatitis B and C»."),
    ],
)
def test_a_head_serves_each_of_its_modifiers(language, term, text):
    plain = text.replace("«", "").replace("»", "")
    assert matched(plain, term, language) == [text[text.index("«") + 1 : text.index("»")]]


@pytest.mark.parametrize(
    ("language", "term", "text"),
    [
        ("fr", "métastase cérébrale", "Métastases hépatiques et IRM cérébrale normale."),
        ("fr", "métastase cérébrale", "Métastases hépatiques. Imagerie thoracique et cérébrale normale."),
        ("fr", "métastase cérébrale", "Métastases hépatiques sans lésion osseuse ou cérébrale."),
        ("fr", "métastase cérébrale", "Métastases hépatiques, scanner thoracique et cérébrale normal."),
        ("fr", "douleur thoracique", "Douleur abdominale, thoracique normal."),
        ("en", "colon cancer", "A polyp in the colon and prostate cancer."),
        ("en", "brain metastases", "CT brain and no liver metastases."),
        ("en", "brain metastases", "Normal brain and liver metastases."),
        ("en", "lung cancer", "Lung disease and cancer."),
        ("en", "hepatitis A", "Hepatitis B and a rash."),
    ],
)
def test_other_phrases_share_nothing(language, term, text):
    assert matched(text, term, language) == []


def test_a_cohort_reads_the_negation_of_the_whole_phrase(ward):
    notes = {"a": "Brain and liver metastases.", "b": "No brain or liver metastases."}
    answers = ward.run("task: cohort\ncriteria: {c: {terms: [brain metastases]}}", notes)
    assert answers == {"a": {"c": "met"}, "b": {"c": "not met"}}
    assert all(row["note_id"] for row in ward.rows("results"))
