"""The built-in languages, one folder each. They hold wording, and import only from `recipe.core`."""
