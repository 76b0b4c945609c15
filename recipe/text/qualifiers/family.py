"""Whether a clause is about a relative, and whether a place stands under a history heading."""

import re

from recipe.core.wording.notation import Regex
from recipe.core.wording.qualifiers import FAMILY, Kinship
from recipe.text.fold import plain
from recipe.text.qualifiers.cues import Cues
from recipe.text.qualifiers.tokens import SPAN
from recipe.text.sentences import sentence_around
from recipe.text.words import WORD

HEADING_REACH = 500  # characters
_DIGIT = re.compile(r"\d")
_LABEL = re.compile(r"\W*([^:\d]{2,50}):")


def kin_flags(folded: str, tokens: list[str], before: str, cues: Cues) -> int:
    """`FAMILY` if the folded sentence gives its span to a relative. `before` is the text that leads up to the span."""
    wording = cues.wording
    if wording.kinship.relatives.isdisjoint(tokens):
        return 0
    clause = next(clause for clause in wording.new_subject.split(folded) if SPAN in clause)
    return FAMILY if relative_is_subject(clause, clause.index(SPAN), wording.kinship) else 0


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


def under_family_heading(window: str, kinship: Kinship, language: str) -> bool:
    """A heading covers the rest of its sentence or, when alone on its line, the lines directly under it."""
    if not any(map(window.__contains__, kinship.heading_hints)):
        return False
    sentence = plain(window[sentence_around(window, len(window), len(window), language)[0] :])
    if heading := kinship.heading.match(sentence):
        rest = sentence[heading.end() :]
        return not (kinship.nothing_to_report.match(rest) or kinship.patient.search(rest))
    distance = lines_under(kinship.heading, window, kinship)
    if distance is None:
        return False
    last_line = plain(window.rpartition("\n")[2].strip())
    return distance == 1 or not last_line[:1].isalpha() or not kinship.relatives.isdisjoint(WORD.findall(last_line))


def lines_under(heading: Regex, window: str, kinship: Kinship) -> int | None:
    """How far the end of `window` is under a heading that is alone on its line, if its section is still open."""
    after_a_gap = False
    for distance, line in enumerate(reversed(window.split("\n"))):
        folded = plain(line.strip())
        if title := heading.match(folded):
            return None if WORD.search(folded, title.end()) else distance
        if distance and not folded:
            after_a_gap = True
        elif after_a_gap or _closes_section(folded, kinship) or (distance and _is_title(line, window)):
            return None
    return None


def _is_title(line: str, window: str) -> bool:
    """Capitals mark a title, except in a list, an acronym or a note that is all in capitals."""
    line = line.strip()
    return line.isupper() and line[0].isalpha() and len(line) > 4 and not _DIGIT.search(line) and not window.isupper()


def _closes_section(line: str, kinship: Kinship) -> bool:
    label = _LABEL.match(line)
    if label and kinship.relatives.isdisjoint(WORD.findall(label[1])):
        return True
    return bool(
        kinship.other_heading.fullmatch(line) or kinship.nothing_to_report.match(line) or kinship.patient.search(line)
    )
