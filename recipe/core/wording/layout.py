"""How a language fills in forms, and opens lists and sections. All is folded.

In a listing, commas separate templates, and "a|b" is a choice of words (a trailing "|" makes it optional).
"""

from dataclasses import dataclass

from recipe.core.wording.notation import NEVER, NOTHING, Regex


@dataclass(frozen=True, eq=False, kw_only=True)
class AnswerWording:
    """What is written as the whole value of a field."""

    yes: str = ""  # a listing, as are the next two
    no: str = ""
    unknown: str = ""
    goes_on: str = NOTHING  # a pattern for what may follow an answer in its phrase: "no" per patient
    gives_reason: str = NOTHING  # the same, after an unknown alone: "not assessed" on this sample
    speaker: str = NOTHING  # a pattern for who answers, before a colon: "A", "Patient"
    prompt: Regex = NEVER  # the choices that a form offers, as written: "(Y/N)"
    question: Regex = NEVER  # how a question starts
    aspects: frozenset[str] = frozenset()  # a label with one of these is not about presence: "diabetes type"
    neutral: frozenset[str] = frozenset()  # a label with only these besides the finding is: "diabetes history"
    answer_titles: frozenset[str] = frozenset()  # head the column of a table that holds the answers


@dataclass(frozen=True, eq=False, kw_only=True)
class LayoutWording:
    answers: AnswerWording = AnswerWording()

    family_heading: str = NOTHING  # a pattern for the whole title, as are the next three
    past_heading: str = NOTHING
    doubt_heading: str = NOTHING  # its items may or may not happen: "side effects"
    denial_heading: str = NOTHING
    family_subject: Regex = NEVER  # opens a sentence, and covers it with no colon: "Family history is..."
    family_hints: tuple[str, ...] = ()  # a line without one of these, as written, holds no family heading
    title_words: frozenset[str] = frozenset()  # a short line with one of these is a heading, and no item

    warning: Regex = NEVER  # a lead-in that tells what to watch for
    denial: Regex = NEVER  # a lead-in that denies its items in words that no cue covers
    pointer: Regex = NEVER  # stands for the items in their lead-in: "the following"
    open_ends: frozenset[str] = frozenset()  # a lead-in that ends with one of these is finished by its items
    new_statement: Regex = NEVER  # a line that starts so is no item of the list above it
    about_patient: Regex = NEVER  # the same, and it also ends a section of history
    turn: Regex = NEVER  # a lead-in does not reach past it in an item: "but"
    nothing_to_report: Regex = NEVER  # is the whole of an empty section

    the_family: frozenset[str] = frozenset()  # a field or a question with one of these is about relatives
    family_words: frozenset[str] = frozenset()  # speak of the family without naming a relative
    around_relatives: frozenset[str] = frozenset()  # may share a table's cell with a relative: "maternal"
    oneself: frozenset[str] = frozenset()  # the patient, in a table of relatives
