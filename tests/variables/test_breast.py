"""The built-in recipe, on invented reports. Each case is a patient; None means no value."""

import pytest

ENGLISH = [
    (
        "Estrogen receptor: Positive (90%). PR: negative. HER2: Negative (1+)",
        {"er": "positive", "er_percent": "90", "pr": "negative", "her2": "negative", "her2_score": "1+"},
    ),
    (
        "The cells are positive for ER and PR and negative for HER-2.",
        {"er": "positive", "pr": "positive", "her2": "negative"},
    ),
    ("Positive for ER, PR negative.", {"er": "positive", "pr": "negative"}),
    ("ER+/PR-, HER2 3+", {"er": "positive", "pr": "negative", "her2": "positive"}),
    ("ER PR HER2 Positive Negative Equivocal", {"er": "positive", "pr": "negative", "her2": "equivocal"}),
    ("ER | PR | Ki-67\n90% | 20% | 15%", {"er_percent": "90", "pr_percent": "20", "ki67": "15"}),
    ("ER: 5% of cells. PR: <1%.", {"er": "positive", "pr": "negative", "pr_percent": None}),
    ("HER2 score 2+.", {"her2": "equivocal"}),
    ("HER2 equivocal (2+). HER2 FISH: not amplified.", {"her2": "negative", "her2_ish": "not amplified"}),
    ("ER and PR pending. HER2: pending, margins negative.", {"er": None, "pr": None, "her2": None}),
    ("ER Negative Positive PR Negative Positive", {"er": None, "pr": None}),
    (
        "Reference range: ER <1% = negative. HER2: 0, 1+ = negative, 3+ = positive",
        {"er": None, "her2": None, "her2_score": None},
    ),
    ("ER: internal control positive.", {"er": None}),
    ("ER 90%, p53 negative.", {"er": "positive"}),
    ("Her mother had an ER positive invasive lobular carcinoma.", {"er": None, "subtype": None}),
    ("TCGA-00-0000-01A-PR Negative margins. Re-excision negative.", {"pr": None, "er": None}),
    ("Ki-67: 250%. 14 of 3 lymph nodes positive.", {"ki67": None, "positive_nodes": None}),
    (
        "A. Sentinel node: metastatic carcinoma in one of two lymph nodes (1/2). "
        "B. Axilla: two of ten lymph nodes positive.",
        {"positive_nodes": "3", "examined_nodes": "12"},
    ),
    ("Two lymph nodes, negative for carcinoma (O/2).", {"positive_nodes": "0", "examined_nodes": "2"}),
    (
        "Invasive ductal carcinoma, Nottingham grade II, nuclear grade 3. Tumor size: 2.5 x 1 cm. pT2 N1a M0",
        {"subtype": "ductal", "grade": "2", "tumor_size": "25", "t_stage": "T2", "n_stage": "N1", "m_stage": "M0"},
    ),
    ("Ductal carcinoma in situ. No invasive ductal carcinoma.", {"subtype": None, "in_situ": "yes"}),
    (
        "A 58-year-old with left breast cancer had a partial mastectomy. No recurrence.",
        {"age": "58", "side": "left", "surgery": "conserving", "recurrence": None},
    ),
    ("Mastectomy is planned. Neoadjuvant treatment: no.", {"surgery": None, "neoadjuvant": None}),
    (
        "A. Sentinel node: metastatic carcinoma. B. Skin: "
        + "unremarkable, " * 15
        + "C. Axilla: 1 of 9 lymph nodes positive.",
        {"positive_nodes": None},
    ),
    (
        "ESTROGEN RECEPTOR\r\nResult: POSITIVE (80%)\r\n"
        "PROGESTERONE RECEPTOR\r\nResult: NEGATIVE\r\nHER2 (IHC): Score 3+\r\nKi-67 index: 30%",
        {"er": "positive", "pr": "negative", "her2": "positive", "ki67": "30"},
    ),
    (
        "Marker    Result    Percent\nER    Positive    95%\nPR    Negative    0%\nHER2    1+\nKi-67    12%",
        {"er": "positive", "er_percent": "95", "pr": "negative", "her2": "negative", "ki67": "12"},
    ),
    (
        "ER is positive, PR is negative, and HER2 is not amplified.",
        {"er": "positive", "pr": "negative", "her2": "negative"},
    ),
    (
        "Estrogen receptor (ER) status: Positive; Progesterone receptor (PgR) status: Negative; "
        "HER2 by FISH: Amplified",
        {"er": "positive", "pr": "negative", "her2": "positive"},
    ),
    (
        "The tumor is estrogen and progesterone receptor positive and HER-2/neu negative.",
        {"er": "positive", "pr": "positive", "her2": "negative"},
    ),
    ("No tumor seen in 14 lymph nodes.", {"positive_nodes": "0"}),
    ("Multiple (4 of 17) axillary lymph nodes are positive for metastatic carcinoma.", {"positive_nodes": "4"}),
    (
        "Number of lymph nodes examined: 11. Number of positive lymph nodes: 2.",
        {"positive_nodes": "2", "examined_nodes": "11"},
    ),
    ("Total number of nodes examined: 3. Number of lymph nodes with macrometastases: 0", {"examined_nodes": "3"}),
    ("A single (1) left axillary sentinel lymph node is negative for tumor.", {"positive_nodes": "0"}),
    ("Histologic type: Ductal. Invasive mammary carcinoma, no special type.", {"subtype": "ductal"}),
    ("Seen in the ER, negative troponin.", {"er": None}),
    ("LYMPH NODES POSITIVE: 2 LYMPH NODES EXAMINED: 12", {"positive_nodes": "2", "examined_nodes": "12"}),
    ("TUMOR TYPE (invasive component): Ductal adenocarcinoma, NOS", {"subtype": "ductal"}),
    ("Lymph node status: level I: 2/10; level II: 1/3; level III: 0/2.", {"positive_nodes": "3"}),
    ("Lymph node status: Negative 0 / 3", {"positive_nodes": "0"}),
    ("Lymph nodes: Two of 15 positive for metastasis.", {"positive_nodes": "2"}),
    ("Multiple (3) left axillary lymph nodes are negative for tumor.", {"positive_nodes": "0"}),
    ("Three benign lymph nodes.", {"positive_nodes": "0"}),
    ("Sentinel node #2, positive for micrometastasis (1 mm, 1/1).", {"positive_nodes": "1"}),
    ("Isolated tumor cells in one of two lymph nodes.", {"positive_nodes": None}),
    ("Four of four lymph nodes are negative for carcinoma.", {"positive_nodes": "0"}),
    ("Lymph node, carcinoma of Nottingham score 7/9, grade 2/3.", {"positive_nodes": None}),
    ("ESTROGEN RECEPTOR (6F11): 95% NUCLEAR STAINING. PR-ICA: NEGATIVE.", {"er": "positive", "pr": "negative"}),
    (
        "Estrogen receptors found in over 75% of nuclei. Progesterone receptors not found.",
        {"er": "positive", "pr": "negative"},
    ),
    ("HER2 protein stained with HercepTest. Negative reaction in invasive cells (Score=1+).", {"her2": "negative"}),
    ("THE ESTROGEN RECEPTOR ACTIVITY IS JUDGED TO BE POSITIVE.", {"er": "positive"}),
    (
        "The test for estrogen receptors is positive. It is negative for HER2/neu over-expression.",
        {"er": "positive", "her2": "negative"},
    ),
    (
        "Estrogen Receptor 6F11 (Novocastra) Positive 95% Progesterone Receptor PgR 1294 Negative",
        {"er": "positive", "pr": "negative"},
    ),
    (
        "ER: Positive Allred Score: 8 = Proportion 5 + Intensity 3 PR: Negative Allred Score: 0",
        {"er": "positive", "pr": "negative"},
    ),
    (
        "ER 95% positive, PR 0% positive, HER2 is not over-expressed.",
        {"er": "positive", "pr": "negative", "her2": "negative"},
    ),
    ("Estrogen receptor: percent positive cells: 0%", {"er": "negative"}),
    ("Estrogen receptor....... POSITIVE Progesterone receptor....... NEGATIVE", {"er": "positive", "pr": "negative"}),
    ("HER2/CEP17 ratio 1.1 by FISH. No amplification of the HER2 gene.", {"her2": "negative"}),
    ("ER(+), PR(-), HER2(0)", {"er": "positive", "pr": "negative", "her2": "negative"}),
    ("Strongly ER positive, weakly PR positive, and HER2 0.", {"er": "positive", "pr": "positive", "her2": "negative"}),
    (
        "Carcinoma with positive estrogen receptor and negative progesterone receptor.",
        {"er": "positive", "pr": "negative"},
    ),
    ("Margins negative ER positive", {"er": "positive"}),
    ("ER: positive (strong); 90% PR: negative", {"pr": "negative", "pr_percent": None}),
    (
        "Number of lymph nodes with macrometastases (>2 mm): 2\n"
        "Number of lymph nodes with micrometastases (>0.2 mm to 2 mm and/or >200 cells): 1\n"
        "Number of lymph nodes with isolated tumor cells: 4",
        {"positive_nodes": "3"},
    ),
    (
        "Number of Lymph Nodes with Macrometastases: 0\nNumber of Lymph Nodes with Micrometastases: 0",
        {"positive_nodes": "0"},
    ),
    ("No evidence of metastatic carcinoma in one lymph node (0/1).", {"positive_nodes": "0"}),
    ("A. Lymph node, left sentinel, excision: - Negative for malignancy.", {"positive_nodes": "0"}),
    ("All 12 axillary lymph nodes are negative.", {"positive_nodes": "0", "examined_nodes": "12"}),
    ("None of the 9 lymph nodes contains tumour.", {"positive_nodes": "0"}),
    (
        "Of 14 lymph nodes examined, three contain metastatic carcinoma.",
        {"positive_nodes": "3", "examined_nodes": "14"},
    ),
    ("Eleven lymph nodes, two of which are positive.", {"positive_nodes": "2"}),
    ("Sentinel node (1/2). Axillary nodes (1/10). Stage: pT2, pN1a (2/12), G2.", {"positive_nodes": "2"}),
    ("Lymph nodes positive for metastasis: 0. pN0", {"positive_nodes": "0"}),
    ("Positive lymph nodes: 4", {"positive_nodes": "4"}),
    ("A. Sentinel node: micrometastasis. B. Axilla: ten benign lymph nodes.", {"positive_nodes": None}),
    ("A. Sentinel node: positive for carcinoma. B. Axilla: ten benign lymph nodes.", {"positive_nodes": None}),
    ("Node replaced by fat. Two benign lymph nodes.", {"positive_nodes": "0"}),
    ("ER: Allred score 8. PR: Allred score 0.", {"er": "positive", "pr": "negative"}),
    ("Oestrogen receptor: 7/8. Progesterone receptor: quick score 2/8.", {"er": "positive", "pr": "negative"}),
    ("ER Allred score: 2+3=5", {"er": "positive"}),
    ("ER (Allred score 0-8): pending", {"er": None}),
    ("HER2 2+. HER2/CEP17 ratio: 4.6", {"her2": "positive", "her2_ish": "amplified"}),
    ("HER2 2+. HER2:CEP17 ratio is 1.2.", {"her2": "negative"}),
    ("HER2 2+. A HER2/CEP17 ratio of 2.0 or more is abnormal.", {"her2": "equivocal"}),
    ("ICD-O-3: 8520/3", {"subtype": "lobular"}),
    ("Carcinoma, duct, NOS", {"subtype": "ductal"}),
    ("Invasive lobular carcinoma. ICD-O 8500/3", {"subtype": "lobular"}),
    ("Intraductal carcinoma, 8500/2. Phoenix, AZ 85003", {"subtype": None}),
    ("Invasive carcinoma of the breast, no specific type.", {"subtype": "ductal"}),
    ("Invasive carcinoma with mixed ductal and lobular differentiation.", {"subtype": "mixed"}),
    ("Number of sentinel nodes positive: 1. Axilla: 3 of 11 lymph nodes positive.", {"positive_nodes": None}),
    ("Two benign lymph nodes. Lymph nodes with macrometastases (>2 mm): 0", {"positive_nodes": "0"}),
]
FRENCH = [
    (
        "CCI du sein gauche de 18 mm, SBR II, RE 90 % ++, RP 5 %, Ki67 à 12,5 %.",
        {
            "subtype": "ductal",
            "side": "left",
            "tumor_size": "18",
            "grade": "2",
            "er": "positive",
            "er_percent": "90",
            "pr": "negative",
            "ki67": "12.5",
        },
    ),
    (
        "RH+, HER2 score 2+ FISH non amplifiée.",
        {"er": "positive", "pr": "positive", "her2_score": "2+", "her2": "negative"},
    ),
    ("RO+ RP- HER2+++", {"er": "positive", "pr": "negative", "her2": "positive"}),
    (
        "CLI triple négatif, pT1cN1, 2N+/14.",
        {
            "subtype": "lobular",
            "er": "negative",
            "her2": "negative",
            "t_stage": "T1",
            "positive_nodes": "2",
            "examined_nodes": "14",
        },
    ),
    (
        "Récepteurs aux œstrogènes et à la progestérone positifs, HER2 en cours.",
        {"er": "positive", "pr": "positive", "her2": None},
    ),
    ("Le curage a ramené 37 ganglions dont 28 sont métastatiques.", {"positive_nodes": "28", "examined_nodes": "37"}),
    ("Récepteurs hormonaux (RE 90 %, RP 0 %).", {"er": "positive", "pr": "negative", "pr_percent": "0"}),
    (
        "Positif aux récepteurs d'œstrogènes et de progestérone, HER2 négatif.",
        {"er": "positive", "pr": "positive", "her2": "negative"},
    ),
    (
        "Récepteurs aux œstrogènes : 100 %, intensité forte\nRécepteurs à la progestérone : 0 %\n"
        "HER2 : score 0\nGrade d'Elston et Ellis : II (3+2+1)\nGS : 0/2",
        {"er": "positive", "pr": "negative", "her2": "negative", "grade": "2", "positive_nodes": "0"},
    ),
    ("RE + RP - HER2 - Ki67 30%", {"er": "positive", "pr": "negative", "her2": "negative", "ki67": "30"}),
    (
        "CCI grade 3, RE 0 %, RP 0 %, HER2 2+, FISH en cours. Taille : 22 mm. 3 ganglions envahis sur 12.",
        {"her2": "equivocal", "her2_ish": None, "positive_nodes": "3", "grade": "3"},
    ),
    ("Vue par le Pr Martin, bilan négatif. Neutropénie de grade 3.", {"pr": None, "grade": None}),
    (
        "Patiente de 61 ans. Chimiothérapie néoadjuvante puis mastectomie. Pas de récidive.",
        {"age": "61", "neoadjuvant": "yes", "surgery": "mastectomy", "recurrence": None},
    ),
    ("Chimiothérapie le 03/01/2022. Tumorectomie le 12/06/2022.", {"neoadjuvant": "yes"}),
    ("Tumorectomie le 12/01/2022. Chimiothérapie le 03/03/2022.", {"neoadjuvant": None}),
    ("Sein gauche HER2 +++. Sein droit HER2 non amplifié.", {"her2": None, "her2_score": None}),
    ("Sein gauche : HER2 3+. Sein droit : HER2 2+, FISH négative.", {"her2": None, "her2_ish": None}),
    ("Sein gauche : HER2 score 0. Sein droit : HER2 négatif.", {"her2": "negative"}),
    ("HER2 3+. " + "Suivi simple. " * 40 + "HER2 2+, FISH négative.", {"her2": None, "her2_ish": None}),
    ("Sein gauche : RE+. RE positifs. RE positifs. Sein droit : RE négatifs.", {"er": None}),
    ("Carcinome canalaire infiltrant. Foyers de 1 cm et de 2,5 mm.", {"tumor_size": "10"}),
    ("Carcinome infiltrant de 2,5 mm et de 1 cm.", {"tumor_size": "10"}),
    ("Femme de 60 ans. Adénocarcinome pulmonaire, RH -, Ki67 75 %.", {"er": None, "ki67": None, "age": "60"}),
    ("Cancer ovarien. Récidive péritonéale.", {"recurrence": None}),
    ("Cancer du côlon en 2001. Cancer du sein, Ki67 20 %.", {"ki67": "20"}),
    ("Cancer du sein. Sa mère a eu un cancer de l'ovaire.\n\nKi67 20 %.", {"ki67": "20"}),
    ("Femme ménopausée de 54 ans, ménarche à l'âge de 12 ans.", {"age": "54"}),
    ("Ménopause à l'âge de 50 ans.", {"age": None}),
    ("Mme X, 62 ans.", {"age": "62"}),
    ("cT2 N3 M1, puis ypT0 N0 M0.", {"m_stage": "M1"}),
    ("Sentinelle métastatique, puis ypN0.", {"positive_nodes": None}),
    ("Ganglion sentinelle métastatique, puis ypN0 [0/10].", {"positive_nodes": None}),
    ("Surexpression HER2 : négative.", {"her2": "negative"}),
    ("La surexpression de HER2 est négative.", {"her2": "negative"}),
    ("Expression négative des récepteurs aux œstrogènes.", {"er": "negative"}),
    ("Cancer traité, pancytopénie aiguë de grade 3-4.", {"grade": None}),
    ("Carcinome de grade histologique III.", {"grade": "3"}),
    ("pT2N0M0 G2", {"grade": "2"}),
    ("Récepteurs d'œstrogènes et de progestérone négatifs.", {"er": "negative", "pr": "negative"}),
    ("HR (-)", {"er": "negative"}),
    ("HR positif", {"er": "positive"}),
    ("40 % de récepteurs d'œstrogènes.", {"er_percent": "40"}),
    ("Forte expression des récepteurs hormonaux.", {"er": "positive"}),
    ("Positifs aussi bien pour les œstrogènes que la progestérone.", {"er": "positive", "pr": "positive"}),
    ("cerb 2 -", {"her2": "negative"}),
    ("C erb-B2 (0)", {"her2": "negative"}),
    ("Absence d'amplification du gène HER 2.", {"her2": "negative"}),
    ("HER-2 + par SISH.", {"her2": "positive"}),
    ("Une surexpression du HER2.", {"her2": "positive"}),
    ("ypT1c N2a [6/14]", {"positive_nodes": "6", "examined_nodes": "14"}),
    ("pN0 [0/10]", {"positive_nodes": "0", "examined_nodes": "10"}),
    ("Pas d'envahissement ganglionnaire.", {"positive_nodes": "0"}),
    ("CCI, taille : 1,2 cm.", {"tumor_size": "12"}),
    ("Taille : 165 cm.", {"tumor_size": None}),
    ("pT2 (25 mm)", {"tumor_size": "25"}),
    ("Tumeur de 4,7 cm de grand axe.", {"tumor_size": "47"}),
    ("CDI du sein.", {"subtype": "ductal"}),
    ("IDC mammaire.", {"subtype": "ductal"}),
    ("Carcinome mammaire infiltrant, de type non spécifique.", {"subtype": "ductal"}),
    ("pT2pN0M0", {"t_stage": "T2", "n_stage": "N0", "m_stage": "M0"}),
    ("Avec composante in situ.", {"in_situ": "yes"}),
    ("Carcinome intraductal.", {"in_situ": "yes"}),
]


@pytest.mark.parametrize(("language", "cases"), [("en", ENGLISH), ("fr", FRENCH)])
def test_reports(ward, language, cases):
    found = ward.run("breast-pathology", {f"p{i}": text for i, (text, _) in enumerate(cases)}, language=language)
    given = [
        (text, {name: found.get(f"p{i}", {}).get(name) for name in wanted}) for i, (text, wanted) in enumerate(cases)
    ]
    assert [case for case in given if case not in cases] == []
