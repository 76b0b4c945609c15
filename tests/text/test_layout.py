import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe.fulltext.negation import words_set_aside
from recipe.fulltext.words import Words
from recipe.text.layout import table_row, without_unticked
from recipe.text.qualifiers import qualify

CASES = [
    (language, *line.replace("\\n", "\n").replace("\\t", "\t").split(" | ", 1))
    for language in ("en", "fr")
    for line in Path(__file__).with_name(f"layout_{language}.txt").read_text(encoding="utf-8").splitlines()[1:]
]
WAYS_TO_TYPE = {
    "as written": str,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "curly quotes and hard spaces": lambda text: text.replace("'", "’").replace(" :", "\u00a0:"),
    "deep in a note": lambda text: "Stable 🙂. " * 200 + f"\n\n{text}\n",
}


def unmarked(marked):
    text = marked.replace("«", "").replace("»", "")
    marks = enumerate(re.finditer("«.*?»", marked))
    return text, [(mark.start() - 2 * number, mark.end() - 2 * number - 2) for number, mark in marks]


def flags(marked, language):
    text, spans = unmarked(marked)
    qualifiers = [qualify(text, *span, language) for span in spans]
    return {"".join(letter for letter, flag in zip("NUFH", one, strict=True) if flag) or "-" for one in qualifiers}


@pytest.mark.parametrize(("language", "expected", "marked"), CASES)
def test_case_however_it_is_typed(language, expected, marked):
    read = {way: flags(retype(marked), language) for way, retype in WAYS_TO_TYPE.items()}
    assert read == {way: {expected} for way in WAYS_TO_TYPE}


@pytest.mark.parametrize(("language", "expected", "marked"), CASES)
def test_the_search_index_agrees(language, expected, marked):
    text, spans = unmarked(marked)
    note = Words(text)
    ends = {note.span(place, place)[1] for place in words_set_aside(note, language)}
    assert {end in ends for _, end in spans} == {"N" in expected or "F" in expected}


def test_a_family_section_has_any_length():
    section = "Family history:\n" + "- Gout, treated with tablets\n" * 500
    assert flags(section + "- «Stroke»", "en") == {"FH"}
    assert flags(section + "Plan\n- «Stroke»", "en") == {"-"}


def test_zero_is_a_measures_value():
    assert qualify("ECOG: 0", 0, 4, "en").negated
    assert not qualify("ECOG: 0", 0, 4, "en", is_measure=True).negated


@pytest.mark.parametrize(
    ("form", "left"),
    [
        ("ER: [ ] Positive [x] Negative", "ER: Negative"),
        ("HER2 : ☐ 0 ☐ 1+ ☒ 3+", "HER2 : 3+"),
        ("Side: left ( ) right (x)", "Side: right"),
        ("PR\n___ Positive\n_X_ Negative", "PR Negative"),
        ("ER: ☒ positive ☐ negative PR: ☐ positive ☒ negative", "ER: positive PR: negative"),
    ],
)
def test_unticked_options_become_spaces(form, left):
    assert " ".join(without_unticked(form).split()) == left
    assert len(without_unticked(form)) == len(form)


@pytest.mark.parametrize("text", ["No box here.", "Mr ___ is ___ years old.", "● Gout\n  ○ tophi", "f(x) is 3"])
def test_a_text_without_boxes_is_returned_as_it_is(text):
    assert without_unticked(text) is text


def test_a_row_has_its_titles_however_long_the_table():
    text = "| Test | Result |\n|---|---|\n" + "| Sodium | 140 |\n" * 500 + "| Urea | 7 |"
    row = table_row(text, text.rindex("7"))
    assert text[slice(*row.header[row.column])] == "Result"
    assert table_row("No table.", 0) is None


PIECES = [
    *"\n\r\t :|?.-☐☒○●X0(#é\u0301",
    "   ",
    "___",
    "_X_",
    "[ ]",
    "Yes",
    "No",
    "Y/N",
    "A:",
    "FH",
    "Denies",
    "mother",
]


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25).map("".join), st.data())
def test_any_span_of_any_form_gets_an_answer(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    assert len(qualify(text, start, end, "en")) == 4
    assert len(without_unticked(text)) == len(text)
    note = Words(text)
    assert set(words_set_aside(note, "en")) <= set(range(len(note.words)))
