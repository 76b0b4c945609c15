"""A generated French warehouse of long notes, of any size, in which no two notes are the same."""

import json
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from random import Random

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from recipe.synthetic.notes import Author
from recipe.synthetic.story import draw_story

PART = 10_000
SEED = 2027  # no rule or setting was chosen on these
_MOVED_WORDS = 0.1
_CASE_CHARACTERS = 2_500  # a long note holds two such pieces
_EXPORTED, _TONIGHT = datetime(2026, 1, 1, 2, 30), datetime(2026, 1, 2, 2, 30)


def french_cases(data: Path) -> list[dict]:
    with (data / "unlabelled" / "fr-oncology.jsonl").open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def with_words_moved(text: str, rng: Random) -> str:
    """Some long words trade places, so that no passage around a date is that of another copy."""
    words = text.split(" ")
    places = [place for place, word in enumerate(words) if word.isalpha() and len(word) > 7]
    moved = rng.sample(places, min(len(places), int(_MOVED_WORDS * len(words))))
    for place, word in zip(moved, [words[place] for place in reversed(moved)], strict=True):
        words[place] = word
    return " ".join(words)


def _piece_of_a_case(cases: Sequence[str], rng: Random) -> str:
    whole_sentences = rng.choice(cases)[:_CASE_CHARACTERS].rpartition(". ")[0]
    return with_words_moved(whole_sentences, rng) + ".\n\n"


def write_part(path: Path, number: int, cases: Sequence[str]) -> None:
    """Each note has its patient's history, copied forward, a piece of a real case, and a generated story."""
    rng, rows, seen = Random(f"{SEED} {number}"), [], set()
    while len(rows) < PART:
        person = f"{number:03}-{len(rows):06}"
        history = _piece_of_a_case(cases, rng)
        notes = Author(rng, rng.choice(("list", "letter", "form")), draw_story(rng, 0.9)).write()
        for rank, note in enumerate(note for note in notes if note.text not in seen):
            seen.add(note.text)
            text = history + _piece_of_a_case(cases, rng) + note.text
            rows.append({"person_id": person, "note_id": f"{person}-{rank}", "note_date": note.day, "text": text})
    table = pa.Table.from_pylist(rows[:PART])
    pq.write_table(table.append_column("modified", pa.repeat(_EXPORTED, PART)), path)


def warehouse(folder: Path, notes: int, cases: Sequence[dict]) -> list[Path]:
    """Files of 10,000 notes, which are kept in `folder` for the next time."""
    folder.mkdir(parents=True, exist_ok=True)
    texts = [case["text"] for case in cases if len(case["text"]) > _CASE_CHARACTERS]
    parts = [folder / f"part-{number}.parquet" for number in range(notes // PART)]
    for number, path in enumerate(parts):
        if not path.exists():
            write_part(folder / "unfinished", number, texts)
            (folder / "unfinished").rename(path)
    return parts


def with_changes(part: Path, out: Path, share: float) -> Path:
    """A copy in which that share of the notes, drawn one by one, has one more sentence and a later `modified`."""
    table, rng = pq.read_table(part), Random(part.name)
    is_changed = pa.array([rng.random() < share for _ in range(len(table))])
    added = pc.if_else(is_changed, "\nAddendum : courrier relu.", "")
    table = table.set_column(3, "text", pc.binary_join_element_wise(table["text"], added, ""))
    pq.write_table(table.set_column(4, "modified", pc.if_else(is_changed, _TONIGHT, table["modified"])), out)
    return out


def write_site(path: Path, recipe: str, notes: list[Path], workers: int | None, **columns: str) -> Path:
    site = {"site": "warehouse", "recipe": recipe, "language": "fr", "resources": {"workers": workers}}
    sources = [{"source": str(part.absolute()), "columns": columns} for part in notes]
    path.write_text(json.dumps(site | {"notes": sources}))
    return path
