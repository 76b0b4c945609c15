"""Random studies of a random hospital, beside the same columns in plain pandas."""

import random
from datetime import date, timedelta

import pandas as pd
import pytest

import recipe

USES = {
    "trial": {"task": "cohort", "criteria": {"stroke": {"terms": "stroke"}, "coded": {"event": "admission"}}},
    "labs": {"task": "variables", "variables": {"psa": {"type": "number", "terms": "PSA", "unit": "ng/mL"}}},
}
ANCHORS = {"index_date": 0, "index_date + 40 days": 40, "index_date - 10 weeks": -70}


class Hospital:
    """Dates lie on a coarse grid, so that many fall on the very edge of a period."""

    def __init__(self, draw):
        notes, events, persons = [], [], []

        def days(most, fewest=0):
            steps = draw.sample(range(40), draw.randint(fewest, most))
            return [date(2020, 1, 1) + timedelta(10 * step) for step in steps]

        for person in map(str, range(70)):
            persons.append((person, date(1950, 1, 1) + timedelta(draw.randrange(9000))))
            for day in days(7, fewest=1):
                stroke = draw.choice([None, None, True, False])
                psa = draw.choice([None, draw.randint(1, 99) / 2])
                told = (
                    f"She has a stroke, bed {len(notes)}."  # the same sentence twice would be a copy, of unknown date
                )
                sentences = {None: "Seen in clinic.", True: told, False: "No stroke."}[stroke]
                notes.append(
                    (person, f"{person}-{day}", day, sentences + (f" PSA {psa} ng/mL." if psa else ""), stroke, psa)
                )
            for event_type, most in (("biopsy", 3), ("admission", 5), ("death", 1), ("creatinine", 5)):
                events += [(person, event_type, day, draw.randint(40, 400), "umol/L") for day in days(most)]
        self.notes = pd.DataFrame(notes, columns=["person_id", "note_id", "note_date", "text", "stroke", "psa"])
        self.events = pd.DataFrame(events, columns=["person_id", "event_type", "event_date", "value", "unit"])
        self.persons = pd.DataFrame(persons, columns=["person_id", "birth_date"])

    def run(self, study, out):
        tables = {"notes": self.notes, "events": self.events, "persons": self.persons}
        site = {"site": "x", "language": "en", "date_order": "mdy", "resources": {"workers": 1}}
        return recipe.run(site | tables | {"recipe": {"name": "x", "task": "study", "uses": USES} | study}, out)


def draw_period(draw):
    """Its keys, and its first and last days as counted from the index date."""
    anchor, day = draw.choice(list(ANCHORS.items()))
    key = draw.choice(["from", "after", "until", "as_of", "before"])
    length = draw.choice([None, 30, 120])
    keys = {key: anchor} | ({"within": f"{length} days"} if length else {})
    if key in ("from", "after"):
        return keys, day + (key == "after"), day + length if length else 9999
    return keys, day - length if length else -9999, day - (key == "before")


def naive_cell(holds, notes, events):
    """From a patient's notes and events in the period, each oldest first."""
    admissions = list(events[events.event_type == "admission"].event_date)
    creatinines = list(events[events.event_type == "creatinine"].value)
    psas = list(notes.psa.dropna())
    return {
        "first": min(admissions, default=None),
        "last": max(admissions, default=None),
        "count": len(admissions),
        "stroke": any(stroke is True for stroke in notes.stroke),
        "coded": bool(admissions),
        "psa": psas[-1] if psas else None,
        "last creatinine": creatinines[-1] if creatinines else None,
        "highest creatinine": max(creatinines, default=None),
    }[holds]


HOLDS = {
    "first": {"first": "admission"},
    "last": {"last": "admission"},
    "count": {"count": "admission"},
    "stroke": {"criterion": "stroke"},
    "coded": {"criterion": "coded"},
    "psa": {"variable": "psa"},
    "last creatinine": {"measure": "creatinine", "unit": "µmol/L"},
    "highest creatinine": {"measure": "creatinine", "unit": "µmol/L", "keep": "highest"},
}
CALCULATED = {
    "age": {"age_at": "index_date"},
    "admitted": {"first": "admission", "after": "index_date"},
    "delay": {"delay_to": "admitted", "unit": "weeks"},
    "score": "age / 2 + (admitted - index_date) ^ 2",
    "soon": "admitted <= index_date + 60 days",
    "survival": {"time_to": "death"},
    "free": {"time_to": ["admitted", "death"], "censor": "index_date + 100 days"},
}


def naive_calculated(index, birth, notes, events):
    admitted = min((day for day in events[events.event_type == "admission"].event_date if day > index), default=None)
    death = min(events[events.event_type == "death"].event_date, default=None)
    age = index.year - birth.year - ((index.month, index.day) < (birth.month, birth.day))
    row = {"age": age, "admitted": admitted, "soon": bool(admitted) and (admitted - index).days <= 60}
    row["delay"] = admitted and (admitted - index).days / 7
    row["score"] = admitted and age / 2 + (admitted - index).days ** 2
    followed = (notes.note_date.max() - index).days
    for name, ends, horizon in (("survival", [death], 9999), ("free", [admitted, death], 100)):
        event = min(((day - index).days for day in ends if day), default=None)
        time = min(followed if event is None else event, horizon)
        row[name] = time if time >= 0 else None
        row[f"{name}_event"] = event == time if time >= 0 else None
    return row


@pytest.mark.parametrize("seed", range(2))
def test_columns_equal_a_naive_computation(seed, tmp_path):
    draw = random.Random(seed)
    hospital = Hospital(draw)
    periods = [draw_period(draw) for _ in range(4)]
    windowed = {f"{holds} {n}": HOLDS[holds] | keys for holds in HOLDS for n, (keys, *_) in enumerate(periods)}
    study = {"index_date": {"first": "biopsy"}, "population": ["age >= 50"], "columns": CALCULATED | windowed}

    table = {row["person_id"]: row for row in hospital.run(study, tmp_path).table().to_pylist()}

    expected = {}
    for person, birth in hospital.persons.itertuples(index=False):
        notes = hospital.notes[hospital.notes.person_id == person].sort_values("note_date")
        events = hospital.events[hospital.events.person_id == person].sort_values("event_date")
        index = min(events[events.event_type == "biopsy"].event_date, default=None)
        if index is None or (row := naive_calculated(index, birth, notes, events))["age"] < 50:
            continue
        for number, (_, first, last) in enumerate(periods):
            days = index + timedelta(first), index + timedelta(last)
            inside = notes[notes.note_date.between(*days)], events[events.event_date.between(*days)]
            row |= {f"{holds} {number}": naive_cell(holds, *inside) for holds in HOLDS}
        expected[person] = row | {"index_date": index}
    assert len(expected) > 25
    assert table.keys() == expected.keys()
    for person, row in expected.items():
        assert {name: table[person][name] for name in row} == pytest.approx(row), person
