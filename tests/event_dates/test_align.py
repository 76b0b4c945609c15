import random
from datetime import date, timedelta

import pyarrow as pa
import pytest

from recipe.kinds.event_dates.align import align
from recipe.kinds.event_dates.mentions import MENTIONS, find_mentions
from recipe.kinds.event_dates.table_dates import OTHER_DATE_WEIGHT, OTHER_TYPE_WEIGHT

BIOPSY = ("p", "biopsy", "2020-03-12")
TWO_DATES = "Biopsie le 12/03/2020. Scanner le 20/04/2020."
CALENDAR = [date(2019, 1, 1) + timedelta(days) for days in range(731)]


def mentions_of(*notes):
    rows = [
        {"person_id": "p", "note_id": note, "note_date": day, "text": text, "date_order": "dmy"}
        for note, day, text in notes
    ]
    return find_mentions(pa.Table.from_pylist(rows), "fr", "siterecipe").mentions()


@pytest.fixture
def labels(work, with_events):
    def of(text, events, event_type="biopsy", **settings):
        work.db.register("mentions", mentions_of(("n", date(2021, 1, 1), text)))
        align(work, with_events(events, **settings))
        query = "SELECT date, label, weight FROM labels JOIN mentions USING (start) WHERE event_type = ? ORDER BY start"
        return [
            (day, label, round(weight, 3)) for day, label, weight in work.db.execute(query, [event_type]).fetchall()
        ]

    return of


def test_a_match_is_positive_and_the_other_dates_are_negative(labels):
    assert labels(TWO_DATES, [BIOPSY]) == [("2020-03-12", True, 1), ("2020-04-20", False, 1)]


def test_negatives_are_weak_when_a_patient_can_have_several_events(labels):
    assert labels(TWO_DATES, [BIOPSY], keep="all")[1] == ("2020-04-20", False, OTHER_DATE_WEIGHT)


def test_a_patient_without_a_table_row_is_unlabelled(labels):
    assert labels(TWO_DATES, [("q", "biopsy", "2020-03-12"), ("p", "scan", "2020-04-20")]) == []


@pytest.mark.parametrize(("complete", "weight"), [((), OTHER_TYPE_WEIGHT), (("Surgery",), 1)])
def test_rows_of_other_types_make_weak_negatives_unless_the_source_is_complete(labels, complete, weight):
    events = [BIOPSY, ("q", "surgery", "2020-01-01")]
    assert {row[1:] for row in labels(TWO_DATES, events, "surgery", complete=complete)} == {(False, weight)}


def test_a_site_without_any_row_of_a_type_says_nothing_of_it(labels):
    assert labels(TWO_DATES, [BIOPSY], "surgery") == []


@pytest.mark.parametrize(("tolerance", "label"), [(0, False), (1, False), (2, True)])
def test_tolerance(labels, tolerance, label):
    found = labels(TWO_DATES, [("p", "BIOPSY", "2020-03-14")], labels={"tolerance_days": tolerance})
    assert found[0][1] is label


def test_a_table_month_labels_no_day(labels):
    assert labels("Vue le 01/11/2020.", [("p", "biopsy", "2020-11")]) == [("2020-11-01", False, 0)]


def test_one_day_can_have_two_events_unless_one_has_priority(labels):
    events = [BIOPSY, ("p", "surgery", "2020-03-12")]
    assert [labels(TWO_DATES, events, name)[0][1] for name in ("biopsy", "surgery")] == [True, True]
    ranked = {"priority": ["surgery"]}
    assert [labels(TWO_DATES, events, name, labels=ranked)[0][1] for name in ("biopsy", "surgery")] == [False, True]


def test_written_once_drops_repeated_dates(labels):
    found = labels(TWO_DATES + " Revue le 12/03/2020.", [BIOPSY], labels={"written_once": True})
    assert [row[0] for row in found] == ["2020-04-20"]


def test_proximity_draws_nearer_negatives_than_random(labels):
    text = TWO_DATES + " Rien." * 2000 + " Vue le 01/05/2020. Vue le 02/05/2020. Vue le 03/05/2020."

    def drawn(negatives):
        runs = [labels(text, [BIOPSY], labels={"negatives": negatives}, seed=seed) for seed in range(6)]
        assert all([row[1] for row in run] == [True, False] for run in runs)
        return {run[1][0] for run in runs}

    assert drawn("proximity") == {"2020-04-20"}
    assert len(drawn("random")) > 1


