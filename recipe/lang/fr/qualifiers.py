"""French cues. `recipe.core.wording.qualifiers` explains the notation."""

import re

from recipe.core.wording import qualifiers as cue
from recipe.core.wording.notation import words

_KINSHIP = cue.Kinship(
    relatives=words(
        """mere pere maman papa soeur sour soeurs sours frere freres tante tantes oncle oncles cousin cousine cousins
        cousines fille filles fils niece neveu parents mari epoux epouse conjoint conjointe compagne compagnon jumelle
        jumeau nieces neveux"""
    ),
    bystander_before=re.compile(
        r"(?:(?<!deces )(?<!mort )\b(?:par|avec|selon|apres|a|au|aux|de|du|des|pour|chez|que|comme|dont|sans"
        r"|est|devient)[ ']"
        r"|\w(?<!deces de)(?<!mort de) (?=s[aoe]\w* ))(?:(?:sa|son|ses|la|le|les|leur|une?) )?(?:grande?s?."
        r"|belle.|beau.|petite?.)?\Z"
    ),
    bystander=re.compile(
        r"(?:(?<=une )|(?<=jeune )|(?<=petite )|(?<=cette ))fille|(?:fille|mere) (?:agee )?de \d"
        r"|\w+ (?:de (?!la patiente|l'enfant)|du (?!patient)|d'|adoptif|naturel|unique|aine|cadet)"
        r"|\w+ .{0,30}?\b(?:rapport|signal|appel|telephon|amen|accompagn|remarqu|constat|not[ea]|observ|decri|di[ts]\b"
        r"|declar|indiqu|racont|inform|preven|contact|demand|souhait|refus|presente?s? (?:le|lors|a |@)|trouv|retrouv"
        r"|consult|conduit|emmen|apport|donn|administr|confirm|vue?s?\b|recue?s?\b|rencontr|l'a )"
    ),
    befalls=re.compile(
        r"\b(?:a (?:eu|subi|fait|presente|developpe|beneficie|recu)|opere|decede|deces|morte?\b|meurt|nee?\b"
        r"|nait|atteint"
        r"|traite|diagnosti|suivie?\b|hospitalis|greffe|vaccine|cancer|tumeur|\w*biopsi|\w{3,}(?:omes?"
        r"|tomie)\b|infarctus"
        r"|avc\b|leucemie|diabet)|\A\W*[a-z-]+(?: [a-z]+)? ?:"
        r"|\A\W*(?:(?:sa|son|ses|une?|deux|grande?s?)[ -])*[a-z]+(?: [mp]aternel\w*)?(?: est| etait)? +#"
        r"|\b(?:avait|a une?|ayant|avec|porteu\w+|souffr\w+|antecedents?)\b.*#"
    ),
    patient=re.compile(r"(?<!de la )(?<!du )(?<!de l')\b(?:patiente?|enfant|elle.meme|lui.meme|mme|madame|monsieur)\b"),
    owner_before=re.compile(
        r"\b(?:cancers?|tumeur|\w{3,}omes?|leucemie|diabete|infarctus|avc|maladie|mutation)\b.{0,40}"
        r"\bchez (?:sa|son|ses|la|le|une?) (?:grande?.)?\Z"
        r"|#[a-z' ]{0,30}(?:\bchez |\()(?:(?:sa|son|ses|la|le|les|une?|deux) )*(?:grande?s?.)?\Z(?<!chez une )"
    ),
    heading_words=words("famille familial familiale familiales familiaux"),
)


def _agreed(stems: str) -> str:
    """Each adjective or participle in both genders and numbers."""
    return "|".join(stem + ending for stem in stems.split() for ending in ("", "e", "s", "es"))


_BE = "est|sont|etait|etaient|ete|fut|furent|revenu|revenue|revenus|revenues|reste|restent|semble|parait|avere|averee"
_NEGATIVE = "negatif|negative|negatifs|negatives|neg|" + _agreed("absent")
_EXCLUDED = _agreed("exclu elimine ecarte infirme")
_EVIDENCE = "argument|arguments|signe|signes|element|elements|critere|criteres|indication"
_EXCLUDE = "exclure|eliminer|ecarter"
_SEEN = _agreed(
    "retrouve observe note vu visualise objective detecte decele identifie constate signale rapporte realise fait"
    " effectue present percu palpe isole pratique retenu mis visible palpable administre"
)
_PLANNED = _agreed("prevu programme envisage propose planifie recommande preconise")
_SUSPECTED = _agreed("suspecte evoque soupconne possible probable improbable douteux incertain discute")

