"""Times the dry run on a sample of a generated hospital's patients.

python benchmarks/validate.py FOLDER [--patients 10000] [--sample 1000]
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

from recipe.synthetic import write_hospitals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the hospitals are generated, or already are")
    parser.add_argument("--patients", type=int, default=10_000)
    parser.add_argument("--sample", type=int, default=1000)
    options = parser.parse_args()
    folder = options.folder / str(options.patients)
    for site in sorted(folder.glob("*/site.yaml")) or write_hospitals(folder, options.patients):
        command = [sys.executable, "-m", "recipe", "validate", str(site), "--json", "--sample", str(options.sample)]
        started = time.perf_counter()
        found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        seconds, notes = time.perf_counter() - started, found["notes"]
        print(
            f"{site.parent.name}: {seconds:.1f} s to read {notes['read']:,} notes and check the "
            f"{notes['in_scope']:,} of {notes['patients']:,} patients"
        )


if __name__ == "__main__":
    main()
