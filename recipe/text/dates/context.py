"""What the sentence around a date says: that the event is only planned, or that it is a relative's."""

import re
from datetime import date

from recipe.text.dates.fold import fold, letters_only, visible
from recipe.text.dates.found import FoundDate
from recipe.text.dates.languages import wording_for
from recipe.text.dates.wording import Wording

_REACH = 250  # characters either side
_HEADING_REACH = 500
_ABBREVIATIONS = (
    "dr",
    "pr",
    "mr",
    "mrs",
    "ms",
    "mme",
    "m",
    "st",
    "vs",
    "cf",
    "approx",
    "env",
    "no",
    "ex",
    "e.g",
    "a.m",
    "p.m",
)
_STOP = re.compile(
    r"[.!?\n](?:(?<=\n)(?![ \t]*[a-zà-ÿ](?<![.:]\n.))|(?<!\n)"
    + "".join(rf"(?<!\b(?i:{re.escape(word)})\.)" for word in _ABBREVIATIONS)
    + r"(?:(?=\s|\Z)|(?<=[a-zà-ÿ\d)]\.)(?=[A-ZÀ-Ý])))"
)
_WORD = re.compile("[a-z]+")
_DIGIT = re.compile(r"\d")
_HEADING = re.compile(r"\W*([^:\n]{2,50}):")


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The sentence that holds `text[start:end]`, cut at 250 characters either side."""
    left = max(0, start - _REACH)
    for stop in _STOP.finditer(text, left, start + 1):
        if stop.end() <= start and not _wraps(text, stop.start(), start):
            left = stop.end()
    while left < start and text[left].isspace():
        left += 1
    right = min(len(text), end + _REACH)
    if closing := _STOP.search(text, end, right):
        right = closing.end()
    while right > end and text[right - 1].isspace():
        right -= 1
    return left, right


def _wraps(text: str, stop: int, start: int) -> bool:
    """Whether the line that ends at `stop` runs on into the date: "prévue le" and then the date."""
    return stop + 1 == start and text[max(0, stop - 5) : stop].rstrip().endswith(
        (" le", " du", " en", " on", " for", " in")
    )


def clause_start(folded: str, position: int, wording: Wording) -> int:
    start = sentence_around(folded, position, position)[0]
    for cut in wording.clause_break.finditer(folded, start, position):
        start = cut.end()
    return start


def _has_any(text: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(letters_only(fold(visible(text))).split())


def _sides(text: str, start: int, end: int) -> tuple[str, str]:
    """The folded sentence, before and after the date."""
    left, right = sentence_around(text, start, end)
    return fold(visible(text[left:start])), fold(visible(text[end:right]))


def is_planned(text: str, found: FoundDate, language: str, note_date: date | None = None) -> bool:
    """Whether the date's own clause says that the event had not happened when it was written.

    Being after `note_date` is not enough, because follow-up is added to notes later. A date counted forward
    from the note ("demain", "in two weeks") is a plan by its wording.
    """
    wording = wording_for(language)
    if found.inferred == "note" and note_date and found.value > note_date.isoformat()[: len(found.value)]:
        return True
    return announces_a_plan(text, found.start, found.end, wording)


def announces_a_plan(text: str, start: int, end: int, wording: Wording) -> bool:
    if not _has_any(text[max(0, start - 80) : end + 40], wording.plan_words):
        return False
    before, after = _sides(text, start, end)
    clauses = wording.clause_break.split(before[-100:])
    clause = clauses[-1]
    plan = max((cue.end() for cue in wording.planned.finditer(clause)), default=0)
    done = max((cue.end() for cue in wording.done.finditer(clause)), default=0)
    if plan or done:
        return plan > done
    rest = wording.clause_break.split(after.lstrip(" ,:"), maxsplit=1)[0]
    cue = wording.planned_after.search(rest, 0, 40)
    return bool(cue) and not _DIGIT.search(rest) and not wording.done.search(rest) and not wording.undated.search(rest)


def is_about_relative(text: str, found: FoundDate, language: str) -> bool:
    """Whether the date's clause, or the heading that it stands under, gives the event to a relative."""
    wording = wording_for(language)
    if _has_any(text[max(0, found.start - 120) : found.end + 40], wording.relatives):
        before, after = _sides(text, found.start, found.end)
        verdict = _subject_is_relative(before, after, wording)
        if verdict is not None:
            return verdict
    return _under_family_heading(text, found.start, wording)


def _subject_is_relative(before: str, after: str, wording: Wording) -> bool | None:
    """None when the clause names neither a relative nor the patient."""
    if len(before) < 12 and not _has_any(before, wording.relatives):  # "In 1998, her aunt..."
        clause = wording.clause_break.split(after.lstrip(" ,:"), maxsplit=1)[0][:60]
    else:
        clauses = wording.clause_break.split(before)
        clause = clauses.pop()
        while (
            clauses
            and len(_WORD.findall(clause)) <= 2
            and not _DIGIT.search(clauses[-1])
            and not _has_any(clause, wording.relatives)
        ):
            clause = f"{clauses.pop()},{clause}"
        clause += "~" + wording.clause_break.split(after, maxsplit=1)[0][:40]
    clause = clause.lstrip()
    for word in _WORD.finditer(clause):
        if word[0] not in wording.relatives:
            continue
        if wording.bystander_before.search(clause, 0, word.start()) or wording.bystander_after.match(
            clause, word.end()
        ):
            continue
        if "~" in clause[: word.start()] and not wording.owner_before.search(clause, 0, word.start()):
            continue
        return not wording.patient.search(clause, word.end())
    return False if wording.patient.search(clause) else None


def _under_family_heading(text: str, position: int, wording: Wording) -> bool:
    window = text[max(0, position - _HEADING_REACH) : position]
    if "amil" not in window and "AMIL" not in window and "FH" not in window:
        return False
    lines = window.split("\n")
    for distance, line in enumerate(reversed(lines)):
        if not line.strip() and distance:
            above = "\n".join(lines[: -distance - 1]).rstrip().rpartition("\n")[2]
            return _is_bare_family_heading(fold(visible(above)), wording)
        for part in reversed(re.split(r"(?<=\.) +", line)):
            folded = fold(visible(part))
            heading = _HEADING.match(folded)
            if wording.family_heading.match(folded) and (heading or _is_bare_family_heading(folded, wording)):
                return not wording.nothing_to_report.search(folded)
            if heading and not _DIGIT.search(heading[1]) and not _has_any(heading[1], wording.relatives):
                return False
            if distance and (wording.other_heading.fullmatch(folded.strip()) or part.isupper()):
                return False
            if wording.patient.search(folded):
                return False
    return False


def _is_bare_family_heading(line: str, wording: Wording) -> bool:
    heading = wording.family_heading.match(line)
    return heading is not None and not _WORD.search(line, heading.end())
