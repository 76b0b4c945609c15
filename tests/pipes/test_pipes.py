"""edsnlp's pipes in recipes. They are in one file, so that edsnlp starts once."""

import pyarrow.parquet as pq
import pytest

import recipe
from recipe import try_text
from recipe.find.pipes.catalogue import PIPES
from recipe.find.pipes.settings import Pipe
from recipe.find.settings import Search
from recipe.text.note import Note
from recipe_adapters.errors import RecipeError

MET, NOT_MET, UNKNOWN = "met", "not met", "unknown"
FILLER = "La patiente se repose bien et marche chaque jour. " * 30
SAMPLES = {
    "tnm": ("Stade ypT1c N0 M0.", "ypT1cN0M0"),
    "adicap": ("Codification : BHGS0040.", "BHGS0040"),
    "drugs": ("Sous Glucophage.", "A10BA02"),
    "cim10": ("Codé E11.9 ce jour.", "E119"),
    "charlson": ("Charlson à 4.", "4"),
    "sofa": ("SOFA max : 12.", "12"),
    "elston_ellis": ("Elston et Ellis (3+2+1).", "2"),
    "emergency_ccmu": ("CCMU 2.", "2"),
    "emergency_gemsa": ("GEMSA 4.", "4"),
    "emergency_priority": ("Priorité 3.", "3"),
    "diabetes": ("Dia-\nbète compliqué.", "with_complication"),
    "liver_disease": ("Cirrhose.", "moderate_to_severe"),
    "solid_tumor": ("Carcinome sans métastase.", "localized"),
    "tobacco": ("Tabagisme sevré.", "abstinence"),
    "alcohol": ("Alcool quotidien, tabac sevré.", "present"),
    "suicide_attempt": ("Tentative d'autolyse.", "autolysis"),
    "aids": ("SIDA.", ""),
    "cerebrovascular_accident": ("AIT en 2019.", ""),
    "ckd": ("Insuffisance  \r\n\r\n rénale terminale.", ""),
    "congestive_heart_failure": ("Œdème pulmonaire.", ""),
    "connective_tissue_disease": ("Sclérodermie.", ""),
    "copd": ("BPCO.", ""),
    "dementia": ("Démence.", ""),
    "hemiplegia": ("Hémiplégie.", ""),
    "leukemia": ("Leuce\u0301mie.", ""),
    "lymphoma": ("Lymphome.", ""),
    "myocardial_infarction": ("Coronaropathie.", ""),
    "peptic_ulcer_disease": ("Ulcère gastrique.", ""),
    "peripheral_vascular_disease": ("AOMI.", ""),
    "covid": ("Infection à SARS-CoV-2.", ""),
}


def finder_of(*names):
    from recipe.find.pipes.finder import PipeFinder

    return PipeFinder({name: Pipe(name=name) for name in names})


def mentions(ward):
    return pq.read_table(ward.out / "mentions.parquet").to_pylist()


def test_every_pipe_finds_its_sample_in_the_middle_of_a_note():
    assert {f"eds.{name}" for name in SAMPLES} == set(PIPES)
    finder = finder_of(*SAMPLES)
    for name, (text, value) in SAMPLES.items():
        found = finder.find(Note(f"{FILLER}{text} {FILLER}"))
        assert {each.value for each in found if each.search == name} >= {value}, name


def test_a_long_note_gives_each_mention_once_and_the_vocabulary_is_dropped(ward, monkeypatch):
    from recipe.find.pipes import pipeline

    monkeypatch.setattr(pipeline, "_MOST_STRINGS", 0)
    before = pipeline.shared_pipeline().prepare("a").vocab
    text = "Revue ce jour, elle va bien. Diabète de type 2 équilibré.\n" * 800
    ward.run("task: cohort\ncriteria: {c: {pipe: eds.diabetes}}", {"p": text}, language="fr")
    assert [text[row["start"] : row["end"]] for row in mentions(ward)] == ["Diabète de type 2"] * 800
    assert pipeline.shared_pipeline().prepare("a").vocab is not before


