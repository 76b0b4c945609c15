import itertools
import random

import pytest
import yaml

import recipe

MET, NOT_MET, UNKNOWN = "met", "not met", "unknown"


def check(ward, criterion, cases, lists="{}", **options):
    """`cases` pairs a patient's notes with the status that they should get."""
    notes = {f"p{number}": own for number, (own, _) in enumerate(cases)}
    found = ward.run(f"task: cohort\nlists: {lists}\ncriteria:\n  c: {criterion}", notes, **options)
    assert [(notes[person], found[person]["c"]) for person in notes] == cases


def test_terms_count_only_when_they_are_the_patients_and_affirmed(ward):
    cases = [
        ("Had a Heart-Attack in May.", MET),
        ("Two heart attacks.", MET),
        ("Had a heart\r\nattack.", MET),
        ("Had a heart \n    attack.", MET),
        ("Old MI.", MET),
        ("Walks 2 mi a day.", NOT_MET),
        ("Infarcted myocardium.", MET),
        ("Cerebral infarct.", NOT_MET),
        ("No heart attack.", NOT_MET),
        ("Her aunt had a heart attack.", NOT_MET),
        ("Possible heart attack.", UNKNOWN),
        (["Possible heart attack.", "MI confirmed."], MET),
        ("Normal heart. Attack of gout.", NOT_MET),
    ]
    check(ward, "{terms: [heart attack, MI, infarct*], exclude: [cerebral infarct]}", cases)


def test_french_terms_ignore_accents_and_ligatures_and_offsets_are_the_notes(ward):
    text = "Bilan…… 😀  e\u0301tat :   Œde\u0300mes pulmonaires."
    cases = [(text, MET), ("OEDEME PULMONAIRE.", MET), ("Pas d'œdème pulmonaire.", NOT_MET)]
    check(ward, "{terms: [oedème pulmonaire]}", cases, language="fr")
    row = ward.rows("results")[0]
    assert text[int(row["start"]) : int(row["end"])] == "Œde\u0300mes pulmonaires"


def test_lists_work_in_patterns_and_context_is_the_sentence(ward):
    cases = [
        ("Uses crack cocaine daily.", MET),
        ("He used heroin.", MET),
        ("Uses heroin patches as prescribed.", NOT_MET),
        ("As prescribed. He used heroin.", MET),
        ("Cocaine was applied.", NOT_MET),
    ]
    criterion = r"{patterns: ['\buse[sd] {drugs}'], unless: prescribed}"
    check(ward, criterion, cases, lists="{drugs: [crack cocaine, cocaine, {opiates}], opiates: heroin}")


def test_synonyms_count_as_one_term(ward):
    cases = [("Metoprolol (Lopressor).", NOT_MET), (["Lopressor.", "Aspirin."], MET)]
    check(ward, "{terms: [metoprolol | lopressor, aspirin], count: 2}", cases)


def test_sections_are_typed(ward):
    cases = [
        ("MEDICATIONS:\nCalcium\n\nLABS:\nSodium 140", MET),
        ("MEDICATIONS:\nAspirin\n\nLABS:\nCalcium 9", NOT_MET),
    ]
    check(ward, "{terms: calcium, sections: medications}", cases)
    check(ward, "{terms: calcium, skip_sections: labs}", cases)


def test_sections_are_chosen_from_gold(ward):
    taking, tested = "MEDICATIONS:\nCalcium\n\nLABS:\nSodium 140", "MEDICATIONS:\nAspirin\n\nLABS:\nCalcium 9"
    notes = {"a": taking, "b": tested, "c": taking, "d": tested}
    ward.folder.mkdir()
    gold = ward.table("gold", ("person_id", "criterion", "status"), ("a", "C", "Met"), ("b", "c", "not_met"))
    found = ward.run("task: cohort\ncriteria: {c: {terms: calcium, sections: gold}}", notes, gold=gold)
    assert (found["c"], found["d"]) == ({"c": MET}, {"c": NOT_MET})
    with pytest.raises(recipe.RecipeError, match="learned from every patient"):
        recipe.evaluate(ward.out, gold)


def test_a_window_uses_the_date_in_the_sentence_then_the_notes(ward):
    cases = [
        ("MI on 03/10/2023.", MET),
        ("MI in 2004.", NOT_MET),
        ("MI two months ago.", MET),
        ("MI in 2004, stent on 03/10/2023.", NOT_MET),
        ("History of MI.", NOT_MET),
        ("Appendectomy in 1994. Acute MI.", MET),
        ([("2020-01-01", "Acute MI."), "Doing well."], NOT_MET),
        (("2023-03-01", "MI in 2022."), UNKNOWN),
        (("", "Acute MI."), UNKNOWN),
        (("2024-01-01", "Acute MI."), MET),
    ]
    check(ward, "{terms: MI, within: 6 months}", cases)


