"""Cells as registries keep them."""

import pytest

from recipe.kinds.variables.questions import question_about
from recipe.kinds.variables.variable import Variable


def category(*values, **keys):
    return {"type": "category", "values": {value: [] for value in values}, **keys}


VARIABLES = {
    "t_stage": category("T1", "T2", "T3", "T4"),
    "fine_t": category("Tis", "T1", "T1a", "T1mi", "T2a", "T2b"),
    "n_stage": category("N0", "N1", "N2", "N3"),
    "m_stage": category("M0", "M1"),
    "stage": category("I", "II", "III", "IV"),
    "grade": category("1", "2", "3", "4"),
    "gleason": category("6", "7", "8", "9", "10"),
    "resistance": category("S", "I", "R"),
    "site": category(code=r"C\d\d"),
    "subsite": category(code=r"C\d\d\.\d"),
    "histology": category(code=r"\d{4}/\d"),
    "organ": category(),
    "nodes": {"type": "count"},
    "invasion": {"type": "presence"},
}


def question(name):
    return question_about(name, Variable.model_validate(VARIABLES[name]), "en")


READ = {
    ("t_stage", "T2"): ["pT2a", "t2", "2", "2.0", "2b", "ypT2", "cT2 (m)", "T 2", "pT2a1", "pT2aN1M0", "pT2 pN0(sn)"],
    ("fine_t", "T1a"): ["pT1a", "T1a2", "1A"],
    ("fine_t", "T1"): ["pT1c"],
    ("fine_t", "T1mi"): ["pT1mic"],
    ("fine_t", "Tis"): ["pTis"],
    ("n_stage", "N0"): ["pN0(i+)", "N0 (i-)", "0", "pT2N0M1", "pN0(i-)(sn)"],
    ("n_stage", "N1"): ["pN1mi", "T2, N1a, MX"],
    ("m_stage", "M0"): ["cM0 (i+)", "pT1miN0M0"],
    ("stage", "III"): ["Stage IIIA", "3A", "stade 3", "iiic1", "Stage: III B", "STAGE3"],
    ("stage", "IV"): ["Stage IVB", "4"],
    ("grade", "2"): ["G2", "Grade II", "02", "2,0"],
    ("gleason", "7"): ["3+4", "3+4=7", "4 + 3 = 7", "7 (3+4)", "Gleason 3+4", "07"],
    ("gleason", "10"): ["5+5", "10.0"],
    ("site", "C50"): ["C50.9", "C509", "c50", "C 50.9", "C50.9 - Breast, NOS", "C50.911", "C50.X"],
    ("subsite", "C50.9"): ["C509", "c50.9"],
    ("histology", "8500/3"): ["8500/3", "85003", "85003.0", "M-8500/3", "M85003", "8500 / 3", "8500/32"],
    ("organ", "Upper lobe"): [" Upper  lobe "],
    ("nodes", "3"): ["3.0", "03"],
    ("t_stage", None): ["TX", "pTx", "X", "TXN0M0", "unknown", "NA", "[Not Available]", "[Discrepancy]", "'--"],
    ("n_stage", None): ["NX", "pT2NX"],
    ("grade", None): ["GX", "Grade X"],
    ("stage", None): ["Stage X"],
    ("site", None): ["unknown"],
    ("organ", None): ["Unknown", "[Not Available]", "?", "-", "n.a."],
    ("nodes", None): ["X"],
}
REFUSED = {
    "t_stage": ["N2", "T1-2", "T1/T2", "T1 T2", "T12", "T0", "Tis", "2 cm", "2cm", "not T2", "T2?", "2.5", "-1", "9"],
    "fine_t": ["T2"],
    "stage": ["IS", "IX", "I/II", "Grade 2", "over 3"],
    "grade": ["1+2", "T2", "2-3", "high", "-1"],
    "gleason": ["3+4=8", "3", "3+4+5"],
    "resistance": ["1"],
    "site": ["50", "C5", "D05.1", "C50, C34", "C50.9/C34.1", "breast"],
    "histology": ["8500", "8500/3 8520/3", "850032"],
    "organ": ["long " * 30],
    "nodes": ["2.5", "1+2", ">3"],
    "invasion": ["X", "-1"],
}


@pytest.mark.parametrize(("name", "cell", "value"), [(n, cell, v) for (n, v), cells in READ.items() for cell in cells])
def test_a_cell_gives_the_recipes_value(name, cell, value):
    assert question(name).read_cell(cell) == value


@pytest.mark.parametrize(("name", "cell"), [(name, cell) for name, cells in REFUSED.items() for cell in cells])
def test_an_ambiguous_cell_is_refused(name, cell):
    with pytest.raises(ValueError, match=r"one |a code|a value|a whole"):
        question(name).read_cell(cell)


def test_an_open_question_keeps_new_values():
    assert question("site").allows("C34")
    assert not question("site").allows("lung")
    assert not question("t_stage").allows("T5")
    assert question("organ").counted("Upper Lobe", truth="upper lobe") == "upper lobe"
