"""The JSON Schema of scenario files."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from labsim.games.terror_war.files.keys import FILE_KEYS

Schema = dict[str, Any]


def json_schema() -> Schema:
    """The standard spelling of every key and value. Draft 7 is the one that all editors read."""
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A labsim scenario for Terror War",
        **_shared(FILE_KEYS.schema()),
    }


def _shared(schema: Schema) -> Schema:
    """With each key that several records have alike defined once."""
    uses = Counter((key, json.dumps(table[key])) for table, key in _keys(schema))
    names: dict[tuple[str, str], str] = {}
    definitions: Schema = {}
    for table, key in _keys(schema):
        if uses[found := (key, json.dumps(table[key]))] > 1:
            name = names.setdefault(found, f"{key}-{len(names) + 1}")
            definitions[name], table[key] = table[key], {"$ref": f"#/definitions/{name}"}
    return {**schema, "definitions": definitions}


def _keys(schema: Schema) -> Iterator[tuple[Schema, str]]:
    """Each key that holds no table of its own, with the `properties` that it is in."""
    for key, inner in schema["properties"].items():
        yield from _keys(inner) if "properties" in inner else [(schema["properties"], key)]
