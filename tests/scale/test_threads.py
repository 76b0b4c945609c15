"""A run keeps to the cores that it is given, and its idle threads sleep."""

import os
import subprocess
import sys

import pyarrow as pa
import pytest
from threadpoolctl import threadpool_info

import recipe
from recipe.engine import threads

RECIPE = """
    task: cohort
    criteria:
      fever: {terms: [fever]}
    """


@pytest.mark.parametrize(
    ("granted", "cores"),
    [
        ({}, 64),
        ({"SLURM_CPUS_PER_TASK": "4", "SLURM_CPUS_ON_NODE": "8"}, 4),
        ({"SLURM_CPUS_ON_NODE": "8"}, 8),
        ({"SLURM_CPUS_PER_TASK": "128"}, 64),
        ({"SLURM_CPUS_PER_TASK": ""}, 64),
    ],
)
def test_slurm_lowers_the_number_of_cores(monkeypatch, granted, cores):
    monkeypatch.setattr(threads, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "environ", granted)
    assert threads.cores() == cores


def thread_counts():
    return {library["filepath"]: library["num_threads"] for library in threadpool_info()} | {"arrow": pa.cpu_count()}


def test_a_run_with_one_worker_has_one_thread_in_each_library_until_it_ends(ward):
    before = thread_counts()
    variables = dict(os.environ)
    during = set()

    def progress(*_):
        during.update([*thread_counts().values(), int(os.environ["RAYON_NUM_THREADS"])])

    recipe.run(ward.write(RECIPE, {"1": "Fever."}), ward.out, progress=progress)
    assert during == {1}
    assert before.items() <= thread_counts().items()
    assert os.environ.get("OMP_NUM_THREADS") == variables.get("OMP_NUM_THREADS")


def test_a_users_lower_limit_stays(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    with threads.limit_threads(8):
        assert os.environ["OMP_NUM_THREADS"] == "1"


@pytest.mark.parametrize(("typed", "spins"), [({}, False), ({"OMP_WAIT_POLICY": "active"}, True)])
def test_openmp_does_not_spin_unless_it_is_asked_to(typed, spins):
    others = {name: value for name, value in os.environ.items() if name != "OMP_WAIT_POLICY"}
    command = [sys.executable, "-c", "import recipe, torch"]
    said = subprocess.run(command, env=others | typed | {"OMP_DISPLAY_ENV": "verbose"}, capture_output=True, text=True)
    assert ("GOMP_SPINCOUNT = '0'" not in said.stderr) == spins
