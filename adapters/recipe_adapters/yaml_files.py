"""Loads a YAML file into a pydantic model, and reports every mistake with its line."""

import re
from collections.abc import Iterator, Sequence
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from recipe_adapters.errors import ConfigError
from recipe_adapters.problems import closest, did_you_mean
from recipe_adapters.yaml_document import KeyPath, PathOrMapping, YamlDocument, dotted

Model = TypeVar("Model", bound=BaseModel)

_MOST_MISTAKES = 50
_GROUP = "must be a group of `key: value` lines, with a space after each colon"
_LIST = "must be a list, such as [a, b]"
_ONE = "must be one value; put it between quotes if it starts with a bracket"
_MAPPING_WORDING = {_GROUP: "must be a mapping", _LIST: "must be a list", _ONE: "must be one value"}
_WORDING = {
    "model_type": _GROUP,
    "model_attributes_type": _GROUP,
    "dict_type": _GROUP,
    "list_type": _LIST,
    "tuple_type": _LIST,
    "set_type": _LIST,
    "frozen_set_type": _LIST,
    "string_type": _ONE,
    "path_type": "must be a path",
    "int_parsing": "must be a whole number",
    "float_parsing": "must be a number, such as 0.5",
    "bool_parsing": "must be true or false",
    "too_short": "has too few items",
    "string_pattern_mismatch": "has a character that is not allowed here; use letters and digits",
    "string_too_short": "is empty or too short",
}


class Settings(BaseModel):
    """Base of everything that users write in YAML."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _forgive_spelling(cls, data: Any) -> Any:
        """A key left blank takes its default, and a choice may be written in any case, with -, _ or a space."""
        if not isinstance(data, dict):
            return {} if data is None else data
        forgiven = dict(data)
        for name, field in cls.model_fields.items():
            key = field.alias or name
            if data.get(key) is not None:
                literals = (part for part in _parts(field.annotation) if get_origin(part) is Literal)
                choices = {_loosely(str(choice)): choice for part in literals for choice in get_args(part)}
                forgiven[key] = _as_choice(data[key], choices) if choices else data[key]
            elif NoneType not in get_args(field.annotation):
                forgiven.pop(key, None)
        return forgiven


def load_yaml(given: PathOrMapping, model: type[Model]) -> Model:
    """Read a file or a mapping as a `model`, or raise a ConfigError that lists every mistake."""
    return validate_document(YamlDocument(given), model)


def validate_document(document: YamlDocument, model: type[Model]) -> Model:
    return validate_merged(document.data, [document], model)


def validate_merged(content: dict[str, Any], documents: Sequence[YamlDocument], model: type[Model]) -> Model:
    """Validate what several files give together. Each of `documents` overrides those before it."""
    mistakes = [(document, *mistake) for document in documents for mistake in document.mistakes]
    try:
        settings = model.model_validate(content)
        if not mistakes:
            return settings
    except ValidationError as error:
        mistakes += _explain_all(error.errors()[:_MOST_MISTAKES], content, documents, model)
    told = {(document.label, line, f"{document.at_line(line)}: {message}") for document, line, message in mistakes}
    raise ConfigError("\n".join(message for _, _, message in sorted(told)))


def _explain_all(
    errors: list[ErrorDetails], content: dict[str, Any], documents: Sequence[YamlDocument], model: type[BaseModel]
) -> Iterator[tuple[YamlDocument, int, str]]:
    """Values are never repeated, since any of them could be a password."""
    misspelt = {
        (*error["loc"][:-1], closest(str(error["loc"][-1]), _keys_at(model, error["loc"][:-1])))
        for error in errors
        if error["type"] == "extra_forbidden"
    }
    for error in errors:
        if error["type"] == "missing" and error["loc"] in misspelt:
            continue
        keys = _keys_within(content, error["loc"])
        document = max(reversed(documents), key=lambda document: len(document.locate(keys)))
        written = document.locate(keys)
        last = error["loc"][-1:]
        left_out = last != written[-1:] and any(key in _keys_at(model, error["loc"][:-1]) for key in last)
        name = dotted(written + last if left_out else written)
        yield document, document.lines[written], _explain(error, name, model, in_file=document.path is not None)


def _keys_within(content: Any, keys: KeyPath) -> KeyPath:
    """Those of `keys` that lead into `content`. A validator adds others, and an override removes some."""
    path: KeyPath = ()
    for key in keys:
        children = dict(enumerate(content)) if isinstance(content, list) else content
        if isinstance(children, dict) and key in children:
            content = children[key]
            path = (*path, key)
    return path


def _explain(error: ErrorDetails, name: str, model: type[BaseModel], in_file: bool) -> str:
    context = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return f"{name} is missing. Add it, with a value."
        case "extra_forbidden":
            key, known = str(error["loc"][-1]), _keys_at(model, error["loc"][:-1])
            if re.match(r"\s", key):
                return "indent with ordinary spaces, not no-break spaces."
            if re.match(r"\d", key) and error["input"] is None:
                return f'{name} is not a known key. Between braces, write 1,5 as 1.5 or with quotes: "1,5".'
            hint = ' Put a space after the ":".' if ":" in key else did_you_mean(key, known)
            return f"{name} is not a known key.{hint or ' The keys here are: ' + ', '.join(known) + '.'}"
        case "literal_error" | "enum" | "union_tag_invalid":
            choices = re.findall(r"'([^']*)'", context.get("expected") or context["expected_tags"])
            typed = context.get("tag", error["input"])
            hint = did_you_mean(typed, choices) if isinstance(typed, str) else ""
            return f"{name} must be one of: {', '.join(choices)}.{hint}"
        case "value_error" | "assertion_error":
            message = str(context["error"])
            return (f"{name}: " if name else "") + message + ("" if message.endswith((".", "?")) else ".")
        case kind if not in_file and (wording := _MAPPING_WORDING.get(_WORDING.get(kind, ""))):
            return f"{name} {wording}."
        case kind:
            return f"{name} {_WORDING.get(kind) or re.sub(r'^[A-Za-z]+ should', 'must', error['msg'])}."


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


def _as_choice(value: Any, choices: dict[str, Any]) -> Any:
    if isinstance(value, list):
        return [_as_choice(item, choices) for item in value]
    if isinstance(value, dict):
        return {key: _as_choice(item, choices) for key, item in value.items()}
    return choices.get(_loosely(value), value) if isinstance(value, str) else value


def _loosely(choice: str) -> str:
    return re.sub(r"[-_ ]+", " ", choice.strip().casefold())


def _keys_at(model: type[BaseModel], keys: KeyPath) -> list[str]:
    """The keys allowed under `keys`. List positions and users' own names on the way are stepped over."""
    fields = _fields_in(model)
    for key in keys:
        if key in fields:
            fields = _fields_in(fields[str(key)])
    return list(fields)


def _fields_in(annotation: Any) -> dict[str, Any]:
    models = (part for part in _parts(annotation) if isinstance(part, type) and issubclass(part, BaseModel))
    return {field.alias or name: field.annotation for model in models for name, field in model.model_fields.items()}
