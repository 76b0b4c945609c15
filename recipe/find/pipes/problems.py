"""Where a French pipe meets notes in another language."""

from collections.abc import Iterable, Iterator

from recipe.find.pipes.settings import Pipe
from recipe_adapters.problems import Problem

_FRENCH = "fr"


def language_problems(pipes: Iterable[Pipe], site_language: str, languages: list[str]) -> Iterator[Problem]:
    """`languages` are all those that some notes are in."""
    others = ", ".join(code for code in languages if code != _FRENCH)
    cause = "this pipe knows only French words"
    for name in sorted({pipe.name for pipe in pipes if pipe.entry.is_french}):
        if site_language != _FRENCH:
            message = f"{cause}, and the site's notes are in language {site_language}. Use `terms` in its place."
            yield Problem("pipe-language", "error", name, message)
        elif others:
            message = f"{cause}, and will miss mentions in the notes in language {others}. Add `terms` for those."
            yield Problem("pipe-language", "warning", name, message)
