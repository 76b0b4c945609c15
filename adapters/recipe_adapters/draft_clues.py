"""What text shows of its date order. Used to draft a site file, and to check one."""

import pyarrow as pa
import pyarrow.compute as pc

_DAY, _MONTH = r"(1[3-9]|2\d|3[01])", r"(0?[1-9]|1[0-2])"
_NUMERIC_DATE = r"(^|[^\d/.-]){0}(/{1}/(\d\d|(19|20)\d\d)|[.-]{1}[.-](19|20)\d\d)($|[^\d/])"
_ONLY_VALID_AS = {"dmy": _NUMERIC_DATE.format(_DAY, _MONTH), "mdy": _NUMERIC_DATE.format(_MONTH, _DAY)}


def count_date_orders(texts: pa.Array) -> dict[str, int]:
    """How many texts hold a date that is valid in one order only, such as 25/03/2020."""
    return {order: pc.match_substring_regex(texts, pattern).true_count for order, pattern in _ONLY_VALID_AS.items()}
