"""English words around measures and their values."""

from recipe.core.wording.notation import phrases, table, words
from recipe.core.wording.quantities import QuantityWording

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
        developed onset persisted lasting h hh l ll fasting repeat here respectively"""
    ),
    conjunctions=words("and or with"),
    sequels=words("to a from then now versus vs was is at of"),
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
    openers=words(
        "a an the with and had has have having developed experienced ran running spiked of to for got reported reports "
        "up w"
    ),
    adjectives="oral|rectal|high|low.grade",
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
    goals="goals?|targets?|threshold|cut-?off",
    before_goal="(?:is |as )?(?:the |a )?",
    after_goal="is |of ",
    goal_met=r"(?:at|above|below|over) (?:goal|target)(?=,| at | \()",
    other_names="clearance|ratio|urine|urinary|glycated|glycosylated|corpuscular|room|storage|birth|ideal|molecular"
    "|gain|gained|loss|lost|delta",
    name_fillers="of|for|the|an?|body|h[ae]+moglobin",
    name_endings="loss|gain|drop|rise|increase|decrease|reduction|change|clearance|ratio",
    change_nouns="increase|decrease|rise|drop|fall|change|reduction",
    change_noun_fillers="in|of|the|his|her",
    instructions="if|call|return|keep|maintain|aim|should|prn|watch|notify",
    differences="more|less|higher|lower|above|below|heavier|lighter",
    counted=r"times?|episodes?|doses?|tablets?|nights?|y/o|y\.o|[ds]{2}",
    references=r"n|nl|norm\w*|ref\w*|range",
    name_stems="hiv|icd",
    day_labels="day|pod|age",
    months="jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?",
    ordinal_endings="st|nd|rd|th",
    clock=r"[ap]\.?m\b|o'clock",
    date_cues="on|in|since|dated",
    row_titles=words("date time day collected drawn"),
    limit_rows="ref|norm|range|goal|target",
    flags="high|low",
    units=table(
        ("degree|degrees", "°"),
        ("kgs|kilo|kilos", "kg"),
        ("lbs|pound|pounds", "lb"),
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
    per="per",
    percent="percent",
    degrees="degrees?",
    cells="cells?|elements?",
)
