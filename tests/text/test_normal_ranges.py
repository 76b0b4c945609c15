import pytest

from recipe.text.quantities import Measure, measured
from recipe.text.quantities.normal import results_with_normals

ENZYME = Measure("U/L")
CREATININE = Measure("µmol/L", molar_mass=113.12)
PLATELETS = Measure("G/L")


def read(text, language, measure=ENZYME):
    """The name is between braces. Each result is its value, its multiple and its range, where it has them."""
    start = text.index("{")
    end = text.index("}") - 1
    found = []
    for value, multiple, normal in results_with_normals(
        text.replace("{", "").replace("}", ""), start, end, measure, language
    ):
        parts = [f"{value.comparator}{value.value:.4g}"] if value else []
        parts += [f"{multiple.comparator}{multiple.value:g}{multiple.unit}"] if multiple else []
        parts += ["..".join("" if limit is None else f"{limit:.4g}" for limit in normal)] if normal else []
        found.append(" ".join(parts))
    return "; ".join(found)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "{ASAT} 85 UI/L (N < 35)", "85 ..35"),
        ("fr", "{ASAT} : 85 U/l [VN 5-37], ALAT 12", "85 5..37"),
        ("fr", "{ASAT} 85 (valeurs normales [VN] : 5 à 37)", "85 5..37"),
        ("fr", "{ASAT} à 85 UI/L pour une normale inférieure à 35.", "85 ..35"),
        ("fr", "{ASAT} 85 UI/L (normale entre 10 et 35)", "85 10..35"),
        ("fr", "{ASAT} 85 UI/L (normale jusqu'à 35)", "85 ..35"),
        ("fr", "{ASAT} 85 UI/L (LSN : 35)", "85 ..35"),
        ("fr", "{ASAT} (N < 35) : 85 UI/L", "85 ..35"),
        ("fr", "{ASAT} à 85 puis 60 UI/L (N<35)", "85 ..35; 60 ..35"),
        ("fr", "{ASAT} 85 UI/L, ALAT 90 UI/L (N < 45)", "85"),
        ("fr", "{ASAT} 85 UI/L (N : 10-35 chez la femme, 10-50 chez l'homme)", "85"),
        ("fr", "{ASAT} (N < 35) non dosées", ""),
        ("fr", "{ASAT} (10-35) non dosées", ""),
        ("fr", "{GPT} de 162 UI/l (5-35), un GOT de 139 UI/l (5-31)", "162 5..35"),
        ("fr", "{ASAT} à 3N", "3ULN"),
        ("fr", "{TGO} passées de 5N à 1,5N.", "5ULN; 1.5ULN"),
        ("fr", "{Transaminases} élevées à plus de 5 fois la normale", ">5ULN"),
        ("fr", "{ASAT} à 1,5 N.", "1.5ULN"),
        ("fr", "{ASAT} 3 N, ALAT 5 N", "3ULN"),
        ("fr", "{ASAT} à trois fois la normale", "3ULN"),
        ("fr", "{ASAT} > 5 fois la limite supérieure de la normale", ">5ULN"),
        ("fr", "{ASAT}/ALAT < 2,5 N", "<2.5ULN"),
        ("fr", "ASAT et {ALAT} à 2N", "2ULN"),
        ("fr", "{ASAT} à 3N et ALAT à 5N", "3ULN"),
        ("fr", "{ASAT} 105 UI/L (3 N)", "105 3ULN"),
        ("fr", "{ASAT} de 423 U/l, >10 x LSN et ALAT de 271 U/l", "423 >10ULN"),
        ("fr", "{ASAT} à 105, soit 3 fois la normale", "105 3ULN"),
        ("fr", "{ASAT} 25 N", ""),
        ("fr", "{ASAT} 25 N 10-35", "25 10..35"),
        ("fr", "Critères d'inclusion :\n- {ASAT} < 2,5 x LSN", ""),
        ("fr", "{ASAT} dosées 3 fois par semaine", ""),
        ("en", "{ALT} 2x ULN", "2ULN"),
        ("en", "{ALT} was 3 times the upper limit of normal.", "3ULN"),
        ("en", "{ALT} < 1.5×ULN", "<1.5ULN"),
        ("en", "{ALT} 85 ULN 40", "85 ..40"),
        ("en", "{ALT} 85 U/L, normal range 7 to 40", "85 7..40"),
        ("en", "{ALT} 85 H 7-40 U/L\nAST 20", "85 7..40"),
        ("en", "{ALT} 85 U/L (H) (7-40)", "85 7..40"),
        ("en", "{ALT} 85 U/L (baseline 20-30)", "85"),
        ("en", "{ALT} 85 U/L (goal < 40)", "85"),
        ("en", "Hold if {ALT} > 3 x ULN", ""),
        ("en", "Test | Result | Unit | Reference\n{ALT} | 85 | U/L | 7-40", "85 7..40"),
        ("en", "Test\tLow\tHigh\tResult\n{ALT}\t7\t40\t85", "85 7..40"),
        ("en", "Test | Result | Goal\nHb | 12 | >11\n{ALT} | 85 | <60", "85"),
        ("en", "Test | Result | Previous\n{ALT} | 85 | <10", "85"),
        ("en", "Date | {ALT} | AST\nReference | 7-40 | 5-35\n01/02/2023 | 85 | 20", "85 7..40"),
    ],
)
def test_what_a_note_says_of_the_normal(language, text, expected):
    assert read(text, language) == expected


@pytest.mark.parametrize(
    ("measure", "text", "expected"),
    [
        (CREATININE, "{Créatinine} 1,8 mg/dL (réf. 0,6-1,2)", "159.1 53.04..106.1"),
        (CREATININE, "{Créatinine} 1,8 (N 0,6-1,2 mg/dL)", "159.1 53.04..106.1"),
        (CREATININE, "{Créatinine} 1,8 mg/dL (N 53-106 µmol/L)", "159.1 53..106"),
        (CREATININE, "{Créatinine} 2 N", ""),
        (PLATELETS, "{Plaquettes} 89 000/mm3 (VN 150 000-400 000)", "89 150..400"),
        (PLATELETS, "{Plaquettes} 89 000/mm3 (VN 150-400)", "89"),
        (PLATELETS, "{Plaquettes} 89 000/mm3 (VN 150-400 000)", "89"),
        (PLATELETS, "{Leucocytes} 5120/mm3 (N 58,5%)", "5.12"),
        (PLATELETS, "{Leucocytes} 12 600/mm3 (N 11 900)", "12.6"),
    ],
)
def test_a_range_is_in_the_unit_of_its_value(measure, text, expected):
    assert read(text, "fr", measure) == expected


@pytest.mark.parametrize("text", ["ASAT à 3 N", "ASAT 2×LSN", "ASAT < 2 LSN", "ASAT 2 x ULN"])
def test_a_multiple_is_no_value_in_the_measures_unit(text):
    assert measured(text, 0, 4, ENZYME, "fr") == []
