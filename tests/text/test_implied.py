import pytest

from recipe.text.dates import find_dates


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "On 6/8/01, 1 day post vaccine, rash.", [("1 day post", "2001-06-07")]),
        ("en", "Admitted 12/31/04; 3 days after shots.", [("3 days after", "2004-12-28")]),
        ("en", "Rash the day after the injection (3/4/05).", [("the day after", "2005-03-03")]),
        ("en", "24 hours after vaccination, on 3/4/05, rash.", [("24 hours after", "2005-03-03")]),
        ("en", "Had a shot. The next day, 10/02/03, rash.", [("The next day", "2003-10-01")]),
        ("fr", "Fièvre le 12/03/2020, trois jours après la biopsie.", [("trois jours après", "2020-03-09")]),
        ("fr", "Fièvre le 12/03/2020, à J3 de la chirurgie.", [("J3", "2020-03-09")]),
        ("fr", "Le lendemain de la biopsie, le 12/03/2020, fièvre.", [("Le lendemain", "2020-03-11")]),
        ("en", "Rash 3 days after the vaccine on 3/4/05.", []),
        ("en", "On 3/4/05, two weeks after the vaccine, rash.", []),
        ("en", "Rash the evening after the shot (3/4/05).", []),
        ("en", "Seen on 3/4/05. 3 days after the shot, rash.", []),
        ("en", "Seen 3/1/05. On 3/4/05, 3 days after the shot, rash.", []),
    ],
)
def test_a_distance_from_an_undated_event_gives_its_day(language, text, expected):
    dates = find_dates(text, language, implied=True)
    assert [(text[each.start : each.end], each.value) for each in dates if each.inferred == "implied"] == expected
    assert [each for each in dates if each.inferred != "implied"] == find_dates(text, language)
