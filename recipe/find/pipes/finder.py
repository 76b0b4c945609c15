"""Runs a recipe's pipes on the passages of a note where they could find something."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from recipe.find.pipes.anchors import PatternAnchors, TermAnchors, Views
from recipe.find.pipes.catalogue import PIPES
from recipe.find.pipes.components import expressions_of, terms_of
from recipe.find.pipes.doubts import checked
from recipe.find.pipes.finding import PIPE_FAILED, Finding
from recipe.find.pipes.passages import Anchor, Passage, passages
from recipe.find.pipes.pipeline import Entity, shared_pipeline
from recipe.find.pipes.settings import Component, Pipe
from recipe.text.note import Note, Span

# How many characters a pipe needs before and after an anchor
_CONTEXT = {
    "condition": (250, 500),
    "score": (30, 300),
    "terminology": (10, 10),
    "tnm": (30, 200),
    "adicap": (30, 6000),
    "plain": (60, 500),
}
_TOKEN = 12  # characters, generously


class PipeFinder:
    def __init__(self, pipes: Mapping[str, Pipe]) -> None:
        """`pipes` are by the name of their search."""
        self._pipeline = shared_pipeline()
        self._users: dict[Component, dict[str, Pipe]] = defaultdict(dict)
        for search, pipe in pipes.items():
            self._users[pipe.component][search] = pipe
        self._patterns: dict[Component, PatternAnchors] = {}
        self._terms: dict[Component, TermAnchors] = {}
        for component in self._users:
            if PIPES[component.name].family == "terminology":
                self._terms[component] = TermAnchors(self._wanted_terms(component))
            else:
                self._patterns[component] = PatternAnchors(expressions_of(component, self._pipeline.pipe(component)))

    def _wanted_terms(self, component: Component) -> dict[str, list[str]]:
        [field] = PIPES[component.name].fields
        pipes = self._users[component].values()
        terms = terms_of(component.name)
        return {code: terms[code] for code in terms if any(pipe.keeps({field: code}) for pipe in pipes)}

    def find(self, note: Note) -> Iterator[Finding]:
        self._pipeline.forget_if_full()
        for passage in passages(note.tidy, self._anchors(Views(note))):
            yield from self._read(note.tidy, passage)

    def _anchors(self, views: Views) -> Iterator[Anchor]:
        for component, patterns in self._patterns.items():
            yield from (_with_context(component, span) for span in patterns.find(views))
        for component, terms in self._terms.items():
            for span, candidates in terms.find(views):
                self._pipeline.teach(component, candidates)
                yield _with_context(component, span)

    def _read(self, text: str, passage: Passage) -> Iterator[Finding]:
        words = text[passage.start : passage.end]
        doc = None
        for component, anchors in passage.anchors.items():
            try:
                doc = doc or self._pipeline.prepare(words)
                entities = self._pipeline.entities(component, doc, words)
            except MemoryError:
                raise
            except Exception:
                for search in self._users[component]:
                    yield from (Finding(search, *span, component.name, objection=PIPE_FAILED) for span in anchors)
                continue
            for entity in entities:
                placed = entity._replace(start=passage.start + entity.start, end=passage.start + entity.end)
                if _has_its_context(component, placed, anchors):
                    yield from self._findings(component, text, placed, anchors)

    def _findings(self, component: Component, text: str, entity: Entity, anchors: list[Span]) -> Iterator[Finding]:
        family = PIPES[component.name].family
        written = text[entity.start : entity.end]
        start = entity.end - len(written.lstrip())
        end = entity.start + len(written.rstrip())
        lead = _main_word(text, start, end, anchors) - start if family == "condition" else 0
        for search, pipe in self._users[component].items():
            if pipe.keeps(entity.fields):
                value = entity.fields.get(pipe.value_name, "")
                term = value if family == "terminology" else pipe.name
                yield checked(Finding(search, start, end, term, value, lead, entity.is_negated), pipe, text, anchors)


def _with_context(component: Component, span: Span) -> Anchor:
    before, after = _CONTEXT[PIPES[component.name].family]
    after = max(after, _TOKEN * dict(component.settings).get("window", 0))
    return Anchor(span[0] - before, span[1] + after, span, component)


def _has_its_context(component: Component, entity: Entity, anchors: list[Span]) -> bool:
    """Where passages overlap, one may hold a mention of the other's, cut short."""
    if PIPES[component.name].family in ("adicap", "score"):  # these mentions may leave out their anchor
        return entity.end > anchors[0][0]
    return entity.end > anchors[0][0] and entity.start < anchors[-1][1]


def _main_word(text: str, start: int, end: int, anchors: list[Span]) -> int:
    """Where the first word of the mention that holds an anchor starts."""
    place = next((anchor for anchor, _ in anchors if start <= anchor < end), start)
    while place > start and text[place - 1].isalpha():
        place -= 1
    return place
