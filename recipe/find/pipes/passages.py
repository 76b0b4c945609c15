"""The stretches of a note that edsnlp reads: each anchor, with the context that its pipe looks at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from recipe.find.pipes.settings import Component
from recipe.text.note import Span

_LONGEST = 20_000  # characters. Some of edsnlp's steps are quadratic
_TO_AN_EDGE = 200


class Anchor(NamedTuple):
    start: int  # of its context
    end: int
    span: Span
    component: Component


@dataclass
class Passage:
    start: int
    end: int
    anchors: dict[Component, list[Span]] = field(default_factory=lambda: defaultdict(list))


def passages(text: str, anchors: Iterable[Anchor]) -> Iterator[Passage]:
    """Contexts that touch are joined. Two passages overlap only where one would be too long."""
    passage = None
    for anchor in sorted(anchors):
        if passage and (anchor.start > passage.end or anchor.end > passage.start + _LONGEST):
            yield _between_words(text, passage)
            passage = None
        passage = passage or Passage(max(anchor.start, 0), anchor.end)
        passage.end = max(passage.end, anchor.end)
        passage.anchors[anchor.component].append(anchor.span)
    if passage:
        yield _between_words(text, passage)


def _between_words(text: str, passage: Passage) -> Passage:
    """It starts with a line or with a space, since edsnlp skips some lines for their first word."""
    earliest = max(passage.start - _TO_AN_EDGE, 0)
    line_break = text.rfind("\n", earliest, passage.start)
    if line_break >= 0 or earliest == 0:
        start = line_break + 1
    else:
        start = max(text.rfind(" ", earliest, passage.start), earliest)
    latest = min(passage.end + _TO_AN_EDGE, len(text))
    space = text.find(" ", passage.end, latest)
    return Passage(start, latest if space < 0 else space, passage.anchors)
