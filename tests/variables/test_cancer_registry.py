"""The built-in cancer-registry with no table, on invented reports. Each case is a patient; None means no value."""

import pytest

FILLER = "The rest of the tissue is unremarkable. " * 12


def nodes(positive, examined):
    return {"positive_nodes": positive, "examined_nodes": examined}


NODES = [
    (
        "A. Level I: ONE OF THREE LYMPH\nNODES POSITIVE FOR CARCINOMA (1/3).\n"
        "B. Level II: Five lymph nodes, negative for tumor (0/5).\nC. Level III: Five lymph nodes, no tumor present.",
        nodes("1", "13"),
    ),
    ("A. One benign lymph node (0/1). B. Four benign lymph nodes. C. Two benign lymph nodes.", nodes("0", "7")),
    ("Metastatic carcinoma in two of nine pelvic lymph nodes. (2/9).", nodes("2", "9")),
    ("Carcinoma in 3 of 16 lymph nodes (level I 1/4, level II 2/7, level III 0/5).", nodes("3", "16")),
    ("Six parametrial lymph nodes with no evidence of malignancy (6/6).", nodes("0", "6")),
    ("Carcinoma in one of eighty-one lymph nodes (1/81).", nodes("1", "81")),
    ("Carcinoma in two of sixty-four lymph nodes.", nodes("2", "64")),
    ("Ninety benign lymph nodes.", nodes("0", "90")),
    ("\0".join("Carcinoma in 3 of 16 lymph nodes."), nodes("3", "16")),
    ("Level 5 lymph nodes, negative for carcinoma.", nodes("0", None)),
    ("Regional lymph nodes\nNumber examined: 12\nNumber involved: 3", nodes("3", "12")),
    (f"Left nodes (1/4). Right nodes (0/6). {FILLER} Left nodes (1/4). Right nodes (0/6).", nodes("1", "10")),
    (f"Left nodes (1/4). Right nodes (2/6). {FILLER} Lymph nodes: 3/10.", nodes("3", "10")),
    (f"Sentinel nodes (1/1). Other nodes (0/2). {FILLER} Axillary nodes (1/15).", nodes("2", "18")),
    ("Two benign lymph nodes. Adenocarcinoma, Gleason grade 4+3 (7/10).", nodes("0", "2")),
    ("No enlarged lymph node. Her pain is mild (3/10).", nodes(None, None)),
    ("Twelve lymph nodes, negative for carcinoma.", {"n_stage": "N0"}),
]

ENGLISH = [
    ("AJCC: pTlb pNO pMl, stage IVA.", {"t_stage": "T1", "n_stage": "N0", "m_stage": "M1", "stage": "IV"}),
    ("Pathologic stage: T3a, N2b, MX", {"t_stage": "T3", "n_stage": "N2", "m_stage": None}),
    ("Staged T2 N0 before surgery. Final: pT3 pN1.", {"t_stage": "T3", "n_stage": "N1"}),
    ("PT 13.1, PTT 28. Saw pt 2 days ago. She has not slept in 3 days.", {"t_stage": None, "n_stage": None}),
    ("Blood loss: less than 2 mL. History of PML.", {"m_stage": None}),
    ("Stage II sleep: 59%. Stage IV endometriosis.", {"stage": None}),
    ("Diagnosis: right lung atelectasis.", {"side": None}),
    ("The tumor is cT3 cN1.", {"t_stage": None, "n_stage": None}),
    ("Chronic hepatitis, grade 2, stage III.", {"stage": None, "grade": None}),
    ("Renal cell carcinoma, Fuhrman nuclear grade III/IV.", {"grade": "3"}),
    ("Renal cell carcinoma, nuclear grade 4.", {"grade": "4"}),
    ("Ductal carcinoma, Nottingham grade 2, nuclear grade 3.", {"grade": "2"}),
    ("Ductal carcinoma, grade 1, 22 mm. 2 of 18 lymph nodes are positive.", {"grade": "1", "tumor_size": "22"}),
    ("Ductal carcinoma, grade unclear, 22 mm. 2 of 18 lymph nodes are positive.", {"grade": None}),
    ("Anaplastic astrocytoma (WHO grade III).", {"grade": "3"}),
    ("Moderately differentiated adenocarcinoma.", {"grade": "2"}),
    ("Moderately to poorly differentiated adenocarcinoma.", {"grade": None}),
    ("Poorly differentiated adenocarcinoma, Gleason 4+5=9 (Gleason 5: 10%).", {"gleason": "9", "grade": None}),
    ("Primary pattern: 3/5. Secondary pattern: 4/5.", {"gleason": "7"}),
    ("Kidney, left, radical nephrectomy: carcinoma, 4.5 x 3 em.", {"side": "left", "tumor_size": "45"}),
    ("The carcinoma involves both lobes.", {"side": "both"}),
    ("Left kidney: tumor. Right kidney: tumor.", {"side": None}),
    ("Perineural invasion: Not identified", {"perineural_invasion": "no"}),
    ("Vascular invasion: Perineural invasion: Margins: Lymph nodes:", {"perineural_invasion": None}),
    ("Perineural invasion: [ ] Present [x] Absent", {"perineural_invasion": "no"}),
    ("Perineural invasion:\nPresent, extensive", {"perineural_invasion": "yes"}),
    ("No lymphovascular or perineural invasion identified.", {"perineural_invasion": "no"}),
    ("Carcinoma with extensive PERINEURAL\nINVASION.", {"perineural_invasion": "yes"}),
    ("Proximal margin: negative. The radial margin is involved.", {"margins": "positive"}),
    ("The surgical margins are not involved.", {"margins": "negative"}),
]

