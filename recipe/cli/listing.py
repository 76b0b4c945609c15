"""`recipe list`."""

import textwrap
from dataclasses import asdict

import recipe
from recipe.cli import show
from recipe.cli.options import Json

_WIDTH = 100
_INDENT = "    "


def list_recipes(json: Json = False) -> None:
    """List the built-in recipes, and the parts that a recipe can include."""
    entries = recipe.list_recipes()
    if json:
        show.as_json({"recipes": [asdict(entry) | {"path": str(entry.path)} for entry in entries]})
        return
    widest = max(len(entry.name) for entry in entries)
    for title, is_part in (("Recipes", False), ("Parts, for `include`", True)):
        print(f"{title}\n")
        for entry in (entry for entry in entries if entry.is_part == is_part):
            languages = ", ".join(entry.languages)
            print(f"{entry.name:{widest}}   {entry.task:11}   {languages:6}   version {entry.version}")
            print(textwrap.fill(entry.description, _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT))
        print()
    print(f"Their files are in {entries[0].path.parent}. Try one with `recipe try NAME TEXT --language CODE`.")
