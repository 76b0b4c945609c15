"""The answer that follows a label or a question: on its line, on the next, or in its boxes."""

import re
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.core.wording.layout import AnswerWording
from recipe.text.fold import plain
from recipe.text.layout.answers import LONGEST_ANSWER, FormAnswer, answer_in, without_speaker
from recipe.text.layout.boxes import Option
from recipe.text.layout.lines import FULL_LINE, Place, place_of
from recipe.text.words import plain_words

_LONGEST_LABEL = 160  # characters either side of the span
_LONGEST_TAIL = 4  # words of a label after the span, unless it is a question or plainly a form
_LONGEST_FORM_TAIL = 10
_MOST_OPTION_LINES = 6

_COMMA = r"(?<!\d)[,;](?=[\w\"]{1,12}\Z|\w{1,12}[,;]\w)"  # of an exported row: "Diabetes,No"
_BRACKET = r"[(\[](?=[^\W\d]{2,5}[)\]]\s*\Z)"  # "Diabetes (no)"
_LABEL_END = re.compile(
    rf"(?=[-:=\t|→…?._!;, \xa0(\[])(?:{_BRACKET}|[:=\t|→…]|\?(?!\w)|\.(?: ?\.){{2}}|___|-[->]|{_COMMA}"
    r"|[ \xa0][-–—][ \xa0]|  (?! *+[:?(])|(?P<stop>[.!;](?!\w)))"
)
_MAY_PROMPT = re.compile(r"[/(\[]")
_BETWEEN = re.compile(r"[,;(\[]?(?:[\s:=|→…._>*]|\?(?<![:=\t|] \?)(?<![:=\t|]\?)|[-–—](?=.*\w)|--+)*")
_BLANK = re.compile(r"___|[:=?] ?(?:\.\.\.|…)|\.{5}|……|(?:\. ){4}")
_LEADER = re.compile(r"[\t|]|\.\.\.\.|\. \. \.|……|___|   ")
_LABEL_START = re.compile(r".*(?:[.!?;:]\s|[\t|]|\s\s)", re.DOTALL)
_ANOTHER_LABEL = re.compile(r"[.;!:?]\s+[^\W\d]")
_SUBTYPE = re.compile(r"\s*\w+ [12I]+\s*")  # "type 2"
_ASIDE = re.compile(r"\([^()]*\)")
_FIELD = re.compile(r"\s*(?P<label>[^\W\d][^:.,]{0,40}):(?P<value>.*)")


class Field(NamedTuple):
    answer: FormAnswer
    label_end: int  # in the note
    label_start: int = 0  # if the boxes of another field stand before it


class _Parts(NamedTuple):
    """What follows the span on its line."""

    tail: str  # the rest of its label
    between: str  # the separator, with any blank to fill in
    value: str
    has_prompt: bool


def field_at(place: Place, language: str) -> Field | None:
    """The field whose label holds the span, if it is answered yes, no or unknown, or is left blank."""
    wording = language_for(language).layout.answers
    parts = _parts(place, wording)
    if parts is None:
        return None
    if _is_a_value(place, parts):
        return None
    is_cut_short = not parts.between and "?" in place.line_below()[:FULL_LINE]
    if is_cut_short and (field := _wrapped_question(place, parts, language)):
        return field
    return _on_one_line(place, parts, language)


def _is_a_value(place: Place, parts: _Parts) -> bool:
    """Whether the span is one field's value, and the next field follows on its line: "Type: lobular Extensive: no"."""
    is_after_label = place.text[max(0, place.start - 2) : place.start] in (": ", "; ")
    return is_after_label and parts.tail[:1] == " " and parts.tail[1:2].isupper()


def _wrapped_question(place: Place, parts: _Parts, language: str) -> Field | None:
    wording = language_for(language).layout.answers
    if not (_is_wrapped(place) and wording.question.match(plain(label_head(place) + place.words + parts.tail))):
        return None
    mark = place.text.index("?", place.end)
    question_end = place_of(place.text, mark - 1, mark)
    last_parts = _parts(question_end, wording)
    answer = _answer(question_end, last_parts, language) if last_parts else None
    return Field(answer or FormAnswer.UNKNOWN, place.end + len(parts.tail))


def _on_one_line(place: Place, parts: _Parts, language: str) -> Field | None:
    wording = language_for(language).layout.answers
    answer = _answer(place, parts, language)
    label_end = place.end + len(parts.tail)
    if "?" in parts.between and wording.question.match(plain(label_head(place) + place.words + parts.tail)):
        is_about_more = answer is not FormAnswer.YES and _has_aspect(f"{label_head(place)} {parts.tail}", wording)
        return Field(FormAnswer.UNKNOWN if answer is None or is_about_more else answer, label_end)
    if answer is None and not parts.between:
        return _without_separator(place, parts.tail, language)
    if answer is None and _is_blank(place, parts, language):
        answer = FormAnswer.UNKNOWN
    if answer is None or not _asks_for_presence(place, parts, answer, language):
        return None
    return Field(answer, label_end)


def _parts(place: Place, wording: AnswerWording) -> _Parts | None:
    """None if the sentence ends before any separator."""
    rest = place.rest(_LONGEST_LABEL + LONGEST_ANSWER)
    prompt = wording.prompt.search(rest) if _MAY_PROMPT.search(rest) else None
    if prompt:
        rest = rest[: prompt.start()] + ":".ljust(len(prompt[0])) + rest[prompt.end() :]
    label_end = _LABEL_END.search(rest)
    if label_end is None:
        return _Parts(rest, "", "", False) if len(rest) < _LONGEST_LABEL else None
    between = _BETWEEN.match(rest, label_end.start())
    if label_end["stop"] or not between:
        return None
    has_prompt = prompt is not None and prompt.start() < between.end()
    return _Parts(rest[: label_end.start()], between[0], rest[between.end() :], has_prompt)


