"""English."""

from recipe.core.language import Language

ENGLISH = Language(
    code="en",
    name="English",
    date_order="mdy",
    thousands_mark=",",
    borrows_from=("fr",),  # a note that is too short to show its language is read as the site's
    words="recipe.lang.en.words:WORDS",
    sentences="recipe.lang.en.words:SENTENCES",
    quantities="recipe.lang.en.quantities:QUANTITIES",
    dates="recipe.lang.en.dates:DATES",
    qualifiers="recipe.lang.en.qualifiers:QUALIFIERS",
    sections="recipe.lang.en.sections:SECTIONS",
    results="recipe.lang.en.results:RESULTS",
    synonyms="recipe.lang.en.synonyms:SYNONYMS",
)
