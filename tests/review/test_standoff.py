import pytest

from recipe import RecipeError
from recipe.review.standoff import read_annotations


@pytest.mark.parametrize(
    ("offsets", "message"),
    [
        ("0 7;9 3", "quotes other words"),
        ("0 7;90 95", "quotes other words"),
        ("90 7", "quotes other words"),
        ("0 " + "7" * 5000, "not in brat's format"),
    ],
    ids=["backwards", "fragment past the end", "start past the end", "endless number"],
)
def test_offsets_that_are_no_stretch_of_the_text_are_refused(offsets, message):
    with pytest.raises(RecipeError, match=f"line 1 .*{message}"):
        read_annotations(f"T1\tDate {offsets}\tBiopsie\n", "Biopsie le 12/03/2020.")
