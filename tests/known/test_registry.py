"""The site file's `known`, from its sources to the stages."""

import sqlite3
from contextlib import closing

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

import recipe
from recipe.api.files import load_files
from recipe.api.validate import checked
from recipe.supervise.settle import settle
from recipe.supervise.source import Rank

RECIPE = r"""
task: variables
variables:
  side: {type: category, terms: [side], values: {left: [left], right: [right]}}
  t_stage: {type: category, values: {T1: [T1], T2: [T2]}}
  nodes: {type: count, terms: [nodes]}
  ki67: {type: percent, terms: [ki67]}
  site: {type: category, code: 'C\d\d'}
  organ: {type: category}
"""
NOTES = {"001": "Side: left. T2.", "002": "Side: right.", "003": "Nothing to add."}
LONG = ("person_id", "variable", "value")
WIDE = [("IPP", "LAT", "pT", "Nodes", "RANK"), (1, 2, "pT2a", 3.0, 1), (2, 1, "TX", None, 1), (2, 2, "T1", 0, 2)]
MAPPING = {
    "columns": {"person_id": "IPP", "side": "LAT", "t_stage": "pT"},
    "values": {"side": {"right": 1, "left": "02", "unknown": [9, "X"]}},
    "where": {"RANK": 1},
}
EXPECTED = [("001", "nodes", "3"), ("001", "side", "left"), ("001", "t_stage", "T2"), ("002", "side", "right")]


def site_with(ward, *rows, header=LONG, notes=NOTES, **keys):
    site = ward.write(RECIPE, notes, known={"source": "registry.csv", **keys})
    ward.table("registry", header, *rows)
    return site


def known_values(site, work):
    checked(load_files(site), work, for_training=True)
    return work.db.sql("FROM known_values ORDER BY ALL").fetchall()


def problems(site, **options):
    return {problem.code: problem for problem in recipe.validate(site, **options).problems}


def as_csv(ward, monkeypatch):
    return {"source": ward.table("registry", *WIDE).name}


def as_parquet(ward, monkeypatch):
    rows = [dict(zip(WIDE[0], row, strict=True)) for row in WIDE[1:]]
    pq.write_table(pa.Table.from_pylist(rows), ward.folder / "registry.parquet")
    return {"source": "registry.parquet"}


