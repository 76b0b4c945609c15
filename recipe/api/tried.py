"""What `recipe try` gives: a text with its mentions, and the answers with their reasons."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from recipe.core.explanation import Evidence, Reason


class Stretch(NamedTuple):
    """A piece of the text. Where mentions overlap, it counts if one of them does."""

    text: str
    counts: bool | None  # None outside any mention
    questions: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Tried:
    recipe: str
    language: str
    note_date: str
    text: str  # as it was read, without any markup. The mentions' offsets are in it
    answers: dict[str, str | list[str] | None]  # a list for an event, and None where there is no answer
    needs_model: list[str]  # the questions whose answer here is not the one that a trained model gives
    reasons: list[Reason]
    remarks: list[str]  # about the patient, such as the step at which they leave a study
    used: dict[str, "Tried"]  # the recipes that a study uses
    warnings: list[str]

    @property
    def mentions(self) -> list[tuple[str, Evidence]]:
        """Each with its question, in the order of the text."""
        finders = self.used.values() or [self]
        found = [pair for each in finders for reason in each.reasons for pair in mentions_in(reason)]
        return sorted(dict.fromkeys(found), key=lambda pair: pair[1].place)

    def stretches(self) -> Iterator[Stretch]:
        """The whole text, cut where a mention starts or ends."""
        mentions = self.mentions
        cuts = sorted({0, len(self.text), *(at for _, mention in mentions for at in (mention.start, mention.end))})
        number_at = {cut: number for number, cut in enumerate(cuts)}
        over: list[list[tuple[str, Evidence]]] = [[] for _ in cuts[1:]]
        for name, mention in mentions:
            for number in range(number_at[mention.start], number_at[mention.end]):
                over[number].append((name, mention))
        pieces = [
            Stretch(self.text[start:end], _counts(here), tuple(name for name, _ in here))
            for (start, end), here in zip(pairwise(cuts), over, strict=True)
        ]
        for counts, run in groupby(pieces, key=lambda piece: piece.counts):
            joined = list(run)
            names = dict.fromkeys(name for piece in joined for name in piece.questions)
            yield Stretch("".join(piece.text for piece in joined), counts, tuple(names))

    def answer_in_words(self, question: str) -> str:
        answer = self.answers.get(question)
        words = ", ".join(answer) if isinstance(answer, list) else answer
        if question in self.needs_model:
            return f"{words} without a model" if words else "needs a model"
        return words or "not stated"

    def to_dict(self) -> dict[str, Any]:
        mentions = [{"question": name, **asdict(mention)} for name, mention in self.mentions]
        return asdict(self) | {"mentions": mentions}

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {self.answer_in_words(name)}" for name in self.answers)

    def _repr_html_(self) -> str:
        from jinja2 import Template

        page = Template(Path(__file__).with_name("tried.html").read_text(encoding="utf-8"), autoescape=True)
        return str(page.render(tried=self, mentions_in=mentions_in))


def mentions_in(reason: Reason) -> list[tuple[str, Evidence]]:
    """Those of a question and of its parts, with a model's evidence."""
    found = []
    for part in reason.with_parts():
        chosen = [answer.evidence for answer in part.answers if answer.evidence and part.is_learned]
        found += [(part.question, mention) for mention in dict.fromkeys([*part.mentions, *chosen])]
    return found


def _counts(mentions: list[tuple[str, Evidence]]) -> bool | None:
    return any(not mention.set_aside for _, mention in mentions) if mentions else None
