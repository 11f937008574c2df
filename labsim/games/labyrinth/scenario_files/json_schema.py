"""The JSON Schema of scenario files."""

from __future__ import annotations

from typing import Any

from labsim.games.labyrinth.data import COUNTRIES, DIFFICULTIES
from labsim.games.labyrinth.scenario_files.keys import COUNTRY, DIFFICULTY_KEYS, FILE
from labsim.games.own_difficulties import schema_keys
from labsim.input.field_types import DRAFT


def json_schema() -> dict[str, Any]:
    """The standard spelling of every key and value."""
    schema = FILE.schema()
    countries = schema["properties"]["countries"]
    countries["properties"] = {id_: {"$ref": "#/definitions/country"} for id_ in COUNTRIES}
    schema["properties"] |= schema_keys(DIFFICULTIES, DIFFICULTY_KEYS)
    return {
        "$schema": DRAFT,
        "title": "A labsim scenario for Labyrinth",
        **schema,
        "definitions": {"country": COUNTRY.schema()},
    }
