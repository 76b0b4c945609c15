"""What the page tells a reviewer when it cannot do as she asks."""

from recipe_adapters.errors import RecipeError


class Refusal(RecipeError):
    """The page words each cause in her language. The details are the recipe's, and never what she typed."""

    def __init__(self, cause: str, **details: object) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details
