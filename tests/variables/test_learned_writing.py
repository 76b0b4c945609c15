"""What a model gives for new patients whose notes write a value as no known patient's did."""

import csv
import random

RECIPE = """
task: variables
variables:
  size: {type: number, unit: mm}
  creatinine: {type: number, unit: µmol/L}
  excess: {type: number}
  score: {type: number}
  volume: {type: number, unit: mL}
  fraction: {type: percent}
  nodes: {type: count}
  drug: {type: category}
"""
SENTENCES = {
    "size": "The aneurysm measures {} across.",
    "creatinine": "Serum creatinine was {} today.",
    "excess": "Base excess of {} on arrival.",
    "score": "Bone density score {} at the hip.",
    "volume": "We drained some {} of fluid.",
    "fraction": "Ejection fraction is {} by echo.",
    "nodes": "Surgeon took {} lymph nodes out.",
    "drug": "Now treated with {} daily.",
}
NEW = [  # the variable, how it is written, and the right value if there is one
    ("size", "2.7 cm", "27"),
    ("creatinine", "1.2 mg/dL", None),
    ("excess", "-4", "-4"),
    ("score", "\N{MINUS SIGN}2.5", "-2.5"),
    ("volume", "1,250 mL", "1250"),
    ("fraction", ">50%", None),
    ("fraction", "40-45%", None),
    ("fraction", "550%", None),
    ("nodes", "one hundred and two", "102"),
    ("drug", "methylprednisolone", "methylprednisolone"),
    ("drug", "hydrocortisone", "hydrocortisone"),
]
SURE = {"size", "score", "volume"}  # elsewhere the model may abstain


def usual_values(draw):
    return {
        "size": f"{draw.randint(8, 60)} mm",
        "creatinine": f"{draw.randint(50, 200)} µmol/L",
        "excess": str(draw.randint(1, 9)),
        "score": str(draw.randint(-35, 15) / 10),
        "volume": f"{draw.randint(100, 900)} mL",
        "fraction": f"{draw.randint(20, 70)}%",
        "nodes": str(draw.randint(1, 30)),
        "drug": draw.choice(["methylphenidate", "hydrocodone", "aspirin"]),
    }


def note(values, draw):
    return " ".join(SENTENCES[name].format(values[name]) for name in draw.sample(list(values), len(values)))


def test_a_value_that_is_written_in_a_new_way_is_right_or_not_given(ward):
    draw = random.Random(0)
    known = {f"known-{number}": usual_values(draw) for number in range(100)}
    new = {f"new-{number}": usual_values(draw) | {name: written} for number, (name, written, _) in enumerate(NEW)}
    ward.folder.mkdir()
    table = ward.table("known", ("person_id", *SENTENCES), *((person, *own.values()) for person, own in known.items()))
    ward.run(RECIPE, {person: note(own, draw) for person, own in (known | new).items()}, known=table.name)

    with (ward.out / "wide.csv").open(encoding="utf-8-sig", newline="") as file:
        given = {row["person_id"]: row for row in csv.DictReader(file)}
    for person, (name, written, right) in zip(new, NEW, strict=True):
        allowed = {right} if name in SURE else {right, ""}
        assert given[person][name] in allowed, written
