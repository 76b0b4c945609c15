"""Whether the "he" or "she" that opens a sentence is a relative from the sentence before."""

from recipe.core.wording.qualifiers import FAMILY, UNCERTAIN, Person
from recipe.text.fold import plain
from recipe.text.qualifiers.cues import Cues
from recipe.text.sentences import sentence_around
from recipe.text.words import WORD, plain_words

_SENTENCES_BACK = 3


def pronoun_flags(folded: str, first_word: str, before: str, cues: Cues) -> int:
    """`FAMILY` if the sentence's pronoun stands for a relative, and `UNCERTAIN` if it may as well be the patient."""
    kinship = cues.wording.kinship
    person = cues.persons.get(first_word)
    statement = person.has.match(folded) if person else None
    if not person or not statement or kinship.patient.search(folded):
        return 0
    if person.relatives.isdisjoint(plain_words(before)):
        return 0
    start = sentence_around(before, len(before), len(before), cues.language)[0]
    previous = _sentence_with_subject(before, start, person, cues.language)
    relative = next((word for word in WORD.finditer(previous) if word[0] in person.relatives), None)
    if not relative:
        return 0
    earlier = plain(before[:start])
    may_be_patient = bool(person.patient.search(earlier))
    is_other_gender = any(_is_the_patients(other, earlier) for other in kinship.persons if other is not person)
    if statement.groupdict().get("latter") or (is_other_gender and not may_be_patient):
        return FAMILY
    if kinship.bystander_before.search(previous, 0, relative.start()):
        return 0
    if kinship.died.search(previous, relative.end()):
        return FAMILY if statement["past"] else 0
    if kinship.bystander.match(previous, relative.start()) or kinship.patient.search(previous):
        return 0
    if kinship.befalls.search(previous):  # the relative's illness is told, and the note may be back to the patient
        return 0 if may_be_patient else UNCERTAIN
    return UNCERTAIN if may_be_patient else FAMILY


def _is_the_patients(gender: Person, earlier: str) -> bool:
    """Whether the text shows the patient's gender. Once a mother is named, "her" may be hers."""
    return bool(gender.patient.search(earlier)) and gender.relatives.isdisjoint(WORD.findall(earlier))


def _sentence_with_subject(before: str, start: int, person: Person, language: str) -> str:
    """The last sentence of the paragraph, before `start`, that does not open with the pronoun, folded."""
    for _ in range(_SENTENCES_BACK):
        end = len(before[:start].rstrip()) - 1
        if end < 1 or before.count("\n", end, start) > 1:
            break
        start = sentence_around(before, end, end, language)[0]
        sentence = plain(before[start:end])
        if person.pronouns.isdisjoint(plain_words(sentence)[:1]):
            return sentence
    return ""
