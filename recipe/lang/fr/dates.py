"""French dates, written without accents."""

import re

from recipe.core.wording.dates import DateWording, Shift
from recipe.core.wording.notation import any_of, spellings, table, words

_MONTHS = "janvier|janv|jan fevrier|fevr|fev mars|mar avril|avr mai juin|jun juillet|juill|juil|jul aout|aou"
_MONTHS += " septembre|sept|sep octobre|oct novembre|nov decembre|dec"
_SMALL = "un|une|premier deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_ORDINALS = "deuxieme troisieme quatrieme cinquieme sixieme septieme huitieme neuvieme dixieme"
_NUMBERS = table(
    *((word, number) for number, word in enumerate(_SMALL.split(), 1)),
    *(("vingt|vingts", 20), ("trente", 30), ("quarante", 40), ("cinquante", 50), ("soixante", 60)),
    *((word, number) for number, word in enumerate(_ORDINALS.split(), 2)),
    *(("septante", 70), ("huitante|octante", 80), ("nonante", 90)),
    *(("quatre vingt|vingts", 80), ("cent|cents", 100), ("mille|mil", 1000)),
)
_NUMBER = any_of(_NUMBERS) + r"\b"
_WEEKDAYS = list(enumerate(["lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche"]))
_ROUGHLY = "environ|env|approximativement|presque|bientot|maintenant|deja|exactement|juste|"
_LABORATORY = """kaliemie potassium calcemie creatinine creatininemie creat uree hemoglobine hb inr crp vs psa ace tsh
    lactates albumine bilirubine dfg ferritine troponine glycemie imc"""
_PLAN = """prevu prevue prevus prevues prevoir prevoit prevoyons programme programmee programmes programmees programmer
    reprogramme reprogrammee planifie planifiee planifies planifiees planifier envisage envisagee envisages envisagees
    prochain prochaine prochains prochaines convoque convoquee reconvoque reconvoquee fixee reportee decalee
    sera seront serait aura auront fera feront ferons devra devrait devait doit doivent va vont allons ira reviendra
    reverrai reverrons reverra beneficiera debutera commencera recevra subira passera realisera realiserons rdv
    annule annulee annules annulees"""

