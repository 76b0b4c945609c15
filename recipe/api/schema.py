"""`recipe schema`."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from recipe.tasks.event_dates.settings import EventDatesRecipe
from recipe_adapters.errors import ConfigError
from recipe_adapters.setting_types import OneOrMore
from recipe_adapters.site import Site, Source

_MODELS: dict[str, type[BaseModel]] = {"site": Site, "recipe": EventDatesRecipe}
_NULL = {"type": "null"}


def schema(kind: str = "site") -> dict[str, Any]:
    """The JSON Schema of a `site` or a `recipe` file, for editors."""
    if kind not in _MODELS:
        raise ConfigError(f"There is a schema for each of: {', '.join(_MODELS)}.")
    found = _MODELS[kind].model_json_schema(schema_generator=_WithShorthands)
    if kind == "site":
        found |= {"if": {"properties": {"language": {"const": "en"}}}, "then": {"required": ["date_order"]}}
    else:
        events = found["properties"]["events"]
        for name, event in events["patternProperties"].items():
            events["patternProperties"][name] = {"anyOf": [event, _NULL]}
        found["properties"]["events"] = {
            "anyOf": [events, {"type": "array", "items": {"type": "string"}, "minItems": 1}]
        }
    return {"$schema": _WithShorthands.schema_dialect, **found}


class _WithShorthands(GenerateJsonSchema):
    """Adds the forms that the loader accepts before a model sees them."""

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number"]}  # an unquoted 250.00 is read as text

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().default_schema(schema)
        return found if _NULL in found.get("anyOf", ()) else {"anyOf": [found, _NULL]}  # a key left blank

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().function_before_schema(schema)
        return {"anyOf": [found, found["items"]]} if schema["function"]["function"] is OneOrMore.func else found

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().model_schema(schema)
        if issubclass(schema["cls"], Source):
            found["type"] = ["object", "string"]  # a bare path
        return found
