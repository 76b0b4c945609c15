"""The English words around a result."""

from recipe.core.wording.notation import words
from recipe.core.wording.results import ResultWording

_TO_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_OTHER_NUMBERS = {"o": 0, "none": 0, "single": 1, "thirty": 30, "forty": 40}  # scans have the letter O for 0

RESULTS = ResultWording(
    links=words(
        """a an the is are was were be been has have had of by in on at to for with as also both all again still now
        remains this another other previous prior status result results interpretation interpreted reported report
        value level levels test tests testing assay assays study studies analysis performed done shows show showed
        shown showing reveals revealed demonstrates demonstrated found final overall total score scored index rate
        percent percentage estimated approximately about approx less more greater than or equal over under strong
        strongly weak weakly moderate moderately focal focally diffuse diffusely high highly low intermediate
        intensity page"""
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
    tens="twenty|thirty|forty",
    pending=(
        "pending|awaited|awaiting|in progress|to follow|will|ordered|requested|planned|scheduled|proposed|recommended"
        "|unknown|not (?:been |yet )?(?:performed|done|available|applicable|specified|assessed|tested|known)|cannot"
    ),
    ongoing="in progress|will",
    pending_verb="is|are|was|were|has been",
    pending_adjective="left|right|total",
    pending_before=(
        r"(?:awaiting|will|plan(?:ned|s)?|scheduled|propos\w+|recommend\w*|consider\w*|declin\w+|refus\w+|candidate"
        r"|envisag\w+|indication)\b(?: [a-z']+){0,3}[ :']*"
        r"|(?:envisag\w+|propos\w+|plan(?:ned|s)?)\b[^.;:]{0,70} to (?:perform|undergo|do) (?:[a-z]+ )?"
        r"|awaiting [^.;:,]{0,70} and (?:an? )?"
    ),
    history="history|hx|h/o|clinical (?:information|data|diagnosis)|indications?",
    legend=(
        r"reference (?:ranges?|values?)|legend|scoring (?:system|criteria|guide\w*|key)|interpretive|defined as"
        r"|(?:is|are) considered|(?:is|are) (?:scored|classified) as|threshold|cut.?offs?"
        r"|if|whether|patients (?:with|whose)"
    ),
    legend_after="if|when|(?:is|are) (?:defined|considered)|means|indicates",
    zero_to="to",
    denial="(?:no|not|non|never|without|nor)(?: (?:an?|been|evidence of))?",
)
