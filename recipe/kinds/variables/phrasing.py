"""What the words around a value say of it: whether it belongs to a name, and whether it is a result at all."""

import re
from collections.abc import Iterator, Mapping, Sequence

from recipe.core.language import language_for
from recipe.core.wording.notation import LETTERS
from recipe.kinds.variables.names import Naming
from recipe.kinds.variables.reading import LEGEND, NEGATED, PENDING
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.shapes import Aside
from recipe.text.note import Span
from recipe.text.patterns import Pattern
from recipe.text.words import term_words

Lists = Mapping[str, Sequence[str]]

_INTERRUPTION = re.compile(r"\([^()]{0,60}\)|-+ [a-z]+ \d+ -+")  # brackets, or the mark of a new page
_TOKEN = re.compile(rf"\d*[{LETTERS}][{LETTERS}\d]*|\d+|[,;:\n]|(?<!\.)\.(?![\d.])")
_SCORE = re.compile(r"\d\+")
_CLAUSE_END = re.compile(r";|\.(?!\d)|\n")
_MOST_UNKNOWN_WORDS = 2
_CONTEXT = 90  # characters
_CLAUSE = 200
_DEFINING_REACH = 40


def expand(terms: Sequence[str], lists: Lists) -> list[str]:
    """Without references to lists, and with each synonym apart.

    >>> expand(["a | b", "{more}"], {"more": ["c"]})
    ['a', 'b', 'c']
    """
    expanded: list[str] = []
    for term in terms:
        expanded += lists[term[1:-1]] if term.startswith("{") else term.split("|")
    return [term.strip() for term in expanded]


def clause_around(text: str, offset: int) -> Span:
    """From one stop, semicolon or line break to the next, within 200 characters either side."""
    floor = max(0, offset - _CLAUSE)
    start = max((stop.end() for stop in _CLAUSE_END.finditer(text, floor, offset)), default=floor)
    stop = _CLAUSE_END.search(text, offset, offset + _CLAUSE)
    return start, stop.start() if stop else min(len(text), offset + _CLAUSE)


