"""How a long step tells where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with what is being done, how much of it is done, and the total when it is known."""


def no_progress(label: str, done: int, total: int | None) -> None:
    pass
