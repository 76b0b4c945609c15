"""The two patterns that a site writes. Both run in Arrow's RE2, whose time is linear in the text."""

import re

import pyarrow as pa
import pyarrow.compute as pc

_WORD = r"\pL{3,9}\.?"
_DATE = (
    r"(?P<date>\d{1,4} ?[/.-] ?\d\d? ?[/.-] ?\d{2,4}"
    rf"|\d\d?(?:er|st|nd|rd|th)?[ -]?{_WORD},?[ -]?\d{{2,4}}"
    rf"|{_WORD} (?:\d\d?(?:st|nd|rd|th)?,? )?\d{{4}}"
    r"|\d\d?/\d{4}|\d{4}-\d\d|\d{8})\b"
)


def date_regex(pattern: str) -> str:
    """`pattern` with its one group, `date`. Raises ValueError with advice."""
    # Arrow refuses groups without a name; escapes and character classes are stepped over.
    regex = re.sub(r"(\\.|\[(?:\\.|[^\]\\])*\])|\((?!\?)", lambda found: found[1] or "(?:", pattern)
    regex = "(?im)" + regex.replace("{date}", _DATE)
    if regex.count("(?P<date>") != 1:
        raise ValueError(r"write {date} once, where the date stands, as in 'Sampled on\s*{date}'")
    try:
        pc.extract_regex(pa.array([""]), regex)
    except pa.ArrowException:
        raise ValueError("not an RE2 regular expression; check its brackets, and use no lookaround") from None
    return regex


def path_regex(pattern: str) -> str:
    """`{person_id}/{note_date}_*` as a regular expression, with or without the extension."""
    pattern = pattern.replace("\\", "/").removeprefix("./")
    names = re.findall(r"\{([A-Za-z_][A-Za-z0-9_]*)\}", pattern)
    if not names or len(names) != len(set(names)) or not len(names) == pattern.count("{") == pattern.count("}"):
        raise ValueError('name each part of the path once, between braces, as in "{person_id}/{note_id}"')
    if re.search(r"[}*]\{|\}\*", pattern):
        raise ValueError("put a separator between two parts, or there is no telling where one ends")
    wildcards = {"**/": "(?:.*/)?", "*": "[^/]*?"}
    parts = (
        f"(?P<{part[1:-1]}>[^/]+?)" if part.startswith("{") else wildcards.get(part, re.escape(part))
        for part in re.split(r"(\{\w+\}|\*\*/|\*)", pattern)
    )
    return rf"(?i)^{''.join(parts)}(?:\.(?:txt|docx|x?html?|rtf|pdf|xml|cda|hl7))?$"
