"""What a command has to show. Only the command line prints it."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


Block = Table | str