_FORWARD = (
    (
        cue.NEGATES,
        f"""pas|sans|aucun|aucune|aucuns|aucunes|ni|jamais|absence|nie|niait|(-)|zero
        / {_agreed("indemne exempt depourvu")} de|d / {_NEGATIVE} pour / negativite / au lieu de|d / plutot que|qu
        / permis|permet|permettant|permettait|permettent d {_EXCLUDE} / eliminant|excluant|ecartant
        / a|ont elimine|exclu|ecarte|infirme / elimine|exclut|ecarte|eliminait|excluait un|une|la|le|l
        / pas|sans|aucun|ni|absence d|de| {_EVIDENCE} en faveur / pas|sans|aucun|ni|absence d|de| {_EVIDENCE} pour
        / pas en faveur / pas|sans|ni de| suspicion / ,|et ni""",
    ),
    (cue.NEGATES_WORD, "non"),
    (cue.DENIES_PAST, "sans|aucun antecedent|antecedents|atcd|atcds"),
    (cue.DENIES_PAST_LIST, "sans|aucun antecedent|antecedents|atcd|atcds personnel|personnels|connu|connus| de|d|:"),
    (cue.DENIES_FAMILY, "sans|aucun antecedent|antecedents|atcd|atcds familial|familiaux de|d|:"),
    (
        cue.DOUBTS,
        f"""suspicion|suspicions|hypothese|hypotheses|eventualite|possibilite|doute|si|?|probablement|possiblement
        / {_agreed("possible probable suspecte presume")} / eventuel|eventuelle|eventuels|eventuelles|eventuellement
        / suspect|suspecte|suspects|suspectes|evocateur|evocatrice|evocateurs|evocatrices|risque|risques de|d
        / evoquant|evoquer|evoque|evoquait|evoquaient|suspecter|suspectant|suggerant|suggere|suggerait|craindre
        / pourrait|pourraient|pouvant|pourra|prevoir|envisager|prevention|depistage|prophylaxie|vraisemblablement
        / peut etre|s|correspondre|entrainer / s il|ils / en cas / recherche de|d|du|des / rechercher / en attente|vue
        / dans l attente / diagnostic|diagnostics differentiel|differentiels / prevenir|eviter / sera|seront|devra
        / {_PLANNED} de|d|un|une / surveiller""",
    ),
    (
        cue.LEAVES_OPEN,
        f"""pas|sans d|de| formellement|totalement|pouvoir| {_EXCLUDE} / pas permis d {_EXCLUDE} / pour|a {_EXCLUDE}
        / afin|impossible|difficile|but d {_EXCLUDE} / ne peut|pouvant|pouvait|pouvons {_EXCLUDE}
        / n exclut|elimine|ecarte|excluant|eliminant|excluait|eliminait|excluent|eliminent pas / ^|: {_EXCLUDE}""",
    ),
    (
        cue.DATES_BACK,
        "antecedent|antecedents|atcd|atcds|autrefois|anterieurement / dans l|son enfance / dans le passe",
    ),
    (cue.DATES_BACK_WORD, "ancien|ancienne|anciens|anciennes|ex / sequelle|sequelles de|d"),
    (
        cue.GIVES_TO_FAMILY,
        "antecedent|antecedents|atcd|atcds|histoire|contexte|notion familial|familiaux|familiale / dans la|sa famille",
    ),
    (
        cue.NOTHING,
        """sans aucun|nul| doute / pas|non seulement|uniquement / pas|aucun de| doute / non plus / ou non
        / pas|sans|aucun|aucune|absence de|d| modification|changement|amelioration|aggravation de|du|des|d
        / non hodgkinien|hodgkinienne|a / gram negatif|negatifs / tel|tels|telle|telles que|qu
        / si bien / sans cesse|tarder|delai / marche possible""",
    ),
    (
        cue.ENDS_CLAUSE,
        """mais|cependant|toutefois|neanmoins|pourtant|hormis|sauf|excepte / a part / en dehors|revanche
        / par contre|ailleurs / alors|tandis|bien que|qu / a l exception / si ce n est
        / et|, il|elle|on|nous|ils|elles""",
    ),
    (
        cue.ENDS_DENIAL,
        f"""qui|dont|car|puis|apres|malgre|depuis|lors|avec|devant|donc|que|qu|lorsque|chez|pendant|grace|pour|(+)
        / en raison|faveur / suite a|au / du fait / d ou / ayant / a cause
        / et|, le|la|l|les|un|une|des|son|sa|ses|ce|cette|a|est|etait|ont|avait|se|s|en|presence|bon|bonne|sous|au
        / ,|et {_agreed("admis hospitalise suivi opere traite adresse associe connu situe")}
        / , mesurant|presentant|evoluant|entrainant|necessitant|permettant|laissant|motivant|confirmant\
|realisant|montrant
        / , vient|souffrait|fut|presente|presentait|consulte|consultait""",
    ),
    (
        cue.ENDS_PAST,
        f"""{_agreed("admis hospitalise adresse recu refere")}|vient|souffrait|consulte
        / consultait|consultant|actuellement|aujourd|actuel|actuelle
        / presente|presentait depuis / se|qui|a|, presente|presentait / motif / se plaint|plaignait|plaignant""",
    ),
)

