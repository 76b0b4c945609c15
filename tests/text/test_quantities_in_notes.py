"""Numbers as clinicians write them. The name of the measure is between braces."""

import pytest

from recipe.text.quantities import Measure, find_quantities, measured

A1C = Measure("%", (3, 20))
CREATININE = Measure("mg/dL", (0.1, 20), 113.12)
ECOG = Measure("")
GLEASON = Measure("", (2, 10))
HEIGHT = Measure("cm", (20, 250))
HEMOGLOBIN = Measure("g/dL", (2, 25))
INR = Measure("")
LVEF = Measure("%", (5, 90))
PSA = Measure("ng/mL")
SIZE = Measure("mm", (0.1, 300))
TEMPERATURE = Measure("°C", (30, 45))
WEIGHT = Measure("kg", (0.3, 350))


def read(marked, measure, language):
    start = marked.index("{")
    end = marked.index("}") - 1
    values = measured(marked.replace("{", "").replace("}", ""), start, end, measure, language)
    return [round(value.value, 2) for value in values if value.is_plausible]


@pytest.mark.parametrize(
    ("language", "marked", "measure", "expected"),
    [
        ("fr", "{Taille} 1m72", HEIGHT, 172),
        ("fr", "{Taille} 1 m 72 pour 80 kg", HEIGHT, 172),
        ("fr", "{Taille} : 1 mètre 05", HEIGHT, 105),
        ("fr", "{Taille} 1 m 72 cm", HEIGHT, 172),
        ("fr", "{Taille} de 2cm5", SIZE, 25),
        ("fr", "{Poids} 4kg850", WEIGHT, 4.85),
        ("fr", "{poids} à 3 kg 070.", WEIGHT, 3.07),
        ("fr", "{Poids} 3 kilos 500 g", WEIGHT, 3.5),
        ("fr", "{Poids} 72kg2", WEIGHT, 72.2),
        ("fr", "{Poids} 3 kilos et demi", WEIGHT, 3.5),
        ("fr", "{Poids} 72 kg 3 mois après", WEIGHT, 72),
        ("fr", "{Poids} 72 kg 178 cm", WEIGHT, 72),
        ("fr", "{Poids} 72 kg 1m78", WEIGHT, 72),
        ("fr", "{Poids} 72 kg 3 enfants", WEIGHT, 72),
        ("fr", "{Poids} 72", WEIGHT, 72),
        ("fr", "{Hb} 9g5", HEMOGLOBIN, 9.5),
        ("fr", "{Hb} à 11g2/dl", HEMOGLOBIN, 11.2),
        ("fr", "{Hb} à 9 g", HEMOGLOBIN, 9),
        ("fr", "{Glycémie} 1g26", Measure("g/L", (0.1, 15)), 1.26),
        ("fr", "{T} 37°8", TEMPERATURE, 37.8),
        ("fr", "{T} 38 degrés 5", TEMPERATURE, 38.5),
        ("fr", "{T} 39° 2 jours après", TEMPERATURE, 39),
        ("fr", "{FEVG} à quarante-cinq pour cent", LVEF, 45),
        ("fr", "{Poids} de quatre-vingt-douze kilos", WEIGHT, 92),
        ("fr", "{ECOG} zéro.", ECOG, 0),
        ("fr", "{Plaquettes} 2,5.10^9/L", Measure("G/L"), 2.5),
        ("en", "{Height} 5 ft 7 in.", HEIGHT, 170.18),
        ("en", "{Height} 5'7\"", HEIGHT, 170.18),
        ("en", "{Height} 5’ 7”, weight 150 lb", HEIGHT, 170.18),
        ("en", "{Height} 5 foot 7", HEIGHT, 170.18),
        ("en", "{Height} 5ft7in", HEIGHT, 170.18),
        ("en", "{Height} 5 feet, 7 inches", HEIGHT, 170.18),
        ("en", "{Height} 67 in.", HEIGHT, 170.18),
        ("en", '{Height} 67"', HEIGHT, 170.18),
        ("en", "{Height} (in): 67", HEIGHT, 170.18),
        ("en", "{Height} 170", HEIGHT, 170),
        ("en", "{Weight} 7 lb 4 oz", WEIGHT, 3.29),
        ("en", "{Weight} 7lbs4oz", WEIGHT, 3.29),
        ("en", "{Weight} 11 st 3 lb", WEIGHT, 71.21),
        ("en", "{Weight} 11 stone 3", WEIGHT, 71.21),
        ("en", "{HbA1c} 7·4%", A1C, 7.4),
        ("en", "{HbA1c} seven point four percent", A1C, 7.4),
        ("en", "{Gleason} 4+3=7", GLEASON, 7),
        ("en", "{Gleason} score 4 + 5 = 9 (grade group 5)", GLEASON, 9),
        ("en", "{Gleason} 7 (4+3)", GLEASON, 7),
        ("en", "{Gleason} 3+4 adenocarcinoma", GLEASON, 7),
        ("en", "{Gleason} 3+4=7/10", GLEASON, 7),
        ("en", "{MMSE} 24/30", Measure("", (0, 30)), 24),
        ("en", "{Size} 2 1/2 cm", SIZE, 25),
        ("en", "{Size} of two centimeters", SIZE, 20),
        ("en", "{Load} 1.2 x 10^5 IU/mL", Measure("IU/mL"), 120_000),
        ("en", "{Load} 3.2E4 IU/mL", Measure("IU/mL"), 32_000),
        ("en", "{Load} 10⁵ IU/mL", Measure("IU/mL"), 100_000),
        ("en", "{Hb} 9.5 hct 30", HEMOGLOBIN, 9.5),
        ("en", "{Hb} 9.5 but stable", HEMOGLOBIN, 9.5),
        ("en", "{Glucose} at 0800 was 145", Measure("mg/dL"), 145),
        ("en", "{Weight} 72 kg (-3 kg)", WEIGHT, 72),
        ("en", "{Margin}: 2 mm from the ink", SIZE, 2),
        ("en", "{Tumor} 3 cm from superior to inferior", SIZE, 30),
        ("fr", "{Tumeur} de 2 cm du sein droit", SIZE, 20),
        ("en", "Test\tLow\tHigh\tResult\n{Hb}\t12\t16\t9.5", HEMOGLOBIN, 9.5),
        (
            "en",
            "Test   Result   Min   Max   Units\nNa     140      135   145   mM\n{Hb}     95 L     120   160   g/L",
            HEMOGLOBIN,
            9.5,
        ),
        (
            "fr",
            "| Examen | Valeurs de référence | Antériorité | Valeur |\n| {Hb} (g/L) | > 120 | 80 | 95 |",
            HEMOGLOBIN,
            9.5,
        ),
        ("en", "Test Low High Result\n{Hb} 12 16 9.5", HEMOGLOBIN, 9.5),
        ("en", "Above target: {HbA1c} 9%", A1C, 9),
        ("en", "Diabetes: {HbA1c} >14%", A1C, 14),
        ("en", "Key findings: {LVEF} <20%", LVEF, 20),
        ("en", "A {PSA} <0.1 was found", PSA, 0.1),
        ("fr", "{Température} à 38°7", Measure("", (30, 45)), 38.7),
        ("en", "{PSA} <0.1", PSA, 0.1),
        ("en", "Interpretation: {LVEF} > 55% with no valve disease", LVEF, 55),
        ("en", "{PSA} <0.1, return if symptoms", PSA, 0.1),
        ("en", "Hold metformin given {creatinine} above 2", CREATININE, 2),
        ("en", "Inclusion criteria met:\n- {LVEF} > 55%", LVEF, 55),
        ("en", "Goals:\n- walk daily\n\nLabs\n{PSA} <0.1", PSA, 0.1),
        ("en", "An {HbA1c} of 8.1% indicates poor control", A1C, 8.1),
        ("fr", "Metformine contre-indiquée car {créatinine} > 2 mg/dl", CREATININE, 2),
        ("fr", "{HbA1c} à 8 % (objectif < 7 %)", A1C, 8),
    ],
)
def test_one_value(language, marked, measure, expected):
    assert set(read(marked, measure, language)) == {expected}


