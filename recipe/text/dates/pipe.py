"""Our date finder as the edsnlp pipe `siterecipe.dates`."""

from typing import Any

from edsnlp import registry
from spacy.tokens import Doc, Span

from recipe.text.dates.finder import check_arguments, find_dates


class DatesPipe:
    """Puts dates in `doc.spans["dates"]`, each with its `FoundDate` in `span._.found_date`."""

    def __init__(
        self, nlp: Any = None, name: str = "dates", *, language: str = "fr", date_order: str | None = None
    ) -> None:
        check_arguments("", language, None, date_order)
        self.name = name
        self.language = language
        self.date_order = date_order
        if not Span.has_extension("found_date"):
            Span.set_extension("found_date", default=None)
        if not Doc.has_extension("note_datetime"):
            Doc.set_extension("note_datetime", default=None)

    def __call__(self, doc: Doc) -> Doc:
        spans = []
        for found in find_dates(doc.text, self.language, doc._.note_datetime, self.date_order):
            span = doc.char_span(found.start, found.end, label="date", alignment_mode="expand")
            if span is not None:
                span._.found_date = found
                spans.append(span)
        doc.spans["dates"] = spans
        return doc


create_component = registry.factory.register("siterecipe.dates", assigns=["doc.spans"])(DatesPipe)
