"""French."""

from recipe.core.language import Language

FRENCH = Language(
    code="fr",
    name="French",
    date_order="dmy",
    thousands_mark=" ",
    borrows_from=("en",),
    words="recipe.lang.fr.words:WORDS",
    sentences="recipe.lang.fr.words:SENTENCES",
    quantities="recipe.lang.fr.quantities:QUANTITIES",
    dates="recipe.lang.fr.dates:DATES",
    qualifiers="recipe.lang.fr.qualifiers:QUALIFIERS",
    sections="recipe.lang.fr.sections:SECTIONS",
    results="recipe.lang.fr.results:RESULTS",
    synonyms="recipe.lang.fr.synonyms:SYNONYMS",
)
