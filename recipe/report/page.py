"""One self-contained page, made from the manifest alone unless excerpts are asked for."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from recipe.report import plots


def write_page(template: str, path: Path, manifest: dict[str, Any], **more: object) -> None:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"n": "{:,}".format, "percent": "{:.1%}".format}
    page = templates.get_template(template).render(manifest, **more, plots=plots)
    path.write_text(page, encoding="utf-8")
