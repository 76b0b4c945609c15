"""The types of the site file's values."""

import re
import unicodedata
import zoneinfo
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from recipe_adapters.problems import did_you_mean


def _check_timezone(typed: str) -> str:
    zones = {zone.casefold(): zone for zone in zoneinfo.available_timezones()}
    if typed.casefold() not in zones:
        raise ValueError(f"not a time zone such as Europe/Paris.{did_you_mean(typed, zones.values())}")
    return zones[typed.casefold()]


def _check_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise ValueError("not a known encoding; the usual ones are utf-8, cp1252, latin-1 and utf-16") from None
    return encoding


def _check_path(path: str) -> str:
    # Messages quote the path, and an address can hold a password.
    if "://" in path or "password=" in path.lower() or "pwd=" in path.lower():
        raise ValueError("give a file, a glob or a folder on this machine, not an address; for SQL, see `database`")
    if not path.isprintable():
        raise ValueError("inside double quotes a backslash is special; write the path with /")
    return path


def _check_date_format(typed: str) -> str:
    example = datetime(2020, 3, 12, tzinfo=UTC)
    with suppress(ValueError, re.error):
        if datetime.strptime(example.strftime(typed), typed).date() == example.date():
            return typed
    raise ValueError('give the day, month and year as Python\'s strptime names them, such as "%y%m%d"')


def host_and_port(address: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(?i:https://)?(?:([\w.-]+)|\[([\da-fA-F:]+)\]):(\d{1,5})/?", address, re.ASCII)
    if not parts or not 0 < int(parts[3]) < 2**16:
        raise ValueError("give a host and a port, such as coordinator.example.org:9443")
    return (parts[1] or parts[2]).lower(), int(parts[3])


def _check_address(address: str) -> str:
    host_and_port(address)
    return address


def _check_wildcard(value: str) -> str:
    if "*" in value.removesuffix("*"):
        raise ValueError("* stands only at the end, as in C50*")
    return value


def _with_point(typed: object) -> object:
    """6,5 is 6.5. 1,000 could be either, and stays an error."""
    if isinstance(typed, str) and len(typed.partition(",")[2]) in (1, 2):
        return typed.replace(",", ".", 1)
    return typed


Number = Annotated[float, BeforeValidator(_with_point)]
DateOrder = Literal["dmy", "mdy"]
DateOrigin = Literal["excel", "sas", "unix"]
Format = Literal["csv", "jsonl", "parquet", "xlsx", "documents", "omop", "fhir", "n2c2", "hl7", "cda"]
Markup = Literal["auto", "none", "rtf", "html", "escaped", "base64"]
PartSeparator = Literal["auto", "nothing", "space", "newline"]
Domain = Literal["procedure", "condition", "drug", "measurement", "observation", "death"]
Typed = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Name = Annotated[Typed, AfterValidator(lambda name: unicodedata.normalize("NFC", name))]  # as cells are
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
Values = Annotated[list[Annotated[Name, AfterValidator(_check_wildcard)]], Field(min_length=1), OneOrMore]
LocalPath = Annotated[Typed, AfterValidator(_check_path)]
Address = Annotated[Typed, AfterValidator(_check_address)]
Timezone = Annotated[str, AfterValidator(_check_timezone)]
Encoding = Annotated[str, AfterValidator(_check_encoding)]
DateFormat = Annotated[Typed, AfterValidator(_check_date_format)]
