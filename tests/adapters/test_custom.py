import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from recipe_adapters.conformance import check_adapter
from recipe_adapters.errors import RecipeError
from recipe_adapters.reading import Reading
from recipe_adapters.site import load_site

EXAMPLE = Path(__file__).parents[2] / "examples" / "custom-adapter"
NOTE = {"person_id": 1, "note_id": 1, "text": "SECRET"}


def test_the_example():
    reading = Reading(load_site(EXAMPLE / "site.yaml"))
    assert sum(map(len, reading.notes())) == 3
    assert [day for batch in reading.events() for day in batch["event_date"].to_pylist()] == [
        "2020-03-12",
        "2021-11-02",
    ]
    assert reading.problems == []
    adapter = runpy.run_path(EXAMPLE / "adapter.py")["XmlExport"](EXAMPLE / "export.xml")
    assert check_adapter(adapter) == {"notes": 3, "events": 3}


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("class Own:\n  def notes(self):\n    yield int('SECRET')", "line 3: it raised ValueError"),
        ("import json\nclass Own:\n  def __init__(self):\n    json.loads('SECRET')", "line 4: it raised JSONDecodeE"),
        ("raise SystemExit('SECRET')", "line 1: it raised SystemExit"),
        ("\nSECRET SECRET", "line 2: it raised SyntaxError"),
        ("class Other: pass", "no class named Own"),
        ("class Own: pass", "no notes() method"),
        ("class Own:\n  def __init__(self, folder): pass", "which takes: folder"),
        ("class Own:\n  def notes(self): return ['SECRET']", "gave a str"),
    ],
)
def test_failures_are_told_by_type_and_line(read, code, told):
    (problem,) = read({"own.py": code}, "notes: {adapter: own.py:Own}").problems
    assert problem.severity == "error"
    assert told in str(problem)


def test_by_import_path_with_options(read, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    code = "import dataclasses\n@dataclasses.dataclass\nclass Own:\n  ward: str\n  def notes(self):\n"
    code += "    yield {'IPP': 1, 'note_id': 1, 'text': self.ward}"
    settings = "notes: {adapter: 'ward_export:Own', options: {ward: onco}, columns: {person_id: IPP}}"
    assert read({"ward_export.py": code}, settings).rows[0]["text"] == "onco"


def once(rows):
    rows = iter(rows)
    return lambda: rows


@pytest.mark.parametrize(
    ("notes", "told"),
    [
        (lambda: [NOTE, NOTE], "repeats"),
        (lambda: [{"text": "SECRET"}], "person_id, note_id"),
        (lambda: [NOTE | {"note_date": "SECRET"}], "shaped AAAAAA"),
        (lambda: [NOTE | {"text": ["SECRET"]}], "a list"),
        (lambda: [], "no usable row"),
        (once([NOTE]), "called again"),
    ],
)
def test_check_adapter(notes, told):
    with pytest.raises(RecipeError, match=told) as raised:
        check_adapter(SimpleNamespace(notes=notes))
    assert "SECRET" not in str(raised.value)
