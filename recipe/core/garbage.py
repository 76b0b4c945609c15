"""Python's cycle collector, in the processes that are siterecipe's own."""

import atexit
import gc

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_seldom() -> None:
    """Reading notes makes many objects and few cycles. At exit, a last collection would free nothing of use."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
