"""The built-in recipe of the n2c2 2018 challenge, on invented notes."""

import csv

import recipe

OLD, NOW = "2021-02-01", "2023-06-01"
SEEN_AGAIN = (NOW, "Routine visit. Feels well.")

# For each criterion, the patients who meet it and those who do not.
CASES = {
    "ABDOMINAL": (
        [
            "PSH: s/p CCY, TAH/BSO.",
            "Her gallbladder was removed in 1999.",
            "Admitted with SBO.",
            "s/p renal transplant",
        ],
        [
            "s/p inguinal hernia repair and TURP.",
            "He is being evaluated for renal transplant.",
            "Followed by the renal transplant service.",
            "Her mother had a colectomy.",
        ],
    ),
    "ADVANCED-CAD": (
        ["CAD s/p IMI.\nMeds: ASA 81, Toprol XL 50 qd.", "Has exertional angina. MIBI showed inferior ischemia."],
        [
            "Old MI.\nMeds: Lopressor (metoprolol) 25 bid.",
            "HTN.\nMeds: atenolol, lisinopril, Lipitor.",
            "Old MI. Mesenteric ischemia.",
            "Old MI. The stress test was nondiagnostic for ischemia.",
            [(OLD, "Has angina. Old MI."), SEEN_AGAIN],
        ],
    ),
    "ALCOHOL-ABUSE": (
        ["Drinks 6 beers a day.", "Ongoing EtOH abuse.", "Drinks a pint of vodka daily."],
        [
            "Drinks 3 beers a week.",
            "Denies alcohol abuse.",
            "History of alcohol abuse.",
            "ETOH abuse in past.",
            "He quit drinking in 1997. He drank a bottle of wine per day.",
            "Has three drinks per day of tea.",
            "Alcoholism. Sober for 12 years.",
            "He was a heavy drinker until 1980.",
            "Her father died of alcoholism.",
        ],
    ),
    "ASP-FOR-MI": (
        [
            "Allergies: NKDA\nHome Rx\nASA 81 qd",
            "Meds: ECASA 325 qd, NTG prn.",
            "Meds: ASA 81 mg qd NTG prn",
            "Meds: aspirin 81 mg daily, Claritin for allergies.",
            "ASA (ACETYLSALICYLIC ACID) 81MG 1 Tablet(s) PO QD",
        ],
        [
            "Allergies: aspirin, sulfa.",
            "Takes aspirin for headaches.",
            "ALL: ASA (rash)",
            "ASA class II.",
            "Avoid aspirin and NSAIDs.",
        ],
    ),
    "CREATININE": (
        [
            "BUN/Cr 40/2.1",
            "Creatinine      1.8   H   (0.6-1.5)  mg/dl",
            "Na 140, K 4.1, Cre 1.6",
            "Rising creatinine.",
            "Negative for nitrite and creatinine was 7.1.",
        ],
        ["Cr 0.9", "Creatinine      1.0   (0.6-1.5)  mg/dl", "Ambien CR 12.5", "Urine creatinine 15", "Feels well."],
    ),
    "DIETSUPP-2MOS": (
        ["Meds: MVI, Lasix.", "Medications:\nLasix\nCalcium\nZocor", "Takes fish oil.", "KCl 20 mEq po qd"],
        [
            "Meds: vitamin D 1000 units.",
            "Labs: calcium 9.1, potassium 4.0, iron 60.",
            "Medications: atorvastatin calcium 20 mg daily.",
            [(OLD, "Meds: multivitamin."), SEEN_AGAIN],
        ],
    ),
    "DRUG-ABUSE": (
        ["Remote IVDU.", "Used cocaine in his twenties.", "h/o polysubstance abuse"],
        [
            "Denies illicit drug use.",
            "She uses no illicit drugs.",
            "Substance abuse: none.",
            "Unknown history of illicit drug use.",
            "Her son uses heroin.",
            "We used cocaine pledgets.",
        ],
    ),
    "ENGLISH": (
        ["Feels well.", "Spanish-speaking, and fluent in English.", "No interpreter needed.", "Works as a translator."],
        ["Portuguese-speaking woman.", "Seen with an interpreter.", "Does not speak English.", "Her son translates."],
    ),
    "HBA1C": (
        ["HbA1c 6.5%", "Last A1C was 9.5.", "Hemoglobin A1C    7.20   H   (3.80-6.40)  %", ["HgbA1c 11", "HgbA1c 8.1"]],
        ["HbA1c 6.4%", "A1c 10.2", "Goal A1c < 7.", "Will check A1c in 3 months."],
    ),
    "KETO-1YR": (
        ["Admitted with DKA."],
        ["No evidence of ketoacidosis.", "DKA in 2015.", [(OLD, "Admitted with DKA."), SEEN_AGAIN]],
    ),
    "MAJOR-DIABETES": (
        ["Diabetic retinopathy.", "IDDM c/b neuropathy.", ["DM2.", "s/p left BKA."], "NIDDM, CRI."],
        ["DM2. No retinopathy or neuropathy.", "Neuropathy after chemotherapy.", "DM2. Ulnar neuropathy."],
    ),
    "MAKES-DECISIONS": (
        [
            "Feels well.",
            "Her mother has dementia.",
            "Has dementia. She makes her own decisions.",
            "Mattis Dementia Rating Scale was given.",
        ],
        ["Advanced dementia.", "He is unable to make medical decisions.", "Her daughter makes all her decisions."],
    ),
    "MI-6MOS": (
        ["Admitted with an NSTEMI.", "Ruled in for MI.", "s/p MI in April 2023.", "He had an MI 3 weeks ago."],
        [
            "CAD s/p MI.",
            "CAD s/p NSTEMI.",
            "He had an MI in 2015.",
            "He had a heart attack when he lived abroad.",
            "Ruled out for acute MI.",
            [(OLD, "Acute MI."), SEEN_AGAIN],
        ],
    ),
}


