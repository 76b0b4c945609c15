"""What a drafted site file says where its author must decide."""

from collections.abc import Iterator
from typing import Any

from recipe_adapters.errors import ConfigError
from recipe_adapters.site import AnySite, site_document
from recipe_adapters.yaml_document import KeyPath, dotted

BLANK = "FILL_IN"


def refuse_blanks(site: AnySite) -> None:
    document = site_document(site)
    lines = [
        f"{document.at_line(document.lines[document.locate(keys)])}: {dotted(keys)} is still {BLANK}. "
        "Replace it, as the comment beside it says."
        for keys in _blanks(document.data, ())
    ]
    if lines:
        raise ConfigError("\n".join(lines))


def _blanks(data: Any, keys: KeyPath) -> Iterator[KeyPath]:
    if data == BLANK:
        yield keys
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield from _blanks(value, (*keys, key))
