"""`recipe explain`, and the reasons that `--disagreements` gives."""

import csv
import json
from datetime import date, timedelta

import pyarrow as pa
import pytest
from typer.testing import CliRunner

import recipe
from recipe.cli.main import app
from recipe.cli.reasons import show_reasons
from recipe.core.question import Question
from recipe.core.tables import MENTIONS, RESULTS
from recipe.kinds.event_dates.kind import EventDates
from recipe.kinds.study.explanation import RowExplainer

VARIABLES = """
task: variables
variables:
  size: {type: number, terms: [size], unit: mm}
  margin: {type: category, terms: [margin], values: {clear: [clear], involved: [involved]}}
  score: {type: number, terms: [score], hidden: true}
  risk:
    type: category
    terms: [risk]
    values: {high: [], low: []}
    derive: [{value: high, when: {score: {min: 5}}}]
"""
NOTES = {
    "007": "Reference range: size 12 mm.\n\nMargin clear.\n\nMargin involved. Score 7.",
    "=b": "Margin clear.\n\nMargin involved.",
    "many": [f"Size {number} mm. Her mother's size was 3 mm." for number in range(1, 30)],
    "silent": "Seen today.",
}


def shown(*arguments):
    return CliRunner().invoke(app, ["explain", *map(str, arguments)], catch_exceptions=False).output


