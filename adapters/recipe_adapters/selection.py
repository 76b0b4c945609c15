"""Keeps the rows that a source's filters allow, and turns local codes into event types."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce

import pyarrow as pa
import pyarrow.compute as pc

from recipe_adapters.cells import NO_TEXT, as_text, tidy
from recipe_adapters.ledger import Ledger
from recipe_adapters.rows import Rows
from recipe_adapters.site import EventSource, Source
from recipe_adapters.yaml_document import KeyPath

TYPE_SEPARATOR = "\n"  # a code can be listed under several event types, and then gives an event of each
_MOST_TOLD = 10


class _Values:
    """Values and prefixes of the site file, each known by its keys there. Letter case does not matter."""

    def __init__(self, typed: dict[KeyPath, str]) -> None:
        self.typed = typed
        self.matched: set[KeyPath] = set()
        self._keys: dict[str, list[KeyPath]] = {}
        for keys, value in typed.items():
            self._keys.setdefault(value.casefold(), []).append(keys)
        self._prefix_lengths = {len(value) - 1 for value in self._keys if value.endswith("*")}
        self._names = lru_cache(maxsize=100_000)(self._match)

    def names(self, cells: pa.Array) -> pa.Array:
        """For each cell, the names that it is listed under; null for none. Aliases follow a cell, after a NUL."""
        encoded = cells.dictionary_encode()
        return pa.array(map(self._names, encoded.dictionary.to_pylist()), pa.string()).take(encoded.indices)

    def _match(self, cell: str) -> str | None:
        value, _, aliases = cell.casefold().partition("\0")
        spellings = self._spellings(value)
        for alias in aliases.split("\n"):  # so that the prefix C* does not match concept|123
            spellings += [spelling for spelling in self._spellings(alias) if ("|" in spelling) == ("|" in alias)]
        found = {keys for spelling in spellings for keys in self._keys.get(spelling, ())}
        self.matched |= found
        return TYPE_SEPARATOR.join(sorted({str(keys[1]) for keys in found})) or None

    def _spellings(self, value: str) -> list[str]:
        return [value, *(value[:length] + "*" for length in self._prefix_lengths)] if value else []


def _listed(key: str, lists: dict[str, list[str]], system: str = "") -> dict[KeyPath, str]:
    return {(key, name, i): system + value for name, values in lists.items() for i, value in enumerate(values)}


class Selection:
    def __init__(self, source: Source, ledger: Ledger) -> None:
        self._ledger = ledger
        fields = source.columns.model_dump()
        # A filter names a field of the common schema, or any column.
        self.filters = [
            (name if name in fields else f"{key}.{name}", key == "where", _Values(_listed(key, {name: values})))
            for key, lists in (("where", source.where), ("where_not", source.where_not))
            for name, values in lists.items()
        ]
        self.columns = {field: field.partition(".")[2] or fields[field] or field for field, _, _ in self.filters}
        self._codes = _Values({})
        self._coded_field = "event_type" if fields.get("event_type") and not fields.get("code") else "code"
        if isinstance(source, EventSource) and (source.codes or source.concepts):
            self._codes = _Values(_listed("codes", source.codes) | _listed("concepts", source.concepts, "concept|"))
            self.columns[self._coded_field] = fields[self._coded_field] or self._coded_field

    @property
    def gives_event_type(self) -> bool:
        return bool(self._codes.typed)

    def apply(self, rows: Rows) -> Rows:
        # Every filter sees every row, so that "matches nothing" is true of the whole source.
        masks = [
            pc.equal(values.names(_spellings(rows, field)).is_valid(), keep) for field, keep, values in self.filters
        ]
        if self.gives_event_type:
            codes = _with_aliases(rows, self._coded_field)
            rows = replace(rows, cells=rows.cells | {"event_type": self._codes.names(codes)})
        if masks:
            rows = self._keep(rows, reduce(pc.and_, masks), "filtered-out")
        return self._keep(rows, rows.cells["event_type"].is_valid(), "unmapped-code") if self.gives_event_type else rows

    def unmatched(self) -> Iterator[tuple[KeyPath, str, str]]:
        """For each list with entries that no row had: the first one's keys, a problem code and a sentence's end."""
        for values in (*(values for _, _, values in self.filters), self._codes):
            lists: dict[KeyPath, list[KeyPath]] = {}
            for keys in values.typed:
                if keys not in values.matched:
                    lists.setdefault(keys[:2], []).append(keys)
            for (key, name), entries in lists.items():
                # A filter can list patients, so its values are told by position.
                is_code = values is self._codes
                told = [
                    values.typed[keys].removeprefix("concept|") if is_code else f"value {int(keys[2]) + 1}"
                    for keys in entries[:_MOST_TOLD]
                ]
                others = f" and {len(entries) - _MOST_TOLD:,} more" if len(entries) > _MOST_TOLD else ""
                message = f"{key}.{name}: no row matches {', '.join(told)}{others}. Check the spelling, or end a prefix"
                yield entries[0], "unmatched-code" if is_code else "unmatched-filter", f"{message} with *."

    def _keep(self, rows: Rows, kept: pa.Array, reason: str) -> Rows:
        self._ledger.skip(reason, kept.false_count)
        return rows.only(kept)


def _spellings(rows: Rows, field: str) -> pa.Array:
    return _with_aliases(rows, field) if field in ("code", "note_type") else _text(rows, field)


def _with_aliases(rows: Rows, field: str) -> pa.Array:
    """A FHIR or OMOP row can be coded in several ways, any of which may be the one that is listed."""
    codes = _text(rows, field)
    if "aliases" not in rows.cells:
        return codes
    return pc.binary_join_element_wise(codes.fill_null(""), rows.cells["aliases"].fill_null(""), "\0")


def _text(rows: Rows, field: str) -> pa.Array:
    if field not in rows.cells:
        return pa.repeat(NO_TEXT, len(rows.numbers))
    return tidy(as_text(rows.cells[field], field), "code")
