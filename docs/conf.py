"""Builds the README and these pages as a site that needs no network: `make docs`."""

import re

import recipe

project = "siterecipe"
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "examples/*/README.md"]
extensions = ["myst_parser", "sphinx.ext.autodoc"]
html_theme = "furo"
html_title = project
html_show_copyright = False
html_copy_source = False
myst_heading_anchors = 4
default_role = "code"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
suppress_warnings = ["misc.highlighting_failure"]  # some examples are fragments


def contents(readme):
    """The menu follows the README's table of pages."""
    trees = []
    for title, pages in re.findall(r"^\| (\w[^|]*) \| (.*\]\(docs/.*)", readme.partition("## Docs")[2], re.M):
        names = "\n".join(re.findall(r"\]\(([\w/-]+)\.md\)", pages))
        trees.append(f"```{{toctree}}\n:hidden:\n:caption: {title}\n\n{names}\n```")
    return "\n\n".join(trees)


def reference():
    """Each public name, with its docstring."""
    entries = []
    for name in sorted(recipe.__all__, key=str.lower):
        if isinstance(getattr(recipe, name), type):
            entries.append(f".. autoclass:: recipe.{name}\n   :members:")
        else:
            entries.append(f".. autofunction:: recipe.{name}")
    return "```{eval-rst}\n" + "\n\n".join(entries) + "\n```"


def complete(app, page, source):
    if page == root_doc:
        source[0] += "\n" + contents(source[0])
    elif page == "docs/python":
        source[0] += "\n" + reference()
    elif page.startswith("examples/"):
        source[0] = "---\norphan: true\n---\n" + source[0]


def setup(app):
    app.connect("source-read", complete)