def read(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_variables(ward):
    ward.run(VARIABLES, NOTES)
    size, margin, risk = recipe.explain(ward.out, 7).questions
    assert (size.answers, [mention.why for mention in size.mentions]) == (
        [],
        ["it is a legend or a general statement, and not a result"],
    )
    assert (margin.answers, margin.remarks) == ([], ["the values differ, and none wins"])
    assert [mention.value for mention in margin.mentions] == ["clear", "involved"]
    assert (risk.answers[0].value, risk.answers[0].inferred) == ("high", True)
    assert [(part.question, part.is_hidden, part.mentions[0].value) for part in risk.parts] == [("score", True, "7")]
    assert "none wins" in shown(ward.out, "=b", "--question", "MARGIN")
    assert "size: no value\n  no mention\n" in shown(ward.out, "silent")

    brief = shown(ward.out, "many", "--question", "size")
    assert brief.count("«") == 10
    assert "and 24 more set aside, which --all lists" in brief
    assert shown(ward.out, "many", "--all").count("«") == 58
    assert len(json.loads(shown(ward.out, "many", "--json"))["questions"][0]["mentions"]) == 58
    with pytest.raises(recipe.ConfigError, match="one of: size, margin, risk"):
        recipe.explain(ward.out, "many", question="sise")

    gold = ward.table("gold", ("person_id", "size", "margin"), ("007", "12", "involved"), ("silent", "4", ""))
    listed = ward.folder / "listed.csv"
    listed.write_text("person_id,variable,gold,found,note_id,start,end\n")  # as release 0.1.0 wrote it
    assert recipe.evaluate(ward.out, gold, disagreements=listed).missed == 3
    margin_row, size_row, silent_row = read(listed)
    assert "involved" in NOTES["007"][int(margin_row["start"]) : int(margin_row["end"])]
    assert (size_row["mistake"], size_row["note_id"], size_row["why"]) == ("missed", "007-1", size.mentions[0].why)
    assert (silent_row["note_id"], silent_row["why"]) == ("", "no mention")

    (ward.out / "conflicts.csv").write_text("my own notes\nto do\n")
    assert recipe.explain(ward.out, "007").questions[1].remarks == []


def test_a_criterion_and_its_shared_parts(ward):
    criteria = """
        task: cohort
        criteria:
          either: {any: [gout, fever]}
          gout: {terms: [gout]}
          fever: {terms: [fever], within: 1 month, hidden: true}
    """
    ward.run(criteria, {"a": [("2020-01-01", "Has fever."), ("2023-01-01", "Well.")], "b": "Her father has gout."})
    explained = recipe.explain(ward.out, "a")
    either, gout = explained.questions
    assert [(part.question, part.is_told_elsewhere) for part in either.parts] == [("gout", True), ("fever", False)]
    assert either.parts[1].mentions[0].why == "it is older than the criterion's window"
    assert (gout.answers[0].value, gout.mentions) == ("not met", [])
    assert shown(ward.out, "a").count("no mention") == 1
    assert "[set aside: it is about a relative]" in shown(ward.out, "b", "--question", "either")
    assert [len(part.mentions) for part in recipe.explain(ward.out, "b").criteria[0].parts] == [1, 0]

    gold = ward.table("gold", ("person_id", "gout"), ("a", "met"), ("b", "met"))
    recipe.evaluate(ward.out, gold, disagreements=ward.folder / "listed.csv")
    assert [row["why"] for row in read(ward.folder / "listed.csv")] == ["no mention", "it is about a relative"]


def explain_dates(work, keep, mentions, results):
    """For one patient, whose one note holds a letter for each mention."""
    settings = {"name": "test", "task": "event_dates", "events": {"biopsy": {"keep": keep, "precision": "month"}}}
    kind = EventDates(EventDates.settings.model_validate(settings), "en")
    place = {"person_id": "a", "note_id": "n", "question": "biopsy"}
    rows = [
        place | {"start": n, "end": n + 1, "date": day, "value": day if len(day) > 4 else None, "planned": False} | own
        for n, (day, own) in enumerate(mentions)
    ]
    answers = [place | {"value": day, "source": source, "note_id": None} for day, source in results]
    work.db.register("given_mentions", pa.Table.from_pylist(rows, MENTIONS.append(pa.field("planned", pa.bool_()))))
    work.db.register("results", pa.Table.from_pylist(answers, RESULTS))
    work.db.execute("CREATE VIEW mentions AS FROM given_mentions")
    work.db.execute("CREATE VIEW text_results AS FROM results WHERE source != 'table'")
    [reason] = kind.explaining(work, {}).explain("a", {"n": "x" * len(rows)})
    return reason


@pytest.mark.parametrize(
    ("keep", "earlier", "later"),
    [
        ("all", "under the threshold", "under the threshold"),
        ("first", "under the threshold", "not first"),
        ("last", "not last", "under the threshold"),
        ("best", "not best", "not best"),
    ],
)
def test_why_a_date_is_not_kept(work, keep, earlier, later):
    mentions = [(day, {}) for day in ("2020-05-05", "2019-01-01", "2021-01-01", "2020-05", "2020")]
    mentions += [("2020-05-05", {"family": True}), ("2020-05-05", {"planned": True})]
    reason = explain_dates(work, keep, mentions, [("2020-05-05", "text")])
    reasons = [mention.set_aside for mention in reason.mentions]
    assert reasons == [None, earlier, later, "less precise", "too coarse", "family", "planned"]


def test_hundreds_of_dates_fit_on_a_screen(work, capsys):
    days = [str(date(2020, 1, 1) + timedelta(number)) for number in range(300)]
    mentions = [(day, {"score": number / 300}) for number, day in enumerate(days)] * 2
    show_reasons([explain_dates(work, "all", mentions, [("1999-01-01", "table"), (days[3], "table")])])
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 15
    assert "  1999-01-01 (from the table; no mention of this date)" in lines
    assert "under its threshold" in lines[3]
    assert days[-1] in lines[4]
    assert "  and 295 more set aside, which --all lists" in lines


def test_a_row_of_a_study(work, capsys):
    work.db.execute("""
        CREATE TABLE population AS FROM (VALUES ('a', NULL), ('b', 'adults')) t(person_id, left_at);
        CREATE TABLE note_index AS SELECT 'a' AS person_id, 'n' AS note_id, DATE '2020-04-01' AS note_date;
        CREATE TABLE results AS FROM (VALUES
            ('a', 'biopsy', '2020-03', 'text', 0.9::DOUBLE, 'n', 10, 15, 'dates', 'month', NULL),
            ('a', 'delay', '', 'text', NULL, NULL, NULL, NULL, NULL, NULL, 'no surgery'))
        t(person_id, question, value, source, confidence, note_id, start, "end", recipe, "precision", missing)""")
    questions = {"biopsy": Question("biopsy", (), ""), "delay": Question("delay", (), "", evidence=("biopsy",))}
    explainer = RowExplainer(None, questions, "en", work, {})
    show_reasons(explainer.explain("a", {"n": "Biopsy in March."}))
    printed = capsys.readouterr().out
    assert "biopsy: 2020-03 (recipe dates; known to the month; confidence 0.90)" in printed
    assert "+ note n, 2020-04-01: Biopsy in «March»." in printed
    assert "delay: no value\n  empty: no surgery\n  biopsy: 2020-03" in printed
    assert explainer.explain("b", {}) == []
    assert explainer.remarks("b")[0].endswith("at the step: adults.")
