"""The English words around a result."""

from recipe.core.wording.notation import words
from recipe.core.wording.results import ResultWording

_TO_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_OTHER_NUMBERS = {
    "o": 0,
    "none": 0,
    "single": 1,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "seventy": 70,
    "eighty": 80,
    "ninety": 90,
}  # scans have the letter O for 0
_DISEASE = (
    r"(?:any |evidence of |residual |invasive |metastatic |prostatic )*"
    r"(?:tumou?r|\w*carcinoma|cancer|malignan\w+|\w*metasta\w+|disease|neoplas\w+|melanoma|involvement)"
)
_FOUND_IN = "(?:(?:is |was )?(?:present|seen|identified|found) )?(?:in|involv(?:es|ing))(?: any of)?(?: the| all)?"
_SPARED = (
    rf"(?:negative for|(?:free|clear) (?:of|from)|without|no|not involved by|uninvolved by) {_DISEASE}"
    r"|(?:negative|neg|free|clear)(?! (?:for|of|from|\w* ?margins?)\b)|benign|uninvolved|unaffected|reactive"
    r"|(?:tumou?r|cancer|disease).free|not (?:involved|affected|positive)|non.?metastatic"
)

RESULTS = ResultWording(
    links=words(
        """a an the is are was were be been has have had of by in on at to for with as also both all again still now
        remains this another other previous prior status result results interpretation interpreted reported report
        value level levels test tests testing assay assays study studies analysis performed done shows show showed
        shown showing reveals revealed demonstrates demonstrated found final overall total score scored index rate
        percent percentage estimated approximately about approx less more greater than or equal over under strong
        strongly weak weakly moderate moderately focal focally diffuse diffusely high highly low intermediate
        intensity page came comes back returned returns subsequently reflex confirms confirmed indicates considered
        deemed read actually currently today"""
    ),
    clause_ends=words("and but with"),
    and_="and",
    or_="or",
    for_="for",
    the="the ",
    is_="is|are|was|were",
    negative="negati",
    name_joints="or|nor|for|by",
    name_leads=r"(?:the|for|a)\b",
    share_of="(?:of|for) (?:the )?",
    out_of="(?:out )?of",
    numbers={word: value for value, word in enumerate(_TO_TWENTY.split())} | _OTHER_NUMBERS,
    tens="twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety",
    affected=(
        r"positive|pos|involved|affected|malignant|cancerous|infiltrated|invaded|replaced|\w*metasta\w+"
        rf"|(?:with|contain\w*|show\w*|harbou?r\w*|ha(?:s|ve|d)) {_DISEASE}|{_DISEASE}(?= (?:{_FOUND_IN}) )"
    ),
    spared=_SPARED,
    examined=(
        "examined|identified|sampled|submitted|removed|retrieved|recovered|harvested|dissected|resected|excised|found"
        "|taken|obtained|received|evaluated|assessed|isolated(?! tumou?r)|total"
    ),
    all_spared=rf"(?:all|both|each) (?:of (?:them|which) )?(?:is |are |was |were )?(?:{_SPARED})",
    found_in=_FOUND_IN,
    tally_links="is|are|was|were|being|of (?:them|which|these|those)|all",
    tally_joints="and|with|including|but|only|number(?: of)?|lymph|a total of|in total",
    numbered="level|station|block|part|specimen|cassette|slide|grade|zone|group|number|stage|day|cycle",
    date_lead=(
        "on|dated?|since|until|from|(?:scheduled|planned|booked|set|due)(?: for)?|performed|done|seen|next"
        "|(?:mon|tues|wednes|thurs|fri|satur|sun)day,?"
    ),
    procedure="biopsy|ultrasound|us|mri|ct|scan|mapping|surgery|clinic|visit|fna|aspiration",
    undetectable="undetectable|not detectable",
    but="but|however",
    contrast="and|but|while|whereas|with|however|although",
    correction=(
        r"errat(?:um|a)\b|corrigendum|amendment|correction ?[:\n-]|correction (?:to|of) (?:the )?(?:report|result)"
        r"|(?:amended|corrected|revised) (?:final )?(?:report|result|diagnosis|interpretation)"
        r"|(?:amended|corrected|revised) (?:from|to read)\b|changed from [a-z]+ to\b|should (?:have )?read"
        r"|(?:report|result|diagnosis) (?:is|was|has been) (?:amended|corrected|revised)"
        r"|(?:typographical|transcription|clerical|reporting) error|addendum \(correction"
        r"|(?:initially|originally) (?:reported|read|interpreted|called) as|on (?:re.?|second |further )review"
        r"|(?:initial|original) report (?:stated|said|read)"
    ),
    in_error=(
        r"in error\b|by mistake|erroneous|mistakenly|(?:incorrectly|wrongly) (?:report|stat|record|enter|list|transcr)"
        r"|(?:is|was) (?:incorrect|an error|a typo)|misreported"
    ),
    formerly=(
        r"instead of|rather than|not\b(?! (?:amplified|expressed|detected|identified))|in place of|replaces|supersedes"
        r"|(?:previously|initially|originally|formerly|first)\b|was (?:\w+ )?(?:reported|stated|recorded|listed|given)"
        r"|(?:previous|original|initial|prior|earlier) (?:\w+ )?(?:report|result|value)\w*+(?! ?:)"
    ),
    replacement=(
        r"(?:changed|corrected|amended|revised|updated)(?: from [^;:]{1,40}?)? to(?: read)?\b"
        r"|should (?:have )?(?:read|be|been)\b|(?:is|are) (?:now|actually|in fact)\b|it is\b|(?:correction|erratum) ?:"
        r"|(?:correct|corrected|amended|revised|actual)(?: (?:result|value|status|report|interpretation)\b| ?:)"
        r"|repeat (?:stain|test)\w*|on (?:re.?)?review\b"
    ),
    pending=(
        "pending|awaited|awaiting|in progress|to follow|will|ordered|requested|planned|scheduled|proposed|recommended"
        "|unknown|not (?:been |yet )?(?:performed|done|available|applicable|specified|assessed|tested|known)"
        "|cannot be"
    ),
    ongoing="in progress|will|proposed|recommended",
    pending_verb="is|are|was|were|has been",
    pending_adjective="left|right|total",
    rest_of_label=r"(?:treatment|\w*therapy|status|history)(?: given| received)?",
    pending_before=(
        r"(?:awaiting|will|plan(?:ned|s)?|scheduled|envisag\w+|indication)\b(?![ :]*(?:to )?continu)"
        r"(?: [a-z']+){0,3}[ :']*"
        r"|(?:envisag\w+|propos\w+|plan(?:ned|s)?)\b[^.;:]{0,70} to (?:perform|undergo|do) (?:[a-z]+ )?"
        r"|awaiting [^.;:,]{0,70} and (?:an? )?"
    ),
    withheld=(
        r"declin|refus|reject|contra.?indicat|defer|withh[eo]ld|cancel|postpon|turn\w* down|against|unwilling|reluctant"
        r"|candidate|(?:in)?eligible|unfit|(?:un)?suitable|not (?:yet|indicated|recommended|offered|an option)|forgo"
    ),
    present="present|yes",
    history="history|hx|h/o|clinical (?:information|data|diagnosis)|indications?",
    legend=(
        r"reference (?:ranges?|values?)|legend|scoring (?:system|criteria|guide\w*|key)|interpretive|defined as"
        r"|(?<!low )(?<!pain )(?<!seizure )threshold|cut-?offs?|cut off (?:values?|for|of)"
    ),
    general=(
        r"should (?:the|it|her|his)|(?:of|most|many|some) (?:\w+ ){0,2}(?:cancers|carcinomas|patients|women)"
        r"|(?<!even )(?<!as )if|whether|(?:patients|women|men|people|those|cases) (?:with(?! his| her)|whose|who)"
        r"|(?:tumou?rs|cancers|carcinomas) (?:that|which|are (?:usually|often|typically|generally))"
        r"|in general|by definition|(?:reserved|indicated|approved|intended|is used) (?:only )?"
        r"(?:for|in)(?! view| this| her| his)"
        r"|(?:inclusion|eligibility) criteria|(?:trial|study) (?:enrolls|requires|is open to)"
    ),
    legend_after=(
        r"if|(?:is|are) defined|(?:tumou?rs|cancers|carcinomas|patients|women|cases)"
        r"|(?:tumou?r|cancer|disease|status|result) (?:usually|often|typically|generally|predicts|requires)"
    ),
    defining=r"considered|(?:scored|classified|regarded|called) as|when|means|indicates|requires|corresponds",
    limit=(
        r"or (?:more|less|greater|higher|above)|at least|(?:more|less|greater|fewer) than|above|below|over"
        r"|results|tumou?rs|scores|values|specimens"
    ),
    zero_to="to",
    denial="(?:no|not|non|never|without|nor)(?: (?:an?|been|evidence of))?",
)
