"""What the page needs to name a recipe's questions in any language."""

from collections import defaultdict
from typing import Any

from recipe.kinds.kind import Kind


def describe_names(kind: Kind[Any]) -> dict[str, dict[str, Any]]:
    names: dict[str, dict[str, Any]] = defaultdict(dict)
    for name, question in kind.answerable.items():
        names[name] = {
            "description": question.description if question.bare_description is None else question.bare_description,
            "limits": question.limits,
            "unit": question.unit,
            "is_number": question.typed == "number",
            "is_hidden": name not in kind.questions,
            "is_learned": kind.is_learned(name),
        }
    for name in kind.recipe.captions.keys() & kind.captioned_names:
        names[name]["captions"] = {code: caption.model_dump() for code, caption in kind.recipe.captions[name].items()}
    return names
