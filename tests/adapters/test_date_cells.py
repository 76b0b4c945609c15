"""Placeholders, numbers of days, and midnights that went through UTC."""

import pytest


def notes(*days):
    return "person_id,note_id,text,note_date\n" + "".join(f"1,{n},a,{day}\n" for n, day in enumerate(days))


def events(*days):
    return "person_id,event_type,event_date\n" + "".join(f"1,a,{day}\n" for day in days)


def births(*days):
    return "person_id,birth_date\n" + "".join(f"{n},{day}\n" for n, day in enumerate(days))


def days_of(result, field):
    return [row[field] and str(row[field]) for row in result.rows]


PLACEHOLDERS = (
    "9999-12-31|31/12/9999|99991231|9999-12-31T23:59:59Z|9999-99-99|99999999|2958465|infinity|4712-12-31|2999-01-01|"
    "2099-12-31|1900-01-01|01JAN1900|1899-12-30 00:00:00|1753-01-01|0001-01-01|1840-12-31|00/01/1900|0|2091-03-12"
)


@pytest.mark.parametrize("cell", PLACEHOLDERS.split("|"))
def test_a_placeholder_is_a_missing_date(read, cell):
    result = read({"notes.csv": notes("2020-03-12", cell)})
    assert days_of(result, "note_date") == ["2020-03-12", None]
    assert result.codes == [("placeholder-date", "warning")]
    result = read({"p.csv": births("1950-03-12", cell)}, "persons: p.csv", "persons")
    assert days_of(result, "birth_date") == ["1950-03-12", None]
    result = read({"e.csv": events("2020-03-12", cell)}, "events: e.csv", "events")
    assert (days_of(result, "event_date"), result.counts.set_aside) == (["2020-03-12"], 1)


def test_day_zero_is_a_birth_but_no_note_date(read):
    assert days_of(read({"notes.csv": notes("1970-01-01")}), "note_date") == [None]
    assert days_of(read({"p.csv": births("1970-01-01")}, "persons: p.csv", "persons"), "birth_date") == ["1970-01-01"]


def test_an_export_that_shifts_its_dates_keeps_them(read):
    result = read({"notes.csv": notes("2151-07-16", "2118-06-02", "9999-12-31")})
    assert days_of(result, "note_date") == ["2151-07-16", "2118-06-02", None]


@pytest.mark.parametrize(
    ("cells", "note_day", "origin", "expected"),
    [
        (["43902", '"43902,75"'], "", None, "2020-03-12"),
        (["22420", "44000"], "", None, "1961-05-19"),
        (["22420", "2021-01-05"], "", None, "2021-05-20"),
        (["22420.0"], "2022-02-01", None, "2021-05-20"),
        (["22420", "51134"], "2022-02-01", None, "2021-05-20"),
        (["22420"], "44500", None, "2021-05-20"),
        (["22420"], "1962-02-01", None, "1961-05-19"),
        (["22420"], "2022-02-01", "excel", "1961-05-19"),
        (["22420"], "", "sas", "2021-05-20"),
        (["1937125800"], "", "sas", "2021-05-20"),
        (["2020"], "", "sas", "1965-07-13"),
        (["18767"], "", "unix", "2021-05-20"),
    ],
)
def test_a_number_of_days(read, cells, note_day, origin, expected):
    settings = "notes: notes.csv\nevents: {source: e.csv" + (f", date_origin: {origin}}}" if origin else "}")
    result = read({"e.csv": events(*cells), "notes.csv": notes(note_day)}, settings, "events")
    assert days_of(result, "event_date")[0] == expected


@pytest.mark.parametrize(("cell", "note_day"), [("22420", ""), ("22420", "22421"), ("18767", "2021-06-01")])
def test_a_number_that_nothing_settles_stops_and_names_the_key(read, cell, note_day):
    result = read({"e.csv": events(cell), "notes.csv": notes(note_day)}, "notes: notes.csv\nevents: e.csv", "events")
    assert (result.rows, result.codes[0]) == ([], ("ambiguous-day-number", "error"))
    assert "date_origin" in result.problems[0].message


@pytest.mark.parametrize(
    ("note_day", "expected"), [("2019-01-01", "1961-05-19"), ("45000", "1961-05-19"), ("2023-01-01", None)]
)
def test_a_birth_is_not_pulled_towards_the_notes(read, note_day, expected):
    files = {"p.csv": births(22420), "notes.csv": notes(note_day)}
    result = read(files, "notes: notes.csv\npersons: p.csv", "persons")
    assert days_of(result, "birth_date") == [expected]
    assert (("ambiguous-day-number", "error") in result.codes) == (expected is None)


def test_local_midnights_in_utc_need_the_zone(read):
    files = {"notes.csv": notes("2020-03-11T23:00:00.000Z", "2020-07-11T22:00:00.000Z")}
    assert read(files).codes == [("midnight-in-utc", "error")]
    result = read(files, "notes: notes.csv\ntimezone: Europe/Paris")
    assert days_of(result, "note_date") == ["2020-03-12", "2020-07-12"]


def test_the_site_states_the_origin_or_its_index_date_settles_it(read):
    for setting in ("date_origin: sas", "index_date: 2021-06-30"):
        result = read({"notes.csv": notes(22420)}, f"notes: notes.csv\n{setting}")
        assert days_of(result, "note_date") == ["2021-05-20"]


@pytest.mark.parametrize("cell", [-3000, 5000])
def test_a_birth_of_four_digits_asks_for_its_origin(read, cell):
    files = {"p.csv": births(cell), "notes.csv": notes("2021-06-01")}
    assert ("ambiguous-day-number", "error") in read(files, "notes: notes.csv\npersons: p.csv", "persons").codes
