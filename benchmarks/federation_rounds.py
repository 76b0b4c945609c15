"""Seconds and bytes of a transformer round with three sites on loopback, beside a stock Flower app."""

import argparse
import json
import sys
import time
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from federation_peer import party, stock_rounds
from relay import LOOPBACK, counting_relay, free_port
from sites import three_sites

import recipe

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--steps", type=int, default=25, help="for each site in a round")
parser.add_argument("--rounds", type=int, default=3)
arguments = parser.parse_args()


def our_rounds(sites: list[Path], folder: Path) -> list[tuple[float, int]]:
    hub, port, command = folder / "hub", free_port(), (sys.executable, "-m", "recipe", "federate")
    with ExitStack() as stack:
        relay = stack.enter_context(counting_relay(port))
        address = f"{LOOPBACK}:{relay.port}"
        certificate = recipe.federate_init(
            hub, recipe=sites[0].with_name("recipe.yaml"), language="en", address=address
        )
        with (hub / "federation.yaml").open("a") as settings:
            settings.write(f"listen: {LOOPBACK}:{port}\n")
        for site in sites:
            terms = {"coordinator": address, "certificate": str(certificate)}
            site.write_text(
                json.dumps(json.loads(site.read_text()) | {"federation": terms, "resources": {"workers": 1}})
            )
            recipe.federate_enrol(hub, recipe.federate_key(site))
        running = [stack.enter_context(party(site.parent / "log", port, *command, "join", site)) for site in sites]
        running.append(stack.enter_context(party(folder / "log", port, *command, "serve", hub)))
        marks, peak = [], 0
        while len(marks) <= arguments.rounds:
            if any(process.poll() is not None for process in running):
                sys.exit("a party stopped")
            if f"transformer, round {len(marks) + 1}" in (folder / "log" / "log.txt").read_text():
                marks.append((time.perf_counter(), relay.bytes))
            peak = max(peak, *(psutil.Process(process.pid).memory_info().rss for process in running))
            time.sleep(0.05)
    print(f"largest process: {peak / 1e9:.1f} GB")
    return [(later[0] - earlier[0], later[1] - earlier[1]) for earlier, later in pairwise(marks)]


with TemporaryDirectory() as temporary:
    folder, rounds = Path(temporary), arguments.rounds + 1  # the start of the next round ends the last one measured
    settings = {"model": {"steps": arguments.steps * rounds}, "federation": {"rounds": rounds}}
    sites = three_sites(arguments.data / "vaers-dates", folder, "year", **settings)
    texts = [[json.loads(line)["text"] for line in site.with_name("notes.jsonl").open()] for site in sites]
    found = {"siterecipe": our_rounds(sites, folder)}
    found["stock Flower"] = stock_rounds(texts, arguments.steps, arguments.rounds, folder / "stock")
for name, costs in found.items():
    seconds, sizes = zip(*costs, strict=True)
    print(f"{name}: median round {median(seconds):.1f} s, {median(sizes) / 1e6:.0f} MB")
