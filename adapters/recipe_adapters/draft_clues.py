"""What text shows of its language and its date order. Used to draft a site file, and to check one."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# Words that are common in one language only. "other" is Spanish, Italian, Portuguese, German and Dutch.
_COMMON_WORDS = {
    "fr": "le les des du et est une dans pour avec sur pas au aux à été elle qui sans après depuis cette",
    "en": "the and of with was is to for she he her his had has were at after from this that not",
    "other": "el los las con por una che della nel com não uma und der mit wurde ist bei het een van werd",
}
_FEWEST_WORDS = 3
_DAY, _MONTH = r"(1[3-9]|2\d|3[01])", r"(0?[1-9]|1[0-2])"
_NUMERIC_DATE = r"(^|[^\d/.-]){0}(/{1}/(\d\d|(19|20)\d\d)|[.-]{1}[.-](19|20)\d\d)($|[^\d/])"
_ONLY_VALID_AS = {"dmy": _NUMERIC_DATE.format(_DAY, _MONTH), "mdy": _NUMERIC_DATE.format(_MONTH, _DAY)}


def count_languages(texts: pa.Array) -> dict[str, int]:
    """How many texts are clearly in each language. Short or mixed ones count for none."""
    split = pc.ascii_split_whitespace(pc.ascii_lower(texts))
    words, owners = split.flatten(), pc.list_parent_indices(split)
    hits = {
        language: np.bincount(owners.filter(pc.is_in(words, pa.array(common.split()))), minlength=len(texts))
        for language, common in _COMMON_WORDS.items()
    }
    total = sum(hits.values())
    return {language: int(((own >= _FEWEST_WORDS) & (own > 0.75 * total)).sum()) for language, own in hits.items()}


def count_date_orders(texts: pa.Array) -> dict[str, int]:
    """How many texts hold a date that is valid in one order only, such as 25/03/2020."""
    return {order: pc.match_substring_regex(texts, pattern).true_count for order, pattern in _ONLY_VALID_AS.items()}
