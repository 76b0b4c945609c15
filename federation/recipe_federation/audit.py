"""A site's record of all that it sent."""

import hashlib
import json
from datetime import UTC, datetime
from pathlib import Path

from flwr.app import RecordDict


class AuditLog:
    """A line for each reply, written before it leaves. A status that is only repeated is not written again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._last: dict[str, object] = {}

    def write(self, kind: str, about: str, content: RecordDict) -> None:
        records = {name: dict(record) for name, record in content.items() if len(record)}
        entry: dict[str, object] = {"kind": kind, "about": about, "sent": records}
        entry = json.loads(json.dumps(entry, default=_describe))
        if entry != self._last:
            with self._path.open("a", encoding="utf-8") as file:
                print(json.dumps({"time": datetime.now(UTC).isoformat(timespec="seconds"), **entry}), file=file)
        self._last = entry


def _describe(data: bytes) -> dict[str, object]:
    return {"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()}
