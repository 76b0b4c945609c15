import pyarrow as pa
import pytest

from recipe.evaluation.scoring import score_rows
from recipe.kinds.event_dates.timeline import build_timeline


@pytest.fixture
def timeline(work, with_events):
    def of(text, table=(), keep="all", precision="year", tolerance=0, of_table="results", columns="event_date, source"):
        with_events([("p", "biopsy", day) for day in table], keep, precision=precision)
        same = {"person_id": "p", "event_type": "biopsy", "note_id": "n", "start": 0, "end": 1}
        rows = [same | {"event_date": day, "confidence": confidence} for day, confidence in text.items()]
        work.db.register("accepted", pa.Table.from_pylist(rows))
        build_timeline(work, tolerance)
        return work.db.execute(f"SELECT {columns} FROM {of_table} ORDER BY event_date").fetchall()

    return of


def test_each_row_says_where_it_comes_from(timeline):
    found = timeline({"2020-01-01": 0.9, "2020-02-02": 0.9}, ["2020-02-02", "2020-03-03"])
    assert found == [("2020-01-01", "text"), ("2020-02-02", "both"), ("2020-03-03", "table")]


def test_a_month_merges_into_a_day_that_fits_it(timeline):
    text = {"2020": 0.9, "2020-03": 0.99, "2020-03-12": 0.6, "2020-04": 0.9, "2020-05-07": 0.9, "2019": 0.9}
    assert timeline(text, ["2020-04-20", "2020-05"]) == [
        ("2019", "text"),
        ("2020-03-12", "text"),
        ("2020-04-20", "both"),
        ("2020-05-07", "both"),
    ]


def test_a_recipe_can_ask_for_months_or_finer(timeline):
    assert timeline({"2019": 0.99, "2020-04": 0.9}, ["2018"], precision="month") == [
        ("2018", "table"),
        ("2020-04", "text"),
    ]


def test_within_the_tolerance_the_table_gives_the_day(timeline):
    assert timeline({"2020-03-12": 0.9, "2020-03-14": 0.8}, ["2020-03-13"], tolerance=1) == [("2020-03-13", "both")]


@pytest.mark.parametrize(("keep", "day"), [("best", "2020-02-02"), ("first", "2020-01-01"), ("last", "2020-03-03")])
def test_keep(timeline, keep, day):
    assert timeline({"2020-01-01": 0.6, "2020-02-02": 0.9, "2020-03-03": 0.7}, keep=keep) == [(day, "text")]


def test_under_keep_best_the_table_wins_and_the_conflict_is_shown(timeline):
    case = {"text": {"2020-01-01": 0.99}, "table": ["2020-05-05"], "keep": "best"}
    found = timeline(**case, columns="event_date, source, conflicting_text_date")
    assert found == [("2020-05-05", "table", "2020-01-01")]
    assert timeline(**case, of_table="text_results") == [("2020-01-01", "text")]


def test_scores_count_only_what_gold_knows():
    gold = [("a", "biopsy", "2020"), ("b", "biopsy", None), ("c", "biopsy", "2021"), ("c", "biopsy", "2022")]
    given = [("a", "biopsy", "2020"), ("b", "biopsy", "2019"), ("z", "biopsy", "2020"), ("a", "surgery", "2020")]
    score = score_rows(gold, given)["all"]
    assert (score.precision.value, score.recall.value, score.f1.value) == (0.5, 0.3333, 0.4)


def test_intervals_have_the_binomial_width():
    gold = [(str(person), "biopsy", "2020") for person in range(400)]
    recall = score_rows(gold, gold[:200])["biopsy"].recall
    assert (recall.low, recall.high) == pytest.approx((0.451, 0.549), abs=0.008)
