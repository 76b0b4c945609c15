"""A site's misspellings of a recipe's words. They match by default, so a doubtful one is left out.

Without a dictionary, the best sign of a slip is the kind of edit and the length of the word: long words seldom lie
one letter apart. Word vectors judge only the spellings that are frequent enough to have a meaningful one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.process import extract

from recipe.core.language import language_for
from recipe.core.wording.words import WordForms
from recipe.text.vectors import Vectors, word_sentences

LEAST_CORPUS = 50_000  # words; in fewer, real words are as rare as slips
_TIMES_RARER = 10
_SAME_START = 2  # letters: micro and macro, afferent and efferent, abduction and adduction

# The shortest word in which each kind of edit is taken for a slip.
SWAPPED = 7
_DOUBLED = 8
_OTHER_EDIT = 9
# An ending adds length and no safety: scarring and scaring, infection and inflection.
_DOUBLED_STEM = 5
_OTHER_EDIT_STEM = 8
_ALIKE = ("aeiouy", "sz", "ck", "mn")

LEAST_FOR_VECTOR = 10  # occurrences
_AMONG = 5000
_NEAREST_SHARE = 0.04  # the nearest 200 words, or fewer in a small vocabulary


def find_misspellings(texts: Sequence[str], words: set[str], language: str, seed: int) -> dict[str, list[str]]:
    """For each of the folded `words` that has any, its misspellings in `texts`, the most frequent first."""
    wanted = {word for word in words if len(word) >= SWAPPED and word.isalpha()}
    sentences = word_sentences(texts) if wanted else []
    counts = Counter(chain.from_iterable(sentences))
    if counts.total() < LEAST_CORPUS:
        return {}
    pairs = [pair for pair in likely_slips(wanted, counts, language) if pair[1] not in words]
    if any(counts[slip] >= LEAST_FOR_VECTOR for _, slip in pairs):
        vectors = Vectors(sentences, seed, min_count=LEAST_FOR_VECTOR, size=32, window=3)
        nearest = _NEAREST_SHARE * min(_AMONG, len(vectors.words))
        pairs = [pair for pair in pairs if pair[1] not in vectors or vectors.rank(*pair, _AMONG) < nearest]
    slips: dict[str, list[str]] = {}
    for word, slip in sorted(pairs, key=lambda pair: (pair[0], -counts[pair[1]], pair[1])):
        slips.setdefault(word, []).append(slip)
    return slips


def likely_slips(words: set[str], counts: Counter[str], language: str) -> Iterator[tuple[str, str]]:
    forms = language_for(language).words
    by_start = defaultdict(list)
    for word in filter(str.isalpha, counts):
        by_start[word[:_SAME_START]].append(word)

    def one_edit_from(word: str) -> list[str]:
        near = extract(word, by_start[word[:_SAME_START]], scorer=OSA.distance, score_cutoff=1, limit=None)
        return [other for other, _, _ in near if other != word]

    for word in words:
        for other in one_edit_from(word) if counts[word] >= _TIMES_RARER else ():
            is_slip = counts[other] * _TIMES_RARER <= counts[word] and _is_slip(word, other, forms)
            if is_slip and max(one_edit_from(other), key=counts.__getitem__) == word:  # and not of a commoner word
                yield word, other


def _is_slip(word: str, other: str, forms: WordForms) -> bool:
    """Whether `other`, which is one edit from `word`, is no other real word."""
    if word[-forms.inflected_letters :] != other[-forms.inflected_letters :]:
        return False
    for pair in forms.lookalikes:
        one, two = pair.split("/")
        if word.replace(one, two) == other or other.replace(one, two) == word:
            return False
    at = Prefix.similarity(word, other)
    longer = max(word, other, key=len)
    if len(word) == len(other) and word[at + 1 :] != other[at + 1 :]:
        return True  # two letters are swapped
    if len(word) != len(other) and longer[at] == longer[at - 1]:
        return len(word) >= _DOUBLED and len(_stem(longer, forms)) > _DOUBLED_STEM
    if len(word) < _OTHER_EDIT or len(_stem(word, forms)) < _OTHER_EDIT_STEM:
        return False
    return len(word) != len(other) or any(word[at] in alike and other[at] in alike for alike in _ALIKE)


def _stem(word: str, forms: WordForms) -> str:
    return re.sub(f"(?:{forms.suffixes})$", "", word)
