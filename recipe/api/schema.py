"""`recipe schema`."""

from types import MethodType
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from recipe.core.recipe_file import INCLUDE, built_in_parts
from recipe.kinds.registry import kind_named, kind_names
from recipe_adapters.errors import ConfigError
from recipe_adapters.installed_languages import export_languages
from recipe_adapters.setting_types import OneOrMore
from recipe_adapters.site import Site, Source

_NULL = {"type": "null"}


def schema(kind: str = "site") -> dict[str, Any]:
    """The JSON Schema of a `site` file, or of a task's recipe file, for editors. `recipe` is that of event dates."""
    kind = "event_dates" if kind == "recipe" else kind
    if kind not in ("site", *kind_names()):
        raise ConfigError(f"There is a schema for each of: site, {', '.join(kind_names())}.")
    model: type[BaseModel] = Site if kind == "site" else kind_named(kind, "schema").settings
    whole = model.model_json_schema(schema_generator=_WithShorthands)
    if kind == "site":
        undecided = [language.code for language in export_languages() if language.asks_date_order]
        whole |= {"if": {"properties": {"language": {"enum": undecided}}}, "then": {"required": ["date_order"]}}
        return {"$schema": _WithShorthands.schema_dialect, **whole}
    overrides = model.model_json_schema(schema_generator=_Overrides, ref_template="#/then/$defs/{model}")
    overrides["properties"][INCLUDE] = _include_key()
    return {
        "$schema": _WithShorthands.schema_dialect,
        "$defs": whole.pop("$defs", {}),
        "properties": {INCLUDE: _include_key()},
        "if": {"required": [INCLUDE]},
        "then": overrides,
        "else": whole,
    }


def _include_key() -> JsonSchemaValue:
    part = {"type": "string", "examples": list(built_in_parts())}
    return {
        "description": "Built-in parts or recipes, or files, whose keys this file overrides.",
        "anyOf": [part, {"type": "array", "items": part}, _NULL],
    }


class _WithShorthands(GenerateJsonSchema):
    """Adds the forms that the loader accepts before a model sees them."""

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number"]}  # an unquoted 250.00 is read as text

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().default_schema(schema)
        return found if _NULL in found.get("anyOf", ()) else {"anyOf": [found, _NULL]}  # a key left blank

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().function_before_schema(schema)
        function = schema["function"]["function"]
        if function is OneOrMore.func:
            return {"anyOf": [found, found["items"]]}
        is_short_form = not isinstance(function, MethodType)  # a model's own validators only tidy what it is given
        return {"anyOf": [found, {"type": ["string", "number", "boolean", "array"]}]} if is_short_form else found

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().model_schema(schema)
        if issubclass(schema["cls"], Source):
            found["type"] = ["object", "string"]  # a bare path
        return found


class _Overrides(_WithShorthands):
    """In a file that includes parts, any key may be left to them, and a null removes one of their names."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return False

    def dict_schema(self, schema: Any) -> JsonSchemaValue:
        return super().dict_schema(schema | {"values_schema": {"type": "nullable", "schema": schema["values_schema"]}})
