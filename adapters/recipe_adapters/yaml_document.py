"""Turns YAML or a Python mapping into dicts, lists and text, and remembers the place of every key."""

import copy
import re
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeAlias

import yaml

from recipe_adapters.errors import ConfigError
from recipe_adapters.frames import Frame, is_frame, list_method, type_name
from recipe_adapters.python_values import plain
from recipe_adapters.text_files import open_text

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 30
MAX_VALUES = 200_000  # once aliases are expanded

KeyPath = tuple[str | int, ...]
PathOrMapping: TypeAlias = str | PathLike[str] | Mapping[str, Any]
"""A YAML file, or the same settings as a Python mapping."""

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULL = "tag:yaml.org,2002:null"
_MERGE = "tag:yaml.org,2002:merge"
_SYNTAX_HINTS = {
    "escape": "Inside double quotes a backslash is special: write the path with / or between single quotes.",
    "hexdecimal": "Inside double quotes a backslash is special: write the path with / or between single quotes.",
    "quoted scalar": "Close the quote that opens here.",
    "alias": "A value that starts with * must be between quotes, unless it names an anchor above.",
    "cannot start any token": 'A value that starts with %, @ or ` must be between quotes: "%". Indent with spaces.',
    "block scalar": 'A name or a value that starts with > or | must be between quotes: "> 65".',
    "depth": f"It is nested over {MAX_DEPTH} levels deep.",
    "flow": "Close the bracket that opens here, and separate its items with commas.",
    "single document": "Keep one document in the file: remove the --- line.",
}
_USUAL_HINT = 'Check the indentation, put a space after each key\'s ":", and quote a value that holds ": ".'