def test_the_site_can_give_the_index_date(ward):
    cases = [(("2020-01-01", "Acute MI."), MET), ("Acute MI.", NOT_MET)]
    check(ward, "{terms: MI, within: 6 months}", cases, index_date="2020-03-01")
    check(ward, "{terms: MI}", cases, index_date="2020-03-01")
    cases[1] = ("Acute MI.", UNKNOWN)
    check(ward, "{terms: MI, within: 1 an}", cases, index_date="inclusion", events=[("p0", "Inclusion", "2020-03-01")])


def test_values_come_from_prose_lab_lines_and_events(ward):
    cases = [
        ("HbA1c was 6.5%.", MET),
        ("Labs:\nHbA1c   9.6 H  (4.0-6.0) %", NOT_MET),
        ("HbA1c 53 mmol/mol.", MET),
        ("HbA1c > 14%.", NOT_MET),
        ("HbA1c < 8%.", UNKNOWN),
        ("HbA1c 9-10%. Check HbA1c.", UNKNOWN),
        ("Well.", MET),
        ("HbA1c 7%.", MET),
    ]
    events = [(person, "hba1c", "2023-01-01", "", "7,2", "%") for person in ("p6", "p7")]
    check(ward, "{terms: hba1c, event: hba1c, value: {unit: '%', min: '6,5', max: 9.5}}", cases, events=events)
    assert [row["source"] for row in ward.rows("results")][5:] == ["text", "table", "both"]
    gold = ward.table("gold", ("person_id", "criterion", "status"), ("p6", "c", "met"), ("p7", "c", "met"))
    assert recipe.evaluate(ward.out, gold).scores["c"].right == 1  # the table's row earns nothing


@pytest.mark.parametrize(("which", "status"), [("any", MET), ("last", NOT_MET), ("all", NOT_MET)])
def test_which_values_must_be_in_range(ward, which, status):
    cases = [([("2022-01-01", "HbA1c 8%."), "HbA1c 5%. HbA1c was 8% in 2020."], status), ("HbA1c 8%.", MET)]
    check(ward, f"{{terms: hba1c, value: {{unit: '%', above: 7, which: {which}}}}}", cases)


def test_limits_can_depend_on_sex(ward):
    cases = [("Creatinine 1.1.", MET), ("Creatinine 1.1.", NOT_MET), ("Creatinine 1.1.", UNKNOWN)]
    cases += [("Creatinine 142 µmol/L.", MET)]
    value = "{unit: mg/dL, molar_mass: 113.12, above: {female: 1.0, male: 1.2}}"
    check(ward, f"{{terms: creatinine, value: {value}}}", cases, persons=[("p0", "", "Féminin"), ("p1", "", "M")])


def test_age_is_at_the_index_date(ward):
    births = {"2005-06-01": MET, "2005-06-02": NOT_MET, "2005": UNKNOWN, "2004": MET, "": UNKNOWN}
    persons = [(f"p{number}", birth, "F") for number, birth in enumerate(births)]
    check(ward, "{age: {min: 18}}", [("Well.", status) for status in births.values()], persons=persons)


def test_events_by_code_and_window(ward):
    rows = [("2023-01-01", "E11.9"), ("2023-01-01", "E10"), ("2010-01-01", "e119")]
    events = [(f"p{number}", "diagnosis", *row) for number, row in enumerate(rows)]
    cases = [("Well.", MET), *[("Well.", NOT_MET)] * 3]
    check(ward, "{event: diagnosis, codes: E11*, within: 1 year}", cases, events=events)
    check(ward, "{event: diagnosis}", [("Well.", UNKNOWN)] * 4)


def test_weighted_rules_and_their_default(ward):
    rules = "[{terms: interpreter, weight: -2}, {terms: spanish, weight: -1}, {terms: fluent english, weight: 3}]"
    cases = [
        ("Well.", MET),
        ("Seen with an interpreter.", NOT_MET),
        ("Spanish. Spanish. Spanish. Fluent English.", MET),
    ]
    check(ward, f"{{rules: {rules}, otherwise: met}}", [*cases, ("No interpreter needed.", MET)])


def test_random_logic_agrees_with_trying_every_way_to_fill_in_the_unknowns(ward):
    draw, words = random.Random(0), ("gout", "asthma", "angina", "anemia")

    def formula(leaves):
        """Each leaf is used once, so that three-valued logic is exact."""
        if len(leaves) == 1:
            found, truth = leaves[0], lambda known: known[leaves[0]]
        else:
            cuts = [0, *sorted(draw.sample(range(1, len(leaves)), draw.randint(1, len(leaves) - 1))), len(leaves)]
            parts, truths = zip(*(formula(leaves[a:b]) for a, b in itertools.pairwise(cuts)), strict=True)
            needed = draw.randint(1, len(parts))
            key = {1: "any", len(parts): "all"}.get(needed, "of")
            found = {key: list(parts)} | ({"at_least": needed} if key == "of" else {})
            truth = lambda known: sum(part(known) for part in truths) >= needed  # noqa: E731
        return ({"not": found}, lambda known: not truth(known)) if draw.random() < 0.3 else (found, truth)

    formulas = {f"f{number}": formula(draw.sample(words, 4)) for number in range(12)}
    criteria = {word: {"terms": word, "hidden": True} for word in words} | {k: v[0] for k, v in formulas.items()}
    states = dict(enumerate(itertools.product(("Has", "No", "Possible"), repeat=4)))
    notes = {str(n): " ".join(f"{cue} {word}." for cue, word in zip(s, words, strict=True)) for n, s in states.items()}
    found = ward.run(yaml.safe_dump({"task": "cohort", "criteria": criteria}), notes)
    for number, state in states.items():
        ways = itertools.product(*({"Has": [True], "No": [False]}.get(cue, [True, False]) for cue in state))
        ways = [dict(zip(words, way, strict=True)) for way in ways]
        outcomes = {name: {truth(way) for way in ways} for name, (_, truth) in formulas.items()}
        expected = {k: UNKNOWN if len(v) > 1 else MET if True in v else NOT_MET for k, v in outcomes.items()}
        assert found[str(number)] == expected


