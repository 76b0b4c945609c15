"""The words that may stand around a measure's name and its values, in lower case and without accents."""

import re
import unicodedata
from functools import lru_cache

from recipe.text.quantities.finder import DATE_OR_TIME, MONTH


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


# A number straight after one of these is the size of a change.
CHANGES = _words("""rose risen rise rises rising increase increased increasing decrease decreased decreasing fell fallen
    drop dropped dropping up down improved improving worsened declined climbed jumped reduced gained lost
    augmente augmentee augmentation diminue diminuee diminution baisse chute chutee monte montee hausse""")
CONJUNCTIONS = _words("and et or ou with avec")
# These lead from one value of a measure to its next one.
SEQUELS = CONJUNCTIONS | _words("to a from then puis now versus vs contre was is at of de")
# Any other word between a name and a number means that the number is something else's.
LINKS = (
    CHANGES
    | SEQUELS
    | _words("""
    a an the his her their its it this that which s is are was were be been being has have had as at in on for of to per
    level levels value values result results reading count concentration measurement test serum plasma blood total poc
    measured measuring measures measure recorded noted found checked rechecked drawn done obtained taken reported
    documented showed shows showing revealed reveals came come back returned remains remained stayed went got ran
    running reached reaching peak peaked peaking spike spiked spikes spiking max maximum highest lowest nadir
    ranging ranged ranges varying between about around approx approximately roughly nearly almost near only just still
    again also very slightly mildly markedly significantly somewhat well high higher low lower elevated elevation
    raised normal abnormal stable unchanged good controlled borderline grade mild slight baseline trended trending
    today yesterday tonight currently current last latest most recent recently previously initially later earlier ago
    time morning evening night afternoon day week month year am pm admission arrival discharge presentation home
    by oral orally rectal rectally axillary tympanic temporal equal equals estimated
    started began developed onset persisted lasting h hh l ll fasting repeat here
    le la les un une d du des en au sa son qui se n est etait etaient sont ete etant avait taux valeur dosage chiffre
    chiffree chiffres mesure mesuree mesurant mesurait dose dosee evalue evaluee estime estimee retrouve retrouvee
    serique seriques plasmatique sanguine sanguin totale corporelle rectale axillaire revenu revenue reste restait
    restee passe passee passant atteint atteignant atteignait allant jusqu jusque environ ordre entre autour variant
    oscillant eleve elevee bas basse normale normaux correcte correct legerement tres toujours moderee effondree
    abaissee actuel actuelle actuellement initial initiale dernier derniere ce jour matin soir hier aujourd hui entree
    sortie controle base egal egale pic maximal maximale jeun respectivement respectively""")
)
# These restate the name ("fever, temp 102"), so they link only for a measure of their dimension.
_RESTATING = {
    "temperature": "t temp tmax temperature fever febrile",
    "length": "size sized taille diameter diametre greatest largest dimension dimensions plus grand axe",
    "mass": "weighing weighs pesant",
}
LINKS_BY_DIMENSION = {dimension: LINKS | _words(words) for dimension, words in _RESTATING.items()}
COMPARING = _words("less more greater fewer smaller larger below above under over exceeding no moins plus")
ABBREVIATIONS = _words("temp creat cr wt ht hb hgb t tmax gluc")
# A value may come before its name only after one of these; after another word it is that word's value.
OPENERS = _words("""a an the with and had has have having developed experienced ran running spiked of to for got
    reported reports up w un une avec et de""")

WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*")
_LIMIT_WORDS = r"goals?|targets?|objectifs?|cibles?|threshold|seuil|cut-?off"
# Before the name: it belongs to a longer name, a goal or a change.
OTHER_MEASURE = re.compile(
    rf"\b(?:{_LIMIT_WORDS}|clearance|clairance|ratio|rapport|urine|urinary|glycated|glycosylated|corpuscular|room"
    r"|storage|birth|ideal|molecular|perte|prise|gain|gained|loss|lost|perdu|pris|delta)"
    r"(?:\s(?:of|for|de|du|la|the|an?|body|h[ae]+moglobin)\b){0,3}\s?(?:[dl]['’])?\Z"
)
NAME_GOES_ON = re.compile(
    rf"\s?:|\s(?:{_LIMIT_WORDS}|loss|gain|drop|rise|increase|decrease|reduction|change|clearance|ratio)\b",
    re.IGNORECASE,
)
CHANGE_NOUN = re.compile(
    r"\b(?:increase|decrease|rise|drop|fall|change|reduction|augmentation|diminution|baisse|chute|hausse)"
    r"(?:\s(?:in|of|de|du|la|the|his|her)\b){1,2}\s?(?:[dl]['’])?\Z"
)
# Earlier in the clause: a limit that follows is an instruction.
INSTRUCTION = re.compile(
    rf"\b(?:{_LIMIT_WORDS}|if|si|call|return|keep|maintain|aim|should|prn|watch|notify"
    r"|maintenir|viser|en cas)\b[^.;]*\Z"
)
GOAL_AFTER = re.compile(rf" (?:is |as )?(?:the |a )?(?:{_LIMIT_WORDS})\b(?![ :]*(?:is |of )?[<>≤≥\d])", re.IGNORECASE)
DIFFERENCE_AFTER = re.compile(r"\s(?:more|less|higher|lower|above|below|heavier|lighter|de plus|de moins)\b(?! ?\d)")
COUNTED = re.compile(
    r"[ -]?(?:times?|x(?! ?\d)|fois|episodes?|épisodes?|doses?|tablets?|comprimés?|nights?"
    r"|reprises|y/o|y\.o|[DS]{2})\b",
    re.IGNORECASE,
)
# Blanked before reading: reference ranges and goals in brackets, and numbers that say when.
ASIDE = re.compile(
    rf"[(\[]\s?(?:{_LIMIT_WORDS}|n|nl|vn|vr|norm\w*|r[eé]f\w*|range|valeurs?)\b[^()\[\]]{{0,50}}[)\]]"
    r"|\b(?:at|above|below|over) (?:goal|target)(?=,| at | \()"
    r"|\b(?:day|jour|pod|age|j) ?#?\d{1,2}\b(?![.,]\d)",
    re.IGNORECASE,
)
WHEN = re.compile(rf"{DATE_OR_TIME}|\b{MONTH}(?:\.? \d\d?(?:st|nd|rd|th)?\b)?|\b(?:19|20)\d\d\b|\b\d\d?/\d\d?\b", re.I)


@lru_cache(maxsize=8192)
def plain(word: str) -> str:
    """The word in lower case, without accents."""
    return unicodedata.normalize("NFKD", word.lower()).encode("ascii", "ignore").decode() or word
