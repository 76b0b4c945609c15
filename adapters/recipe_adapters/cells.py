"""Cleans one column at a time, with Arrow."""

import re
import unicodedata
from collections.abc import Callable, Container

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.installed_languages import export_language
from recipe_adapters.rows import SourceError
from recipe_adapters.source_settings import CleanIds

_NULL_WORDS = {"", "NULL", "null", "Null", "(null)", "\\N", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "<NA>"}
_NULL_WORDS |= {"#DIV/0!", "#REF!", "#VALUE!", "#VALEUR!"}
_ALSO_NULL = {"NA", "None", "none", "-"}
# Words that mean something in these fields: NA is sodium, and a result can be "none" or "-".
_KEPT = {"code": {"NA"}, "event_type": {"NA"}, "value": {"None", "none", "-"}}
_KEPT["text"] = {"None", "none", "-", "N/A", "n/a"}  # a person wrote these
NO_TEXT = pa.scalar(None, pa.string())


def as_text(cells: pa.Array, field: str) -> pa.Array:
    """Whole numbers become their plain digits. A float too big to be exact keeps its exponent."""
    if pa.types.is_dictionary(cells.type):
        cells = cells.dictionary_decode()
    try:
        text = cells.cast(pa.string())
    except pa.ArrowException:
        message = f"the column for {field} holds neither UTF-8 text nor numbers. Export it as text."
        raise SourceError("not-text", message) from None
    if pa.types.is_floating(cells.type):
        exact = pc.less(pc.abs(cells), 2.0 ** (53 if pa.types.is_float64(cells.type) else 24))
        whole = pc.and_(exact, pc.equal(pc.floor(cells), cells))
        return pc.if_else(whole, pc.if_else(whole, cells, None).cast(pa.int64()).cast(pa.string()), text)
    if pa.types.is_decimal(cells.type) and field.endswith("_id"):
        return pc.replace_substring_regex(text, r"\.0+$", "")
    return text


def tidy(text: pa.Array, field: str) -> pa.Array:
    """Without outer spaces, with composed accents, and null where the cell is blank or a word for null."""
    if pc.string_is_ascii(text).false_count:
        text = _by_distinct(text, lambda cell: unicodedata.normalize("NFC", cell).strip().strip("\ufeff\u200b"))
    text = pc.ascii_trim(text, " \t\r\n\0")
    is_null = _is_null_word(text, field)
    return pc.if_else(is_null, NO_TEXT, text) if is_null.true_count else text


def are_among(note_ids: Container[str | None], cells: pa.Array) -> list[bool]:
    """In Python, since Arrow would index all the ids again for each batch."""
    return [note_id in note_ids for note_id in tidy(as_text(cells, "note_id"), "note_id").to_pylist()]


def is_blank(text: pa.Array) -> pa.Array:
    """Which notes hold nothing. Only the start of a note is looked at, unless it is all spaces."""
    start = pc.utf8_slice_codeunits(text, 0, max(map(len, _NULL_WORDS)) + 1)
    blank = pc.or_(start.is_null(), _is_null_word(start, "text"))
    if pc.utf8_is_space(start).true_count:
        return pc.or_kleene(blank, pc.utf8_is_space(text))
    return blank


def is_database_null(cell: str) -> bool:
    """Whether this is how an export writes an empty cell, and no person a line."""
    return cell in ("NULL", "\\N", "(null)")


def is_rounded_id(ids: pa.Array) -> pa.Array:
    """`1,23457E+17`: a long id after a spreadsheet, which many patients now share."""
    has_exponent = pc.match_substring(ids, "+")
    return pc.match_substring_regex(ids, r"^\d([.,]\d+)?[eE]\+\d+$") if has_exponent.true_count else has_exponent


def clean_ids(ids: pa.Array, asked: CleanIds) -> pa.Array:
    """No change empties an id: 000 becomes 0."""
    if asked.prefix:
        prefixes = "|".join(map(re.escape, sorted(asked.prefix, key=len, reverse=True)))
        ids = pc.replace_substring_regex(ids, rf"(?i)^(?:{prefixes}) *(.)", r"\1")
    if asked.point_zero:
        ids = pc.replace_substring_regex(ids, r"^(\d+)[.,]0+$", r"\1")
    if asked.leading_zeros:
        ids = pc.replace_substring_regex(ids, r"^0+(.)", r"\1")
    return pc.utf8_upper(ids) if asked.case else ids


def dates_in_reports(reports: pa.Array, regex: str) -> pa.Array:
    """The first date that `regex` finds in each report, or null."""
    if pc.string_is_ascii(reports).false_count:  # RE2's \s is ASCII, and French puts a no-break space before a colon
        reports = _by_distinct(reports, lambda report: unicodedata.normalize("NFKC", report))
    return pc.struct_field(pc.extract_regex(reports, regex), "date")


def with_decimal_points(values: pa.Array, language: str) -> tuple[pa.Array, pa.Array]:
    """Numbers with a point and no grouping, and which values are left as written because `1,234` is ambiguous."""
    sign = r"^[<>≤≥=]* ?[-+]?"
    values = pc.replace_substring(values, "\u2212", "-")
    mark = export_language(language).thousands_mark
    ambiguous = pc.and_(pc.match_substring_regex(values, sign + rf"[1-9]\d?\d?[{mark}]\d{{3}}$"), mark != " ")
    spellings = [
        (r"\d{1,3}([ \x{a0}\x{202f}]\d{3})+([.,]\d+)?$", r"[ \x{a0}\x{202f}](\d{3})"),
        (r"\d{1,3}(\.\d{3})+,\d+$", r"\.(\d{3})"),
        (r"\d{1,3}((,\d{3})+\.\d+|(,\d{3}){2,})$", r",(\d{3})"),
    ]
    for number, group in spellings:
        grouped = pc.match_substring_regex(values, sign + number)
        if grouped.true_count:
            values = pc.if_else(grouped, pc.replace_substring_regex(values, group, r"\1"), values)
    has_comma = pc.and_not(pc.match_substring_regex(values, sign + r"\d+,\d+$"), ambiguous)
    return pc.if_else(has_comma, pc.replace_substring(values, ",", "."), values), ambiguous


def _by_distinct(text: pa.Array, change: Callable[[str], str]) -> pa.Array:
    encoded = text.dictionary_encode()
    return pa.array(map(change, encoded.dictionary.to_pylist()), pa.string()).take(encoded.indices)


def _is_null_word(text: pa.Array, field: str) -> pa.Array:
    words = (_NULL_WORDS | _ALSO_NULL) - _KEPT.get(field, set())
    return pc.is_in(text, pa.array(list(words), pa.string()))
