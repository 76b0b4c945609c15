"""The forms of French words, its abbreviations and its words of time. It borrows those that English shares."""

from recipe.core.wording.notation import words
from recipe.core.wording.sentences import SentenceWording
from recipe.core.wording.timing import TimingWording
from recipe.core.wording.words import SearchPlurals, WordForms

WORDS = WordForms(
    plurals={"": "s", "s": "s", "au": "aux"},
    inflected_letters=3,
    suffixes="(?:[st]ion|ante?|ique|ment)?s?",
    lookalikes=words("ureter/uretr"),
    opposites=words("droit/gauche"),
    conjunctions=words("et ou ni"),
    head_first=True,
    not_modifiers=words(
        "pas sans ni non aucun aucune absence avec pour par sur dans en mais puis qui que un une le les est sont ont"
        " sous chez apres avant depuis scanner tdm irm tep echographie radiographie imagerie examen bilan biopsie"
    ),
    title_fillers=words("de du des d le la les l et"),
    before_references="voir|le|la",
)

SENTENCES = SentenceWording(abbreviations=words("pr mme m env"), before_dates=words("le du en"))

SEARCH_PLURALS = SearchPlurals(
    endings=(("", "s"), ("al", "aux"), ("au", "aux"), ("eu", "eux"), ("ou", "oux")),
    not_plurals=words("aids ards sars cours"),
)

TIMING = TimingWording(
    next_item="et|puis",
    now="actuellement|aujourd|ce jour",
    since="depuis(?: le)?",
    ended=r"sevr\w*|arr[eê]t\w*",
    earlier_value="contre",
)