def _answer(place: Place, parts: _Parts, language: str) -> FormAnswer | None:
    value = parts.value
    if not value:
        return _answer_below(place, parts.between, language)
    if "?" in parts.between:
        value = without_speaker(value, language)
    if len(place.line) >= FULL_LINE and value.rstrip().isalpha() and _is_wrapped(place):
        value = f"{value.rstrip()} {place.line_below()}"  # "Legs: no", and then "swelling"
    answer = answer_in(value[:LONGEST_ANSWER], language)
    is_a_number = answer is FormAnswer.ZERO and not (parts.between.strip(" -–—") or _LEADER.search(parts.between))
    return None if is_a_number else answer


def _is_wrapped(place: Place) -> bool:
    below = place.line_below()
    return below[:1].islower() and not _FIELD.match(below) and not _LEADER.search(below)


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
    if not is_a_choice and not any(answer in (FormAnswer.YES, FormAnswer.NO) for answer in answers.values()):
        return None
    ticked = {answer for option, answer in answers.items() if option.is_ticked}
    if len(ticked) > 1 and FormAnswer.NO not in ticked:
        return None
    answer = ticked.pop() if len(ticked) == 1 else FormAnswer.UNKNOWN
    earlier_ends = [max(*option.box, *option.label) for option in on_line if option.box[1] <= place.start]
    return Field(
        answer or FormAnswer.YES,
        label_end=place.end + len(text[place.end : label_end].rstrip(" \t\r\n:?")),
        label_start=min(place.start, max(earlier_ends, default=0)),
    )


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


def _answer_below(place: Place, between: str, language: str) -> FormAnswer | None:
    line = place.line_below()
    is_question = "?" in between
    if len(line) > LONGEST_ANSWER and not is_question:
        return None
    if not between.strip() and (not _is_alone(line.partition(":")[2] or line) or _is_prose(place)):
        return None
    reply = without_speaker(line, language)[:LONGEST_ANSWER]
    answer = answer_in(reply, language)
    if answer is FormAnswer.ZERO and not between.strip():
        return None
    if answer is FormAnswer.YES and not is_question and not _is_alone(reply):
        return None
    return answer


def _is_prose(place: Place) -> bool:
    return len(place.line) >= FULL_LINE and _is_wrapped(place)


def _is_alone(reply: str) -> bool:
    """Whether a line is no row, field or sentence of its own."""
    return not re.search(r"[\t|:]|\s\s|[.,;] ", reply.strip())


def _without_separator(place: Place, tail: str, language: str) -> Field | None:
    """A short line such as "Diabetes No"."""
    word = tail.strip().lower()
    if len(place.line) >= FULL_LINE:
        return None
    if word == "0" and not label_head(place).strip():
        return Field(FormAnswer.ZERO, place.end)
    if len(word) < 2 or word not in language_for(language).no:
        return None
    runs_on = tail.islower() and place.line_below()[:1].isalpha() and not _ends_with_answer(place, language)
    return None if runs_on else Field(FormAnswer.NO, place.end)


def _ends_with_answer(place: Place, language: str) -> bool:
    return answer_in("".join(place.line_below().split()[-1:]), language) is not None


def _is_blank(place: Place, parts: _Parts, language: str) -> bool:
    """Whether a field waits for its answer. A label alone on its line is more often a heading."""
    between = parts.between
    if parts.value:
        return bool(_FIELD.match(parts.value)) and (parts.has_prompt or "___" in between)
    if parts.has_prompt:
        return True
    if _BLANK.search(between):
        return ":" in between or not _is_prose(place)
    is_whole_label = not plain_words(parts.tail) and not place.line[: place.start - place.line_start].strip(" \t-")
    if ":" not in between or not is_whole_label:
        return False
    below = place.line_below()
    next_field = _FIELD.match(below)
    if not next_field:
        return not below
    is_deeper = _indent(below) > _indent(place.line) or place.line.isupper() > next_field["label"].isupper()
    return not is_deeper and not _has_aspect(next_field["label"], language_for(language).layout.answers)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _asks_for_presence(place: Place, parts: _Parts, answer: FormAnswer, language: str) -> bool:
    """Whether the answer is about the span. In "Diabetes type: unknown", it is not."""
    spoken = language_for(language)
    wording = spoken.layout.answers
    tail = _ASIDE.sub(" ", parts.tail)
    words = plain_words(tail)
    if answer is not FormAnswer.YES and _has_aspect(f"{label_head(place).rpartition(',')[2]} {tail}", wording):
        return _SUBTYPE.fullmatch(tail) is not None
    is_one_of_several = not spoken.qualifiers.joins.isdisjoint(words) and len(words) <= _LONGEST_TAIL
    if parts.has_prompt or _LEADER.search(parts.between) or is_one_of_several:
        return len(words) <= _LONGEST_FORM_TAIL
    if "," in tail or len(words) > _LONGEST_TAIL:
        return False
    return answer in (FormAnswer.YES, FormAnswer.NO) or wording.neutral.issuperset(words)


def label_head(place: Place) -> str:
    """The label's words before the span."""
    before = place.text[max(place.line_start, place.start - _LONGEST_LABEL) : place.start]
    earlier = _LABEL_START.match(before)
    return before[earlier.end() :] if earlier else before


def _has_aspect(label: str, wording: AnswerWording) -> bool:
    return not wording.aspects.isdisjoint(plain_words(label))
