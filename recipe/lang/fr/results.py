"""The French words around a result."""

from recipe.core.wording.notation import words
from recipe.core.wording.results import ResultWording

_TO_SIXTEEN = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_OTHER_NUMBERS = {
    "o": 0,
    "aucun": 0,
    "une": 1,
    "vingt": 20,
    "trente": 30,
    "aucune": 0,
    "quarante": 40,
}  # scans have the letter O for 0
_DISEASE = (
    r"(?:toute? |signe de |cellules? )?(?:tumeur|tumorale?s?|\w*carcinom\w+|cancer|malignite|\w*metasta\w+"
    r"|envahissement|atteinte|proliferation|infiltration)"
)
_AFFECTED = r"(?:positi(?:f|ve)|envahie?|atteinte?|infiltree?|tumorale?|carcinomateu(?:x|se))s?|tumoraux|\w*metasta\w+"
_FOUND_IN = "(?:(?:est )?(?:present|retrouve|identifie)e? )?(?:dans|sur)(?: les)?"
_SPARED = (
    rf"(?:sans|(?:pas|absence|libres?|exempte?s?|depourvue?s?) d[e']) ?{_DISEASE}|(?:non|ne sont pas) (?:{_AFFECTED})"
    r"|(?:indemne|negati(?:f|ve)|saine?|benin|benigne|reactionnel(?:le)?|libre)s?(?! (?:pour|de rupture)\b)"
)

