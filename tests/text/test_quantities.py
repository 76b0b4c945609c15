import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe.text.quantities import Measure, Quantity, cell_value, convert, find_quantities, measured

A1C = Measure("%", (3, 20))
CREATININE = Measure("mg/dL", (0.1, 20), 113.12)
TEMPERATURE = Measure("°C", (30, 45))
HEMOGLOBIN = Measure("g/dL", (2, 25))
WEIGHT = Measure("kg", (0.4, 400))
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def read(marked, measure, language="en"):
    """The values of the name between braces."""
    start, end = marked.index("{"), marked.index("}") - 1
    return measured(marked.replace("{", "").replace("}", ""), start, end, measure, language)


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("1,200 mg and 7,2%", "en", [(1200, "mg"), (7.2, "%")]),
        ("1 200 UI/l, 1,200 g et 7.2 %", "fr", [(1200, "U/L"), (1.2, "g"), (7.2, "%")]),
        ("80-90%", "en", [(90, "%")]),
        ("2,5 x 1,8 x 1 cm", "fr", [(2.5, "cm")]),
        ("1.2cm x 3cm", "en", [(3, "cm")]),
        ("8 mm x 1.2 cm", "en", [(1.2, "cm")]),
        ("12x15mm", "fr", [(15, "mm")]),
        ("38°5", "fr", [(38.5, "°")]),
        ("250 G/L, 12 G/DL, 5 umol/l", "fr", [(250, "G/L"), (12, "g/dL"), (5, "µmol/L")]),
        ("7 pounds 8 ounces", "en", [(7.5, "lb")]),
        ("120/80 mm Hg", "en", [(120, "mmHg"), (80, "mmHg")]),
        ("HbA1c, Ki-67, Ki 67, CA 15-3, T2, B12, 5FU", "en", []),
        ("3/4/2020 at 10:30, the 2nd, March 4, 2020, on 3/4, in 2019", "en", []),
        ("le 1er mars 2020 à 14h30, 12.03.2021, 2020-03-04", "fr", []),
    ],
)
def test_find_quantities(text, language, expected):
    assert [(q.value, q.unit) for q in find_quantities(text, language)] == expected


@pytest.mark.parametrize(
    ("words", "sign"),
    [("<", "<"), ("≥", ">="), ("less than", "<"), ("supérieur à", ">"), ("inférieure ou égale à", "<="), ("->", "")],
)
def test_comparators(words, sign):
    for form in ("NFC", "NFD"):
        assert find_quantities(unicodedata.normalize(form, f"x {words} 7 %"), "fr")[0].comparator == sign


