"""Where a patient stands, once a recipe's conditions are applied."""

from typing import Final

ELIGIBLE: Final = "eligible"
POSSIBLE: Final = "possible"  # not ruled out, but with a condition that is unknown
EXCLUDED: Final = "excluded"
LISTED: Final = "listed"  # by a recipe that leaves no one out