RESULTS = ResultWording(
    links=words(
        """a le la les l un une de des du d en par pour dans sur au aux avec est sont etait etaient ete ont reste
        statut resultat resultats interpretation taux valeur etude analyse recherche test tests score index indice
        total final estime estimee evalue evaluee environ pourcentage revele revelee reveles montre montrant s tous
        deux egalement tres fort forte fortement faible faiblement modere moderee moderement focalement intensite
        eleve bas moins plus inferieur superieur egal page realise realisee effectue effectuee revenu revenue
        revient complementaire confirme conclut considere consideree comme actuellement desormais maintenant"""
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
    out_of="sur|parmi|des",
    numbers={word: value for value, word in enumerate(_TO_SIXTEEN.split())} | _OTHER_NUMBERS,
    tens="vingt|trente|quarante|dix",
    affected=(
        rf"{_AFFECTED}|(?:avec|sieges? d'une?|porteurs? d'une?|contien\w+ (?:une?|des?|du)) {_DISEASE}"
        rf"|{_DISEASE}(?= (?:{_FOUND_IN}) )"
    ),
    spared=_SPARED,
    examined=(
        r"(?:examine|preleve|analyse|isole|retrouve|identifie|retire|reseque|etudie|recu|adresse|individualise)e?s?"
        r"|(?:au )?total"
    ),
    all_spared=rf"(?:tous|toutes) (?:sont |etaient )?(?:{_SPARED})",
    found_in=_FOUND_IN,
    tally_links="n'est|est|sont|etai(?:en)?t|ont ete|d'entre (?:eux|elles)|seule?s?|tous|toutes",
    tally_joints="et|dont|avec|mais|parmi (?:lesquel(?:le)?s|eux|elles)|nombre(?: de)?|lymphatiques?|seulement",
    numbered="niveau|etage|bloc|station|groupe|grade|lame|flacon|pot|numero|stade|cure",
    date_lead=(
        r"le|du|au|depuis|date|(?:prevu|programme|realise|fait)e?s?"
        r"|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
    ),
    procedure="biopsie|echographie|irm|scanner|consultation|cytoponction|ponction",
    undetectable="indetectable|indosable",
    but="mais|cependant",
    contrast="et|mais|alors que|tandis que|avec|contre",
    correction=(
        r"errat(?:um|a)\b|rectificati(?:f|ve|on)|correctif|correction ?[:\n-]|annule et remplace|(?:faut|fallait) lire"
        r"|(?:rendu|resultat|diagnostic|conclusion)s? (?:est |a ete )?(?:corrige|rectifie|modifie)"
        r"|(?:corrige|rectifie)e?s? (?:de|en) |erreur de (?:frappe|saisie|transcription)"
        r"|contrairement a ce qui|initialement (?:rendu|interprete)|apres relecture"
    ),
    in_error=r"par erreur|a tort\b|errone|(?:est|etait) une erreur",
    formerly=(
        r"au lieu d|(?:et|,) non\b|non pas|plutot que|a la place d|remplace\b(?! le)|initialement|precedemment"
        r"|(?:avai(?:en)?t|a|ont) ete (?:rendu|note|indique|rapporte)|etait (?:indique|ecrit|note)"
        r"|(?:rendu|resultat)s? (?:initial|precedent|anterieur)\w*+(?! ?:)"
    ),
    replacement=(
        r"(?:corrige|rectifie|modifie)e?s?(?: de [^;:]{1,40}?)? (?:en|a)\b|lire\b|en (?:realite|fait)\b"
        r"|(?:resultat|valeur|statut) (?:corrige|rectifie|correct|exact)e?\b|apres (?:correction|relecture)"
        r"|(?:correction|erratum|rectificatif) ?:"
    ),
    pending=(
        "en cours|en attente|a venir|demandee?s?|prevue?s?|programmee?s?|proposee?s?|envisagee?s?|sera|seront"
        r"|inconnue?s?|non (?:realise|fait|disponible|precise|evalu|determine|interpretable)\w*"
    ),
    ongoing="en cours|propose",
    pending_verb="est|sont|a ete",
    pending_adjective="gauche|droite?|totale?",
    rest_of_label="statut|connue?|recue?",
    pending_before=(
        r"(?:attente|prevoi\w+|envisag\w+|indication|eventuel\w*|pourrai\w+|en vue d\w?|sera|seront|plans?)\b"
        r"(?![ :]*(?:poursui|continu|mainten))(?: [a-z']+){0,3}[ :']*"
        r"|(?:prevoi\w+|prevu|envisag\w+|propos\w+|plans?)\b[^.;:]{0,70} "
        r"(?:de (?:realiser|faire|pratiquer)|d'effectuer) (?:[a-z]+ )?"
        r"|en attente d[^.;:,]{0,70} et (?:d'une? |a )?"
    ),
    withheld=(
        r"refus|recus|declin|contre.?indi|annul|reporte|differe|renonc|ecarte|candidat|(?:in)?eligible|abstention"
        r"|(?:pas|non) (?:encore|retenu|indique|souhait|d'indication)|ne (?:souhaite|veut) pas"
    ),
    present="presente?s?|oui",
    history="antecedents?|atcd|renseignements?|indications?",
    legend=(
        r"legende|valeurs? de reference|seuils?(?! (?:douloureux|epilep|de la douleur))"
        r"|cut.?offs?|definie?s? (?:comme|par)|bareme"
        r"|criteres? d.(?:interpretation|inclusion|eligibilite)"
    ),
    general=(
        r"(?<!meme )(?<!comme )si(?! bien| mal)|les tumeurs(?= *$)"
        r"|en general|par definition|chez les (?:patiente?s|femmes|hommes)|(?:aux|les) (?:patiente?s|femmes) \w+"
        r"|(?:aux|les|des) (?:cancers|carcinomes)(?=(?: \w+){0,3} *$)|aux tumeurs"
        r"|(?:reservee?s?) aux?|en cas d\w?"
    ),
    legend_after=r"si(?! bien| mal)|(?:est|sont) defini\w*",
    defining=r"consider\w+|dite?s?|classee?s?|lorsqu\w*|quand|signifie|correspond|a partir d\w?|au.dela d\w?",
    limit=r"a partir d\w?|au moins|au.dela|(?:plus|moins) de|ou plus|(?:super|infer)ieure?s?|tumeurs|scores",
    denial="(?:non|pas|sans|jamais|aucune?|ni)(?: (?:a|de|d'))?",
)
