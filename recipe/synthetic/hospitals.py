"""Writes the three hospitals, one patient at a time: exports, site file and the truth kept aside."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from random import Random

from recipe.synthetic.breast import add_pathology, draw_tumour
from recipe.synthetic.exports import OpenExport, common_schema_export, csv_rows, spreadsheet_export, warehouse_export
from recipe.synthetic.notes import Author, GeneratedNote
from recipe.synthetic.outcomes import STUDY_COLUMNS, draw_death, study_row
from recipe.synthetic.registry import open_registry
from recipe.synthetic.story import IN_NO_TABLE, draw_story, table_date

EVENT_TYPES = ("biopsy", "surgery")
GOLD_COLUMNS = ("person_id", "event_type", "event_date")


@dataclass(frozen=True)
class Hospital:
    name: str
    style: str  # a file of wording/
    person_id_pattern: str
    in_house_surgeries: float
    open_export: OpenExport


HOSPITALS = (
    Hospital("nord", "list", "{:08}", 1.0, spreadsheet_export),  # its site file calls the surgery table complete
    Hospital("centre", "letter", "C{:06}", 0.85, common_schema_export),
    Hospital("sud", "form", "S-{:06}", 0.8, warehouse_export),
)


def write_hospitals(folder: Path, patients: int = 400, seed: int = 0) -> list[Path]:
    """Write `nord`, `centre` and `sud` under `folder`, each with `patients` patients, and return their site files.

    The same seed gives the same bytes. Each hospital's `truth/` holds what a perfect reader would find in its notes.
    """
    if patients < 1:
        raise ValueError(f"patients must be at least 1, not {patients}.")
    return [_write_hospital(hospital, folder / hospital.name, patients, seed) for hospital in HOSPITALS]


def _write_hospital(hospital: Hospital, folder: Path, patients: int, seed: int) -> Path:
    rng = Random(f"{hospital.name} {seed}")
    outcome_rng = Random(f"outcomes {hospital.name} {seed}")  # apart, so that outcomes never alter a story
    (folder / "truth").mkdir(parents=True, exist_ok=True)
    with (
        hospital.open_export(folder) as export,
        csv_rows(folder / "truth" / "gold.csv", GOLD_COLUMNS) as add_gold,
        csv_rows(folder / "truth" / "mentions.csv", (*GOLD_COLUMNS, "note_id", "start", "end")) as add_mention,
        csv_rows(folder / "truth" / f"{IN_NO_TABLE}.csv", GOLD_COLUMNS) as add_gold_without_table,
        csv_rows(folder / "truth" / "study.csv", STUDY_COLUMNS) as add_to_study,
        open_registry(folder, Random(f"registry {hospital.name} {seed}")) as register,
    ):
        for number in range(1, patients + 1):
            person_id = hospital.person_id_pattern.format(number)
            story = draw_story(rng, hospital.in_house_surgeries)
            author = Author(rng, hospital.style, story)
            notes = author.write()
            register(person_id, story, author.side)
            tumour = draw_tumour(outcome_rng, story, author.histology)
            if tumour:
                notes = add_pathology(outcome_rng, hospital.style, notes, tumour)
            death = draw_death(outcome_rng, story, tumour)
            export.add_person(person_id, story.birth, story.sex)
            if death:
                export.add_death(person_id, death)
            if row := study_row(story, tumour, death):
                add_to_study((person_id, *row))
            for event in story.events:
                if event.event_type and event.in_house:
                    export.add_event(person_id, event.event_type, table_date(rng, event.day))
            for rank, note in enumerate(notes, start=1):
                note_id = f"{person_id}-{rank}"
                export.add_note(person_id, note_id, note.day, note.text)
                for mention in (mention for mention in note.mentions if mention.event_type in EVENT_TYPES):
                    add_mention(
                        (person_id, mention.event_type, mention.event_date, note_id, mention.start, mention.end)
                    )
            for event_type, event_date in _gold(notes, *EVENT_TYPES):
                add_gold((person_id, event_type, event_date))
            for event_type, event_date in _gold(notes, IN_NO_TABLE):
                add_gold_without_table((person_id, event_type, event_date))
    site_file = folder / "site.yaml"
    site_file.write_bytes(files("recipe.synthetic").joinpath("sites", f"{hospital.name}.yaml").read_bytes())
    return site_file


def _gold(notes: list[GeneratedNote], *event_types: str) -> Iterator[tuple[str, str]]:
    """Each event at the best precision written, or an empty date for a type that no note dates."""
    for event_type in event_types:
        written = {m.event_date for note in notes for m in note.mentions if m.event_type == event_type}
        finest = [value for value in written if not any(other.startswith(f"{value}-") for other in written)]
        for value in sorted(finest) or [""]:
            yield event_type, value
