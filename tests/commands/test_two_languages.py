import pyarrow as pa
import pytest

import recipe
from recipe_adapters.languages import note_languages

STROKE = "task: cohort\ncriteria:\n  stroke: {terms: [stroke, AVC]}\n"
LETTERHEAD = "Hôpital du Nord, service de neurologie et des urgences.\n"
ENGLISH = "She was seen in the clinic with her son. There is no history of stroke, and she has not had a seizure. "
NOTES = {
    "fr-no": "Pas d'AVC.",
    "fr-yes": "Elle a fait un AVC.",
    "en-no": "No stroke.",
    "en-letter": LETTERHEAD + ENGLISH * 3,
    "en-yes": "She was admitted with a stroke.",
}


@pytest.mark.parametrize("language", ["fr", "en"])
def test_each_note_is_read_with_its_own_negation(ward, language):
    answers = ward.run(STROKE, NOTES, language=language)
    assert {person for person, answer in answers.items() if answer["stroke"] == "met"} == {"fr-yes", "en-yes"}
    assert len(answers) == len(NOTES)


def test_a_recipe_in_one_language_sets_the_others_aside(ward):
    notes = NOTES | {f"more{number}": "Elle va bien." for number in range(5)}
    answers = ward.run("language: fr\n" + STROKE, notes, language="fr")
    assert not [person for person in answers if person.startswith("en")]
    assert [(p["code"], p["count"]) for p in ward.done.manifest["problems"]] == [("wrong-language", 3)]


def test_variables_take_the_wording_of_each_note(ward):
    french = "Carcinome canalaire infiltrant du sein. Les récepteurs aux œstrogènes sont négatifs."
    english = "This is an invasive ductal carcinoma of the breast. Estrogen receptor is positive."
    answers = ward.run("breast-pathology", {"a": french, "b": english, "c": [english, french]}, language="fr")
    assert (answers["a"]["er"], answers["b"]["er"]) == ("negative", "positive")


def test_a_site_whose_notes_are_all_in_the_other_language_is_stopped(ward):
    site = ward.write(STROKE, {str(number): ENGLISH for number in range(12)}, language="fr")
    with pytest.raises(recipe.RecipeError, match="Set `language: en`"):
        recipe.run(site, ward.out)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Noté : pT1 No Mx, HER 2 négatif, faisceau de His.", "fr"),
        ("Essai « Treatment of the breast » proposé à la patiente, qui est d'accord pour le suivre.", "fr"),
        ("Fever et rash et chills. LE edema, PAS stain, DES placed.", "en"),
        ("Café au lait spots, rash sans fever, and she was seen at La Jolla.", "en"),
    ],
)
def test_a_borrowed_word_does_not_change_a_notes_language(text, language):
    assert note_languages(pa.array([None, text]).slice(1), language)[0].as_py() == language
