"""English."""

from recipe.core.language import Language
from recipe.core.wording.notation import words

ENGLISH = Language(
    code="en",
    name="English",
    date_order="mdy",
    asks_date_order=True,
    thousands_mark=",",
    borrows_from=("fr",),  # a note that is too short to show its language is read as the site's
    encoder="sentence-transformers/all-MiniLM-L6-v2",
    common_words="the|and|of|with|was|is|to|for|she|he|her|his|had|has|were|at|after|from|this|that",
    cue_words=r"no [a-z]{3,}|not|without|denies|denied|never|negative for|ruled? out|excluded|free of|absence of"
    r"|mother|father|history of|\S+: (?:no|yes|none)",
    month_names="january february march april may june july august september october november december",
    date_fillers="(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|the|of|at|st|nd|rd|th",
    yes=words("yes y true"),
    no=words("no n false"),
    umls_code="ENG",
    omop_concept=4180186,
    words="recipe.lang.en.words:WORDS",
    sentences="recipe.lang.en.words:SENTENCES",
    search_plurals="recipe.lang.en.words:SEARCH_PLURALS",
    timing="recipe.lang.en.words:TIMING",
    typed="recipe.lang.en.typed:TYPED",
    quantities="recipe.lang.en.quantities:QUANTITIES",
    dates="recipe.lang.en.dates:DATES",
    qualifiers="recipe.lang.en.qualifiers:QUALIFIERS",
    layout="recipe.lang.en.layout:LAYOUT",
    sections="recipe.lang.en.sections:SECTIONS",
    results="recipe.lang.en.results:RESULTS",
    specimens="recipe.lang.en.specimens:SPECIMENS",
    synonyms="recipe.lang.en.synonyms:SYNONYMS",
)
