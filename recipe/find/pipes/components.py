"""Builds edsnlp's pipes, and reads from them what they look for."""

import io
from collections.abc import Iterator
from contextlib import redirect_stderr
from typing import Any

import edsnlp.pipes as eds
from edsnlp.pipes.ner.cim10.patterns import get_patterns as cim10_terms
from edsnlp.pipes.ner.disorders.solid_tumor.patterns import default_patterns as tumour_patterns
from edsnlp.pipes.ner.drugs.patterns import get_patterns as drug_terms
from edsnlp.pipes.ner.scores.sofa.patterns import value_extract as sofa_values
from edsnlp.pipes.ner.tnm.patterns import logic_filter

from recipe.find.pipes.catalogue import PIPES
from recipe.find.pipes.settings import Component

FOUND = "siterecipe"  # the group of spans that every pipe fills
_TNM_START = r"\b" + logic_filter.replace("(?=", "(", 1)  # the rest of its expression would match "tous"


def build(component: Component, nlp: Any) -> Any:
    """By a plain call, with no configuration to resolve. A terminology starts with no terms."""
    settings: dict[str, Any] = {**dict(component.settings), "span_setter": {FOUND: True}}
    if PIPES[component.name].family == "terminology":
        with redirect_stderr(io.StringIO()):  # a progress bar
            return eds.terminology(nlp=nlp, terms={}, attr="NORM", label="term", **settings)
    # These two write their settings into their defaults, where the next pipe would find them.
    if component.name == "eds.solid_tumor":
        settings["patterns"] = [each for each in tumour_patterns if each["source"] != "metastasis_ct_scan"]
    if component.name == "eds.sofa":
        settings["value_extract"] = list(map(_as_declared, sofa_values))
    return getattr(eds, component.name.removeprefix("eds."))(nlp=nlp, **settings)


def _as_declared(value: dict[str, Any]) -> dict[str, str]:
    expression = value["regex"] if isinstance(value["regex"], str) else value["regex"][0]
    return {"name": value["name"], "regex": expression, "reduce_mode": "keep_first"}


def expressions_of(component: Component, pipe: Any) -> Iterator[str]:
    """The pipe finds nothing but around a match of one of these."""
    if component.name == "eds.tnm":
        yield _TNM_START
    else:
        for owner in getattr(pipe, "patterns", [pipe]):
            for _, expressions, *_ in owner.regex_matcher.regex:
                yield from (expression.pattern for expression in expressions)


def terms_of(name: str) -> dict[str, list[str]]:
    """By code. edsnlp puts the dot of a CIM-10 code one place too early, so the usual spelling is added."""
    if name == "eds.drugs":
        return dict(drug_terms())
    return {code: [*terms, f"{code[:3]}.{code[3:]}".rstrip(".")] for code, terms in cim10_terms().items()}
