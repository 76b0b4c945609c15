"""The English words for a report's specimens."""

from recipe.core.wording.specimens import SpecimenWording

SPECIMENS = SpecimenWording(
    label_lead="specimen|part|container|jar|pot|sample",
    block="blocks?|cassettes?|slides?",
    number_sign=r"no\.?|number",
    material=(
        r"biops(?:y|ies)|bx|\w+ectomy|(?:re-?)?excisions?|resection|curett\w+|aspirat\w+|fna|cores?|smear|washings?"
        r"|received|labell?ed|designated|specimen|tissue|sentinel|sln|nodes?|contents|dissection|margins?|polyps?"
    ),
    not_material=(
        r"s/p|status post|history|h/o|after|will|plan\w*|schedul\w+|recommend\w*|consider|repeat|refer\w*|continue"
        r"|discuss\w*|follow.?up|underwent|proven|(?:negative|positive) for|free of|no|not|are"
    ),
    field=r"specimens?(?: type|\(s\))?(?: received| submitted)?|procedures?|operation|tissue submitted",
    whole_report=(
        r"comments?|notes?|addendum|amendment|synoptic\w*(?: \w+){0,2}|(?:tumou?r|case|cancer|staging) summary"
        r"|(?:gross|m[ai]croscopic) (?:description|examination)|clinical (?:history|information|data|diagnosis)"
        r"|(?:final|pathologic\w*|pre-?operative|post-?operative|frozen section) diagnos[ie]s|conclusion|impression"
        r"|intraoperative consult\w*|(?:procedures?/)?addenda|special (?:stains|studies)|ancillary studies"
        r"|(?:ajcc|pathologic\w*) stag(?:e|ing)"
    ),
    left="left|lt",
    right="right|rt",
    taken=(
        r"(?:date )?(?:collected|drawn|taken|sampled|obtained)(?: on)?|(?:collection|specimen|sample|procedure) date"
        r"|date of (?:collection|procedure|biopsy|surgery|sampling)"
    ),
    found_on="on|in|at",
    recalled="last|latest|most recent|known",
)