@pytest.mark.parametrize(
    ("marked", "measure", "expected"),
    [
        ("{HbA1c} was 7.2%", A1C, [7.2]),
        ("{A1c} on 3/4/2020 was 8.1", A1C, [8.1]),
        ("{A1c} in March 2020 was 8.1", A1C, [8.1]),
        ("{A1c} 3 months ago was 8.1", A1C, [8.1]),
        ("7.2% {HbA1c}", A1C, [7.2]),
        ("{HbA1c}: 48 mmol/mol", A1C, [6.5]),
        ("{HbA1c} 8.1 (goal <7)", A1C, [8.1]),
        ("{HbA1c} 8.1, goal <7", A1C, [8.1]),
        ("{HbA1c} goal <7", A1C, []),
        ("Target {HbA1c} 7%", A1C, []),
        ("keep the {HbA1c} below 7", A1C, []),
        ("Hct 36% {HbA1c} pending", A1C, []),
        ("{HbA1c of 7.2}%", A1C, [7.2]),
        ("HbA1c of {53} mmol/mol", A1C, [7.0]),
        ("{creatinine} rose from 1.1 to 1.9", CREATININE, [1.1, 1.9]),
        ("{creatinine} rose by 0.3", CREATININE, []),
        ("{creatinine} rose by 0.3 to 1.9", CREATININE, [1.9]),
        ("an increase in {creatinine} of 0.3", CREATININE, []),
        ("{creatinine} normal, glucose 95", CREATININE, []),
        ("{creatinine} 1.2, glucose 95", CREATININE, [1.2]),
        ("BUN/{creatinine} 20/1.4", CREATININE, [1.4]),
        ("BUN and {creatinine} 20 and 1.4", CREATININE, [1.4]),
        ("{hemoglobin} and hematocrit were 12 and 36", HEMOGLOBIN, [12]),
        ("{hemoglobin} A1c 7.2", HEMOGLOBIN, []),
        ("{creatinine} clearance 45", CREATININE, []),
        ("protein/{creatinine} ratio 0.3", CREATININE, []),
        ("protein/{creatinine} 0.3", CREATININE, []),
        ("{creatinine} 142", CREATININE, [1.61]),
        ("{Creatinine}  1.8 H  (0.6-1.3)  mg/dL", CREATININE, [1.8]),
        ("{Creatinine}  18 L  (60-110)  umol/L", CREATININE, [0.2]),
        ("{Creatinine} (umol/L): 18", CREATININE, [0.2]),
        ("{Creatinine} | 0.6-1.3 | mg/dL | 1.8", CREATININE, [1.8]),
        ("{Creatinine}  1.1  1.4  1.9\nSodium  140", CREATININE, [1.1, 1.4, 1.9]),
        ("Date\tBUN\t{Creatinine}\n1/2/20\t20\t1.4\n1/3/20\t\t1.6\nRef\t7\t1.2", CREATININE, [1.4, 1.6]),
        ("| {Creatinine} (umol/L) | K |\n|---|---|\n| 18 | 4 |", CREATININE, [0.2]),
        ("Date     BUN   {Creat}   K\n1/2/20   20    1.4     4\n1/3/20         1.6     5", CREATININE, [1.4, 1.6]),
        ("Date/Time  NA K CL CO2 BUN {CRE}\n03/01/2093 140 4.1 100 25 40 1.9", CREATININE, [1.9]),
        ("Date NA {CRE} K\n3/1/93 08:15 140 1.9 H 4.1\n3/2/93 138 (L) 2.2* 4\nSeen 3 4 5", CREATININE, [1.9, 2.2]),
        ("BUN (mg/dL) {Creat} umol/L K\n-----\n40 18 4.1", CREATININE, [0.2]),
        ("Date NA K BUN {CRE}\n03/01/2093 140 4.1 1.9", CREATININE, []),
        ("We followed the {creatinine}\n1.1 1.4", CREATININE, [1.1, 1.4]),
        ("a 102 degree {fever}", TEMPERATURE, [38.89]),
        ("{Temp}. 101.2", TEMPERATURE, [38.44]),
        ("{Temp}-100.4F", TEMPERATURE, [38]),
        ("{fever} for 2 days up to 102", TEMPERATURE, [38.89]),
        ("{fever} 102 x 3 days", TEMPERATURE, [38.89]),
        ("{fever} 3 times", TEMPERATURE, []),
        ("{Fever}\n2. Cough", TEMPERATURE, []),
        ("call if {fever} over 101", TEMPERATURE, []),
        ("a 10 pound {weight} loss", WEIGHT, []),
        ("{weight} is down 5 pounds", WEIGHT, []),
        ("{weight} 180 pounds, temperature 98.6", WEIGHT, [81.65]),
        ("{weight} 172 pounds, which is about 6 pounds more than before", WEIGHT, [78.02]),
        ("Ideal body {weight}: 190 pounds", WEIGHT, []),
        ("{fever} -101", TEMPERATURE, [38.33]),
        ("{HbA1c} is at goal at 6.4%", A1C, [6.4]),
        ("{Creatinine} 1.8* 0.6 - 1.3", CREATININE, [1.8]),
        ("chills/{temp} 102", TEMPERATURE, [38.89]),
        ("{Tumor size} (greatest dimension): 2.5 cm", Measure("mm"), [25]),
        ("{score} 12 zorks", Measure("zorks"), [12]),
        ("{score} 12 mg", Measure("zorks"), []),
    ],
)
def test_english_values(marked, measure, expected):
    assert [round(q.value, 2) for q in read(marked, measure)] == expected


