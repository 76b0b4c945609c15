"""Loads the wording files and expands their templates. The notation is explained in `wording/common.yaml`."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

import yaml

Rules = Mapping[str, list[str]]

_INNERMOST_CHOICE = re.compile(r"\{([^{}]*)\}")
_RULE = re.compile(r"<(\w+)>")
_ELISION = re.compile(r"\b([ld])[ae] (?=[aeéiouh])", re.IGNORECASE)


@cache
def style_rules(style: str) -> Rules:
    """The common wording plus a style's own, which is drawn three times as often."""
    common, own = _split(_load("common")), _split(_load(style))
    return {name: common.get(name, []) + 3 * own.get(name, []) for name in common | own}


@cache
def cancer_rules(cancer: str) -> Rules:
    return _split(_load("cancers")[cancer])


def expand(rng: Random, rules: Rules, name: str) -> str:
    """Draw one text from a rule, leaving its date slots to be filled."""
    return _ELISION.sub(r"\1'", _expand(rng, rules, name))


def _expand(rng: Random, rules: Rules, name: str) -> str:
    text = rng.choice(rules[name])
    while "{" in text:
        text = _INNERMOST_CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), text)
    return _RULE.sub(lambda rule: _expand(rng, rules, rule[1]), text)


@cache
def _load(name: str) -> Any:
    return yaml.safe_load(files("recipe.synthetic").joinpath("wording", f"{name}.yaml").read_text(encoding="utf-8"))


def _split(blocks: Mapping[str, str]) -> dict[str, list[str]]:
    return {name: [line.replace(r"\n", "\n") for line in block.splitlines()] for name, block in blocks.items()}