DATES = DateWording(
    months=table(*((names, number) for number, names in enumerate(_MONTHS.split(), 1))),
    doubtful_months=words("jan mar jun jul sept sep oct dec"),
    acronym_months=words("MAR"),
    first_day_ending="er",
    before_year="de",
    before_far_year="(?:c'etait )?en|de|(?:de |en )?l'an(?:nee)?|annee",
    after_year="le|en|au mois de",
    weekdays={name: day for day, name in _WEEKDAYS},
    ranks=table(
        ("premier|1er", 1),
        ("deuxieme|second|2e|2eme", 2),
        ("troisieme|3e|3eme", 3),
        ("quatrieme|4e|4eme", 4),
        ("cinquieme|5e|5eme", 5),
        ("dernier", -1),
    ),
    of_period="(?:du mois )?(?:de|d)|du|de la",
    before_weekday="le",
    recurs=re.compile(
        r"\b(?:(?:chaque|par|toutes les|tous les)(?: \w+)? (?:semaines?|mois)|hebdomadaires?"
        r"|(?:semaine|\w+di) sur (?:deux|2))\b"
    ),
    counts_from={"a partir de": 1, "a compter de": 1},
    day_articles=words("le du"),
    numbers=_NUMBERS,
    number_joint="et",
    ordinal_ending="e|eme|er",
    year_starts=("deux mille", "mille neuf", "mil neuf", "dix neuf cent"),
    day_number=rf"\d\d?(?: ?(?:er|ier|eme|e|°)(?![a-z]))?|(?:(?:dix|vingt|trente)[ -](?:et[ -])?)?{_NUMBER}",
    spelled_year=rf"(?:deux[ -]mille?|(?:mille?|dix)[ -](?:neuf|huit)[ -]cents?)\b(?:[ -](?:et[ -])?{_NUMBER}){{0,4}}",
    month_side=table(
        ("dernier|passe", Shift("note", -1)), ("prochain", Shift("note", 1)), ("suivant", Shift("previous", 1))
    ),
    lone_day=re.compile(
        r"le (?<![a-z]le )(?<!appele le )(?<!appelle le )(?P<day>\d\d?(?:er)?)"
        r"(?=[,.;)](?!\s?\d)|\s*\Z| (?:au matin|au soir|du meme mois|pour|avec)\b)"
    ),
    link=r"(?:-|,|&|/|->|,? ?(?:au|a|et|ou|puis|jusqu'au|jusqu'en|jusqu'a)(?: (?:le|du|en))?|, (?:le|du))"
    r"(?: (?:lun|mar|mercre|jeu|vendre|same)di| dimanche)?",
    year_link="a",
    list_openers=words("entre"),
    weekday_filler="le|matin|soir|midi|apres-midi",
    cues=table(
        ("le|du|au|les|date|dated|ddr|ddn|rdv|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche", "day"),
        ("en|debut|fin|mi|courant|annee|annees|ete|hiver|automne|printemps|an", "period"),
        ("mois de|d", "period"),
        ("depuis|des|avant|apres", "either"),
        ("de|d|entre|et|vers|pour|sur|jusqu", "weak"),
        ("a|heure", "time"),
    ),
    measures=words(
        """ta pa tension tensions arterielle eva ens douleur douleurs score scores cote cotee evaluee acuite av od
        og mms mmse moca glasgow gcs apgar gleason force testing souffle curage ganglion ganglions gg ratio
        dilution titre taux dose doses posologie insuline novorapid humalog lantus schema lot version v n no num numero
        ref reference ipp nip nda dossier code id tel telephone fax poste bp cs cedex chambre box article loi
        decret poids pn plaquettes leucocytes gb pnn lymphocytes neutrophiles cpk ck ldh bnp probnp ferritine lipase
        dimeres asat alat ggt gt apport hydrique pal hcg afp ace ca psa cd creatinine troponine diurese hb ph inr
        glycemie kaliemie cycle
        grade stade page adrenaline risque incidence prevalence mitoses carottes fragments classification"""
    ),
    numbered=table(
        ("type|grade|stade|classe|phase|palier|niveau|categorie|oms|ps|ecog|nyha|asa|sbr|figo|isup|clavien|rankin", 5),
        ("acr|birads|rads|pirads|gir|dose|ligne|geste|pare|parite|hsv|vih|cov|brca|nem|nf", 6),
        ("cycle|cure|seance|gleason|apgar|eva|ens", 12),
        ("covid|trisomie|hpv|score|glasgow|mms|mmse|moca|nihss|meld|fraction|semaine|numero|no", 31),
        ("|".join(_LABORATORY.split()), 31),
    ),
    which_one=words(f"dernier derniere prochain prochaine premier premiere second seconde e er ere eme {_ORDINALS}"),
    units=words(
        """mg g gr kg ug mcg ng pg ml cl dl l cc ui u mui iu mmol umol mol meq mm cm m km mmhg cmhg gy cgy kcal cal
        calories grammes gouttes gtt gttes cp cps comprime comprimes gelules unites dose doses ampoule sachet copies
        cellules elements h heure heures min minutes ms j jour jours semaine semaines mois an ans fois euros eur
        ganglion ganglions gg n carottes fragments biopsies prelevements patients patientes cas personnes voix habitants
        points e eme ieme inferieur superieur moyen externe interne distal proximal rue avenue boulevard cures cycles"""
    ),
    dose_units=words("mg ui"),
    countables=words("biopsies prelevements ganglion ganglions dose cures patients patientes n l j m"),
    codes=words("lot version v n no numero ref reference ipp nip nda dossier code id tel fax"),
    triples=words("apgar insuline novorapid humalog posologie schema"),
    of=words("de des du au les"),
    plural_endings=("s",),
    not_plurals=words("dans puis sous sans apres les des ses mais lors alors depuis vers pas plus suis toujours"),
    streets=words("rue avenue boulevard bd impasse allee quai"),
    births=words("ne nee naissance ddn nait"),
    phrases=table(
        ("aujourd hui", Shift("note", 0)),
        ("aujourdhui|auj|ajd|aujd", Shift("note", 0)),
        ("ce jour|matin|soir|midi", Shift("note", 0)),
        ("cet|cette apres midi", Shift("note", 0)),
        ("cette nuit", Shift("note", 0)),
        ("hier", Shift("note", -1)),
        ("la nuit derniere|passee", Shift("note", -1)),
        ("avant hier", Shift("note", -2)),
        ("demain", Shift("note", 1)),
        ("apres demain", Shift("note", 2)),
        ("la| semaine derniere|passee", Shift("note", -1, "calendar week")),
        ("la| semaine prochaine", Shift("note", 1, "calendar week")),
        ("cette semaine", Shift("note", 0, "calendar week")),
        ("avant avant hier", Shift("note", -3)),
        ("demain en huit", Shift("note", 8)),
        ("demain en quinze", Shift("note", 15)),
        ("aujourd hui en huit", Shift("note", 7)),
        ("aujourd hui en quinze", Shift("note", 14)),
        ("mois courant", Shift("note", 0, "month")),
        ("ce mois ci|", Shift("note", 0, "month")),
        ("le| mois dernier|passe", Shift("note", -1, "month")),
        ("le| mois prochain", Shift("note", 1, "month")),
        ("cette annee", Shift("note", 0, "year")),
        ("l an|annee dernier|derniere|passe|passee", Shift("note", -1, "year")),
        ("l an|annee prochain|prochaine", Shift("note", 1, "year")),
        ("le| lendemain", Shift("previous", 1)),
        ("le| surlendemain", Shift("previous", 2)),
        ("la veille", Shift("previous", -1)),
        ("l| avant veille", Shift("previous", -2)),
        ("le|au jour|matin suivant", Shift("previous", 1)),
        ("le jour d apres", Shift("previous", 1)),
        ("le jour precedent", Shift("previous", -1)),
        ("le|ce meme jour|soir|matin", Shift("previous", 0)),
        ("le jour|soir|matin meme", Shift("previous", 0)),
        ("ce jour|soir|matin la", Shift("previous", 0)),
        ("le|du meme mois", Shift("previous", 0, "month")),
        ("ce mois la", Shift("previous", 0, "month")),
        ("le mois suivant", Shift("previous", 1, "month")),
        ("le mois precedent", Shift("previous", -1, "month")),
        ("la|cette meme annee", Shift("previous", 0, "year")),
        ("cette annee la", Shift("previous", 0, "year")),
        ("l annee suivante", Shift("previous", 1, "year")),
        ("l annee precedente", Shift("previous", -1, "year")),
        ("la semaine suivante|precedente", Shift("previous", None)),
        ("du jour au lendemain", None),
        ("sans lendemain", None),
        *((name, Shift("context", 0, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"ce {name}", Shift("note", 0, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"{name} en huit", Shift("note", 1, "weekday", day, days=7)) for day, name in _WEEKDAYS),
        *((f"{name} en quinze", Shift("note", 1, "weekday", day, days=14)) for day, name in _WEEKDAYS),
        *((f"ce| {name} dernier|passe", Shift("note", -1, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"ce| {name} prochain", Shift("note", 1, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"le {name} suivant", Shift("previous", 1, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"le {name} precedent", Shift("previous", -1, "weekday", day)) for day, name in _WEEKDAYS),
    ),
    time_units=table(
        ("h|heure|heures", "hour"),
        ("j|jr|jrs|jour|jours", "day"),
        ("sem|semaine|semaines", "week"),
        ("mois", "month"),
        ("an|ans|annee|annees", "year"),
    ),
    count_before=table(
        *(
            (f"{marker} {roughly}", Shift("note", direction))
            for marker, direction in (("il y a", -1), ("il ya", -1), ("voici|voila", -1), ("dans", 1), ("d ici", 1))
            for roughly in (_ROUGHLY, "a peu pres", "pres de|d", "de cela|ca", "tout juste")
        ),
        ("au bout de|d", Shift("previous", 1)),
    ),
    count_after=table(
        ("plus tard", Shift("previous", 1)),
        ("plus tot", Shift("previous", -1)),
        ("auparavant", Shift("previous", -1)),
        ("apres|post", Shift("event", 1)),
        ("postoperatoire|postoperatoires|postop", Shift("event", 1, event=("operation",))),
        ("avant", Shift("event", -1)),
    ),
    after_comma="post",
    count_goes_on=" d'",
    part_joint=r"et|\+",
    halves=("et demi", "et demie"),
    duration=re.compile(
        r"\b(?:pendant|durant|depuis|les|des|moins|(?:plus|moins|age|agee|duree) d[e']|\d ?(?:a|ou)|(?:ans?"
        r"|mois) et)\s*\Z"
    ),
    habit=re.compile(
        r"\b(?:le|les|du|au|chaque|un|des|premier|dernier"
        r"|(?:lundi|mardi|mercredi|jeudi|vendredi|samedi) ?(?:,|et|-|/))\s*\Z"
    ),
    narrated=re.compile(r"\bfois\b"),
    day_count=re.compile(
        r"(?:(?<=\ba )|(?<=\bdes )|(?<=\ble )|(?<=\bdepuis )|(?=j ?\+|j-\d|j ?\d+ ?(?:post|:)))(?<![\d-])"
        r"j ?(?P<sign>[+-]?) ?(?P<count>\d{1,3})\b(?![.,]\d| ?[-=/] ?j?\d)"
    ),
    day_count_words=("j",),
    event_link=re.compile(r" (?:(?:de|du|des)\b|d')"),
    beside=re.compile(r"[ ,;:(\n-]*(?:soit )?(?:a |au |environ )?"),
    event_then_date=re.compile(r"(?:[ '-]\w+){0,6} ?[,(] ?(?:soit )?(?:le )?(?:\w+di |dimanche )?| (?:le )?"),
    event_ends=words("il elle on ils elles et ou mais puis avec pour par en a dans sans qui que"),
    small_words=words("le la les l un une de du des d sa son ses cette ce cet avoir ete premiere premier derniere"),
    same_events=(
        re.compile(r"\b(?:chirurgi|oper[ea]|op\b|intervention|exerese|resection|greffe|\w+(?:tomie|plastie))"),
        re.compile(r"\b(?:vaccin|injection|rappel)"),
        re.compile(r"\b(?:admis|hospitalis|entree)"),
        re.compile(r"\b(?:naissance|nee?\b|accouch)"),
        re.compile(r"\b(?:chimio|cure)"),
        re.compile(r"\b(?:\w*biopsi|ponction)"),
        re.compile(r"\b(?:sorti)"),
        re.compile(r"\b(?:deces|deced|morte?\b|meurt)"),
        re.compile(r"\b(?:election|r?e?elue?\b)"),
    ),
    not_the_event=re.compile(r"\b(?:apres|avant|post|pre|site d|point d)[ '-]*(?:(?:la|le|l|sa|son|une?|de)[ '])?\w+"),
    clause_break=re.compile(r"[,;()]| - |\b(?:et|puis|mais|alors que|tandis que|car|avant)\b"),
    plan_words=words(f"{_PLAN} rendez faire realiser refaire revoir controler venir"),
    planned=re.compile(
        rf"\b(?:{any_of(words(_PLAN) - words('va vont doit programme programmes rdv'))}"
        rf"|(?<!le )(?<!du )(?<!un )programmes?"
        r"(?= (?:le|pour|en|au|$))|(?:va|vont) (?:etre|\w+[ei]r)|doit (?:etre|avoir|subir|beneficier|faire|passer)"
        r"|(?<!au )(?<!du )(?<!a un )(?<!a son )(?<!d.un )(?<!dernier )(?:rdv|rendez.vous)(?! du)"
        rf"|{any_of(spellings('a faire|realiser|refaire|revoir|controler|venir'))})\b"
    ),
    planned_after=re.compile(r"^ (?:est |a ete |etait )?(?:prevu|programme|planifie|annule|reporte)e?s?\b"),
    future=re.compile(r"^(?:\S+ ){0,3}(?:sera|seront|aura|beneficiera|debutera|subira)\b"),
    story_future=words(
        """sera seront aura auront fera feront devra ira reviendra beneficiera debutera commencera recevra subira
        passera realisera"""
    ),
    done=re.compile(
        r"\b(?:comme (?:\w+ ){0,2}(?:prevu|programme|planifie)\w*|(?:non|que) (?:prevu|programme)\w*"
        r"|(?<!sera )(?<!seront )(?<!etre )(?<!serait )(?<!non )(?:realisee?s?|effectuee?s?|faite?s?|operee?|a eu lieu)"
        r"|a (?:eu|subi|beneficie|montre)(?: (?:\S+ ){1,3}programmee?)?"
        r"|montr(?:e|ait|ant)|retrouv(?:e|ait|ant)|resultats?|suite (?:a|au)|apres"
        r"|(?:hospitalisation|admission|cesarienne) programmee)\b"
        r"|(?<!partir )(?<!prevu )(?<!prevue )(?<!programmee )(?<!hospitalisee )(?<!hospitalise )(?<!rdv )\bdu\s*\Z"
    ),
    past_tense=re.compile(
        r"\b(?:(?:a|ont|avons|ai) (?:(?:alors|ensuite|donc|egalement|aussi|bien) )?"
        r"(?:ete|eu|recu|subi|fait|du|pris|mis|permis|conduit|presente|beneficie|debute|developpe|necessite|montre"
        r"|revele|retrouve|chute|consulte|commence|arrete|termine|recidive|rechute|progresse|confirme|saigne|vomi"
        r"|poursuivi|continue|maintenu)"
        r"|(?:est|sont) (?:tombe|survenu|apparu|venu|sorti|rentre|arrive|decede)e?s?|survenue?s?|apparue?s?"
        r"|fut|furent|(?:et|av|present|montr|retrouv|recev|pren|revel)ai(?:t|ent))\b"
    ),
    undated=re.compile(r"\b(?:dans|prochaine?|demain|ulterieurement|qui|dont)\b"),
)
