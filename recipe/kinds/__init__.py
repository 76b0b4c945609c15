"""The kinds of recipe, each in a folder."""
