import pytest

from recipe.text.qualifiers import qualify


@pytest.mark.parametrize(
    ("form", "is_negated"),
    [
        ("[ ] Diabetes", True),
        ("[x] Smoker [ ] Type 2 Diabetes [x] Asthma", True),
        ("[ ] Smoker [x] Diabetes [ ] Asthma", False),
        ("☐ Smoker\n☒ Diabetes", False),
        ("Diabetes\t[ ]", True),
        ("Smoker [ ] Diabetes [x]", False),
        ("Diabetes: [ ] Yes [x] No", True),
        ("Diabetes: [ ] No [x] Yes", False),
        ("[ ] Call the lab. Diabetes is stable.", False),
    ],
)
def test_an_unticked_box_denies_its_label(form, is_negated):
    start = form.index("Diabetes")
    assert qualify(form, start, start + len("Diabetes"), "en").negated == is_negated
