"""English cues. `recipe.core.wording.qualifiers` explains the notation."""

import re

from recipe.core.wording import qualifiers as cue
from recipe.core.wording.notation import words
from recipe.lang.en.heads import HEADS

_WOMEN = words(
    "mother mom mum sister aunt daughter niece grandmother grandma granddaughter wife girlfriend stepmother mgm pgm"
)
_MEN = words("father dad brother uncle son nephew grandfather grandpa grandson husband boyfriend stepfather mgf pgf")
_OTHERS = words(
    """sisters brothers sibling siblings sib sibs aunts uncles cousin cousins daughters sons grandparents parents spouse
    twin grandparent parent relative relatives nieces nephews partner friend roommate coworker grandmothers
    grandfathers"""
)
_RELATIVES = _WOMEN | _MEN | _OTHERS
_WHICH = (
    r"(?:(?:his|her|the|an?|both|one|two|three|of|\d|several|patient's|pt's|[mp]at(?:ernal)?\.?|older|elder|younger|late"
    r"|half|great|first|second|degree|twin|identical|biological)[ -])*"
)
_HAS = (
    r" (?:(?:also|too|then|later) )?(?:(?P<past>had|was|died|passed|suffered|developed|underwent|smoked)"
    r"|has|is|suffers|takes|carries)\b(?! (?:\w+ )?(?:noticed|noted|concerned|worried|told|seen|here|asking))[^;]*#"
)

_KINSHIP = cue.Kinship(
    relatives=_RELATIVES,
    bystander_before=re.compile(
        r"\b(?:by|with|per|to|from|for|called|told|informed|instructed|advised|concerning|regarding|is|old"
        r"|like|(?<!death )of)"
        r" (?:(?:the|his|her|their|a|an|pt's|patient's|child's) ){0,2}\Z|\b(?:my|our|concerning|regarding)\b.{0,40}\Z"
        r"|\b(?:mother|father|mom|dad|parents?)\b(?!'s)"
    ),
    bystander=re.compile(
        r"\w+ of (?!the patient)|\w+\b.{0,30}?\b(?:report|stat(?:e|ing)|sa(?:y|id)|call|phon"
        r"|br(?:ing|ought)|not(?:ic|e|ifi)|observ|describ|den(?:y|ie)|t(?:old|ell)|t(?:ook|ake)|g[ai]ve"
        r"|found (?!to)|indicat"
        r"|accompan|present\b|contact|request|refus|ask|think|thought|fe(?:el|lt)|claim|inform|mention|saw|came|return"
        r"|appl|check|concern|believ|spoke|wit?ness|consent|sign|went|discover|relat|recall|advis|instruct|confirm)"
    ),
    befalls=re.compile(
        r"\b(?:had (?!to\b)|has (?!to\b)|died|dead|death|deceased|passed away|born|diagnosed|underwent"
        r"|developed|suffered"
        r"|treated|operated|hospitalized|found to|broke out|was vaccinated|cancer|tumor|stroke|biops"
        r"|\w{3,}(?:omas?|tomy)\b)"
        r"|\A\W*[a-z-]+\.?(?: [a-z]+\.?)? ?:"
        r"|\A\W*(?:(?:his|her|the|patient's|pt's|\w+ernal|one|two|both|a) )*[a-z]+(?:'s| -| and \w+)? +#"
        r"|\b(?:parents|brothers|sisters|siblings) (?:are|were) #"
        r"|\b(?:with|w/|have|hx|h/o|history of|suffers|positive for|is an?|takes|smokes)(?!\w).*#"
    ),
    patient=re.compile(r"\b(?:patient|pt|child|baby|infant|vaccinee|herself|himself)\b(?!'s)"),
    owner_before=re.compile(
        r"\b(?:cancers?|tumor|\w{3,}omas?|leukemia|diabetes|stroke|disease|mutation)\b.{0,40}"
        r"\bin (?:his|her|the|an?) (?:[mp]aternal )?\Z"
        r"|#[a-z ]{0,25}(?:\bin |\()(?:(?:his|her|the|an?|both|two|patient's|\w+ernal|older|younger) )*\Z"
    ),
    named_after=re.compile(
        rf"#(?:[a-z' ]{{0,25}}?(?:[-:=>~|(,]+|\bin\b|\baffect(?:s|ing|ed)\b)|(?= ))[ >]*{_WHICH}"
        rf"(?:{'|'.join(sorted(_RELATIVES))})(?:'s side)?"
        r"(?= *(?:[.;)(/&$]|\Z|, *(?:\d|age|dx|died|deceased|[mp]aternal|father|mother|sister|brother|aunt|uncle))"
        r"| +(?:\d\d|x ?\d|at (?:age|\d)|aged?\b|in (?:his|her) \d|dx|diagnosed|died|deceased"
        r"|and (?:\w+ )?\w+\W*\Z))"
    ),
    persons=(
        cue.Person(
            has=re.compile(rf"\W*she{_HAS}"),
            pronouns=words("she"),
            relatives=_WOMEN,
            patient=re.compile(r"\b(?:woman|female|lady|girl|mrs|ms)\b|(?:\A|[.:]\s|\n)her\b|\bshe [\w ]{1,30} her\b"),
        ),
        cue.Person(
            has=re.compile(rf"\W*he{_HAS}"),
            pronouns=words("he"),
            relatives=_MEN,
            patient=re.compile(r"\b(?:man|male|gentleman|boy|mr)\b|(?:\A|[.:]\s|\n)his\b|\bhe [\w ]{1,30} his\b"),
        ),
    ),
    died=re.compile(r"\b(?:died|dead|deceased|passed|killed)\b"),
    heading_words=words("family familial fh fhx"),
)

