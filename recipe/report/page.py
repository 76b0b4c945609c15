"""One self-contained page, made from the manifest alone unless excerpts are asked for."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from recipe.report import plots
from recipe.report.survival_plot import SurvivalPlot


def write_page(template: str | Path, path: Path, manifest: dict[str, Any], **more: object) -> None:
    """A template is named among those of this folder, or is a kind's own file."""
    templates = Environment(
        loader=FunctionLoader(lambda name: (Path(__file__).parent / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"n": "{:,}".format, "percent": "{:.1%}".format, "figure": figure}
    templates.globals["survival_plot"] = SurvivalPlot.over
    page = templates.get_template(str(template)).render(manifest, **more, plots=plots)
    path.write_text(page, encoding="utf-8")


def figure(number: float | None) -> str:
    """A measure, to one decimal or to three significant digits.

    >>> figure(1234.56), figure(61.0), figure(2.345), figure(0.01234), figure(None)
    ('1,234.6', '61', '2.35', '0.0123', '–')
    """
    if number is None:
        return "–"
    if abs(number) < 10:
        return f"{number:.3g}"
    return f"{number:,.1f}".removesuffix(".0")
