"""brat's .ann format. It knows nothing of recipes."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from recipe_adapters.errors import RecipeError

_SPAN = re.compile(r"(T\S+)\t(\S+) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)\t(.*)")
_ATTRIBUTE = re.compile(r"[AM]\S+\t(\S+) (\S+)(?: (\S+))?\s*")
_COMMENT = re.compile(r"#\S*\t\S+ (\S+)\t(.*)")
_EVENT = re.compile(r"(E\S+)\t[^\s:]+:(\S+).*")

Span = tuple[int, int]


@dataclass
class Annotation:
    type: str
    spans: list[Span]
    quote: str = field(repr=False)
    attributes: dict[str, str] = field(default_factory=dict)  # a flag's value is empty
    comment: str = field(default="", repr=False)
    line: int = 0


def over(text: str, start: int, end: int, type: str) -> Annotation:
    """An annotation cannot hold a line break, so it has a fragment for each line."""
    lines = list(re.compile(r"\S(?:[\S ]*\S)?").finditer(text, start, end))
    return Annotation(type, [line.span() for line in lines], " ".join(line[0] for line in lines))


def write_annotations(annotations: list[Annotation]) -> str:
    lines, count = [], 0
    for number, one in enumerate(annotations, 1):
        lines.append(f"T{number}\t{one.type} {';'.join(f'{start} {end}' for start, end in one.spans)}\t{one.quote}")
        for name, value in one.attributes.items():
            count += 1
            lines.append(f"A{count}\t{name} T{number} {value}".rstrip())
        if one.comment:
            lines.append(f"#{number}\tAnnotatorNotes T{number}\t{one.comment}")
    return "".join(f"{line}\n" for line in lines)


def read_annotations(content: str, text: str) -> list[Annotation]:
    """Spans come back as code points of `text`. Relations and normalisations are passed over."""
    found: dict[str, Annotation] = {}
    triggers: dict[str, str] = {}
    others = []
    for number, line in enumerate(re.split(r"\r?\n", content), 1):
        if span := _SPAN.fullmatch(line):
            if span[1] in found:
                raise RecipeError(f"line {number} has the id of an earlier annotation.")
            spans = [(int(start), int(end)) for start, end in map(str.split, span[3].split(";"))]
            found[span[1]] = Annotation(span[2], spans, span[4], line=number)
        elif event := _EVENT.fullmatch(line):
            triggers[event[1]] = event[2]
        elif _ATTRIBUTE.fullmatch(line) or _COMMENT.fullmatch(line):
            others.append(line)
        elif line.strip() and line[0] not in "RN*#":
            raise RecipeError(f"line {number} is not in brat's format, whose fields are separated by tabs.")
    for line in others:
        if (flag := _ATTRIBUTE.fullmatch(line)) and (own := found.get(triggers.get(flag[2], flag[2]))):
            own.attributes[flag[1]] = flag[3] or ""
        elif (note := _COMMENT.fullmatch(line)) and (own := found.get(triggers.get(note[1], note[1]))):
            own.comment = note[2].strip()
    return _placed(list(found.values()), text)


def _placed(annotations: list[Annotation], text: str) -> list[Annotation]:
    """Tools count an emoji, and a line end, as one or as two. The quoted words tell which."""
    misplaced = []
    for emoji, line_end in ((1, None), (2, None), (1, 1), (2, 1), (1, 2), (2, 2)):
        widths = {"\r": 0, "\n": line_end} if line_end else {}
        counted = accumulate((widths.get(c, emoji if c > "\uffff" else 1) for c in text), initial=0)
        place = {offset: index for index, offset in enumerate(counted)}
        moved = [[(place.get(start, -1), place.get(end, -1)) for start, end in one.spans] for one in annotations]
        wrong = [one.line for one, spans in zip(annotations, moved, strict=True) if not _quotes(text, spans, one.quote)]
        if not wrong:
            for one, spans in zip(annotations, moved, strict=True):
                one.spans = spans
            return annotations
        misplaced.append(wrong)
    raise RecipeError(f"line {min(misplaced, key=len)[0]} quotes other words than its offsets hold in the .txt file.")


def _quotes(text: str, spans: list[Span], quote: str) -> bool:
    if not all(0 <= start <= end for start, end in spans):
        return False
    return bool(quote.split()) and " ".join(text[start:end] for start, end in spans).split() == quote.split()
