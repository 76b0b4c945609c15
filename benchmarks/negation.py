"""F1 of `qualify(...).negated`, and its time per call: python benchmarks/negation.py DATA

DATA/negation holds en.jsonl and fr.jsonl, with text, start, end and negated on each line. A hash of the sentence puts
each row in the development half, whose errors were read, or in the held-out half.
"""

import json
import sys
import time
import zlib
from pathlib import Path

from recipe.text.qualifiers import qualify


def main(data: Path) -> None:
    for language in ("en", "fr"):
        lines = (data / "negation" / f"{language}.jsonl").read_text(encoding="utf-8").splitlines()
        rows = [json.loads(line) for line in lines]
        qualify("no pas", 3, 6, language)  # builds the cue tables
        for parity, half in enumerate(("development", "held out")):
            part = [row for row in rows if zlib.crc32(row["text"].encode()) % 2 == parity]
            began = time.process_time()
            found = [qualify(row["text"], row["start"], row["end"], language).negated for row in part]
            microseconds = (time.process_time() - began) / len(part) * 1e6
            right = sum(negated and row["negated"] for negated, row in zip(found, part, strict=True))
            gold = sum(row["negated"] for row in part)
            print(
                f"{language} {half:<11} spans {len(part)} negated {gold} precision {right / sum(found):.3f} "
                f"recall {right / gold:.3f} F1 {2 * right / (gold + sum(found)):.3f} {microseconds:.0f} µs a call"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
