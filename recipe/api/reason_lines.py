"""The reasons for a patient's answers, as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from recipe.core.explanation import Evidence, Finding, Reason

_MOST_ANSWERS = 12
_MOST_MENTIONS = 5  # of those that count, and as many of the others
_MOST_CANDIDATES = 3
_CONTEXT = 80  # characters on each side of a mention
_CHANGED = "(the note has changed since the run)"
_SOURCES = {"table": "from the table", "both": "from the notes and the table", "review": "from a reviewer"}


def reason_lines(reasons: Iterable[Reason], in_full: bool = False, with_notes: bool = True) -> Iterator[str]:
    """Without `in_full`, long lists are cut. Without `with_notes`, no note is named, as suits a single text."""
    for reason in reasons:
        yield from _Lines(in_full, with_notes).of(reason)
        yield ""


class _Lines:
    def __init__(self, in_full: bool, with_notes: bool) -> None:
        self._in_full = in_full
        self._with_notes = with_notes

    def of(self, reason: Reason) -> Iterator[str]:
        yield _heading(reason)
        if not reason.is_told_elsewhere:
            yield from (f"  {line}" for line in self._body(reason))

    def _body(self, reason: Reason) -> Iterator[str]:
        if reason.many:
            yield from self._several_answers(reason)
        else:
            yield from self._one_answer(reason)
        yield from reason.remarks
        yield from self._series(reason)
        has_evidence = any(answer.evidence for answer in [*reason.answers, *reason.text_answers])
        if reason.is_searched and not reason.mentions and not has_evidence:
            yield "no mention"
        if likeliest := list(reason.candidates.items())[: None if self._in_full else _MOST_CANDIDATES]:
            yield "likeliest: " + ", ".join(f"{value} ({probability:.3f})" for value, probability in likeliest)
        for part in reason.parts:
            yield from self.of(part)

    def _one_answer(self, reason: Reason) -> Iterator[str]:
        """Its evidence comes first among the mentions."""
        given = [answer.value for answer in reason.answers]
        for read in reason.text_answers:
            if read.value not in given or read.inferred:
                reader = "the model" if reason.is_learned else "the rules"
                yield f"{'inferred' if read.inferred else 'read'} by {reader}: {read.value}"
        chosen = [answer.evidence for answer in [*reason.answers, *reason.text_answers] if answer.evidence]
        if reason.parts and not reason.is_searched and not reason.is_learned:
            chosen = []  # a part shows it
        mentions = list(dict.fromkeys([*chosen, *reason.mentions]))
        yield from self._mentions([mention for mention in mentions if not mention.set_aside], "that count")
        yield from self._mentions([mention for mention in mentions if mention.set_aside], "set aside")

    def _several_answers(self, reason: Reason) -> Iterator[str]:
        """Each answer with its evidence, then the best mention of each other value."""
        given = {answer.value for answer in reason.answers}
        overruled = [answer for answer in reason.text_answers if answer.value not in given]
        answers = [*reason.answers, *overruled]
        listed = answers if self._in_full else answers[:_MOST_ANSWERS]
        for answer in listed:
            details = _details(answer) + (["by the notes alone"] if answer in overruled else [])
            yield answer.value + _in_brackets(details)
            if answer.evidence:
                yield f"  {self._mention(answer.evidence, with_value=False)}"
        if more := len(answers) - len(listed):
            yield f"and {more:,} more, which --all lists"
        quoted = {answer.evidence for answer in answers}
        others = [mention for mention in reason.mentions if mention not in quoted]
        if not self._in_full:
            best: dict[object, Evidence] = {}
            for mention in others:
                if mention.set_aside:
                    best.setdefault(mention.value or mention.date, mention)
            others = list(best.values())
        yield from self._mentions(others, "set aside")

    def _series(self, reason: Reason) -> Iterator[str]:
        listed = reason.series if self._in_full else reason.series[:_MOST_ANSWERS]
        yield from (f"in the series: {value.in_words()}" for value in listed)
        if more := len(reason.series) - len(listed):
            yield f"and {more:,} more in the series, which --all lists"

    def _mentions(self, mentions: Sequence[Evidence], sort: str) -> Iterator[str]:
        listed = mentions if self._in_full else mentions[:_MOST_MENTIONS]
        yield from map(self._mention, listed)
        if more := len(mentions) - len(listed):
            yield f"and {more:,} more {sort}, which --all lists"

    def _mention(self, mention: Evidence, with_value: bool = True) -> str:
        facts = [f"note {mention.note_id}", mention.note_date] if self._with_notes else []
        if mention.date not in (None, mention.note_date, mention.value):
            facts.append(f"dated {mention.date}")
        if with_value and mention.value is not None:
            value = f"{mention.value:.10g}" if isinstance(mention.value, float) else mention.value
            facts.append(f"value {mention.comparator or ''}{value}")
        if mention.score is not None:
            facts.append(f"score {mention.score:.2f}")
        if mention.by_misspelling:
            facts.append("a misspelling learned at this site")
        sentence = mention.sentence or _CHANGED
        if not self._in_full:
            sentence = _shortened(sentence)
        line = ": ".join(filter(None, [", ".join(filter(None, facts)), sentence]))
        if mention.set_aside:
            return f"- {line} [set aside: {mention.why}]"
        return f"+ {line} [{mention.why}]" if mention.why else f"+ {line}"


def _shortened(sentence: str) -> str:
    """A scanned report can go on for lines without a full stop.

    >>> _shortened("word " * 40 + "«gout».")[:12]
    '...word word'
    """
    left = sentence.rfind(" ", 0, max(sentence.find("«") - _CONTEXT, 0))
    right = sentence.find(" ", sentence.rfind("»") + _CONTEXT)
    if right > 0:
        sentence = f"{sentence[:right]}..."
    return f"...{sentence[left + 1 :]}" if left > 0 else sentence


def _heading(reason: Reason) -> str:
    details = [reason.rule]
    if reason.is_hidden:
        answer = "hidden"
    elif not reason.answers:
        answer = "none" if reason.many else "no value"
    elif reason.many:
        answer = f"{len(reason.answers):,} found"
    else:
        answer = reason.answers[0].value
        details += _details(reason.answers[0])
    if reason.is_told_elsewhere:
        details.append("see its own entry")
    return f"{reason.question}: {answer}{_in_brackets(details)}"


def _details(answer: Finding) -> list[str]:
    details = [_SOURCES.get(answer.source, ""), answer.remark or ""]
    if answer.confidence is not None and answer.confidence < 1:
        details.append(f"confidence {answer.confidence:.2f}")
    return details


def _in_brackets(details: Iterable[str]) -> str:
    joined = "; ".join(filter(None, details))
    return f" ({joined})" if joined else ""
