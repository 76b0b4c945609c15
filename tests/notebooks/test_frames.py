"""A DataFrame reads as the same data saved in a file does."""

import pickle
import random
import traceback
from datetime import date, datetime, timedelta, timezone

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from recipe_adapters.reading import Reading
from recipe_adapters.site import load_site

SITE = {"site": "north", "recipe": "biopsy-date", "language": "fr"}
SECRET = "Zanzibarite"


def read(notes, **site):
    """The rows, and each problem without the name of its source."""
    reading = Reading(load_site(SITE | {"notes": notes} | site))
    rows = [row for batch in reading.notes() for row in batch.to_pylist()]
    return rows, [(problem.code, problem.count) for problem in reading.problems]


def messages(notes):
    reading = Reading(load_site(SITE | {"notes": notes}))
    list(reading.notes())
    return "\n".join(map(str, reading.problems))


def notes_with(**columns):
    usual = {"person_id": ["1", "2", "3"], "note_id": ["a", "b", "c"], "note_date": "2020-03-12", "text": SECRET}
    return pd.DataFrame(usual | columns)


def column(notes, name, **site):
    return [row[name] for row in read(notes, **site)[0]]


def random_notes(seed):
    draw = random.Random(seed)

    def some(make):
        return [None if draw.random() < 0.01 else make(number) for number in range(300)]

    start = datetime(2020, 1, 1)
    return pd.DataFrame(
        {
            "person_id": some(lambda _: draw.randrange(10**12)),
            "note_id": some(lambda number: f"{number:05}"),
            "note_date": some(lambda _: start + timedelta(minutes=draw.randrange(10**6))),
            "note_type": some(lambda _: draw.choice(["CR", "lettre", " anapath "])),
            "text": some(lambda _: draw.choice(["Biopsie du 12/03.", "<p>Opérée</p><br>", "=1+1\nfin", "x" * 40])),
        }
    )


def stream(frame):
    table = pa.table(frame)
    return pa.RecordBatchReader.from_batches(table.schema, iter(table.to_batches(7)))


