"""Putting finished files in their place, on Windows and on network shares too.

Windows lets nobody move, replace or delete a file that a program such as Excel has open. Some shares have no modes.
"""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from recipe_adapters.errors import RecipeError

_DRAFT_PREFIX = ".unfinished-"
_IN_USE = (errno.EBUSY, errno.ETXTBSY)  # what Linux says of a file that Excel holds on a share


def set_mode(path: Path, mode: int) -> None:
    """Where the disk refuses modes, each with an error of its own, its access rules apply instead."""
    with suppress(OSError):
        path.chmod(mode)


def make_private(path: Path) -> None:
    set_mode(path, 0o700 if path.is_dir() else 0o600)


@contextmanager
def draft_of(path: Path, mode: int = 0o600) -> Iterator[Path]:
    """Where to write a private file that then replaces `path`, whole or not at all."""
    with draft_folder(path.parent) as folder:
        draft = folder / path.name
        yield draft
        replace_file(draft, path, mode)


def has_draft(path: Path) -> bool:
    """Whether a process was killed while it was writing this file."""
    return any((folder / path.name).exists() for folder in path.parent.glob(f"{_DRAFT_PREFIX}*"))


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A private folder that is removed afterwards. It lies on the outputs' disk, so that they move in one step."""
    with TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=parent) as folder:
        yield Path(folder)


def replace_file(draft: Path, path: Path, mode: int = 0o600) -> None:
    set_mode(draft, mode)
    with _naming_file_in_use(path):
        draft.replace(path)


def replace_together(old: Sequence[Path], new: dict[Path, Path], trash: Path) -> None:
    """Moves those of `old` that exist into `trash`, then each draft of `new` to its path, in order.

    If one of them cannot move, all are put back.
    """
    old = [path for path in old if path.exists()]
    for path in filter(Path.is_file, old):
        with _naming_file_in_use(path):
            path.replace(path)  # changes nothing, and tells on Windows whether the file is in use
    moved: list[tuple[Path, Path]] = []
    try:
        for number, path in enumerate(old):
            with _naming_file_in_use(path):
                moved.append((path, path.rename(trash / f"replaced-{number}")))
        for draft, path in new.items():
            make_private(draft)
            with _naming_file_in_use(path):
                moved.append((draft, draft.rename(path)))
    except (OSError, RecipeError):
        for origin, place in reversed(moved):
            place.rename(origin)
        raise


@contextmanager
def _naming_file_in_use(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if not isinstance(error, PermissionError) and error.errno not in _IN_USE:
            raise
        held = "a file in it" if path.is_dir() else "it"
        raise RecipeError(
            f"{path} cannot be replaced: {held} is open in another program, such as Excel, or you may not change it. "
            "Close it and run again. The earlier files are as they were."
        ) from None
