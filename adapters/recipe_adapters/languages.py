"""Which language a note is in, judging by its commonest words."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.installed_languages import ExportLanguage, export_languages

UNSUPPORTED = "other"  # in place of a code, for any language that is not installed

# By code, the cue words and the common words of the languages that turn up without being installed.
_OFTEN_MET = {
    "es": ("sin evidencia", "el|los|las|con|por|una"),
    "it": ("nessuna?", "che|della|nel|con|una"),
    "pt": ("não", "com|uma|por"),
    "de": ("keine?", "und|der|mit|wurde|ist|bei"),
    "nl": ("geen", "het|een|van|werd"),
}
_CLEAR_SHARE = 0.75
_FEWEST_SIGNS = 3
_MOST_CHARACTERS = 20_000
_NO_MATCH = r"[^\s\S]"


@cache
def _languages() -> dict[str, ExportLanguage]:
    """By code, those that a note can be told to be in."""
    installed = {language.code: language for language in export_languages()}
    missing = [words for code, words in _OFTEN_MET.items() if code not in installed]
    unsupported = ExportLanguage(
        code=UNSUPPORTED,
        name="",
        cue_words="|".join(cues for cues, _ in missing),
        common_words="|".join(common for _, common in missing),
    )
    return installed | {UNSUPPORTED: unsupported}


def other_languages(texts: pa.Array, expected: str) -> dict[str, pa.Array]:
    """For each installed language but the `expected` one, which notes are clearly in it. Mixed ones are in none.

    >>> other_languages(pa.array(["No stroke.", "Pas d'AVC.", "HbA1c 7 %"]), "fr")["en"].to_pylist()
    [True, False, False]
    """
    others = [code for code in _languages() if code not in (expected, UNSUPPORTED)]
    return {code: pa.array(is_in(texts, code, expected)) for code in others}


def note_languages(texts: pa.Array, expected: str) -> pa.Array:
    """The code of the language that each note is read in."""
    codes = pa.repeat(expected, len(texts))
    for code, is_other in other_languages(texts, expected).items():
        codes = pc.if_else(is_other, code, codes)
    return codes


def is_in(texts: pa.Array, language: str, expected: str) -> np.ndarray:
    """Which notes are clearly in `language`, at a site where nearly all are in `expected`."""
    # Counting words is slow, so two quick looks clear nearly every note first.
    two_signs = f"{_signs(expected)}(?s:.*){_signs(expected)}"
    is_suspect = ~_matches_in_middle(texts, two_signs)
    enough_signs = f"{_cues(language)}|{_signs(language)}(?s:.*){_signs(language)}"
    is_suspect[is_suspect] = _as_flags(pc.match_substring_regex(texts.filter(is_suspect), enough_signs))
    if is_suspect.any():
        is_suspect[is_suspect] = _clearly_in(texts.filter(is_suspect))[language]
    return is_suspect


def count_languages(texts: pa.Array) -> dict[str, int]:
    """How many texts are clearly in each language."""
    return {language: int(flags.sum()) for language, flags in _clearly_in(texts).items()}


def _clearly_in(texts: pa.Array) -> dict[str, np.ndarray]:
    texts = pc.utf8_slice_codeunits(texts.fill_null(""), 0, _MOST_CHARACTERS)
    texts = pc.replace_substring(texts, " ", "  ")  # a match takes the space on each side, which the next one needs
    signs = {code: pc.count_substring_regex(texts, _signs(code)).to_numpy() for code in _languages()}
    total = sum(signs.values())
    accents = {accent for language in _languages().values() for accent in language.accents}
    verdicts = {}
    for code, count in signs.items():
        by_number = (count >= _FEWEST_SIGNS) & (count > _CLEAR_SHARE * total)
        has_cue = _as_flags(pc.match_substring_regex(texts, _cues(code)))
        foreign_accents = "|".join(sorted(accents - set(_languages()[code].accents))) or _NO_MATCH
        is_unopposed = (count == total) & ~_as_flags(pc.match_substring_regex(texts, foreign_accents))
        verdicts[code] = by_number | (has_cue & is_unopposed)
    return verdicts


def _cues(code: str) -> str:
    return _whole_words(_languages()[code].cue_words)


def _signs(code: str) -> str:
    return _whole_words(_languages()[code].cue_words, _languages()[code].common_words)


def _whole_words(*patterns: str) -> str:
    """RE2's word boundary knows only ASCII, and would find "not" in "noté"."""
    words = "|".join(filter(None, patterns)) or _NO_MATCH
    return rf"(?i)(?:^|\s)(?:{words.replace(' ', ' +')})(?:$|[\s.,;])"


def _matches_in_middle(texts: pa.Array, pattern: str) -> np.ndarray:
    """Looks in the middle third of each text, uncopied: a letterhead or a footer can be in another language."""
    offsets = np.frombuffer(texts.buffers()[1], np.int32, len(texts) + 1, 4 * texts.offset)
    starts, ends = offsets[:-1], offsets[1:]
    third = (ends - starts) // 3
    # The stretches between the middles are marked null, which the search then skips.
    edges = np.append(np.column_stack([starts + third, ends - third]).ravel(), offsets[-1]).astype(np.int32)
    is_middle = np.packbits(np.tile([True, False], len(texts)), bitorder="little")
    buffers = [pa.py_buffer(is_middle), pa.py_buffer(edges), texts.buffers()[2]]
    stretches = pa.Array.from_buffers(pa.string(), 2 * len(texts), buffers)
    return _as_flags(pc.match_substring_regex(stretches, pattern))[::2]


def _as_flags(matches: pa.Array) -> np.ndarray:
    return np.array(matches.fill_null(False).to_numpy(zero_copy_only=False), dtype=bool)
