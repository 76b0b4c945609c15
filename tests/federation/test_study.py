"""A federated study beside the same study on all the patients at once."""

import csv
import re

import numpy as np
import pytest
from safetensors.numpy import load_file

import recipe
from recipe.core.small_counts import rounded, shown
from recipe.evaluation.survival import Counts, kaplan_meier, log_rank


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def studies(tmp_path_factory, make_study_sites):
    folder = tmp_path_factory.mktemp("studies")
    *sites, everyone = make_study_sites(folder, 260, 170, 25)
    return recipe.federate_simulate(sites, folder / "out"), recipe.run(everyone, folder / "pooled")


def test_the_attrition_and_table_one_are_the_pooled_ones_rounded(studies):
    done, pooled = studies
    for step, exact in zip(rows_of(done.folder / "attrition.csv"), pooled.manifest["attrition"], strict=True):
        assert step == {key: exact[key] if key == "step" else shown(rounded(exact[key])) for key in step}
    table = {(row["column"], row["figure"]): row for row in rows_of(done.folder / "table1.csv")}
    compared = 0
    for exact in rows_of(pooled.folder / "table1.csv"):
        if exact["group"] in table["", "patients"] and exact["count"]:
            assert table[exact["column"], exact["value"]][exact["group"]] == shown(rounded(int(exact["count"])))
            compared += 1
        elif exact["group"] in table["", "patients"] and exact["column"] == "age":
            assert float(table["age", "median"][exact["group"]]) == pytest.approx(float(exact["median"]), abs=2.5)
    assert compared >= 12
    assert list(table["", "patients"])[2:] == ["(all)", "low", "high"]  # three patients have the third grade


def test_the_curves_and_the_test_are_those_of_the_pooled_bins(studies):
    done, pooled = studies
    table = pooled.table().to_pandas().dropna(subset="survival")
    binned = {
        grade: Counts.of_patients(np.ceil(own.survival.to_numpy() / 3).clip(1) * 3, own.survival_event.to_numpy(bool))
        for grade, own in table.groupby("grade")
    }
    steps = [row for row in rows_of(done.folder / "curves.csv") if row["group"] in binned]
    assert len(steps) > 15
    for row in steps:
        exact = kaplan_meier(binned[row["group"]])
        share = exact.share[np.searchsorted(exact.times, float(row["time"]), "right") - 1]
        assert float(row["survival"]) == pytest.approx(share, abs=5 / int(row["at_risk"]))
    [test] = done.manifest["log_rank"]
    assert test["chi_square"] == pytest.approx(log_rank([binned["low"], binned["high"]]).chi_square, rel=0.1)


def test_the_coordinator_keeps_no_exact_count_and_shows_no_small_one(studies):
    done, _ = studies
    steps = [load_file(path)["values"] for path in done.folder.glob(".work/cache/journal-*/step*.safetensors")]
    counts = [values for values in steps if values.dtype == np.int64]
    assert len(counts) == 4 and not any((values % 5).any() for values in counts)
    page = done.report.read_text()
    assert "Log-rank test" in page and "&lt;10" in page
    assert not re.search(r"<td>[1-9]</td>", page.partition("Table 1")[0])


def test_a_site_sees_what_it_sends_from_an_ordinary_run(studies, tmp_path):
    done, _ = studies
    joined = recipe.Run.open(done.folder / "sites/site2")
    before = recipe.run(joined.manifest["site_file"], tmp_path / "run")
    sent = rows_of(before.folder / "to_send.csv")
    assert sent == rows_of(joined.folder / "to_send.csv")
    assert (sent[0]["counted"], sent[0]["value"], sent[0]["count"]) == ("patients", "With a note", "25")
