"""English forms, lists and headings."""

import re

from recipe.core.wording.layout import AnswerWording, LayoutWording
from recipe.core.wording.notation import words

_ASSESSED = """assessed|assessable|evaluated|evaluable|recorded|documented|specified|stated|asked|answered|known\
|available|applicable|determined|tested|checked|examined|obtained|provided|entered|completed|collected|addressed\
|screened|sure|certain|disclosed|discussed|ascertained|established|filled|indicated"""

_ANSWERS = AnswerWording(
    yes="""yes, y, true, present, positive, pos, yeah, yep, confirmed, endorsed, endorses, sometimes, often, always,
        occasionally, frequently, daily, several|most|some days, nearly|almost| every day|night,
        more than half the days, a little|lot, quite a bit, very much, most|some|all of the time, i do|have|am|did""",
    no="""no, n, false, none, nil, never, nope, nah, negative, neg, absent, denied, denies, nothing, zero, ruled out,
        excluded, not at all, not ever|once|really|present|identified|seen|detected|found|observed|noted|elicited,
        not currently|now|anymore, not any more, not at present, not at this time, no longer, none at all,
        none of the time, at no time, no never|none|sir|maam|doctor, not that i know|recall|remember of|,
        not that i am|m aware of|, not to my knowledge, definitely|absolutely|certainly not,
        none known|reported|noted|seen|identified|documented|detected|found|observed|recorded|currently,
        no known|prior|past|personal| history|hx, no evidence, never used|smoked|had|diagnosed,
        never had it|one|any|that|them, patient|pt|he|she denies|denied, denies any|all|use|history,
        no| i do|have|am|did|was not|never, no| i don|haven|didn|wasn t, no| i never have|did,
        he|she|patient|pt says|said|answers|answered|replies|states|reports no, no use|consumption,
        no| he|she does|has|is|did not, no| he|she doesn|hasn|isn|didn t""",
    unknown=f"""unknown, unk, unsure, uncertain, unclear, undetermined, indeterminate, unspecified, unanswered, maybe,
        unassessed, unavailable, unobtainable, undocumented, missing, blank, left blank, null, pending, deferred, tbd,
        tbc, n a, na, nk, n k, nd, n d, dk, not yet| {_ASSESSED}, not done|performed|reported, not on file,
        not filled in|out, no answer|response|data|information|entry|record given|available|recorded|,
        cannot|unable to| be| assess|assessed|determine|determined|evaluate|evaluated|obtain|answer|recall|say,
        can|could not be assessed|determined|evaluated, i|patient| do|does not know|recall|remember,
        i|patient| don|doesn|can t know|recall|remember, i am|m not sure,
        declined|declines|refused to answer|say,
        prefer|prefers not to say|answer, to be determined|confirmed|assessed|completed, status unknown, skipped""",
    goes_on="i |per |according to |by (?:the )?(?:patient|history|report)|today|currently"
    "|at (?:present|this time)|ever",
    gives_reason="(?:on|in|at|due|because|as|by|from|during|owing|for this|yet)\\b",
    speaker="a|ans|answer|response|reply|patient|pt|p|result",
    prompt=re.compile(
        r"[(\[]? ?\b(?:y|yes) ?(?:/|or|-) ?(?:n|no)\b(?: ?/ ?[\w/]+)? ?[)\]]?|\([01] ?= ?(?:no|yes)[^()]{0,20}\)"
        r"|\{[^{}]{1,40}:\d+\}",  # a template's list that was left unfilled
        re.IGNORECASE,
    ),
    question=re.compile(
        r"\W*(?:(?:q\w*|doctor|dr|nurse)? ?\d*[:.)] ?)?(?:(?:in|over|during) the [^,?]{1,30}, )?"
        r"(?:do|does|did|have|has|had|is|are|was|were|any|ever|how often|(?:\w+ )?history of)\b"
    ),
    aspects=words(
        """type stage grade size site date onset duration cause etiology aetiology origin control controlled severity
        complication complications treatment treatments medication medications meds therapy plan assessment details
        response progression recurrence changes change improved improving better worse resolved location laterality
        margins histology focality goal goals course comment comments"""
    ),
    neutral=words(
        """history hx status present presence known diagnosed diagnosis current currently active use user abuse ever
        past prior previous personal mellitus disease infection symptoms today reported flag exposure
        in the last year years month months week weeks recent"""
    ),
    answer_titles=words("answer response present presence status result reported value"),
)

_WATCHED = "(?:signs?|symptoms?|things|reasons|what|problems|effects)"
_SEEK_CARE = (
    r"(?:call|phone|ring|dial|contact|notify|tell|inform|alert|see|seek|get|go|come|return|report|present|proceed"
    r"|attend|visit|watch|look|monitor|stop|be (?:alert|aware))"
)

