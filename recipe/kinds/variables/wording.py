"""The words around a result, in French and English, whatever the disease. They match folded text."""

import re

LINKS = frozenset(
    """a an the is are was were be been has have had of by in on at to for with as also both all again still now
    remains this another other previous prior status result results interpretation interpreted reported report value
    level levels test tests testing assay assays study studies analysis performed done shows show showed shown showing
    reveals revealed demonstrates demonstrated found final overall total score scored index rate percent percentage
    estimated approximately about approx less more greater than or equal over under strong strongly weak weakly
    moderate moderately focal focally diffuse diffusely high highly low intermediate intensity page
    le la les l un une de des du d en par pour dans sur au aux avec est sont etait etaient ete ont reste statut
    resultat resultats taux valeur etude analyse recherche indice estime estimee evalue evaluee environ pourcentage
    revele revelee reveles montre montrant s tous deux egalement tres fort forte fortement faible faiblement
    modere moderee moderement focalement intensite eleve bas moins plus inferieur superieur egal""".split()  # noqa: SIM905
)

PENDING = re.compile(
    r"\b(?:pending|awaited|awaiting|in progress|to follow|will|ordered|requested|planned|scheduled|proposed|recommended"
    r"|unknown|not (?:been |yet )?(?:performed|done|available|applicable|specified|assessed|tested|known)|cannot"
    r"|en cours|en attente|a venir|demandee?s?|prevue?s?|programmee?s?|proposee?s?|envisagee?s?|sera|seront|inconnue?s?"
    r"|non (?:realise|fait|disponible|precise|evalu|determine|interpretable)\w*)\b"
)
PENDING_BEFORE = re.compile(
    r"\b(?:awaiting|will|plan(?:ned|s)?|scheduled|propos\w+|recommend\w*|consider\w*|declin\w+|refus\w+|candidate"
    r"|attente|prevoi\w+|envisag\w+|indication|eventuel\w*|pourrai\w+|en vue d\w?|sera|seront)\b"
    r"(?: [a-z']+){0,3}[ :']*\Z"
    r"|\b(?:prevoi\w+|prevu|envisag\w+|propos\w+|plan(?:ned|s)?)\b[^.;:]{0,70} "
    r"(?:de (?:realiser|faire|pratiquer)|d'effectuer|to (?:perform|undergo|do)) (?:[a-z]+ )?\Z"
    r"|\b(?:en attente d|awaiting )[^.;:,]{0,70} (?:et|and) (?:d'une? |an? )?\Z"
    r"|\b(?:sera|seront) (?:[a-z']+ ){1,4}piece (?:de |d')\Z"
)
HISTORY = re.compile(
    r"\b(?:antecedents?|atcd|history|hx|h/o|renseignements?|clinical (?:information|data|diagnosis)|indications?)\b"
)
CONTROL = re.compile(r"\b(?:controls?|temoins?|controles? (?:in|ex)ternes?)\b")
CONTROL_BEFORE = re.compile(rf"{CONTROL.pattern}(?: [a-z]+){{0,5}}[ :(]*\Z")
CONTROL_AFTER = re.compile(
    r"\)? (?:(?:in|on|dans|sur) (?:the |les? )?)?(?:(?:in|ex)ternal |built.in )?"
    r"(?:control|temoin)s?\b(?! ?:| [a-z])"
)
LEGEND = re.compile(
    r"\b(?:reference (?:ranges?|values?)|legende?|scoring (?:system|criteria|guide\w*|key)|interpretive|defined as"
    r"|(?:is|are) considered|(?:is|are) (?:scored|classified) as|threshold|cut.?offs?"
    r"|valeurs? de reference|seuils?|definie?s? (?:comme|par)|bareme"
    r"|criteres? d.interpretation|if|whether|si|lorsque|patients (?:with|whose)|considere\w* comme)\b"
)
LEGEND_BEFORE = re.compile(r"[\d+%] ?= ?\Z|\b0 ?(?:-|to) ?\Z")  # "1+ = negative", "0-3+"
LEGEND_AFTER = re.compile(
    r"\)? ?(?:=|(?:\w+ ){0,2}(?:if|when|si|lorsque|(?:is|are) (?:defined|considered)|est defini\w*|means|indicates)\b)"
)
DENIAL = re.compile(
    r"\b(?:no|not|non|never|without|pas|sans|jamais|aucune?|ni|nor)(?: (?:an?|de|d'|been|evidence of))?[ -]?\Z"
)

NUMBER_WORDS = {
    word: value
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
    )
    for value, word in enumerate(words.split())
} | {"o": 0, "none": 0, "aucun": 0, "une": 1, "single": 1, "thirty": 30, "forty": 40, "vingt": 20, "trente": 30}
