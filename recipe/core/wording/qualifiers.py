"""How a language negates, doubts, dates back, and speaks of relatives.

Cues are written folded and split into words and signs, so "r/o" is "r o". A slash separates templates, and in a
template "|" separates the choices for one word (a trailing "|" makes it optional). "^" is the start of the sentence,
"$" the end of a line, "#number" and "#year" stand for digits.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from recipe.core.wording import notation
from recipe.core.wording.notation import NEVER, Regex

NEGATED, UNCERTAIN, FAMILY, HISTORICAL = 1, 2, 4, 8
WORD, PHRASE, CLAUSE = range(3)  # a cue reaches the next word, the next comma, or the end of a list


class Cue(NamedTuple):
    sets: int = 0
    clears: int = 0
    reach: int = CLAUSE
    is_answer: bool = False  # counts only as the whole value of a label: "fever: no"
    is_vaccine: bool = False  # counts only for a disease: "flu vaccine", but not "MMR vaccine"


NOTHING = Cue()  # hides a shorter cue: "not only"
NEGATES = Cue(NEGATED)
NEGATES_PHRASE = Cue(NEGATED, reach=PHRASE)
NEGATES_WORD = Cue(NEGATED, reach=WORD)
ANSWERS_NO = Cue(NEGATED, reach=PHRASE, is_answer=True)
DENIES_PAST = Cue(NEGATED | HISTORICAL, reach=PHRASE)
DENIES_PAST_LIST = Cue(NEGATED | HISTORICAL)
DENIES_FAMILY = Cue(NEGATED | FAMILY | HISTORICAL)
DOUBTS = Cue(UNCERTAIN)
DOUBTS_PHRASE = Cue(UNCERTAIN, reach=PHRASE)
LEAVES_OPEN = Cue(UNCERTAIN, NEGATED)  # "cannot be excluded"
DOUBTS_WORD = Cue(UNCERTAIN, reach=WORD)
DOUBTS_AT_END = Cue(UNCERTAIN, reach=WORD, is_answer=True)  # "colonoscopy declined", but not "PSA declined to 2"
NAMES_VACCINE = Cue(UNCERTAIN, reach=PHRASE, is_vaccine=True)
LISTS_VACCINES = Cue(UNCERTAIN, is_vaccine=True)
DATES_BACK = Cue(HISTORICAL)
DATES_BACK_PHRASE = Cue(HISTORICAL, reach=PHRASE)
DATES_BACK_WORD = Cue(HISTORICAL, reach=WORD)
DATES_BACK_AT_END = Cue(HISTORICAL, reach=WORD, is_answer=True)
GIVES_TO_FAMILY = Cue(FAMILY | HISTORICAL)
ENDS_CLAUSE = Cue(clears=NEGATED | UNCERTAIN | FAMILY | HISTORICAL)
ENDS_DENIAL = Cue(clears=NEGATED | UNCERTAIN)
ENDS_PAST = Cue(clears=FAMILY | HISTORICAL)

Rows = tuple[tuple[Cue, str], ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Heads:
    """The words between a cue and a span that decide which noun the cue is about."""

    item_ends: frozenset[str] = frozenset()  # the cue starts afresh on what follows one of these
    links: frozenset[str] = frozenset()  # join a noun to its complement: "of"
    bare_links: frozenset[str] = frozenset()  # after an opaque noun, these need no article: "no tablets for gout"
    weak_links: frozenset[str] = frozenset()  # count only after an opaque noun: "no change in"
    source_links: frozenset[str] = frozenset()  # count after any noun, even a transparent one: "no symptoms from her"
    possessives: frozenset[str] = frozenset()  # with demonstratives
    articles: frozenset[str] = frozenset()  # the definite ones
    noun_opens: frozenset[str] = frozenset()  # what follows is a noun, and not a verb
    hedges: frozenset[str] = frozenset()  # what follows is not taken for granted: "suggestive of"
    effects: frozenset[str] = frozenset()  # verbs whose object exists, even when they are denied: "did not help"
    opaque: frozenset[str] = frozenset()  # nouns whose complement does: "no progression of"
    transparent: frozenset[str] = frozenset()  # nouns that pass the cue on: "no sign of"
    returns: frozenset[str] = frozenset()  # what has not come back is past history
    aside: Regex = NEVER  # from the cue to the span's first word, which is a circumstance: "pas de X à l'examen"
    searches: frozenset[str] = frozenset()  # tests, whose result is that of what they look for
    attaches: frozenset[str] = frozenset()  # bring a disease's own tests: "endocarditis with negative cultures"
    markers: frozenset[str] = frozenset()  # their result is a kind of the disease: "HER2"
    disease: Regex = NEVER  # the words of a span that can have markers
    preventable: Regex = NEVER  # the words of a span that a vaccine is against, and not the name of


class Person(NamedTuple):
    """A grammatical gender, in folded text.

    `has` has the group "past" for a past tense, and may have "latter" for a pronoun that cannot be the patient.
    """

    has: Regex  # a sentence that opens with the pronoun, and says what they have or had
    pronouns: frozenset[str]  # the first word of each
    relatives: frozenset[str]
    patient: Regex  # shows that the patient is of this gender


@dataclass(frozen=True, eq=False, kw_only=True)
class Kinship:
    """What gives a finding to a relative. In a clause, "@" stands for a date and "#" for the name of an event."""

    relatives: frozenset[str] = frozenset()
    bystander_before: Regex = NEVER
    bystander: Regex = NEVER  # from the relative on: one who reports or brings, or a word for the patient
    befalls: Regex = re.compile("")  # a clause about a relative must also say that something happened to them
    patient: Regex = NEVER
    owner_before: Regex = NEVER  # gives the event to a relative named after it: "en 1998 chez sa mère"
    named_after: Regex = NEVER  # from the span on, a relative who is all that is left of the item: "# - aunt"
    persons: tuple[Person, ...] = ()
    died: Regex = NEVER
    heading_words: frozenset[str] = frozenset()  # the search index judges the words that follow one of these


@dataclass(frozen=True, eq=False, kw_only=True)
class QualifierWording:
    forward: Rows = ()  # cues that qualify what follows; of two equal phrases the later row wins
    backward: Rows = ()
    kinship: Kinship = Kinship()
    heads: Heads = Heads()
    carried_out: Regex = NEVER  # in the tokens around the span: what was offered or suspected came true
    signed_list: Regex = NEVER  # a sentence, as written, in which a dash before a word means "no"
    signs: str = notation.NOTHING  # a pattern for the tokens that only this language has: "-ve"
    joins: frozenset[str] = frozenset()
    phrase_ends: frozenset[str] = frozenset()  # stop a cue that reaches the next comma, as a comma does
    plural_verbs: frozenset[str] = frozenset()  # let a cue reach back over a list: "fever and cough are absent"
    dangling: frozenset[str] = frozenset()  # a line that ends with one of these runs on
    opens_denial: Regex = NEVER  # a line that starts so, as written, does not carry on the one before
    tests: frozenset[str] = frozenset()  # a negative test was still done
    negative_stems: tuple[str, ...] = ()  # how the word for such a test's result starts
    affirmed: Regex = NEVER  # the span has its own positive value
    recent: Regex = NEVER  # the span is said to be recent, and so is not history
    denied_list: frozenset[str] = frozenset()  # with one of these, history after a comma is one more denied item
    new_subject: Regex = re.compile("[;$]")  # splits the folded sentence where a relative stops being its subject
    negation_opens: frozenset[str] = frozenset()  # "ne", which negates only with a closing word
    negation_closes: frozenset[str] = frozenset()
    negation_cancels: frozenset[str] = frozenset()  # come instead of a closing word: ne... "que"
