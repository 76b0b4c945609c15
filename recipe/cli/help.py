"""Plain help pages, despite the faults of typer 0.20, which is the latest that Flower allows."""

import inspect
from typing import Any, get_args

import typer.core
from typer.models import ArgumentInfo

# Where rich is installed, typer escapes the bracket of "[required]" for it, even in help that rich does not draw.
typer.core.HAS_RICH = False


class Command(typer.core.TyperCommand):
    """Puts back the help of each argument, which click 8.5 erases."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        assert self.callback
        declared = inspect.get_annotations(inspect.unwrap(self.callback), eval_str=True)
        for parameter in self.params:
            for info in get_args(declared[str(parameter.name)]):
                if isinstance(parameter, typer.core.TyperArgument) and isinstance(info, ArgumentInfo):
                    parameter.help = info.help
        super().format_help(ctx, formatter)

    def format_arguments(self, ctx: Any, formatter: Any) -> None:
        """Typer lists them along with the options, so click's own list would be a second one."""
