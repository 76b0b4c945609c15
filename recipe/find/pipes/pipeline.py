"""One edsnlp pipeline for all the pipes of a process, whose memory stays bounded."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import edsnlp
from loguru import logger

from recipe.find.pipes.catalogue import PIPES
from recipe.find.pipes.components import FOUND, build
from recipe.find.pipes.fields import fields_of, is_denied
from recipe.find.pipes.settings import Component

_MOST_STRINGS = 200_000
# By default any line is skipped that starts so, or with "Profil" or "Profession", however much it then says.
_SIGNATURE = r"(?mi)^(?:dr|pr|professeur)\b.{0,40}$"


class Entity(NamedTuple):
    start: int
    end: int
    fields: dict[str, str]
    is_negated: bool  # by the pipe itself, as in "tabac : 0"


class Pipeline:
    def __init__(self) -> None:
        logger.disable("edsnlp")  # its messages quote the text
        self._start()

    def _start(self) -> None:
        self._nlp = edsnlp.blank("eds")
        self._nlp.add_pipe("eds.normalizer", config={"pollution": {"doctors": _SIGNATURE}})
        self._nlp.add_pipe("eds.sentences")
        self._steps = [step for _, step in self._nlp.pipeline]
        self._pipes: dict[Component, Any] = {}
        self._taught: set[tuple[Component, str, str]] = set()

    def forget_if_full(self) -> None:
        """spaCy's vocabulary keeps every word that it has seen, and only a new one frees them."""
        if len(self._nlp.vocab.strings) > _MOST_STRINGS:
            self._start()

    def pipe(self, component: Component) -> Any:
        if component not in self._pipes:
            self._pipes[component] = build(component, self._nlp)
        return self._pipes[component]

    def teach(self, component: Component, terms: Iterable[tuple[str, str]]) -> None:
        """A terminology gets each code and term when a note first seems to hold it: all CIM-10 would take a minute."""
        for code, term in terms:
            if (component, code, term) not in self._taught:
                self._taught.add((component, code, term))
                self.pipe(component).phrase_matcher.add(code, [self.prepare(term)])

    def prepare(self, text: str) -> Any:
        """A document for any number of pipes."""
        doc = self._nlp.make_doc(text)
        if len(doc) and doc[-1].idx + len(doc[-1].text_with_ws) != len(text):
            raise ValueError("the tokenizer lost a character, so offsets would be wrong")
        for step in self._steps:
            doc = step(doc)
        return doc

    def entities(self, component: Component, doc: Any, text: str) -> list[Entity]:
        """Leaves the document as it was, so that no pipe sees another's attributes."""
        pipe = self.pipe(component)
        is_condition = PIPES[component.name].family == "condition"
        attributes = dict(doc.user_data)
        try:
            return [
                Entity(
                    span.start_char,
                    span.end_char,
                    fields_of(component.name, pipe, span, text),
                    is_negated=is_condition and is_denied(span),
                )
                for span in pipe(doc).spans[FOUND]
            ]
        finally:
            doc.spans.pop(FOUND, None)
            doc.user_data = attributes


@cache
def shared_pipeline() -> Pipeline:
    return Pipeline()
