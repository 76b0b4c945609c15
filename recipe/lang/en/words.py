"""The forms of English words, its abbreviations and its words of time."""

from recipe.core.wording.notation import words
from recipe.core.wording.sentences import SentenceWording
from recipe.core.wording.timing import TimingWording
from recipe.core.wording.words import SearchPlurals, WordForms

WORDS = WordForms(
    plurals={
        "": "s",
        "s": "s",
        "sh": "shes",
        "ch": "ches",
        "y": "ies",
        **{ending: ending + "s" for ending in ("ay", "ey", "oy", "uy")},
    },
    suffixes="(?:ing|ed|[st]ion|ant|ment)?s?",
    lookalikes=words(
        """perine/perone prostat/prostrat ostom/otom decreas/deceas complaint/compliant transect/transact colpos/colos
        brachi/branchi ileo/ilio ante/anti intra/intro myel/myol cyst/cyt faci/fasci sulfat/sulfit nitrat/nitrit
        tropi/trophi phosphorus/phosphorous complement/compliment lateral/literal alterat/alternat reeval/reval
        retract/retrac retain/retrain tortuous/torturous contact/contract tose/tase lose/lase presc/prosc hemi/hemo
        infarct/infract remaind/remind congenit/congeni install/instill"""
    ),
    opposites=words("hyper/hypo micro/macro intra/extra tachy/brady posit/negat left/right"),
    opposite_prefixes=words("pre/post"),
    negating_prefixes=words("a an in im un non anti"),
    conjunctions=words("and or nor"),
    not_modifiers=words(
        "no not without with of for in on at to from by but then an the his her has had have is was are were shows"
        " showed revealed denies"
    ),
    determiners=words("the his her their my normal clear unremarkable ct mri"),
    title_fillers=words("of the and"),
    before_references=r"see|cf\.?|the",
)

SENTENCES = SentenceWording(
    abbreviations=words("dr mr mrs ms st vs cf approx no ex e.g a.m p.m"),
    among_values=words("a.m p.m approx max"),
    before_dates=words("on for in"),
)

SEARCH_PLURALS = SearchPlurals(
    endings=(("", "s"), ("y", "ies"), ("sis", "ses"), *((end, end + "es") for end in ("ss", "us", "sh", "ch", "x"))),
    shortest_singular=3,
    not_plurals=words("aids ards news sars"),
)

TIMING = TimingWording(
    next_item="and|then",
    now="now|today|currently",
    since="since",
    ended=r"off|quit|stop\w*|discontinu\w*|abstin\w*|sober|clean",
    earlier_value="from|previously|was|baseline|versus|vs",
)
