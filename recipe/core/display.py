"""What a command has to show. The command line prints it, and a notebook draws it."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


Block = Table | str


def cell_text(cell: object) -> str:
    return f"{cell:,}" if isinstance(cell, int) else str(cell)


def rows_read(counts: Mapping[str, Mapping[str, int]]) -> Table:
    """What became of the rows of each of the site's tables."""
    rows = [(name, of["read"], of["rows"], of["set_aside"]) for name, of in counts.items() if of["read"]]
    return Table(("rows", "read", "usable", "set aside"), rows)


def to_json(blocks: Iterable[Block]) -> list[Any]:
    return [
        block if isinstance(block, str) else [list(block.header), *(list(map(cell_text, row)) for row in block.rows)]
        for block in blocks
    ]


def from_json(stored: Iterable[Any]) -> list[Block]:
    return [block if isinstance(block, str) else Table(block[0], block[1:]) for block in stored]


def as_html(title: str, blocks: Iterable[Block]) -> str:
    """Every word is escaped. The notebook's own style sheet draws the tables.

    >>> as_html("a < b", ["Done."])
    '<div class="tex2jax_ignore mathjax_ignore"><p><strong>a &lt; b</strong></p><p>Done.</p></div>'
    """
    body = "".join(map(_block_html, blocks))
    # The classes keep Jupyter from reading what lies between two $ as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore"><p><strong>{escape(title)}</strong></p>{body}</div>'


def _block_html(block: Block) -> str:
    if isinstance(block, str):
        return "".join(f"<p>{escape(line)}</p>" for line in block.splitlines() if line.strip())
    rows = "".join(_row_html("td", row) for row in block.rows)
    return f"<table><thead>{_row_html('th', block.header)}</thead><tbody>{rows}</tbody></table>" if rows else ""


def _row_html(tag: str, cells: Sequence[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell_text(cell))}</{tag}>" for cell in cells) + "</tr>"
