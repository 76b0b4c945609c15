"""French cues. `recipe.core.wording.qualifiers` explains the notation."""

import re

from recipe.core.wording import qualifiers as cue
from recipe.core.wording.notation import words
from recipe.lang.fr.agreement import agreed
from recipe.lang.fr.heads import HEADS

_WOMEN = words("mere maman soeur sour tante cousine fille niece epouse conjointe compagne jumelle gmm gmp")
_MEN = words("pere papa frere oncle cousin fils neveu mari epoux conjoint compagnon jumeau gpm gpp")
_OTHERS = words("soeurs sours freres tantes oncles cousins cousines filles parents nieces neveux fratrie apparentes")
_RELATIVES = _WOMEN | _MEN | _OTHERS
_WHICH = r"(?:(?:sa|son|ses|la|le|les|une?|deux|trois|\d|plusieurs|arriere|grande?s?|demi|petite?)[ -]|l')*"
_HAS = (
    r" (?:(?P<past>avait|etait|souffrait|presentait|fumait|a eu|a fait|a ete|est (?:mort|decede)e?)"
    r"|a(?! (?:remarque|note|constate|signale))|est|souffre|presente|prend)\b[^;]*#"
)

_KINSHIP = cue.Kinship(
    relatives=_RELATIVES,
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
        r"|avc\b|leucemie|diabet)|\A\W*[a-z-]+(?: [a-z]+\.?)? ?:"
        r"|\A\W*(?:(?:sa|son|ses|une?|deux|grande?s?)[ -])*[a-z]+(?: [mp]aternel\w*)?(?: est| etait)? +#"
        r"|\b(?:avait|a une?|ayant|avec|porteu\w+|souffr\w+|antecedents?)\b.*#"
    ),
    patient=re.compile(r"(?<!de la )(?<!du )(?<!de l')\b(?:patiente?|enfant|elle.meme|lui.meme|mme|madame|monsieur)\b"),
    owner_before=re.compile(
        r"\b(?:cancers?|tumeur|\w{3,}omes?|leucemie|diabete|infarctus|avc|maladie|mutation)\b.{0,40}"
        r"\bchez (?:sa|son|ses|la|le|une?) (?:grande?.)?\Z"
        r"|#[a-z' ]{0,30}(?:\bchez |\()(?:(?:sa|son|ses|la|le|les|une?|deux) )*(?:grande?s?.)?\Z(?<!chez une )"
    ),
    named_after=re.compile(
        rf"#(?:[a-z' ]{{0,25}}?(?:[-:=>~|(,]+|\bchez\b(?! une fille)|\bcote\b)|(?= ))[ >]*{_WHICH}"
        rf"(?:{'|'.join(sorted(_RELATIVES))})(?: (?:[mp]at(?:ernel\w*)?|germaine?s?|ainee?|cadet\w*))?"
        r"(?= *(?:[.;)(/&$]|\Z|, *(?:\d|a \d|dcd|decede|pere|mere|soe?ur|frere|tante|oncle))"
        r"| +(?:\d\d|x ?\d|(?:a|vers) (?:l'age|\d)|dcd|decede|et (?:\w+ )?\w+\W*\Z))"
    ),
    persons=(
        cue.Person(
            has=re.compile(rf"\W*(?:elle|(?P<latter>celle.ci|cette derniere)){_HAS}"),
            pronouns=words("elle celle cette"),
            relatives=_WOMEN,
            patient=re.compile(r"\b(?:patiente|mme|madame|femme de \d)|\belle [\w' ]{1,30} (?:sa|son|une?) "),
        ),
        cue.Person(
            has=re.compile(rf"\W*(?:il|(?P<latter>celui.ci|ce dernier)){_HAS}"),
            pronouns=words("il celui ce"),
            relatives=_MEN,
            patient=re.compile(r"\b(?:patient|monsieur|mr|homme)\b|\bil (?!s'agit|y a)[\w' ]{1,30} (?:sa|son|une?) "),
        ),
    ),
    died=re.compile(r"\b(?:decede|deces|dcd|morte?\b)"),
    heading_words=words("famille familial familiale familiales familiaux"),
)

_BE = "est|sont|etait|etaient|ete|fut|furent|revenu|revenue|revenus|revenues|reste|restent|semble|parait|avere|averee"
_NEGATIVE = "negatif|negative|negatifs|negatives|neg|" + agreed("absent inexistant")
_EXCLUDED = agreed("exclu elimine ecarte infirme")
_EVIDENCE = "argument|arguments|signe|signes|element|elements|critere|criteres|indication"
_EXCLUDE = "exclure|eliminer|ecarter"
_SEEN = agreed(
    "retrouve observe note vu visualise objective detecte decele identifie constate signale rapporte realise fait"
    " demande pose revu repere individualise decrit identifiable decelable perceptible debute instaure entrepris"
    " effectue present percu palpe isole pratique retenu mis visible palpable administre"
)
_PLANNED = agreed("prevu programme envisage propose planifie recommande preconise")
_SUSPECTED = agreed("suspecte evoque soupconne possible probable improbable douteux incertain discute")

