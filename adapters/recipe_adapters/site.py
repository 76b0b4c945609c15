"""The site file: where one hospital's data is, and what the machine may use."""

import hashlib
import json
import re
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field, PositiveInt, PrivateAttr, ValidationInfo, field_validator

from recipe_adapters.installed_languages import LanguageCode, export_language
from recipe_adapters.known_settings import KnownSource
from recipe_adapters.normal_ranges import NormalRange
from recipe_adapters.setting_types import (
    Address,
    DateOrder,
    DateOrigin,
    Format,
    LocalPath,
    Name,
    OneOrMore,
    Timezone,
    Typed,
)
from recipe_adapters.source_settings import CleanIds, EventSource, NoteSource, PersonSource, Source
from recipe_adapters.teacher_settings import TeacherSettings
from recipe_adapters.yaml_document import KeyPath, PathOrMapping, YamlDocument, dotted
from recipe_adapters.yaml_files import Settings, validate_document

__all__ = ["AnySite", "DateOrder", "EventSource", "Format", "NoteSource", "PersonSource", "Site", "Source", "load_site"]


def _day_or_event(typed: Any) -> Any:
    if not isinstance(typed, str) or not re.match(r"\s*\d+\s*([-/. ]|$)", typed):
        return typed
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise ValueError("write the day as 2024-06-30, or name an event type") from None


def _name_inline_recipe(typed: Any) -> Any:
    return "the site's recipe" if isinstance(typed, dict) else typed


_MayBeInline = BeforeValidator(_name_inline_recipe, json_schema_input_type=Typed | dict[str, Any])


class Resources(Settings):
    workers: PositiveInt | None = Field(None, description="The number of processes; automatic when left out.")
    device: Literal["auto", "cpu", "cuda"] = Field("auto", description="Where the model runs.")
    encoder: Path | None = Field(None, description="A local folder that holds the recipe's encoder.")


class Federation(Settings):
    coordinator: Address | None = Field(None, description="Where to connect, as host:port.")
    certificate: LocalPath = Field("ca.crt", description="The coordinator's ca.crt.")
    key: LocalPath = Field("site.key", description="This site's private key, made by `recipe federate key`.")
    fewest_sites: int = Field(3, ge=2, description="The fewest sites whose figures this one's may be added to.")
    plain_averaging: bool = Field(False, description="Let the coordinator see this site's own weights.")
    compare: bool = Field(True, description="Also train alone, to show what the federation added.")
    timeout: PositiveInt = Field(7200, description="Seconds without a word from the coordinator before giving up.")


class TerminologyFiles(Settings):
    umls: LocalPath | None = Field(None, description="The folder of MRCONSO.RRF and MRREL.RRF.")
    umls_sources: Annotated[list[Name], OneOrMore] = Field([], description="Only these, such as SNOMEDCT_US.")
    omop: LocalPath | None = Field(None, description="The folder of an OMOP vocabulary, as Athena gives it.")


