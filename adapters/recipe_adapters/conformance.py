"""The check that a site runs on its own adapter class, in its own tests."""

from collections import Counter
from functools import partial

from recipe_adapters.columns import ColumnError
from recipe_adapters.errors import RecipeError
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.ledger import Ledger
from recipe_adapters.mapping import Context, Mapping
from recipe_adapters.problems import Problem
from recipe_adapters.schema import EVENTS, NOTES, PERSONS
from recipe_adapters.site import DateOrder, Site, Source
from recipe_adapters.sources.custom import read_adapter
from recipe_adapters.sources.parts import Part

_SCHEMAS = {"notes": NOTES, "events": EVENTS, "persons": PERSONS}


def check_adapter(adapter: object, *, date_order: DateOrder = "dmy", timezone: str | None = None) -> dict[str, int]:
    """Read an adapter as a run would, and return the usable rows of each of its methods.

    Raises RecipeError, with every problem, on a bad row, a repeated note id, a method that gives no usable row,
    or one that gives other rows when it is called again.
    """
    if isinstance(adapter, type):
        raise RecipeError(f"check_adapter takes an instance: check_adapter({adapter.__name__}(...)).")
    name = type(adapter).__name__
    methods = [method for method in _SCHEMAS if hasattr(adapter, method)]
    if not methods:
        raise RecipeError(f"{name} has none of the methods notes(), events() and persons(). Add one.")
    settings = {
        "site": name,
        "recipe": name,
        "language": language_codes()[0],
        "date_order": date_order,
        "timezone": timezone,
    }
    source = {"adapter": f"site:{name}"}
    # The site file may name the events, by a constant or by codes.
    events = source | {"event_type": "any"}
    site = Site.model_validate(settings | {"notes": source, "events": events, "persons": source})
    counts = {}
    faults: list[str] = []
    for method in methods:
        place = f"{name}.{method}()"
        ledger, rows, note_ids = _read(adapter, method, site, getattr(site, method)[0])
        counts[method] = ledger.counts.used
        if ledger.bad_rows or any(problem.severity == "error" for problem in ledger.problems):
            faults += map(str, ledger.problems)
        elif not ledger.counts.used:
            faults.append(f"{place} gives no usable row. Check it on data that has some.")
        elif _read(adapter, method, site, getattr(site, method)[0])[1] != rows:
            faults.append(f"{place} gives other rows when it is called again. Start from the beginning each time.")
        if repeats := note_ids.total() - len(note_ids):
            faults.append(f"{place} repeats a patient's note_id {repeats:,} times. Give each note its own id.")
    if faults:
        raise RecipeError("\n".join(faults))
    return counts


def _read(adapter: object, method: str, site: Site, source: Source) -> tuple[Ledger, int, Counter[tuple[str, str]]]:
    """The account of one call, a digest of its rows in any order, and how often each note comes."""
    ledger, digest, note_ids = Ledger(), 0, Counter[tuple[str, str]]()
    mapping = Mapping(site, source, _SCHEMAS[method], ledger, Context())
    part = Part(f"{type(adapter).__name__}.{method}()", mapping.columns, partial(read_adapter, adapter, method))

    def report(part: Part, error: ColumnError) -> None:
        message = f"its rows need one key named each of: {', '.join(error.reasons)}."
        ledger.add(Problem(error.code, "error", part.name, message))

    for row in (row for batch in mapping.read([part], report) for row in batch.to_pylist()):
        digest += hash(tuple(row.values()))
        if method == "notes":
            note_ids[row["person_id"], row["note_id"]] += 1
    return ledger, digest, note_ids
