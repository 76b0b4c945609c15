"""One self-contained page, made from the manifest alone unless excerpts are asked for."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from recipe.report import plots


def write_report(path: Path, manifest: dict[str, Any], excerpts: list[dict[str, Any]]) -> None:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"n": "{:,}".format, "percent": "{:.1%}".format}
    page = templates.get_template("report.html").render(manifest, excerpts=excerpts, plots=plots)
    path.write_text(page, encoding="utf-8")
