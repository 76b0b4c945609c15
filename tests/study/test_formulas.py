"""Each formula, on one patient whose dates are of every precision."""

import json
import re
from datetime import date

import pytest

import recipe
from recipe.kinds.registry import load_recipe

USES = {
    "trial": {
        "task": "cohort",
        "criteria": {"HbA1c > 7%": {"terms": "diabetes"}, "recent": {"terms": "x", "within": "1 year"}},
    },
    "report": {
        "task": "variables",
        "variables": {
            "stage": {"type": "category", "terms": "stage", "values": {"I": ["I"], "II": ["II"], "III b": ["IIIb"]}},
            "grade": {"type": "category", "terms": "grade", "values": {"1": ["1"], "2": ["2"]}},
            "size": {"type": "number", "terms": "size", "unit": "mm"},
            "weight": {"type": "number", "terms": "weight", "unit": "kg"},
        },
    },
}
DATES = {name: {"first": name} for name in ("day", "month", "year", "never")}
EVENTS = [("1", "day", "2020-03-10"), ("1", "month", "2020-03"), ("1", "year", "2021"), ("2", "never", "2020-01-01")]
VALUES = {
    "1 + 2 * 3 ^ 2 - -1": 20,
    "-2 ^ 2": -4,
    "size / 8": 2.25,
    "size / 0": None,
    "ln(0 - size)": None,
    "10 ^ 400": None,
    "(0 - 8) ^ 0.5 > 1": None,
    "1.5 * 12 >= size AND 1.5 * 1.2 = 1.8": True,
    "10 < size ≤ 18 et not 2 > 3": True,
    "round(size / 7, 1) + floor(2.9) + abs(-1) + sqrt(4)": 7.6,
    "weight + 1": None,
    "weight > 1 or true": True,
    "weight > 1 and false": False,
    "min(weight, 3)": None,
    "coalesce(weight, 3)": 3,
    "missing(weight) + missing(size)": 1,
    "hba1c > 7%": True,
    "trial.HbA1c > 7% = not met": False,
    "stage = ii": True,
    "stage in [I, III b]": False,
    "stage not in ('I', III b)": True,
    "grade >= 2": True,
    "grade = 2": True,
    "if(size > 10, \"it's {big}; --\", 'small')": "it's {big}; --",
    "if(weight > 10, 1, 2)": None,
    "day + 1 month - 2 jours": date(2020, 4, 8),
    "month": date(2020, 3, 16),
    "year(year)": 2021,
    "year - day": 479,
    "year - day > 1 year": True,
    "day = 2020-03-10": True,
    "day < month": None,
    "day = month": None,
    "day != year": True,
    "month <= 2020-03-31": True,
    "month < 2020-03-31": None,
    "never < day": False,
    "never > day": False,
    "not never - day <= 60": True,
    "min(never, year, day)": date(2020, 3, 10),
    "max(never, never + 1 day)": None,
}


def test_values(study):
    columns = DATES | {f"f{number}": formula for number, formula in enumerate(VALUES)}
    settings = json.dumps({"uses": USES, "columns": columns})
    row = study(settings, {"1": "Diabetes. Stage II. Grade 2. Size 18 mm."}, events=EVENTS)["1"]
    assert {formula: row[f"f{number}"] for number, formula in enumerate(VALUES)} == pytest.approx(VALUES)
    assert [row[f"{name}_precision"] for name in DATES] == ["day", "month", "year", None]


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("siez + 1", 'Did you mean "size"?'),
        ("death > day", "add a column such as {first: death}"),
        ("__import__('os').system('true')", '"__import__" is neither a column'),
        ("size; DROP TABLE notes", 'is missing before "; DROP TABLE notes"'),
        ("size > 1,5", "write decimals with a point"),
        ("size > 18 mm", "Write a number without its unit"),
        ("size +", "a name or a number is missing at the end"),
        ("(size", "a bracket is never closed"),
        ("size)", "a bracket was never opened"),
        ("(" * 21 + "1" + ")" * 21, "nested 20 deep"),
        ("day > 01/02/2020", "write a date as 2020-01-31"),
        ("day > 2020", "write a date as 2020-01-31"),
        ("day > 2020-02-30", "is not a day of the calendar"),
        ("day + 30", "as in `index_date + 30 days`"),
        ("size > 3 months", "a duration goes with a date"),
        ("stage = IV", '"IV" is not one of: I, II, III b'),
        ("stage > II", "list its values"),
        ("stage and true", "`and` needs a condition, and is given a category"),
        ("max(size, weight)", "it mixes kg and mm"),
        ("round(1, 2, 3)", "`round` takes 1 to 2 value(s)"),
        ("recent", "has a window or an age, so it needs a date"),
        ("age > 18", "an age needs a date"),
        ({"delay_to": "day"}, "the study has no index date"),
        ({"first": "day", "after": "size"}, "needs a date, and is given a number"),
        ({"first": "day", "within": "3 months"}, "within goes with one date to count from"),
        ({"first": "day", "before": "day", "as_of": "day"}, "are the same edge"),
        ({"first": "day", "last": "day"}, "first and last are two columns"),
        ({"age_at": "day", "within": "1 year"}, "within has no effect beside age_at"),
        ({"variable": "size", "keep": "highest"}, "give size `series: true`"),
        ({"formula": "size", "unit": "cm"}, "`unit` would not convert it"),
        ({"time_to": "day", "from": "month", "unit": "hours"}, "unit must be one of"),
        ("other", "circular: tested needs other needs tested"),
    ],
)
def test_mistakes(column, message):
    columns = DATES | {"tested": column, "other": "tested"}
    with pytest.raises(recipe.ConfigError, match=re.escape(message)) as error:
        load_recipe({"name": "x", "task": "study", "uses": USES, "columns": columns}, "en")
    assert "columns.tested" in str(error.value)


def test_a_mistake_has_its_line(tmp_path):
    path = tmp_path / "study.yaml"
    path.write_text("name: x\ntask: study\ncolumns: [sex]\npopulation:\n  - sex = F\n  - last_note\n")
    with pytest.raises(
        recipe.ConfigError, match=r"line 6: population\[2\]: a step of the population needs a condition"
    ):
        load_recipe(path, "en")
    path.write_text("name: x\ntask: study\ncolumns: [sex]\nuses:\n  - name: a\n    task: cohort\n    criteria: 3\n")
    with pytest.raises(recipe.ConfigError, match="line 7"):
        load_recipe(path, "en")
    path.write_text("name: x\ntask: study\ncolumns: [sex]\nuses: study.yaml\n")
    with pytest.raises(recipe.ConfigError, match="line 4: study is a study"):
        load_recipe(path, "en")
