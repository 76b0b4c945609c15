"""Time on extreme notes, at two sizes ten times apart: python benchmarks/extremes.py MODEL [--scale 0.1]

MODEL is a French model of biopsy-date, such as the one that `recipe demo` leaves. Each time is the CPU time of a whole
run with one worker, less that of a run on one short note. Linear time gives a ratio near 10, and quadratic near 100.
"""

import argparse
import json
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq

import recipe

SENTENCES = {
    "biopsy-date": [
        "Biopsie du sein gauche réalisée le {date}, sans complication, fièvre le lendemain.",
        "Tumorectomie le {date}, puis radiothérapie en {year}.",
        "Consultation ce jour : patiente en bon état général, poids stable à {number} kg.",
        "Sa mère a été opérée en {year}, un contrôle est prévu dans {number} jours.",
    ],
    "n2c2-2018": [
        "PAST MEDICAL HISTORY:\nMyocardial infarction on {date}, diabetes with neuropathy since {year}.",
        "MEDICATIONS:\nAspirin {number} mg daily, metoprolol, calcium and vitamin D.",
        "LABS:\nHbA1c 7.{number} on {date}, creatinine 1.{number} mg/dL.",
        "He denies alcohol abuse or angina, and his father had a colectomy in {year}.",
    ],
    "breast-pathology": [
        "Left breast, mastectomy on {date}: invasive ductal carcinoma, grade 2, tumor size {number} mm.",
        "ER:  positive ({number}%). PR: negative. HER2: equivocal (2+). Ki-67: {number}%.",
        "ER  |  PR  |  Ki-67\n{number}%  |  20%  |  15%",
        "Right axilla: metastatic carcinoma in 2 of {number} lymph nodes. Neoadjuvant chemotherapy in {year}.",
        "Clinical history: melanoma in {year}.\nLiver biopsy: ER negative. Recurrence on {date}.",
    ],
}
FIRST_DAY, DAYS = date(1995, 1, 1), 10_000
NOTE_LENGTH = 400  # of each of a patient's many notes
Notes = Callable[[str, int, Random], list[str]]


def prose(name: str, length: int, rng: Random) -> str:
    parts = []
    while length > 0:
        day = FIRST_DAY + timedelta(rng.randrange(DAYS))
        written = f"{day:%d/%m/%Y}" if name == "biopsy-date" else f"{day:%m/%d/%Y}"
        sentence = rng.choice(SENTENCES[name]).format(date=written, year=day.year, number=rng.randint(2, 99))
        parts.append(sentence + "\n")
        length -= len(parts[-1].encode())
    return "".join(parts[:-1])


CASES: dict[str, tuple[int, Notes]] = {
    "bytes in one note": (10_000_000, lambda name, size, rng: [prose(name, size, rng)]),
    "notes of one patient": (10_000, lambda name, size, rng: [prose(name, NOTE_LENGTH, rng) for _ in range(size)]),
    "digits and slashes": (10_000_000, lambda _, size, rng: ["".join(rng.choices("0011223456789////", k=size))]),
}


def seconds(name: str, texts: list[str], model: Path) -> float:
    language, order = ("fr", "dmy") if name == "biopsy-date" else ("en", "mdy")
    site = {"site": "extremes", "recipe": name, "language": language, "date_order": order, "notes": "notes.parquet"}
    rows = [
        {"person_id": "p", "note_id": f"n{rank}", "note_date": FIRST_DAY + timedelta(DAYS - rank), "text": text}
        for rank, text in enumerate(texts)
    ]
    with TemporaryDirectory() as scratch:
        path, out = Path(scratch) / "site.yaml", Path(scratch) / "run"
        pq.write_table(pa.Table.from_pylist(rows), path.with_name("notes.parquet"))
        path.write_text(json.dumps(site | {"resources": {"workers": 1}}))
        began = time.process_time()
        done = recipe.predict(path, model, out) if name == "biopsy-date" else recipe.run(path, out)
        spent = time.process_time() - began
    if done.manifest["counts"]["notes"]["in_scope"] != len(texts):
        raise SystemExit(f"{name}: some notes were left out, so the time means nothing.")
    return spent


def show(name: str, model: Path, scale: float) -> None:
    short = [prose(name, NOTE_LENGTH, Random(0))]
    fixed = min(seconds(name, short, model) for _ in range(2))  # the first run also imports
    print(f"{name}: {fixed:.2f} s for one short note", flush=True)
    for case, (largest, notes) in CASES.items():
        sizes = [round(largest * scale / 10), round(largest * scale)]
        small, large = (max(seconds(name, notes(name, size, Random(0)), model) - fixed, 0) for size in sizes)
        ratio = f"{large / small:.1f} times" if small > 0.1 else "too short for a ratio"
        print(f"  {case:22}{sizes[0]:>10,}: {small:6.2f} s {sizes[1]:>11,}: {large:6.2f} s   {ratio}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--scale", type=float, default=1, help="a share of the full sizes")
    parser.add_argument("--recipe", choices=SENTENCES, action="append", help="only this one")
    arguments = parser.parse_args()
    for chosen in arguments.recipe or SENTENCES:
        show(chosen, arguments.model, arguments.scale)
