"""`recipe try`."""

from __future__ import annotations

import os
import re
import sys
from collections import defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.options import BorrowedSite, Json, LexiconFile, RecipeName, TrainedModel
from recipe.cli.reasons import show_reasons
from recipe_adapters.errors import ConfigError

if TYPE_CHECKING:
    from recipe.api.tried import Stretch, Tried
    from recipe.core.explanation import Reason

_MOST_BYTES = 1_000_000  # more than the longest text, in any encoding


def try_text(
    name: RecipeName,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A sentence or a note. - reads standard input.")] = "-",
    language: Annotated[str | None, typer.Option(metavar="CODE", help="The text's language: fr, en...")] = None,
    date: Annotated[str | None, typer.Option(metavar="DAY", help="The note's date. By default, today.")] = None,
    date_order: Annotated[str | None, typer.Option(metavar="dmy|mdy", help="How 03/04/2020 is read.")] = None,
    note_type: Annotated[str | None, typer.Option(metavar="NAME", help="Such as pathology.")] = None,
    age: Annotated[int | None, typer.Option(metavar="YEARS", help="The patient's, on the note's date.")] = None,
    sex: Annotated[str | None, typer.Option(metavar="female|male", help="The patient's.")] = None,
    event: Annotated[
        list[str] | None, typer.Option(metavar="TYPE=DATE", help="A row of a site's tables. It can be repeated.")
    ] = None,
    model: TrainedModel = None,
    site: BorrowedSite = None,
    lexicon: LexiconFile = None,
    json: Json = False,
) -> None:
    """Try a recipe on one text: its mentions, why each counts or not, and the answers."""
    if re.fullmatch(r"--[\w=-]+", text):
        raise ConfigError("That is not an option of `recipe try`. See `recipe try --help`.")
    tried = recipe.try_text(
        name,
        _standard_input() if text == "-" else text,
        language=language,
        date=date,
        date_order=date_order,
        note_type=note_type,
        age=age,
        sex=sex,
        events=_by_type(event or []),
        model=model,
        site=site,
        lexicon=lexicon,
    )
    if json:
        show.as_json(tried.to_dict())
        return
    if os.path.isfile(text):  # noqa: PTH113  # unlike pathlib, it takes a text of any length
        show.warning("TEXT is the name of a file. To try what the file holds, write: recipe try RECIPE < FILE")
    _show(tried)


def _by_type(events: list[str]) -> dict[str, list[str]]:
    dates = defaultdict(list)
    for typed in events:
        name, sign, day = typed.rpartition("=")
        if not sign:
            raise ConfigError("--event takes a type and a date, as in --event death=2021-03-31.")
        dates[name].append(day)
    return dates


def _standard_input() -> str:
    from recipe_adapters.text_files import decode

    if sys.stdin.isatty():
        print("Type or paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", file=sys.stderr)
    content = sys.stdin.buffer.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise ConfigError(f"The text is over {_MOST_BYTES:,} bytes. Try a part of it, or use `recipe run`.")
    try:
        return decode(content)
    except UnicodeError:
        raise ConfigError("Standard input is not text in one encoding. Save it as UTF-8.") from None


def _show(tried: Tried) -> None:
    for message in tried.warnings:
        show.warning(message)
    print(show.printable(f"{tried.recipe}, on a note of {tried.note_date}. «This» counts, and ‹this› is set aside."))
    print("\n" + "".join(map(_highlighted, tried.stretches())).strip("\n") + "\n")
    for name, used in tried.used.items():
        print(f"== Recipe {name} ==\n")
        _show_answers(used)
    if tried.used:
        print("== The row ==\n")
    _show_answers(tried)


def _show_answers(tried: Tried) -> None:
    for remark in tried.remarks:
        print(show.printable(remark), end="\n\n")
    unmentioned = defaultdict(list)  # by answer
    for reason in tried.reasons:
        if _has_more_to_say(reason):
            show_reasons([_without_empty_parts(reason)], in_full=True, with_notes=False)
        else:
            unmentioned[tried.answer_in_words(reason.question)].append(reason.question)
    for answer, names in unmentioned.items():
        print(show.printable(f"{answer.capitalize()}, with no mention found: {', '.join(names)}."))
    if tried.needs_model:
        print(show.printable(f"Only a trained model answers {', '.join(tried.needs_model)}. Give one with --model."))
    if unmentioned or tried.needs_model:
        print()


def _has_more_to_say(reason: Reason) -> bool:
    """Than that nothing in the text bears on it."""
    has_evidence = any(answer.evidence for answer in reason.answers)
    is_not_from_text = not (reason.is_searched or reason.parts)
    has_own = (
        has_evidence or reason.mentions or reason.candidates or (is_not_from_text and not reason.is_told_elsewhere)
    )
    return bool(has_own) or any(map(_has_more_to_say, reason.parts))


def _without_empty_parts(reason: Reason) -> Reason:
    parts = [_without_empty_parts(part) for part in reason.parts if part.answers or _has_more_to_say(part)]
    return replace(reason, parts=parts)


def _highlighted(stretch: Stretch) -> str:
    text = "\n".join(map(show.printable, stretch.text.replace("\r\n", "\n").split("\n")))
    if stretch.counts is None:
        return text
    marked = f"«{text}»" if stretch.counts else f"‹{text}›"
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return marked
    return typer.style(marked, fg="green" if stretch.counts else "yellow", bold=stretch.counts)
