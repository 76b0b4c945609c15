"""A commented site file, drafted from a site's tables. It quotes their headers, and never a cell."""

import json
import os
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from recipe_adapters.columns import plain_name
from recipe_adapters.draft_blanks import BLANK
from recipe_adapters.draft_columns import SampledTable, event_type_in
from recipe_adapters.draft_tables import sample_table
from recipe_adapters.installed_languages import export_language, language_codes
from recipe_adapters.languages import UNSUPPORTED, count_languages

_CLEAR_SHARE = 0.9
_NEVER_ASSUMED = ("part", "version")
_HEADING = f"""\
# Drafted by `recipe init` from the headers and first rows of your files, so every line is a guess: read them all.
# Replace each {BLANK}, where it could not tell. Then check the file with `recipe validate`."""


class Draft:
    """`recipes` gives the event types of each built-in recipe, and `variables` are those of the chosen one.

    Paths are written relative to `folder`.
    """

    def __init__(
        self, files: Sequence[Path], folder: Path, recipes: Mapping[str, Collection[str]], variables: Sequence[str] = ()
    ) -> None:
        self._folder, self._recipes = folder, recipes
        self._variables = variables
        self._sources: dict[str, list[str]] = {"notes": [], "events": [], "persons": [], "known": []}
        self._event_types: set[str] = set()
        self._languages: Counter[str] = Counter()
        self._unread: list[Path] = []
        expected = [*variables, "variable"] if variables else []
        tables = {path: SampledTable(sample_table(path, expected)) for path in files}
        dated = (table.date_orders(table.dates() + table.prose()) for table in tables.values() if table.prose())
        every = (table.date_orders(table.dates()) for table in tables.values())
        self._order = _clear_winner(sum(dated, Counter()) or sum(every, Counter()))
        for path, table in tables.items():
            self._add(path, table)

    def text(self, recipe: str | None) -> str:
        language = _clear_winner(self._languages)
        language = None if language == UNSUPPORTED else language
        choices = f"{' or '.join(language_codes())}: the notes' language"
        lines = [
            _HEADING,
            _line("site", self._folder.name or "site", "this hospital's name, for the report"),
            self._recipe_line(recipe),
            _line("language", language, "from the notes' common words" if language else choices),
            self._order_line(language),
        ]
        if not self._sources["notes"]:
            self._sources["notes"] = ["  - " + _line("source", None, "no file has a column of text: name the notes")]
        if not self._sources["events"] and not self._variables:
            lines.append("\n# No table of events was found. `recipe run` needs one; `recipe predict` does not.")
        for role, sources in self._sources.items():
            lines += [f"\n{role}:", *sources] if sources else []
        for number, path in enumerate(self._unread, 1):
            why = f"{_quoted(self._relative(path))} has no header, text or dates that could be made out"
            lines.append("\n" + _line(f"unread_{number}", None, f"{why}: add it, and delete this"))
        return "\n".join(lines) + "\n"

    def _recipe_line(self, recipe: str | None) -> str:
        fits = [name for name, events in self._recipes.items() if events and set(events) <= self._event_types]
        choice = recipe or (fits[0] if len(fits) == 1 else None)
        return _line("recipe", choice, f"the path of a recipe file, or a built-in one: {', '.join(self._recipes)}")

    def _order_line(self, language: str | None) -> str:
        if self._order:
            return _line("date_order", self._order, "from dates that are valid in this order only")
        if language and not (usual := export_language(language)).asks_date_order:
            return _line("date_order", usual.date_order, f"the {usual.name} order; the first rows did not confirm it")
        return _line("date_order", None, "dmy or mdy: how the notes and tables write 03/04/2020")

    def _add(self, path: Path, table: SampledTable) -> None:
        dates, prose = table.dates(), table.prose()
        person = table.named("person_id", [name for name in table.columns if name not in dates + prose])
        birth = table.named("birth_date", dates)
        dates = [name for name in dates if name != birth]
        if self._variables and table.columns and not prose and (self._holds_answers(table) or not birth):
            self._add_known(path, table, person)
            dates = []
            if not birth:
                return
        if prose:
            note_date = self._add_notes(path, table, person, dates)
            dates = [name for name in dates if name != note_date and event_type_in(name)]
        if birth and not prose:
            columns = {"person_id": person, "birth_date": birth} | _optional(sex=table.named("sex"))
            self._add_source("persons", path, table, columns)
            dates = [name for name in dates if event_type_in(name)]
        for name in dates:
            self._add_events(path, table, person, name, only_date=len(dates) == 1 and not prose)
        if not (prose or birth or dates):
            self._unread.append(path)

    def _holds_answers(self, table: SampledTable) -> bool:
        headers = set(map(plain_name, table.columns))
        return {"variable", "value"} <= headers or not headers.isdisjoint(map(plain_name, self._variables))

    def _add_known(self, path: Path, table: SampledTable, person: str | None) -> None:
        """Where no column has a variable's name, the first variable shows how to name one."""
        unnamed = [] if self._holds_answers(table) else self._variables[:1]
        self._add_source("known", path, table, {"person_id": person} | dict.fromkeys(unnamed))

    def _add_notes(self, path: Path, table: SampledTable, person: str | None, dates: list[str]) -> str | None:
        prose = table.prose()
        text = prose[0] if len(prose) == 1 else table.named("text", prose)
        others = [name for name in table.columns if name not in dates + prose]
        note = table.named("note_id", others) or (person if person and table.is_unique(person) else None)
        dates = [name for name in dates if not event_type_in(name)]
        note_date = dates[0] if len(dates) == 1 else table.named("note_date", dates)
        columns = {"person_id": person, "note_id": note, "text": text} | ({"note_date": note_date} if dates else {})
        if person and note:
            columns |= _rows_of_a_note(table, [note, person], text)
        self._add_source("notes", path, table, columns | _optional(note_type=table.named("note_type", others)))
        for name in [text] if text else prose:
            self._languages.update(count_languages(table.columns[name].drop_null()))
        return note_date

    def _add_events(self, path: Path, table: SampledTable, person: str | None, date: str, only_date: bool) -> None:
        columns = {"person_id": person, "event_date": date}
        if only_date and (types := table.named("event_type")):
            self._event_types.update(cell.lower() for cell in table.columns[types].drop_null().to_pylist())
            self._add_source("events", path, table, columns | {"event_type": types})
            return
        event = event_type_in(date) or (event_type_in(path.name) if only_date else None)
        self._event_types.update([event] if event else [])
        comment = "the recipe's name for this event" + ("" if event else "; or delete this source")
        if not event and (code := table.named("code")):
            columns["code"] = code
            comment = "replace this line with `codes`, to say which codes are which event"
        self._add_source("events", path, table, columns, _line("event_type", event, comment))

    def _add_source(
        self, role: str, path: Path, table: SampledTable, columns: dict[str, str | None], *more: str
    ) -> None:
        lines = [*more]
        order = _clear_winner(table.date_orders([name for key, name in columns.items() if name and "_date" in key]))
        if order and order != self._order:
            lines.append(_line("date_order", order, "this table's dates are valid in this order only"))
        if renamed := {field: name for field, name in columns.items() if name != field or field in _NEVER_ASSUMED}:
            choices = "one of: " + ", ".join(map(_quoted, table.columns))
            lines += ["columns:", *("  " + _line(key, name, "" if name else choices) for key, name in renamed.items())]
        self._sources[role] += ["  - " + _line("source", self._relative(path), ""), *("    " + line for line in lines)]

    def _relative(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._folder)).as_posix()


def _rows_of_a_note(table: SampledTable, ids: list[str], text: str | None) -> dict[str, str | None]:
    """The columns that tell a note's rows apart. The first rows may hold no split note, so a sure name is enough."""
    others = [name for name in table.columns if name not in (*ids, text)]
    part = table.named("part", [name for name in others if table.holds_ranks(name)])
    columns = _optional(part=part, version=table.named("version", others))
    keys = [*ids, *filter(None, columns.values())]
    if text is None or table.count_distinct(*keys) == table.count_distinct(*keys, text):
        return columns
    return columns | {"version" if part else "part": None}


def _optional(**columns: str | None) -> dict[str, str | None]:
    return {field: name for field, name in columns.items() if name}


def _clear_winner(counts: Counter[str]) -> str | None:
    return next((name for name, count in counts.items() if count > _CLEAR_SHARE * counts.total()), None)


def _line(key: str, value: str | None, comment: str) -> str:
    return f"{key}: {BLANK if value is None else _quoted(value)}" + (f"  # {comment}" if comment else "")


def _quoted(value: str) -> str:
    plain = re.fullmatch(r"[\w./][\w./°' -]*(?<! )", value) and value.lower() != "null"
    return value if plain else json.dumps(value, ensure_ascii=not value.isprintable())
