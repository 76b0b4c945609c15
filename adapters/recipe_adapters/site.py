"""The site file: where one hospital's data is, and what the machine may use."""

import unicodedata
import zoneinfo
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    PrivateAttr,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from recipe_adapters.problems import did_you_mean
from recipe_adapters.yaml_document import KeyPath, YamlDocument, dotted
from recipe_adapters.yaml_files import Settings, validate_document

DateOrder = Literal["dmy", "mdy"]
Format = Literal["csv", "jsonl", "parquet"]
Typed = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Name = Annotated[Typed, AfterValidator(lambda name: unicodedata.normalize("NFC", name))]  # as cells are
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])


class PatientColumns(Settings):
    """The site's own name for each field. A field left out is looked for under the common name."""

    person_id: Name | None = None


class NoteColumns(PatientColumns):
    note_id: Name | None = None
    text: Name | None = None
    note_date: Name | None = None
    note_type: Name | None = None


class EventColumns(PatientColumns):
    event_type: Name | None = None
    event_date: Name | None = None
    code: Name | None = None
    value: Name | None = None
    unit: Name | None = None


class PersonColumns(PatientColumns):
    birth_date: Name | None = None
    sex: Name | None = None


class Source(Settings):
    """A file, a glob or a folder. By itself, a list of patients."""

    source: Typed
    columns: PatientColumns = PatientColumns()
    format: Format | None = None
    encoding: str | None = None
    quoted: bool = True
    date_order: DateOrder | None = None

    @model_validator(mode="before")
    @classmethod
    def _accept_bare_path(cls, data: Any) -> Any:
        return {"source": data} if isinstance(data, str) else data

    @field_validator("source")
    @classmethod
    def _refuse_address(cls, source: str) -> str:
        # Messages quote the source, and an address can hold a password.
        if "://" in source or "password=" in source.lower() or "pwd=" in source.lower():
            raise ValueError("give a file, a glob or a folder on this machine, not an address")
        if not source.isprintable():
            raise ValueError("inside double quotes a backslash is special; write the path with /")
        return source

    @field_validator("encoding")
    @classmethod
    def _check_encoding(cls, encoding: str | None) -> str | None:
        try:
            "a".encode(encoding or "utf-8")
        except (LookupError, ValueError):
            raise ValueError("not a known encoding; the usual ones are utf-8, cp1252, latin-1 and utf-16") from None
        return encoding


class NoteSource(Source):
    columns: NoteColumns = NoteColumns()


class EventSource(Source):
    columns: EventColumns = EventColumns()
    event_type: Name | None = None
    complete: bool = False

    @model_validator(mode="after")
    def _check_one_type(self) -> Self:
        if self.event_type and self.columns.event_type:
            raise ValueError("event_type is both a constant and a column; keep one of the two")
        return self


class PersonSource(Source):
    columns: PersonColumns = PersonColumns()


class Resources(Settings):
    workers: PositiveInt | None = None
    device: Literal["auto", "cpu", "cuda"] = "auto"
    encoder: Path | None = None


class Site(Settings):
    """Made by `load_site`."""

    site: Name
    recipe: Typed
    language: Literal["fr", "en"]
    date_order: DateOrder = Field(default=None, validate_default=True)
    timezone: str | None = None
    notes: Annotated[list[NoteSource], Field(min_length=1), OneOrMore]
    events: Annotated[list[EventSource], OneOrMore] = Field(default_factory=list)
    persons: Annotated[list[PersonSource], OneOrMore] = Field(default_factory=list)
    patient_lists: dict[str, Source] = Field(default_factory=dict)
    note_types: dict[str, Annotated[list[Name], OneOrMore]] = Field(default_factory=dict)
    resources: Resources = Resources()

    _document: YamlDocument = PrivateAttr()

    @field_validator("date_order", mode="before")
    @classmethod
    def _default_date_order(cls, order: Any, info: ValidationInfo) -> Any:
        if order is None and info.data.get("language") == "en":
            raise ValueError("an English site must say how 03/04/2020 is read: add `date_order: mdy` or `dmy`")
        return "dmy" if order is None else order

    @field_validator("timezone")
    @classmethod
    def _check_timezone(cls, typed: str | None) -> str | None:
        if typed is None:
            return None
        zones = {zone.casefold(): zone for zone in zoneinfo.available_timezones()}
        if typed.casefold() not in zones:
            raise ValueError(f"not a time zone such as Europe/Paris.{did_you_mean(typed, zones.values())}")
        return zones[typed.casefold()]

    @property
    def path(self) -> Path:
        return self._document.path

    def resolve(self, relative: str | Path) -> Path:
        """A path typed in the site file, which is relative to that file."""
        return self.path.parent / Path(str(relative).replace("\\", "/")).expanduser()

    def place(self, keys: KeyPath) -> str:
        """`site.yaml, line 9`: where `keys`, or the nearest key above them, is written."""
        return f"{self.path}, line {self._document.lines[self._document.locate(keys)]}"

    def key_name(self, keys: KeyPath) -> str:
        """`events[2]`, or `events` when the file has one source there and not a list."""
        return dotted(self._document.locate(keys))


def load_site(path: Path) -> Site:
    """Read a site file, or raise a ConfigError that lists every mistake."""
    document = YamlDocument(path)
    site = validate_document(document, Site)
    site._document = document
    if site.resources.encoder is None:
        return site
    resources = site.resources.model_copy(update={"encoder": site.resolve(site.resources.encoder).absolute()})
    return site.model_copy(update={"resources": resources})
