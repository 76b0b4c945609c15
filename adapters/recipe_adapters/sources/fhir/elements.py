"""The data types that resources share: references, codes and versions."""

import re
from datetime import UTC, datetime
from typing import Any, NamedTuple

from recipe_adapters.rows import BadRow

Resource = dict[str, Any]
Row = dict[str, Any]

# What Python raises on JSON that does not have the shape of the specification.
MALFORMED = (AttributeError, TypeError, LookupError, ValueError, ArithmeticError, RecursionError)

_REFERENCE = re.compile(r"(?:[^?]*/)?([A-Z][A-Za-z]+)/([^/?#]+)(?:/_history/([^/?#]+))?/?(?:\?.*)?")
_USUAL_SYSTEMS = {"http://loinc.org", "http://snomed.info/sct", "http://www.nlm.nih.gov/research/umls/rxnorm"}
_UNKNOWN_SYSTEMS = ("NullFlavor", "data-absent-reason")


class Unusable(Exception):
    """The resource is set aside. With no message, it is only counted."""

    def __init__(self, kind: type[BadRow], code: str, message: str = "") -> None:
        self.kind = kind
        self.code = code
        self.message = message


class Target(NamedTuple):
    """The resource that a reference names."""

    type: str
    id: str
    version: str | None = None

    @property
    def key(self) -> str:
        return f"{self.type}/{self.id}"


class Version(NamedTuple):
    """The later version is the greater. Zero stands for what a resource does not state."""

    updated: float = 0
    number: int = 0


def parse_reference(reference: str) -> Target | None:
    """Read a relative or an absolute reference.

    >>> parse_reference("https://fhir.example/r4/Binary/b7/_history/2")
    Target(type='Binary', id='b7', version='2')
    """
    parts = _REFERENCE.fullmatch(reference)
    return Target(*parts.groups()) if parts else None


def version_of(resource: Resource) -> Version:
    meta = resource.get("meta")
    if not meta:
        return Version()
    number = str(meta.get("versionId"))
    return Version(seconds_of(meta.get("lastUpdated")), int(number) if re.fullmatch(r"\d{1,18}", number) else 0)


def seconds_of(instant: object) -> float:
    """An instant as a number, so that times in different zones compare. Zero if it is none."""
    try:
        time = datetime.fromisoformat(str(instant))
    except ValueError:
        return 0
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def codings_of(concept: Resource) -> list[Resource]:
    return [coding for coding in concept.get("coding") or () if coding.get("code")]


def main_code(concept: Resource) -> Any:
    """The one code to show for a concept, whatever the order of its codings."""
    codings = codings_of(concept)
    if not codings:
        return concept.get("text")
    return min(codings, key=_rank)["code"]


def _rank(coding: Resource) -> tuple[bool, bool, str, str]:
    system = coding.get("system") or ""
    return system.endswith(_UNKNOWN_SYSTEMS), system not in _USUAL_SYSTEMS, system, str(coding["code"])


def code_spellings(concept: Resource) -> list[str]:
    """Each code of a concept, by itself and after its system."""
    spellings = []
    for coding in codings_of(concept):
        code = str(coding["code"]).strip()
        spellings += [code, f"{coding.get('system') or ''}|{code}"]
    return spellings
