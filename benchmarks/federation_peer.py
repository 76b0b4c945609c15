"""The cost of a round for a stock Flower app, on a real SuperLink and SuperNodes on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import psutil
from relay import LOOPBACK, counting_relay, free_port

APP = Path(__file__).absolute().with_name("stock_flower")
POLL_SECONDS = 0.05
ENVIRONMENT = {
    "FLWR_TELEMETRY_ENABLED": "0",
    "FLWR_DISABLE_UPDATE_CHECK": "1",
    "FLWR_DISABLE_RUNTIME_DEPENDENCY_INSTALLATION": "1",
    "HF_HUB_OFFLINE": "1",
    "OMP_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",  # Flower starts its helpers by name
}


@contextmanager
def party(home: Path, link_port: int, *command: object) -> Iterator[psutil.Popen]:
    """Runs a Flower command in a home of its own, then stops it and all that it started."""
    home.mkdir(parents=True, exist_ok=True)
    # Flower's default file names a public host.
    link = f'[superlink]\ndefault = "link"\n[superlink.link]\naddress = "{LOOPBACK}:{link_port}"\ninsecure = true\n'
    (home / "config.toml").write_text(link)
    environment = os.environ | ENVIRONMENT | {"FLWR_HOME": str(home)}
    with (home / "log.txt").open("w") as log:
        process = psutil.Popen(list(map(str, command)), env=environment, cwd=home, stdout=log, stderr=subprocess.STDOUT)
    try:
        yield process
    finally:
        if process.poll() is None:
            for member in [process, *process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            process.wait()


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def stock_rounds(texts: list[list[str]], steps: int, rounds: int, folder: Path) -> list[tuple[float, int]]:
    """The seconds and bytes of each round, with one site for each list of texts. Logs stay in `folder`."""
    folder, port = folder.absolute(), free_port()
    folder.mkdir(parents=True, exist_ok=True)
    clock = folder / "clock.txt"
    clock.write_text("")
    with counting_relay(port) as relay, ExitStack() as running:
        processes: list[psutil.Popen] = []

        def start(name: str, *command: object) -> None:
            processes.append(running.enter_context(party(folder / name, port, *command)))

        def pause() -> None:
            if any(process.poll() is not None for process in processes):
                sys.exit(f"the stock Flower app stopped early: see the logs in {folder}")
            time.sleep(POLL_SECONDS)

        start("link", "flower-superlink", "--insecure", "--host", LOOPBACK, "--port", port)
        while not listens(port):
            pause()
        for number, own_texts in enumerate(texts):
            file = folder / f"texts-{number}.json"
            file.write_text(json.dumps(own_texts))
            addresses = ["--superlink", f"{LOOPBACK}:{relay.port}", "--host", LOOPBACK, "--port", free_port()]
            start(f"site-{number}", "flower-supernode", "--insecure", *addresses, "--node-config", f'texts="{file}"')
        settings = f'sites={len(texts)} rounds={rounds} steps={steps} clock="{clock}"'
        start("submitter", "flwr", "run", APP, "--stream", "--run-config", settings)

        marks: list[tuple[float, int]] = []
        while len(marks) <= rounds:
            if clock.read_text().count("\n") > len(marks):
                marks.append((time.perf_counter(), relay.bytes))
            else:
                pause()
    return [(ended - began, after - before) for (began, before), (ended, after) in pairwise(marks)]