class YamlDocument:
    """One file's content. Scalars stay text, so that `no`, `00123` and `250.00` survive until a model types them."""

    def __init__(
        self,
        given: PathOrMapping,
        *,
        folder: Path | None = None,
        label: str = "the mapping",
        takes_frame: Callable[[KeyPath], bool] | None = None,
    ) -> None:
        """Paths are relative to `folder`: by default the file's, or the working directory.

        `label` names a mapping in messages, and `takes_frame` says under which of its keys a DataFrame may stand.
        """
        self.path: Path | None = None
        self.lines: dict[KeyPath, int] = {}  # in a mapping, the keys are only counted
        self.mistakes: list[tuple[int, str]] = []
        self.frames: list[Frame] = []
        self.label = label
        self.is_whole_file = False
        if isinstance(given, Mapping):
            self.folder = folder or Path.cwd()
            self.data: dict[str, Any] = self._copy(given, (), takes_frame)
        elif isinstance(given, str | PathLike):
            self.path = Path(given)
            self.folder = folder or self.path.parent
            self.label = str(self.path)
            self.is_whole_file = True
            self.data = self._parse(self.path)
        else:
            raise ConfigError(f"Give the path of a YAML file or a mapping of settings, not {type_name(given)}.")

    def __str__(self) -> str:
        return self.label

    @property
    def name(self) -> str:
        """The label, without a file's folder."""
        return self.path.name if self.path else self.label

    def place(self, keys: Iterable[str | int]) -> str:
        """`site.yaml, line 9` or `the site mapping, notes`: where `keys`, or the nearest key above them, is written."""
        written = self.locate(keys)
        if self.path is None and written:
            return f"{self.label}, {dotted(written)}"
        return self.at_line(self.lines[written])

    def at_line(self, line: int) -> str:
        return f"{self.label}, line {line}" if self.path else self.label

    def under(self, *keys: str | int) -> Self | None:
        """The group under these keys as a document of its own, which keeps its lines. None if no group is there."""
        data: Any = self.data
        for key in keys:
            children = dict(enumerate(data)) if isinstance(data, list) else data
            data = children.get(key) if isinstance(children, dict) else None
        if not isinstance(data, dict):
            return None
        part = copy.copy(self)
        part.data = data
        below = {path[len(keys) :]: line for path, line in self.lines.items() if path[: len(keys)] == keys}
        part.lines = {(): self.lines[self.locate(keys)]} | below
        part.label = self.label if self.path else self.place(keys)
        part.mistakes = []  # the whole reports them
        part.is_whole_file = False
        return part

    def locate(self, keys: Iterable[str | int]) -> KeyPath:
        """The part of `keys` that is written in the file."""
        found: KeyPath = ()
        for key in keys:
            if (*found, key) in self.lines:
                found = (*found, key)
        return found

    def _error(self, line: int, message: str) -> ConfigError:
        return ConfigError(f"{self.at_line(line)}: {message}")

    def _copy(self, value: Any, keys: KeyPath, takes_frame: Callable[[KeyPath], bool] | None) -> Any:
        line = self.lines[keys] = len(self.lines)
        self._check_limits(len(keys))
        is_source = keys and takes_frame and takes_frame(keys)
        if is_frame(value):
            if not is_source:
                raise self._error(line, f"{dotted(keys)} cannot be a DataFrame, which only a source can be.")
            self.frames.append(Frame(value, _frame_name(keys)))
            return self.frames[-1]
        if isinstance(value, Mapping):
            names = [plain(key) for key in value]
            if not all(isinstance(name, str) for name in names) or len(set(names)) < len(names):
                raise self._error(line, f"each key of {dotted(keys) or 'it'} must be a name, and given once.")
            items = zip(names, value.values(), strict=True)
            return {name: self._copy(item, (*keys, name), takes_frame) for name, item in items}
        if is_source and list_method(value) and not isinstance(value, str):  # its cells would be taken for paths
            raise self._error(line, f"{dotted(keys)} is one column. Give a whole DataFrame.")
        value = plain(value)
        if isinstance(value, list):
            return [self._copy(item, (*keys, i), takes_frame) for i, item in enumerate(value)]
        if value is not None and not isinstance(value, str):
            allowed = "a path, or a pandas, polars or Arrow table" if is_source else "text, a number, a date or a list"
            raise self._error(line, f"{dotted(keys)} is of type {type_name(value)}. Give {allowed}.")
        return value

    def _parse(self, path: Path) -> dict[str, Any]:
        root = self._compose(self._read(path))
        if root is None or root.tag == _NULL:
            raise ConfigError(f"{path}: the file is empty. Write its settings as `key: value` lines.")
        if not isinstance(root, yaml.MappingNode):
            raise self._error(root.start_mark.line + 1, "expected `key: value` lines, with a space after the colon.")
        data: dict[str, Any] = self._build(root, (), root.start_mark.line + 1)
        return data

    def _read(self, path: Path) -> str:
        try:
            with open_text(path) as file:
                text = file.read(MAX_CHARACTERS + 1)
        except FileNotFoundError:
            raise ConfigError(f"{self.label}: there is no such file. Check the path.") from None
        except (OSError, EOFError):
            raise ConfigError(f"{self.label}: cannot be read. Give a YAML file that you may open.") from None
        except UnicodeError:
            raise ConfigError(f"{self.label}: this is not readable text. Save it as UTF-8.") from None
        if len(text) > MAX_CHARACTERS:
            raise ConfigError(f"{self.label}: over {MAX_CHARACTERS:,} characters. Is this the right file?")
        return text

    def _compose(self, text: str) -> yaml.Node | None:
        try:
            depth = 0
            for event in yaml.parse(text, _LOADER):  # composing recurses, so measure the nesting first
                depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
                self._check_limits(depth)
            root: yaml.Node | None = yaml.compose(text, _LOADER)
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error, text.splitlines()) from None
        except yaml.YAMLError:
            raise ConfigError(f"{self.label}: holds control characters. Save it as plain UTF-8 text.") from None
        return root

    def _syntax_error(self, error: yaml.MarkedYAMLError, lines: list[str]) -> ConfigError:
        """The parser's own text quotes the file, which may hold a password, so it only chooses a hint."""
        cause = f"{error.context} {error.problem}"
        hint = next((hint for word, hint in _SYNTAX_HINTS.items() if word in cause), None)
        starts_earlier = (hint and "document" not in cause) or "simple key" in cause
        mark = (error.context_mark if starts_earlier else None) or error.problem_mark
        index = min(mark.line if mark else 0, len(lines) - 1)
        if re.search(r"^ *[\t\xa0]|:\xa0", lines[index]):
            hint = "Use ordinary spaces here, not tabs or no-break spaces."
        elif lines[index].startswith("```"):
            hint = "Remove the ``` lines."
        return self._error(index + 1, f"this is not valid YAML. {hint or _USUAL_HINT}")

    def _check_limits(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise ConfigError(f"{self.label}: nested over {MAX_DEPTH} levels deep, or an alias holds itself.")
        if len(self.lines) > MAX_VALUES:
            raise ConfigError(f"{self.label}: over {MAX_VALUES:,} values once its aliases are expanded.")

    def _build(self, node: yaml.Node, keys: KeyPath, line: int) -> Any:
        self.lines[keys] = line
        self._check_limits(len(keys))
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, (*keys, i), item.start_mark.line + 1) for i, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._build_mapping(node, keys)
        if node.tag.startswith("!"):
            self.mistakes.append((line, "YAML tags are not read. Put a value that starts with ! between quotes."))
        return None if node.tag == _NULL else node.value

    def _build_mapping(self, node: yaml.MappingNode, keys: KeyPath) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(line, "a key must be a name. Put a value that starts with { or [ between quotes.")
            if key.tag == _MERGE:
                bases = self._build(value, (*keys, key.value), line)
                for base in bases if isinstance(bases, list) else [bases]:
                    if not isinstance(base, dict):
                        raise self._error(line, "<< takes the alias of a group of `key: value` lines.")
                    merged = base | merged
            elif key.value in own:
                name, first = dotted((*keys, key.value)), self.lines[*keys, key.value]
                self.mistakes.append((line, f"{name} is already set on line {first}. Keep one of the two."))
            else:
                own[key.value] = self._build(value, (*keys, key.value), line)
        return merged | own


def _frame_name(keys: KeyPath) -> str:
    """`the events DataFrame`, then `the events DataFrame 2`. A run knows its sources again by these names."""
    role = dotted(tuple(key for key in keys if isinstance(key, str))).removesuffix(".source")
    position = "".join(f" {key + 1}" for key in keys if isinstance(key, int) and key)
    return f"the {role} DataFrame{position}"


def dotted(keys: KeyPath) -> str:
    """`events[2].columns.text`, counting from 1. A key that is not a plain name may be a mistyped secret."""
    parts = (
        f"[{key + 1}]" if isinstance(key, int) else "." + re.sub(r"(?s)([:=@/]).+|(?<=^.{60}).+", r"\1...", key)
        for key in keys
    )
    return "".join(parts).removeprefix(".")
