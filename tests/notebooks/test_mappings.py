"""A mapping means what the same YAML means."""

from datetime import date
from pathlib import Path
from types import MappingProxyType
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest

from recipe.api.files import load_files
from recipe.core.recipe_file import RecipeFile
from recipe.kinds.cohort.settings import CohortRecipe
from recipe_adapters.errors import ConfigError
from recipe_adapters.site import load_site

SITE = {"site": "north", "recipe": "biopsy-date", "language": "fr", "notes": "notes.csv"}
FRAME = pd.DataFrame({"text": ["secret"]})


def test_python_values_are_spelt_as_in_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("site.yaml").write_text("""
        {site: 12, recipe: biopsy-date, language: fr, index_date: 2024-06-30, timezone: Europe/Paris,
         notes: [{source: notes.csv, quoted: false, where: {unit: [1, 2.5], signed: true, kind: [a, b]}}],
         note_types: {3: [x, y]}, resources: {workers: 2}}""")
    where = {"unit": (np.int64(1), 2.5), "signed": np.True_, "kind": {"b", "a"}}
    for day in (date(2024, 6, 30), pd.Timestamp("2024-06-30"), np.datetime64("2024-06-30", "ns")):
        typed = SITE | {"site": 12, "index_date": day, "timezone": ZoneInfo("Europe/Paris")}
        typed["notes"] = ({"source": Path("notes.csv"), "quoted": False, "where": where},)
        typed |= {"note_types": {3: np.array(["x", "y"])}, "resources": MappingProxyType({"workers": 2})}
        site = load_site(typed)
        assert site.model_dump() == load_site(Path("site.yaml")).model_dump()
    monkeypatch.chdir("/")
    assert site.resolve("notes.csv") == tmp_path / "notes.csv"


def holding_itself():
    loop = {}
    loop["notes"] = loop
    return loop


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"notes": {"source": FRAME, "colums": {}}}, "the site mapping: notes.colums is not a known key. Did you mean"),
        ({"language": None}, "the site mapping: language is missing."),
        ({"notes": {"database": "postgresql://me:secret@host/db"}}, "notes.database: give the name of an environment"),
        ({"notes": {"source": FRAME, "columns": "secret"}}, "notes.columns must be a mapping."),
        ({"notes": {"source": FRAME, "format": "csv"}}, "notes: format is for files"),
        ({"notes": {"source": FRAME, "database": "URL"}}, "notes: give one of source, database and adapter"),
        ({"notes": FRAME, "engine": "spark"}, "each source is a spark_table, a spark_path or Parquet files"),
        ({"notes": FRAME["text"]}, "notes is one column. Give a whole DataFrame."),
        ({"notes": b"secret"}, "notes is of type bytes. Give a path, or a pandas, polars or Arrow table."),
        ({"notes": {"adapter": "a.py:A", "options": {"rows": FRAME}}}, "notes.options.rows cannot be a DataFrame"),
        ({"note_types": {1: "a", "1": "b"}}, "each key of note_types must be a name, and given once."),
        (holding_itself(), "nested over 30 levels deep"),
        (
            {"recipe": {"name": "a", "task": "cohort", "criteria": {"gout": {"trems": ["secret"]}}}},
            'the site mapping, recipe: criteria.gout.trems is not a known key. Did you mean "terms"?',
        ),
        ({"recipe": {"name": "a", "task": "cohorte"}}, "the site mapping, recipe: task must be one of"),
    ],
)
def test_a_mistake_names_its_key_and_no_value(change, message):
    with pytest.raises(ConfigError) as caught:
        load_files(SITE | change)
    assert message in str(caught.value)
    assert "secret" not in str(caught.value)


def test_a_frame_is_not_a_site():
    with pytest.raises(ConfigError, match=r"a mapping of settings, not pandas\.DataFrame"):
        load_site(FRAME)


def test_a_recipe_inside_a_file_keeps_its_lines_and_its_folder(tmp_path):
    (tmp_path / "part.yaml").write_text("criteria: {gout: {terms: [gout]}}")
    (tmp_path / "base.yaml").write_text("uses:\n  a:\n    name: a\n    task: cohort\n    include: part.yaml\n    x: 1")
    (tmp_path / "main.yaml").write_text("include: base.yaml\nuses:\n  a: {y: 1}")
    inline = RecipeFile(tmp_path / "main.yaml").inline("uses", "a")
    assert list(inline.content["criteria"]) == ["gout"]
    with pytest.raises(ConfigError, match=r"base\.yaml, line 6: x is not.*\n.*main\.yaml, line 3: y is not"):
        inline.validate(CohortRecipe)
