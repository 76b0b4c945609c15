"""Which column of a sampled table is which, judging by its name and its cells."""

import re
from collections import Counter
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cell_dates import parse_cell_date
from recipe_adapters.day_numbers import day_number, is_surely_days
from recipe_adapters.draft_clues import count_date_orders
from recipe_adapters.draft_tables import words

_ID = r"(id|ident\w*|num\w*|no|n|nr|key|number)"
_PATIENT = r"(person|patient|pat|subject|sujet)"
_NOTE = r"(note|doc|document|report|cr|compte rendu|courrier|row)"
# For each field, the surest names come first.
_NAMES = {
    "person_id": [
        rf"^({_PATIENT} ?{_ID}|{_ID} ?(du )?{_PATIENT})$",
        r"\b(ipp|nip|mrn)\b",
        rf"^{_PATIENT}$",
        rf"^(?!.*\b({_NOTE}|visit|sejour|encounter|event|acte|concept)\b)(\w+ )?id$",
    ],
    "note_id": [rf"^({_NOTE} ?{_ID}|{_ID} ?(du )?{_NOTE})$", rf"^{_NOTE}$"],
    "text": [r"^(note )?texte?$", r"\b(texte?|txt|body|contenu|content|narrative)\b"],
    "note_date": [r"^note date$", rf"\b{_NOTE}\b|redig|redac|written|chart|creat", r"recv|receiv|recu", r"\brpt\b"],
    "note_type": [rf"^({_NOTE} ?type|type ?(de |du )?{_NOTE})$", r"^(type|category|categorie)$"],
    "part": [
        r"^(note )?(line|ligne|part|partie|seq|sequence|segment|chunk)( (no|num\w*|nbr|id|n))?$",
        r"\b(line|ligne|seq)\b",
    ],
    "version": [r"^(version|revision|rev)$", r"\b(version|revision|rev|vers)\b", r"\bcontact (num|serial|date real)"],
    "event_type": [r"^event ?type$", r"\btype\b|^(event|evenement)$"],
    "code": [r"^code$", r"\b(code|ccam|icd|cim|cpt)\b"],
    "birth_date": [r"birth|naiss|\b(dob|ddn|born)\b|^ne ?e? le$"],
    "sex": [r"^(sexe?|gender)$"],
}
_EVENT_TYPES = {
    "biopsy": r"biops",
    "surgery": r"surg|chirurg|operat",
    "vaccination": r"vax|vacc",
    "onset": r"onset",
    "death": r"death|died|deces",
}
_PROSE_CHARACTERS = 60
_CELLS_TRIED = 100


@dataclass(frozen=True)
class SampledTable:
    columns: dict[str, pa.Array]

    def named(self, field: str, among: list[str] | None = None) -> str | None:
        """The column whose name says that it is `field`; none when two are as likely."""
        for pattern in _NAMES[field]:
            if fits := [name for name in (self.columns if among is None else among) if re.search(pattern, words(name))]:
                return fits[0] if len(fits) == 1 else None
        return None

    def prose(self) -> list[str]:
        """The columns that could be a note's text."""
        return [
            name
            for name, cells in self.columns.items()
            if (pc.mean(pc.utf8_length(cells)).as_py() or 0) >= _PROSE_CHARACTERS
            or re.search(_NAMES["text"][1], words(name))
        ]

    def dates(self) -> list[str]:
        return [name for name, cells in self.columns.items() if _holds_dates(name, cells)]

    def is_unique(self, name: str) -> bool:
        cells = self.columns[name].drop_null()
        return len(cells.unique()) == len(cells)

    def count_distinct(self, *names: str) -> int:
        return len(set(zip(*(self.columns[name].to_pylist() for name in names), strict=True)))

    def holds_ranks(self, name: str) -> bool:
        return not pc.match_substring_regex(self.columns[name], r"^\d+(\.0)?$").false_count

    def date_orders(self, names: list[str]) -> Counter[str]:
        return sum((Counter(count_date_orders(self.columns[name])) for name in names), Counter())


def event_type_in(name: str) -> str | None:
    """The event that a column's or a file's name speaks of."""
    fits = [event for event, pattern in _EVENT_TYPES.items() if re.search(pattern, words(name))]
    return fits[0] if len(fits) == 1 else None


def _holds_dates(name: str, cells: pa.Array) -> bool:
    tried = cells.drop_null()[:_CELLS_TRIED].to_pylist()
    # A bare number is as likely an id as a year or a spreadsheet's date.
    says_date = re.search(r"date|\bdt\b", words(name))
    dates = [
        cell
        for cell in tried
        if (says_date or not re.fullmatch(r"\d+([.,]\d+)?", cell))
        and (parse_cell_date(cell, "dmy", None) or parse_cell_date(cell, "mdy", None) or _is_day_number(cell))
    ]
    return len(dates) > 0.8 * len(tried)


def _is_day_number(cell: str) -> bool:
    return is_surely_days(day_number(cell) or 0)
