"""French words around measures and their values. Those that English shares are borrowed from it."""

from recipe.core.wording.notation import phrases, table, words
from recipe.core.wording.quantities import QuantityWording

_BELOW = "inférieur|inférieure|inférieurs|inférieures"
_ABOVE = "supérieur|supérieure|supérieurs|supérieures"
_EQUAL = "égal|égale|égals|égales"

QUANTITIES = QuantityWording(
    links=words(
        """le la les un une d du des en au sa son qui se n est etait etaient sont ete etant avait taux valeur dosage
        chiffre chiffree chiffres mesure mesuree mesurant mesurait dose dosee evalue evaluee estime estimee retrouve
        retrouvee serique seriques plasmatique sanguine sanguin totale corporelle rectale axillaire revenu revenue reste
        restait restee passe passee passant atteint atteignant atteignait allant jusqu jusque environ ordre entre autour
        variant oscillant eleve elevee bas basse normale normaux correcte correct legerement tres toujours moderee
        effondree abaissee actuel actuelle actuellement initial initiale dernier derniere ce jour matin soir hier
        aujourd hui entree sortie controle base egal egale pic maximal maximale jeun respectivement"""
    ),
    conjunctions=words("et ou avec"),
    sequels=words("a puis contre de"),
    changes=words(
        "augmente augmentee augmentation diminue diminuee diminution baisse chute chutee monte montee hausse"
    ),
    change_fillers=words("de d"),
    lengths=words("taille diametre plus grand axe"),
    masses=words("pesant"),
    comparing=words("moins plus"),
    normal=words("normale normaux"),
    openers=words("un une avec et de"),
    of="de |d['’]",
    amount_of=words("de"),
    articles="la |le |l['’]",
    elisions="[dl]['’]",
    and_="et",
    or_="ou",
    to="à|a\u0300",
    between="entre",
    from_=r"(?:pass|chut|mont|baiss|augment|diminu)\w{0,6} de",
    arrives_at="à",
    times="par",
    before_listed="de|à",
    at_most=frozenset(phrases(f"{_BELOW} ou {_EQUAL} à")),
    at_least=frozenset(phrases(f"{_ABOVE} ou {_EQUAL} à, au moins")),
    less_than=frozenset(phrases(f"{_BELOW} à, moins de, en dessous de, au-dessous de")),
    more_than=frozenset(phrases(f"{_ABOVE} à, plus de, au-dessus de")),
    goals="objectifs?|cibles?|seuil",
    other_names="clairance|rapport|perte|prise|perdu|pris",
    name_fillers="de|du|la",
    change_nouns="augmentation|diminution|baisse|chute|hausse",
    change_noun_fillers="de|du|la",
    instructions="si|maintenir|viser|en cas",
    differences="de plus|de moins",
    counted="fois|épisodes?|comprimés?|reprises",
    references=r"vn|vr|réf\w*|valeurs?",
    name_stems="vih|cim",
    day_labels="jour|j",
    months="janv(?:ier)?|f[eé]vr?(?:ier)?|mars|avr(?:il)?|mai|juin|juil(?:let)?|ao[uû]t|septembre|octobre|novembre"
    "|d[eé]c(?:embre)?",
    ordinal_endings="er",
    date_cues="le|du|en|depuis",
    row_titles=words("heure jour"),
    limit_rows="réf|objectif|cible|valeurs? (?:de r|norm|usu)",
    units=table(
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
    cells="cellules?",
)
