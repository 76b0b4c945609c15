"""What HL7 v2 and CDA have in common."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

_TIME = re.compile(r"(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:\.\d+)?([+-]\d{4})?")


@dataclass(frozen=True)
class ClinicalNote:
    """One version of a note. A version without text withdraws the note."""

    person_id: str
    note_id: str
    version: str
    note_date: str = ""
    type_codes: Sequence[str] = ()  # the main code, then its other spellings
    text: str | None = None


Decoder = Callable[[str | bytes], str]
"""Gives the text of what a message or a document carries, which can be in any format."""


def iso_time(written: str) -> str:
    """HL7's time in ISO, at the precision written. Any other text is left for the date reader to judge.

    >>> iso_time("202003"), iso_time("2020031223+0100")
    ('2020-03', '2020-03-12T23:00:00+0100')
    """
    time = _TIME.fullmatch(written)
    if time is None:
        return written
    year, month, day, hour, minute, second, zone = time.groups("")
    date = "-".join(filter(None, (year, month, day)))
    return f"{date}T{hour}:{minute or '00'}:{second or '00'}{zone}" if hour else date


def code_spellings(code: str, name: str, system: str) -> list[str]:
    return [spelling for spelling in (code, name, code and system and f"{system}|{code}") if spelling]
