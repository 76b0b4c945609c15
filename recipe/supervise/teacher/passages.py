"""The passages of one patient's notes that bear most on a question, within a number of characters."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from recipe.core.question import Question
from recipe.supervise.teacher.cues import CueFinder

# Up to 300 characters, cut after a sentence or a line if there is one, or else between words.
_PIECE = re.compile(r".{1,300}\Z|.{60,300}(?:[.;!?]\s|\n)|.{60,300}\s|.{1,300}", re.DOTALL)
_NUMERAL = re.compile(r"\d")
_PIECE_COST = 25  # characters of heading or of ellipsis
_CANDIDATE_COST = 20  # and those of listing a value, beside its words


class Candidate(NamedTuple):
    start: int
    end: int
    value: str


@dataclass(frozen=True, eq=False)
class Note:
    note_id: str
    note_date: date | None
    text: str = field(repr=False)
    candidates: Sequence[Candidate] = ()


class Passage(NamedTuple):
    note: Note
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.note.text[self.start : self.end]

    @property
    def candidates(self) -> list[Candidate]:
        return [candidate for candidate in self.note.candidates if self.start <= candidate.start < self.end]

    @property
    def cost(self) -> int:
        listing = sum(_CANDIDATE_COST + end - start for start, end, _ in self.candidates)
        return self.end - self.start + _PIECE_COST + listing


class PassageChooser:
    def __init__(self, question: Question, cue_weights: Mapping[str, int]) -> None:
        self._question = question
        self._weights = cue_weights
        self._find_cues = CueFinder(list(cue_weights))

    def __call__(self, notes: Sequence[Note], characters: int) -> list[Passage]:
        """In the order of `notes`, which is that of time. A record that fits is sent whole."""
        whole = [Passage(note, 0, len(note.text)) for note in notes]
        if sum(passage.cost for passage in whole) <= characters:
            return whole
        scored = [pair for note in notes for pair in self._scored_pieces(note)]
        chosen = []
        copies = set()
        for place in sorted(range(len(scored)), key=lambda place: (scored[place][0], place), reverse=True):
            piece = scored[place][1]
            content = " ".join(piece.text.split()), *(candidate.value for candidate in piece.candidates)
            if content not in copies and piece.cost <= characters:
                characters -= piece.cost
                copies.add(content)
                chosen.append(place)
        return _joined([scored[place][1] for place in sorted(chosen)])

    def _scored_pieces(self, note: Note) -> Iterator[tuple[float, Passage]]:
        """A piece gains from its neighbours, since a value often stands a line away from its name."""
        pieces = [Passage(note, *match.span()) for match in _PIECE.finditer(note.text)]
        weights = [0, *(sum(map(self._weights.__getitem__, self._find_cues(piece.text))) for piece in pieces), 0]
        for piece, before, own, after in zip(pieces, weights, weights[1:], weights[2:], strict=False):
            yield (1 + own + max(before, after) / 3) * (2 if self._may_hold_a_value(piece) else 1), piece

    def _may_hold_a_value(self, piece: Passage) -> bool:
        if self._question.typed == "number":
            return bool(_NUMERAL.search(piece.text))
        return bool(piece.candidates)


def _joined(pieces: Sequence[Passage]) -> list[Passage]:
    passages: list[Passage] = []
    for piece in pieces:
        if passages and (passages[-1].note, passages[-1].end) == (piece.note, piece.start):
            piece = piece._replace(start=passages.pop().start)
        passages.append(piece)
    return passages
