from datetime import date

import pytest

from recipe.text.dates import find_dates


@pytest.mark.parametrize("order", ["mdy", "dmy"])
@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1-16", "2151-01-16"),
        ("2-3", "2151-02-03"),
        ("12-31", "2150-12-31"),
        ("2151-7-16", "2151-07-16"),
        ("7-/2151", "2151-07"),
        ("July 2151", "2151-07"),
        ("2140", "2140"),
        ("2209-1-1", "2209-01-01"),
    ],
)
def test_a_mark_is_a_date_whatever_the_words_around_it(written, value, order):
    text = f"Troponin [**{written}**] 0.4"
    found = find_dates(text, "en", date(2151, 8, 1), order)
    assert [(text[each.start : each.end], each.value) for each in found] == [(written, value)]


def test_without_a_note_date():
    found = find_dates("Admitted [**2151-1-14**], stented [**1-16**].", "en")
    assert [each.value for each in found] == ["2151-01-14", "2151-01-16"]


@pytest.mark.parametrize(
    "mark",
    ["Last Name 123", "Hospital1 18", "Last Name (un) 2149", "Month (only) 2010", "Hospital 2150", "13-45", "2-30"],
)
def test_other_marks_hold_no_date(mark):
    assert find_dates(f"Seen in [**{mark}**].", "en", date(2151, 8, 1)) == []
