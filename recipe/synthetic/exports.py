"""Each hospital's export format. The matching site files are in `sites/`."""

import csv
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

WriteRow = Callable[[Sequence[object]], object]

PARQUET_GROUP_ROWS = 10_000


@dataclass(frozen=True)
class GeneratedExport:
    add_note: Callable[[str, str, date, str], object]  # person_id, note_id, note_date, text
    add_event: Callable[[str, str, date], object]  # person_id, event_type, event_date
    add_person: Callable[[str, date, str], object]  # person_id, birth_date, sex as F or M
    add_death: Callable[[str, date], object]


OpenExport = Callable[[Path], AbstractContextManager[GeneratedExport]]


@contextmanager
def spreadsheet_export(folder: Path) -> Iterator[GeneratedExport]:
    """CSV as French Excel saves it, with one table for each event type."""
    with (
        csv_rows(folder / "comptes_rendus.csv", ("IPP", "N° document", "Rédigé le", "Texte"), "cp1252", ";") as note,
        csv_rows(folder / "biopsies.csv", ("IPP", "Date de prélèvement"), "cp1252", ";") as biopsy,
        csv_rows(folder / "chirurgies.csv", ("IPP", "Date d'intervention"), "cp1252", ";") as surgery,
        csv_rows(folder / "patients.csv", ("IPP", "Date de naissance", "Sexe"), "cp1252", ";") as patient,
        csv_rows(folder / "deces.csv", ("IPP", "Date de décès"), "cp1252", ";") as death,
    ):
        tables = {"biopsy": biopsy, "surgery": surgery}
        yield GeneratedExport(
            lambda person, note_id, day, text: note((person, note_id, f"{day:%d/%m/%Y}", text)),
            lambda person, event_type, day: tables[event_type]((person, f"{day:%d/%m/%Y}")),
            lambda person, birth, sex: patient((person, f"{birth:%d/%m/%Y}", sex)),
            lambda person, day: death((person, f"{day:%d/%m/%Y}")),
        )


@contextmanager
def common_schema_export(folder: Path) -> Iterator[GeneratedExport]:
    """JSON Lines notes and CSV tables, all already in the common schema."""
    with (
        (folder / "notes.jsonl").open("w", encoding="utf-8", newline="\n") as notes,
        csv_rows(folder / "events.csv", ("person_id", "event_type", "event_date")) as event,
        csv_rows(folder / "persons.csv", ("person_id", "birth_date", "sex")) as patient,
        csv_rows(folder / "deaths.csv", ("person_id", "event_type", "event_date")) as death,
    ):

        def add_note(person: str, note_id: str, day: date, text: str) -> None:
            row = {"person_id": person, "note_id": note_id, "note_date": day.isoformat(), "text": text}
            notes.write(json.dumps(row, ensure_ascii=False) + "\n")

        yield GeneratedExport(
            add_note,
            lambda *row: event(row),
            lambda *row: patient(row),
            lambda person, day: death((person, "death", day)),
        )


@contextmanager
def warehouse_export(folder: Path) -> Iterator[GeneratedExport]:
    """Typed Parquet tables under a data warehouse's own column names."""
    note_columns = {"pat_num": "string", "doc_num": "string", "doc_dt": "date32", "doc_txt": "string"}
    event_columns = {"pat_num": "string", "acte_type": "string", "acte_dt": "date32"}
    person_columns = {"pat_num": "string", "naiss_dt": "date32", "sexe": "string"}
    death_columns = {"pat_num": "string", "deces_dt": "date32"}
    with (
        _parquet_rows(folder / "documents.parquet", note_columns) as note,
        _parquet_rows(folder / "actes.parquet", event_columns) as event,
        _parquet_rows(folder / "patients.parquet", person_columns) as patient,
        _parquet_rows(folder / "deces.parquet", death_columns) as death,
    ):
        yield GeneratedExport(
            lambda *row: note(row),
            lambda *row: event(row),
            lambda *row: patient(row),
            lambda *row: death(row),
        )


@contextmanager
def csv_rows(path: Path, header: Sequence[str], encoding: str = "utf-8", delimiter: str = ",") -> Iterator[WriteRow]:
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(header)
        yield writer.writerow


@contextmanager
def _parquet_rows(path: Path, columns: dict[str, str]) -> Iterator[WriteRow]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = pa.schema(list(columns.items()))
    pending: list[dict[str, object]] = []
    with pq.ParquetWriter(path, schema) as writer:

        def flush() -> None:
            writer.write_table(pa.Table.from_pylist(pending, schema))
            pending.clear()

        def add(row: Sequence[object]) -> None:
            if len(pending) == PARQUET_GROUP_ROWS:
                flush()
            pending.append(dict(zip(columns, row, strict=True)))

        yield add
        flush()
