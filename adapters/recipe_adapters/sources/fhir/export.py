"""What the files of an export say about each other's resources. It is indexed on disk before any row is read."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from recipe_adapters.rows import BadRow, SkippedRow, SourceError
from recipe_adapters.sources.fhir.elements import MALFORMED, Resource, Unusable, Version, parse_reference, version_of
from recipe_adapters.sources.fhir.entries import Deletion, EntryReader, FhirEntry, id_of
from recipe_adapters.sources.scratch import scratch_database

_TABLES = """
CREATE TABLE versions (key TEXT, updated REAL, number INTEGER);
CREATE TABLE deletions (key TEXT, time REAL);
CREATE TABLE replacements (old TEXT, key TEXT, updated REAL, number INTEGER);
CREATE TABLE linked (key TEXT, updated REAL, number INTEGER, version TEXT, folder BLOB, resource TEXT);"""
_INDEXES = """
CREATE INDEX versions_by_key ON versions (key, updated, number);
CREATE INDEX deletions_by_key ON deletions (key);
CREATE INDEX replacements_by_old ON replacements (old);
CREATE INDEX linked_by_key ON linked (key);"""
_LINKED = """
SELECT resource FROM linked WHERE key = ?
ORDER BY version = ? DESC, updated DESC, number DESC, folder = ? DESC, rowid DESC LIMIT 1"""

# A resource in which none of these is written has nothing to say about another.
_MARKS = ("lastUpdated", "versionId", "(?i:delete)", "relatesTo", "presentedForm", "conclusion")


class FhirExport:
    """`types` are the resources that give rows. Those that they point to, of `linked_type`, are kept whole."""

    def __init__(
        self, files: Sequence[Path], reader: EntryReader, types: Collection[str], linked_type: str | None
    ) -> None:
        self.has_report_texts = False
        self._files = files
        self._reader = reader
        self._linked_type = linked_type
        self._database = scratch_database(self, _TABLES)
        surveyed = {*types, "Patient"}
        marks = list(_MARKS)
        if linked_type:
            surveyed.add(linked_type)
            marks.append(linked_type)
        for item in self.survey(surveyed, re.compile(f'"(?:{"|".join(marks)})"')):
            with suppress(*MALFORMED):
                self._record(item)
        self._database.executescript(_INDEXES)
        # Most exports have none of these, and are spared a query for each resource.
        self._has_versions = self._finds("SELECT 1 FROM versions GROUP BY key HAVING count(*) > 1")
        self._has_deletions = self._finds("SELECT 1 FROM deletions")
        self._has_replacements = self._finds("SELECT 1 FROM replacements")

    def survey(self, types: Collection[str], marks: re.Pattern[str] | None = None) -> Iterator[FhirEntry | Deletion]:
        """Go through every file. Its faults are told later, when it is read for its rows."""
        for path in self._files:
            with suppress(SourceError):
                for item in self._reader.read(path, types, marks):
                    if not isinstance(item, BadRow):
                        yield item

    def require_current(self, entry: FhirEntry) -> None:
        """Raises Unusable if the resource was deleted, or the export has a later version of it."""
        if not (self._has_deletions or self._has_versions):
            return
        if reason := self._withdrawal(entry.key, version_of(entry.resource)):
            raise Unusable(SkippedRow, reason)

    def is_replaced(self, document: FhirEntry) -> bool:
        """Whether a document that still stands says that it replaces this one."""
        if not self._has_replacements:
            return False
        identifiers = [document.resource.get("masterIdentifier"), *(document.resource.get("identifier") or ())]
        names = [document.key, *(_identifier_key(identifier) for identifier in identifiers if identifier)]
        query = "SELECT key, updated, number FROM replacements WHERE old = ? AND key != ?"
        for name in names:
            for key, updated, number in self._database.execute(query, (name, document.key)):
                if not self._withdrawal(key, Version(updated, number)):
                    return True
        return False

    def patient_of(self, entry: FhirEntry) -> str:
        """The id of the resource's subject. Raises Unusable if that is no patient, or one who was deleted."""
        subject = entry.resource.get("subject") or entry.resource.get("patient") or {}
        type_, _, patient = _key_of(subject.get("reference") or "", entry).partition("/")
        if type_ != "Patient":
            message = (
                "its subject is neither Patient/ID nor a Patient of its bundle, so it is set aside. Check the export."
            )
            raise Unusable(BadRow, "unknown-subject", message)
        if self._is_deleted(f"Patient/{patient}"):
            raise Unusable(SkippedRow, "withdrawn-patient")
        return patient

    def follow(self, reference: str, entry: FhirEntry) -> Resource:
        """The resource named, be it contained, in the same bundle or in another file. Empty if there is none."""
        if reference.startswith("#"):
            contained = entry.resource.get("contained") or ()
            return next((inner for inner in contained if f"#{inner.get('id')}" == reference), {})
        target = parse_reference(reference)
        if target and self._is_deleted(target.key):
            return {}
        if reference in entry.bundle:
            return entry.bundle[reference]
        if target is None:
            return {}
        if target.key in entry.bundle and not target.version:
            return entry.bundle[target.key]
        row = self._database.execute(_LINKED, (target.key, target.version, bytes(entry.file.parent))).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def _withdrawal(self, key: str, version: Version) -> str | None:
        if self._is_deleted(key):
            return "withdrawn-deleted"
        later = "SELECT 1 FROM versions WHERE key = ? AND (updated, number) > (?, ?)"
        if self._has_versions and any(version) and self._finds(later, key, *version):
            return "withdrawn-older-version"
        return None

    def _is_deleted(self, key: str) -> bool:
        """A resource stays deleted unless the export shows that it was written again afterwards."""
        query = """
            SELECT 1 FROM deletions d WHERE key = ?
            AND (time = 0 OR NOT EXISTS (SELECT 1 FROM versions v WHERE v.key = d.key AND updated > time))"""
        return self._has_deletions and self._finds(query, key)

    def _finds(self, query: str, *parameters: object) -> bool:
        return self._database.execute(query, parameters).fetchone() is not None

    def _record(self, item: FhirEntry | Deletion) -> None:
        if isinstance(item, Deletion):
            if target := parse_reference(item.url):
                self._database.execute("INSERT INTO deletions VALUES (?, ?)", (target.key, item.time))
            return
        resource = item.resource
        if resource.get("presentedForm") or resource.get("conclusion"):
            self.has_report_texts = True
        if not item.id:
            return
        version = version_of(resource)
        if any(version):
            self._database.execute("INSERT INTO versions VALUES (?, ?, ?)", (item.key, *version))
        if item.type == self._linked_type:
            self._record_linked(item, version)
        if not is_in_error(resource):
            for old in _replaced_by(item):
                self._database.execute("INSERT INTO replacements VALUES (?, ?, ?, ?)", (old, item.key, *version))

    def _record_linked(self, entry: FhirEntry, version: Version) -> None:
        resource = entry.resource
        kept = {name: resource[name] for name in ("contentType", "data", "code", "ingredient") if name in resource}
        version_id = (resource.get("meta") or {}).get("versionId")
        row = (entry.key, *version, str(version_id), bytes(entry.file.parent), json.dumps(kept, default=str))
        self._database.execute("INSERT INTO linked VALUES (?, ?, ?, ?, ?, ?)", row)


def is_in_error(resource: Resource) -> bool:
    return "entered-in-error" in (resource.get("status"), resource.get("docStatus"))


def _key_of(reference: str, entry: FhirEntry) -> str:
    """`Type/id`, or nothing if the reference does not tell."""
    if resource := entry.bundle.get(reference):
        return f"{resource.get('resourceType')}/{id_of(resource, reference)}"
    target = parse_reference(reference)
    return target.key if target else ""


def _replaced_by(document: FhirEntry) -> Iterator[str]:
    """The keys of the documents that this one replaces."""
    for relation in document.resource.get("relatesTo") or ():
        if relation.get("code") != "replaces":
            continue
        target = relation["target"]
        if reference := target.get("reference"):
            yield _key_of(reference, document) or f"DocumentReference/{id_of({}, reference)}"
        elif (target.get("identifier") or {}).get("value"):
            yield _identifier_key(target["identifier"])


def _identifier_key(identifier: Resource) -> str:
    return f"{identifier.get('system') or ''}|{identifier.get('value') or ''}"
