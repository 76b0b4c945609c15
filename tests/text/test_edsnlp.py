from datetime import date, datetime

import pytest

from recipe.text.dates.eds import find_dates_with_edsnlp


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Biopsie le 12/03/2020 puis en mars 2020.", ["2020-03-12", "2020-03"]),
        ("Opérée le 03/05/98, en 2015 puis le 14/02/26.", ["1998-05-03", "2015", "2026-02-14"]),
        ("Vue le 12 mars, hier et il y a 3 mois.", ["2021-03-12", "2021-06-15", "2021-03"]),
        ("Vue aujourd'hui, contrôle dans deux semaines.", ["2021-06-16", "2021-06-30"]),
        ("Scanner du 30/02/2021.", []),
    ],
)
def test_eds_dates_keeps_the_precision_written(text, values):
    assert [found.value for found in find_dates_with_edsnlp(text, "fr", date(2021, 6, 16))] == values


def test_eds_dates_needs_a_note_date_for_relative_dates():
    assert find_dates_with_edsnlp("Vue hier et le 12 mars.") == []


def test_eds_dates_refuses_english():
    with pytest.raises(ValueError, match="only French"):
        find_dates_with_edsnlp("On 3/4/2020", "en")


def test_our_finder_is_an_edsnlp_pipe():
    import edsnlp

    import recipe.text.dates.pipe  # noqa: F401

    nlp = edsnlp.blank("eds")
    nlp.add_pipe("siterecipe.dates", config={"language": "fr"})
    doc = nlp.make_doc("Biopsie le 3 janv. 2020, revue hier. TA 12/8.")
    doc._.note_datetime = datetime(2021, 6, 16)
    spans = nlp(doc).spans["dates"]
    assert [(span.text, span._.found_date.value) for span in spans] == [
        ("3 janv. 2020", "2020-01-03"),
        ("hier", "2021-06-15"),
    ]