def test_a_mention_takes_the_date_of_its_own_item(ward):
    cases = [
        ("MI 2004, angina on 5/1/2023.", MET),
        ("MI on 5/1/2023, angina in March 2004.", NOT_MET),
        ("On 3/12/2010, appendectomy; angina at rest.", MET),
        ("On 3/12/2010, appendectomy, and angina today.", MET),
        ("On 3/12/2010, appendectomy, angina.", NOT_MET),
        ("Angina since 2019.", MET),
        ("Off aspirin since 2019.", NOT_MET),
        ("s/p recent angina", MET),
    ]
    check(ward, "{terms: [angina, aspirin], within: 6 Months}", cases)


def test_the_last_value_is_the_latest_and_not_the_last_written(ward):
    cases = [
        ("A1c 6% on 1/1/2023, 8% on 1/1/2020", NOT_MET),
        ("A1c 8% on 1/1/2020, 6% on 1/1/2023", NOT_MET),
        ("A1c 6% down from 8%", NOT_MET),
        ("A1c rose from 6% to 8%", MET),
        ("A1c 6% (was 8%)", NOT_MET),
        ("A1c 6% (8% in 2020)", NOT_MET),
        ("A1c 8% -> 6%", NOT_MET),
        ("A1c was 8% and is 6%", NOT_MET),
        ("Currently A1c 6%, whereas A1c was 8% at diagnosis", NOT_MET),
        ("Today, A1c 6%. A1c 8%.", NOT_MET),
        ("A1c 6%. Previous A1c 8%.", NOT_MET),
        ("A1c 8% on admission to 6%", NOT_MET),
        ("A1c 8% at diagnosis", MET),
        ("A1c 8% initially. A1c <6% on 1/1/2023.", NOT_MET),
        ("A1c 8% initially, now normal", UNKNOWN),
        ([("2022-01-01", "A1c 8%."), "A1c <6%."], NOT_MET),
        ([("2022-01-01", "A1c <6%."), "A1c 8% at diagnosis."], NOT_MET),
        ([("2022-01-01", "A1c 6%."), "A1c 8% on admission."], MET),
        ("A1c: [ ] 8% [x] 6% [ ] 9%", NOT_MET),
        ("Test\tResult\tPrevious\nA1c\t6\t8", NOT_MET),
        ("Test | 1/1/2023 | 1/1/2020\nA1c | 6 | 8", NOT_MET),
        ("Date NA A1c\n1/1/2023 140 6.0\n1/1/2020 138 8.0", NOT_MET),
    ]
    check(ward, "{terms: [a1c], value: {unit: '%', min: 6.5, which: last}}", cases)


def test_a_list_in_a_pattern_keeps_its_plurals_and_exclusions(ward):
    cases = [("Has allergies.", MET), ("Has œdema.", MET), ("Has hay fever.", NOT_MET), ("Has hay.", MET)]
    check(ward, "{patterns: ['has {l}']}", cases, lists="{l: {terms: [allergy, oedema, hay], exclude: [hay fever]}}")


@pytest.mark.parametrize(
    ("criterion", "message"),
    [
        ("{terms: ['acute {l}']}", "whole term"),
        ("{terms: ['{l} attack']}", "whole term"),
        ("{terms: 'gout, asthma'}", "between brackets"),
        ("{terms: gout, sections: 'labs, plan'}", "between brackets"),
    ],
)
def test_what_would_silently_match_nothing_is_refused(ward, criterion, message):
    with pytest.raises(recipe.ConfigError, match=message):
        check(ward, criterion, [("Gout.", MET)], lists="{l: [gout]}")


def test_a_slip_in_a_section_name_is_pointed_out(ward):
    site = ward.write(
        "task: cohort\ncriteria: {c: {terms: gout, sections: [medicatons, labs, staging]}}", {"p": "Gout."}
    )
    (problem,) = (problem for problem in recipe.validate(site).problems if problem.code == "unknown-section")
    assert 'Did you mean "medications"' in problem.message
