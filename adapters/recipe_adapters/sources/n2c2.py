"""The XML of the n2c2 2018 challenge. A file is named after its patient, so messages give only its rank."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from recipe_adapters.columns import Columns
from recipe_adapters.errors import RecipeError
from recipe_adapters.rows import MAX_CELL_BYTES, BadRow, Rows, SourceError
from recipe_adapters.site import Source
from recipe_adapters.sources.listing import files_under
from recipe_adapters.sources.records import in_batches

_FIELDS = ["person_id", "note_id", "note_date", "text"]
_SEPARATOR = re.compile(r"\*{100,}")  # notes draw shorter lines of their own
_RECORD_DATE = re.compile(r"^[ \t]*Record date:[ \t]*(\S+)", re.IGNORECASE | re.MULTILINE)


def read_n2c2(path: Path, source: Source, columns: Columns) -> Iterator[Rows | BadRow]:
    positions = columns.require(_FIELDS)
    text = "".join(_child(path, "TEXT", source.encoding).itertext())
    notes = [note.strip() for note in _SEPARATOR.split(text) if note.strip()]
    if not notes:
        raise SourceError("empty-file", "its TEXT is empty. Copy the file again, or remove it.")
    records = []
    for number, note in enumerate(notes, start=1):
        day = _RECORD_DATE.search(note)
        cells = [path.stem, f"{path.stem}-{number}", day and day[1], note]
        records.append((number, [cells[i] for i in positions.values()]))
    return in_batches(records, positions, "record")


def read_tags(folder: Path) -> list[tuple[str, str, str]]:
    """The challenge's answers: person_id, criterion, and "met" or "not met"."""

    files = [file for file in files_under(folder) if file.suffix.lower() == ".xml"]
    if not files:
        raise RecipeError(f"{folder}: there is no .xml file. Name the folder of the challenge's labelled files.")
    answers: dict[tuple[str, str], str] = {}
    for number, file in enumerate(files, start=1):
        try:
            for criterion, answer in _answers(file):
                if answers.setdefault((file.stem, criterion), answer) != answer:
                    raise SourceError("conflicting-tags", "it contradicts an earlier tag of its patient. Keep one.")
        except SourceError as error:
            raise RecipeError(f"{folder}, file {number}: {error.message}") from None
        except OSError:
            raise RecipeError(f"{folder}, file {number}: it cannot be opened. Check its permissions.") from None
    return [(person, criterion, answer) for (person, criterion), answer in answers.items()]


def _answers(path: Path) -> list[tuple[str, str]]:
    answers = [(tag.tag, " ".join(tag.get("met", "").lower().split())) for tag in _child(path, "TAGS")]
    if not answers or any(answer not in ("met", "not met") for _, answer in answers):
        raise SourceError("bad-tags", 'its TAGS must each say met="met" or met="not met". Use the labelled files.')
    return answers


def _child(path: Path, name: str, encoding: str | None = None) -> Element:
    if path.stat().st_size > MAX_CELL_BYTES:
        raise SourceError("file-too-large", f"it is over {MAX_CELL_BYTES:,} bytes. Give one file for each patient.")
    content = path.read_text(encoding) if encoding else path.read_bytes()
    try:
        child: Element | None = ElementTree.fromstring(content).find(name)
    except (ParseError, ValueError, LookupError):  # defusedxml refuses entities with a ValueError
        message = "it is cut short, declares entities or is not XML in the encoding it states. Copy it again."
        raise SourceError("invalid-xml", message) from None
    if child is None:
        raise SourceError("not-n2c2", f"it has no {name} element. Use the files of the 2018 challenge's track 1.")
    return child
