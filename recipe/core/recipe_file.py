"""Reads a recipe's file with the parts that it includes, for any kind of recipe."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from recipe.core.examples import EXAMPLES
from recipe.core.included_examples import Part, gather_examples
from recipe_adapters.errors import ConfigError
from recipe_adapters.problems import did_you_mean
from recipe_adapters.yaml_document import KeyPath, PathOrMapping, YamlDocument, dotted
from recipe_adapters.yaml_files import Model, validate_merged

LIBRARY = Path(__file__).parent.parent / "library"
INCLUDE = "include"
MOST_FILES = 100
DEEPEST = 10

Content = dict[str, Any]
AnyRecipe: TypeAlias = PathOrMapping | YamlDocument


def built_in_recipes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LIBRARY.glob("*.yaml"))}


def built_in_parts() -> dict[str, Path]:
    """All that `include` can name. A whole recipe is a part too."""
    return {path.stem: path for path in sorted(LIBRARY.glob("parts/*.yaml"))} | built_in_recipes()


class RecipeFile:
    """A recipe as it is typed, with its parts merged in. `content` has no `include` and no `examples`."""

    def __init__(self, given: AnyRecipe, *, folder: Path | None = None, label: str = "the recipe mapping") -> None:
        """`folder` and `label` are as for a YamlDocument."""
        self.document = given if isinstance(given, YamlDocument) else YamlDocument(given, folder=folder, label=label)
        self._documents: list[YamlDocument] = []  # each after those that it includes
        self._contents: dict[Path, Part] = {}
        self.content, self.examples = self._read(self.document, includers=())

    def __str__(self) -> str:
        return self.document.label

    def inline(self, *keys: str | int) -> "RecipeFile":
        """The recipe that is written under these keys. Its mistakes are told with this file's lines."""
        *earlier, last = filter(None, (document.under(*keys) for document in self._documents))
        merged: Any = self.content
        for key in keys:
            merged = merged[key]
        last.data = merged
        file = RecipeFile(last)
        file._documents[-1:-1] = earlier
        return file

    def place(self, *keys: str | int) -> str:
        """Where these keys are written, in the file that gives them."""
        return max(reversed(self._documents), key=lambda document: len(document.locate(keys))).place(keys)

    def error(self, keys: KeyPath, cause: str) -> ConfigError:
        """For a mistake that only shows once the settings are valid."""
        place = self.place(*keys)
        name = "" if place.endswith(dotted(keys)) else f" {dotted(keys)}:"
        ending = "" if cause.endswith((".", "?")) else "."
        return ConfigError(f"{place}:{name} {cause}{ending}")

    def validate(self, settings: type[Model]) -> Model:
        """Raises a ConfigError that lists every mistake, each in the file that has it."""
        return validate_merged(self.content | {EXAMPLES: self.examples}, self._documents, settings)

    def folder_of(self, *keys: str | int) -> Path:
        """The folder that a path under these keys is relative to: that of the file which gives it."""
        writers = [document for document in self._documents if keys in document.lines]
        return (writers[-1] if writers else self.document).folder

    def copy_to(self, path: Path) -> None:
        """Write one file that needs no other. A recipe without parts keeps its comments."""
        if len(self._documents) == 1 and (own := _whole_file(self.document)):
            shutil.copyfile(own, path)
        else:
            examples = {EXAMPLES: [example.as_typed() for example in self.examples]} if self.examples else {}
            path.write_text(
                yaml.safe_dump(self.content | examples, sort_keys=False, allow_unicode=True), encoding="utf-8"
            )

    def _read(self, document: YamlDocument, includers: tuple[Path, ...]) -> Part:
        own = _whole_file(document)
        chain = (*includers, own) if own else includers
        parts = {}
        for name, place in _included_names(document):
            part = _find_part(name, document.folder, place)
            if part.resolve() in chain:
                circle = " includes ".join(file.name for file in (*chain, part))
                raise ConfigError(f"{place}: a file includes itself ({circle}). Remove one of these.")
            if len(chain) > DEEPEST or len(self._contents) >= MOST_FILES:
                raise ConfigError(f"{place}: a recipe may include {MOST_FILES} files, {DEEPEST} deep. Join some.")
            if part.resolve() not in self._contents:
                self._contents[part.resolve()] = self._read(YamlDocument(part), chain)
            parts[name] = self._contents[part.resolve()]
        typed = {key: value for key, value in document.data.items() if key not in (INCLUDE, EXAMPLES)}
        content = overridden(_joined({name: part.content for name, part in parts.items()}, document), typed)
        self._documents.append(document)
        return Part(content, gather_examples(document, content, parts.values()))


