"""The whole path, with llama.cpp's server and a real model. It is too small to read well, so no accuracy is checked."""

import runpy
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import recipe

pytestmark = pytest.mark.services

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 1024


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    tools = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "llama_server.py"))
    model = tools["convert"](MODEL, tmp_path_factory.mktemp("llama") / "model.gguf")
    with tools["serving"](model, CONTEXT) as (url, _):
        yield {"url": url, "model": MODEL, "context": CONTEXT}


def answers(run):
    assert "teacher-no-answer" not in [problem["code"] for problem in run.manifest["problems"]]
    return pq.read_table(run.folder / "teacher.parquet").to_pylist()


def test_a_real_model_answers_in_the_schema_and_once(ward, llama):
    written = """
        task: variables
        variables:
          side: {type: category, values: {left: [], right: []}, description: Which kidney has the tumour.}
        """
    texts = ["Tumour of the left kidney.", "Right kidney with a tumour.", "Left kidney: tumour.", "Tumour, left side."]
    notes = {f"p{number}": text for number, text in enumerate(texts)}
    site = ward.write(written, notes, teacher=llama)
    first = recipe.run(site, ward.out)
    rows = answers(first)
    assert [row["person_id"] for row in rows] == list(notes)
    assert "unreadable" not in [row["outcome"] for row in rows]
    assert any(row["outcome"] == "quoted" for row in rows)

    second = recipe.run(site, ward.out)
    assert answers(second) == rows
    assert "teacher" in first.manifest["timings"] and "teacher" not in second.manifest["timings"]


def test_a_request_beyond_the_real_context_is_shortened(ward, llama):
    written = "task: cohort\ncriteria: {stroke: {description: The patient has had a stroke.}}"
    note = "Had a stroke. " + "".join(f"Walked {metres} metres today. " for metres in range(150))
    run = recipe.run(ward.write(written, {"p1": note}, teacher=llama | {"context": 4 * CONTEXT}), ward.out)
    assert len(answers(run)) == 1
