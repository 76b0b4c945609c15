"""Time and peak memory of reading generated notes from every source, and a narrow table of events.

    python benchmarks/sources.py FOLDER [--sizes 10000 100000] [--only csv parquet] [--postgres VARIABLE]

Files are generated under FOLDER and kept for the next run. Each reading has a process of its own, and is timed
after a warm-up that does the imports. The bare library is `csv.reader`, or Parquet's `iter_batches`.
"""

import argparse
import base64
import csv
import gzip
import io
import json
import multiprocessing
import os
import random
import resource
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from pathlib import Path

FIELDS = ["person_id", "note_id", "note_date", "text"]
WORDS = ["biopsie", "du", "sein", "réalisée", "le", "12/03/2020", "sans", "récidive,", "traitement", "suivi.\n"]
BY_PATH = {"path_pattern": "{person_id}/{note_date}_{note_id}"}
SOURCES = {
    "csv": {"source": "note.csv"},
    "csv.gz": {"source": "note.csv.gz"},
    "parquet": {"source": "note.parquet"},
    "jsonl": {"source": "note.jsonl"},
    "xlsx": {"source": "note.xlsx"},
    "txt": {"source": "txt"} | BY_PATH,
    "html": {"source": "html"} | BY_PATH,
    "docx": {"source": "docx"} | BY_PATH,
    "sqlite": {"database": "BENCHMARK_SQLITE", "table": "note"},
    "postgres": {"database": "BENCHMARK_POSTGRES"},
    "omop": {"source": "omop", "format": "omop"},
    "fhir": {"source": "note.ndjson", "format": "fhir"},
    "adapter": {"adapter": "adapter.py:Adapter", "options": {"path": "note.jsonl"}},
    "events.csv": {"source": "events.csv"},
    "events.parquet": {"source": "events.parquet"},
}
ADAPTER = """import json, pathlib
class Adapter:
    def __init__(self, path: pathlib.Path): self.path = path
    def notes(self): return map(json.loads, self.path.open())
"""
EVENTS_PER_NOTE = 10
WARM_UP = 20


def day(number):
    return str(date(2010, 1, 1) + timedelta(number % 4000))


def notes(size):
    """About 1 kB each, and all different."""
    draw = random.Random(0)
    text = " ".join(draw.choices(WORDS, k=200_000))
    for number in range(size):
        start = draw.randrange(len(text) - 1000)
        yield [f"{number // 20:07}", f"n{number}", day(number), f"{number} {text[start : start + 1000]}"]


def events(size):
    return ([f"{number // 20:07}", f"type{number % 7}", day(number * 31)] for number in range(size * EVENTS_PER_NOTE))


