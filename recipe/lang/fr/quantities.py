"""French words around measures and their values. Those that English shares are borrowed from it."""

from recipe.core.wording.notation import phrases, table, words
from recipe.core.wording.quantities import QuantityWording

_BELOW = "inférieur|inférieure|inférieurs|inférieures"
_ABOVE = "supérieur|supérieure|supérieurs|supérieures"
_EQUAL = "égal|égale|égals|égales"
_TO_SIXTEEN = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_TENS = "vingt trente quarante cinquante soixante septante huitante nonante cent"
_NUMBERS = {word: value for value, word in enumerate(_TO_SIXTEEN.split())} | {"vingts": 20, "cents": 100}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)}
# "Une normale inférieure à 35" gives an upper limit.
_LIMIT_OF_NORMAL = (
    r"(?:(?:limite|borne|valeur)(?: normale)?|normale(?! \w+ (?:[àa] \d|ou))) (?:{})"
    r"(?: (?:de|[àa]) la normale| normale)?"
)

QUANTITIES = QuantityWording(
    links=words(
        """le la les un une d du des en au sa son qui se n est etait etaient sont ete etant avait taux valeur dosage
        chiffre chiffree chiffres mesure mesuree mesurant mesurait dose dosee evalue evaluee estime estimee retrouve
        retrouvee serique seriques plasmatique sanguine sanguin totale corporelle rectale axillaire revenu revenue reste
        restait restee passe passee passant atteint atteignant atteignait allant jusqu jusque environ ordre entre autour
        variant oscillant eleve elevee bas basse normale normaux correcte correct legerement tres toujours moderee
        effondree abaissee actuel actuelle actuellement initial initiale dernier derniere ce jour matin soir hier
        aujourd hui entree sortie controle base egal egale pic maximal maximale jeun respectivement diagnostic
        initialement auparavant precedemment anterieurement avant apres traitement chimiotherapie chirurgie operatoire
        preoperatoire postoperatoire debut depart arrivee mais alors qu que tandis il elle desormais maintenant ensuite
        depuis lors cote cotee remonte remontee redescendu redescendue descendu descendue tombe tombee normalise
        normalisee ameliore amelioree degrade degradee aggrave aggravee recupere recuperee s sous consultation"""
    ),
    conjunctions=words("et ou avec"),
    sequels=words("a puis contre de actuellement desormais maintenant hui auparavant initialement"),
    changes=words(
        "augmente augmentee augmentation diminue diminuee diminution baisse chute chutee monte montee hausse"
    ),
    change_fillers=words("de d"),
    lengths=words("taille diametre plus grand axe"),
    masses=words("pesant"),
    comparing=words("moins plus"),
    normal=words("normale normaux"),
    openers=words("un une avec et de"),
    short_words=words("car ces cet ci dit donc eu fin ici imc lui ne ni nos ont par pas peu qd ses si sur via vu y"),
    numbers=_NUMBERS,
    within_number="et(?=[ -](?:un|onze))",
    point="virgule",
    and_a_half="et demie?",
    of="de |d['’]",
    amount_of=words("de"),
    articles="la |le |l['’]",
    elisions="[dl]['’]",
    and_="et",
    or_="ou",
    to="à|a\u0300",
    between="entre",
    from_=r"(?:pass|chut|(?:re)?mont|baiss|hauss|augment|diminu|am[ée]lior|d[ée]grad|(?:re)?descend"
    r"|[ée]volu)\w{0,6} de",
    arrives_at="à",
    times="par",
    before_listed="de|à",
    at_most=frozenset(phrases(f"{_BELOW} ou {_EQUAL} à")),
    at_least=frozenset(phrases(f"{_ABOVE} ou {_EQUAL} à, au moins")),
    less_than=frozenset(phrases(f"{_BELOW} à, moins de, en dessous de, au-dessous de")),
    more_than=frozenset(phrases(f"{_ABOVE} à, plus de, au-dessus de")),
    or_more="(?:ou|et) (?:plus|davantage|au-del[aà])(?! de)",
    or_less="(?:ou|et) moins(?! de)",
    conditions=r"si|en cas d[e']?|tant que|des que|a condition (?:que|d[e']?)|sous reserve d[e']?"
    r"|jusqu'a (?:ce que|obtenir)"
    r"|(?:doi(?:t|vent)|devr\w+) (?:avoir|etre|presenter)|vis(?:er|ant|e)|definie?s? (?:par|comme)"
    r"|(?<!a l')(?:objectif|cible|seuil)s?",
    name_leads="l[ae]?|une?|d[eu]?|s(?:a|on)|votre|taux|est",
    rules=r"maintenir|garder|obtenir|atteindre|lorsqu\w*|quand|suspendre|arreter|transfuser|appeler|prevenir"
    r"|reconsulter"
    r"|eviter|contre.?indi\w+|indiquee?s?|recommand\w+|criteres?|eligibilite|eligibles|exigee?s?|exige|requis\w*"
    r"|requiert"
    r"|necessite|faut|doi(?:t|vent)|defini\w+|consider\w+|on parle|rappel|normes?|valeurs? (?:normales?|usuelles?)"
    r"|legende"
    r"|reservee?s?|(?:patiente?s|sujets|femmes|hommes) (?:avec|ayant|dont|presentant)|idealement|souhait\w+|en general"
    r"|zone therapeutique|a partir d\w?|uniquement|correspond(?:ent)? a",
    facts=r"car|devant|en raison|du fait|compte tenu|vu|puisque?|mais|actuel\w*|ce jour|remplis?|verifies|retrouv\w+"
    r"|montr\w+"
    r"|derniere?|bilan|resultats?",
    reported="a ete|etait|etaient|revenue?|rest(?:ait|ee)|toujours|actuellement|ce jour",
    any_such="(?:une?|toute?)(?: (?:taux|valeur) d[e'])?",
    definitions=r"defini(?:t|ssent)|(?:est|constitue) (?:le seuil|la limite|l'objectif|la cible)",
    rules_after=r"(?:est|sont) (?:consider|requis|exig|recommand|necessaire|souhait|obligatoire|associ|en faveur)\w*"
    r"|(?:est|constitue) une? (?:contre.indication|critere|indication)|contre.indique|impose|signe|indique|signifie"
    r"|correspond|necessite|doit|justifie|exclut|requise?|exigee?|permet|evoque|traduit|temoigne|suggere|fait",
    rule_headings=r"criteres|eligibilite|valeurs (?:de reference|normales|usuelles)|normes|objectifs|cibles|legende"
    r"|contre.indications|consignes|seuils|recommandations|si|en cas de",
    comment_headings="commentaires?|rappel|remarques?",
    classes="normale?|eleve|bas|faible|modere|leger|surpoids|maigreur|stade|positi|negati|carence|insuffisan|equilibre"
    "|desequilibre|bon|mauvais|tres|risque",
    latest_leads="(?:(?:il|elle) est )?(?:actuellement|d[ée]sormais|maintenant|aujourd['’]hui|ce jour|ce matin)"
    "(?:,? (?:(?:il|elle) est )?(?:à|de))?",
    latest="actuel(?:le)?(?:ment)?|desormais|maintenant|aujourd'hui|ce (?:jour|matin|soir)|a present|sortie"
    "|(?<!an )(?<!annee )(?<!mois )(?<!semaine )derniere?|controle",
    earlier=r"auparavant|precede\w+|anterieur\w*|avant|entree|arrivee|initial\w*|hier|la veille|de base|habituel\w*"
    r"|il y a"
    r"|(?:an|annee|mois|semaine) derniere?|au (?:debut|depart)|pic|qu'(?:il|elle) etait",
    original=r"au diagnostic|du diagnostic|pre-? ?(?:operatoire|therapeutique)"
    r"|avant (?:le |la |l')?(?:traitement|chirurgie|chimio\w*)",
    compared_with="contre|etait(?: a| de)?|au lieu de",
    circumstances="au|lors|avant|apr[èe]s|pendant|sous|il y a|à l|en",
    turns="et|mais|alors|tandis|puis|contre",
    unnumbered="indetectable|indosable|normalisee?",
    distances=r"(?:de (?:la |l'|sa )?|du |des |d')(?:plus proche )?(?:marge|berge|limite|tranche|recoupe|mamelon"
    r"|areole|plan"
    r"|bord|carene|arcade|orifice|pylore|cardia|sphincter|ligne|valvule|jonction|peau|anus|pole|plevre|capsule|hile"
    r"|bifurcation|cicatrice|meat|fascia|muscle|premiere?|precedente?|encre)s?|au.dess(?:us|ous)|en (?:amont|aval"
    r"|dessous"
    r"|dehors|dedans|arriere|avant)|sous l[ae]|de distance",
    located="(?:(?:est )?(?:situe|localise|place)e?s? )?a",
    located_from="de la |de l'|du |des ",
    distance_names="marge|berge|limite|profondeur|hauteur|siege",
    goals="objectifs?|cibles?|seuil",
    other_names="clairance|rapport|perte|prise|perdu|pris",
    name_fillers="de|du|la",
    change_nouns="augmentation|diminution|baisse|chute|hausse",
    change_noun_fillers="de|du|la",
    differences="de plus|de moins",
    counted="fois|épisodes?|comprimés?|reprises|cures?|séances?|biopsies|carottes|chiffres|culots?|cgr|cp|gélules?",
    references=r"vn|vr|réf\w*|valeurs?",
    upper_normal="lsn|lns|" + _LIMIT_OF_NORMAL.format("sup[ée]rieure|sup|haute"),
    lower_normal="lin|lni|" + _LIMIT_OF_NORMAL.format("inf[ée]rieure|inf|basse"),
    the_normal="(?:valeurs? )?normales?|normes?|vn",
    times_normal="fois",
    before_normal="les|la|[àa]|de|sup[ée]rieure?s?|au-dessus",
    multiple_links=words(
        """eleves elevees augmentes augmentees majore majoree majores majorees restent stables pres passes passees
        revenus revenues montes montees"""
    ),
    factor_leads="[àa]|de",
    restated="soit|environ|c'est-à-dire",
    range_names=r"vn|vr|vu|normale?s?|normaux|normes?|r[ée]f(?:[ée]rences?)?|usuelles?",
    range_fillers="pour|une?|des?|la|valeurs?|intervalle|plage|fourchette|limites?|taux|comprises?|entre",
    up_to="jusqu['’][àa]",
    normal_titles="vn|vr|usuel(?:le)?s?|bornes|limites",
    low_titles="basse?|inf|inferieure?|mini|lin",
    high_titles="haute?|sup|superieure?|maxi|lsn",
    name_stems="vih|cim",
    day_labels="jour|j",
    months="janv(?:ier)?|f[eé]vr?(?:ier)?|mars|avr(?:il)?|mai|juin|juil(?:let)?|ao[uû]t|septembre|octobre|novembre"
    "|d[eé]c(?:embre)?",
    ordinal_endings="er",
    date_cues="le|du|en|depuis",
    row_titles=words("heure jour"),
    reference_titles="references?|normes?|normales?|usuel(?:le)?s?|vn|vr|bornes?|limites?|seuils?|basse?|haute?|inf|sup"
    "|mini|maxi|objectifs?|cibles?|anteri(?:orite|eure?)s?|precedente?s?|theoriques?|variation",
    result_titles="resultats?|valeurs?|actuel(?:le)?|mesuree?",
    limit_rows="réf|objectif|cible|valeurs? (?:de r|norm|usu)",
    units=table(
        ("livres", "lb"),
        ("pourcents", "%"),
        ("degre|degres", "°"),
        ("seconde|secondes", "sec"),
        ("mn", "min"),
        ("heure|heures", "h"),
        ("j|jour|jours", "d"),
        ("semaine|semaines", "wk"),
        ("mois", "mo"),
        ("an|ans|annee|annees", "yr"),
    ),
    metric_units={"gramme": "g", "litre": "l", "metre": "m", "unite": "u"},
    not_units=words("a an"),
    per="par",
    percent="pour[ ]?cent",
    degrees="degr[eé]\u0301?e?s?",
    cells="cellules?|elts?|plaq",
)