_NOT = "not|t|never"  # "t" is what is left of "n't"
_SEEN = """seen|identified|noted|present|found|detected|appreciated|observed|visualized|visualised|demonstrated|evident\
|visible|elicited|reported|palpable|palpated|heard|apparent|isolated|felt|done|performed|given|taken|administered"""
_BE = "is|are|was|were|been"
_EXCLUDED = "excluded|exclude|ruled|rule"

_DECLINES = "declined|declines|declining|refused|refuses|refusing|rejected|defers|deferred"
_WITHHELD = """refused|contraindicated|deferred|cancelled|canceled|withheld|aborted|abandoned|omitted\
|unnecessary"""
_OFFERED = "postponed|offered|proposed|discussed|advised|suggested|contemplated|entertained"
_VACCINE = "vaccine|vaccines|vaccination|vaccinations|immunization|immunizations|immunisation|booster|shot|shots|jab"

_FORWARD = (
    (
        cue.NEGATES,
        f"""pertinent|significant|relevant negative|negatives / ^ negatives
        / ros|systems neg|negative : / nothing to suggest / nothing suggestive of
        / declined|declines|refused|refuses / {_NOT} a|an| good|suitable| candidate|eligible|suitable|fit for
        / poor candidate for / ineligible|unfit|unsuitable for / naive to all|any""",
    ),
    (
        cue.NEGATES_PHRASE,
        f"""declining|refusing|rejected|defers|deferred / {_DECLINES} to / naive to|of|for / refusal of|to
        / turned|turns down / decided|opted|elected|chose|advised|recommended against
        / contraindication|contraindications to|for / contraindicates|contraindicating|precludes|precluded|precluding
        / unwilling|reluctant to / withheld|withhold|cancelled|canceled|postponed|forgo|forego / hold|held|holding off
        / too frail|unwell|sick|ill|weak|old for / in lieu of / won t""",
    ),
    (
        cue.DOUBTS,
        """risks / informed|told|educated|instructed|warning|warnings about|on|regarding
        / ^|to|please seek medical|immediate|urgent|emergency| care|attention|help
        / go|come|return to the| er|ed|emergency room|department| for|with
        / warning|danger signs / red flags / watch|monitor|monitoring|observe closely| for / look out for
        / protect|protects|protection|prophylaxis|precaution|precautions against / preventing / screened|screens for
        / vaccinated|immunized|immunised|inoculated|immune against|for|to / can lead|result to|in
        / may lead|result to|in
        / side|adverse effects can|may / query / may|might|could benefit|consider|try|start|get|want
        / at the first sign|signs of
        / leaflet|leaflets|handout|pamphlet|brochure|education|teaching|instructions on|about|regarding
        / discussed|reviewed|explained|taught the| warning| signs|symptoms and|or| symptoms| of
        / possible|potential|common side|adverse effects of|include|are|:
        / risk to develop / likelihood|probability|odds|danger of""",
    ),
    (
        cue.DOUBTS_PHRASE,
        f"""offered|offer|offering|proposed|propose|discussed|discuss|discussing|contemplating|avoid|prevent|prevents
        / option|options of|include|are / eligible|referred|consented|listed|waitlisted for / interested in
        / initially|first {_DECLINES} / thinking|talked|spoke about / risk factor|factors for / predisposes to
        / {_VACCINE} against""",
    ),
    (
        cue.LISTS_VACCINES,
        f"""{_VACCINE} for|:|including|include|included / {_VACCINE} are|is| up to date ,| including|for|:
        / {_VACCINE} utd|current|due for|:
        / up to date on|with|for / utd on|with|for / immunity to|against""",
    ),
    (
        cue.NEGATES,
        f"""no / without / w o / nor / neither / never / deny|denies|denied|denying / nil / (-) / zero / lacks|lacked
        / absence|lack|devoid|free|clear|none of / free from / absent / rather than
        / instead of / negative|neg|-ve|unremarkable|nonreactive for / ruled him|her|them| out for / ruled out
        / fail|fails|failed to reveal|show|demonstrate|identify|detect|find / excludes / rules out / no longer
        / {_NOT} have|had|having|show|shown|reveal|demonstrate|report|endorse|experience|experienced|experiencing
        / {_NOT} develop|developed|exhibit|notice|noticed|note|describe|identify|see|feel|use|take|taking|appreciate
        / {_NOT} complain|complained|complaining of / {_NOT} associated|consistent|compatible|diagnosed with
        / {_NOT} accompanied|complicated by / {_NOT} suggestive|diagnostic|typical|indicative of
        / {_NOT} suspicious|concerning|worrisome|positive for / {_NOT} due|related|secondary to
        / no|without significant|convincing|definite| evidence|concern|suspicion|need|indication|criteria for|of
        / no|without findings|evidence|signs|features to suggest / no|without c o
        / ^|,|:|a|with|and|had|has negative|neg|-ve for / no|without|denies reports of
        / {_NOT} significant|remarkable|notable for""",
    ),
    (cue.NEGATES_PHRASE, "not / cannot / unable to / don|doesn|didn|isn|wasn|aren|weren|hasn|haven|hadn|can|couldn t"),
    (cue.NEGATES_PHRASE, "^|,|:|a|with|and|had|has negative|neg|-ve"),
    (cue.NEGATES_WORD, "non"),
    (
        cue.DOUBTS,
        """possible|possibly|probable|probably|likely|unlikely|perhaps|maybe|presumed|presumably|presumptive|poss
        / suspect|suspected|suspects|suspicion|suspicious|questionable|equivocal|indeterminate|uncertain|unclear|unsure
        / if|unless|whether|should|might|potential|potentially|pending|await|awaiting|consider|considering|ddx|?
        / may|could be|have|represent|reflect|indicate|cause|develop|need|include|experience|occur|also|require|suggest
        / can cause / question|possibility|risk|risks|chance|suggestive|suggestion|consideration|prevention of
        / concern|concerns|concerning|worrisome|risk|prophylaxis|candidate for / concerned|worried about|that
        / differential diagnosis|diagnoses| / suggest|suggests|suggesting / in case|anticipation / in the event
        / evaluate|evaluated|evaluation|eval|assess|screen|screening|workup|check|look|looking|test|testing for
        / work|worked up for / watch|monitor|monitored|observe|return|call for / watch out for / to prevent|avoid
        / plan|plans|planned|planning|scheduled|considered for|to / planned / will / would / versus|vs
        / recommend|recommends|recommended|advise|advised / warned|counseled|counselled|cautioned about|on|of|regarding
        / return precautions / call|return back| with / thought|believed|felt to / as needed for / prn""",
    ),
    (
        cue.LEAVES_OPEN,
        f"""rule out / r o / to exclude / cannot|not|t be| entirely|completely|definitely|totally| {_EXCLUDED} out|
        / can|couldn|doesn t {_EXCLUDED} out| / unable to {_EXCLUDED} out| / not sure|certain|clear|known if|whether""",
    ),
    (
        cue.DATES_BACK,
        """history|hx|pmh|pmhx|psh|pshx|phx / h o / s p / status post / previous|previously|prior|former|formerly|remote
        / used to / in the past / as a child / known for / past medical|surgical / years ago""",
    ),
    (cue.DATES_BACK_WORD, "old|ex|healed|resolved|childhood|past"),
    (
        cue.GIVES_TO_FAMILY,
        """family medical| history|hx|member|members / fh|fhx|famhx|fmhx|fmh / fam hx|history / f hx|h / family h o""",
    ),
    (
        cue.NOTHING,
        """no|without significant|interval|appreciable|further| interval| change|changes|increase|decrease in|of|to
        / no|without improvement|relief|worsening|progression in|of|from / not only|just|necessarily / no doubt|wonder
        / without a| doubt / not to mention / gram negative / whether or not / no one / non hodgkin|hodgkins|small|st
        / no known|clear|obvious|specific| cause|explanation|etiology|diagnosis for|of / prior to / t cell|cells|wave
        / #number|year|years|yr|month|months|week|weeks|day|days old / the past / social history / history and physical
        / #number|one|two|three|four|five|six|few|several hour|hours|day|days|week|weeks|month|months history|hx
        / history of the| present|presenting / clinical|interval history / triple negative / not improve|improving
        / not controlled|relieved|resolved / h o p i / day|days|hours|week|weeks prior / old records
        / even if / refused|refuses|refusing|refusal of|to| food|feeds|feeding|bottle|fluids|eat|drink|walk
        / worried|concerned about his|her / as if / cardiac|cardiovascular|cv|coronary|ongoing risks
        / referred for evaluation|management|treatment
        / declined|declines|declining to|from|by #number
        / declined|declining in|over|with|after|since|further|rapidly|on|while|despite|during|following
        / function|status|health|condition|level|levels|count|counts|weight|hemoglobin|egfr|psa has|had| declined
        / declining renal|kidney|cognitive|functional|mental|health|function|memory
        / discussed|discuss|discussing|offered his|her|their|with|at|in|today|that|how / talked|spoke about his|her
        / discussed|discuss|discussing the| diagnosis|results|result|findings|prognosis|management|case|pathology
        / but is|are| not limited|exclusive to|of / not limited to / ^|brief history : / not sure|clear why""",
    ),
    (
        cue.ENDS_CLAUSE,
        """but|however|although|though|whereas|nevertheless|except / aside|apart from / other than / , yet|so|then
        / presents|presented|presenting with|to
        / no . / and|, he|she|they|i|we|it|there|patient|pt / and|, the patient""",
    ),
    (
        cue.ENDS_DENIAL,
        f"""which|who|because|since|despite|after|until|when|while|besides|therefore|still|(+)|+ve
        / due|secondary|attributed to / positive|significant|notable|remarkable|treated|admitted for
        / reports|endorses|admits|complains|complaining|states|continues|remains|remained|underwent / c o
        / and|, has|had|is|was|does|did|will|takes|received|started|developed|reported|shows|showed\
|feels|felt|now|his|her
        / and|, mild|moderate|severe|normal|good|positive|stable|alert|awake|regular|only|just|some|+|the|a|an|trace
        / , with|on|soft|well|intact|clear|appears|able|tolerating|lungs|abdomen|small|minimal|likely / and with
        / and|, ambulating|tolerating|voiding|eating|doing|resting|denies
        / and|, chose|chooses|opted|elected|preferred|prefers|agreed|accepted|completed|proceeded|began|got|instead
        / in favor|favour of / control|relief the|his|her|with / and|, left|signed|wants|wishes|requested|returned
        / and|, continued|went|remain|uses|receives / given his|her|the / owing to
        / in view|light of
        / {_BE} given|started|prescribed / cause|source|etiology|reason of|for""",
    ),
    (
        cue.ENDS_PAST,
        """presents|presented|presenting|admitted|now|today|currently|current|comes|came|new|yesterday|complains
        / complaining|here|hpi / c o / referred|seen for""",
    ),
)

