"""English dates."""

import re

from recipe.core.wording.dates import DateWording, Shift
from recipe.core.wording.notation import any_of, table, words

_MONTHS = """january|janurary|janaury|jan february|febuary|feburary|febr|feb march|mar april|apr may june|jun july|jul
    august|aug september|sept|sep october|oct november|nov december|dec"""
_CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_TENS = "thirty|thirtieth forty fifty sixty seventy eighty ninety"
_NUMBERS = table(
    *((word, number) for listing in (_CARDINALS, _ORDINALS) for number, word in enumerate(listing.split(), 1)),
    *((word, 10 * number) for number, word in enumerate(_TENS.split(), 3)),
    *(("a|an", 1), ("hundred", 100), ("thousand", 1000)),
)
_NUMBER = any_of(_NUMBERS.keys() - words(f"a an {_ORDINALS}")) + r"\b"
_WEEKDAYS = list(enumerate(["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]))
_SHORT_WEEKDAYS = list(enumerate(["mon", "tue|tues", "wed|weds", "thu|thur|thurs", "fri"]))
_ONE_TO_NINE = any_of(_CARDINALS.split()[:9]) + r"\b"
_ROUGHLY = "about|approximately|approx|around|roughly|another|"
_LABORATORY = """potassium k sodium calcium magnesium phosphate creatinine cr creat urea bun hemoglobin haemoglobin hgb
    hb hct wbc anc inr crp esr psa cea tsh lactate albumin bilirubin bicarbonate egfr ferritin troponin glucose bmi"""
_DAY_PART = "day|morning|afternoon|evening|night|am|pm|eve"
_PLAN = """scheduled rescheduled schedule planned plan plans planning booked will shall upcoming pending postponed
    cancelled canceled anticipated tentatively rtc"""

DATES = DateWording(
    months=table(*((names, number) for number, names in enumerate(_MONTHS.split(), 1))),
    month_comes_first=True,
    doubtful_months=words("may march mar jan dec sep oct aug"),
    verb_months=words("may march"),
    acronym_months=words("MAR"),
    before_people=words("to and"),
    before_month="(?: day)? of",
    before_day="the ",
    before_year="of|comma",
    before_far_year="(?:(?:that|this|it) was )?(?:back )?in(?: the year(?: of)?)?|of(?: the year)?|year",
    after_year="(?:on|in)(?: the(?: month of)?)?",
    dictated_day=rf"(?:twenty|thirty)[ -]{_ONE_TO_NINE}(?! thousand)|{any_of(words(f'{_CARDINALS} thirty'))}\b",
    weekdays={name: day for day, name in _WEEKDAYS} | table(*((names, day) for day, names in _SHORT_WEEKDAYS)),
    ranks=table(
        ("first|1st", 1), ("second|2nd", 2), ("third|3rd", 3), ("fourth|4th", 4), ("fifth|5th", 5), ("last|final", -1)
    ),
    of_period="(?:day )?(?:of|in)(?: the(?: month of)?)?",
    before_weekday="on",
    recurs=re.compile(
        r"\b(?:(?:each|every(?: other)?|per|(?:once|twice|times) a) (?:week|month)|(?:bi)?weekly|monthly)\b"
        r"|day (?:mornings|afternoons|evenings|nights)\b"
    ),
    counts_from={"from": 1, "ago": -1},
    day_articles=words("on"),
    numbers=_NUMBERS,
    lone_numbers=words("a an"),
    ordinal_ending="st|nd|rd|th",
    year_starts=("two thousand", "nineteen", "twenty"),
    centuries=words("nineteen twenty"),
    day_number=rf"\d\d?(?: ?(?:st|nd|rd|th)\b)?|(?:(?:twenty|thirty)[ -])?{any_of(words(f'{_ORDINALS} thirtieth'))}\b",
    spelled_year=rf"(?:two[ -]thousand\b|(?:nineteen|twenty)(?=[ -](?:oh |(?!{_ONE_TO_NINE}){_NUMBER})))"
    rf"(?:[ -](?:and |oh )?{_NUMBER}){{0,3}}",
    month_side=table(("last|past", Shift("note", -1)), ("next|coming", Shift("note", 1)))
    | table(("following", Shift("previous", 1))),
    lone_day=re.compile(
        r"the (?P<day>\d\d?(?:st|nd|rd|th))"
        r"(?:(?<=on the ...)|(?<=on the ....)|(?<=of the ....)|(?<=by the ....)|(?<=day the ....)|(?<=til the ....))"
        r"(?=[,.;)]|\s*\Z| (?:he|she|i|the|pt|patient|at|with|for|when|it|my|his|her|was|had|and (?!\d))\b)"
    ),
    link=r"(?:-|,|&|/|->|,? ?(?:to|and|or|through|thru|until|till)(?: (?:on|the))?)",
    year_link="to",
    list_openers=words("from between the"),
    weekday_filler="the|on|morning|afternoon|evening|night|am|pm",
    cues=table(
        ("on|dated|date|dob|dos|lmp|edd|monday|tuesday|wednesday|thursday|friday|saturday|sunday", "day"),
        ("morning|evening|night|afternoon|am|pm|as of", "day"),
        ("on approx|approximately|about|around", "day"),
        ("or about|around", "day"),
        ("in|early|late|mid|during|year|summer|winter|spring|fall|autumn|circa", "period"),
        ("summer|winter|spring|fall|autumn|end|beginning|middle|month|year of", "period"),
        ("in approx|approximately|about|around", "period"),
        ("since|until|till|through|thru|before|after|starting|beginning", "either"),
        ("from|of|to|by|between|and|for|around", "weak"),
        ("at|time", "time"),
        ("at approx|approximately|about|around", "time"),
    ),
    dotted_cues=("approx.",),
    measures=words(
        """bp pressure pressures pain score scores scored scale rated rates rating acuity vision va od os ou mmse moca
        gcs apgar apgars gleason strength power motor murmur grade pulses reflexes dtrs nodes node cores ratio dilution
        titer titre dose dosage insulin humalog novolog lot lots version v ver no num number ref id mrn acct account
        accession code cpt icd ndc tel phone fax pager ext extension room suite box zip weight wt weighed weighing
        platelets platelet plt wbc anc count cpk ck ldh bnp ferritin lipase amylase dimer ast alt hcg afp cea psa cd
        troponin level levels output intake ebl hgb hb ph inr glucose cycle stage page epinephrine risk incidence
        vicodin percocet norco lortab vytorin advair lotrel hyzaar sinemet ortho model serial size cpap bipap peep
        vent lytes dermatomes"""
    ),
    numbered=table(
        ("type|grade|gr|stage|class|phase|category|level|ecog|ps|nyha|asa|ckd|figo|clavien|killip|rankin|mrs", 5),
        ("birads|rads|pirads|dose|line|gravida|para|hsv|cov|brca|nf", 6),
        ("cycle|course|round|session|gleason|apgar|apgars|vas", 12),
        ("covid|trisomy|hpv|pcv|ppsv|prevnar|score|gcs|mmse|moca|nihss|phq|gad|meld|fraction|day|week|pod", 31),
        ("number|age|aged", 31),
        ("bed|room|ward|floor|bay|unit|lead|port|node|segment|zone|station|site|arm|group|step|visit", 0),
        ("|".join(_LABORATORY.split()), 31),
    ),
    which_one=words(f"last next final latest recent previous same this that st nd rd th {_ORDINALS}"),
    units=words(
        """mg g gm gms gram grams kg ug mcg ng pg ml dl l cc ccs iu u unit units mmol meq mm cm m mmhg gy cgy kcal cal
        calorie calories ada drops tab tabs tablet tablets pills tsp teaspoon cup oz lb lbs pounds inch inches feet
        ft dose doses copies cells h hr hrs hour hours min mins minutes ms day days week weeks wks month months year
        years yrs yo times dollars nodes lymph cores biopsies patients cases people points pain strength murmur systolic
        diastolic holosystolic scale ns normal pack packs ppd bottles cultures st nd rd th street avenue ave liters
        syrup recall qd bid tid"""
    ),
    dose_units=words("mg ui units"),
    clock_words=words("am pm"),
    countables=words("pain biopsies dose doses normal cultures lymph patients strength day st"),
    codes=words("lot version v ver no number ref id mrn acct accession code ndc tel fax model serial"),
    triples=words("apgar apgars insulin humalog novolog"),
    of=words("of"),
    odds=frozenset({"1 in", "one in"}),
    plural_endings=("s",),
    not_plurals=words("was is has as shows reveals plus his this status states adds"),
    births=words("born birth dob birthdate"),
    phrases=table(
        ("today|tonight|tonite", Shift("note", 0)),
        ("this morning|afternoon|evening|am|pm", Shift("note", 0)),
        ("yesterday|yest|yday|ystd|yesturday|yesteday", Shift("note", -1)),
        ("last night|evening|nite|noc|pm|eve", Shift("note", -1)),
        ("the| day before yesterday|yest|yday", Shift("note", -2)),
        ("a fortnight ago", Shift("note", -14)),
        ("the| night|evening before last", Shift("note", -2)),
        ("in a fortnight", Shift("note", 14)),
        ("tomorrow|tmrw|tmrrw|tmw|tomorow|tommorow|tommorrow|tomoz", Shift("note", 1)),
        ("this week|wk", Shift("note", 0, "calendar week")),
        ("the| week before last", Shift("note", -2, "calendar week")),
        ("the| week after next", Shift("note", 2, "calendar week")),
        ("the| month before last", Shift("note", -2, "month")),
        ("the| month after next", Shift("note", 2, "month")),
        ("the| year before last", Shift("note", -2, "year")),
        ("last yr", Shift("note", -1, "year")),
        ("the| day after tomorrow", Shift("note", 2)),
        ("last week|wk", Shift("note", -1, "calendar week")),
        ("next week|wk", Shift("note", 1, "calendar week")),
        *(
            (f"{word} {unit}", Shift("note", amount, unit))
            for amount, word in enumerate(["last", "this", "next"], -1)
            for unit in ("month", "year")
        ),
        (f"the| next|following {_DAY_PART}", Shift("previous", 1)),
        (f"the| previous|preceding|prior {_DAY_PART}", Shift("previous", -1)),
        ("the day|morning|night|evening after|following|post", Shift("event", 1)),
        ("the day|night|evening before|prior", Shift("event", -1)),
        (f"that|the|this| same {_DAY_PART}|date", Shift("previous", 0)),
        (f"that {_DAY_PART}", Shift("previous", 0)),
        (f"later in the {_DAY_PART}", Shift("previous", 0)),
        *(
            (f"{template} {unit}", Shift("previous", amount, unit))
            for template, amount in (("the previous", -1), ("that|the same", 0), ("that", 0), ("the following|next", 1))
            for unit in ("month", "year")
        ),
        ("the following|next|previous week", Shift("previous", None)),
        ("the|his|her|their|my last night|evening|week|wk|month|year", None),
        ("same day surgery|admission|appointment", None),
        *((name, Shift("context", 0, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"this {name}", Shift("note", 0, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"{name} before last", Shift("note", -1, "weekday", day, days=-7)) for day, name in _WEEKDAYS),
        *((f"{name} after next", Shift("note", 1, "weekday", day, days=7)) for day, name in _WEEKDAYS),
        *((f"last {names}", Shift("note", -1, "weekday", day)) for day, names in _SHORT_WEEKDAYS),
        *((f"next {names}", Shift("note", 1, "weekday", day)) for day, names in _SHORT_WEEKDAYS),
        *((f"this| last|past {name}", Shift("note", -1, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"this| next|coming {name}", Shift("note", 1, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"the following|next {name}", Shift("previous", 1, "weekday", day)) for day, name in _WEEKDAYS),
        *((f"the previous {name}", Shift("previous", -1, "weekday", day)) for day, name in _WEEKDAYS),
    ),
    time_units=table(
        ("h|hr|hrs|hour|hours", "hour"),
        ("d|day|days|night|nights", "day"),
        ("wk|wks|week|weeks", "week"),
        ("mo|mos|month|months", "month"),
        ("yr|yrs|year|years", "year"),
    ),
    count_before=table((f"in {_ROUGHLY}", Shift("note", 1))),
    count_after=table(
        ("ago", Shift("note", -1)),
        ("hence", Shift("note", 1)),
        ("from now|today", Shift("note", 1)),
        ("later|afterward|afterwards|thereafter", Shift("previous", 1)),
        ("after that|this", Shift("previous", 1)),
        ("earlier|previously", Shift("previous", -1)),
        ("after|post|following|p", Shift("event", 1)),
        ("postop|postoperatively|postoperative", Shift("event", 1, event=("operation",))),
        ("s p", Shift("event", 1)),
        ("status post", Shift("event", 1)),
        ("before|prior", Shift("event", -1)),
        ("prior to", Shift("event", -1)),
    ),
    after_comma="post",
    count_goes_on=" of ",
    part_joint=r"and|&|\+",
    halves=("and a half", "and one half"),
    unit_fractions={"7": "day", "52": "week", "12": "month"},
    age_endings=("-old",),
    duration=re.compile(
        r"\b(?:for|x|within|w/in|lasted|lasting|than|over|least|every|first|aged?|up to|of|half|(?:years?|months?"
        r"|weeks?) and|\w+ (?:to|or))"
        r"(?: (?:about|approx\.?|approximately))?\s*\Z"
    ),
    habit=re.compile(
        r"\b(?:every(?: other)?|each|alternate|first|second|third|fourth|over|within|a|of a"
        r"|(?:mon|tues|wednes|thurs|fri|satur)day ?(?:,|,? ?and|-|/|through|to))\s*\Z"
    ),
    narrated=re.compile(
        r"\b(?:(?!scheduled|planned|advised|recommended|need)\w{2,}ed|was|were|had|has|times?|twice|once|lost"
        r"|gone|went)\b"
        r"|\bw/\Z"
    ),
    day_count=re.compile(
        r"(?:(?:pod|post.?op(?:erative)? day)|(?:day|d)(?= ?\+))"
        r" ?(?:#|no\.|number)? ?(?P<sign>\+?) ?(?P<count>\d{1,3}|[a-z]{3,8})\b(?![./]\d)"
    ),
    day_count_words=("pod", "postop day", "post op day", "postoperative day", "post operative day", "day", "d"),
    after_ordinals=("post",),
    evenings=words("evening night"),
    event_link=re.compile(r" (?:of|as|after|following|to)\b"),
    beside=re.compile(r"[ ,;:(\n-]*(?:(?:which|this) (?:is|was) |i\.e\.,? |on |approx\w*\.? |about )?"),
    event_then_date=re.compile(r",?(?:[ -][\w#']+){0,5} ?[,(] ?(?:on )?(?:\w+day,? )?| (?:on )?"),
    event_ends=words("and or but then with for on in at by when which there it"),
    small_words=words(
        """the a an his her their my this that of to he she i pt patient was had been being getting receiving having
        received got first second third last st nd rd th"""
    ),
    same_events=(
        re.compile(r"\b(?:surg|operat|op\b|procedure|resect|excis|transplant|repair|cabg|\w+(?:tomy|plasty))"),
        re.compile(
            r"\b(?:(?:re)?vac+in|vax|vacc?\b|shots?\b|inject|immuni[sz]|imms?\b|in+oculat|booster|administ|doses?\b)"
        ),
        re.compile(r"\b(?:admi[st]|hospitali[sz])"),
        re.compile(r"\b(?:birth|born|deliver)"),
        re.compile(r"\b(?:chemo|cycle)"),
        re.compile(r"\b(?:biops|bx)"),
        re.compile(r"\b(?:death|died|expired)"),
    ),
    not_the_event=re.compile(
        r"\b(?:(?:after|post|before|following|since|prior to|site of|from)[ -]*(?:(?:the|his|her|an?) )?\w+|\w+ site)"
    ),
    clause_break=re.compile(r"[,;()]| - |\b(?:and|then|but|while|whereas|because|when)\b"),
    plan_words=words(f"{_PLAN} due next be undergo return appointment appt have follow"),
    planned=re.compile(
        rf"\b(?:{any_of(words(_PLAN))}|due(?! to)|next (?!{_DAY_PART})\w+"
        r"|(?:is|are|going) to (?:be|have|undergo)|to be (?:done|performed|seen)|to (?:return|undergo|follow)"
        r"|has an? (?:\w+ )?(?:appointment|appt))\b"
    ),
    planned_after=re.compile(r"^ (?:is |was |has been )?(?:scheduled|planned|booked|cancell?ed|postponed)\b"),
    future=re.compile(r"^(?:\S+ ){0,2}will (?:have|undergo|receive|start)\b"),
    done=re.compile(
        r"\b(?:(?:as|than) (?:\w+ )?(?:planned|scheduled|anticipated)"
        r"|(?:underwent|received|had|got|given|(?<!due )for) (?:an?|his|her|the|their) (?:\w+ )?(?:planned"
        r"|scheduled|next \w+)"
        r"|(?<!be )(?<!not )(?:performed|done|completed|given|seen|drawn|obtained|sent|started)"
        r"|underwent|received|showed|revealed|results?|since|after|following|s/p|(?:of|from|dated)(?=\s*\Z))\b"
    ),
    past_tense=re.compile(
        r"\b(?:was|were|had|did|underwent|began|became|went|came|got|took|fell|felt|gave|saw|found|ran|woke|lost|broke"
        r"|(?<!is )(?<!are )(?<!be )(?<!being )(?<!been )(?<!has )(?<!have )(?:received|developed|presented|started"
        r"|showed|revealed|required|suffered|experienced|completed|stopped|occurred|noticed|returned|tolerated|failed"
        r"|relapsed|progressed|recurred|responded|improved|worsened|resolved|switched|admitted|treated|diagnosed"
        r"|confirmed|demonstrated|sustained|finished|followed by|complicated by|seen|called|happened|slipped))\b"
    ),
    undated=re.compile(r"\b(?:in|next|tomorrow|later|which|who)\b"),
)
