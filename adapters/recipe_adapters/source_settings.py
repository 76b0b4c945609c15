"""One source of the site file: where its rows are, and how they map to the common schema."""

import re
from pathlib import PurePath
from typing import Annotated, Any, Self

from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, field_validator, model_validator

from recipe_adapters.frames import Frame
from recipe_adapters.setting_types import (
    DateFormat,
    DateOrder,
    DateOrigin,
    Domain,
    Encoding,
    Format,
    LocalPath,
    Markup,
    Name,
    OneOrMore,
    PartSeparator,
    Timezone,
    Typed,
    Values,
)
from recipe_adapters.yaml_files import Settings


class PatientColumns(Settings):
    """The site's own name for each field. A field left out is looked for under the common name."""

    person_id: Name | None = Field(None, description="The patient's id, the same in every source.")


class NoteColumns(PatientColumns):
    note_id: Name | None = Field(None, description="The note's id.")
    text: Name | None = Field(None, description="The note's text or, with `documents_in`, the name of its file.")
    note_date: Name | None = Field(None, description="The day the note was written.")
    note_type: Name | None = Field(None, description="The kind of note, such as a pathology report.")
    part: Name | None = Field(None, description="For a note split over rows: each row's rank in it, such as LINE.")
    version: Name | None = Field(None, description="A number or a time. Only a note's last version is read.")
    modified: Name | None = Field(None, description="When the row last changed. A run skips those that it has read.")


class EventColumns(PatientColumns):
    event_type: Name | None = Field(None, description="The event's name, as the recipe spells it.")
    event_date: Name | None = Field(None, description="The day, month or year of the event.")
    code: Name | None = Field(None, description="The local code, which `codes` turns into an event type.")
    value: Name | None = Field(None, description="A result, such as a laboratory value.")
    unit: Name | None = Field(None, description="The unit of `value`.")
    normal_low: Name | None = Field(None, description="The lower limit of normal for `value`, in its unit.")
    normal_high: Name | None = Field(None, description="The upper limit of normal for `value`, in its unit.")
    normal_range: Name | None = Field(None, description="Both limits in one column, such as 10-35 or < 35.")
    text: Name | None = Field(None, description="The report in which `date_pattern` finds the date.")


class PersonColumns(PatientColumns):
    birth_date: Name | None = Field(None, description="The day, month or year of birth.")
    sex: Name | None = Field(None, description="The patient's sex.")


class CleanIds(Settings):
    """Changes to person_id, so that sources which spell it differently join. All are off unless asked for."""

    prefix: Annotated[list[Name], OneOrMore] = Field([], description="Remove these from the start: IPP-123 is 123.")
    point_zero: bool = Field(False, description="123.0 becomes 123.")
    leading_zeros: bool = Field(False, description="00123 becomes 123.")
    case: bool = Field(False, description="ab12 becomes AB12.")


