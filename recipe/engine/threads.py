"""How many cores a command may use, and holding the libraries to that."""

import os
from contextlib import ExitStack

import pyarrow as pa
from joblib import cpu_count
from threadpoolctl import ThreadpoolController

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS")


def cores() -> int:
    """joblib's count honours affinity and a container's quota. Slurm may only say what it grants."""
    counts = cpu_count(), _count_in("SLURM_CPUS_PER_TASK"), _count_in("SLURM_CPUS_ON_NODE")
    return int(min(filter(None, counts)))


def limit_threads(most: int) -> ExitStack:
    """Left alone, each library starts a thread for every core of the machine. Closing the stack lifts the limit."""
    undo = ExitStack()
    for library in ThreadpoolController().lib_controllers:
        if library.num_threads > most:
            undo.callback(library.set_num_threads, library.num_threads)
            library.set_num_threads(most)
    undo.callback(pa.set_cpu_count, pa.cpu_count())
    pa.set_cpu_count(min(most, pa.cpu_count()))
    for name in _THREAD_VARIABLES:  # for the libraries that are not loaded yet
        undo.callback(_set_variable, name, os.environ.get(name))
        _set_variable(name, str(min(most, _count_in(name) or most)))
    return undo


def _count_in(variable: str) -> int:
    """0 if it holds none."""
    value = os.environ.get(variable, "")
    return int(value) if value.isdecimal() else 0


def _set_variable(name: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value
