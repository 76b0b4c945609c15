"""Untidy records, with the cells worked out one by one."""

from datetime import date

import pytest

import recipe


def cells(rows, *names):
    return {person: tuple(row[name] for name in names) for person, row in rows.items()}


@pytest.mark.parametrize("death", ["death", "Décès"])
def test_a_death_before_the_start_does_not_leave_the_patient_alive(study, ward, death):
    settings = f"""
        index_date: {{first: biopsy}}
        columns:
          survival: {{time_to: {death}}}
          delay: {{delay_to: {death}}}
          admitted: {{time_to: admission, censor: {death}}}
        """
    notes = {person: [("2020-03-21", "A letter.")] for person in ("died before", "died that year", "admitted before")}
    events = [(person, "biopsy", "2020-03-01") for person in notes]
    events += [("died before", death, "2020-02-20"), ("died that year", death, "2020")]
    events += [("admitted before", "admission", "2020-02-20"), ("died that year", "admission", "2020")]
    assert cells(study(settings, notes, events=events), "survival", "survival_event", "delay", "admitted") == {
        "died before": (None, None, -10, None),
        "died that year": (122, True, 122, None),
        "admitted before": (20, False, None, 20),
    }
    reasons = {(row["person_id"], row["column"]): row["missing"] for row in ward.rows("results")}
    assert reasons["died before", "survival"] == "the event is before the start"
    assert reasons["died that year", "admitted"] == "a partial date lies across a limit"


def test_the_first_and_the_last_among_dates_that_overlap(study):
    settings = """
        columns:
          first: {measure: weight, keep: first}
          last: {measure: weight}
          began: {first: weight}
          ended: {last: weight}
        """
    weights = {
        "overlap": [("2020-02", 90), ("2020-02-11", 70)],
        "agree": [("2020-02", 70), ("2020-02-11", 70)],
        "apart": [("2020-01-05", 60), ("2020-02", 90), ("2020-03-11", 70)],
        "one is out": [("2020", 70), ("2020-01-03", 60), ("2020-12-29", 70)],
    }
    events = [(person, "weight", day, "", value) for person, own in weights.items() for day, value in own]
    assert cells(
        study(settings, dict.fromkeys(weights, "Seen."), events=events), "first", "last", "began", "ended"
    ) == {
        "overlap": (None, None, date(2020, 2, 6), date(2020, 2, 20)),
        "agree": (70, 70, date(2020, 2, 6), date(2020, 2, 20)),
        "apart": (60, 70, date(2020, 1, 5), date(2020, 3, 11)),
        "one is out": (None, 70, date(2020, 1, 2), date(2020, 12, 30)),
    }


PROSTATE = r"""
uses:
  lab:
    task: variables
    specimen_types: {resection: ['\w+ectomie'], biopsy: [biopsie]}
    variables:
      psa: {type: number, terms: [PSA], unit: ng/mL, series: dates}
      gleason: {type: number, terms: [Gleason], series: true}
      tumour: {type: category, pipe: {name: eds.tnm, value: tumour}, keep: highest}
  trial:
    task: cohort
    criteria:
      ASAT: {terms: [ASAT], value: {unit: U/L, max: 2.5 x ULN, normal: {high: 35}}}
      diabetes: {pipe: eds.diabetes}
index_date: {first: biopsie}
columns:
  peak: {variable: psa, keep: highest, as_of: index_date}
  t: {variable: tumour, as_of: index_date}
  liver: {criterion: ASAT, as_of: index_date}
  diabetic: {criterion: diabetes, before: index_date}
  peak, told later: {variable: psa, keep: highest, as_of: index_date, written_by: any}
  diabetic, told later: {criterion: diabetes, before: index_date, written_by: any}
  on biopsy: {variable: gleason, specimen: Biopsy, keep: highest}
  on resection: {variable: gleason, specimen: resection}
  on B: {variable: gleason, specimen: B}
"""


def test_series_normals_and_pipes_in_a_period(study):
    notes = {
        "1": [
            ("2020-01-10", "PSA 4,2 ng/mL le 03/01/2020. ASAT 120 UI/L."),
            (
                "2020-03-01",
                "A. Prostate gauche, biopsie : Gleason 8.\nB. Prostate droite, biopsie : Gleason 6. pT2N0M0",
            ),
            ("2020-09-10", "PSA 9 ng/mL le 05/02/2020. ASAT 20 UI/L le 01/02/2020. Diabète depuis 2010."),
            ("2020-10-10", "Prostatectomie : Gleason 9. pT3N1M0"),
        ],
        "undated": [("", "PSA 11 ng/mL. Diabète. ASAT 20 UI/L.")],
    }
    rows = study(PROSTATE, notes, events=[(person, "biopsie", "2020-03-01") for person in notes], language="fr")
    assert cells(rows, "peak", "t", "liver", "diabetic") == {
        "1": (4.2, "T2", False, False),
        "undated": (None, None, None, False),
    }
    assert cells(rows, "peak, told later", "diabetic, told later") == {"1": (9, True), "undated": (None, False)}
    assert cells(rows, "on biopsy", "on resection", "on B")["1"] == (8, 9, 6)


def test_a_variable_with_no_dates_of_its_own_takes_no_written_by(study):
    """It would give a value from long after its period."""
    with pytest.raises(recipe.ConfigError, match="tumour is read from the notes of its period"):
        study(PROSTATE.replace("tumour, as_of", "tumour, written_by: any, as_of"), {"1": "Vu."}, language="fr")
