"""The JSON Schema of scenario files."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from labsim.games.own_difficulties import schema_keys
from labsim.games.terror_war.data import DIFFICULTIES
from labsim.games.terror_war.scenario_files.event_words import GRAMMAR
from labsim.games.terror_war.scenario_files.keys import DIFFICULTY_KEYS, FILE_KEYS
from labsim.games.terror_war.scenario_files.position_keys import COUNTRY_IDS
from labsim.input.field_types import DRAFT

Schema = dict[str, Any]


def json_schema() -> Schema:
    """The standard spelling of every key and value."""
    schema = FILE_KEYS.schema()
    keys = schema["properties"]
    keys["street"]["anyOf"].append({"$ref": "#/properties/street_track"})
    country = keys["countries"]["properties"][COUNTRY_IDS[0]]
    keys["countries"]["properties"] = {
        id_: {"$ref": "#/definitions/country"} for id_ in COUNTRY_IDS
    }
    keys |= schema_keys(DIFFICULTIES, DIFFICULTY_KEYS)
    return {
        "$schema": DRAFT,
        "title": "A labsim scenario for Terror War",
        **schema,
        "definitions": {"country": country, **GRAMMAR.definitions(), **_take_out_repeats(schema)},
    }


def _take_out_repeats(schema: Schema) -> Schema:
    """Replace each key that several records have alike with a reference to one definition."""
    uses = Counter((key, json.dumps(table[key])) for table, key in _keys(schema))
    names: dict[tuple[str, str], str] = {}
    definitions: Schema = {}
    for table, key in _keys(schema):
        if uses[found := (key, json.dumps(table[key]))] > 1 and "$ref" not in table[key]:
            name = names.setdefault(found, f"{key}-{len(names) + 1}")
            definitions[name], table[key] = table[key], {"$ref": f"#/definitions/{name}"}
    return definitions


def _keys(schema: Schema) -> Iterator[tuple[Schema, str]]:
    """Each key that holds no table of its own, with the `properties` that it is in."""
    for key, inner in schema["properties"].items():
        yield from _keys(inner) if "properties" in inner else [(schema["properties"], key)]
