import subprocess
import sys
from unicodedata import normalize

import pytest

import recipe
from recipe.fulltext.words import Words
from recipe.text.note import Note
from recipe.text.patterns import Pattern
from recipe.text.terms import Terms


@pytest.mark.parametrize("code", ["fr", "en"])
def test_a_built_in_language_passes_the_check_and_leaves_nothing_out(code):
    assert recipe.check_language(code) == []


def test_a_language_that_is_not_installed_is_refused():
    with pytest.raises(recipe.RecipeError, match='entry point "xx"'):
        recipe.check_language(recipe.Language(code="xx", name="Unknown"))


def test_finding_dates_loads_no_other_wording():
    code = "import sys, recipe; recipe.find_dates('hier'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "recipe.lang.fr.dates" in modules
    assert not {"recipe.lang.en.dates", "recipe.lang.fr.qualifiers", "recipe.lang.fr.quantities"} & set(modules)


def matches(text, *terms):
    note = Note(text)
    spans = Terms([(term, term) for term in terms], "en").find(note)
    return [text[slice(*note.original(start, end))] for start, end, _ in spans]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_folding_keeps_letters_that_are_no_accent(form):
    text = normalize(form, "Keine  Gefäßinvasion. Un AÑO, el ano. Płuco.")
    assert matches(text, "Gefäßinvasion", "invasion", "Gefä") == [normalize(form, "Gefäßinvasion")]
    assert matches(text, "año") == [normalize(form, "AÑO")]
    assert matches(text, "ano", "uco") == ["ano"]
    assert Words(text).words == ["keine", "gefaßinvasion", ".", "un", "año", "el", "ano", ".", "pluco"]
    note = Note(text)
    assert len(list(Pattern(["gefäßinv", "año"], {}, "en").find(note.folded))) == 2


def test_a_sharp_s_typed_for_beta_stays_a_sign():
    assert matches("ßHCG and TGFß, ß-blocker", "HCG", "TGF", "β-blocker") == ["HCG", "TGF", "blocker"]


def test_an_open_ending_in_a_list_takes_letters_only():
    pattern = Pattern(["{spread}"], {"spread": ["infiltr*"]}, "en")
    assert list(pattern.find(Note("Infiltrating,ductal/lobular").folded)) == [(0, 12)]
