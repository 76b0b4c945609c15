"""What the commands that read a few sentences leave out, to answer sooner."""

import gc
import sys
from importlib.abc import MetaPathFinder


class _WithoutPandas(MetaPathFinder):
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def start_quickly() -> None:
    """Nearly all their objects are those of imports, so no cycle is worth looking for."""
    gc.disable()
    if "pandas" not in sys.modules:
        _spare_arrow_pandas()


def _spare_arrow_pandas() -> None:
    """Arrow imports pandas at its first array, only to ask whether a list is a Series. It tries once.

    Whatever needs pandas later, such as edsnlp, still imports it.
    """
    import pyarrow as pa

    finder = _WithoutPandas()
    sys.meta_path.insert(0, finder)
    try:
        pa.array([])
    finally:
        sys.meta_path.remove(finder)
