"""The generated registry, and the example's site file."""

import csv
import shutil
from pathlib import Path

import recipe
from recipe.synthetic import KNOWN, REGISTRY, write_hospitals


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_demo_s_recipe_learns_from_the_registry_and_finds_its_mistakes(tmp_path):
    site = write_hospitals(tmp_path, 400)[0]
    site.write_text(site.read_text("utf-8").replace("biopsy-date", f"'{REGISTRY}'") + KNOWN, "utf-8")
    done = recipe.run(site, tmp_path / "run")
    truth = site.parent / "truth/registry.csv"
    scored = recipe.evaluate(done.folder, truth)
    assert 120 < scored.patients < 200
    assert scored.scores["all"].precision.value > 0.9
    assert scored.scores["site"].recall.value > 0.7
    truths = {row["person_id"]: row for row in rows_of(truth)}
    suspects = rows_of(done.folder / "suspect_labels.csv")
    assert any(row["text_value"] == truths[row["person_id"]][row["variable"]] for row in suspects)


def test_the_example_reads_a_registry_s_codes(tmp_path):
    site = shutil.copy(Path(__file__).parents[2] / "examples/registry/site.yaml", tmp_path)
    (data := tmp_path / "data").mkdir()
    (data / "reports.csv").write_text("MRN,ACCESSION,SIGNED,REPORT\n7,S1,03/25/2021,The patient has a carcinoma.\n")
    (data / "registry.csv").write_text(
        "MRN,SEQUENCE,PRIMARY_SITE,MORPHOLOGY,PATH_T,PATH_N,PATH_M,PATH_STAGE,GRADE,LATERALITY,NODES_POSITIVE,"
        "NODES_EXAMINED\n7,00,C509,85003,pT2a,pN0,pMX,2A,9,2,98,03\n"
    )
    results = rows_of(recipe.run(site, tmp_path / "run").results)
    known = {row["variable"]: row["value"] for row in results if row["source"] != "text"}
    assert known == {
        "site": "C50",
        "histology": "8500/3",
        "t_stage": "T2",
        "n_stage": "N0",
        "stage": "II",
        "side": "left",
        "examined_nodes": "3",
    }
