"""What code made a result."""

import ast
import platform
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from recipe.core.checksums import fingerprint, sha256_of
from recipe.core.language import language_for
from recipe.core.source_code import statements
from recipe_adapters.installed_languages import language_module

_LIBRARIES = ("siterecipe", "torch", "transformers", "tokenizers", "edsnlp", "duckdb", "pyarrow")
_OUR_PACKAGES = ("recipe", "recipe_adapters", "recipe_federation")
# A stage's key holds what these have read, so their code is no part of it.
_READERS = ("recipe_adapters.reading", "recipe_adapters.sources", "recipe_adapters.markup")

Code = Callable[..., object] | str
"""A function or a class, which stands for its module, or the name of a module."""


class SourceFile(NamedTuple):
    digest: str
    imports: list[str]  # dotted names, relative ones too. The last part may be a name inside a module


def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


def code_version(*code: Code, languages: Iterable[str] = ()) -> str:
    """Part of a stage's key, so that it never resumes from what other rules made.

    It is a hash of `source_files`, whatever their comments, docstrings, layout and line endings.
    """
    return fingerprint(sorted(read_source(path).digest for path in source_files(*code, languages=languages)))


def source_files(*code: Code, languages: Iterable[str] = ()) -> set[Path]:
    """The modules of this code, the folders of these languages and of their lenders, and all that they import.

    Imports are followed to any depth, within siterecipe and the packages that the code and the languages come from.
    """
    modules = list(map(_module_name, code))
    language_modules = [
        language_module(each) for name in languages for each in (name, *language_for(name).borrows_from)
    ]
    packages = {*_OUR_PACKAGES, *(name.partition(".")[0] for name in modules + language_modules)}
    waiting = [path for name in modules if (path := _file_of(name))]
    waiting += [path for name in language_modules for path in _language_files(name)]
    files: set[Path] = set()
    while waiting:
        path = waiting.pop()
        if path not in files:
            files.add(path)
            waiting += _imported_files(path, packages)
    return files


@cache
def read_source(path: Path) -> SourceFile:
    if path.suffix != ".py":
        return SourceFile(sha256_of(path), [])
    lines = []
    imports: list[str] = []
    for tokens in statements(path.read_text(encoding="utf-8-sig", errors="surrogateescape")):
        lines.append(" ".join(tokens))
        if "import" in tokens:
            start = tokens.index("from" if "from" in tokens else "import")
            imports += _imported_names(" ".join(tokens[start:]))
    return SourceFile(fingerprint(lines), imports)


def _imported_names(statement: str) -> Iterator[str]:
    for node in ast.parse(statement).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            prefix = f"{module}." if node.module else module
            yield module
            yield from (prefix + alias.name for alias in node.names)


def _imported_files(path: Path, packages: set[str]) -> Iterator[Path]:
    for name in read_source(path).imports:
        file = None
        if levels := len(name) - len(name.lstrip(".")):
            file = _file_at(path.parents[levels - 1].joinpath(*name.split(".")))
        elif name.partition(".")[0] in packages and not name.startswith(_READERS):
            file = _file_of(name)
        if file:
            yield file


def _module_name(code: Code) -> str:
    if isinstance(code, partial):
        return _module_name(code.func)
    return code if isinstance(code, str) else code.__module__


def _language_files(module: str) -> list[Path]:
    """All of its folder, since a language names its wording by address and imports none of it."""
    path = _file_of(module)
    if path is None or (path.stem != "__init__" and "." not in module):
        return [path] if path else []
    files = (file for file in path.parent.rglob("[!.]*") if "__pycache__" not in file.parts)
    return list(filter(Path.is_file, files))


@cache
def _file_of(module: str) -> Path | None:
    """Imports nothing. Code that was typed at a prompt has no file."""
    package, *inner = module.split(".")
    try:
        spec = find_spec(package)
    except ValueError:
        return None
    if spec and spec.submodule_search_locations:
        return _file_at(Path(spec.submodule_search_locations[0], *inner))
    if spec and spec.origin and spec.has_location and not inner:
        return Path(spec.origin)
    return None


def _file_at(stem: Path) -> Path | None:
    """By the exact name: where case is ignored, the class `Kind` must not be taken for a file `kind.py`."""
    if f"{stem.name}.py" in _names_in(stem.parent):
        return stem.with_name(f"{stem.name}.py")
    if stem.name in _names_in(stem.parent) and "__init__.py" in _names_in(stem):
        return stem / "__init__.py"
    return None


@cache
def _names_in(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir()} if folder.is_dir() else set()
