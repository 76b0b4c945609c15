import json
import random

import pyarrow as pa
import pytest

import recipe
from recipe.corpus.sample import PatientSample


def test_a_sample_keeps_whole_patients_whatever_the_order():
    rows = [f"p{number}" for number in range(500)] * 3
    chosen = []
    for seed in range(2):
        random.Random(seed).shuffle(rows)
        sample = PatientSample(20)
        batches = [pa.record_batch({"person_id": rows[start : start + 50]}) for start in range(0, len(rows), 50)]
        admitted = [person for batch in batches for person in sample.admit(batch)["person_id"].to_pylist()]
        assert [admitted.count(person) for person in sample.patients] == [3] * 20
        assert len(admitted) < len(rows) / 4
        chosen.append(sample.patients)
    assert chosen[0] == chosen[1]


def test_a_sample_keeps_its_patients_events_and_estimates_the_whole_site(clinic):
    clinic.events += clinic.gold
    whole, sample = recipe.validate(clinic.write()), recipe.validate(clinic.write(), sample=60)
    assert sample.problems == []
    assert sample.preview["sample"] == {"patients": 60, "of": 240}
    assert (sample.counts["notes"]["rows"], sample.preview["alignment"]["classes"]["biopsy"]["events"]) == (240, 60)
    assert sample.preview["estimate"] == pytest.approx(whole.preview["estimate"], rel=0.1)
    assert recipe.validate(clinic.write(), sample=1000).to_dict() == whole.to_dict()


def test_a_class_absent_from_the_sample_is_no_error_and_one_absent_from_the_site_is(clinic):
    clinic.recipe["events"]["death"] = None
    assert not recipe.validate(clinic.write(), sample=2).ok
    clinic.events.append(("00000", "death", "2021-01-01"))
    found = recipe.validate(clinic.write(), sample=2)
    assert found.ok
    assert ("absent-from-sample", "event death") in {(problem.code, problem.place) for problem in found.problems}


def test_values_are_shown_only_to_a_reader_who_asks(clinic, cli):
    clinic.events.append(("00000", "HIV-test", "2020-01-01"))
    site = clinic.write()
    shown = cli("run", site, "--dry-run", "--show-values", "--sample", 100).stdout
    assert all(words in shown for words in ("HIV-test", "letter", "sample of 100 patients", "rough estimate"))
    for form in ("--json", "--share"):
        done = cli("validate", site, "--show-values", form)
        assert json.loads(done.stdout)["ok"]
        assert "HIV-test" not in done.stdout + done.stderr
    found = recipe.validate(site, show_values=True)
    assert "HIV-test" in str(found.common_values)
    assert "HIV-test" not in f"{found} {found.to_dict()} {found.to_share()}"


def test_share_is_the_same_for_every_small_count(clinic):
    shared = []
    for number in range(9):
        clinic.add_note("00000", f"empty{number}", "2021-03-01", "")
        if number in (0, 8):
            shared.append(recipe.validate(clinic.write()).to_share())
    assert shared[0] == shared[1]
    assert shared[0]["notes"] == {"rows": "240-249", "set_aside": "<10"}
    assert shared[0]["problems"] == [{"code": "empty-text", "severity": "warning", "count": "<10"}]


def test_a_wrong_yaml_file_still_gives_one_object(clinic, cli):
    clinic.site |= {"langage": "fr", "date_order": "ymd"}
    site = clinic.write()
    done = cli("validate", site, "--json")
    assert done.returncode == 2
    assert [problem["place"].startswith(f"{site}, line") for problem in json.loads(done.stdout)["problems"]] == [
        True
    ] * 2
    done = cli("validate", site, "--share")
    assert (done.returncode, done.stderr) == (2, "")
    assert json.loads(done.stdout) == {"ok": False, "problems": [{"code": "wrong-settings", "severity": "error"}]}


def test_a_real_run_refuses_the_dry_runs_options(clinic, cli):
    done = cli("run", clinic.write(), "--sample", 5)
    assert (done.returncode, (clinic.folder / "run").exists()) == (2, False)