@pytest.mark.parametrize(
    ("language", "marked", "measure"),
    [
        ("en", "{Tumor size}: 2.0 em", SIZE),
        ("en", "{Tumor size}: 45 rnm", SIZE),
        ("en", "{Creatinine} 12 mg/dk", CREATININE),
        ("en", "{Creatinine} 9 urnol/L", CREATININE),
        ("fr", "{Créatinine} : 12", CREATININE),
        ("en", "{Creatinine} 9 mmoll", CREATININE),
        ("fr", "{Nodule} à 2 cm de l’ombilic", SIZE),
        ("fr", "{Hb} après 2 culots", HEMOGLOBIN),
        ("en", "a decline in {LVEF} of 10%", LVEF),
        ("en", "Exclusion criteria: age <18; {LVEF} <50%; pregnancy", LVEF),
        ("en", "Inclusion: {ECOG} 0 or 1", ECOG),
        ("en", "Normal: {HbA1c} <5.7%\nPrediabetes: HbA1c 5.7-6.4%", A1C),
        ("en", "Call the clinic if he has a {temperature} greater than 101", TEMPERATURE),
        ("fr", "Commentaire : une {FEVG} < 40 % aggrave le pronostic.", LVEF),
        ("en", "{Weight} 110.", WEIGHT),
        ("en", "{Height} 67", HEIGHT),
        ("fr", "{Taille tumorale} : 3", SIZE),
        ("fr", "{ECOG} un peu altéré", ECOG),
        ("en", "{ECOG} is one of the criteria", ECOG),
        ("en", "The {tumor} is 9 cm from the distal margin.", SIZE),
        ("en", "{Tumor} 2 cm proximal to the valve", SIZE),
        ("fr", "{Tumeur} à 6 cm de la marge anale", SIZE),
        ("fr", "{Tumeur} à 3 cm au-dessus du cardia", SIZE),
        ("fr", "{Poids} : -3 kg en deux mois", WEIGHT),
        ("fr", "{Poids} + 2 kg", WEIGHT),
        ("fr", "{Albumine} 20 g", Measure("g/L", (5, 60))),
        ("en", "Interpretation: {HbA1c} >= 6.5% diabetes", A1C),
        ("en", "HbA1c <5.7% normal\n{HbA1c} ≥6.5% diabetes", A1C),
        ("en", "{HbA1c} <5.7% normal, 5.7-6.4% prediabetes", A1C),
        ("en", "An {HbA1c} of 6.5% or higher is diagnostic of diabetes", A1C),
        ("en", "Diabetes is defined as an {HbA1c} of 6.5%", A1C),
        ("en", "Metformin is contraindicated with a {creatinine} above 1.5 mg/dL.", CREATININE),
        ("en", "Eligible patients must have an {LVEF} of at least 50%.", LVEF),
        ("en", "Inclusion criteria:\n- Age over 18\n- Signed consent\n- {LVEF} ≥ 50%", LVEF),
        ("en", "{LVEF} must be above 50%", LVEF),
        ("en", "Transfuse for {Hb} < 7", HEMOGLOBIN),
        ("en", "Hold warfarin if the {INR} is 4", INR),
        ("fr", "Une {HbA1c} supérieure à 6,5 % définit le diabète.", A1C),
        ("fr", "Suspendre l'AVK en cas d'{INR} supérieur à 5.", INR),
        ("fr", "Critère d'inclusion de l'essai : {FEVG} ≥ 50 %.", LVEF),
        ("fr", "On parle d’anémie pour une {Hb} < 12 g/dl", HEMOGLOBIN),
        ("fr", "{HbA1c} : objectif < 7 %", A1C),
        ("fr", "Objectifs :\n{INR} entre 2 et 3", INR),
    ],
)
def test_no_value(language, marked, measure):
    assert read(marked, measure, language) == []


