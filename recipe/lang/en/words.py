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
    now="now|today|currently|presently|at present|at this time|nowadays|these days",
    present="(?:is|are|am) (?:on|taking|using|receiving|undergoing|maintained|being)|takes|uses|receives|current",
    since="since",
    ended=r"off|quit|stop\w*|discontinu\w*|abstin\w*|sober|clean|remission|resolved|cured|free|none|no longer"
    r"|ceased|held|withdrawn|weaned|d/c'?e?d|suspended|interrupted",
    started=r"(?:re)?start(?:ed|ing)?|beg[au]n|beginning|(?:re)?initiat\w+|commenc\w+|(?:re)?introduced|resumed"
    "|instituted|(?:put|placed) on|switched to|as of|onset",
    finished=r"complet(?:ed|ion|ing)|finish\w*|end(?:ed|ing|s)?|concluded"
    r"|(?:last|final|latest|most recent)(?= \w|\s*\Z)",
    until="until|till|til|through|thru|up to",
    range_opening="from|between",
    range_link="to|through|thru|until|till|up to|up until",
    length=r"for(?: a total of)?|x|over|lasting|lasted|an?(?= \d+[ -]\w+ (?:course|regimen|trial))"
    r"|(?<!after )(?=\d+ \w+ of\b)",
    each=r"every|each|out of|per (?:week|month|cycle)|q ?\d+ ?(?:w|wks?|weeks|days)",
    ongoing=r"on-?going|in progress|under ?way|to (?:date|the present|present|this day)|present|current(?:ly)?|active"
    r"|never (?:stopped|interrupted)|ever since|since then|onwards?|indefinitely|next|persist\w+|maintained|continued",
    still=r"still|continu(?:es?|ing)|remains?|long.term|lifelong|chronic(?:ally)?|daily|nightly|maintenance",
    aside="which|with|without|well|poorly|at|for|as|by|via|including|complicated|followed|tolerat\\w+|total"
    "|weekly|every|uneventful\\w*|initially|under|per",
    neutral=words(
        """in on of the a an to from back early late mid around about approximately since until till through then
        it this that which these she he they patient pt her his is was were are has had have been being s st nd rd th
        given administered received receiving taken taking takes took using done performed diagnosed occurred treated
        placed prescribed delivered dated date due scheduled planned finally eventually subsequently later again also
        all both most recently once dose doses cycle cycles course infusion injection session fraction treatment
        therapy medication drug regimen episode c monday tuesday wednesday thursday friday spring summer fall winter"""
    ),
    sequel=r"then|subsequently|thereafter|afterwards?|later|next(?=,)|after (?:that|this|which)|following (?:that|this)"
    "|followed by|at (?:that|the) time|during (?:that|the same)|post-?operatively",
    episode="admitted|admission|hospitali[sz]\\w+|presented",
    passive=r"(?:was|were|been) (?:\w+ly )?\w+(?:ed|en)(?: out)?",
    new_episode="is|are|am|has|presents|comes|returns|reports|complains|denies|will|needs|requires"
    r"|recent(?:ly)?|lately|this (?:admission|time|visit|week|hospitalization)"
    r"|on (?:admission|arrival|exam\w*)"
    r"|usual state|since|(?:past|last) (?:\w+ )?(?:days|weeks|months)|prior to admission|here|our",
    document="note|letter|report|summary|record|consult\\w*|copied|pasted|excerpt|extract|correspondence",
)
