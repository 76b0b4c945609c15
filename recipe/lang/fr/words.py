"""The forms of French words, its abbreviations and its words of time. It borrows those that English shares."""

from recipe.core.wording.notation import words
from recipe.core.wording.sentences import SentenceWording
from recipe.core.wording.timing import TimingWording
from recipe.core.wording.words import SearchPlurals, WordForms

WORDS = WordForms(
    plurals={"": "s", "s": "s", "au": "aux"},
    inflected_letters=3,
    suffixes="(?:[st]ion|ante?|ique|ment)?s?",
    lookalikes=words("ureter/uretr"),
    opposites=words("droit/gauche"),
    conjunctions=words("et ou ni"),
    head_first=True,
    not_modifiers=words(
        "pas sans ni non aucun aucune absence avec pour par sur dans en mais puis qui que un une le les est sont ont"
        " sous chez apres avant depuis scanner tdm irm tep echographie radiographie imagerie examen bilan biopsie"
    ),
    title_fillers=words("de du des d le la les l et"),
    before_references="voir|le|la",
)

SENTENCES = SentenceWording(abbreviations=words("pr mme m env"), before_dates=words("le du en"))

SEARCH_PLURALS = SearchPlurals(
    endings=(("", "s"), ("al", "aux"), ("au", "aux"), ("eu", "eux"), ("ou", "oux")),
    not_plurals=words("aids ards sars cours"),
)

TIMING = TimingWording(
    next_item="et|puis",
    now="actuellement|aujourd|ce jour|desormais|maintenant|a present|en ce moment|a l'heure actuelle",
    present="(?:est|sont|reste) sous|prend|actuel(?:le)?s?",
    since="depuis",
    ended=r"sevr\w*|arr[eê]t\w*|stop\w*|interromp\w+|interruption|suspendue?s?|cesse\w*|remission|guerie?|resolue?"
    "|abstinente?|plus d[e']",
    started=r"debut(?:ee?s?|ant)?(?! \Z)|debutee?s?|(?:re)?commenc\w+|instaur\w+|initi(?:ee?s?|ation)|(?:re)?introdu\w+"
    "|demarr\\w+|entamee?s?|reprise?|mise? (?:sous|en route)|a (?:partir|compter|dater) d[eu]?",
    finished=r"termin\w+|achev\w+|finie?s?|fin(?= (?:d[eu]|le|en|est|prevue)\b| ?:)|derniere?s?|cloturee?",
    until="jusqu|jusque",
    range_opening="du|de|d|entre",
    range_link="au|a|jusqu",
    length=r"pendant|durant|pour(?: une duree de)?|sur|x|(?<!apres )(?=\d+ \w+ d[e'])",
    each=r"toutes les|tous les|chaque|par (?:semaine|mois|cycle)|(?:jours|semaines) sur",
    ongoing=r"en cours|poursuivie?s?|maintenue?s?|continuee?s?|a ce jour|actuellement|depuis lors|depuis(?=\s*\Z)"
    r"|jamais (?:interromp|arret)\w+|persist\w+|prochaine?|jusqu'a (?:present|maintenant)",
    still=r"toujours|encore|poursui(?:t|te|vons)|continue|reste sous|au long cours|a vie|habituel\w*|quotidien\w*"
    "|de fond|chronique",
    aside=r"qui|qu|que|dont|avec|sans|bien|mal|bonne|mauvaise|a la dose|a raison|a visee|pour|par|selon|soit"
    r"|complique\w*|suivie?s?|toler\w+|hebdomadaire|toutes les|au total|efficace|adjuvante?|neoadjuvante?",
    neutral=words(
        """le la les l en de du des d au a un une y et puis depuis jusqu des vers courant debut fin mi date mois annee
        il elle on qui qu que ce cela se s sa son est sont ete etait ont avait eu e er ere eme c j sous patient patiente
        recu recue recus recues recoit administre administree administres administrees realise realisee realises
        realisees fait faite effectue effectuee pris prise prend diagnostique diagnostiquee survenu survenue traite
        traitee opere operee pose posee prescrit prescrite prevu prevue remonte remontant datant finalement ensuite
        definitivement cure cures cycle cycles dose doses injection perfusion seance seances administration traitement
        ttt episode lundi mardi mercredi jeudi vendredi printemps automne hiver"""
    ),
    sequel="puis|ensuite|par la suite|secondairement|dans les suites|au decours|alors|apres (?:quoi|cela)|suivie? d[e']"
    "|dans un (?:second|deuxieme) temps|a (?:l'|cette )epoque|a l'issue|en relais",
    narrated=r"(?:est|sont) (?:alors |donc |ensuite )?(?:realise|effectue|pratique|opere|administre|debute|instaure"
    "|decide|pose|retenu|traite|hospitalise|diagnostique)e?s?|beneficie|subit",
    episode=r"hospitalis\w+|admise?|admission|sejour",
    passive=r"(?:ete|fut|furent) (?:\w+ment )?\w+(?:e|i|u|is|it)e?s?",
    new_episode="se plaint|vient|revient|je|nous (?:re)?voyons|sera|va"
    "|recemment|recente?s?|dernierement|depuis|ces derniers|cette (?:fois|semaine|hospitalisation)"
    "|a l'(?:entree|admission|examen)|notre",
    document="courrier|lettre|note|compte.rendu|cr|crh|observation|consultation|repris|copie|extrait|recopie",
)
