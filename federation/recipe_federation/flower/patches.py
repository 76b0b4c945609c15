"""Every change that is made to Flower's insides. Each fails at once under a Flower that has renamed its target."""

from recipe_adapters.errors import RecipeError


def replace(module: object, **replacements: object) -> None:
    require(module, *replacements)
    for name, replacement in replacements.items():
        setattr(module, name, replacement)


def require(owner: object, *names: str) -> None:
    if missing := [name for name in names if not hasattr(owner, name)]:
        raise RecipeError(
            f"This Flower has no {missing[0]}, so it cannot be run safely. "
            "Install the version that siterecipe's federation extra names."
        )
