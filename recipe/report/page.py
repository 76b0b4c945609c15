"""One self-contained page, made from the manifest alone unless excerpts are asked for."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from recipe.report import plots


def write_page(template: str | Path, path: Path, manifest: dict[str, Any], **more: object) -> None:
    """A template is named among those of this folder, or is a kind's own file."""
    templates = Environment(
        loader=FunctionLoader(lambda name: (Path(__file__).parent / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"n": "{:,}".format, "percent": "{:.1%}".format}
    page = templates.get_template(str(template)).render(manifest, **more, plots=plots)
    path.write_text(page, encoding="utf-8")
