"""Categories whose values have no name beside them: their neighbours, their votes and their codes."""

import pyarrow.parquet as pq
import pytest

from recipe.text.patterns import Pattern, PatternSet
from recipe_adapters.errors import ConfigError

FRACTURE = r"""
task: variables
sources: [imaging, letter]
variables:
  bone:
    type: category
    keep: commonest
    code: 'S\d\d'
    code_in: '\bs\d\d\.\d\b'
    notes_with: 'fractur|broke'
    beside: {before: 'fracture of the ', after: ' fracture'}
    not_beside:
      healed: {before: 'healed '}
    values:
      leg: {words: [leg], refined_by: [femur, tibia]}
      femur: {words: [femur], terms: [hip pinning]}
      tibia: [tibia]
      wrist: [wrist]
      skull: [skull]
      face: {}
    derive: [{value: face, replaces: skull, when: {jaw: "yes"}}]
    checks: [{expect: {other_than: leg}}]
  jaw: {type: presence, terms: [jaw], hidden: true}
"""


def bones(ward, notes):
    return {person: values["bone"] for person, values in ward.run(FRACTURE, notes).items()}


def test_words_count_only_beside_their_neighbours(ward):
    notes = {
        "a": "Fracture of the femur. The wrist is sore. The wrist is warm. Healed tibia fracture.",
        "b": "She broke it. Hip pinning was done.",
        "c": "Hip pinning was done.",
    }
    assert bones(ward, notes) == {"a": "femur", "b": "femur"}
    mentions = pq.read_table(ward.out / "mentions.parquet").to_pylist()
    assert [(row["person_id"], row["value"], row["set_aside"]) for row in mentions] == [
        ("a", "femur", None),
        ("a", "wrist", "lacks context"),
        ("a", "tibia", "healed"),
        ("b", "femur", None),
    ]


def test_words_with_the_wrong_neighbour_are_not_qualified(ward):
    assert bones(ward, {"a": "No femur fracture. No pain in the wrist."}) == {}
    mentions = pq.read_table(ward.out / "mentions.parquet").to_pylist()
    assert [(row["set_aside"], row["negated"], row["family"]) for row in mentions] == [
        ("negated", True, False),
        ("lacks context", None, None),
    ]


def test_the_commonest_needs_twice_the_votes(ward):
    notes = {
        "clear": "Femur fracture. " * 2 + "Wrist fracture.",
        "close": "Femur fracture. " * 3 + "Wrist fracture. " * 2,
        "siblings": "Leg fracture. " * 5 + "Femur fracture. Tibia fracture.",
    }
    assert bones(ward, notes) == {"clear": "femur"}
    reasons = {row["person_id"]: row["reason"] for row in ward.rows("conflicts")}
    assert reasons == {"clear": "majority", "close": "no agreement", "siblings": "no agreement"}


def test_a_specific_value_refines_a_general_one_from_any_source(ward):
    best = ("2023-01-01", "Leg fracture. Leg fracture.", "imaging")
    notes = {
        "refined": [best, ("2023-01-02", "Tibia fracture.", "letter")],
        "unrefined": [best, ("2023-01-02", "Wrist fracture.", "letter")],
    }
    assert bones(ward, notes) == {"refined": "tibia"}
    assert {(row["person_id"], row["reason"]) for row in ward.rows("conflicts")} == {("unrefined", "failed check")}


def test_a_written_code_wins_even_if_the_recipe_lacks_it(ward):
    assert bones(ward, {"a": "Femur fracture. Femur fracture. Coded s72.0 today."}) == {"a": "S72"}


def test_a_rule_replaces_only_the_values_that_it_names(ward):
    notes = {"a": "Skull fracture, at the jaw.", "b": "Wrist fracture. Sore jaw.", "c": "Skull fracture.", "d": "Jaw."}
    assert bones(ward, notes) == {"a": "face", "b": "wrist", "c": "skull"}
    assert not ward.rows("conflicts")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("terms: [x], values: {a: [a]}, beside: {before: b}", "beside is for a category with no terms"),
        ("values: {a: [a]}, beside: {before: '{none}'}", "not under lists"),
        ("code_in: 'a\\d'", "code_in needs code"),
        ("code: '(', code_in: 'a\\d'", "not a usable pattern"),
        ("code: 'a.', code_in: 'a\\d', keep: highest", "no order"),
        ("values: {a: {refined_by: b}, b: [b]}", "refined_by goes with keep: commonest"),
        ("keep: commonest, values: {a: {refined_by: c}}", "refined by c, which is not a value"),
        ("keep: commonest, values: {a: {refined_by: b}, b: {refined_by: a}}", "circular"),
        ("values: {a: [a]}, checks: [{expect: {other_than: c}}]", "not one of its values"),
    ],
)
def test_a_wrong_recipe_is_explained(ward, keys, message):
    with pytest.raises(ConfigError, match=message):
        ward.run(f"task: variables\nvariables: {{v: {{type: category, {keys}}}}}", {"a": "x"})


def test_patterns_too_large_to_share_a_pass_still_match():
    patterns = {
        letter: Pattern([f"{letter}{number}[a-z]{{900}}" for number in range(105)], {}, "en") for letter in "abcd"
    }
    assert list(PatternSet(patterns).find(b"b7" + b"x" * 900)) == [("b", 0, 902)]