class Source(Settings):
    """Files, a database or a Python adapter. By itself, a list of patients."""

    source: LocalPath = Field("", description="A file, a glob or a folder, relative to the site file.")
    format: Format | None = Field(None, description="Taken from the extension, except for omop, fhir and n2c2.")
    encoding: Encoding | None = Field(None, description="Detected among UTF-8, UTF-16 and cp1252 when left out.")
    markup: Markup = Field("auto", description="How the text is written, where detection would be wrong.")
    quoted: bool = Field(True, description='false for a CSV in which " is an ordinary character.')
    sheet: Name | None = Field(None, description="The sheet of an xlsx file; by default, the one with the columns.")
    path_pattern: Name | None = Field(
        None, description='For a folder of documents, the fields in each path: "{person_id}/{note_id}".'
    )
    documents_in: LocalPath | None = Field(
        None, description="A folder of documents. The source is their index: its text column names them."
    )
    database: Typed | None = Field(None, description="The name of the environment variable that holds a database URL.")
    database_schema: Name | None = Field(None, description="The schema that holds `table` or the OMOP tables.")
    table: Name | None = Field(None, description="The database's table or view.")
    query: Typed | None = Field(None, description="One SELECT statement, in place of `table`.")
    adapter: LocalPath | None = Field(None, description="Your own class: adapter.py:Class or package.module:Class.")
    options: dict[str, Any] = Field({}, description="Keyword arguments for the adapter's constructor, as text.")

    columns: PatientColumns = Field(PatientColumns(), description="Your column for each field.")
    constants: dict[str, Name] = Field({}, description="Fields that have one value in every row: {unit: mmol/L}.")
    where: dict[Name, Values] = Field({}, description="Keep rows whose columns have these values; AB* is a prefix.")
    where_not: dict[Name, Values] = Field({}, description="Set aside rows in which a column has one of these values.")
    clean_ids: CleanIds | None = Field(None, description="Changes to person_id, in place of the site's.")
    date_order: DateOrder | None = Field(None, description="For this source's cells and text, in place of the site's.")
    date_format: DateFormat | None = Field(None, description='The one spelling of its date cells, such as "%y%m%d".')
    date_origin: DateOrigin | None = Field(None, description="Who counted the days in a date such as 22420.")
    timezone: Timezone | None = Field(None, description="Gives the day of a zoned time, in place of the site's.")

    _frame: Frame | None = PrivateAttr(None)

    @model_validator(mode="wrap")
    @classmethod
    def _accept_path_or_frame(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Either may stand alone. A frame is kept out of the fields, which are hashed and shown."""
        data = {"source": data} if isinstance(data, str | Frame) else data
        frame = data.get("source") if isinstance(data, dict) else None
        if not isinstance(frame, Frame):
            return validate(data)
        if for_files := [key for key in ("format", "sheet", "path_pattern") if data.get(key)]:
            raise ValueError(f"{for_files[0]} is for files, and this source is a DataFrame; remove it")
        source = validate(data | {"source": frame.name})
        source._frame = frame
        return source

    @field_validator("database")
    @classmethod
    def _check_variable(cls, name: str | None) -> str | None:
        found = re.fullmatch(r"\$?\{?([A-Za-z_]\w*)\}?", name or "")
        if name and not found:
            raise ValueError("give the name of an environment variable that holds the URL, not the URL")
        return found[1] if found else None

    @field_validator("query")
    @classmethod
    def _check_query(cls, query: str | None) -> str | None:
        if query is None:
            return None
        query = query.rstrip("; \t\r\n")
        if ";" in query:  # a second statement could end the read-only transaction
            raise ValueError("write one statement with no ; inside it, even in a comment or a string")
        if not re.match(r"(?is)(?:[\s(]|--[^\n]*\n|/\*.*?\*/)*+(?:select|with)\b", query):
            raise ValueError("must start with SELECT or WITH")
        return query

    @field_validator("adapter")
    @classmethod
    def _check_adapter(cls, adapter: str | None) -> str | None:
        if adapter and not re.fullmatch(r".+:\w+", adapter):
            raise ValueError("name the file or the module, then the class: adapter.py:MyAdapter")
        return adapter

    @field_validator("path_pattern")
    @classmethod
    def _check_path_pattern(cls, pattern: str | None) -> str | None:
        if pattern:
            from recipe_adapters.patterns import path_regex

            path_regex(pattern)
        return pattern

    @model_validator(mode="after")
    def _check_origin(self) -> Self:
        if sum(map(bool, (self.source, self.database, self.adapter, *self.in_spark))) != 1:
            others = ", ".join((*self.in_spark, "source"))
            raise ValueError(f"give one of {others}, database and adapter")
        if self.database and sum(map(bool, (self.table, self.query, self.format == "omop"))) != 1:
            raise ValueError("a database needs one of table, query and `format: omop`")
        needs = {"table": "database", "query": "database", "database_schema": "database", "options": "adapter"}
        for key, needed in (needs | {"sheet": "source", "path_pattern": "source"}).items():
            if getattr(self, key) and not getattr(self, needed):
                raise ValueError(f"{key} goes with {needed}")
        if self.format and not self.source and not (self.database and self.format == "omop"):
            raise ValueError("this format goes with source")
        if self.format == "documents" and not self.path_pattern:
            raise ValueError('documents need a path_pattern, such as "{person_id}/{note_id}"')
        if self.path_pattern and (self.documents_in or self.format not in (None, "documents")):
            raise ValueError("path_pattern is for a folder of documents with no index; remove format and documents_in")
        return self

    @model_validator(mode="after")
    def _check_constants(self) -> Self:
        columns = self.columns.model_dump()
        allowed = [field for field in columns if field not in ("note_id", "text", "part", "version", "modified")]
        for field in self.fixed:
            if field not in allowed:
                raise ValueError(f"constants may set only: {', '.join(allowed)}")
            if columns[field]:
                raise ValueError(f"{field} is both a constant and a column; keep one of the two")
        return self

    @property
    def frame(self) -> Frame | None:
        """The DataFrame that a mapping gives in place of files. `source` then holds its name."""
        return self._frame

    @property
    def fixed(self) -> dict[str, str]:
        """The fields that no column supplies."""
        return self.constants

    @property
    def in_spark(self) -> list[str]:
        """The keys that name what only Spark reads."""
        return []

    @property
    def label(self) -> str:
        """What messages call the source. It never holds a URL."""
        return self.source or self.adapter or self.table or f"database {self.database}"


class NoteSource(Source):
    columns: NoteColumns = Field(NoteColumns(), description="Your column for each field.")
    keep_superseded: bool = Field(False, description="FHIR: also read the notes whose status is superseded.")
    part_separator: PartSeparator = Field("auto", description="What stood between two parts of a note.")
    spark_table: Name | None = Field(None, description="With `engine: spark`: a table or view, such as dwh.notes.")
    spark_path: Typed | None = Field(None, description="With `engine: spark`: the URI of Parquet files: hdfs:///notes.")

    @field_validator("spark_path")
    @classmethod
    def _check_uri(cls, uri: str | None) -> str | None:
        if uri and not re.match(r"[A-Za-z][\w+.-]+:/", uri):
            raise ValueError("give a URI, such as hdfs:///notes; a path on this machine goes under source")
        if uri and re.search(r"://[^/]*:[^@]*@|\?.*=", uri):  # Spark would log it
            raise ValueError("leave credentials out of the URI, and give them to Spark's own configuration")
        return uri

    @property
    def in_spark(self) -> list[str]:
        return [key for key in ("spark_table", "spark_path") if getattr(self, key)]

    @property
    def has_several_rows_a_note(self) -> bool:
        return bool(self.columns.part or self.columns.version)

    @property
    def tells_changes(self) -> bool:
        return bool(self.columns.modified) and not self.has_several_rows_a_note

    @property
    def suits_spark(self) -> bool:
        by_name = self.format is None and PurePath(self.source).suffix.lower() in ("", ".parquet", ".pq")
        is_parquet = bool(self.source) and not self.frame and (self.format == "parquet" or by_name)
        return (bool(self.in_spark) or is_parquet) and not (self.documents_in or self.path_pattern)

    @property
    def label(self) -> str:
        return self.spark_table or ("spark_path" if self.spark_path else super().label)


class EventSource(Source):
    columns: EventColumns = Field(EventColumns(), description="Your column for each field.")
    event_type: Name | None = Field(None, description="The type of every row.")
    codes: dict[Name, Values] = Field({}, description="Each event type and its local codes: {biopsy: [QEHA001, C50*]}.")
    concepts: dict[Name, Values] = Field({}, description="OMOP: each event type and its concept ids.")
    domains: Annotated[list[Domain], OneOrMore] = Field(
        [], description="OMOP and FHIR: read only these kinds of event."
    )
    date_pattern: Name | None = Field(
        None, description=r"A regular expression that finds the date in the text column: 'Sampled on\s*{date}'."
    )
    complete: bool = Field(False, description="A patient with no row here did not have the event.")

    @field_validator("date_pattern")
    @classmethod
    def _check_date_pattern(cls, pattern: str | None) -> str | None:
        if pattern:
            from recipe_adapters.patterns import date_regex

            date_regex(pattern)
        return pattern

    @model_validator(mode="after")
    def _check_event_keys(self) -> Self:
        if "event_type" in self.fixed and (self.codes or self.concepts):
            raise ValueError("event_type is both a constant and given by codes; keep one of the two")
        if self.format == "n2c2":
            raise ValueError("`format: n2c2` holds only notes; move this source under notes")
        if self.concepts and self.format != "omop":
            raise ValueError("concepts goes with `format: omop`; elsewhere, use codes")
        if self.domains and self.format not in ("omop", "fhir"):
            raise ValueError("domains goes with `format: omop` or `fhir`")
        if self.date_pattern and (self.columns.event_date or "event_date" in self.fixed):
            raise ValueError("event_date is given by date_pattern; remove its column or constant")
        if (self.columns.text or self.documents_in) and not self.date_pattern:
            raise ValueError("an event source reads text only for a date_pattern; add one")
        return self

    @property
    def fixed(self) -> dict[str, str]:
        return self.constants | ({"event_type": self.event_type} if self.event_type else {})


class PersonSource(Source):
    columns: PersonColumns = Field(PersonColumns(), description="Your column for each field.")
