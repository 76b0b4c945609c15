from types import SimpleNamespace

import pytest

from recipe_adapters.reading import Reading
from recipe_adapters.site import load_site


@pytest.fixture
def read(tmp_path):
    """Write `files` and a site file whose line 4 starts `settings`, then read one table."""

    def read(files, settings="notes: notes.csv", table="notes", language="fr"):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        rest = ("" if "notes:" in settings else "\nnotes: unused.csv") + (
            "" if language == "fr" else "\ndate_order: mdy"
        )
        (tmp_path / "site.yaml").write_text(f"site: north\nrecipe: r\nlanguage: {language}\n{settings}{rest}")
        reading = Reading(load_site(tmp_path / "site.yaml"))
        batches = list(getattr(reading, table)())
        rows = [row for batch in batches for row in batch.to_pylist()]
        assert reading.counts[table].used == len(rows)
        assert "SECRET" not in " ".join(map(str, reading.problems))
        return SimpleNamespace(
            rows=rows,
            batches=batches,
            reading=reading,
            counts=reading.counts[table],
            problems=reading.problems,
            codes=[(problem.code, problem.severity) for problem in reading.problems],
        )

    return read
