"""The list of a run's patients: who is in, who is out, and why."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from recipe.core.run import Run
from recipe.core.screening import EXCLUDED
from recipe.engine.workspace import Workspace, connect
from recipe.kinds.kind import Kind
from recipe.review.records import Records, Tables
from recipe.review.refusal import Refusal

PAGE = 50

_TABLES: Tables = {
    "standing": ("SELECT person_id, rank, status, index_date::TEXT AS index_date FROM standing", "person_id"),
    "ranks": ("SELECT rank, status, person_id FROM standing", "rank"),
    "plain_ids": ("SELECT plain_id(person_id) AS plain, person_id FROM standing", "plain"),
    "conditions": ("SELECT person_id, step, question AS name, wanted, value FROM conditions", "person_id"),
}
_CELLS: Tables = {
    "cells": ('SELECT person_id, question AS name, value, note_id, start, "end" FROM results', "person_id")
}


@dataclass(frozen=True)
class Roster:
    records: Records
    counts: dict[str, int]  # by status
    scratch: Path

    @classmethod
    def of(cls, work: Workspace, run: Run, kind: Kind[Any], notes: Path) -> Self:
        """Needs the kind's tables."""
        kind.open_screening(work, run)
        counts = dict(
            work.db.execute("SELECT status, count(*) FROM standing GROUP BY ALL ORDER BY min(rank)").fetchall()
        )
        return cls(Records(work, "roster", notes, {**_TABLES, **(_CELLS if kind.is_row else {})}), counts, work.scratch)

    def page(self, statuses: Sequence[str], offset: int) -> list[dict[str, Any]]:
        query = _PAGE.format(statuses=", ".join("?" * len(statuses)))
        return list(map(self._entry, self.records.rows(query, *statuses, offset)))

    def find(self, typed: str) -> str:
        """The patient with that id, or else the one whose id differs only by leading zeros or letter case."""
        for person in (typed, typed.strip()):
            if self.records.of_patient("standing", person):
                return person
        with connect(self.scratch, threads=1) as db:
            [(plain,)] = db.execute("SELECT plain_id(?)", [typed.strip()]).fetchall()
        alike = self.records.rows("SELECT person_id FROM plain_ids WHERE plain = ? LIMIT 2", plain)
        if len(alike) != 1:
            raise Refusal("several_patients" if alike else "no_patient")
        return str(alike[0][0])

    def entry(self, person: str) -> dict[str, Any]:
        """With their neighbours. Those who are in and those who are out are two lists."""
        [row] = self.records.of_patient("standing", person)
        out = self.counts.get(EXCLUDED, 0)
        inside = sum(self.counts.values()) - out
        before, size = (inside, out) if row["status"] == EXCLUDED else (0, inside)
        position = row["rank"] - before
        return self._entry(row) | {
            "position": position,
            "size": size,
            "previous": self._at(row["rank"] - 1) if position > 1 else None,
            "next": self._at(row["rank"] + 1) if position < size else None,
        }

    def cells(self, person: str) -> list[dict[str, Any]]:
        """A study's row."""
        return [
            {"name": row["name"], "value": row["value"] or None, "passage": self.records.passage_of(row)}
            for row in self.records.of_patient("cells", person)
        ]

    def _at(self, rank: int) -> str:
        return str(self.records.rows("SELECT person_id FROM ranks WHERE rank = ?", rank)[0][0])

    def _entry(self, row: sqlite3.Row) -> dict[str, Any]:
        conditions = sorted(self.records.of_patient("conditions", row["person_id"]), key=lambda one: one["step"])
        return {
            "person_id": row["person_id"],
            "status": row["status"],
            "index_date": row["index_date"],
            "conditions": [{key: one[key] for key in ("name", "wanted", "value")} for one in conditions],
        }


_PAGE = f"""
SELECT * FROM (SELECT person_id, rank FROM ranks WHERE status IN ({{statuses}}) ORDER BY rank LIMIT {PAGE} OFFSET ?)
JOIN standing USING (person_id, rank) ORDER BY rank"""
