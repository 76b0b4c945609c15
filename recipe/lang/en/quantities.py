"""English words around measures and their values."""

from recipe.core.wording.notation import phrases, table, words
from recipe.core.wording.quantities import QuantityWording

_TO_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBERS = {word: value for value, word in enumerate(_TO_TWENTY.split())}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=3)}
_LIMIT_OF_NORMAL = "{} (?:(?:normal |reference )?limits?(?: of (?:the )?(?:normal|reference)(?: range)?)?|normal)"

QUANTITIES = QuantityWording(
    links=words(
        """a an the his her their its it this that which s is are was were be been being has have had as at in on for
        of to per level levels value values result results reading count concentration measurement test serum plasma
        blood total poc measured measuring measures measure recorded noted found checked rechecked drawn done obtained
        taken reported documented showed shows showing revealed reveals came come back returned remains remained stayed
        went got ran running reached reaching peak peaked peaking spike spiked spikes spiking max maximum highest lowest
        nadir ranging ranged ranges varying between about around approx approximately roughly nearly almost near only
        just still again also very slightly mildly markedly significantly somewhat well high higher low lower elevated
        elevation raised normal abnormal stable unchanged good controlled borderline grade mild slight baseline trended
        trending today yesterday tonight currently current last latest most recent recently previously initially later
        earlier ago time morning evening night afternoon day week month year am pm admission arrival discharge
        presentation home by oral orally rectal rectally axillary tympanic temporal equal equals estimated started began
        developed onset persisted lasting h hh l ll fasting repeat here respectively score sum combined
        diagnosis initial originally prior previous before after treatment therapy chemotherapy chemo surgery pre post
        op preop postop preoperatively postoperatively pretreatment but while whereas though although however compared
        since subsequently finally recovered recovering normalized normalised deteriorated progressed settled
        stands sits presently present visit follow followup recheck next"""
    ),
    conjunctions=words("and or with"),
    sequels=words("to a from then now versus vs was is at of currently today presently previously"),
    changes=words(
        """rose risen rise rises rising increase increased increasing decrease decreased decreasing fell fallen drop
        dropped dropping up down improved improving worsened declined climbed jumped reduced gained lost"""
    ),
    change_fillers=words("of about"),
    change_marks=words("by"),
    temperatures=words("t temp tmax temperature fever febrile"),
    lengths=words("size sized diameter greatest largest dimension dimensions"),
    masses=words("weighing weighs"),
    comparing=words("less more greater fewer smaller larger below above under over exceeding no"),
    normal=words("normal"),
    abbreviations=words("temp creat cr wt ht hb hgb t tmax gluc"),
    capital_names="GOT",
    openers=words(
        "a an the with and had has have having developed experienced ran running spiked of to for got reported reports "
        "up w"
    ),
    adjectives="oral|rectal|high|low.grade",
    short_words=words(
        """all any ago bid bpm but can did due dx few fu get got he hx i ie if iv max may min neg new nl no nor not off
        ok old one our out pcp per po pos prn pt qd ref s see she so the tid too two up us via vs w we who why wnl yet
        you est avg due abn bmi bsa plt hct wbc bun cr hb hgb"""
    ),
    numbers=_NUMBERS,
    within_number="(?<=hundred )and",
    point="point",
    and_a_half="and a half",
    of="of ",
    amount_of=words("of"),
    articles="the ",
    and_="and",
    or_="or",
    to="to",
    between="between",
    from_="from|by",
    times="by",
    at_most=frozenset(phrases("less than or equal to, at most, no more than")),
    at_least=frozenset(phrases("greater|more than or equal to, at least, no less than")),
    less_than=frozenset(phrases("less|lower|fewer|smaller than, below, under")),
    more_than=frozenset(phrases("more|greater|higher|larger than, above, over, exceeding")),
    or_more="(?:or|and) (?:more|higher|greater|above|over)",
    or_less="(?:or|and) (?:less|lower|below|under)",
    conditions=r"if|unless|until|whenever|in case of|in the event of|provided|as long as|should(?= (?:the|his|her)\b)"
    r"|(?:must|should|needs? to|required to) (?:have|be|reach)|aim(?:ing)? (?:for|at)|defined (?:as|by)"
    r"|(?<!at )(?<!above )(?<!below )(?<!over )(?:goal|target|threshold|cut-?off)s?(?! of care)"
    r"|(?:patients|those|subjects|women|men) (?:with|whose)"
    r"(?= an? )",
    name_leads="the|an?|his|her|their|your|is|of|for|that|serum|repeat|next|fasting",
    rules=r"call|return(?! visit)|try(?:ing)? to|risks? (?:increases|rises|is)|keep|maintain|aim\w*|should|must|prn"
    r"|watch|notify|when|once|hold|withhold|avoid|stop"
    r"|discontinue"
    r"|transfuse|titrate|achieve|ensure|requires?|required|requirements?|contraindicat\w+|indicated|recommend\w*"
    r"|criteri(?:a|on)|eligibility|eligible (?:patients|subjects|participants)|to be eligible|inclusion|exclusion"
    r"|excludes?|defin\w+|considered|classified|guidelines?|reference|normal (?:range|values?)|legend|key(?= ?:)"
    r"|desirable"
    r"|ideally|therapeutic range|reserved|approved|(?:patients|those|subjects|people|women|men|adults) (?:with|who\w*)"
    r"|only (?:for|with|in)|per protocol|sliding scale|in general|usually|typically|would"
    r"|(?:like|want) (?:the|his|her|to)",
    facts=r"because|given|due to|since|as(?! an?\b| *$)|but|however|now|today|currently|current|met|meets|showed|shows"
    r"|revealed|found|seen|noted|last|latest|repeat|results?|labs?",
    reported="was|were|remains?|remained|came|fell|rose|dropped|now|today|still|has been",
    any_such="(?:an?|any)(?: serum| fasting)?",
    definitions=r"defines?|(?:is|are) (?:defined|the (?:threshold|cut-?off|limit|goal|target)|(?:required"
    r"|needed) (?:for|to))",
    rules_after=r"(?:is|are) (?:\w+ly )?(?:considered|required|needed|recommended|diagnostic|classified|desirable"
    r"|advised"
    r"|mandatory|an? (?:contraindication|exclusion|indication|criterion)|associated|excluded|eligible)|indicates?|means"
    r"|denotes|suggests|requires?|required|warrants|excludes|contraindicates|qualifies|should|must|would|triggers",
    rule_headings=r"criteria|eligibility|inclusion|exclusion|reference (?:ranges?|values?|intervals?)|normal values"
    r"|goals|targets|legend|key|contraindications|parameters|precautions|guidelines?|thresholds|if|interpretive \w+",
    comment_headings="interpret\\w+|comments?|note|nb|reminder|ada|who",
    classes="normal|abnormal|(?:pre|non)?-? ?diabet|high|low|very|optimal|desirable|borderline|severe|moderate|mild"
    r"|obes"
    "|overweight|underweight|stage|positive|negative|equivocal|deficien|insufficien|sufficien|increased|elevated|poor"
    "|good|consistent with|diagnostic|therapeutic|toxic|reduced|preserved|at risk",
    latest_leads="(?:(?:it|this) (?:is|has) )?(?:now|currently|today|presently|most recently)"
    "(?:,? (?:it )?(?:is|at|(?:down|up|risen|fallen|improved|recovered) to))?",
    latest="now|current(?:ly)?|today|present(?:ly)?|latest|last(?! (?:year|month|week|night|time|visit))"
    r"|most recent(?:ly)?"
    "|this (?:morning|am|visit|week)|discharge|repeat|recheck(?:ed)?",
    earlier=r"previous(?:ly)?|prior|earlier|formerly|before|admission|arrival|presentation|baseline|initially|yesterday"
    r"|last (?:year|month|week|night|time|visit)|ago|peak(?:ed)?|nadir|used to|had been|usual|at first|initial",
    original=r"diagnos(?:is|ed)|originally|pre-?(?:op\w*|treatment|therapy|chemo\w*)"
    r"|(?:before|prior to) (?:treatment|therapy|surgery|chemo\w*)",
    compared_with="from|was|versus|vs|compared (?:to|with)|against",
    circumstances="at|when|before|after|during|on|in|prior to|while|last",
    turns="and|but|while|whereas|although|though|then|versus|vs|compared",
    unnumbered="undetectable|normali[sz]ed|(?:now|currently) (?:normal|negative)",
    distances=r"(?:away )?from (?!\d|\w+ to |(?:a )?(?:prior|previous|baseline))\w+|away"
    r"|(?:proximal|distal|superior|inferior"
    r"|lateral|medial|anterior|posterior|deep|cephalad|caudal) (?:to"
    r"|of) (?!(?:inferior|posterior|lateral|medial)\b(?! margin))\w+"
    r"|(?:above|below|beyond|beneath|behind|past|off) the|(?:to|of) (?:\w+ ){0,3}(?:margin|verge|ink)s?",
    distance_names="margin|distance|clearance|depth|location|height|level",
    goals="goals?|targets?|threshold|cut-?off",
    before_goal="(?:is |as )?(?:the |a )?",
    after_goal="is |of ",
    goal_met=r"(?:at|above|below|over) (?:goal|target)(?=,| at | \()",
    other_names="clearance|ratio|urine|urinary|glycated|glycosylated|corpuscular|room|storage|birth|fo?etal|ideal"
    r"|molecular"
    "|gain|gained|loss|lost|delta",
    name_fillers="of|for|the|an?|body|h[ae]+moglobin",
    name_endings="loss|gain|drop|rise|increase|decrease|reduction|change|clearance|ratio",
    change_nouns="increase|decrease|rise|drop|fall|change|reduction|decline|improvement",
    change_noun_fillers="in|of|the|his|her",
    differences="more|less|higher|lower|above|below|heavier|lighter|drop|decrease|increase|rise|decline|gain|loss"
    r"|improvement",
    counted=r"times?|episodes?|doses?|tablets?|nights?|y/o|y\.o|[ds]{2}|cycles?|sessions?|cores?|samples?|pills?"
    r"|puffs?|percentile|centile|digits|tabs?|caps|capsules?|daily|[bt]id",
    references=r"n|nl|norm\w*|ref\w*|range",
    upper_normal="i?uln|unl|" + _LIMIT_OF_NORMAL.format("upper"),
    lower_normal="lln|lnl|" + _LIMIT_OF_NORMAL.format("lower"),
    the_normal="normal(?: (?:range|values?|limit))?",
    times_normal="times|fold",
    before_normal="the|of|above|over|(?:higher|greater) than|institutional",
    multiple_links=words("raised increased"),
    factor_leads="at|to|of",
    restated=r"i\.?e\.?|or|about|approximately|nearly|which is",
    range_names=r"n|nl|nr|nv|rr|norm(?:al)?|ref(?:erence)?",
    range_fillers="with|an?|the|lab|ranges?|values?|intervals?|limits?|levels?|is|of|from|between",
    up_to="up to",
    normal_titles=r"ref\w*|norm\w*|range|interval|limits",
    low_titles="low|lower|min|minimum|lln",
    high_titles="high|upper|max|maximum|uln",
    name_stems="hiv|icd",
    day_labels="day|pod|age",
    months="jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?",
    ordinal_endings="st|nd|rd|th",
    clock=r"[ap]\.?m\b|o'clock",
    date_cues="on|in|since|dated",
    row_titles=words("date time day collected drawn"),
    reference_titles="ref|reference|range|interval|normal|low|high|lower|upper|min|max|minimum|maximum|limits?|lln|uln"
    "|goal|target|previous|prior|baseline|predicted|expected|delta|change|code",
    result_titles="results?|values?|current|today|measured|observed|actual|patient",
    limit_rows="ref|norm|range|goal|target",
    flags="high|low",
    units=table(
        ("degree|degrees", "°"),
        ("kgs|kilo|kilos", "kg"),
        ("lbs|pound|pounds", "lb"),
        ("stone|stones", "stone_av"),
        ("ounce|ounces", "oz"),
        ("cms", "cm"),
        ("inch|inches", "in_i"),
        ("foot|feet", "ft"),
        ("second|seconds", "sec"),
        ("mins|minute|minutes", "min"),
        ("hr|hrs|hour|hours", "h"),
        ("day|days", "d"),
        ("wks|week|weeks", "wk"),
        ("mos|month|months", "mo"),
        ("yrs|yo|year|years", "yr"),
    ),
    metric_units={"gram": "g", "mole": "mol", "equivalent": "eq", "liter": "l", "meter": "m", "unit": "u"},
    not_units=words("in a an"),
    uses_us_units=True,
    per="per",
    percent="percent",
    degrees="degrees?",
    cells="cells?|elements?",
)