@pytest.mark.parametrize(
    ("marked", "measure", "expected"),
    [
        ("{créatinine} à 142 µmol/L (N : 60-110)", CREATININE, [1.61]),
        ("{créatinine} à 14 mg/l", CREATININE, [1.4]),
        ("clairance de la {créatinine} à 45", CREATININE, []),
        ("{hémoglobine} passée de 9 à 12 g/dl", HEMOGLOBIN, [9, 12]),
        ("{hémoglobine} a chuté de 2 g/dl", HEMOGLOBIN, []),
        ("chute de l'{hémoglobine} de 12 à 9 g/dl", HEMOGLOBIN, [12, 9]),
        ("{Hb} 105 G/L", HEMOGLOBIN, [10.5]),
        ("{fièvre} à 38°5", TEMPERATURE, [38.5]),
        ("{hémoglobine} (Hb) à 13,5g/dl", HEMOGLOBIN, [13.5]),
        ("{poids} à 17 kg (+ 1 DS)", WEIGHT, [17]),
        ("{créatinine} passée de 12 à 14 mg/l", CREATININE, [1.2, 1.4]),
        ("{Créatinine} 98 110 142 µmol/L", CREATININE, [1.11, 1.24, 1.61]),
        ("perte de {poids} de 5 kg", WEIGHT, []),
    ],
)
def test_french_values(marked, measure, expected):
    assert [round(q.value, 2) for q in read(marked, measure, "fr")] == expected


@pytest.mark.parametrize("lead", ["Bilan……… ", "🙂 "])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_offsets_point_into_the_untouched_text(lead, form):
    text = unicodedata.normalize(form, lead + "Créatinine 142 µmol/L")
    [value] = measured(text, len(lead), text.index(" 142"), Measure("umol/l"), "fr")
    assert (text[value.start : value.end], value.value, value.unit) == ("142 µmol/L", 142, "µmol/L")


def test_an_impossible_value_is_flagged_and_not_rescaled():
    [value] = read("{Ki-67} 250", Measure("%", (0, 100)))
    assert (value.value, value.is_plausible) == (250, False)


@pytest.mark.parametrize(
    ("value", "unit", "measure", "expected"),
    [
        ("7,2", "%", A1C, 7.2),
        ("7.2 %", "", A1C, 7.2),
        ("<0.5", "mg/dL", CREATININE, 0.5),
        ("1E+02", "umol/L", Measure("µmol/L"), 100),
        ("1,200", "", Measure(""), 1200),
        ("100.4", "[degF]", TEMPERATURE, 38),
        ("38", "Cel", Measure("F"), 100.4),
        ("250", "10*3/uL", Measure("G/L"), 250),
        ("60", "mL/min/{1.73_m2}", Measure("mL/min"), 60),
        ("7.2", "kg", A1C, None),
        ("7.2 or so", "%", A1C, None),
        ("", "%", A1C, None),
        ("nan", "%", A1C, None),
        ("1e999", "%", A1C, None),
        ("2020-03-04", "%", A1C, None),
    ],
)
def test_cells(value, unit, measure, expected):
    cell = cell_value(value, unit, measure, "en")
    assert (cell and cell.value) == expected


@pytest.mark.parametrize("piece", ["1/", "1", "1.", "1,000", " ", "mg/"])
def test_long_runs_hold_no_quantity(piece):
    assert find_quantities(piece * 300_000, "en") == []


@seeded
@given(st.integers(1, 99_999), st.sampled_from([("kg", "lb"), ("g/L", "mg/dL"), ("mg/dL", "µmol/L"), ("°C", "°F")]))
def test_conversion_goes_both_ways(hundredths, units):
    there = convert(Quantity(0, 1, hundredths / 100, units[0]), Measure(units[1], molar_mass=113.12))
    assert convert(there, Measure(units[0], molar_mass=113.12)).value == pytest.approx(hundredths / 100)


PIECES = [*"0123456789 ,./-x<%°(|\t\n", "mg/dL", " to ", "é", "²", "٣", "🙂", "temp", " and ", "cm"]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(["en", "fr"]))
def test_any_text_gives_ordered_spans(text, language):
    cell_value(text, "", CREATININE, language)
    for found in (find_quantities(text, language), measured("Cr" + text, 0, 2, CREATININE, language)):
        offsets = [offset for quantity in found for offset in quantity[:2]]
        assert offsets == sorted(offsets)
        assert all(0 <= offset <= len(text) + 2 for offset in offsets)
