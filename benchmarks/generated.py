"""A generated French warehouse of any size, in which no two notes are the same."""

import json
from pathlib import Path
from random import Random

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from recipe.synthetic.notes import Author
from recipe.synthetic.story import draw_story

PART = 100_000
SEED = 2027  # no rule or setting was chosen on these


def write_part(path: Path, number: int) -> None:
    rng, rows, seen = Random(f"{SEED} {number}"), [], set()
    while len(rows) < PART:
        person = f"{number:03}-{len(rows):06}"
        notes = Author(rng, rng.choice(("list", "letter", "form")), draw_story(rng, 0.9)).write()
        for rank, note in enumerate(note for note in notes if note.text not in seen):
            seen.add(note.text)
            rows.append({"person_id": person, "note_id": f"{person}-{rank}", "note_date": note.day, "text": note.text})
    pq.write_table(pa.Table.from_pylist(rows[:PART]), path)


def warehouse(folder: Path, notes: int) -> list[Path]:
    """Files of 100,000 notes, which are kept in `folder` for the next time."""
    folder.mkdir(parents=True, exist_ok=True)
    parts = [folder / f"part-{number}.parquet" for number in range(notes // PART)]
    for number, path in enumerate(parts):
        if not path.exists():
            write_part(folder / "unfinished", number)
            (folder / "unfinished").rename(path)
    return parts


def with_changes(part: Path, out: Path, share: float) -> Path:
    """A copy in which that share of the notes has one more sentence."""
    table, rng = pq.read_table(part), Random(0)
    added = pa.array(["\nAddendum : courrier relu." if rng.random() < share else "" for _ in range(len(table))])
    pq.write_table(table.set_column(3, "text", pc.binary_join_element_wise(table["text"], added, "")), out)
    return out


def write_site(path: Path, recipe: str, notes: list[Path], workers: int | None) -> Path:
    site = {"site": "warehouse", "recipe": recipe, "language": "fr", "resources": {"workers": workers}}
    path.write_text(json.dumps(site | {"notes": [str(part.absolute()) for part in notes]}))
    return path
