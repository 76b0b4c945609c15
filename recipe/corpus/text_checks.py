"""Garbled accents, the wrong language and the wrong date order, seen in a sample of each source's notes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.draft_clues import count_date_orders
from recipe_adapters.installed_languages import export_language, export_languages
from recipe_adapters.languages import UNSUPPORTED, is_in
from recipe_adapters.problems import Problem, Severity

_NOTES_PER_BATCH = 200
_CHARACTERS_PER_NOTE = 1500
_EVERY_BATCH_UNTIL = 100  # of one source; a large one needs no more
_THEN_ONE_IN = 10
_ERROR_SHARE = 0.25
_WARNING_SHARE = 0.05
_FEW_NOTES = 10
_MOST = 0.75
_NEARLY_ALL = 0.9
_GARBLED = [
    r"[ÃÂ][\x{80}-\x{bf}€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|â(€|\x{80})|[√├][©®¿†]",  # UTF-8, read as a one-byte encoding
    r"[a-z][‚ŽÚÈ][a-z]",  # é, between the encodings of Windows, DOS and the Mac
    r"\x{fffd}|ï¿½|\?[a-z]{1,3}\?[a-z]{0,2} [a-z]",  # replaced for good
]


class TextChecks:
    def __init__(self, language: str) -> None:
        self._language = language
        months = [name for each in export_languages() for name in each.month_names.split() if not name.isascii()]
        self._garbled = "|".join([*_GARBLED, *(re.sub("[^a-z]", r"\\?", name) for name in months)])  # f?vrier
        self.tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._batches: Counter[tuple[str, str]] = Counter()

    def look_at(self, notes: pa.RecordBatch, place: str) -> None:
        """`notes` come from one source, which `place` names."""
        if not len(notes):
            return
        source = place, notes["date_order"][0].as_py()
        self._batches[source] += 1
        if self._batches[source] > _EVERY_BATCH_UNTIL and self._batches[source] % _THEN_ONE_IN:
            return
        # Drawn at random, since a fixed stride can fall in step with the order of an export.
        rows = np.random.default_rng(0).choice(len(notes), min(len(notes), _NOTES_PER_BATCH), replace=False)
        texts = pc.utf8_slice_codeunits(notes["text"].take(rows), 0, _CHARACTERS_PER_NOTE)
        tally = self.tallies[source]
        tally.update(notes=len(texts), garbled=pc.match_substring_regex(texts, self._garbled).true_count)
        tally.update(count_date_orders(texts), other=int(is_in(texts, UNSUPPORTED, self._language).sum()))

    def problems(self) -> Iterator[Problem]:
        for (place, order), tally in self.tallies.items():
            yield from self._accents(place, tally)
            yield from self._wrong_language(place, tally)
            yield from _wrong_order(place, tally, order)

    def _accents(self, place: str, tally: Counter[str]) -> Iterator[Problem]:
        if severity := _severity(tally["garbled"], tally["notes"], warning_share=0.01):
            message = (
                f"accents are garbled in {tally['garbled']:,} of {tally['notes']:,} notes looked at, which hides "
                "month names and cues. Check the source's `encoding`; if the file itself is garbled, export it "
                "again as UTF-8."
            )
            needs_accents = bool(export_language(self._language).accents)
            yield Problem("garbled-accents", severity if needs_accents else "warning", place, message)

    def _wrong_language(self, place: str, tally: Counter[str]) -> Iterator[Problem]:
        """Notes in another installed language are dealt with one by one, as they are read."""
        if severity := _severity(tally["other"], tally["notes"], warning_share=0.01):
            installed = " or ".join(language.name for language in export_languages())
            message = (
                f"{tally['other']:,} of {tally['notes']:,} notes looked at are in a language other than {installed}, "
                "so their dates and negations would be missed. Leave them out, or install their language."
            )
            yield Problem("wrong-language", severity, place, message)


def wrong_site_language(other_languages: Counter[str], notes: int) -> Iterator[Problem]:
    """Reading most notes in another language is a slip in the site file."""
    for code, count in other_languages.items():
        if count >= _FEW_NOTES and count >= _MOST * notes:
            message = f"{count:,} of {notes:,} notes are in {export_language(code).name}. Set `language: {code}`."
            yield Problem("wrong-language", "error", "language", message)


def _wrong_order(place: str, tally: Counter[str], order: str) -> Iterator[Problem]:
    other = "mdy" if order == "dmy" else "dmy"
    if severity := _severity(tally[other], tally[other] + tally[order]):
        message = (
            f"day and month look swapped in the text: date_order is {order}, and {tally[other]:,} of the notes looked "
            f"at write a date that is valid only as {other}, against {tally[order]:,} as {order}. "
            f"If that is how they are written, set this source's `date_order: {other}`."
        )
        yield Problem("swapped-text-dates", severity, place, message)


def _severity(odd: int, among: int, warning_share: float = _WARNING_SHARE) -> Severity | None:
    """A few odd notes are no error, unless they are nearly all there is."""
    if (odd >= _FEW_NOTES and odd >= _ERROR_SHARE * among) or (odd >= 3 and odd >= _NEARLY_ALL * among):
        return "error"
    return "warning" if odd and odd >= warning_share * among else None