_BACKWARD = (
    (
        cue.NEGATES,
        f"""{_BE} tous|toutes|egalement|aussi|formellement| {_NEGATIVE}|{_EXCLUDED}
        / n est|sont|etait|etaient|fut pas|jamais|plus {_SEEN} / n a|ont|avait|avaient pas|jamais|plus ete {_SEEN}
        / n a|ont pas pu etre {_SEEN} / : pas {_SEEN}""",
    ),
    (cue.NEGATES_PHRASE, f"{_NEGATIVE}|{_EXCLUDED}|indetectable / non {_SEEN}"),
    (cue.NEGATES_WORD, "(-) / -"),
    (cue.ANSWERS_NO, ": non|aucun|aucune|neant|jamais|ras|rien"),
    (cue.DOUBTS, f"{_BE} fortement|tres|peu|alors| {_SUSPECTED}|{_PLANNED} / sera|seront / en attente"),
    (cue.DOUBTS_PHRASE, f"{_SUSPECTED}|{_PLANNED}|? / a discuter|prevoir|envisager|surveiller"),
    (
        cue.LEAVES_OPEN,
        f"""n est|sont|etait|etaient|a|ont pas pu| etre|ete| formellement|totalement| {_EXCLUDED} / non {_EXCLUDED}
        / ne| peut|pouvant|pouvait|peuvent|doit pas| etre formellement|totalement| {_EXCLUDED} / n a pu etre {_EXCLUDED}
        / a {_EXCLUDE}|confirmer|rechercher""",
    ),
    (
        cue.DATES_BACK,
        """dans l|son|sa enfance|jeunesse|adolescence / dans le passe / en #year / en remission / a l age de
        / il y a #number|plusieurs|quelques|deux|trois|quatre|cinq|dix|vingt|des ans|annees / ans auparavant""",
    ),
    (cue.DATES_BACK_PHRASE, f"{_agreed('gueri sevre')}|ancien|ancienne|anciens|anciennes / ( #year )"),
    (cue.GIVES_TO_FAMILY, "dans la|sa famille"),
    (cue.NOTHING, f"{_BE}| {_NEGATIVE} pour / gram negatif|negatifs / a|ont|avait elimine|exclu|ecarte|evoque"),
    (cue.ENDS_DENIAL, "sans|ni|aucun|aucune|montre|montrait|retrouve|retrouvait|pas|n|ne"),
)

QUALIFIERS = cue.QualifierWording(
    forward=_FORWARD,
    backward=_BACKWARD,
    kinship=_KINSHIP,
    signs=r"\.(?<=\bno\.)",
    joins=words("et ou ni"),
    plural_verbs=words("sont etaient ont"),
    dangling=words("de d du des ou et ni pas sans aucun aucune pour un une le la les l avec si"),
    opens_denial=re.compile(r"\s*(?:pas|sans|aucune?)\b", re.IGNORECASE),
    negative_stems=("neg",),
    tests=words(
        """serologie serologies bilan bilans recherche recherches examen examens test tests culture cultures anamnese
        hemoculture hemocultures prelevement prelevements dosage dosages biopsie biopsies pcr ecbu exploration
        explorations analyse analyses enquete reaction intradermoreaction immunohistochimie marquage immunomarquage
        scintigraphie scanner cytologie coproculture bacilloscopie ponction resultat resultats"""
    ),
    affirmed=re.compile(
        r"# (?:: |est |etait )?(?:positi\w+|oui|\+|\(\+\)) |, # presente?s? "
        r"|# (?:est|etait) (?:a|de) #number |(?:,|et) # (?:: |a )?#number (?:[$,;]|mg|g|mmol|umol|mol) "
    ),
    recent=re.compile(r"# (?:(?!et |avec |plus )[a-z]+ ){0,2}recente?s? (?!.{0,8}#year)|\brecente?s? (?:de |d )?# "),
    denied_list=words("ou ni nie"),
    new_subject=re.compile(
        r"[;$]|\bmais\b|(?:,|\bet) (?:il|elle)\b|, qui (?:presente|consulte)"
        r"|\b(?:admise?|hospitalisee?) (?:\w+ ){0,3}pour"
    ),
    negation_opens=words("ne n"),
    negation_closes=words("pas plus jamais aucun aucune ni rien guere nullement"),
    negation_cancels=words("que qu"),
)