def test_criteria_judge_a_pipes_mentions_as_they_do_terms(ward):
    criteria = """
        task: cohort
        criteria:
          diabetes: {pipe: eds.diabetes, skip_sections: [family history]}
          complicated: {pipe: {name: eds.diabetes, where: {status: with complication}}}
          smoker: {pipe: eds.tobacco}
          treated: {pipe: {name: eds.drugs, where: {atc: A10}}, count: 2, within: 1 year}
          frail: {pipe: eds.charlson, value: {min: 3}}
          tuberculosis: {pipe: {name: eds.cim10, where: {code: A15}}}
        """
    cases = [
        ("😀 e\u0301tat :   Diabe\u0300te avec rétinopathie.", {"diabetes": MET, "complicated": MET}),
        ("Diabète sans rétinopathie.", {"diabetes": MET, "complicated": NOT_MET}),
        ("Pas de diabète. Tabac : 0.", {"diabetes": NOT_MET, "smoker": NOT_MET}),
        ("Sa mère est diabétique. Ancien maçon, non fumeur.", {"diabetes": NOT_MET, "smoker": NOT_MET}),
        ("Suspicion de diabète. Fumeur.", {"diabetes": UNKNOWN, "smoker": MET}),
        ("Sous metformine et Lantus. Charlson : 5.", {"treated": MET, "frail": MET}),
        ("Sous metformine (Glucophage) et Doliprane. Charlson : 0.", {"treated": NOT_MET, "frail": NOT_MET}),
        ([("2015-01-01", "Sous metformine et Lantus."), "Va bien."], {"treated": NOT_MET, "frail": UNKNOWN}),
        ("Tabagisme non sevré. Charlson du 12/03/2021 : 1.", {"smoker": MET, "frail": NOT_MET}),
        ("Profession : maçon, fumeur. Charlson non calculé, 25 ans.", {"smoker": MET, "frail": UNKNOWN}),
        ("Revue à 15 heures.", {"tuberculosis": NOT_MET}),
        ("Codage : A15.", {"tuberculosis": MET}),
    ]
    found = ward.run(criteria, {f"p{number}": notes for number, (notes, _) in enumerate(cases)}, language="fr")
    for number, (notes, expected) in enumerate(cases):
        assert {name: found[f"p{number}"][name] for name in expected} == expected, notes
    first = mentions(ward)[0]
    assert cases[0][0][first["start"] : first["end"]] == "Diabe\u0300te avec rétinopathie"


def test_variables_take_a_pipes_values(ward):
    variables = """
        task: variables
        variables:
          t: {type: category, pipe: {name: eds.tnm, value: tumour}, keep: highest}
          size: {type: category, pipe: {name: eds.tnm, value: tumour}, values: {small: [T1, T2], large: [T3, T4]}}
          pt: {type: category, pipe: {name: eds.tnm, value: tumour_detail, where: {tumour_prefix: p}}, keep: commonest}
          grade: {type: number, terms: [SBR], pipe: eds.elston_ellis}
          packs: {type: number, pipe: {name: eds.tobacco, value: pack_years}, plausible: [0, 200]}
          smoker: {type: presence, pipe: eds.tobacco}
        """
    notes = {
        "a": [("2020-01-01", "Classée cT3 N1 M0."), "Classée pT1c N0. Elston et Ellis (3+3+2). Tabagisme à 30 PA."],
        "b": "Classée T2N0M0. SBR 1. Tabac : 0.",
    }
    found = ward.run(variables, notes, language="fr")
    assert found["a"] == {"t": "T3", "size": "small", "pt": "T1c", "grade": "3", "packs": "30", "smoker": "yes"}
    assert found["b"] == {"t": "T2", "size": "small", "grade": "1", "smoker": "no"}


def test_a_failure_is_counted_and_shows_no_text(ward, capfd):
    ward.run("task: cohort\ncriteria: {c: {pipe: sofa, value: {min: 2}}}", {"p": "SOFA 23,7."}, language="fr")
    manifest = (ward.out / "manifest.json").read_text(encoding="utf-8")
    assert [row["set_aside"] for row in mentions(ward)] == ["pipe failed"]
    assert "pipe-failed" in manifest
    assert "23,7" not in manifest + str(capfd.readouterr())


def test_an_english_site_may_use_only_shared_notations(ward):
    with pytest.raises(RecipeError, match="knows only French"):
        ward.run("task: cohort\ncriteria: {c: {pipe: eds.diabetes}}", {"p": "She has diabetes."})
    found = ward.run("task: cohort\ncriteria: {c: {pipe: eds.tnm}}", {"p": "It is a pT2 N0.", "q": "No pT2 N0 here."})
    assert found == {"p": {"c": MET}, "q": {"c": NOT_MET}}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("eds.diabete", 'Did you mean "eds.diabetes"'),
        ("eds.umls", "downloads"),
        ("os.system", "not one of"),
        ("{name: eds.tnm, pattern: '(a+)+'}", "pattern"),
        ("{name: eds.tnm, '@factory': eds.umls}", "not a known key"),
        ("{name: eds.sofa, window: '${oc.env:HOME}'}", "window"),
        ("{name: eds.tnm, window: 3}", "not a setting"),
        ("{name: eds.tnm, value: tumor}", 'Did you mean "tumour"'),
        ("{name: eds.drugs, where: {atc: metformine}}", "Give a code"),
        ("eds.copd, value: {min: 1}", "no value"),
    ],
)
def test_mistakes_name_their_line(ward, typed, message):
    site = ward.write(f"task: cohort\ncriteria:\n  c: {{pipe: {typed}}}", {"p": "Rien."}, language="fr")
    with pytest.raises(RecipeError, match=f"line 4.*{message}"):
        recipe.run(site, ward.out)


def test_a_search_without_a_pipe_keeps_its_hash():
    assert "pipe" not in Search(terms=["gout"]).model_dump()


def test_a_failure_on_a_seed_is_told():
    events = {"name": "shock", "task": "event_dates", "events": {"shock": {"seeds": {"pipe": "eds.sofa"}}}}
    tried = try_text(events, "Le 12/03/2021, SOFA 23,7.", language="fr")
    assert [warning for warning in tried.warnings if "pipe failed" in warning and "23,7" not in warning]