FRENCH = [
    (
        "Adénocarcinome peu différencié, pT3 N1 (2/14) M0, stade III-B. Marges libres. Engainements périnerveux.",
        {"t_stage": "T3", "stage": "III", "grade": "3", "margins": "negative", "perineural_invasion": "yes"},
    ),
    ("Néphrectomie élargie droite : carcinome de 6 cm, grade 2 de Fuhrman.", {"side": "right", "tumor_size": "60"}),
    ("Carcinome canalaire de grade III mesurant 22 mm. 2 ganglions envahis.", {"grade": "3", "tumor_size": "22"}),
    ("Adénocarcinome de score de Gleason 7 (4+3).", {"gleason": "7"}),
    ("Pas d'emboles ni d'engainement périnerveux.", {"perineural_invasion": "no"}),
    ("Métastases dans 4 des 15 ganglions réséqués.", nodes("4", "15")),
    ("Absence de métastases dans 31 ganglions lymphatiques.", nodes("0", "31")),
    ("Douze ganglions lymphatiques sans signe de métastase.", nodes("0", "12")),
    ("Pas d'adénopathie. Force du membre inférieur (4/5).", nodes(None, None)),
]

SPREAD = [
    ("The tumor invades into but not through the muscularis propria.", {"deepest_layer": "muscle"}),
    ("The tumor invades through the muscularis propria into the pericolic fat.", {"deepest_layer": "fat"}),
    ("It invades the submucosa. It does not invade the muscularis propria.", {"deepest_layer": "submucosa"}),
    ("Seminal vesicle invasion: Not identified", {"seminal_vesicle_invasion": "no"}),
    ("Tumor extends into the renal vein.", {"large_vein_invasion": "yes"}),
    ("Depth of invasion: 0.7 cm", {"invasion_depth": "7"}),
    ("B. Liver, wedge biopsy: Metastatic adenocarcinoma.", {"biopsied_metastasis": "yes"}),
    ("Hepatic artery lymph node, excision: Metastatic adenocarcinoma.", {"biopsied_metastasis": None}),
]


def wrong_cases(ward, recipe, cases, language):
    values = ward.run(recipe, {f"p{number}": text for number, (text, _) in enumerate(cases)}, language=language)
    given = [
        (text, {name: values.get(f"p{number}", {}).get(name) for name in wanted})
        for number, (text, wanted) in enumerate(cases)
    ]
    return [case for case in given if case not in cases]


@pytest.mark.parametrize(("language", "cases"), [("en", NODES + ENGLISH), ("fr", FRENCH)], ids=["en", "fr"])
def test_reports(ward, language, cases):
    assert wrong_cases(ward, "cancer-registry", cases, language) == []


def test_hidden_variables_can_be_shown(ward):
    names = sorted({name for _, wanted in SPREAD for name in wanted})
    shown = ", ".join(f"{name}: {{hidden: false}}" for name in names)
    assert wrong_cases(ward, f"include: spread\nvariables: {{{shown}}}", SPREAD, "en") == []
