"""What is written as the answer to a field or a question."""

import re
from enum import Enum
from functools import cache, lru_cache

from recipe.core.language import language_for
from recipe.core.wording.notation import Regex, any_of, phrases
from recipe.text.fold import plain

LONGEST_ANSWER = 80  # characters
_NEXT_FIELD = re.compile(r"[\t|]|\s\s| (?=[A-ZÀ-Ý]\w+(?: [a-zà-ÿ]+){0,2} ?[:?=])")
_PHRASE_END = r"[*_\"')\]»> ]*(?:$|[;!(]|[.,](?! ?\d)|, \d|(?<!\bn) - )"
_ZERO = re.compile(rf"0(?: ?/ ?10)?(?:{_PHRASE_END})")


class FormAnswer(Enum):
    YES = "yes"
    NO = "no"
    ZERO = "zero"  # denies a finding, and is a value like any other for a measure
    UNKNOWN = "unknown"


_SIGNS = {
    **dict.fromkeys(("-", "–", "—", "(-)", "ø", "Ø", "∅"), FormAnswer.NO),
    **dict.fromkeys(("+", "(+)", "✓", "✔"), FormAnswer.YES),
    **dict.fromkeys(("?", "??", "✗", "✘"), FormAnswer.UNKNOWN),  # a cross may be a tick or a no
}


@lru_cache(maxsize=1 << 12)
def answer_in(value: str, language: str) -> FormAnswer | None:
    """The answer that opens a field's value, if it is a whole phrase.

    >>> answer_in("No, never.", "en"), answer_in("no varices", "en"), answer_in("non renseigné", "fr")
    (<FormAnswer.NO: 'no'>, None, <FormAnswer.UNKNOWN: 'unknown'>)
    """
    written = _NEXT_FIELD.split(value.strip(), maxsplit=1)[0].strip()
    if written in _SIGNS:
        return _SIGNS[written]
    folded = plain(written)
    if _ZERO.match(folded):
        return FormAnswer.ZERO
    answer = _answers(language).match(folded)
    return FormAnswer(answer.lastgroup) if answer else None


def without_speaker(line: str, language: str) -> str:
    """A reply without its dash, or its "A:"."""
    speaker = _speaker(language).match(plain(line[:LONGEST_ANSWER]))
    if speaker:
        line = re.split("[:.)-]", line, maxsplit=1)[-1] if line.lstrip()[0].isalpha() else line.partition(":")[2]
    return line.lstrip(" \t\xa0-–—•*>→:=")


@cache
def denials(language: str) -> Regex:
    """Finds every negative answer of a folded text, and some words that are none."""
    wording = language_for(language).layout.answers
    return re.compile(rf"\b(?:{_any_phrase(wording.no)}|0)(?:{_PHRASE_END}| *(?:[\n|]| \W)| \w+ ?[:?=])|[:=] ?[ø~-]")


@cache
def _answers(language: str) -> Regex:
    wording = language_for(language).layout.answers
    end = f"(?={_PHRASE_END}| (?:{wording.goes_on}))"
    return re.compile(
        rf"[*_\"'(\[«<~ ]*(?:(?P<unknown>{_any_phrase(wording.unknown)})(?:{end}|(?= (?:{wording.gives_reason})))"
        rf"|(?P<no>{_any_phrase(wording.no)}){end}"
        rf"|(?P<yes>{_any_phrase(wording.yes)})(?:{end}|(?<=\w{{3}})(?= (?!\w+ ?:))(?<!ive)))"
    )


@cache
def _speaker(language: str) -> Regex:
    return re.compile(rf"\W*(?:{language_for(language).layout.answers.speaker}) ?\d* ?(?::|[.)-] )")


def _any_phrase(listing: str) -> str:
    return any_of(phrases(listing), gap="[ './-]{1,2}")
