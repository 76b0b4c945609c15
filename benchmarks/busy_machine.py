"""Training a date model on a quiet machine, then beside one busy process: python benchmarks/busy_machine.py OUT"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from sites import timed

from recipe.synthetic import write_hospitals


def training_seconds(site: Path, out: Path) -> float:
    shutil.rmtree(out, ignore_errors=True)
    timed("run", site, "--out", out)
    return json.loads((out / "manifest.json").read_text())["timings"]["train"]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    demo_site = write_hospitals(folder / "hospitals", 600)[0]
    quiet = training_seconds(demo_site, folder / "run")
    print(f"quiet: {quiet:.0f} s", flush=True)
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as neighbour:
        try:
            busy = training_seconds(demo_site, folder / "busy")
        finally:
            neighbour.kill()
    print(f"beside a busy process: {busy:.0f} s, {busy / quiet:.2f} times as long")
