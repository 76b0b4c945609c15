"""The reasons for a patient's answers, as the terminal shows them."""

from collections.abc import Iterable

from recipe.api.reason_lines import reason_lines
from recipe.cli.show import printable
from recipe.core.explanation import Reason


def show_reasons(reasons: Iterable[Reason], in_full: bool = False, with_notes: bool = True) -> None:
    for line in reason_lines(reasons, in_full, with_notes):
        print(printable(line))