LAYOUT = LayoutWording(
    answers=_ANSWERS,
    family_heading=r"(?:(?:pertinent|relevant|significant|past) )?"
    r"(?:(?:family|familial|fam\.?) ?(?:[a-z]+ )?(?:history|hx|h/o)(?: of(?: [a-z]+){0,2}| includes| is [a-z]+ for)?"
    r"|fm?hx?|f/h|pfh|(?:conditions|diseases|illnesses) (?:that run )?in the family)",
    past_heading=r"(?:(?:past|prior|previous) (?:[\w/&]+ ){0,3}|(?:medical|surgical) )(?:history|hx)(?: of| includes)?"
    r"|p[ms]hx?(?: ?/ ?p[ms]hx?)?|(?:past|prior|previous|resolved) (?:surgeries|operations|illnesses|problems)",
    doubt_heading=r"differentials?(?: diagnos[ie]s)?(?: includes?)?|ddx?|d/d|(?:to )?rule out|r/o|to exclude"
    r"|(?:possible|potential|suspected|alternative) (?:[a-z]+ )?(?:diagnos[ie]s|causes|etiologies|complications|risks"
    r"|effects|reactions)|(?:common|rare|serious|expected|likely|less common) (?:side|adverse) effects"
    r"|(?:side effects|risks|complications)(?: [a-z]+){0,5} (?:discussed|explained|reviewed|include|includes)"
    r"|risks(?: of(?: [a-z]+){1,3})?|warning (?:signs|symptoms)|(?:return|er|ed) precautions|safety.net(?:ting)?"
    rf"|{_WATCHED} to (?:watch|look|report|return|call|seek|come)(?: [a-z]+){{0,4}}"
    r"|when to (?:call|seek|return|get|go|come)(?: [a-z0-9]+){0,5}|(?:ex|in)clusion criteria|diagnostic considerations",
    denial_heading=r"(?:(?:pertinent|relevant|significant|important) )?negatives|negative (?:findings|symptoms|for)"
    r"|(?:(?:symptoms|signs|findings|conditions|diagnoses) )?(?:denied|absent|ruled out|excluded"
    r"|not (?:present|seen|found|identified|observed|reported))|(?:patient |pt )?denies",
    family_subject=re.compile(r"(?:family (?:medical )?(?:history|hx)|fhx?)\b(?! ?(?:and|/|&))"),
    family_hints=("fam", "Fam", "FAM", "FH", "fh", "Fh", "FMH", "F/H"),
    title_words=words(
        """history exam examination assessment plan impression medications meds results labs allergies problems
        diagnosis diagnoses issues findings summary today complaint complaints concerns review course vitals
        recommendations instructions conditions visit positives presentation orders"""
    ),
    warning=re.compile(
        r"^(?:the |our |main |key |study )*(?:(?:ex|in)clusion criteria|differential|possible (?:diagnoses|causes))\b|"
        rf"(?:^|\b(?:please|to|should|must|or|and) ){_SEEK_CARE}\b"
        r".*\b(?:if|for|with|about|when|should|case of|event of)\b"
        r"|\bif (?:you|your|any|he|she|they|the patient)\b|\b(?:may|can|could|might) (?:[a-z]+ )?(?:include|cause|occur"
        r"|experience|have|get|develop|notice|lead)|\b(?:risks?|differentials?)\b(?! factor).*\b(?:includ|such as)"
        r"|\b(?:warned|counsell?ed|cautioned|informed|educated)\b.*\b(?:about|on|of|regarding|following)\b"
    ),
    denial=re.compile(
        r"^(?:not (?:seen|present|found|identified|observed|noted|reported)|absent|denied) (?:on|in|at|by|today)\b|"
        r"\b(?:none|neither) of (?:the following|these|the below)\b"
        r"|\b(?:not|never|n't) (?:[a-z]+ )?(?:have|had|report|show|experienced?|include|reveal)"
        r"(?: any)?(?: of)?(?: the following| these)?$|\b(?:following|these)\b.*\b(?:absent|denied|negative|excluded)$"
    ),
    pointer=re.compile(r"\b(?:following|these|below|as follows)\b"),
    open_ends=words(
        """of for no not without any denies denied deny denying with to out if about on include includes including
        included as have has had show shows reveal demonstrate notice develop develops experience experiences report
        consider considering exclude suspect suspected possible represent be negative evidence signs symptoms"""
    ),
    new_statement=re.compile(
        r"(?:reports|endorses|admits|has|had|does|positive|present|but|however|started|continues?|takes|diagnosed)\b"
    ),
    about_patient=re.compile(
        r"(?:he|she|(?:the )?(?:patient|pt)|mrs?|complains|c/o|presents|presented|currently|now|today|admitted)\b(?!'s)"
    ),
    turn=re.compile(r"\b(?:but|however|although|except|positive for|positives|reports|endorses|admits)\b"),
    nothing_to_report=re.compile(
        r"\W*(?:is )?(?:none|no\b|nil\b|non.?contrib|negative|unremarkable|not (?:significant|relevant|contrib))"
        r"(?!.*\b(?:except|other than|aside from|apart from|besides|but for|save for)\b)"
    ),
    the_family=words("family relative relatives"),
    family_words=words("family familial maternal paternal generation generations hereditary relation relationship"),
    around_relatives=words(
        """maternal paternal mat pat great half step older younger elder eldest twin first second degree both one two
        three and s side his her my at age aged deceased alive living x biological identical"""
    ),
    oneself=words("self patient you me myself personal"),
)