_BACKWARD = (
    (
        cue.NEGATES,
        f"""{_BE} also|therefore|subsequently|absolutely|relatively|ultimately| declined|rejected|{_WITHHELD}
        / {_BE} turned down / {_BE} considered|planned|{_OFFERED}|recommended ,| but not given|done|performed|pursued
        / {_BE} {_OFFERED}|recommended ,| but|and she|he|patient| declined|refused / {_BE} decided|advised against
        / not an option / ,| which she|he|they|patient again|still|has|had| declined|declines|refused|refuses
        / {_NOT} been|be|yet| indicated|pursued|needed|required|recommended|offered|started|attempted|warranted""",
    ),
    (cue.NEGATES_PHRASE, f"{_WITHHELD} / declined by the| patient|pt|family / offered|recommended and|but|, declined"),
    (cue.NEGATES_WORD, "naive / ineligible / refusal / contraindication / ( declined|refused|contraindicated"),
    (
        cue.ANSWERS_NO,
        ": declined|declines|refused|refuses|contraindicated|ø / ,|but she|he|patient|pt| declined|refused",
    ),
    (
        cue.DOUBTS,
        f"""{_BE} also|then| {_OFFERED} / {_BE} an option
        / may|might|could|can occur|develop|happen|result|become|arise""",
    ),
    (cue.DOUBTS_AT_END, f"declined|{_OFFERED}|recommended|considered / ,|:|( possible|probable|likely|suspected|query"),
    (cue.DOUBTS_WORD, "screening|risk|prevention|ppx|candidate"),
    (cue.NAMES_VACCINE, _VACCINE),
    (cue.DATES_BACK_AT_END, ",|: remote|past|prior|previous history / : remote|old|previous|past"),
    (cue.GIVES_TO_FAMILY, "on his|her|the| mother|father s side / on his|her|the| maternal|paternal side"),
    (
        cue.DATES_BACK_WORD,
        """(|,|: remote|past|prior|old|previous| hx|pmh|pmhx / (|: h o
        / ( remote|past|prior|old|previous|former|history""",
    ),
    (
        cue.NEGATES,
        f"""{_BE} also|all|both|now|subsequently|completely| negative|absent|denied|excluded|lacking
        / ruled out / not|never|t been|be| clearly|definitely|well| {_SEEN} / no longer {_SEEN}
        / came back negative / tested negative""",
    ),
    (cue.NEGATES_PHRASE, "negative|neg|-ve|absent|denied|excluded|nonreactive|undetectable / non reactive"),
    (cue.NEGATES_WORD, "free / (-) / -"),
    (cue.ANSWERS_NO, ": no|none|nil|never|denies|denied|n|nope / : none known|reported|noted|seen|identified / none"),
    (
        cue.DOUBTS,
        f"""{_BE} also|still|strongly|most|less| suspected|possible|probable|likely|unlikely|considered|uncertain
        / {_BE} being| planned|scheduled|recommended|considered|questioned|awaited|pending|equivocal|questionable
        / {_BE} a possibility|concern|consideration / may|might|could be present|needed|required|considered
        / will be""",
    ),
    (cue.DOUBTS_PHRASE, "pending|suspected|unlikely|planned|scheduled|equivocal|versus|vs|?|prophylaxis|precautions"),
    (
        cue.LEAVES_OPEN,
        """cannot|not|t yet| be|been| entirely|completely|definitely|totally| excluded|ruled|confirmed
        / to|should|must be excluded|ruled|confirmed|considered""",
    ),
    (
        cue.DATES_BACK,
        """years|yrs|year|decades|long ago / in the remote|distant| past / as a child|teenager|baby / in remission
        / in|during|since childhood|infancy|adolescence / in #year / at the| age of| #number / by history""",
    ),
    (cue.DATES_BACK_WORD, "history|hx / ( #year )"),
    (cue.DATES_BACK_PHRASE, ",|(| now|has|have|had| resolved"),
    (cue.GIVES_TO_FAMILY, "in the|his|her family"),
    (
        cue.NOTHING,
        f"""{_BE}| also| negative|neg|-ve for / ruled out for / gram negative / has|have|had not|never {_SEEN}
        / free of|from|air|fluid / triple|node|sero negative / risk factor|factors|score
        / ,|: hx|pmh|pmhx of|: / has|have|had {_WITHHELD} / refused|deferred to|the|a|an|any|his|her
        / {_BE} likely due|secondary|related|from|to|caused / in the past #number|few|week|month|day|two|year""",
    ),
    (cue.ENDS_DENIAL, "with|without|no|showed|shows|revealed|that"),
)

