"""The sentences are model-labelled. The date in question is the last of each."""

from datetime import date

import pytest

from recipe.text.dates import find_dates, is_about_relative, is_planned, sentence_around

NOTE_DATE = date(2021, 6, 16)


def last_date(text, language):
    return find_dates(text, language, NOTE_DATE)[-1]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "Biopsie prévue le 20/06/2021.", True),
        ("fr", "Biopsie pre\u0301vue le\n20/06/2021.", True),
        ("fr", "Elle sera opérée le 20 juin.", True),
        ("fr", "Une biopsie sera réalisée le 20/06/2021.", True),
        ("fr", "Biopsie à réaliser le 20/06/2021.", True),
        ("fr", "Biopsie programmée pour le 20/06/2021.", True),
        ("fr", "Scanner programmé le 20/06/2021.", True),
        ("fr", "Elle va être opérée le 20/06/2021.", True),
        ("fr", "Prochain scanner : 20/06/2021.", True),
        ("fr", "RDV de biopsie le 20/06/2021.", True),
        ("fr", "Le 20/06/2021, elle sera opérée.", True),
        ("fr", "La biopsie du 20/05/2021 a été annulée.", True),
        ("fr", "Biopsies prévues le 20/06/2021 et le 27/06/2021.", True),
        ("fr", "Biopsie demain.", True),
        ("fr", "Biopsie réalisée comme prévu le 12/03/2021.", False),
        ("fr", "Comme prévu, biopsie le 12/03/2021.", False),
        ("fr", "Biopsie prévue le 10/03/2021, réalisée le 12/03/2021.", False),
        ("fr", "Biopsie prévue en février finalement faite le 12/03/2021.", False),
        ("fr", "Biopsie le 12/03/2021, chirurgie prévue.", False),
        ("fr", "Chirurgie prévue. Biopsie le 12/03/2021.", False),
        ("fr", "Chirurgie prévue après la biopsie du 12/03/2021.", False),
        ("fr", "Le dossier sera discuté avec la biopsie du 12/03/2021.", False),
        ("fr", "La biopsie du 12/03/2021 sera relue.", False),
        ("fr", "Elle a bénéficié d'une biopsie programmée le 12/03/2021.", False),
        ("fr", "Elle va bien depuis le 12/03/2021.", False),
        ("fr", "Biopsie le 20/07/2021.", False),
        ("fr", "Elle sera opérée en 1995.", False),
        ("fr", "Elle s'est présentée à un rendez-vous le 12/03/2021.", False),
        ("en", "Biopsy scheduled for 6/20/21.", True),
        ("en", "She will undergo a biopsy on June 20.", True),
        ("en", "Biopsy to be done on 6/20/21.", True),
        ("en", "Next dose due 6/20/21.", True),
        ("en", "On 6/20/21 she will have surgery.", True),
        ("en", "Follow up in two weeks.", True),
        ("en", "Biopsy done as scheduled on 3/12/21.", False),
        ("en", "She received her scheduled vaccines on 3/12/21.", False),
        ("en", "She had her next dose on 3/12/21.", False),
        ("en", "Admitted due to fever on 3/12/21.", False),
        ("en", "Biopsy on 3/12/21 and surgery is planned.", False),
        ("en", "We will review the biopsy of 3/12/21.", False),
        ("en", "Culture pending, drawn on 3/12/21.", False),
        ("en", "Follow up on 7/31/21: she recovered.", False),
    ],
)
def test_planned(language, text, expected):
    assert is_planned(text, last_date(text, language), language, NOTE_DATE) is expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "Sa mère a eu une biopsie en 2010.", True),
        ("fr", "Sa sœur a été opérée le 12/03/2010.", True),
        ("fr", "Sa grand-mère est décédée en 1990.", True),
        ("fr", "Cancer du sein chez sa mère en 2010.", True),
        ("fr", "Mélanome chez le père en 2010.", True),
        ("fr", "Cancer du sein en 2010 chez sa tante.", True),
        ("fr", "En 2010, son frère a eu un lymphome.", True),
        ("fr", "Mère : cancer du sein en 2010.", True),
        ("fr", "Une tante opérée en 2010.", True),
        ("fr", "La mère de la patiente a été opérée en 2010.", True),
        ("fr", "Décès de son père en 2010.", True),
        ("fr", "Antécédents familiaux : cancer du sein en 2010.", True),
        ("fr", "Antécédents familiaux :\n- cancer du sein en 2010\n- mélanome en 2012", True),
        ("fr", "ANTÉCÉDENTS FAMILIAUX\nCancer du sein en 2010.", True),
        ("fr", "Antécédents familiaux :\nDiagnostic :\nCarcinome lobulaire en 2010.", False),
        ("fr", "Antécédents familiaux : aucun.\nBiopsie le 12/03/2021.", False),
        ("fr", "Antécédents familiaux :\n- diabète\n\nBiopsie le 12/03/2021.", False),
        ("fr", "Antécédents familiaux : mère diabétique. Biopsie le 12/03/2021.", False),
        ("fr", "Antécédents familiaux : mère diabétique.\nBiopsie le 12/03/2021.", False),
        ("fr", "Antécédents personnels et familiaux :\nBiopsie le 12/03/2021.", False),
        ("fr", "Pas d'antécédent familial, biopsie le 12/03/2021.", False),
        ("fr", "Vue accompagnée de sa fille le 12/03/2021.", False),
        ("fr", "Amenée par son mari le 12/03/2021.", False),
        ("fr", "Sa fille signale une chute le 12/03/2021.", False),
        ("fr", "Fils de paysans né le 12/03/1945.", False),
        ("fr", "Mère de deux enfants, opérée en 2010.", False),
        ("fr", "Fille de 5 ans opérée en 2019.", False),
        ("fr", "Il s'agit d'une fille opérée en 2019.", False),
        ("fr", "Il succède à son père en 1988.", False),
        ("fr", "Sa mère a eu un cancer en 2010 et elle a eu une biopsie en 2020.", False),
        ("fr", "Comme sa mère, opérée en 2010.", False),
        ("fr", "Biopsie le 12/03/2021, sa mère est diabétique.", False),
        ("en", "Her aunt had breast cancer in 1998.", True),
        ("en", "His father died of an MI in 1998.", True),
        ("en", "The patient's mother had chicken pox 12/22/2000.", True),
        ("en", "Her sister was found to have a mass in 1998.", True),
        ("en", "In 1998, her brother had a stroke.", True),
        ("en", "FAMILY HISTORY: Colon cancer in 1998.", True),
        ("en", "FAMILY HISTORY: Colon cancer.\nSOCIAL HISTORY: Quit in 1998.", False),
        ("en", "Mother reports fever on 3/4.", False),
        ("en", "Mom called on 3/4/01.", False),
        ("en", "On 3/4/01 mother noticed a rash.", False),
        ("en", "Per mom fever began on 3/4/01.", False),
        ("en", "Per mom's report rash on 3/4/01.", False),
        ("en", "Brought by her father on 3/4/01.", False),
        ("en", "My son had a seizure on 3/4/01.", False),
        ("en", "Seen by the family doctor on 3/4/01.", False),
        ("en", "Mother gave Tylenol on 3/4/01.", False),
        ("en", "Mother used Benadryl on 3/4/01.", False),
        ("en", "The mother stated that her son had a fever on 3/4/01.", False),
        ("en", "A report concerning her healthy son who on 3/4/01 was vaccinated.", False),
        ("fr", "Il épouse une journaliste en 1991.", False),
    ],
)
def test_about_a_relative(language, text, expected):
    assert is_about_relative(text, last_date(text, language), language) is expected


@pytest.mark.parametrize(
    "marked",
    [
        "Vue. |Biopsie par le Dr. Roy le 3 déc. 2019 à 2.5 cm.| Suite.",
        "Titre\n|Biopsie le 12.03.2020|\nSuite",
        "Vue.|Biopsie faite\nle 12/03/2020 sous\néchographie.|Suite.",
        "Vue. |Biopsie le\n12/03/2020.|",
        "Bilan\n|- biopsie le 12/03/2020|\n- scanner",
    ],
)
def test_sentence_around(marked):
    text = marked.replace("|", "")
    found = last_date(text, "fr")
    start, end = sentence_around(text, found.start, found.end, "fr")
    assert text[start:end] == marked.split("|")[1]


def test_a_sentence_without_end_is_cut():
    assert sentence_around("x" * 10_000, 5000, 5010, "fr") == (4750, 5260)
