"""What the command line and the model's card say of the learned variables."""

from collections.abc import Mapping
from typing import Any

from recipe.core.display import Block, Table

_HEADER = ("learned", "labels", "accuracy", "coverage", "rules' accuracy", "rules' coverage")
_SHARES = ("accuracy", "coverage", "rules_accuracy", "rules_coverage")
_HELD_OUT = (
    "Measured where the model was trained, on labelled patients that it had not seen. They also set its thresholds."
)
_UNMEASURED = (
    "* Agreement with a noisy source or with a review's hard cases, which is not accuracy. "
    "Where the rules outweigh that source, the label is their own value."
)
_USUAL_VALUES = "`variables.json` counts the known values that several patients share."


def learned_table(learned: Mapping[str, Any]) -> Table:
    return Table(_HEADER, _rows(learned))


def show_learned(learned: Mapping[str, Any]) -> list[Block]:
    return [learned_table(learned), *_caveats(learned)] if learned else []


def describe_learned(learned: Mapping[str, Any]) -> str:
    """In Markdown."""
    if not learned:
        return ""
    rows = [_HEADER, ["---"] * len(_HEADER), *_rows(learned)]
    table = "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows)
    paragraphs = [caveat.replace("*", r"\*") for caveat in _caveats(learned)]
    return "\n\n".join(["\n## Learned variables", table, *paragraphs, _USUAL_VALUES]) + "\n"


def _rows(learned: Mapping[str, Any]) -> list[list[str]]:
    rows = []
    for name, figures in learned.items():
        shares = ["-" if figures[key] is None else f"{figures[key]:.1%}" for key in _SHARES]
        rows.append([name if figures["is_measured"] else f"{name} *", f"{figures['labels']:,}", *shares])
    return rows


def _caveats(learned: Mapping[str, Any]) -> list[str]:
    are_measured = all(figures["is_measured"] for figures in learned.values())
    return [_HELD_OUT] if are_measured else [_HELD_OUT, _UNMEASURED]