QUALIFIERS = cue.QualifierWording(
    forward=_FORWARD,
    backward=_BACKWARD,
    kinship=_KINSHIP,
    heads=HEADS,
    carried_out=re.compile(
        r"# (?:(?!if |not |t |will |would |be )[\w,]+ ){0,8}(?:and|but|,|which|was) "
        r"(?:(?:she|he|was|has|been|later|then|since|subsequently|eventually|now) )*"
        r"(?:accepted|completed|received|underwent|performed|done|given|started|confirmed|carried out) "
        r"(?:it|this|[$,;]|in |on #|by |without )|\b(?:his|her) (?:\w+ )?# (?:was |were )?discussed"
        r"|\b(?:diagnosis|results?|findings?) of # (?:was |were )?discussed"
        r"|, # (?:started|given) \$|# screening (?:\w+ )?positive"
    ),
    signed_list=re.compile(r"(?i:\b(?:ros|review of systems)\b)"),
    signs=r"[-+]ve\b|\.(?<=\bno\.)",
    joins=words("and or nor"),
    phrase_ends=words("and"),
    plural_verbs=words("are were have"),
    dangling=words("""of or and nor for no not without any denies denied with to the a an out had has is was if
        have are were show shows showed reveal reveals revealed"""),
    opens_denial=re.compile(r"\s*(?:no|denies|without)\b", re.IGNORECASE),
    negative_stems=("neg",),
    tests=words("test tests testing culture cultures workup exam examination serology screen systems ros scan biopsy"),
    affirmed=re.compile(
        r"# (?:: |is |was )?(?:positive|pos|yes|\+|\(\+\)|\+ve) |, # (?:is )?present "
        r"|# (?:level )?(?:is|was|are|were) (?:[a-z]+ )?#number |(?:,|and) # (?:: )?#number (?:[$,;]|mg|g|mmol|umol) "
    ),
    recent=re.compile(r"(?<!most )\brecent(?:ly)? (?:(?!and |with )[a-z]+ ){0,3}# (?!.{0,16}(?:#year|ago))"),
    denied_list=words("or nor deny denies denied denying"),
    new_subject=re.compile(r"[;$]|\b(?:but|however|whereas|presents)\b|(?:,|\band) (?:he|she)\b"),
)