_WITHHELD = agreed("refuse recuse decline annule abandonne deconseille proscrit")
_CONTRAINDICATED = "contre " + agreed("indique")
_VACCINE = "vaccin|vaccins|vaccination|vaccinations|immunisation|" + agreed("vaccine immunise")

_FORWARD = (
    (
        cue.NEGATES,
        f"""signes|elements negatifs / naif|naive|naifs|naives de|d|pour / vierge de tout|toute / ^|, ci a|au|aux
        / ineligible|inapte a|au|aux / non eligible|candidat|candidate / rien n evoque / rien en faveur
        / n apas / sans que|qu / n a|ont|avait|avaient pu / ne put|purent / {agreed("exempt libre")} de|d tout|toute
        / non accompagne|accompagnee|associe|associee|complique|compliquee de|d|a|par""",
    ),
    (
        cue.NEGATES_PHRASE,
        f"""refuse|refusent|refusait|refusant|refus|decline|recuse|recusee|recusant|annulation|renonce|renoncement
        / contre indication|indications|indiquant|indiquent|indiquait / contre indique le|la|l|les|un|une|tout|toute
        / recuse|recusee|refuse|refusee pour un|une|la|le|l / s oppose / opposition a|au|aux
        / sursis|surseoir|sursoit a|au|aux / abstention de|d / faute|defaut de|d
        / non encore|ou / impossibilite de|d / trop {agreed("fragile age altere")} pour""",
    ),
    (
        cue.DOUBTS,
        f"""risque|risques {agreed("eleve accru majeur important faible potentiel")} de|d / les|des risques / ^ risques
        / signes d alerte|alarme / consignes|consigne / mise en garde / prophylactique|preventif|preventive de|d|du|des
        / {agreed("prevenu averti")} de|d|du|des|que / guetter / education|information|informations aux|sur
        / proteger|protege|protection contre
        / peut|peuvent|pouvant provoquer|causer|survenir|induire|donner|favoriser
        / reconsulter|consulter devant|pour""",
    ),
    (
        cue.DOUBTS_PHRASE,
        f"""propose|proposons|proposer|proposition|proposee|discuter|discutons|envisageons|depister
        / discute|discussion d|de un|une / discute un|une / candidat|candidate|eligible a|au|aux
        / initialement|abord refuse / {_VACCINE} contre / facteur|facteurs de risque de|d
        / predisposition hereditaire|genetique| a|au|aux / pour evaluer un|une""",
    ),
    (cue.NAMES_VACCINE, _VACCINE),
    (
        cue.LISTS_VACCINES,
        f"""{_VACCINE} anti|de|du|pour|:|dont / {_VACCINE} sont|est| a jour :|dont / rappel anti|contre
        / {_VACCINE} sont|est| a jour , dont|notamment / a jour pour""",
    ),
    (
        cue.NEGATES,
        f"""pas|sans|aucun|aucune|aucuns|aucunes|ni|jamais|absence|nie|niait|(-)|zero
        / {agreed("indemne exempt depourvu")} de|d / {_NEGATIVE} pour / negativite / au lieu de|d / plutot que|qu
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
        / {agreed("possible probable suspecte presume")} / eventuel|eventuelle|eventuels|eventuelles|eventuellement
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
        cue.GIVES_TO_FAMILY,
        """^|$|;|, af|atcdf|hf : / atcd|atcds|antecedents fam|f / heredite|terrain familiale|familial""",
    ),
    (
        cue.NOTHING,
        """refus alimentaire / et le|la|l|les # $ / meme|comme|un|une|est|sont|etait|pas si / meme s il|ils
        / facteur|facteurs de risques / sans aucun|nul| doute
        / pas|non seulement|uniquement / pas|aucun de| doute / non plus / ou non
        / pas|sans|aucun|aucune|absence de|d| modification|changement|amelioration|aggravation de|du|des|d
        / non hodgkinien|hodgkinienne|a / gram negatif|negatifs / tel|tels|telle|telles que|qu
        / si bien / sans cesse|tarder|delai / marche possible""",
    ),
    (
        cue.ENDS_CLAUSE,
        """mais|cependant|toutefois|neanmoins|pourtant|hormis|sauf|excepte / a part / en dehors|revanche
        / par contre|ailleurs / alors|tandis|bien que|qu / a l exception / si ce n est
        / et|, il|elle|on|nous|ils|elles / qui presente|presentait / victime""",
    ),
    (
        cue.ENDS_DENIAL,
        f"""qui|dont|car|puis|apres|malgre|depuis|lors|avec|devant|donc|que|qu|lorsque|chez|pendant|grace|pour|(+)
        / en raison|faveur / suite a|au / du fait / d ou / ayant / a cause
        / et|, le|la|l|les|un|une|des|son|sa|ses|ce|cette|a|est|etait|ont|avait|se|s|en|presence|bon|bonne|sous|au
        / ,|et {agreed("admis hospitalise suivi opere traite adresse associe connu situe")}
        / , mesurant|presentant|evoluant|entrainant|necessitant|permettant|laissant|motivant|confirmant\
|realisant|montrant
        / et|, recoit|accepte|opte|choisit|prefere|beneficie|poursuit|prend|debute / au profit
        / cause|etiologie|explication retrouvee|evidente|identifiee|trouvee| a / compte tenu
        / etant donne
        / evoluant|ensuite / dans un contexte / nous a|ont|avons / et|, mobile|ferme|indolore|augmentant / de meme
        / vu le|la|l|les
        / et permettait|montrait|retrouvait|objectivait|notait|presentait|presente|persistance
        / lequel|laquelle|lesquels|lesquelles / , jusqu|seul|seule|identique|compatible|secondaire|examen
        / , {agreed("suspect")} de|d / , de multiples|nombreux|nombreuses / et suit / en attendant
        / , vient|souffrait|fut|presente|presentait|consulte|consultait""",
    ),
    (
        cue.ENDS_PAST,
        f"""{agreed("admis hospitalise adresse recu refere")}|vient|souffrait|consulte
        / consultait|consultant|actuellement|aujourd|actuel|actuelle
        / presente|presentait depuis / se|a|, presente|presentait / motif / se plaint|plaignait|plaignant""",
    ),
)

_BACKWARD = (
    (
        cue.NEGATES,
        f"""{_BE}|etant donc|finalement|formellement| {_WITHHELD}|{agreed("differe")}
        / {_BE}|etant donc|formellement| {_CONTRAINDICATED}
        / n est|sont|etait|a pas ete| {agreed("indique souhaite envisage propose accepte necessaire")}
        / non {agreed("fait realise effectue")}
        / n a|ont pas eu lieu / n a|ont pu etre {_SEEN} / s est|sont {agreed("revele avere")} {_NEGATIVE}""",
    ),
    (
        cue.NEGATES_PHRASE,
        f"""{_WITHHELD} / {_CONTRAINDICATED} / non {agreed("indique souhaite")}
        / {_PLANNED} mais|et|puis|, {_WITHHELD}""",
    ),
    (cue.NEGATES_WORD, f"naif|naive / ( {_WITHHELD}|refus"),
    (cue.ANSWERS_NO, f": ø|refus|{_WITHHELD}"),
    (cue.DOUBTS, f"{_BE} {agreed('offert conseille suggere')}"),
    (cue.DOUBTS_AT_END, "(|: suspicion|doute|hypothese|depistage|prevention"),
    (cue.NAMES_VACCINE, f":|( {_VACCINE}"),
    (cue.DATES_BACK_WORD, "(|: atcd|atcds|antecedent|antecedents / en|dans les|ses| atcd|antecedent|antecedents"),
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
    (cue.DATES_BACK_PHRASE, f"{agreed('gueri sevre')}|ancien|ancienne|anciens|anciennes / ( #year )"),
    (cue.DATES_BACK_AT_END, ", atcd|atcds|antecedent"),
    (cue.GIVES_TO_FAMILY, "dans la|sa famille / cote|branche paternel|paternelle|maternel|maternelle"),
    (cue.NOTHING, f"{_BE}| {_NEGATIVE} pour / gram negatif|negatifs / a|ont|avait elimine|exclu|ecarte|evoque"),
    (
        cue.NOTHING,
        """discute|discutee en rcp|reunion|staff / triple|sero|pression negatif|negative|negatifs
        / a|ont|avait|ayant refuse|decline|recuse|annule
        / refuse|decline|recuse|indique le|la|l|les|un|une|tout|toute|de|d
        / contre indique le|la|l|les|un|une|tout|toute
        / : atcd|atcds|antecedent|antecedents de|d|familiaux""",
    ),
    (cue.ENDS_DENIAL, "sans|ni|aucun|aucune|montre|montrait|retrouve|retrouvait|pas|n|ne"),
)

QUALIFIERS = cue.QualifierWording(
    forward=_FORWARD,
    backward=_BACKWARD,
    kinship=_KINSHIP,
    heads=HEADS,
    carried_out=re.compile(
        r"# (?:(?:(?!si |pas |non |etre |sera )[\w,]+ ){0,8}(?:et|mais|,|puis|qui) )?"
        r"(?:(?:a|ete|est|ensuite|finalement|depuis) )*"
        r"(?:accepte|realise|effectue|mene|debute|administre|confirme|recu)e?s? "
        r"(?:[$,;]|le #|en |par |a |au |sans |et )"
    ),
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
        echographie radiographie irm tdm mammographie endoscopie fibroscopie coloscopie frottis bandelette idr epreuve
        extension reste aspiration manoeuvre manouvre controle realise realisee revele revelee avere averee
        epaisse etude investigations depistage antigenurie antibiogramme immunofluorescence interrogatoire
        scintigraphie scanner cytologie coproculture bacilloscopie ponction resultat resultats"""
    ),
    affirmed=re.compile(
        r"# (?:: |est |etait )?(?:positi\w+|oui|\+|\(\+\)) |, # presente?s? "
        r"|# (?:est|etait) (?:a|de) #number |(?:,|et) # (?:: |a )?#number (?:[$,;]|mg|g|mmol|umol|mol) "
        r"|\( # (?:: |a )?#number "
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
