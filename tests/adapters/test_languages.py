import pyarrow as pa
import pytest

from recipe_adapters.languages import note_languages


@pytest.mark.parametrize(
    ("text", "site_language"),
    [
        ("Patient sans diabète ni AVC.", "en"),
        ("Sans fièvre.", "en"),
        ("AVC exclu.", "en"),
        ("Embolie écartée.", "en"),
        ("Diabète : non", "en"),
        ("Diabetes: no", "fr"),
        ("Stroke excluded.", "fr"),
        ("Absence of stroke.", "fr"),
    ],
)
def test_a_short_denial_tells_its_language(text, site_language):
    assert note_languages(pa.array([text]), site_language).to_pylist() == ["fr" if site_language == "en" else "en"]
