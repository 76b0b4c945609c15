"""A real PostgreSQL on loopback, for the tests marked `services`."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest


def _postgres_programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.fail("PostgreSQL is not installed; .ci/run installs it.")
    return found[-1].resolve().parent


@pytest.fixture(scope="session")
def postgres_url():
    """The SQLAlchemy URL of an empty database, as its superuser. Tests share it, so each uses its own schema."""
    programs = _postgres_programs()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        create = [programs / "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(create, check=True, **options)
        serve = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        with subprocess.Popen(serve, **options) as server:
            try:
                while subprocess.run([programs / "pg_isready", "-h", "127.0.0.1", "-p", port], **options).returncode:
                    assert server.poll() is None, "PostgreSQL did not start"
                    time.sleep(0.1)
                yield f"postgresql+psycopg://postgres@127.0.0.1:{port}/postgres"
            finally:
                server.send_signal(signal.SIGINT)  # its fast shutdown, which does not wait for clients
