"""The examples of a file and of its parts. They add up, but for what the file has changed."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field

from recipe.core.captions import CAPTIONS
from recipe.core.examples import EXAMPLES, Example
from recipe_adapters.setting_types import OneOrMore
from recipe_adapters.yaml_document import YamlDocument
from recipe_adapters.yaml_files import Settings, validate_document


class Part(NamedTuple):
    content: dict[str, Any]
    examples: list[Example]


class _Examples(Settings):
    model_config = ConfigDict(extra="ignore")

    examples: Annotated[list[Example], OneOrMore] = Field([])


def gather_examples(document: YamlDocument, content: dict[str, Any], parts: Iterable[Part]) -> list[Example]:
    """`content` is the document merged with its parts. A null under `examples` leaves out those of the parts."""
    document.mistakes[:] = [(line, _without_text(message)) for line, message in document.mistakes]
    if document.data.get(EXAMPLES, []) is None:
        return []
    included = [example for part in parts for example in _still_true(part, content)]
    once = {example.place(): example for example in included}  # two parts may include a third
    return [*once.values(), *_written_in(document)]


def _without_text(mistake: str) -> str:
    """Between braces, the words that a text repeats between commas are repeated keys, which a message would quote."""
    return "an example has a key twice." if re.search(rf"(^|\.){EXAMPLES}[\[.]", mistake) else mistake


def _written_in(document: YamlDocument) -> list[Example]:
    examples = validate_document(document, _Examples).examples if EXAMPLES in document.data else []
    for index, example in enumerate(examples):
        example.written_in(document, index)
    return examples


def _still_true(part: Part, content: dict[str, Any]) -> Iterator[Example]:
    if not part.examples:
        return
    changed = changed_names(part.content, content)
    only_language = str(content.get("language") or "").strip().lower()
    for example in part.examples:
        expect = {name: values for name, values in example.expect.items() if name.casefold() not in changed}
        if expect and only_language in ("", example.language or only_language):
            yield example.model_copy(update={"expect": expect})


def changed_names(before: dict[str, Any], after: dict[str, Any]) -> set[str]:
    """The questions and lists that are removed or overridden, and those that use them, in lower case.

    >>> before = {"lists": {"drug": ["ASA"]}, "criteria": {"a": {"terms": ["{drug}"]}, "b": {"not": "a"}, "c": {}}}
    >>> sorted(changed_names(before, before | {"lists": {"drug": ["aspirin"]}}))
    ['a', 'b', 'drug']
    """
    now = _entries(after)
    entries = _entries(before)
    changed = {name for (group, name), entry in entries.items() if now.get((group, name)) != entry}
    waiting = list(changed)
    for used in waiting:
        signs = json.dumps(used), json.dumps(f"{{{used}}}").strip('"')
        users = {name for (_, name), entry in entries.items() if any(sign in entry for sign in signs)} - changed
        changed |= users
        waiting += users
    return {name.casefold() for name in changed}


def _entries(content: dict[str, Any]) -> dict[tuple[str, str], str]:
    """What each group gives each of its names, as text, since the order of keys has a meaning."""
    entries: dict[tuple[str, str], str] = {}
    for group, named in content.items():
        if isinstance(named, list):  # such as `events: [biopsy, surgery]`
            named = {name: {} for name in named if isinstance(name, str)}
        if isinstance(named, dict) and group != CAPTIONS:
            entries |= {(group, name): json.dumps(entry or {}) for name, entry in named.items()}
    return entries