def test_a_pasted_relative_date_keeps_the_anchor_of_its_first_note():
    pasted = "Biopsie réalisée hier. Fièvre le lendemain."
    found = mentions_of(
        ("a", date(2021, 9, 1), f"Suivi. {pasted} Scanner hier."),
        ("b", date(2021, 6, 16), pasted),
    )
    assert found.select(["note_id", "date", "pasted"]).to_pydict() == {
        "note_id": ["a", "a", "a", "b", "b"],
        "date": ["2021-06-15", "2021-06-16", "2021-08-31", "2021-06-15", "2021-06-16"],
        "pasted": [True, True, False, False, False],
    }


def test_today_is_pasted_only_with_the_text_around_it():
    history = "Biopsie réalisée ce jour. Bonne tolérance du geste, retour à domicile en fin de matinée."
    found = mentions_of(
        ("a", date(2020, 1, 10), f"Visite 1. Cure réalisée ce jour.\n{history}"),
        ("b", date(2021, 2, 11), "Visite 2. Cure réalisée ce jour."),
        ("c", date(2022, 3, 12), f"Rappel. {history}"),
    )
    assert found["date"].to_pylist() == ["2020-01-10", "2020-01-10", "2021-02-11", "2020-01-10"]


def days_in(written):
    return {day for day in CALENDAR if day.isoformat().startswith(written)}


def naive_label(mention, event_type, events, tolerance, priority, keep):
    """The label and its weight, from the sets of days that the dates stand for."""
    own = [(kind, day) for person, kind, day in events if person == mention["person_id"]]
    reach = {day + timedelta(gap) for day in days_in(mention["date"]) for gap in range(-tolerance, tolerance + 1)}
    near = [(kind, day) for kind, day in own if reach & days_in(day)]
    sure = {kind for kind, day in near if len(day) >= len(mention["date"])}
    if event_type in sure:
        return event_type in (sure & set(priority) or sure), 1
    if event_type in dict(near):
        return False, 0
    if event_type not in dict(own):
        return False, OTHER_TYPE_WEIGHT
    return False, 1 if keep == "best" else OTHER_DATE_WEIGHT


@pytest.mark.parametrize("seed", range(12))
def test_random_labels_are_those_of_a_naive_computation(work, with_events, seed):
    draw, kinds = random.Random(seed), ("biopsy", "surgery")

    def any_date():
        return (date(2019, 12, 20) + timedelta(draw.randrange(50))).isoformat()[: draw.choice((10, 10, 10, 10, 7, 4))]

    events = [(f"p{draw.randrange(8)}", draw.choice(kinds[: 2 if seed else 1]), any_date()) for _ in range(16)]
    mentions = [
        {"person_id": f"p{draw.randrange(10)}", "note_id": f"n{draw.randrange(2)}", "start": start, "date": day}
        | {"precision": {4: "year", 7: "month", 10: "day"}[len(day)]}
        | {flag: draw.random() < 0.1 for flag in ("planned", "family")}
        for start, day in enumerate(any_date() for _ in range(120))
    ]
    tolerance, priority, keep = draw.choice((0, 1, 5)), draw.sample(kinds, seed % 2), draw.choice(("best", "all"))
    work.db.register("mentions", pa.Table.from_pylist(mentions, MENTIONS))
    align(work, with_events(events, keep, labels={"tolerance_days": tolerance, "priority": priority}))

    expected = [
        (mention["start"], kind, *naive_label(mention, kind, events, tolerance, priority, keep))
        for mention in mentions
        if not (mention["planned"] or mention["family"]) and any(row[0] == mention["person_id"] for row in events)
        for kind in kinds
        if any(row[1] == kind for row in events)
    ]
    found = work.db.execute("SELECT start, event_type, label, round(weight::DOUBLE, 3) FROM labels ORDER BY ALL")
    assert found.fetchall() == expected
    assert {row[2] for row in expected} == {True, False}