def docx(text):
    schemas = "http://schemas.openxmlformats.org"
    main = f'Id="r1" Type="{schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"'
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in text.split("\n"))
    names = f'xmlns:w="{schemas}/wordprocessingml/2006/main" xmlns:r="{schemas}/officeDocument/2006/relationships"'
    parts = {
        "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship {main}/>'
        "</Relationships>",
        "word/document.xml": f"<w:document {names}><w:body>{body}</w:body></w:document>",
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return content.getvalue()


def document_reference(person, note, written, text):
    attachment = {"contentType": "text/plain; charset=utf-8", "data": base64.b64encode(text.encode()).decode()}
    fields = {"id": note, "subject": {"reference": f"Patient/{person}"}, "date": written}
    return {"resourceType": "DocumentReference", **fields, "content": [{"attachment": attachment}]}


def write(name, folder, size):
    is_events = name.startswith("events")
    header, rows = (["person_id", "event_type", "event_date"], events(size)) if is_events else (FIELDS, notes(size))
    path = folder / SOURCES[name].get("source", {"sqlite": "note.db"}.get(name, "note.jsonl"))
    match name.removeprefix("events."):
        case "csv" | "csv.gz" | "omop":
            if name == "omop":
                path.mkdir(exist_ok=True)
                path, header = path / "note.csv", [*FIELDS[:3], "note_text"]
            with gzip.open(path, "wb", compresslevel=1) if name == "csv.gz" else path.open("wb") as raw:
                file = io.TextIOWrapper(raw, "utf-8", newline="", write_through=True)
                csv.writer(file).writerow(header)
                csv.writer(file).writerows(rows)
        case "parquet":
            import pyarrow as pa
            import pyarrow.parquet as pq

            pq.write_table(pa.table(list(map(list, zip(*rows, strict=True))), header), path)
        case "jsonl" | "adapter" | "fhir":
            (folder / "adapter.py").write_text(ADAPTER)
            with path.open("w") as file:
                for row in rows:
                    record = document_reference(*row) if name == "fhir" else dict(zip(header, row, strict=True))
                    print(json.dumps(record), file=file)
        case "xlsx":
            import xlsxwriter

            with xlsxwriter.Workbook(path, {"strings_to_urls": False}) as book:
                sheet = book.add_worksheet()
                for number, row in enumerate([header, *rows]):
                    sheet.write_row(number, 0, row)
        case "txt" | "html" | "docx":
            for person, note, written, text in rows:
                (path / person).mkdir(parents=True, exist_ok=True)
                text = "<p>" + text.replace("\n", "</p><p>") if name == "html" else text
                (path / person / f"{written}_{note}.{name}").write_bytes(
                    docx(text) if name == "docx" else text.encode()
                )
        case "sqlite":
            import sqlite3

            path.unlink(missing_ok=True)
            with sqlite3.connect(path) as database:
                database.execute(f"CREATE TABLE note ({', '.join(header)})")
                database.executemany("INSERT INTO note VALUES (?, ?, ?, ?)", rows)
    (folder / f"{name}.done").touch()


def read(name, folder, size):
    from recipe_adapters.reading import Reading
    from recipe_adapters.site import load_site

    os.environ["BENCHMARK_SQLITE"] = f"sqlite:///{folder}/note.db"
    source, table = SOURCES[name], "events" if name.startswith("events") else "notes"
    if name == "postgres":  # the server makes the rows, so nothing is written to it
        columns = "i / 20 AS person_id, i AS note_id, date '2010-01-01' + i % 4000 AS note_date"
        source |= {"query": f"SELECT {columns}, repeat(md5(i::text), 32) AS text FROM generate_series(1, {size}) i"}
    site = {"site": "a", "recipe": "r", "language": "fr", "notes": "unused.csv", table: source}
    (folder / "site.yaml").write_text(json.dumps(site))
    reading = Reading(load_site(folder / "site.yaml"))
    rows = sum(map(len, getattr(reading, table)()))
    assert not reading.problems, reading.problems
    return rows


def read_bare(name, folder, size):
    path = folder / SOURCES[name]["source"]
    if name.endswith("csv"):
        with path.open(encoding="utf-8", newline="") as file:
            return sum(1 for _ in csv.reader(file, strict=True)) - 1
    import pyarrow.parquet as pq

    batches = pq.ParquetFile(path, pre_buffer=False).iter_batches(4096, use_threads=False)
    return sum(map(len, batches))


def measure(reader, name, root, size):
    reader(name, root / str(WARM_UP), WARM_UP)
    start = time.perf_counter()
    rows = reader(name, root / str(size), size)
    return rows, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def apart(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--only", nargs="+", choices=SOURCES, default=list(SOURCES))
    parser.add_argument("--docx-share", type=float, default=0.05, help="docx is slow, so its sizes are scaled by this")
    parser.add_argument("--postgres", metavar="VARIABLE", help="the environment variable with a PostgreSQL URL")
    options = parser.parse_args()
    root = options.folder.absolute()
    os.environ["BENCHMARK_POSTGRES"] = os.environ[options.postgres] if options.postgres else ""
    print("| Source | Rows | Seconds | Peak MB | Bare seconds | Ratio |\n|---|--:|--:|--:|--:|--:|")
    for name in (name for name in options.only if name != "postgres" or options.postgres):
        for size in (round(size * options.docx_share) if name == "docx" else size for size in options.sizes):
            for count in (WARM_UP, size):
                (root / str(count)).mkdir(parents=True, exist_ok=True)
                if not (root / str(count) / f"{name}.done").exists():
                    apart(write, name, root / str(count), count)
            rows, seconds, peak = apart(measure, read, name, root, size)
            bare = " | "
            if name.endswith(("csv", "parquet")):
                bare_seconds = apart(measure, read_bare, name, root, size)[1]
                bare = f"{bare_seconds:.3f} | {seconds / bare_seconds:.1f}"
            print(f"| {name} | {rows:,} | {seconds:.3f} | {peak:.0f} | {bare} |", flush=True)


if __name__ == "__main__":
    main()
