"""Reads an XML export that no built-in source knows."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


class XmlExport:
    def __init__(self, path: Path) -> None:  # an option annotated Path is relative to the site file
        self.path = path

    def notes(self) -> Iterator[dict[str, str | None]]:
        for patient in self._patients():
            for report in patient.iter("report"):
                yield {
                    "person_id": patient.get("id"),
                    "note_id": report.get("id"),
                    "note_date": report.get("date"),
                    "text": report.text,
                }

    def events(self) -> Iterator[dict[str, str | None]]:
        for patient in self._patients():
            for act in patient.iter("act"):
                yield {"person_id": patient.get("id"), "code": act.get("code"), "event_date": act.get("date")}

    def _patients(self) -> Iterator[ElementTree.Element]:
        for _, element in ElementTree.iterparse(self.path):
            if element.tag == "patient":
                yield element
                element.clear()  # so that notes are not all held
