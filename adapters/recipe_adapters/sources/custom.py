"""A site's own adapter class. What it raises can quote a note, so only the type and the line are told."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

from recipe_adapters.columns import Columns
from recipe_adapters.rows import BadRow, Rows, SourceError
from recipe_adapters.site import Site, Source
from recipe_adapters.sources.records import in_batches

_ROWS_SEEN_FOR_KEYS = 1000  # a row may leave its empty fields out


def load_adapter(site: Site, source: Source) -> object:
    location, _, name = (source.adapter or "").rpartition(":")
    path = site.resolve(location)
    if location.endswith(".py") and not path.is_file():
        raise SourceError("missing-file", f"there is no such file. {site.where_paths_start}")
    with _reported(str(path) if location.endswith(".py") else location.replace(".", "/")):
        module = _run_file(path) if location.endswith(".py") else importlib.import_module(location)
        if not isinstance(class_ := getattr(module, name, None), type):
            raise SourceError("bad-adapter", f"it has no class named {name}. Check the name after the colon.")
        signature = inspect.signature(class_, eval_str=True)
        try:
            signature.bind(**source.options)
        except TypeError:
            message = f"`options` does not fit its constructor, which takes: {', '.join(signature.parameters)}."
            raise SourceError("bad-adapter", message if signature.parameters else "it takes no `options`.") from None
        types = {key: parameter.annotation for key, parameter in signature.parameters.items()}
        paths = {key for key, type_ in types.items() if Path in (type_, *get_args(type_))}
        return class_(**{key: site.resolve(value) if key in paths else value for key, value in source.options.items()})


def read_adapter(adapter: object, method: str, columns: Columns) -> Iterator[Rows | BadRow]:
    if not callable(getattr(adapter, method, None)):
        raise SourceError(
            "bad-adapter", f"the class has no {method}() method. Add one that yields a dict for each row."
        )
    rows = _rows(adapter, method)
    first = list(islice(rows, _ROWS_SEEN_FOR_KEYS))
    if not first:
        return
    columns.require(list(dict.fromkeys(key for row in first for key in row)))
    pick = columns.picker()
    yield from in_batches(enumerate(map(pick, chain(first, rows)), start=1), columns.names)


def _rows(adapter: object, method: str) -> Iterator[dict[str, Any]]:
    function = getattr(adapter, method)
    code = getattr(inspect.unwrap(function), "__code__", None)
    with _reported(code.co_filename if code else ""):
        for row in function():
            if not isinstance(row, Mapping):
                raise SourceError("bad-adapter", f"{method}() gave a {type(row).__name__}. Yield a dict for each row.")
            yield {str(key): value for key, value in row.items()}  # a copy, since an adapter may reuse its dict


def _run_file(path: Path) -> ModuleType:
    """Not imported, which would leave a __pycache__ folder."""
    module = ModuleType(f"site_adapter_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look for their module there
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), module.__dict__)
    return module


@contextmanager
def _reported(own_file: str) -> Iterator[None]:
    try:
        yield
    except SourceError:
        raise
    except (Exception, SystemExit) as error:
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            frames.append((error.filename, error.lineno or 0))
        places = [f"line {line}" for file, line in frames if Path(own_file).as_posix() in Path(file).as_posix()]
        message = f"it raised {type(error).__name__}, whose text is hidden. Call the class from Python to see it."
        raise SourceError("adapter-failed", message, places[-1] if places else "") from None
