"""Errors meant for users. Their text names the place, the cause and the next step, and never a cell's content."""


class RecipeError(Exception):
    """The data or the run failed."""

    exit_status = 1


class ConfigError(RecipeError):
    """The call or a YAML file is wrong."""

    exit_status = 2
