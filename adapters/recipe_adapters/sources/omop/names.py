"""Tells from its name which table a file may hold."""

import re
from enum import Enum, auto
from functools import lru_cache
from pathlib import PurePath

TABLE_SUFFIXES = {"", ".csv", ".tsv", ".txt", ".jsonl", ".ndjson", ".json", ".parquet", ".pq", ".xlsx", ".xlsm"}
_NOT_DATA_SUFFIXES = {".sql", ".ddl", ".ctl", ".fmt", ".md", ".log", ".pdf", ".html", ".yaml", ".yml", ".py", ".r"}
_NOT_DATA_SUFFIXES |= {".crc", ".md5", ".sha256", ".png"}

# The standard's tables whose names hold another's.
_OTHER_TABLES = re.compile(
    r"\b(note ?nlp|observation ?period|(condition|drug) ?era|drug ?strength|source ?to ?concept ?map"
    r"|concept ?(class|relationship|synonym|ancestor|recommended|cpt))s?\b"
)
_PLAIN_WORDS = {"omop", "cdm", "v", "table", "export", "extract", "data", "snappy"}
_PLAIN_WORDS |= {"part", "partie", "pt", "p", "c", "of", "chunk", "batch", "split", "shard", "lot"}
_SPARE_WORDS = {"old", "bak", "backup", "copy", "copie", "ancien", "previous", "prev", "orig", "sauvegarde"}
_SPARE_WORDS |= {"tmp", "temp", "test", "sample", "staging", "stg", "template"}
_SPARE_WORDS |= {"rejected", "rejects", "rejets", "error", "errors", "invalid", "deleted"}


class Likeness(Enum):
    NAMED = auto()  # the table, or a part of it
    SIMILAR = auto()  # a part of it, if its columns agree
    SPARE = auto()  # a copy or a leftover


def likeness(path: PurePath, table: str) -> Likeness | None:
    """How a file's name, or else the name of a folder that it is in, relates to the table.

    >>> [likeness(PurePath(name), "note") for name in ("cdm.NOTE_part2.csv", "note_icu.csv", "note_nlp.csv")]
    [<Likeness.NAMED: 1>, <Likeness.SIMILAR: 2>, None]
    """
    name = PurePath(path.name.removesuffix(".gz").removesuffix(".GZ"))
    if name.suffix.lower() in _NOT_DATA_SUFFIXES:
        return None
    stem = name.stem if name.suffix.lower() in TABLE_SUFFIXES else name.name
    if _OTHER_TABLES.search(_words(stem)):
        return None
    likenesses = [name_likeness(part, table) for part in (stem, *path.parent.parts)]
    return next((kind for kind in (Likeness.NAMED, Likeness.SPARE, Likeness.SIMILAR) if kind in likenesses), None)


@lru_cache(maxsize=1024)
def name_likeness(name: str, table: str) -> Likeness | None:
    if re.fullmatch(rf"(?i)\w+\.{table}([-_.]?\d+)*", name):  # after its schema
        return Likeness.NAMED
    words = _OTHER_TABLES.sub("", _words(name))
    first_word = table.partition("_")[0]
    match = re.search(rf"\b{table.replace('_', ' ?')}s?\b", words) or re.search(rf"\b{first_word}s?\b", words)
    if not match:
        return None
    others = set(f"{words[: match.start()]} {words[match.end() :]}".split())
    if others & _SPARE_WORDS:
        return Likeness.SPARE
    is_exact = match[0].replace(" ", "") == table.replace("_", "")
    return Likeness.NAMED if is_exact and others <= _PLAIN_WORDS else Likeness.SIMILAR


def _words(name: str) -> str:
    """Without digits or signs: `MeasurementPart1` is `measurement part`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W\d_]+", spaced)).lower()
