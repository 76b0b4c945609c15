"""`recipe schema`."""

from types import MethodType
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from recipe.api.files import TASKS, task_named
from recipe_adapters.errors import ConfigError
from recipe_adapters.setting_types import OneOrMore
from recipe_adapters.site import Site, Source

_NULL = {"type": "null"}


def schema(kind: str = "site") -> dict[str, Any]:
    """The JSON Schema of a `site` file, or of a task's recipe file, for editors. `recipe` is that of event dates."""
    kind = "event_dates" if kind == "recipe" else kind
    if kind not in ("site", *TASKS):
        raise ConfigError(f"There is a schema for each of: site, {', '.join(TASKS)}.")
    model: type[BaseModel] = Site if kind == "site" else task_named(kind).settings
    found = model.model_json_schema(schema_generator=_WithShorthands)
    if kind == "site":
        found |= {"if": {"properties": {"language": {"const": "en"}}}, "then": {"required": ["date_order"]}}
    elif kind == "event_dates":
        events = found["properties"]["events"]
        events["additionalProperties"] = {"anyOf": [events["additionalProperties"], _NULL]}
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
