"""French forms, lists and headings."""

import re

from recipe.core.wording.layout import AnswerWording, LayoutWording
from recipe.core.wording.notation import words
from recipe.lang.fr.agreement import agreed

_ASSESSED = agreed(
    "renseigne evalue evaluable precise recherche documente connu determine determinable disponible applicable fait"
    " realise teste explore communique specifie mentionne demande appreciable analysable interpretable rempli examine"
    " recueilli aborde verifie"
)
_SEEN = agreed("retrouve observe vu visualise objective detecte identifie constate signale rapporte present")

_ANSWERS = AnswerWording(
    yes=f"""oui, o, yes, vrai, ouais, {agreed("present confirme")}, positif|positive|positifs|positives, parfois,
        souvent, toujours, un peu, beaucoup, presque| tous les jours, plusieurs jours, tout a fait, bien sur,
        de temps en temps, plus de la moitie du temps, effectivement""",
    no=f"""non, n, no, faux, aucun|aucune|aucuns|aucunes, neant, jamais, rien, ras, r a s, zero, nul|nulle, nie|niee,
        negatif|negative|negatifs|negatives|neg, {agreed("absent exclu elimine ecarte")}, absence, pas|plus du tout,
        non|pas {_SEEN}, non jamais|aucun|aucune|docteur, non pas du tout, absolument|certainement pas, nullement,
        aucunement, pas vraiment|actuellement, pas a ma|sa connaissance, pas que je sache, a aucun moment,
        jamais eu|fume, jamais de la vie, rien a signaler, aucun|aucune connu|connue|antecedent, pas d antecedent,
        je n en ai pas|jamais eu|, pas pour le moment, pas de consommation, aucune consommation,
        le|la| il|elle|patient|patiente repond|dit que| non""",
    unknown=f"""{agreed("inconnu indetermine incertain manquant indisponible ininterpretable")}, nsp, nr, nc, nd, na,
        n a, n r, n c, n d, non|pas encore| {_ASSESSED}, je| ne sait|sais pas, je| ne se|me souvient|souviens pas|plus,
        a preciser|completer|renseigner|evaluer|verifier|determiner|confirmer|rechercher, en attente, peut etre,
        sans objet|reponse|information, pas de reponse|donnee|donnees, pas d information|informations,
        donnee|donnees|information manquante|manquantes, donnee|information non disponible, statut inconnu,
        impossible a evaluer|preciser|determiner, ne peut pas| etre {_ASSESSED}, ne se prononce pas,
        refus|refuse de repondre, ne souhaite pas repondre, vide""",
    goes_on="je |j'|selon |d'apres |a ce jour|ce jour|actuellement|a l'interrogatoire|pour (?:le moment|l'instant)",
    gives_reason="(?:sur|dans|en|car|du fait|faute|par|lors|a|au|ce|pour)\\b",
    speaker="r|rep|reponse|patiente?|p|resultat",
    prompt=re.compile(
        r"[(\[]? ?\b(?:o|oui) ?(?:/|ou|-) ?(?:n|non)\b(?: ?/ ?\w+)? ?[)\]]?|\([01] ?= ?(?:non|oui)[^()]{0,20}\)",
        re.IGNORECASE,
    ),
    question=re.compile(
        r"[^?]{0,60}?(?:\w-(?:vous|tu|(?:t-)?(?:ils?|elles?|on))\b|\best-ce qu)"
        r"|\W*(?:q\w* ?\d* ?[:.)] ?)?(?:vous|des|antecedents?|notion|presence|existence)\b"
    ),
    aspects=words(
        """type stade grade taille siege date debut duree anciennete cause etiologie origine controle equilibre severite
        complication complications traitement traitements ttt medicaments plan cat evolution reponse progression
        recidive amelioration aggravation localisation lateralite marges berges histologie objectif commentaire"""
    ),
    neutral=words(
        """antecedent antecedents atcd connu connue connus connues actif active actuel actuelle present presente
        presents presentes statut personnel personnels en cours associe associee chronique ancien sevre
        dans l annee mois dernier derniers derniere ce jour recent recente"""
    ),
    answer_titles=words("reponse present presente presence statut resultat valeur"),
)

_HISTORY = r"(?:antecedents?|atcds?|atcd\.|ant\.)"
_SEEK_CARE = (
    r"(?:(?:re)?(?:consult|appel|contact)|rappel|telephon|alert|signal|surveill|arret|inform)e[rz]|(?:re|pre)ven(?:ir|ez)"
    r"|se (?:rendre|presenter)|(?:rendez|presentez)-vous|allez|composez"
)

