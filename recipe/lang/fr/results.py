"""The French words around a result."""

from recipe.core.wording.notation import words
from recipe.core.wording.results import ResultWording

_TO_SIXTEEN = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_OTHER_NUMBERS = {"o": 0, "aucun": 0, "une": 1, "vingt": 20, "trente": 30}  # scans have the letter O for 0

RESULTS = ResultWording(
    links=words(
        """a le la les l un une de des du d en par pour dans sur au aux avec est sont etait etaient ete ont reste
        statut resultat resultats interpretation taux valeur etude analyse recherche test tests score index indice
        total final estime estimee evalue evaluee environ pourcentage revele revelee reveles montre montrant s tous
        deux egalement tres fort forte fortement faible faiblement modere moderee moderement focalement intensite
        eleve bas moins plus inferieur superieur egal page"""
    ),
    clause_ends=words("et mais avec"),
    and_="et",
    or_="ou",
    for_="pour",
    the="l[ae]s? |l'",
    is_="est|sont|etai(?:en)?t|s'est revelee?",
    negative="negati",
    name_joints="ou|ni|que(?: pour)?|par|en",
    name_leads=r"(?:les?|la|des?|du|aux?|a|pour)\b|l'",
    share_of="(?:des?|pour) (?:l[ae]s? |l')?|d'",
    out_of="sur",
    numbers={word: value for value, word in enumerate(_TO_SIXTEEN.split())} | _OTHER_NUMBERS,
    tens="vingt|trente|dix",
    pending=(
        "en cours|en attente|a venir|demandee?s?|prevue?s?|programmee?s?|proposee?s?|envisagee?s?|sera|seront"
        r"|inconnue?s?|non (?:realise|fait|disponible|precise|evalu|determine|interpretable)\w*"
    ),
    ongoing="en cours",
    pending_verb="est|sont|a ete",
    pending_adjective="gauche|droite?|totale?",
    pending_before=(
        r"(?:attente|prevoi\w+|envisag\w+|indication|eventuel\w*|pourrai\w+|en vue d\w?|sera|seront|plans?|propos\w+"
        r"|consider\w*|declin\w+|refus\w+|candidate)\b(?: [a-z']+){0,3}[ :']*"
        r"|(?:prevoi\w+|prevu|envisag\w+|propos\w+|plans?)\b[^.;:]{0,70} "
        r"(?:de (?:realiser|faire|pratiquer)|d'effectuer) (?:[a-z]+ )?"
        r"|en attente d[^.;:,]{0,70} et (?:d'une? |a )?"
    ),
    history="antecedents?|atcd|renseignements?|indications?",
    legend=(
        r"legende|valeurs? de reference|seuils?|cut.?offs?|definie?s? (?:comme|par)|bareme"
        r"|criteres? d.interpretation|si|lorsque|considere\w* comme"
    ),
    legend_after=r"si|lorsque|est defini\w*",
    denial="(?:non|pas|sans|jamais|aucune?|ni)(?: (?:a|de|d'))?",
)
