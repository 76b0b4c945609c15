"""Which of the numbers at a name is its value."""

import pytest

import recipe

MARKERS = {"CA 19,9 : 340": "340", "CYFRA 21,1 = 3,4": "3.4", "CYFRA 21 1 à 12": "12", "CYFRA 21,1 normal": None}
TERMS = "terms: [CA 19.9, CYFRA 21.1]"


def test_the_digits_of_a_term_are_not_a_variables_value(ward):
    notes = {f"p{number}": text for number, text in enumerate(MARKERS)}
    found = ward.run(
        f"task: variables\nvariables: {{m: {{type: number, {TERMS}, series: dates}}}}", notes, language="fr"
    )
    assert {text: found.get(person, {}).get("m") for person, text in notes.items()} == MARKERS
    assert [row["value"] for row in ward.rows("values")] == ["340", "3.4", "12"]


def test_the_digits_of_a_term_are_not_a_criterions_value(ward):
    notes = {f"p{number}": text for number, text in enumerate(MARKERS)}
    found = ward.run(f"task: cohort\ncriteria: {{high: {{{TERMS}, value: {{above: 20}}}}}}", notes, language="fr")
    assert [person for person in notes if found[person]["high"] == "met"] == ["p0"]


def test_the_value_that_is_kept_of_a_sentence(ward):
    variables = """
    task: variables
    variables:
      latest: {type: number, terms: [PSA]}
      highest: {type: number, terms: [PSA], keep: highest}
      lowest: {type: number, terms: [PSA], keep: lowest}
    """
    cases = {
        "PSA 45, then 3": ("3", "45", "3"),
        "PSA 4 -> 6": ("6", "6", "4"),
        "PSA rose from 4 to 6": ("6", "6", "4"),
        "PSA 4, previously 8": ("4", "8", "4"),
        "PSA 4, was 8": ("4", "8", "4"),
        "PSA 4 (normal 0-10)": ("4", "4", "4"),
        "PSA >100, then 4": ("4", None, "4"),
    }
    notes = {f"p{number}": text for number, text in enumerate(cases)}
    found = ward.run(variables, notes)
    assert {
        text: tuple(map(found[person].get, ["latest", "highest", "lowest"])) for person, text in notes.items()
    } == cases


@pytest.mark.parametrize(
    ("text", "language", "awaited"),
    [
        ("RE positifs. HER2 en attente.", "fr", {"her2"}),
        ("ER positive. PR and Ki-67 are pending.", "en", {"pr", "ki67"}),
    ],
)
def test_an_awaited_result_says_why_it_has_no_value(text, language, awaited):
    tried = recipe.try_text("breast-pathology", text, language=language)
    assert [tried.answers[name] for name in ("er", "pr", "her2", "ki67")] == ["positive", None, None, None]
    told = {name for name, mention in tried.mentions if mention.why == "there is no result yet" and not mention.value}
    assert told >= awaited
    assert "er" not in told
