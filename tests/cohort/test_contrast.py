import pyarrow as pa
import pytest

from recipe.find.contrast import contrasted_drugs, drug_names
from recipe_adapters.schema import EVENTS

ILL, OTHERS = range(100), range(100, 400)


def events(kind, people, value=None, code=None):
    return [
        {"person_id": str(person), "event_type": kind, "event_date": "2020", "value": value, "code": code}
        for person in people
    ]


def contrast(work, rows, top=40):
    work.db.register("read_events", pa.Table.from_pylist(rows, EVENTS))
    return contrasted_drugs(work, "cad", "Drug", top, "lists.drugs")


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("METOPROLOL TARTRATE 25MG TAB", ["metoprolol"]),
        ("Kardégic 75 mg sachet", ["kardégic"]),
        ("Lasix40mg", ["lasix"]),
        ("Aspirin EC", ["aspirin"]),
        ("Doliprane comprimés", ["doliprane"]),
        ("Vitamin B12 1000 mcg", ["vitamin b12"]),
        ("0.9% Sodium Chloride", ["sodium chloride"]),
        ("Magnesium Sulfate", ["magnesium sulfate"]),
        ("Chlorure de potassium 600 mg", ["chlorure de potassium"]),
        ("Clopidogrel (Plavix)", ["clopidogrel"]),
        ("24 HR Metformin 500 MG / Sitagliptin 50 MG Oral Tablet", ["metformin", "sitagliptin"]),
        ("B01AC06", []),
        ("310798", []),
    ],
)
def test_drug_names(label, names):
    assert drug_names(label) == names


def test_patients_are_counted_over_the_spellings_of_a_drug(work):
    rows = events("CAD", ILL) + events("DRUG", [*ILL, *OTHERS], "Paracetamol 1 g")
    rows += events("drug", range(40), "METOPROLOL TARTRATE 25MG TAB") + events("drug", range(40, 80), "Metoprolol 50")
    rows += events("drug", range(20), code="Kardégic 75 mg") + events("drug", range(20, 40), "KARDEGIC 160")
    rows += events("drug", OTHERS[:10], "metoprolol") + events("drug", OTHERS[:10], "kardegic")
    rows += events("drug", range(9), "Rarex") * 50 + events("drug", [*ILL[:12], *OTHERS[:25]], "Chancex")
    assert contrast(work, rows) == (["metoprolol", "kardégic"], [])
    assert contrast(work, rows, top=1) == (["metoprolol"], [])


def test_patients_without_prescriptions_are_not_compared(work):
    rows = events("cad", ILL) + events("drug", [*ILL, *OTHERS[:20]], "Secretol") + events("visit", OTHERS)
    drugs, [problem] = contrast(work, rows)
    assert (drugs, problem.severity, problem.place) == ([], "warning", "lists.drugs")
    assert "secretol" not in str(problem).lower()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (events("drug", ILL, "aspirin"), 'no "cad" events'),
        (events("cad", ILL), 'no "Drug" events'),
        (events("cad", ILL) + events("drug", ILL, "aspirin"), "no drug"),
        (events("cad", ILL) + events("drug", ILL), "no drug"),
    ],
)
def test_nothing_to_compare_is_a_warning(work, rows, cause):
    drugs, [problem] = contrast(work, rows)
    assert (drugs, problem.severity) == ([], "warning")
    assert cause in problem.message