class Site(Settings):
    """Where one hospital's data is. Paths are relative to this file."""

    site: Name = Field(description="The hospital's name.")
    recipe: Annotated[Typed, _MayBeInline] = Field(
        description="A recipe file, the name of a built-in recipe, or the recipe itself."
    )
    language: LanguageCode = Field(description="The language of the notes.")
    date_order: DateOrder = Field(
        default=None, validate_default=True, description="How 03/04/2020 is read; dmy in French, required in English."
    )
    date_origin: DateOrigin | None = Field(None, description="Who counted the days in a date such as 22420.")
    timezone: Timezone | None = Field(None, description="Such as Europe/Paris; gives the day of a time with a zone.")
    engine: Literal["local", "spark"] = Field("local", description="What reads the notes and computes on them.")
    clean_ids: CleanIds = Field(CleanIds(), description="Changes to person_id in every source.")
    notes: Annotated[list[NoteSource], Field(min_length=1), OneOrMore] = Field(
        description="The notes: one source or a list."
    )
    events: Annotated[list[EventSource], OneOrMore] = Field([], description="Dated events: one source or a list.")
    persons: Annotated[list[PersonSource], OneOrMore] = Field([], description="Births and sexes: one source or a list.")
    known: Annotated[list[KnownSource], OneOrMore] = Field(
        [], description="Answers that the site already has, to learn from: one source or a list."
    )
    teacher: TeacherSettings | None = Field(None, description="A language model that labels some patients.")
    patient_lists: dict[str, Source] = Field(
        {}, description="Names that a recipe can be limited to, each with a source of person_id."
    )
    note_types: dict[str, Annotated[list[Name], OneOrMore]] = Field(
        {}, description="A recipe's note type and your values for it: {pathology: [ANAPATH, CR-ACP]}."
    )
    unlabelled: Annotated[list[NoteSource], OneOrMore] = Field(
        [], description="More notes, only to learn criteria from."
    )
    terminology: TerminologyFiles = Field(TerminologyFiles(), description="Where a recipe's concepts are looked up.")
    lexicon: LocalPath | None = Field(None, description="The site's synonyms; by default lexicon.yaml, if it exists.")
    index_date: Annotated[date | Name | None, BeforeValidator(_day_or_event)] = Field(
        None,
        description="What time windows end at: a day such as 2024-06-30, or an event type. By default, the last note.",
    )
    normal_ranges: dict[Name, NormalRange] = Field(
        {}, description="Your laboratory's ranges, for limits such as 2.5 x ULN: {ASAT: {high: 35, unit: U/L}}."
    )
    resources: Resources = Field(Resources(), description="What the machine may use.")
    federation: Federation | None = Field(None, description="Training with other sites, and on what terms.")

    _document: YamlDocument = PrivateAttr()

    @field_validator("date_order", mode="before")
    @classmethod
    def _default_date_order(cls, order: Any, info: ValidationInfo) -> Any:
        if order is not None or "language" not in info.data:
            return "dmy" if order is None else order
        language = export_language(info.data["language"])
        if language.asks_date_order:
            raise ValueError(
                f"a site in {language.name} must say how 03/04/2020 is read: add `date_order: mdy` or `dmy`"
            )
        return language.date_order

    @field_validator("notes", "unlabelled")
    @classmethod
    def _check_engine(cls, sources: list[NoteSource], info: ValidationInfo) -> list[NoteSource]:
        engine = info.data.get("engine")
        if engine == "local" and any(source.in_spark for source in sources):
            raise ValueError("spark_table and spark_path go with `engine: spark`")
        if engine == "spark" and info.field_name == "notes" and not all(source.suits_spark for source in sources):
            raise ValueError("with `engine: spark`, each source is a spark_table, a spark_path or Parquet files")
        return sources

    @property
    def document(self) -> YamlDocument:
        return self._document

    @property
    def path(self) -> Path | None:
        """None for a mapping."""
        return self._document.path

    @property
    def folder(self) -> Path:
        """What its paths are relative to."""
        return self._document.folder

    @property
    def where_paths_start(self) -> str:
        """A sentence for the message about a missing file."""
        is_beside_file = self.path and self.path.parent == self.folder
        return f"Paths are relative to {'the site file' if is_beside_file else self.folder}."

    @property
    def index_date_as_text(self) -> str | None:
        return None if self.index_date is None else str(self.index_date).lower()

    @property
    def settings_hash(self) -> str:
        """Of the file, or of the mapping without its frames' content."""
        typed = self.path.read_bytes() if self.path else json.dumps(self._document.data, default=str).encode()
        return hashlib.sha256(typed).hexdigest()

    def resolve(self, relative: str | Path) -> Path:
        """A path typed in the site file, which is relative to that file."""
        return self.folder / Path(str(relative).replace("\\", "/")).expanduser()

    def place(self, keys: KeyPath) -> str:
        """`site.yaml, line 9`: where `keys`, or the nearest key above them, is written."""
        return self._document.place(keys)

    def key_name(self, keys: KeyPath) -> str:
        """`events[2]`, or `events` when the file has one source there and not a list."""
        return dotted(self._document.locate(keys))


AnySite: TypeAlias = PathOrMapping | Site


def site_document(site: AnySite, folder: Path | None = None) -> YamlDocument:
    if isinstance(site, Site):
        return site.document
    return YamlDocument(site, folder=folder, label="the site mapping", takes_frame=_is_source)


def _is_source(keys: KeyPath) -> bool:
    names = [key for key in keys if isinstance(key, str)]
    if names[0] == "patient_lists":
        return len(names) > 1 and names[2:] in ([], ["source"])
    return names[0] in ("notes", "events", "persons", "known", "unlabelled") and names[1:] in ([], ["source"])


def load_site(given: AnySite, folder: Path | None = None) -> Site:
    """Read a site file or a mapping, or raise a ConfigError that lists every mistake.

    Its paths are relative to `folder`: by default the file's, or for a mapping the working directory.
    """
    if isinstance(given, Site):
        return given
    document = site_document(given, folder)
    site = validate_document(document, Site)
    site._document = document
    if site.resources.encoder is None:
        return site
    resources = site.resources.model_copy(update={"encoder": site.resolve(site.resources.encoder).absolute()})
    return site.model_copy(update={"resources": resources})
