"""A page on recipes opens with a note, a recipe and the rows that they give. A comment marks them: `run: LANGUAGE`."""

import re
from pathlib import Path

import pytest
import yaml

import recipe

ROOT = Path(__file__).parents[2]
OPENING = re.compile(
    r"<!-- run: (?P<language>\w+)(?:, (?P<built_in>[\w-]+))? -->\n```text\n(?P<note>.*?)\n```"
    r"(?(built_in)|.*?```yaml\n(?P<recipe>.*?)```)"
    r".*?\n(?P<table>(?:\|[^\n]*\n)+)",
    re.S,
)
OPENINGS = {
    found["built_in"] or yaml.safe_load(found["recipe"])["name"] + f" in {page.name}": found
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    for found in OPENING.finditer(page.read_text(encoding="utf-8"))
}
PATIENT = "reader"


def shown_rows(opening):
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in opening["table"].splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def text_of(opening):
    """The recipe as a ward takes it."""
    return opening["built_in"] or opening["recipe"].partition("\n")[2]


def notes_of(opening):
    """One note, or several that each start with their date and type."""
    dated = re.findall(r"(\d{4}-\d\d-\d\d), (\w+): +(.*?)(?:\n\n|\Z)", opening["note"], re.S)
    return [(day, re.sub(r"\n +", "\n", text), kind) for day, kind, text in dated] or opening["note"]


def sheet_of(opening):
    columns = shown_rows(opening)[0].keys()
    if "task: study" in text_of(opening):
        return "table"
    if "dated_by" in columns:
        return "values"
    return "results" if {"variable", "criterion"} & columns else "wide"


def assert_shown(opening, rows):
    shown = shown_rows(opening)
    given = [{name: str(row[name]) for name in shown[0]} for row in rows if row["person_id"] == PATIENT]
    assert [row for row in shown if row not in given] == [], given


LEARNED = {
    "criteria": "alcohol in learned-criteria.md",
    "variables": "lesions in learned-variables.md",
    "dates": "cancer-dates in event-dates.md",
}


def test_every_mark_is_an_opening():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    assert sum(page.read_text(encoding="utf-8").count("<!-- run") for page in pages) == len(OPENINGS)


@pytest.mark.parametrize("name", sorted(OPENINGS.keys() - LEARNED.values()))
def test_rules(name, ward):
    opening = OPENINGS[name]
    persons = [(PATIENT, "1961-01-01", "F")]
    ward.run(text_of(opening), {PATIENT: notes_of(opening)}, persons=persons, language=opening["language"])
    assert_shown(opening, ward.rows(sheet_of(opening)))


def test_a_learned_criterion(ward):
    opening = OPENINGS[LEARNED["criteria"]]
    drinkers = {f"d{number}": "Whisky each morning. Has a tremor. Sleeps well." for number in range(40)}
    others = {f"o{number}": "Tea each morning. Sleeps well." for number in range(40)}
    events = [(person, "any_code", "2023-01-01") for person in drinkers | others]
    events += [(person, "alcohol_code", "2023-01-01") for person in drinkers]
    ward.run(text_of(opening), drinkers | others | {PATIENT: opening["note"]}, events)
    assert_shown(opening, ward.rows("results"))


def test_learned_variables(registry):
    opening = OPENINGS[LEARNED["variables"]]
    registry.recipe = text_of(opening)
    names = yaml.safe_load(opening["recipe"])["variables"]
    registry.known = {person: {name: own[name] for name in names} for person, own in registry.known.items()}
    sentences = re.compile(r"(?:Specimen|It|We) [^.]+\.")
    registry.notes = {person: " ".join(sentences.findall(note)) for person, note in registry.notes.items()}
    registry.notes[PATIENT] = opening["note"]
    assert_shown(opening, registry.learn().rows("results"))


def test_event_dates(trained, clinic):
    opening = OPENINGS[LEARNED["dates"]]
    assert yaml.safe_load(opening["recipe"])["events"] == trained.recipe["events"]
    clinic.add_note(PATIENT, "letter", "2021-03-01", opening["note"])
    done = recipe.predict(clinic.write(), trained.run.folder / "model", clinic.folder / "run")
    assert_shown(opening, done.table().to_pylist())
