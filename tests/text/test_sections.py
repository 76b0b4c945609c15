import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe.core.language import installed_languages
from recipe.core.wording.notation import phrases
from recipe.core.wording.sections import SECTION_NAMES
from recipe.text.sections import Sections, discover_titles
from recipe.text.sections.titles import meaning

LABELS = "Aspirin: daily\nAlcohol: none\nSodium: 140\nFather:\nSTAGING:\nNone\nHEENT: clear\n--- Page 2 ---\n"
FREQUENT = discover_titles([LABELS] * 3, "en")


def section(text, language="en", typed=()):
    """At the "@"."""
    return Sections(language, FREQUENT, typed).of(text)(text.index("@"))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Seen today @\nPlan: rest", ""),
        ("Family history: @", "family history"),
        ("Seen today.\nFAMILY HISTORY\n@", "family history"),
        ("2. Past Medical History:\n@", "past history"),
        ("II) Medication(s) :\n@", "medications"),
        ("- **Allergies**: @", "allergies"),
        ("## Assessment & Plan\n@", "assessment"),
        ("medications:\naspirin\nallergies: @", "allergies"),
        ("Race: X SPECIMEN : A: LEFT BREAST TISSUE FINAL DIAGNOSIS: @", "diagnosis"),
        ("Family history: none.Medications: @", "medications"),
        ("A lump was felt. GROSS DESCRIPTION Received fresh @", "gross"),
        ("DIAGNOSIS: carcinoma, see COMMENT The margin @", "diagnosis"),
        ("PLAN: REST. NO FAMILY HISTORY OF GOUT @", "assessment"),
        ("Plan: we went over her family history: @", "assessment"),
        ("Plan: we talked about the\ndiagnosis\nand @", "assessment"),
        ("Plan: rest\nONCOLOGY DRUG TRIAL HISTORY: @", "assessment"),
        ("Medications:\nAspirin: daily\nstatin @", "medications"),
        ("Medications:\nAspirin: @", "medications"),
        ("Allergies\nnone\nPRESENT MEDICATIONS\n@", "medications"),
        ("Allergies\nnone\nMEDICATIONS AT HOME: @", "medications"),
        ("Allergies\nnone\nMeds on admission: @", "medications"),
        ("Allergies\nnone\nHome Rx: @", "medications"),
        ("FH:\ngout\nResults\n@", "#"),
        ("Problems\n@", "past history"),
        ("Medications:\nAspirin: daily\nStatin @", "medications"),
        ("Diagnosis:\nCarcinoma\n\n--- Page 2 ---\n@", "diagnosis"),
    ],
)
def test_english_titles(text, label, newline):
    assert re.sub("#.*", "#", section(text.replace("\n", newline)).label) == label


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("🙂 Antécédents familiaux\xa0: @", "family history"),
        ("Antécédents familiaux :\nDiagnostic :\n@", "diagnosis"),
        ("ANTÉCÉDENTS :\n- Chirurgicaux : @", "surgical history"),
        ("1/ Motif d’hospitalisation\n@", "chief complaint"),
        ("Vue ce jour. ANTÉCÉDENTS FAMILIAUX Mère @", "family history"),
        ("Vue ce jour ETUDE IMMUNOHISTOCHIMIQUE : @", "immunohistochemistry"),
    ],
)
def test_french_titles(text, label, form):
    assert section(unicodedata.normalize(form, text), "fr").label == label


@pytest.mark.parametrize(
    ("text", "own", "parent"),
    [
        ("Medications:\nAspirin: @", "aspirin", "medications"),
        ("MEDICATIONS:\nASPIRIN: @", "aspirin", "medications"),
        ("Medications:\nNone\n@", "none", "medications"),
        ("Social history: lives alone. Alcohol: @", "ALCOHOL", "social history"),
        ("Labs:\n\nSodium: @", "sodium", "labs"),
        ("Family history:\n\nFather:\n@", "father", "family history"),
        ("EXAM: well\n\nHEENT: @", "heent", "examination"),
        ("ADDENDUM:\nComment: @", "comment", "addendum"),
    ],
)
def test_a_label_stays_inside_its_section(text, own, parent):
    for typed in ([], [own]):
        found = section(text, typed=typed)
        assert found.is_among([own]) and found.is_among([parent]) and not found.is_among(["allergies"])


@pytest.mark.parametrize(
    "text", ["FAMILY HISTORY: none\n\nSTAGING: @", "FAMILY HISTORY:\nnone\nSTAGING:\n@", "FH: none\nDisposition: @"]
)
def test_another_title_ends_a_section(text):
    found = section(text)
    assert found.label.startswith("#") and found.is_among([found.label]) and not found.is_among(["family history"])


def test_one_label_ends_another():
    assert not section("Social history:\nAlcohol: none\nAspirin: @", typed=["Alcohol"]).is_among(["Alcohol"])


def test_typed_titles():
    found = section("BILAN D'EXTENSION :\n@", "fr", ["Bilan d’extension"])
    assert found.label == "Bilan d’extension" and found.is_among(["bilan d'éxtension"]) and not found.is_among([])
    assert section("PMH: @").is_among(["Antécédents"])
    assert section("Antécédents : @", typed=["antecedents"]).label == "past history"
    assert not section("@").is_among(["", "?"])


def test_no_built_in_title_has_two_meanings():
    for language in installed_languages():
        assert tuple(language.sections.titles) == SECTION_NAMES
        for name, titles in language.sections.titles.items():
            assert {meaning(title, language.code) for title in [name, *phrases(titles)]} == {name}


def test_discovery_needs_three_notes_and_over_one_percent():
    assert discover_titles(["Staging: x\n" * 9] * 2, "en") == set()
    assert discover_titles(["Staging: x"] * 3 + ["Well."] * 297, "en") == set()
    (found,) = discover_titles(["Staging: x", "1. STAGING\nx", "Well. Staging : x"] + ["Well."] * 296, "en")
    assert re.fullmatch("[0-9a-f]{10}", found)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*":\n\r .-(é\u0301", "Plan", "ADDENDUM", "Aspirin", "STAGING", "1"])).map("".join))
def test_a_label_is_never_note_text(text):
    section_at = Sections("en", discover_titles([text] * 3, "en"), []).of(text)
    for offset in range(len(text) + 1):
        assert re.fullmatch("|assessment|addendum|#[0-9a-f]{10}", section_at(offset).label)
