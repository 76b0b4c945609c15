"""The forms of French words, and its abbreviations. Those that English shares are borrowed from it."""

from recipe.core.wording.notation import words
from recipe.core.wording.sentences import SentenceWording
from recipe.core.wording.words import WordForms

WORDS = WordForms(
    plurals={"": "s", "s": "s", "au": "aux"},
    inflected_letters=3,
    suffixes="(?:[st]ion|ante?|ique|ment)?s?",
    lookalikes=words("ureter/uretr"),
    opposites=words("droit/gauche"),
    title_fillers=words("de du des d le la les l et"),
    before_references="voir|le|la",
)

SENTENCES = SentenceWording(abbreviations=words("pr mme m env"), before_dates=words("le du en"))