@pytest.mark.parametrize(
    ("language", "marked", "measure", "expected"),
    [
        ("en", "{PSA} 45 -> 12 => 3 → <0.1", PSA, [45, 12, 3, 0.1]),
        ("en", "{PSA} 45 in 2019, <0.1 in 2021", PSA, [45, 0.1]),
        ("en", "{ECOG} 1 when we first met him but is now 3", ECOG, [1, 3]),
        ("en", "{ECOG} 1 at home with his wife, 2 children", ECOG, [1]),
        ("fr", "{ECOG} 0 il y a un an, 2 aujourd'hui", ECOG, [0, 2]),
        ("fr", "{FEVG} améliorée de 30 à 55 %", LVEF, [30, 55]),
        ("en", "{PSA} 4.5 today (<4)", PSA, [4.5]),
        ("en", "{Weight} fell from 180 to 172 lb", WEIGHT, [81.65, 78.02]),
        ("en", "{LVEF} was 30% at presentation and has now recovered to 55%.", LVEF, [30, 55]),
        ("en", "{LVEF} was 30%. It is now 55%.", LVEF, [30, 55]),
        ("fr", "{ECOG} 1 au diagnostic, actuellement 3.", ECOG, [1, 3]),
    ],
)
def test_series(language, marked, measure, expected):
    assert read(marked, measure, language) == expected


def test_an_ordinal_is_no_weight():
    assert find_quantities("the 1st and the 21st", "en") == []
