"""The config's JSON Schema, for editors. It is generated from the typed objects, which do the checking themselves."""

from typing import Any

from pydantic import TypeAdapter

from wordspace.reproduction.config.entries import ConfigEntry, StudyEntry
from wordspace.reproduction.tables.base import TableEntry
from wordspace.reproduction.tables.kinds import table_kinds
from wordspace.reproduction.tables.scope import Scope, families


def config_schema() -> dict[str, Any]:
    """No key is required, since a file of overrides gives only some."""
    scope, definitions = Scope(StudyEntry(), {}), dict[str, Any]()

    def schema(declared: Any) -> dict[str, Any]:
        found = TypeAdapter(declared).json_schema()
        definitions.update(found.pop("$defs", {}))
        return found

    config, study, table = map(schema, (ConfigEntry, StudyEntry, TableEntry))
    table["properties"]["kind"]["enum"] = list(table_kinds())
    for kind in table_kinds().values():
        own = kind.model_json_schema()["properties"]
        table["properties"] = {key: own[key] for key in kind.own_keys(scope)} | table["properties"]
    settings = {name: schema(declared) | {"additionalProperties": False} for name, declared in families().items()}
    study["properties"]["settings"] |= {"properties": settings, "additionalProperties": False}
    config["properties"]["defaults"] = {"$ref": "#/$defs/Study"}
    for names, entry in (
        (study["properties"]["tables"], table),
        (config["properties"]["studies"], {"$ref": "#/$defs/Study"}),
    ):
        names["patternProperties"] = {name: {"anyOf": [entry, {"type": "null"}]} for name in names["patternProperties"]}
    for part in (config, table, *definitions.values()):
        part.pop("required", None)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **config,
        "$defs": definitions | {"Study": study},
    }