FORMS = {
    "pandas": lambda frame: frame,
    "objects": lambda frame: frame.astype(object),
    "nullable": lambda frame: frame.convert_dtypes(),
    "arrow-backed": lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
    "python strings": lambda frame: frame.astype({"text": "string[python]"}),
    "categories": lambda frame: frame.astype("category"),
    "index": lambda frame: frame.set_index(["person_id", "note_id"]),
    "index and column": lambda frame: frame.set_index("note_id", drop=False),
    "polars": pl.from_pandas,
    "polars categories": lambda frame: pl.from_pandas(frame).with_columns(pl.col(pl.String).cast(pl.Categorical)),
    "lazy": lambda frame: pl.from_pandas(frame).lazy(),
    "arrow": pa.table,
    "batch": pa.RecordBatch.from_pandas,
    "stream": stream,
    "duckdb": lambda frame: duckdb.connect().from_df(frame),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_frame_reads_as_its_files_do_every_time(form, tmp_path):
    frame = random_notes(seed=list(FORMS).index(form))
    frame.to_parquet(tmp_path / "notes.parquet")
    frame.astype({"person_id": "Int64"}).to_csv(tmp_path / "notes.csv", index=False)
    given = FORMS[form](frame)
    rows, problems = read(given)
    assert len(rows) > 250
    assert (rows, problems) == read(given) == read(tmp_path / "notes.parquet")
    assert rows == read(tmp_path / "notes.csv")[0]


def test_mixed_objects_are_read_one_by_one():
    frame = notes_with(person_id=[123.0, "00123", 12345678901234567890], note_type=[pd.NA, 4, pd.NaT])
    frame["note_date"] = [pd.Timestamp("2020-03-12 23:59"), "13/03/2020", date(2020, 3, 14)]
    frame["unread"] = [object(), [1], {"a": 2}]
    assert column(frame, "person_id") == ["123", "00123", "12345678901234567890"]
    assert column(frame, "note_type") == [None, "4", None]
    assert column(frame, "note_date") == [date(2020, 3, day) for day in (12, 13, 14)]


def test_an_id_that_a_float_has_rounded_is_refused():
    assert "rounded-id" in dict(read(notes_with(person_id=[1.0, 2.0, 12345678901234567890.0]))[1])


def test_zoned_times_give_the_day_that_a_file_gives(tmp_path):
    frame = notes_with(note_date=pd.Timestamp("2020-03-12 00:30", tz="Europe/Paris"))
    frame.to_parquet(tmp_path / "notes.parquet")
    assert read(frame) == read(pl.from_pandas(frame)) == read(tmp_path / "notes.parquet")
    assert column(frame, "note_date") == [date(2020, 3, 12)] * 3
    assert column(frame, "note_date", timezone="America/New_York") == [date(2020, 3, 11)] * 3
    times = [datetime(2020, 3, 12, 23, tzinfo=timezone(timedelta(hours=hours))) for hours in (9, 1, -5)]
    days = column(notes_with(note_date=times), "note_date", timezone="Europe/Paris")
    assert days == [date(2020, 3, day) for day in (12, 12, 13)]


def test_a_period_is_not_read_as_its_number():
    assert column(notes_with(note_date=pd.Period("2020-03-12")), "note_date") == [date(2020, 3, 12)] * 3


def test_columns_may_have_any_name():
    frame = notes_with().set_axis([0, 1, 2, 3], axis=1)
    names = {"person_id": 0, "note_id": 1, "note_date": 2, "text": 3}
    assert read({"source": frame, "columns": names}) == read(notes_with())
    unread = pd.concat([notes_with(age=1), notes_with(age=2)[["age"]]], axis=1)
    assert read(unread) == read(notes_with())
    assert "has more than once" in messages(pd.concat([notes_with(), notes_with()[["text"]]], axis=1))


def test_a_filter_takes_python_values():
    frame = notes_with(is_signed=[True, False, True], ward=[1.0, None, 2.0])
    assert column({"source": frame, "where": {"is_signed": True}}, "note_id") == ["a", "c"]
    assert column({"source": frame, "where": {"ward": frame["ward"][1:]}}, "note_id") == ["c"]
    assert column([{"source": frame, "where_not": {"ward": (1, 2)}}, frame[:1]], "note_id") == ["b", "a"]


def test_a_cell_that_is_not_text_costs_only_its_row():
    many = pd.DataFrame({"person_id": 1, "note_id": range(20_000), "note_date": "2020-03-12"})
    many["text"] = pd.Series([SECRET] * 20_000, dtype=object)
    many.at[17_000, "text"] = [SECRET]
    many.at[3, "text"] = SECRET + "\ud800"
    rows, problems = read(many)
    assert (len(rows), problems) == (19_998, [("not-text", 2)])
    assert messages(many).startswith("the notes DataFrame, row 4: ")


def test_empty_frames_are_told_as_such():
    for empty in (notes_with()[:0], pl.from_pandas(notes_with())[:0], pa.table(notes_with())[:0]):
        assert read(empty) == ([], [("no-rows", 1)])
    assert "which the notes DataFrame does not have. Give the name that its column has." in messages(pd.DataFrame())


def test_a_library_s_error_quotes_no_cell():
    def broken():
        yield from pa.table(notes_with()).to_batches()
        raise ValueError(SECRET)

    half = pa.RecordBatchReader.from_batches(pa.table(notes_with()).schema, broken())
    lazy = pl.from_pandas(notes_with()).lazy().with_columns(pl.col("text").cast(pl.Int64))
    relation = duckdb.connect().from_df(notes_with()).select("* REPLACE (text::INTEGER AS text)")
    for failing in (half, half, lazy, relation):
        assert read(failing) == ([], [("unreadable-frame", 1)])
        assert SECRET not in messages(failing)


def test_texts_given_in_place_of_paths_are_not_quoted():
    told = messages([f"Vu ce jour. {SECRET}.", f"{SECRET} " * 100, "my notes.csv"])
    assert "notes[1] is text shaped Aa aa aaaa. " in told
    assert 'notes[3] is "my notes.csv", where there is no file to read.' in told
    assert SECRET not in told


def test_gold_that_cannot_be_read_quotes_no_cell():
    from recipe_adapters.errors import RecipeError
    from recipe_adapters.frames import table_input
    from recipe_adapters.gold import read_gold_dates

    for cell in (SECRET, [SECRET]):
        gold = pa.table({"person_id": [1], "event_type": ["biopsy"], "event_date": [cell]})
        with pytest.raises(RecipeError, match=r"^the gold DataFrame") as caught:
            read_gold_dates(table_input(gold, "gold"), "dmy", ["biopsy"])
        assert SECRET not in "".join(traceback.format_exception(caught.value))


def test_no_cell_goes_with_a_site_to_a_worker():
    site = load_site(SITE | {"notes": notes_with(), "patient_lists": {"trial": {"source": pa.table(notes_with())}}})
    assert SECRET.encode() not in pickle.dumps(site)
    assert SECRET not in repr(site) + site.model_dump_json() + repr(site.document.data)