def _whole_file(document: YamlDocument) -> Path | None:
    return document.path.resolve() if document.path and document.is_whole_file else None


def overridden(included: Content, typed: Content) -> Content:
    """Groups merge by key, a list or a value replaces, and a null removes. An included key keeps its place.

    >>> included = {"psa": {"terms": ["PSA"], "unit": "ng/mL"}, "cores": {"terms": ["core"]}}
    >>> overridden(included, {"age": {}, "psa": {"terms": ["APS"]}, "cores": None})
    {'psa': {'terms': ['APS'], 'unit': 'ng/mL'}, 'age': {}}
    """
    merged = dict(included)
    for key, value in typed.items():
        if value is None and key in included:
            del merged[key]
        elif isinstance(value, dict) and isinstance(included.get(key), dict):
            merged[key] = overridden(included[key], value)
        else:
            merged[key] = value
    return merged


def _included_names(document: YamlDocument) -> Iterator[tuple[str, str]]:
    """Each name under `include`, with its place."""
    typed = document.data.get(INCLUDE) or []
    for number, name in enumerate(typed if isinstance(typed, list) else [typed]):
        place = document.place((INCLUDE, number))
        if not isinstance(name, str):
            raise ConfigError(f"{place}: include takes names and paths, such as [nodes, ./local.yaml].")
        yield name.strip(), place


def _find_part(name: str, folder: Path, place: str) -> Path:
    path = folder / os.path.expanduser(name)  # noqa: PTH111
    # Unlike pathlib, os.path raises nothing for an unknown user, or a name that is too long to be a file's.
    if os.path.isfile(path):  # noqa: PTH113
        return path
    parts = built_in_parts()
    if name.lower() in parts:
        return parts[name.lower()]
    hint = did_you_mean(name, parts) or " A path is relative to the file that holds it, and several go in [a, b]."
    raise ConfigError(
        f'{place}: include has "{name}", which is neither a file nor built in ({", ".join(parts)}).{hint}'
    )


def _joined(parts: dict[str, Content], includer: YamlDocument) -> Content:
    """Parts that one file includes are equals: none overrides another."""
    joined: Content = {}
    givers: dict[KeyPath, str] = {}
    for part, content in parts.items():
        for key, value in content.items():
            if key in ("description", "version"):
                continue
            entries: list[tuple[Content, tuple[str, ...], Any]] = [(joined, (key,), value)]
            if isinstance(value, dict) and isinstance(joined.get(key, {}), dict):
                group = joined.setdefault(key, {})
                entries = [(group, (key, name), entry) for name, entry in value.items()]
            givers.setdefault((key,), part)
            for group, keys, entry in entries:
                earlier = group.setdefault(keys[-1], entry)
                giver = givers.setdefault(keys, part)
                # As text, since the order of keys has a meaning.
                if json.dumps(earlier) != json.dumps(entry) and not _replaces(includer.data, keys):
                    raise ConfigError(
                        f"{includer.place([INCLUDE])}: {giver} and {part} give "
                        f"{dotted(keys)} differently. Rename one, or let one part include the other and override it."
                    )
    return joined


def _replaces(typed: Any, keys: KeyPath) -> bool:
    """Whether a file leaves nothing of what its parts have under these keys."""
    if not isinstance(typed, dict):
        return True
    return bool(keys) and keys[0] in typed and _replaces(typed[keys[0]], keys[1:])
