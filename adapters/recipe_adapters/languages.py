"""Which language a note is in, judging by its commonest words."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

NAMES = {"fr": "French", "en": "English", "other": "a language other than French or English"}
OTHER_SUPPORTED = {"fr": "en", "en": "fr"}

# The words that change what a short note means. One of them is enough when nothing speaks for another language.
_CUES = {
    "fr": r"pas d[eu]|pas d['’]\S+|sans \pL{3,}|ni \pL{3,}|aucune?|absence de|absence d['’]\S+"
    r"|n['’](?:a|est|y)|jamais"
    r"|mère|père|éliminée?s?|écartée?s?|exclue?s?|négati(?:f|ve)s?|: (?:non|oui)"
    r"|suspicion de|suspicion d['’]\S+|ant[ée]c[ée]dents? (?:de|d['’]\S+|familiaux)",
    "en": r"no [a-z]{3,}|not|without|denies|denied|never|negative for|ruled? out|excluded|free of|absence of"
    r"|mother|father|history of|\S+: (?:no|yes|none)",
    "other": "sin evidencia|keine?|nessuna?|não|geen",
}
# Common words that the other languages do not use. "other" is Spanish, Italian, Portuguese, German and Dutch.
_WORDS = {
    "fr": r"le|les|des|du|de l['’]\S+|la|est|une|dans|pour|avec|sur|au|aux|à|été|elle|qui|après|depuis|cette|chez",
    "en": "the|and|of|with|was|is|to|for|she|he|her|his|had|has|were|at|after|from|this|that",
    "other": "el|los|las|con|por|una|che|della|nel|com|uma|und|der|mit|wurde|ist|bei|het|een|van|werd",
}
_FRENCH_ACCENT = "[éèêàçù]"
_CLEAR_SHARE = 0.75
_FEWEST_SIGNS = 3
_MOST_CHARACTERS = 20_000


def is_in_other_language(texts: pa.Array, language: str) -> pa.Array:
    """Which notes are clearly in the supported language that is not `language`. Mixed ones are not.

    >>> is_in_other_language(pa.array(["No stroke.", "Pas d'AVC.", "HbA1c 7 %"]), "fr").to_pylist()
    [True, False, False]
    """
    return pa.array(is_in(texts, OTHER_SUPPORTED[language], expected=language))


def is_in(texts: pa.Array, language: str, expected: str) -> np.ndarray:
    """Which notes are clearly in `language`, at a site where nearly all are in `expected`."""
    # Counting words is slow, so two quick looks clear nearly every note first.
    two_signs = f"{_signs(expected)}(?s:.*){_signs(expected)}"
    is_suspect = ~_matches_in_middle(texts, two_signs)
    enough_signs = f"{_whole_words(_CUES[language])}|{_signs(language)}(?s:.*){_signs(language)}"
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
    signs = {language: pc.count_substring_regex(texts, _signs(language)).to_numpy() for language in _WORDS}
    total = sum(signs.values())
    has_accent = _as_flags(pc.match_substring_regex(texts, _FRENCH_ACCENT))
    verdicts = {}
    for language, count in signs.items():
        by_number = (count >= _FEWEST_SIGNS) & (count > _CLEAR_SHARE * total)
        has_cue = _as_flags(pc.match_substring_regex(texts, _whole_words(_CUES[language])))
        is_unopposed = (count == total) & (~has_accent | (language == "fr"))
        verdicts[language] = by_number | (has_cue & is_unopposed)
    return verdicts


def _signs(language: str) -> str:
    return _whole_words(f"{_CUES[language]}|{_WORDS[language]}")


def _whole_words(words: str) -> str:
    """RE2's word boundary knows only ASCII, and would find "not" in "noté"."""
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
