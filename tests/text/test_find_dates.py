import re
import subprocess
import sys
import unicodedata
from datetime import date, datetime
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe.text.dates import find_dates

NOTE_DATE = date(2021, 6, 16)
MARK = re.compile(r"\[\[([^=]+)=([\d-]+)\]\]")
CASES = [
    (language, line.replace("\\n", "\n"))
    for language in ("fr", "en")
    for line in Path(__file__).with_name(f"cases_{language}.txt").read_text("utf-8").splitlines()[1:]
]


def marked(text, language):
    for found in reversed(find_dates(text, language, NOTE_DATE)):
        text = f"{text[: found.start]}[[{text[found.start : found.end]}={found.value}]]{text[found.end :]}"
    return text


@pytest.mark.parametrize(("language", "case"), CASES)
def test_case(language, case):
    assert marked(MARK.sub(r"\1", case), language) == case


@pytest.mark.parametrize(
    "retype",
    [
        lambda case: unicodedata.normalize("NFD", case),
        lambda case: case.replace(" ", "\u00a0"),
        lambda case: case.replace(" ", "\u202f"),
        lambda case: case.replace("\n", "\r\n"),
        lambda case: case.replace(" ", "  "),
        lambda case: f"😀 Bilan……… İ\n\n{case}",
    ],
    ids=["decomposed", "no-break space", "narrow space", "CRLF", "double space", "after an emoji"],
)
def test_the_way_a_note_is_typed_changes_nothing(retype):
    cases = [(language, retype(case)) for language, case in CASES]
    assert [case for language, case in cases if marked(MARK.sub(r"\1", case), language) != case] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("le 12/03/2020", [("day", "", False)]),
        ("en mars 98", [("month", "century", False)]),
        ("le 03/25/2020", [("day", "order", False)]),
        ("le 12 mars", [("day", "year", True)]),
        ("du 3 au 5 mars 2020", [("day", "year", False), ("day", "", False)]),
        ("hier, puis le lendemain", [("day", "note", True), ("day", "previous", True)]),
        ("en 2015, puis deux ans plus tard", [("year", "", False), ("year", "previous", False)]),
    ],
)
def test_says_what_it_inferred(text, expected):
    assert [found[3:] for found in find_dates(text, "fr", NOTE_DATE)] == expected


def test_without_a_note_date_only_anchored_dates_are_returned():
    assert find_dates("Vue hier, puis le 12 mars.") == []
    assert [found.value for found in find_dates("Le 5/3/98, puis le lendemain.")] == ["1998-03-05", "1998-03-06"]


def test_date_order_overrides_the_language():
    assert find_dates("on 03/04/2020", "en", date_order="dmy")[0].value == "2020-04-03"
    assert find_dates("le 03/04/2020", "fr", date_order="mdy")[0].value == "2020-03-04"


def test_note_date_may_be_a_datetime():
    assert find_dates("hier", note_date=datetime(2022, 3, 1, 23, 30))[0].value == "2022-02-28"


@pytest.mark.parametrize(
    "argument", [{"language": "de"}, {"date_order": "ymd"}, {"note_date": "2021-06-16"}, {"text": None}]
)
def test_a_bad_argument_is_named(argument):
    with pytest.raises(ValueError, match=next(iter(argument))):
        find_dates(**{"text": "hier", **argument})


PIECES = st.sampled_from(
    sorted({piece for _, case in CASES for piece in re.findall(r"\w+ ?|\W", MARK.sub(r"\1", case))})
) | st.sampled_from([*"0123456789/-. \n\u0301", "00", "12", "2020", "le ", "on ", "mars ", "March "])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PIECES, max_size=30), st.sampled_from(["fr", "en"]), st.none() | st.dates())
def test_any_text_gives_valid_dates_in_order(pieces, language, note_date):
    text = "".join(pieces)
    dates = find_dates(text, language, note_date)
    assert all(left.end <= right.start for left, right in pairwise(dates))
    for found in dates:
        assert 0 <= found.start < found.end <= len(text)
        assert len(found.value) == {"day": 10, "month": 7, "year": 4}[found.precision]
        date.fromisoformat(f"{found.value}-01-01"[:10])


def test_importing_loads_no_heavy_library():
    script = "import sys, recipe.text.dates as d; d.find_dates('hier'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"edsnlp", "spacy", "torch", "numpy"} & set(loaded)


def test_a_one_digit_year_must_be_the_year_of_the_note():
    text = "Td given 12-8-5, then tablets 1-1-5."
    assert [found.value for found in find_dates(text, "en", date(2005, 12, 20))] == ["2005-12-08"]
    assert find_dates(text, "en", date(2015, 12, 20)) == []
