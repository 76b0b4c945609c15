"""The French nouns and verbs that keep a cue for themselves, and those that pass it on."""

import re

from recipe.core.wording.notation import words
from recipe.core.wording.qualifiers import Heads

_PLACE = (  # "pas de masse à la palpation"
    r"(?<!recours) (?:a l|a la|au|aux|(?:sur|dans) (?:l|le|la|les)) (?:examens?|interrogatoire|auscultation|palpation"
    r"|inspection|admission|imagerie|scanner|irm|tdm|\w+graphies?|\w+scopies?|doppler|bilan|controle|exploration"
    r"|toucher|histologie|biologie|suites?|cadre|evolution|enquete|culture|antecedents)\Z"
)
_TIME = (  # "pas de récidive au bout de 8 mois de suivi"
    r" (?:sur une?|avant|durant|(?:au (?:cours|decours|terme)|dans le cadre|a la suite) \w+)(?: \w+){1,2}\Z"
    r"| (?:au bout de|a|sur) #number (?:jours|semaines|mois|ans?) de? \w+\Z"
)
_NEW_VERB = (  # "pas de nécrose, refoulant la veine"
    r"(?:,| et) (?:se |s )?(?:\w{2,}(?:ait|aient|[^tfm]ant)|(?:complete|suivi|couple)e?s? (?:par|pour|a))(?: \w+)*\Z"
)
_MAIN_VERB = (  # "un homme sans antécédent est admis pour une chute"
    r"\A(?:sans|absence) (?:(?!ne? )[\w()#]+ )+(?:(?:a|ont) (?:ete|mis|montre|objective|revele|retrouve|presente"
    r"|consulte|beneficie)|est|sont|fut|(?!retrait|extrait|trait|souhait)\w{2,}(?:ait|aient)|presentant|consultant|consulte"
    r"|(?:admis|hospitalise|adresse|survenu|revele|couple)e?s?)\b"
)
_PATIENTS_DISEASE = r"\Anai\w+ .*(?:,| atteinte?| porteu\w+| suivie?) "  # "naïf de traitement, atteint d'une hépatite"
_NAME_OF_A_SCAN = r"\Asans (?:preparation|injection|contraste) (?!de (?:produit de )?\w+\Z)"

HEADS = Heads(
    item_ends=words(", ; : ( $ ^ ou ni et type notamment particulier comme"),
    links=words("de d du des pour contre sur a au aux par"),
    bare_links=words("pour"),
    weak_links=words("a au aux par"),
    possessives=words("son sa ses leur leurs ce cet cette ces votre vos"),
    articles=words("le la l les du des au aux"),
    noun_opens=words("de d sans aucun aucune ni le la l les un une possible probable"),
    hedges=words(
        """evoquant evocateur evocatrice evocateurs evocatrices suspect suspecte suspects suspectes suggerant faveur
        compatible nouveau nouvelle nouveaux nouvelles autre autres signe signes"""
    ),
    effects=words(
        """calme soulage soulagent soulageait soulagee soulagees soulages soulager calment calmait calmee calmees calmer
        ameliore ameliorent amelioree ameliorer ameliorait aggrave aggravent explique expliquent expliquer expliquant
        expliquait repond repondent repondait repondu repondant cede cedent cedait cedant tolere tolerait supporte
        supportait controlent controler gueri guerir enrayer arrete arreter interrompu interrompre oublie gene genee
        reponse amelioration efficacite soulagement traiter soigner"""
    ),
    opaque=words(
        """lie lies liee liees imputable rapport progression evolution evolutivite aggravation majoration augmentation
        croissance extension deterioration degradation exacerbation poussee poussees decompensation desequilibre
        complication complications sequelle sequelles consequence consequences retentissement modification modifications
        changement variation diminution reduction regression resolution disparition remission guerison controle effet
        effets toxicite benefice cause causes etiologie explication origine declenchant traitement traitements
        therapeutique medicament medicaments antalgique antalgiques rien chirurgie chirurgical chirurgicale operatoire
        intervention geste exerese resection ablation drainage charge suivi suivie surveillance hospitalisation
        hospitalise hospitalisee opere operee traite traitee arret interruption oubli sevrage tolerance"""
    ),
    transparent=words(
        """alteration dilatation perte deficit signe signes symptome symptomes notion antecedent antecedents atcd
        histoire argument arguments element elements critere criteres stigmate stigmates preuve trace traces evidence
        faveur image images aspect tableau diagnostic episode episodes cas presence persistance viabilite residu option
        hypothese projet existence apparition survenue developpement mention plaint plaignait souffre souffrait souffert
        beneficie evocateur evocatrice typique suspicion risque risques benefices possibilite indication necessite
        besoin recours recherche test tests depistage serologie serologies pcr dosage taux expression surexpression
        amplification mutation marquage detection prise consommation utilisation usage administration injection
        realisation introduction instauration debut reprise poursuite place route dose cure cures cycle seance seances
        date candidat candidate eligible prevention vaccin vaccination vaccine vaccinee atteinte envahissement invasion
        infiltration fracture lesion lesions masse metastase metastases cancer carcinome tumeur anomalie anomalies
        trouble troubles maladie syndrome thrombose stenose visualisation perception montrer retrouver objectiver
        presenter avoir pas jamais plus a par vers etre"""
    ),
    returns=words("recidive recidives rechute rechutes reapparition reactivation"),
    aside=re.compile("|".join((_PLACE, _TIME, _NEW_VERB, _MAIN_VERB, _PATIENTS_DISEASE, _NAME_OF_A_SCAN))),
    searches=words(
        """recherche recherches test tests depistage serologie serologies pcr culture cultures hemoculture hemocultures
        bilan dosage examen prelevement prelevements frottis bacilloscopie bacilloscopies examens ecbu bk baar crachats
        liquide germe germes biopsie scanner imagerie"""
    ),
    attaches=words("a avec"),
    markers=words(
        """st troponine coagulase rh re ro rp rpg her neu erbb cerbb erb recepteur recepteurs hormonaux hormono triple
        ganglion ganglions marge marges berges egfr alk ros kras nras ras braf brca idh mgmt pd pdl msi jak bcr abl
        philadelphie ph flt npm kit cd hla fr ccp acpa facteur anca aan fan rach musk aghbe hbe marqueur marqueurs hpv
        ebv tep psa"""
    ),
    disease=re.compile(
        r"(?:cancer|tumeur|ome|ite|emie|ose|pathie|maladie|syndrome|neoplasie|lupus|myasthenie)s?\b"
        r"|\b(?:cci|cli|ccis|cbnpc|lam|lmc|llc|pr|spa|sepsis|pneumonie|infection|fievre|abces|neo|adk)\b"
    ),
    preventable=re.compile(
        r"\b(?:gripp\w+|covid|coronavirus|sars|hepatite|vhb|vha|zona|varicelle|rougeole|oreillons|rubeole|tetanos"
        r"|diphterie|coqueluche|polio\w*|pneumoco\w+|mening\w+|hpv|papilloma\w*|rage|typhoide|fievre jaune|cholera"
        r"|rotavirus|vrs|tuberculose|variole|mpox|encephalite|dengue|paludisme)\b"
    ),
)
