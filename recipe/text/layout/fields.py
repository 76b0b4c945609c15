"""The answer that follows a label or a question: on its line, on the next, or in its boxes."""

import re
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.core.wording.layout import AnswerWording
from recipe.text.fold import plain
from recipe.text.layout.answers import LONGEST_ANSWER, Answer, answer_in, without_speaker
from recipe.text.layout.boxes import Option
from recipe.text.layout.lines import Place
from recipe.text.words import plain_words

_LONGEST_LABEL = 160  # characters either side of the span
_LONGEST_TAIL = 4  # words of a label after the span, unless it is a question or plainly a form
_LONGEST_FORM_TAIL = 10
_MOST_OPTION_LINES = 6

_LABEL_END = re.compile(
    r"(?P<separator>[:=\t|→…]|\?(?!\w)|\.(?: ?\.){2}|___|--|[ \xa0][-–—][ \xa0]|  (?! *[:?(]))|[.!;](?!\w)|\Z"
)
_BETWEEN = re.compile(r"(?:[\s:=|→…._>*]|\?(?<![:=\t|] \?)(?<![:=\t|]\?)|[-–—](?=.*\w)|--+)*")
_BLANK = re.compile(r"___|[:=?] ?(?:\.\.\.|…)|\.{5}|……|(?:\. ){4}")
_LEADER = re.compile(r"[\t|]|\.\.\.\.|\. \. \.|……|___|   ")
_LABEL_START = re.compile(r".*(?:[.!?;:]\s|[\t|]|\s\s)", re.DOTALL)
_ANOTHER_LABEL = re.compile(r"[.;!:?]\s+[^\W\d]")
_ASIDE = re.compile(r"\([^()]*\)")
_FIELD = re.compile(r"\s*(?P<label>[^\W\d][^:.,]{0,40}):(?P<value>.*)")


class Field(NamedTuple):
    answer: Answer
    label_end: int  # in the note


def field_at(place: Place, language: str) -> Field | None:
    """The field whose label holds the span, if it is answered yes, no or unknown, or is left blank."""
    wording = language_for(language).layout.answers
    rest = place.rest(_LONGEST_LABEL + LONGEST_ANSWER)
    prompt = wording.prompt.search(rest)
    if prompt:
        rest = rest[: prompt.start()] + ":".ljust(len(prompt[0])) + rest[prompt.end() :]
    label_end = _LABEL_END.search(rest)
    assert label_end  # at the latest, the line ends
    tail = rest[: label_end.start()]
    if label_end[0] and not label_end["separator"]:
        return None
    between = _BETWEEN.match(rest, label_end.start())
    assert between  # it may be empty
    value = rest[between.end() :]
    if value:
        answer = answer_in(without_speaker(value, language) if "?" in between[0] else value, language)
    else:
        answer = _answer_below(place, between[0], language)
    if not label_end[0] and answer is None:
        return _without_separator(place, tail, language)
    is_question = "?" in between[0] and wording.question.match(plain(_head(place) + place.words + tail))
    if answer is None and (is_question or _is_blank(place, tail, between[0], value, bool(prompt), language)):
        answer = Answer.UNKNOWN
    if answer is None or (answer is Answer.ZERO and not between[0].strip(" -–—") and not _LEADER.search(between[0])):
        return None
    if is_question:
        is_about_presence = answer is Answer.YES or not _has_aspect(_head(place) + " " + tail, wording)
        return Field(answer if is_about_presence else Answer.UNKNOWN, place.end + len(tail))
    is_form = bool(prompt or _LEADER.search(between[0]))
    if not _asks_for_presence(place, tail, answer, is_form, wording):
        return None
    return Field(answer, place.end + len(tail))


def ticked_field(place: Place, options: dict[int, list[Option]], language: str) -> Field | None:
    """The field whose answer is one of the boxes after its label, before it, or on the next lines."""
    text = place.text
    on_line = options.get(place.number, [])
    after = [option for option in on_line if min(option.box[0], option.label[0]) >= place.end]
    offered = _one_choice(text, after or _options_below(place, options))
    label_end = min(*offered[0].box, *offered[0].label) if offered else place.end
    if _ANOTHER_LABEL.search(text, place.end, label_end):
        return None
    if on_line and not after:
        offered = _one_choice(text, [option for option in on_line if option.box[1] <= place.start])
        label_end = place.end
    answers = {option: answer_in(_label(text, option, place), language) for option in offered}
    is_a_choice = len(after) > 1 and ":" in text[place.end : label_end]
    if not is_a_choice and not any(answer in (Answer.YES, Answer.NO) for answer in answers.values()):
        return None
    ticked = {answer for option, answer in answers.items() if option.is_ticked}
    if len(ticked) > 1 and Answer.NO not in ticked:
        return None
    answer = ticked.pop() if len(ticked) == 1 else Answer.UNKNOWN
    return Field(answer or Answer.YES, place.end + len(text[place.end : label_end].rstrip(" \t\r\n:?")))


