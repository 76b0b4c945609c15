"""Whether a clause is about a relative."""

from recipe.core.wording.qualifiers import FAMILY, Kinship
from recipe.text.qualifiers.cues import Cues
from recipe.text.qualifiers.pronouns import pronoun_flags
from recipe.text.qualifiers.tokens import SPAN
from recipe.text.words import WORD


def kin_flags(folded: str, tokens: list[str], before: str, cues: Cues) -> int:
    """`FAMILY` if the folded sentence gives its span to a relative, and `UNCERTAIN` if its pronoun may be either's.

    `before` is the text that leads up to the span.
    """
    wording = cues.wording
    kinship = wording.kinship
    if kinship.relatives.isdisjoint(tokens):
        return pronoun_flags(folded, tokens[1], before, cues)
    if kinship.named_after.match(folded, folded.index(SPAN)):
        return FAMILY
    clause = next(clause for clause in wording.new_subject.split(folded) if SPAN in clause)
    return FAMILY if relative_is_subject(clause, clause.index(SPAN), kinship) else 0


def relative_is_subject(clause: str, place: int, kinship: Kinship) -> bool:
    """Whether the folded `clause` gives what stands at `place` to a relative."""
    for word in WORD.finditer(clause):
        if word[0] not in kinship.relatives:
            continue
        if kinship.owner_before.search(clause, 0, word.start()):
            return True
        if word.start() > place:
            return False
        is_bystander = kinship.bystander_before.search(clause, 0, word.start()) or kinship.bystander.match(
            clause, word.start()
        )
        if not is_bystander and not kinship.patient.search(clause, word.end()) and kinship.befalls.search(clause):
            return True
    return False
