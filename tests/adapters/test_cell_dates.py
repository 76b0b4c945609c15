from datetime import date
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe_adapters.cell_dates import parse_cell_date

PARIS = ZoneInfo("Europe/Paris")
MARCH_12 = (
    "2020-03-12|2020/3/12|12/03/2020|12.3.20|12-Mar-20|12MAR2020:10:30:00|jeudi 12 mars 2020 à 10h30|20200312|12032020|"
    "March 12th, 2020 11:30 PM|Thu Mar 12 10:30:00 CET 2020|20200312.0|20200312103000|1583971200000|"
    "12-MAR-20 10.30.00.000000 AM|2020-03-11T23:30:00Z|2020-03-11 19:00:00.5-05:00|2020-03-12 00:30:00+01|'12/03/2020"
)


@pytest.mark.parametrize("cell", MARCH_12.split("|"))
def test_spellings_of_one_day(cell):
    assert parse_cell_date(cell, "dmy", PARIS).iso == "2020-03-12"


@pytest.mark.parametrize(
    ("cell", "iso"),
    [
        ("03/04/24", "2024-03-04"),
        ("03/05/98", "1998-03-05"),
        ("1er août 1953", "1953-08-01"),
        ("mar. 3 mars 2020", "2020-03-03"),
        ("3 juil. 2020", "2020-07-03"),
        ("2020-11", "2020-11"),
        ("févr. 2020", "2020-02"),
        ("2020", "2020"),
    ],
)
def test_order_and_precision(cell, iso):
    assert parse_cell_date(cell, "mdy", None).iso == iso


@pytest.mark.parametrize("cell", ["30/02/2021", "12/03", "Mar-20", "120320", "12/03/202", "7", "<2020", "avant 2020"])
def test_nothing_is_guessed(cell):
    assert parse_cell_date(cell, "dmy", None) is None


def test_nobody_is_born_in_the_future():
    assert parse_cell_date("01/02/39", "dmy", None, past=True).iso <= f"{date.today().year}-12-31"


@settings(derandomize=True, max_examples=300)
@given(st.text("0123456789/-.:+ TZhmars²", max_size=25))
def test_any_cell_gives_a_real_date_or_none(cell):
    found = parse_cell_date(cell, "dmy", PARIS)
    assert found is None or date.fromisoformat((found.iso + "-01-01")[:10])
