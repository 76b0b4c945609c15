"""Makes one row of a note that has several: the parts of its last version, joined in order."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import pyarrow as pa

from recipe_adapters.cells import as_text, is_database_null, tidy
from recipe_adapters.joints import Joiner
from recipe_adapters.note_versions import last_version
from recipe_adapters.problems import shape
from recipe_adapters.rows import BadRow, Rows, SkippedRow
from recipe_adapters.rows_by_note import RowsByNote
from recipe_adapters.site import NoteSource

OLDER_VERSION = "withdrawn-older-version"

_WHOLE_NUMBER = re.compile(r"(\d{1,18})(?:[.,]0+)?")


class _Row(NamedTuple):
    position: int  # in its table
    note: int
    part: str | None
    version: str | None
    text: bytes | None
    is_blob: bool
    is_decoded: bool
    file: int
    number: int
    unit_of_number: str

    @property
    def words(self) -> str:
        """A BLOB's encoding is known only once it is whole, and latin-1 gives any bytes back unchanged."""
        return (self.text or b"").decode("latin-1" if self.is_blob else "utf-8")


class _Note(NamedTuple):
    rows: list[_Row]  # of its last version, in the order of their parts
    ranks: list[int]
    older_versions: int


class _Unusable(Exception):
    def __init__(self, code: str, message: str) -> None:
        self.code = code
        self.message = message


class Assembly:
    """The notes of one source. The first table shows how it cuts and numbers its parts."""

    def __init__(self, source: NoteSource, date_order: str) -> None:
        self._source = source
        self._date_order = date_order
        self._joiner: Joiner | None = None
        self._counts_by_one = False

    def notes(self, staged: RowsByNote) -> Iterator[tuple[int, Rows | BadRow]]:
        """Each with the number of the file that its first row is in."""
        for table in staged.tables():
            notes = []
            for rows in _rows_of_each_note(table):
                try:
                    notes.append(self._note_of(rows))
                except _Unusable as fault:
                    yield _set_aside(rows[0], fault)
            if self._joiner is None:
                self._learn_from(notes)
            whole = []
            for note in notes:
                yield from [(note.rows[0].file, SkippedRow(OLDER_VERSION, "", ""))] * note.older_versions
                if self._lacks_a_part(note):
                    message = "a part of its note is missing, so the note is set aside. Export every part, even empty."
                    yield _set_aside(note.rows[0], _Unusable("missing-part", message))
                else:
                    whole.append(note)
            for _, alike in groupby(whole, key=lambda note: _kind(note.rows[0])):
                batch = list(alike)
                yield batch[0].rows[0].file, self._as_rows(batch, table, staged.fields)

    def _note_of(self, rows: list[_Row]) -> _Note:
        versions = {row.version for row in rows}
        try:
            last = last_version(versions, self._date_order)
        except ValueError:
            example = shape(min(filter(None, versions)))
            message = f"versions such as one shaped {example} have no order, so their note is set aside."
            raise _Unusable("unreadable-version", f"{message} Map version to a number or a time.") from None
        rows = [row for row in rows if row.version == last]
        if not self._source.columns.part:
            return self._unsplit_note(rows, len(versions) - 1)
        by_rank: dict[int, _Row] = {}
        for row in rows:
            if by_rank.setdefault(_rank(row, len(rows)), row).text != row.text:
                message = "two different rows have the same part of a note, so the note is set aside."
                raise _Unusable("duplicate-part", f"{message} Map version to the column that tells them apart.")
        ranks = sorted(by_rank)
        return _Note([by_rank[rank] for rank in ranks], ranks, len(versions) - 1)

    def _unsplit_note(self, rows: list[_Row], older_versions: int) -> _Note:
        """In a feed of messages, the later replaces the earlier. A table's rows have no such order."""
        if self._source.columns.version and len({row.text for row in rows}) > 1:
            message = "two different rows have the same version of a note, so the note is set aside."
            raise _Unusable("duplicate-version", f"{message} If it is split over rows, map part.")
        return _Note(rows[-1:], [1], older_versions + len(rows) - 1)

    def _learn_from(self, notes: list[_Note]) -> None:
        sample = [[row.words for row in note.rows] for note in notes]
        self._joiner = Joiner(sample, self._source.part_separator)
        steps = [after - before for note in notes for before, after in pairwise(note.ranks)]
        first_ranks = [note.ranks[0] for note in notes]
        starts_at_one = 2 * sum(rank <= 1 for rank in first_ranks) >= len(first_ranks)
        self._counts_by_one = starts_at_one and 2 * steps.count(1) >= len(steps)

    def _lacks_a_part(self, note: _Note) -> bool:
        first, last = note.ranks[0], note.ranks[-1]
        return self._counts_by_one and (first > 1 or last - first >= len(note.ranks))

    def _as_rows(self, notes: list[_Note], table: pa.Table, fields: list[str]) -> Rows:
        firsts = [note.rows[0] for note in notes]
        cells = {field: _first_filled(table[field].chunk(0), field, notes) for field in fields}
        texts = pa.array(map(self._text_of, notes), pa.large_binary())
        cells["text"] = texts if firsts[0].is_blob else as_text(texts, "text")
        numbers = [row.number for row in firsts]
        return Rows(cells, numbers, firsts[0].unit_of_number, decoded=firsts[0].is_decoded)

    def _text_of(self, note: _Note) -> bytes | None:
        first = note.rows[0]
        if len(note.rows) == 1 or self._joiner is None:
            return first.text
        parts = [row.words for row in note.rows]
        text = self._joiner.join(["" if is_database_null(part) else part for part in parts])
        return text.encode("latin-1" if first.is_blob else "utf-8")


def _rows_of_each_note(table: pa.Table) -> Iterator[list[_Row]]:
    columns = [table[name].to_pylist() for name in _Row._fields[1:]]
    rows = map(_Row, range(len(table)), *columns)
    return (list(of_note) for _, of_note in groupby(rows, key=lambda row: row.note))


def _rank(row: _Row, rows_in_note: int) -> int:
    if row.part is None and rows_in_note == 1:
        return 1
    if match := _WHOLE_NUMBER.fullmatch(row.part or ""):
        return int(match[1])
    what = "an empty part" if row.part is None else f"a part shaped {shape(row.part)}"
    raise _Unusable("unreadable-part", f"{what} is no whole number, so its note is set aside. Number the parts.")


def _kind(row: _Row) -> tuple[object, ...]:
    """What the rows of a batch have in common."""
    return row.file, row.unit_of_number, row.is_blob, row.is_decoded


def _first_filled(cells: pa.Array, field: str, notes: list[_Note]) -> pa.Array:
    """Some exports give a note's date and type on only one of its rows."""
    is_filled = tidy(cells, field).is_valid().to_pylist()
    chosen = [next((row for row in note.rows if is_filled[row.position]), note.rows[0]) for note in notes]
    return cells.take([row.position for row in chosen])


def _set_aside(row: _Row, fault: _Unusable) -> tuple[int, BadRow]:
    return row.file, BadRow(fault.code, f"{row.unit_of_number} {row.number}", fault.message)
