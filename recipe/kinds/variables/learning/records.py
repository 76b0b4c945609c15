"""The notes of some patients, with what the rules made of them."""

from __future__ import annotations  # so that scipy.sparse is loaded only when it is used

from functools import cached_property
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from recipe.kinds.variables.learning.numerals import Numerals, find_numerals
from recipe.kinds.variables.reading import OTHER_VALUE
from recipe.scorers.arrays import Integers
from recipe.scorers.tokens import Tokens

ALL_FOLDS = -1  # of a patient who has no label
_GROUPED_BY = ("variable", "sort")

NOTE_EXTRAS = f"""
WITH findings AS (
    SELECT person_id, note_id, variable, value, start, "end", 'mention' AS sort, false AS inferred, set_aside, section
    FROM found WHERE value IS NOT NULL AND variable IN (SELECT question FROM learned_variables)
        AND set_aside IS DISTINCT FROM '{OTHER_VALUE}'
    UNION ALL BY NAME
    SELECT person_id, note_id, variable, value, start, "end", 'verdict' AS sort, inferred
    FROM merged WHERE confidence IS NOT NULL
    UNION ALL BY NAME
    SELECT person_id, note_id, variable, value, start, "end", 'note verdict' AS sort, inferred FROM merged_by_note),
listed AS (
    SELECT person_id, note_id,
        list_sort(list({{variable: variable, start: start, "end": "end", value: value, sort: sort,
            inferred: inferred, set_aside: coalesce(set_aside, ''), section: coalesce(section, '')}})) AS findings
    FROM findings GROUP BY ALL)
SELECT person_id, note_id, {{fold: coalesce(fold, -1), findings: coalesce(findings, [])}} AS extra
FROM note_index LEFT JOIN listed USING (person_id, note_id) LEFT JOIN folds USING (person_id)"""
"""Each note's mentions and verdicts, and its patient's fold. A verdict is the rules' value, where it is given."""

_FINDING = pa.struct(
    {
        **dict.fromkeys(("variable", "value", "sort", "set_aside", "section"), pa.string()),
        **{"start": pa.int32(), "end": pa.int32(), "inferred": pa.bool_()},
    }
)
_NO_FINDINGS = pa.array([{"fold": 0, "findings": []}], pa.struct({"fold": pa.int32(), "findings": pa.list_(_FINDING)}))
BLANK_NOTES = pa.table({"person_id": [""], "note_id": [""], "text": ["."], "extra": _NO_FINDINGS})


def folds_of(notes: pa.Table) -> Integers:
    return np.asarray(pc.struct_field(notes["extra"], "fold").to_numpy(), np.int64)


class Records:
    """`notes` are in the order of their patients, and have the `extra` of NOTE_EXTRAS."""

    def __init__(self, notes: pa.Table, language: str) -> None:
        self.language = language
        patients = notes["person_id"].combine_chunks().dictionary_encode()
        self.person_ids = patients.dictionary
        self.size = len(self.person_ids)
        self.owners: Integers = patients.indices.to_numpy().astype(np.int64)  # by note
        self.note_ids = notes["note_id"].combine_chunks()
        self.folds = folds_of(notes)[np.searchsorted(self.owners, np.arange(self.size))]
        self.tokens = Tokens(notes["text"].to_pylist())
        listed = pc.struct_field(notes["extra"].combine_chunks(), "findings")
        findings = pa.Table.from_struct_array(listed.flatten())
        findings = findings.append_column("note", pc.list_parent_indices(listed))
        self._findings = findings.sort_by([(name, "ascending") for name in _GROUPED_BY])

    @cached_property
    def counts(self) -> scipy.sparse.csr_array:
        return self.tokens.counts()

    @cached_property
    def numerals(self) -> Numerals:
        return find_numerals(self.tokens, self.language)

    def mentions(self, variable: str) -> pa.Table:
        return self._of(variable, "mention")

    def verdicts(self, variable: str) -> pa.Table:
        """A row at most for each patient."""
        return self._of(variable, "verdict")

    def note_verdicts(self, variable: str) -> pa.Table:
        """What each note gives by itself. There is none where it would only repeat the verdict."""
        return self._of(variable, "note verdict")

    def _of(self, variable: str, sort: str) -> pa.Table:
        first, size = self._runs.get((variable, sort), (0, 0))
        return self._findings.slice(first, size)

    @cached_property
    def _runs(self) -> dict[tuple[str, str], tuple[int, int]]:
        """Where each variable's findings of each sort start, and their number."""
        runs = {}
        first = 0
        for key, run in groupby(zip(*(self._findings[name].to_numpy() for name in _GROUPED_BY), strict=True)):
            size = len(list(run))
            runs[key] = first, size
            first += size
        return runs
