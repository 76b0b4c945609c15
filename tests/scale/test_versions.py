"""A stage's key follows the code that the stage runs, and nothing else."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from recipe.core.source_code import statements
from recipe.core.version import read_source, source_files

ROOT = Path(__file__).parents[2]
PACKAGES = [ROOT / "recipe", ROOT / "adapters/recipe_adapters", ROOT / "federation/recipe_federation"]

# Prints the keys of some real commands, and those that a federation would train under.
KEYS = """
import json, sys
from pathlib import Path
from types import SimpleNamespace
import recipe
from recipe.api.files import load_files
from recipe.engine.workspace import Workspace
from recipe.fulltext.store import stamps
from recipe_federation.jobs import identity_of

dates, variables, out = map(Path, sys.argv[1:])
keys, cached = {}, Workspace.cached
def spy(work, stage, *inputs, **options):
    path = cached(work, stage, *inputs, **options)
    keys[f"{task} {stage}"] = path.name
    return path
Workspace.cached = spy
task = "variables"
recipe.run(variables, out)
task = "dates"
recipe.validate(dates)
files = load_files(dates)
encoder = SimpleNamespace(weights_hash="", tokenizer=SimpleNamespace(pieces=SimpleNamespace(vocabulary=list)))
with recipe.engine.workspace.temporary_workspace() as work:
    job = files.kind.federated(files.recipe, "en", encoder, SimpleNamespace(work=work))
    job.kept("the same federation")
    keys["federation"] = identity_of(job).version
keys["index"] = stamps(files.site)["rules"]
print(json.dumps(keys))
"""
GRADE = "task: variables\nvariables:\n  grade: {type: category, terms: grade, values: {low: low, high: high}}"
DATES = {"dates mentions", "dates model", "federation"}


@pytest.mark.slow
def test_keys_change_with_the_code_of_their_stage_only(clinic, ward, tmp_path):
    copy = tmp_path / "code"
    for package in PACKAGES:
        shutil.copytree(package, copy / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "klingon.py").write_text("from recipe.core.language import Language\nIT = Language(code='tlh', name='K')")
    (copy / "klingon-1.dist-info").mkdir()
    (copy / "klingon-1.dist-info/METADATA").write_text("Name: klingon\nVersion: 1")
    (copy / "klingon-1.dist-info/entry_points.txt").write_text("[siterecipe.languages]\ntlh = klingon:IT")
    sites = clinic.write(), ward.write(GRADE, {"p1": "Grade low.", "p2": "Grade high."})

    def keys():
        command = [sys.executable, "-c", KEYS, *sites, tmp_path / "out"]
        done = subprocess.run(command, cwd=copy, env=os.environ | {"PYTHONPATH": str(copy)}, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    latest = keys()

    def changed_by(pattern, addition="\nEDITED = True\n", newline="\n"):
        nonlocal latest
        paths = list(copy.glob(pattern))
        assert paths
        for path in paths:
            path.write_text(path.read_text(encoding="utf-8") + addition, encoding="utf-8", newline=newline)
        before, latest = latest, keys()
        return {name for name in before if before[name] != latest[name]}

    assert changed_by("**/*.py", '\n# A comment.\n\n"""A docstring."""\n', newline="\r\n") == set()
    assert changed_by("recipe/kinds/variables/**/*.py") == {"variables found", "variables model"}
    assert changed_by("recipe/text/dates/finder.py") >= DATES
    assert changed_by("recipe/learn/loop.py") & DATES == {"dates model", "federation"}
    assert changed_by("klingon.py") == {"index"}  # which reads each note in its own language
    assert changed_by("recipe/lang/en/dates.py") >= DATES | {"variables found"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("f(a)", "f(\n    a,  # why\n)"),
        ("x = a + b", "x = (\n    a\n    + b\n)"),
        ("x = a + b", "x = a + \\\n  b"),
        ("from a import b", "from a import (\n    b,\n)"),
        ("if a and b:\n  c = [1]", "if (\n    a\n    and b\n):\n\n    c = [\n        1,\n    ]"),
        ("def f():\n    return 'a'", 'def f():\n    r"""It\'s "why"."""\n    return "a"'),
    ],
)
def test_layout_is_not_code(one, other):
    assert list(statements(one)) == list(statements(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("f((a,))", "f((a))"),
        ("x[a,]", "x[a]"),
        ("x = (a + b) * (c)", "x = a + b * (c)"),
        ("x == (a or b)", "x == a or b"),
        ("x = '# a'", "x = '# b'"),
        ('x = """a\n  # b"""', 'x = """a\n  # c"""'),
        ("x = 'a b'", "x = 'a  b'"),
        ("x = '\\'' + a  # '", "x = '\\'' + b  # '"),
        ("if a:\n  b\n  c", "if a:\n  b\nc"),
        ("f'{a()}'", "f'{b()}'"),
    ],
)
def test_what_changes_the_meaning_is_code(one, other):
    assert list(statements(one)) != list(statements(other))


def test_every_import_of_ours_is_seen():
    for path in (path for package in PACKAGES for path in package.rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        assert imported <= set(read_source(path).imports), path


def test_imports_are_followed_inside_an_outside_package_and_not_into_libraries(tmp_path, monkeypatch):
    modules = {
        "__init__": "",
        "finder": "import numpy\nfrom . import rules\ndef find():\n    from .late import x",
        "rules": "import outside_kind.words",
        "words": "from recipe.core.sql import quoted",
        "late": "",
        "unused": "",
    }
    (tmp_path / "outside_kind").mkdir()
    for name, source in modules.items():
        (tmp_path / "outside_kind" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert {path.stem for path in source_files("outside_kind.finder")} == {*modules, "sql"} - {"unused"}
