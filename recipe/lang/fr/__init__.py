"""French."""

from recipe.core.language import Language
from recipe.core.wording.notation import words

FRENCH = Language(
    code="fr",
    name="French",
    date_order="dmy",
    thousands_mark=" ",
    borrows_from=("en",),
    common_words=r"le|les|des|du|de l['’]\S+|la|est|une|dans|pour|avec|sur|au|aux|à|été|elle|qui|après|depuis|cette"
    "|chez",
    cue_words=r"pas d[eu]|pas d['’]\S+|sans \pL{3,}|ni \pL{3,}|aucune?|absence de|absence d['’]\S+|n['’](?:a|est|y)"
    r"|jamais|mère|père|éliminée?s?|écartée?s?|exclue?s?|négati(?:f|ve)s?|: (?:non|oui)"
    r"|suspicion de|suspicion d['’]\S+|ant[ée]c[ée]dents? (?:de|d['’]\S+|familiaux)",
    accents="éèêàçù",
    month_names="janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    date_fillers="(?:lun|mer(?:cre)?|jeu|ven(?:dre)?|same?)(?:di)?|mardi|dim(?:anche)?|le|a|er",
    weekdays_like_months=words("mar"),
    yes=words("oui o vrai"),
    no=words("non faux"),
    umls_code="FRE",
    omop_concept=4180190,
    words="recipe.lang.fr.words:WORDS",
    sentences="recipe.lang.fr.words:SENTENCES",
    search_plurals="recipe.lang.fr.words:SEARCH_PLURALS",
    timing="recipe.lang.fr.words:TIMING",
    typed="recipe.lang.fr.typed:TYPED",
    quantities="recipe.lang.fr.quantities:QUANTITIES",
    dates="recipe.lang.fr.dates:DATES",
    qualifiers="recipe.lang.fr.qualifiers:QUALIFIERS",
    layout="recipe.lang.fr.layout:LAYOUT",
    sections="recipe.lang.fr.sections:SECTIONS",
    results="recipe.lang.fr.results:RESULTS",
    specimens="recipe.lang.fr.specimens:SPECIMENS",
    synonyms="recipe.lang.fr.synonyms:SYNONYMS",
)