class Phrasing:
    """The wording of one language and of one recipe. It reads folded text."""

    def __init__(self, recipe: VariablesRecipe, lists: Lists, language: str) -> None:
        self.language = language
        self.lists = lists
        self.words = words = language_for(language).results
        self.fillers = frozenset(word for term in expand(recipe.fillers, lists) for word in term_words(term))
        self.counted = frozenset(word for term in expand(recipe.percent_of, lists) for word in term_words(term))
        self._clause_ends = words.clause_ends | {",", ";", "\n", "."}
        self._asides = {reason: _AsideFinder(aside, lists, language) for reason, aside in recipe.asides.items()}
        self._pending = re.compile(rf"\b(?:{words.pending})\b")
        self._pending_before = re.compile(rf"\b(?:{words.pending_before})\Z")
        verb = rf"(?:[a-z]+ ){{0,2}}(?:{words.pending_verb}) "
        joint = rf"{verb}|(?:{words.pending_adjective}) |(?:{words.rest_of_label}) ?: ?"
        self._pending_after = re.compile(rf"[ :)]*(?:{joint})?{self._pending.pattern}")
        self._ongoing = re.compile(words.ongoing)
        self._legend = re.compile(rf"\b(?:{words.legend})\b")
        self._legend_before = re.compile(rf"[\d+%] ?= ?\Z|\b0 ?(?:-|{words.zero_to}) ?\Z")  # "1+ = weak", "0-3+"
        self._legend_after = re.compile(rf"\)? ?(?:=|(?:\w+ ){{0,2}}(?:{words.legend_after})\b)")
        self._general = re.compile(rf"\b(?:{words.general})\b")
        self._general_end = re.compile(rf";|\b(?:{words.but})\b")
        self._defining = re.compile(rf"\b(?:{words.defining})\b")
        self._defining_after = re.compile(rf"\+?\)? ?(?:\([^()]{{1,20}}\) )?(?:\w+ ){{0,2}}(?:{words.defining})\b")
        self._limit = re.compile(rf"[<>~]=? ?\d|\b(?:{words.limit})\b")
        self._clause = re.compile(rf"(?:[.,]\d|(?!\b(?:{words.contrast}) )[^.,;()\n])+")
        self._withheld = re.compile(rf"\b(?:{words.withheld})")
        self._affirmed_before = re.compile(rf"\b(?:{words.present})\b(?!.*\b(?:{words.denial})\b)")
        self._denial = re.compile(rf"\b(?:{words.denial})[ -]?\Z")

    def links(self, gap: str) -> bool:
        """Whether a value after `gap` still belongs to the name before it, and not to something that the recipe lacks.

        >>> english = Phrasing(VariablesRecipe.model_construct(), {}, "en")
        >>> english.links(" status was found to be ")
        True
        >>> english.links(" 90%, p53 ")
        False
        """
        tokens = _TOKEN.findall(_INTERRUPTION.sub(" ", gap))
        unknown_words = 0
        is_new_clause = False
        for place, token in enumerate(tokens):
            label_follows = ":" in tokens[place + 1 :]
            if token == "." and place and tokens[place - 1] != ":" and not label_follows:
                return False
            if token in self._clause_ends or token.isdigit():
                is_new_clause = True
            elif token != ":" and token not in self.words.links and token not in self.fillers:
                unknown_words += 1
                is_another_label = label_follows and ":" in tokens[:place]
                if is_new_clause or is_another_label or unknown_words > _MOST_UNKNOWN_WORDS:
                    return False
        return True

    def objection(self, text: str, name: Span, value: Span) -> str:
        """Why the value is not the result of that name, or nothing.

        >>> english = Phrasing(VariablesRecipe.model_construct(), {}, "en")
        >>> english.objection("psa will be 4", (0, 3), (12, 13))
        'pending'
        >>> english.objection("reference range: psa 4", (17, 20), (21, 22))
        'legend'
        """
        name_start, name_end = name
        start, end = value
        first = min(start, name_start)
        gap = _INTERRUPTION.sub(" ", text[name_end:start])
        sentence = text[max(0, first - _CONTEXT) : first].rpartition(". ")[2].rpartition("\n\n")[2]
        line = sentence.rpartition("\n")[2]
        lead = f"{sentence} {gap}"
        if self._pending.search(gap):
            return PENDING
        for reason, aside in self._asides.items():
            if aside.is_in(line, gap, text[end : end + _CONTEXT]):
                return reason
        if self._legend.search(lead) or self._legend_after.match(text, end):
            return LEGEND
        if self._general.search(lead) and self._general.search(self._general_end.split(lead)[-1]):
            return LEGEND
        if self._defines(text, lead, value):
            return LEGEND
        if self._legend_before.search(text, max(name_end, start - 12), start):
            return LEGEND
        if self.ends_in_denial(gap) or self.ends_in_denial(line):
            return NEGATED
        return ""

    def _defines(self, text: str, lead: str, value: Span) -> bool:
        """Everyday words make a definition only with a limit: "over 1% is considered", but "he is considered"."""
        start, end = value
        if word := self._defining.search(lead, max(0, len(lead) - _DEFINING_REACH)):
            subject = lead[: word.start()]
            if "%" in subject or _SCORE.search(subject):
                return True
        elif not self._defining_after.match(text, end):
            return False
        elif _SCORE.search(text, start, end + 1):
            return True
        rest = _INTERRUPTION.sub(" ", text[start : clause_around(text, end)[1]])
        return bool(self._limit.search(lead + rest))

    def is_plain_denial(self, text: str, start: int) -> bool:
        """Whether a negated name is said to be absent. To decline a treatment today is not to deny ever having it.

        >>> english = Phrasing(VariablesRecipe.model_construct(), {}, "en")
        >>> english.is_plain_denial("no dialysis", 3), english.is_plain_denial("declines dialysis", 9)
        (True, False)
        """
        clause = clause_around(text, start)
        return not self._withheld.search(text, *clause) and not self._affirmed_before.search(text, clause[0], start)

    def clauses_instead(self, naming: Naming, reason: str) -> Iterator[Span]:
        """Where the result may be, after one that an aside took: "positive in the control, NEGATIVE IN THE TUMOR"."""
        text = naming.text
        group = naming.group
        rest_of_sentence = text[group.end : group.limit].partition(". ")[0]
        for name, aside in self._asides.items():
            if not aside.instead or reason not in ("", name):
                continue
            if not reason and not aside.is_in("", rest_of_sentence, ""):
                continue
            for clause in self._clause.finditer(text, group.end, group.limit):
                if aside.instead.is_in(clause[0].encode("latin-1")) and not aside.is_in("", clause[0], ""):
                    yield clause.span()

    def ends_in_denial(self, words: str) -> bool:
        return bool(self._denial.search(words[-16:]))

    def is_to_come(self, text: str, start: int, end: int) -> bool:
        """Whether what is named there has not happened yet.

        >>> english = Phrasing(VariablesRecipe.model_construct(), {}, "en")
        >>> english.is_to_come("dialysis is planned", 0, 8), english.is_to_come("dialysis in progress", 0, 8)
        (True, False)
        """
        return self.is_awaited(text, end) or bool(self._pending_before.search(text, max(0, start - 120), start))

    def is_awaited(self, text: str, end: int) -> bool:
        after = self._pending_after.match(text, end)
        return bool(after and not self._ongoing.search(after[0]))


class _AsideFinder:
    def __init__(self, aside: Aside, lists: Lists, language: str) -> None:
        before = [f"(?:{pattern})$" for pattern in aside.before]
        after = [f"^(?:{pattern})" for pattern in aside.after]
        places = (before, aside.between, after)
        self.instead = Pattern(aside.instead, lists, language) if aside.instead else None
        self._patterns = [Pattern(typed, lists, language) if typed else None for typed in places]

    def is_in(self, before: str, between: str, after: str) -> bool:
        for pattern, words in zip(self._patterns, (before, between, after), strict=True):
            if pattern and words and pattern.is_in(words.encode("latin-1")):
                return True
        return False