def as_xlsx(ward, monkeypatch):
    with xlsxwriter.Workbook(ward.folder / "registry.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("Tumours of 2023",), *WIDE]):
            sheet.write_row(number, 0, row)
    return {"source": "registry.xlsx"}


def as_database(ward, monkeypatch):
    with closing(sqlite3.connect(ward.folder / "registry.db")) as database, database:
        database.execute(f"CREATE TABLE tumours ({', '.join(WIDE[0])})")
        database.executemany("INSERT INTO tumours VALUES (?, ?, ?, ?, ?)", WIDE[1:])
    monkeypatch.setenv("REGISTRY", f"sqlite:///{ward.folder / 'registry.db'}")
    return {"database": "REGISTRY", "table": "tumours"}


def as_adapter(ward, monkeypatch):
    rows = [dict(zip(WIDE[0], row, strict=True)) for row in WIDE[1:]]
    (ward.folder / "registry.py").write_text(f"class Registry:\n    def known(self):\n        return {rows}")
    return {"adapter": "registry.py:Registry"}


@pytest.mark.parametrize("store", [as_csv, as_parquet, as_xlsx, as_database, as_adapter])
def test_a_wide_table_from_any_source(ward, work, monkeypatch, store):
    ward.folder.mkdir()
    site = ward.write(RECIPE, NOTES, known=store(ward, monkeypatch) | MAPPING)
    assert known_values(site, work) == EXPECTED


def test_a_long_table_with_its_own_names(ward, work):
    rows = [("P1", "lat", "G"), ("P1", "T Stage", "2"), ("P1", "NODES", "3"), ("P2", "LAT", "D"), ("P2", "age", "61")]
    keys = {
        "columns": {"person_id": "IPP", "variable": "ITEM", "value": "CODE"},
        "names": {"side": "LAT"},
        "values": {"side": {"left": "g*", "right": "D"}},
        "clean_ids": {"prefix": "P"},
    }
    site = site_with(ward, *rows, header=("IPP", "ITEM", "CODE"), **keys)
    assert known_values(site, work) == EXPECTED
    assert problems(site)["known-other-rows"].count == 1


def test_a_list_of_patients_with_constants(ward, work):
    site = site_with(ward, ("003",), header=("person_id",), constants={"variable": "site", "value": "C50.9"})
    assert known_values(site, work) == [("003", "site", "C50")]


def test_a_noisy_source_only_votes(ward, work):
    site = ward.write(RECIPE, NOTES, known=[{"source": "guesses.csv", "noisy": True}, "registry.csv"])
    ward.table("registry", LONG, ("001", "organ", "Upper lobe"), ("404", "side", "left"))
    ward.table("guesses", LONG, ("001", "organ", "Liver"), ("002", "organ", "UPPERLOBE"))
    stages = checked(load_files(site), work, for_training=True)
    assert [(source.name, source.rank) for source in stages.sources] == [("known", Rank.TABLE), ("noisy 1", Rank.NOISY)]
    assert work.db.table("known_values").fetchall() == [("001", "organ", "Upper lobe")]
    settle(work, stages.sources)
    winners = work.db.sql("SELECT person_id, value, source FROM winning_votes ORDER BY ALL").fetchall()
    assert winners == [("001", "Upper lobe", "known"), ("002", "Upper lobe", "noisy 1")]


def test_without_known_the_table_is_empty(ward, work):
    assert known_values(ward.write(RECIPE, NOTES), work) == []


def test_a_second_tumour_is_left_out(ward, work):
    rows = [("1", "side", "left"), ("001", "side", "right"), ("1", "t_stage", "T2a"), ("1", "t_stage", "pT2")]
    site = site_with(ward, *rows)
    assert known_values(site, work) == [("001", "t_stage", "T2")]
    assert problems(site)["known-several-values"].count == 1


def test_a_few_unreadable_cells_are_shown_by_their_shape(ward):
    site = site_with(ward, ("1", "side", "left"), ("2", "side", "right"), ("3", "side", "Zanzibar"))
    problem = problems(site)["known-unreadable"]
    assert (problem.severity, problem.place, problem.count) == ("warning", "registry.csv, row 4", 1)
    assert "Aaaaaaaa" in problem.message
    assert "Zanzibar" not in problem.message


@pytest.mark.parametrize(
    ("rows", "keys", "code", "remedy"),
    [
        ([("1", "side", "1"), ("2", "side", "2")], {}, "known-unreadable", "values: {side: "),
        ([("1", "side", "1")], {"values": {"side": {"1": "right"}}}, "known-wrong-value", "recipe's value first"),
        ([("X1", "side", "left")], {}, "known-no-match", "shaped A9, and the notes' 999"),
        ([("1", "stroke", "met")], {}, "known-no-names", "`names`"),
        ([("1", "side", "left")], {"columns": {"side": "LAT"}}, "missing-column", 'known.columns.side is "LAT"'),
        ([("1", "ki67", "0.2"), ("2", "ki67", "0.05"), ("3", "ki67", "1")], {}, "known-fractions", "Write 20"),
        ([(n, "nodes", "99") for n in range(1, 7)], {}, "known-missing-code", "values: {nodes: {unknown: "),
    ],
)
def test_an_error_names_its_remedy(ward, rows, keys, code, remedy):
    problem = problems(site_with(ward, *rows, **keys))[code]
    assert problem.severity == "error"
    assert remedy in problem.message


def test_a_code_cannot_mean_two_values(ward):
    site = site_with(ward, values={"side": {"left": "1", "right": "01"}})
    with pytest.raises(recipe.RecipeError, match="one code under both left and right"):
        recipe.validate(site)


def test_a_model_applies_to_patients_that_the_registry_lacks(ward, work):
    site = site_with(ward, ("404", "side", "left"))
    stages = checked(load_files(site), work, for_training=False)
    assert [problem.code for problem in stages.corpus.problems] == ["known-no-match"]


def test_event_dates_ignore_it(clinic):
    clinic.site["known"] = "no-such-file.csv"
    validation = recipe.validate(clinic.write())
    assert validation.ok
    assert "known" not in validation.preview


def test_the_dry_run_compares_the_notes(ward, cli):
    site = site_with(ward, ("1", "side", "left"), ("2", "side", "left"), ("3", "side", "left"), ("4", "side", "left"))
    validation = recipe.validate(site)
    assert validation.preview["known"]["side"] == {"labelled": 3, "noisy": 0, "compared": 3, "answered": 2, "agree": 1}
    assert validation.to_share()["known"]["side"]["labelled"] == "<10"
    assert "side 3 0 3 2 50%" in " ".join(cli("validate", site).stdout.split())


def test_a_sample_holds_known_patients(ward):
    notes = {f"{number:04}": "Side: left." for number in range(1, 1001)}
    site = site_with(ward, *((number, "side", "right") for number in range(1, 31)), notes=notes)
    validation = recipe.validate(site, sample=40)
    side = validation.preview["known"]["side"]
    assert (side["labelled"], validation.preview["sample"]["patients"]) == (30, 40)
    assert 20 <= side["compared"] < 30
    assert "known-disagrees" in [problem.code for problem in validation.problems]


def test_gold_follows_the_registrys_spelling(ward, work):
    site = site_with(ward, ("1", "organ", "Upper lobe"))
    gold = ward.table("gold", LONG, ("2", "organ", "UPPER LOBE"), ("3", "site", "c509"))
    files = load_files(site)
    stages = checked(files, work, for_training=True)
    stages.use_gold(files.kind.read_gold(gold, "mdy"))
    assert [answer.value for answer in stages.sources[-1].answers] == ["Upper lobe", "C50"]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (("person_id", "nodes", "organ"), [("001", "3", ""), ("002", "", "Liver")]),
        (LONG, [("001", "nodes", "3"), ("001", "organ", ""), ("002", "nodes", ""), ("002", "organ", "Liver")]),
    ],
)
def test_an_empty_cell_can_be_given_a_meaning(ward, work, header, rows):
    site = site_with(ward, *rows, header=header, if_empty={"Nodes": 0})
    assert known_values(site, work) == [("001", "nodes", "3"), ("002", "nodes", "0"), ("002", "organ", "Liver")]


def test_a_presence_with_no_rules_does_not_contradict_the_table(ward):
    notes = {f"p{number}": "Seen." for number in range(25)}
    site = ward.write("task: variables\nvariables:\n  smoker: {type: presence}", notes, known="registry.csv")
    ward.table("registry", ("person_id", "smoker"), *((person, "yes") for person in notes))
    assert "known-disagrees" not in problems(site)