def _label(text: str, option: Option, place: Place) -> str:
    """An option's label, which stops at the span: "[x] No Diabetes"."""
    start, end = option.label
    return text[start : place.start if start <= place.start < end else end]


def _options_below(place: Place, options: dict[int, list[Option]]) -> list[Option]:
    below: list[Option] = []
    for number in range(place.number + 1, place.number + 1 + _MOST_OPTION_LINES):
        if number not in options and (below or number > place.number + 1):
            break
        below += options.get(number, [])
    has_own_label = below and plain_words(place.text[place.line_end : min(*below[0].box, *below[0].label)])
    return [] if has_own_label else below


def _one_choice(text: str, options: list[Option]) -> list[Option]:
    """The first options, up to the label of another field."""
    for place in range(1, len(options)):
        gap_start = max(*options[place - 1].box, *options[place - 1].label)
        gap_end = min(*options[place].box, *options[place].label)
        if plain_words(text[gap_start:gap_end]):
            return options[:place]
    return options


def _answer_below(place: Place, between: str, language: str) -> Answer | None:
    line = place.line_below()
    if len(line) > LONGEST_ANSWER and "?" not in between:
        return None
    reply = without_speaker(line, language)[:LONGEST_ANSWER]
    if not reply or (not between.strip() and not _is_alone(reply)):
        return None
    answer = answer_in(reply, language)
    if answer is Answer.YES and "?" not in between and not _is_alone(reply):
        return None
    return answer


def _is_alone(reply: str) -> bool:
    """Whether a line is no row, field or sentence of its own."""
    return not re.search(r"[\t|:]|\s\s|[.,;] ", reply.strip())


def _without_separator(place: Place, tail: str, language: str) -> Field | None:
    """A line such as "Diabetes No"."""
    spoken = language_for(language)
    word = tail.strip().lower()
    if len(word) > 1 and word in spoken.no and len(place.line) <= LONGEST_ANSWER:
        is_wrapped = tail.islower() and place.line_below()[:1].isalpha() and not _ends_with_answer(place, language)
        return None if is_wrapped else Field(Answer.NO, place.end)
    return None


def _ends_with_answer(place: Place, language: str) -> bool:
    return answer_in("".join(place.line_below().split()[-1:]), language) is not None


def _is_blank(place: Place, tail: str, between: str, value: str, has_prompt: bool, language: str) -> bool:
    """Whether a field waits for its answer. A label alone on its line is more often a heading."""
    if value:
        return bool(_FIELD.match(value)) and (has_prompt or "___" in between)
    if has_prompt or _BLANK.search(between):
        return True
    if ":" not in between or plain_words(tail) or place.line[: place.start - place.line_start].strip(" \t-"):
        return False
    below = place.line_below()
    next_field = _FIELD.match(below)
    if not next_field:
        return not below
    is_deeper = _indent(below) > _indent(place.line) or place.line.isupper() > next_field["label"].isupper()
    return not is_deeper and not _has_aspect(next_field["label"], language_for(language).layout.answers)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _asks_for_presence(place: Place, tail: str, answer: Answer, is_form: bool, wording: AnswerWording) -> bool:
    """Whether the answer is about the span. In "Diabetes type: unknown", it is not."""
    tail = _ASIDE.sub(" ", tail)
    words = plain_words(tail)
    if answer is not Answer.YES and _has_aspect(f"{_head(place).rpartition(',')[2]} {tail}", wording):
        return bool(re.fullmatch(r"\s*\w+ [12I]+\s*", tail))  # "Diabetes type 2: no"
    if is_form:
        return len(words) <= _LONGEST_FORM_TAIL
    if "," in tail or len(words) > _LONGEST_TAIL:
        return False
    return answer in (Answer.YES, Answer.NO) or wording.neutral.issuperset(words)


def _head(place: Place) -> str:
    """The label's words before the span."""
    before = place.text[max(place.line_start, place.start - _LONGEST_LABEL) : place.start]
    earlier = _LABEL_START.match(before)
    return before[earlier.end() :] if earlier else before


def _has_aspect(label: str, wording: AnswerWording) -> bool:
    return not wording.aspects.isdisjoint(plain_words(label))
