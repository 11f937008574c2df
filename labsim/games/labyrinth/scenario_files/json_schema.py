"""The JSON Schema of scenario files."""

from __future__ import annotations

from typing import Any

from labsim.games.labyrinth.data import COUNTRIES, DIFFICULTIES, SCENARIOS
from labsim.games.labyrinth.scenario_files.event_words import GRAMMAR
from labsim.games.labyrinth.scenario_files.keys import COUNTRY, DIFFICULTY_KEYS, FILE, MAP_COUNTRY
from labsim.games.own_difficulties import schema_keys
from labsim.input.field_types import DRAFT


def json_schema() -> dict[str, Any]:
    """The standard spelling of every key and value."""
    schema = FILE.schema()
    for key, definition in (("countries", "country"), ("map", "map-country")):
        each = {"$ref": f"#/definitions/{definition}"}
        schema["properties"][key] |= {
            "properties": dict.fromkeys(COUNTRIES, each),
            "additionalProperties": each,
        }
    schema["properties"] |= schema_keys(DIFFICULTIES, DIFFICULTY_KEYS)
    return {
        "$schema": DRAFT,
        "title": "A labsim scenario for Labyrinth",
        **schema,
        # Only a map, here or in a file that this one extends, can bring other countries.
        "if": {"properties": {"map": False, "extends": {"enum": list(SCENARIOS)}}},
        "then": {"properties": {"countries": {"propertyNames": {"enum": list(COUNTRIES)}}}},
        "definitions": {
            "country": COUNTRY.schema(),
            "map-country": MAP_COUNTRY.schema(),
            **GRAMMAR.definitions(),
        },
    }
