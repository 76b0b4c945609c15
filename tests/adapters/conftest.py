import io
import zipfile
from types import SimpleNamespace

import pytest

from recipe_adapters.reading import Reading
from recipe_adapters.site import load_site


@pytest.fixture
def read(tmp_path):
    """Write `files` and a site file whose line 4 starts `settings`, then read one table."""

    def read(files, settings="notes: notes.csv", table="notes", language="fr"):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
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


@pytest.fixture
def docx():
    """The bytes of a Word file with this XML as its body."""

    def docx(body):
        schemas = "http://schemas.openxmlformats.org"
        main = f'Id="r1" Type="{schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"'
        links = f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship {main}/></Relationships>'
        names = f'xmlns:w="{schemas}/wordprocessingml/2006/main" xmlns:r="{schemas}/officeDocument/2006/relationships"'
        document = f"<w:document {names}><w:body>{body}</w:body></w:document>"
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("_rels/.rels", links)
            archive.writestr("word/document.xml", document)
        return content.getvalue()

    return docx
