"""A language that is installed beside the package, with no edit to it. Languages are looked up once in a process."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "custom-language" / "little_spanish"
RECIPE = """
task: cohort
criteria:
  stroke: {terms: [ictus, stroke, AVC]}
  recent: {terms: [ictus], within: 1 year}
  anus: {terms: [ano]}
"""
NOTES = {
    "new": "Ingresa por un ictus el 3 de marzo de 2023.",
    "old": "Sufrió un ictus hace 5 años.",
    "denied": "No refiere ictus, pero tiene dolor en el ano.",
    "mother": "Su madre tuvo un ictus el año pasado.",
    "english": "She denies a stroke.",
    "french": "Pas d'AVC.",
    "french-met": "Elle a fait un AVC dans la nuit.",
}
FAULTY = """
from dataclasses import replace
from little_spanish import SPANISH
from recipe.core.wording.dates import DateWording
from recipe.core.wording.typed import TypedWording

FAULTY = replace(
    SPANISH, code="xx", cue_words="", dates=DateWording(months={"Enero": 1}), typed=TypedWording(female=frozenset("m"))
)
"""


def install(folder, entry_point):
    shutil.copytree(EXAMPLE, folder / EXAMPLE.name)
    (metadata := folder / "little_spanish-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: little-spanish\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[siterecipe.languages]\n{entry_point}\n")

    def evaluate(expression):
        """Its value, in a process that has the language."""
        code = f"import datetime, json, recipe\nprint(json.dumps({expression}))"
        path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
        done = subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": path}, capture_output=True)
        return done.stderr.decode() if done.returncode else json.loads(done.stdout)

    return evaluate


@pytest.fixture(scope="module")
def evaluate(tmp_path_factory):
    return install(tmp_path_factory.mktemp("site-packages"), "es = little_spanish:SPANISH")


def test_it_passes_the_check(evaluate):
    left_out = evaluate("recipe.check_language('es')")
    assert isinstance(left_out, list), left_out
    assert "sections" in left_out and "dates" not in left_out


def test_its_dates_are_found(evaluate):
    text = "Operada el 3 de marzo de 2020, y hace 2 años. Ayer bien. Hace 2 anos no."
    values = evaluate(f"[date.value for date in recipe.find_dates({text!r}, 'es', datetime.date(2023, 6, 1))]")
    assert values == ["2020-03-03", "2021", "2023-05-31"]


def test_its_cues_qualify(evaluate):
    texts = ["Sin signos de ictus.", "Ictus descartado.", "Posible ictus.", "Sin fiebre; ictus.", "Denies ictus."]
    spans = [(text, text.lower().index("ictus"), text.lower().index("ictus") + 5) for text in texts]
    flags = evaluate(f"[recipe.qualify(*span, 'es')[:2] for span in {spans!r}]")
    assert flags == [[True, False], [True, False], [False, True], [False, False], [False, False]]


def met(evaluate, ward, notes, language):
    """Who meets each criterion."""
    site = str(ward.write(RECIPE, notes, language=language))
    assert evaluate(f"[recipe.validate({site!r}).ok, bool(recipe.run({site!r}, {str(ward.out)!r}))]") == [True, True]
    rows = [list(row.values())[:3] for row in ward.rows("results")]
    assert {person for person, _, _ in rows} == set(notes)
    return {(criterion, person) for person, criterion, status in rows if status == "met"}


def test_a_cohort_runs_with_its_negation_and_dates(evaluate, ward):
    notes = NOTES | {"new": ("1 junio 2023", NOTES["new"])}
    assert met(evaluate, ward, notes, "es") == {
        ("stroke", "new"),
        ("stroke", "old"),
        ("stroke", "french-met"),
        ("recent", "new"),
        ("anus", "denied"),
    }


def test_another_site_reads_its_notes_in_it(evaluate, ward):
    notes = {"es-no": "Niega ictus.", "es-yes": "Ingresa por el ictus con afasia.", "fr": "Pas d'AVC.", "en": "Stroke."}
    assert met(evaluate, ward, notes, "en") == {("stroke", "es-yes"), ("recent", "es-yes"), ("stroke", "en")}


def test_the_check_names_each_fault(tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    message = install(tmp_path, "xx = faulty:FAULTY")("recipe.check_language('xx')")
    assert 'dates.months holds "Enero", which can never match. Write "enero".' in message
    assert '"15 marzo 2020" is not read as a date' in message
    assert '"no xxxx" would be read as English' in message
    assert '"m" means the opposite in English' in message


def test_the_page_shows_the_example():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    assert (EXAMPLE / "__init__.py").read_text(encoding="utf-8") in page


def test_a_variable_takes_names_and_rules_in_it(evaluate, ward):
    variables = """task: variables
variables:
  margin: {type: category, es: {terms: [margen]}, fr: {terms: [marge]}, values: {free: [libre]}}
  cores: {type: count, es: {terms: [cilindro]}}
  clear: {type: presence, derive: [{value: "yes", when: {margin: free}, language: es}]}
"""
    site = str(ward.write(variables, {"a": "Margen: libre. Cilindro: 3/12.", "b": "Marge: libre."}, language="es"))
    assert evaluate(f"bool(recipe.run({site!r}, {str(ward.out)!r}))") is True
    assert {tuple(row.values())[:3] for row in ward.rows("results")} == {
        ("a", "margin", "free"),
        ("a", "cores", "3"),
        ("a", "clear", "yes"),
    }
