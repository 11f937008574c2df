"""The JSON Schema of scenario files. Running this module prints it."""

from __future__ import annotations

import json
from typing import Any

from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.labyrinth.files.keys import COUNTRY, FILE


def json_schema() -> dict[str, Any]:
    """The standard spelling of every key and value. Draft 7 is the one that all editors read."""
    schema = FILE.schema()
    countries = schema["properties"]["countries"]
    countries["properties"] = {id_: {"$ref": "#/definitions/country"} for id_ in COUNTRIES}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A labsim scenario for Labyrinth",
        **schema,
        "definitions": {"country": COUNTRY.schema()},
    }


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
