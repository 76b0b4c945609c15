"""Whether a clause is about a relative, and whether a place stands under a history heading."""

import re
from dataclasses import dataclass

from recipe.text.fold import plain
from recipe.text.sentences import sentence_around

HEADING_REACH = 500  # characters
_WORD = re.compile("[a-z]+")
_DIGIT = re.compile(r"\d")
_LABEL = re.compile(r"\W*([^:\d]{2,50}):")
Pattern = re.Pattern[str]


@dataclass(frozen=True)
class Kinship:
    """In a clause, "@" stands for a date and "#" for the name of an event."""

    relatives: frozenset[str]
    bystander_before: Pattern
    bystander: Pattern  # from the relative on: one who reports or brings, or a word for the patient
    befalls: Pattern  # a clause about a relative must also say that something happened to them
    patient: Pattern
    owner_before: Pattern  # gives the event to a relative named after it: "en 1998 chez sa mère"
    heading: Pattern
    other_heading: Pattern
    nothing_to_report: Pattern


def relative_is_subject(clause: str, place: int, kinship: Kinship) -> bool:
    """Whether the folded `clause` gives what stands at `place` to a relative."""
    for word in _WORD.finditer(clause):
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


def under_family_heading(window: str, kinship: Kinship) -> bool:
    """A heading covers the rest of its sentence or, when alone on its line, the lines directly under it."""
    if not ("amil" in window or "AMIL" in window or "FH" in window or "fh" in window):
        return False
    sentence = plain(window[sentence_around(window, len(window), len(window))[0] :])
    if heading := kinship.heading.match(sentence):
        rest = sentence[heading.end() :]
        return not (kinship.nothing_to_report.match(rest) or kinship.patient.search(rest))
    distance = lines_under(kinship.heading, window, kinship)
    if distance is None:
        return False
    own_line = plain(window.rpartition("\n")[2].strip())
    return distance == 1 or not own_line[:1].isalpha() or not kinship.relatives.isdisjoint(_WORD.findall(own_line))


def lines_under(heading: Pattern, window: str, kinship: Kinship) -> int | None:
    """How far the end of `window` is under a heading that is alone on its line, if its section is still open."""
    after_a_gap = False
    for distance, line in enumerate(reversed(window.split("\n"))):
        folded = plain(line.strip())
        if found := heading.match(folded):
            return None if _WORD.search(folded, found.end()) else distance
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
    if label and kinship.relatives.isdisjoint(_WORD.findall(label[1])):
        return True
    return bool(
        kinship.other_heading.fullmatch(line) or kinship.nothing_to_report.match(line) or kinship.patient.search(line)
    )