LAYOUT = LayoutWording(
    answers=_ANSWERS,
    family_heading=rf"(?:(?:{_HISTORY}|histoire|anamnese|contexte|terrain|sur le plan) (?:[a-z-]+ )?)?"
    r"(?:famili(?:aux|ale?s?)|heredo.familiaux)(?: (?!et )[a-z']+){0,3}"
    rf"|{_HISTORY} ?(?:fam\.?|f)|af|heredite|(?:histoire de|{_HISTORY} (?:de|dans)|dans) la famille"
    r"|(?:du )?cote (?:[mp]aternel|familial|de la famille)",
    past_heading=rf"(?:(?:principaux|autres) )?{_HISTORY}(?: (?!actuels)[a-z-]+){{0,3}}"
    r"|medicaux|chirurgicaux|personnels|medico.chirurgicaux",
    doubt_heading=r"(?:principa\w+ |autres )?(?:hypotheses?(?: [a-z]+){0,2}|diagnostics? differentiels?(?: [a-z]+){0,2}"
    r"|(?:diagnostics?|causes|etiologies|pathologies) (?:possibles?|evoque\w*|envisage\w*|suspecte\w*|a [a-z]+er))"
    r"|(?:effets (?:secondaires|indesirables)|complications|toxicites|risques)(?: [a-z']+){0,3} "
    r"(?:possibles|potentiel\w+|eventuel\w+|attendue?s|frequente?s|rares|explique\w+|expose\w+|encourus|a [a-z]+er)"
    r"(?: [a-z']+){0,4}|risques(?: (?:de|du|lies|operatoires)[a-z' ]{0,30})?|a (?:eliminer|ecarter|exclure|rechercher"
    r"|surveiller|discuter)|(?:signes|symptomes) (?:d'al(?:erte|arme)|a surveiller|devant [a-z' ]+)"
    r"|(?:consignes|motifs|criteres) de reconsultation|quand (?:re)?(?:consulter|appeler)[a-z' ]{0,30}"
    r"|criteres (?:d'(?:ex|in)|de non.in)clusion|dd",
    denial_heading=r"(?:signes|elements|points|symptomes) negatifs(?: [a-z]+)?"
    r"|(?:(?:signes|symptomes|diagnostics|elements) |(?:sont|ont ete) )?"
    r"(?:absente?s|nies|(?:elimine|ecarte|exclu)e?s|non retrouvee?s)|absent|absence|(?:(?:le|la) patiente? )?nie",
    family_subject=re.compile(r"(?:antecedents?|atcds?|histoire|anamnese) (?:\w+ )?famili(?:aux|ale?s?)\b"),
    family_hints=("fam", "Fam", "FAM", "AF", "rédit", "redit", "DIT", "CD F"),
    title_words=words(
        """histoire antecedents atcd examen examens traitement traitements conclusion diagnostic diagnostics evolution
        motif anamnese problemes synthese resultats resume aujourd consultation situation pathologies plaintes"""
    ),
    warning=re.compile(
        r"^(?:les? |principa\w+ )*(?:criteres (?:d'(?:ex|in)|de non.in)clusion|hypotheses|diagnostics? differ)|"
        rf"\b(?:{_SEEK_CARE})\b.*\b(?:si|s'il|en cas|devant|des l|des que|en presence|suivante?s?|survenue|apparition)"
        r"|\bsi (?:vous|votre|l'une?|une? de)\b|\ben cas d|\b(?:peu(?:t|vent)|pourr\w+) (?:[a-z]+ )?(?:survenir"
        r"|entrainer|provoquer|apparaitre|causer|inclure|etre$|etre (?:les|observe|ressenti)|presenter|ressentir)"
        r"|\b(?:informe|prevenu|averti)e?s? d.*\b(?:risques?|effets|complications|possib)"
        r"|\b(?:doi(?:t|vent)|devant) (?:vous )?(?:faire|amener|conduire|motiver|alerter)"
    ),
    denial=re.compile(
        r"\baucune? (?:des|de ces)\b|\bn(?:e |')(?:[a-z']+ ){1,3}(?:pas|jamais|aucune?|ni)"
        r"(?: (?:mis en evidence|en evidence|[a-z]+e|eu))?(?: de| d')?$"
        r"|\bsuivante?s\b.*\b(?:absent|nie|elimine|ecarte|exclu|negati[fv])e?s$"
    ),
    pointer=re.compile(r"\b(?:suivante?s?|ces|ci.dessous|ci.apres)\b"),
    open_ends=words(
        """de d du des pas sans aucun aucune ni nie pour si un une que comme notamment evoquer evoque evoquant eliminer
        rechercher discuter suspecte suspicion presentez ressentez avez absence signes symptomes"""
    ),
    new_statement=re.compile(r"(?:on|nous|presence|presente|presents|mais|en revanche|par (?:contre|ailleurs))\b"),
    about_patient=re.compile(
        r"(?:il(?! (?:y|n'y|existe|est a) )|elle|(?:(?:le|la) )?patiente?|mme|madame|monsieur|se plaint|actuellement"
        r"|aujourd|ce jour|au total|admise?|hospitalisee?)\b"
    ),
    turn=re.compile(r"\b(?:mais|cependant|toutefois|sauf|hormis|en revanche|par contre|presence d)"),
    nothing_to_report=re.compile(
        r"\W*(?:aucun|ras\b|neant|non\b|sans\b|pas d|rien|0\W*$)"
        r"(?!.*\b(?:sauf|hormis|excepte|a part|en dehors|a l.exception)\b)"
    ),
    the_family=words("famille familial familiale familiaux"),
    family_words=words(
        """famille familial familiale familiaux maternel maternelle paternel paternelle generation generations fratrie
        parente apparente apparentes branche"""
    ),
    around_relatives=words(
        """maternel maternelle maternels maternelles paternel paternelle paternels paternelles grand grande grands demi
        arriere petit petite aine ainee cadet cadette germain germaine un une deux trois et sa son ses a ans cote
        decede decedee dcd"""
    ),
    oneself=words("patient patiente vous moi personnel personnels"),
)