def test_each_criterion_is_met_and_not_met(ward):
    cases = [
        (name, notes, status)
        for name, groups in CASES.items()
        for status, group in zip(("met", "not met"), groups, strict=True)
        for notes in group
    ]
    found = ward.run("n2c2-2018", {f"p{number}": notes for number, (_, notes, _) in enumerate(cases)})
    assert {tuple(sorted(answers)) for answers in found.values()} == {tuple(CASES)}
    assert {status for answers in found.values() for status in answers.values()} == {"met", "not met"}
    wrong = [case for number, case in enumerate(cases) if found[f"p{number}"][case[0]] != case[2]]
    assert not wrong, "\n".join(map(str, wrong))


def test_the_challenges_files_run_with_their_dates_in_the_future(tmp_path):
    folder = tmp_path / "xml"
    folder.mkdir()
    patients = {
        "100": ("Feels well.", "Acute MI in January 2093. HbA1c 7.1.", {"MI-6MOS", "HBA1C"}),
        "101": ("Acute MI. Takes fish oil.", "HbA1c 8.0. NSTEMI in 2091.", {"HBA1C"}),
    }
    expected = set()
    for person, (first, last, met) in patients.items():
        answers = {name: "met" if name in {*met, "ENGLISH", "MAKES-DECISIONS"} else "not met" for name in CASES}
        expected |= {(person, *answer) for answer in answers.items()}
        text = f"Record date: 2091-03-04\n\n{first}\n{'*' * 100}\nRecord date: 2093-03-04\n\n{last}"
        tags = "".join(f'<{name} met="{status}"/>' for name, status in answers.items())
        (folder / f"{person}.xml").write_text(
            f"<PatientMatching><TEXT>{text}</TEXT><TAGS>{tags}</TAGS></PatientMatching>"
        )
    site = tmp_path / "site.yaml"
    site.write_text(
        "site: n2c2\nrecipe: n2c2-2018\nlanguage: en\ndate_order: mdy\nnotes: {source: xml, format: n2c2}\n"
    )
    recipe.run(site, tmp_path / "run")
    with (tmp_path / "run" / "results.csv").open(newline="", encoding="utf-8-sig") as file:
        assert {(row["person_id"], row["criterion"], row["status"]) for row in csv.DictReader(file)} == expected
    assert "100,eligible" not in (eligible := (tmp_path / "run" / "eligible.csv").read_text())
    assert "101,eligible" in eligible
