"""What a failure looks like on the terminal."""

import os
import traceback
from pathlib import Path

from recipe.core.disk import full_disk
from recipe_adapters.errors import RecipeError


def describe(error: Exception) -> tuple[str, int]:
    """The message and the exit status. A library's own text is never shown, since it can quote a note."""
    if isinstance(error, RecipeError):
        return str(error), error.exit_status
    if cause := full_disk(error):
        return f"A file could not be written: {cause}. Make room and run again.", 1
    if isinstance(error, OSError) and error.errno:
        return f"{error.filename or 'A file'}: {os.strerror(error.errno)}. Fix that and run again.", 1
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = ", ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return (
        f"Unexpected {type(error).__name__} at {places}. Its text is withheld, as it could quote a note. "
        "Check the free disk and memory; if both are fine, please report this line.",
        1,
    )
