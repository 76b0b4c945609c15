import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe.text.qualifiers import Qualifiers, qualify

CASES = [
    (language, *line.replace("\\n", "\n").split(" | "))
    for language in ("en", "fr")
    for line in Path(__file__).with_name(f"qualifiers_{language}.txt").read_text(encoding="utf-8").splitlines()[1:]
]
WAYS_TO_TYPE = {
    "as written": str,
    "lower case": str.lower,
    "capitals": str.upper,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "curly quotes and hard spaces": lambda text: text.replace("'", "’").replace(" :", "\u00a0:"),
    "deep in a note": lambda text: "Stable 🙂. " * 200 + f"\n\n{text}\n\n" + "Stable. " * 200,
}


def flags_of_each_span(marked, language):
    text = marked.replace("[", "").replace("]", "")
    for number, span in enumerate(re.finditer(r"\[(.*?)\]", marked)):
        start = span.start() - 2 * number
        found = qualify(text, start, start + len(span[1]), language)
        yield "".join(letter for letter, flag in zip("NUFH", found, strict=True) if flag) or "-"


@pytest.mark.parametrize(("language", "expected", "marked"), CASES)
def test_case_however_it_is_typed(language, expected, marked):
    found = {way: set(flags_of_each_span(retype(marked), language)) for way, retype in WAYS_TO_TYPE.items()}
    assert found == {way: {expected} for way in WAYS_TO_TYPE}


def test_a_short_line_runs_on_into_a_conjunction():
    assert list(flags_of_each_span("No fever\nor [cough].", "en")) == ["N"]


def test_a_full_line_runs_on_into_an_acronym():
    line = "The cause of these changes was made less clear by a history of possible\n"
    assert list(flags_of_each_span(line + "[ETOH abuse] and anxiety.", "en")) == ["UH"]
    assert list(flags_of_each_span(line + "CV exam: [murmur]", "en")) == ["-"]


def test_french_is_the_default():
    assert qualify("Pas de toux.", 7, 11) == Qualifiers(negated=True, uncertain=False, family=False, historical=False)


@pytest.mark.parametrize(("start", "end"), [(-1, 2), (3, 2), (2, 2), (0, 99), (0.0, 2), (None, 2)])
def test_bad_offsets_are_refused_without_quoting_the_note(start, end):
    with pytest.raises(ValueError, match="start and end") as error:
        qualify("No fever.", start, end, "en")
    assert "fever" not in str(error.value)


def test_unknown_language_is_refused():
    with pytest.raises(ValueError, match="language"):
        qualify("Kein Fieber.", 5, 11, "de")


PIECES = [
    *"#$^@\n\r\t :;,.()-+?•é🙂\u0301\u200b",
    "no",
    "pas",
    "de",
    "of",
    "ne",
    "mother",
    "Family history",
    "12",
    "but",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join), st.sampled_from(["en", "fr"]), st.data())
def test_any_span_of_any_text_gets_an_answer(text, language, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    assert isinstance(qualify(text, start, end, language), Qualifiers)


def test_no_heavy_library_is_imported():
    code = "import sys, recipe; recipe.qualify('no x', 3, 4, 'en'); print({'spacy', 'edsnlp'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
