from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from selectolax.lexbor import LexborHTMLParser

from recipe.kinds import study
from recipe.kinds.study.fields import Field
from recipe.kinds.study.summary.curves import survival_curves
from recipe.kinds.study.summary.table_one import table_one
from recipe.report.page import write_page

MARKUP = "<b>high</b>"
RISK = Field("risk", "text", values=("low", "middle", MARKUP))
AGE = Field("age", "whole number", "years")
OPERATED = Field("operated", "true or false")
SURVIVAL = Field("survival", "number", "months", event="died")
FIELDS = [RISK, AGE, OPERATED, Field("seen", "date"), SURVIVAL, Field("died", "true or false", belongs_to="survival")]
TABLE = pa.table(
    {
        "risk": [MARKUP, "low", "low", MARKUP, None, "low"],
        "age": [70, 40, 50, None, 60, 90],
        "operated": [True, True, False, None, True, True],
        "seen": [date(2020, 1, day) for day in range(1, 6)] + [None],
        "survival": [1.0, 4.0, 6.0, 2.0, 3.0, -1.0],
        "died": [True, True, False, True, False, True],
    }
)


def figures(table, column, group, *names):
    rows = table.rows().to_pylist()
    return [tuple(row[name] for name in names) for row in rows if (row["column"], row["group"]) == (column, group)]


def page(folder, table, fields, by):
    columns = [vars(field) | {"missing": {"no mention": 1}, "partial": 0} for field in fields]
    manifest = {
        "attrition": [{"step": "With a note", "definition": "", "patients": len(table), "excluded": 0, "unknown": 0}],
        "columns": columns,
        "patients": len(table),
        "used": [{"name": "a#b", "task": "cohort", "report": "recipes/a#b/report.html"}],
    }
    more = {"table_one": table_one(table, fields, by), "curves": [survival_curves(table, SURVIVAL, by)]}
    write_page(Path(study.__file__).with_name("report.html"), folder / "report.html", manifest, **more)
    return (folder / "report.html").read_text(encoding="utf-8")


def test_table_one_describes_each_type_overall_and_by_group():
    one = table_one(TABLE, FIELDS, RISK)
    assert one.groups == [("(all)", 6), ("low", 3), (MARKUP, 2), ("(missing)", 1)]
    assert figures(one, "risk", "(all)", "value", "count", "percent") == [
        ("low", 3, 60),
        ("middle", 0, 0),
        (MARKUP, 2, 40),
    ]
    assert figures(one, "age", "(all)", "missing", "median", "q1", "q3", "mean") == [(1, 60, 50, 70, 62)]
    assert figures(one, "age", "low", "sd") == [(pytest.approx(700**0.5),)]
    assert figures(one, "age", MARKUP, "patients", "missing", "mean", "sd") == [(2, 1, 70, None)]
    assert figures(one, "operated", MARKUP, "value", "count", "percent") == [("true", 1, 100), ("false", 0, 0)]
    assert figures(one, "seen", "low", "earliest", "latest") == [(date(2020, 1, 2), date(2020, 1, 3))]
    assert figures(one, "survival", "(all)", "missing", "count", "median", "median_follow_up") == [(1, 3, None, 6)]
    assert figures(one, "died", "(all)") == []


def test_the_rarest_of_many_values_are_counted_together():
    table = pa.table({"code": [f"c{number:02}" for number in range(40)] + ["c39"] * 5})
    lines = figures(table_one(table, [Field("code", "text")], None), "code", "(all)", "value", "count")
    assert len(lines) == 16
    assert lines[-2:] == [("c39", 6), ("(other)", 25)]


def test_curves_show_the_missing_group_and_do_not_test_it():
    curves = survival_curves(TABLE, SURVIVAL, RISK)
    assert figures(curves, "survival", MARKUP, "time", "at_risk", "events", "survival") == [
        (1, 2, 1, 0.5),
        (2, 1, 1, 0),
    ]
    assert [curve.group for curve in curves.groups] == ["low", MARKUP, "(missing)"]
    assert curves.log_rank == survival_curves(TABLE.take([0, 1, 2, 3]), SURVIVAL, RISK).log_rank
    assert curves.left_out == 1


@pytest.mark.parametrize(
    ("by", "groups"),
    [(OPERATED, ["false", "true", "(missing)"]), (AGE, ["40", "50", "60", "70", "(missing)"]), (None, [])],
)
def test_any_column_with_few_values_makes_groups(by, groups):
    assert [curve.group for curve in survival_curves(TABLE, SURVIVAL, by).groups] == groups


def test_the_page_keeps_values_as_text(tmp_path):
    html = page(tmp_path, TABLE, FIELDS, RISK)
    text = LexborHTMLParser(html).text()
    assert MARKUP not in html
    for shown in (MARKUP, "60 [50, 70]", "3 (60.0%)", "2020-01-05", "Log-rank test, without the missing group"):
        assert shown in text
    assert 'href="recipes/a%23b/report.html"' in html


@pytest.mark.parametrize("by", [None, RISK])
def test_nobody_and_nothing_known(tmp_path, by):
    assert "No patient is left" in page(tmp_path, TABLE.slice(0, 0), FIELDS, by)
    assert len(survival_curves(TABLE.schema.empty_table(), SURVIVAL, by).rows()) == 0
    blank = pa.Table.from_pylist([{}, {}], schema=TABLE.schema)
    assert "No patient has a time" in page(tmp_path, blank, [Field("risk", "text"), *FIELDS[1:]], by)


def test_many_patients_give_a_small_page_and_many_values_no_groups(tmp_path):
    random = np.random.default_rng(0)
    size = 50_000
    table = pa.table(
        {
            "age": random.integers(20, 33, size),
            "operated": random.random(size) < 0.5,
            "survival": random.exponential(30, size),
            "died": random.random(size) < 0.5,
        }
    )
    assert len(page(tmp_path, table, [SURVIVAL], OPERATED)) < 100_000
    assert page(tmp_path, table, [SURVIVAL], AGE).count("age has 13 values, and at most 12 groups are shown.") == 2
