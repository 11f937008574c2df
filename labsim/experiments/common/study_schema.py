"""The JSON Schema of study files. It refers to those of scenarios, which lie beside it."""

from __future__ import annotations

from typing import Any

from labsim.core.game import Absent
from labsim.experiments.common.definition import SKILL, Definition, definitions
from labsim.games import GAMES
from labsim.input.field_types import DRAFT, Integer, Table
from labsim.runs.limits import MAX_GAMES, MAX_MATCHUPS, MAX_SEED, PRECISION
from labsim.runs.optional_parts import all_sides
from labsim.runs.plan.planner import LOGS

Schema = dict[str, Any]


def json_schema() -> Schema:
    """The standard spelling of every key and value."""
    games = GAMES.values()
    changes = {"anyOf": [{"$ref": f"{game.id}-scenario.schema.json"} for game in games]}
    decks = max(game.cards.most_decks for game in games if not isinstance(game.cards, Absent))
    scenarios = ["all", *GAMES, *(name for game in games for name in game.scenarios())]
    difficulties = ["all", *(name for game in games for name in game.difficulties)]
    keys = {
        "name": ("Free text.", {"type": "string"}),
        "description": ("Free text.", {"type": "string"}),
        "scenarios": (
            "Names, paths from this file's folder, or a game for all its scenarios.",
            _some({"anyOf": [{"type": "string", "examples": scenarios}, changes]}),
        ),
        **{side: (f"The {side} side's policies.", _policies(side)) for side in all_sides()},
        "skill": ("Other players for the first side, or none.", SKILL.type.schema()),
        "difficulty": (
            "The difficulties in solitaire: printed ones, or the scenarios' own.",
            _some({"type": "string", "examples": difficulties}),
        ),
        "decks": ("The game's lengths.", _some(Integer(1, decks).schema())),
        "games": ("Games for each matchup.", Integer(1, MAX_GAMES).schema()),
        "precision": ("Instead of games: the 95% interval's half-width.", PRECISION.schema()),
        "seed": ("The same seed gives the same games.", Integer(0, MAX_SEED).schema()),
        "log": ("Which tables to keep.", {"enum": list(LOGS.ids)}),
        "set": ("Scenario keys for every matchup.", changes),
        "variants": (
            "Named sets of scenario keys.",
            {"type": "object", "additionalProperties": changes},
        ),
        **{
            kind: (f"The options of `labsim {kind}`.", _options(definition))
            for kind, definition in definitions().items()
        },
    }
    return {
        "$schema": DRAFT,
        "title": "A labsim study",
        "type": "object",
        "properties": {key: {"description": says, **kind} for key, (says, kind) in keys.items()},
        "required": ["scenarios"],
        "not": {"required": ["games", "precision"]},
        "additionalProperties": False,
    }


def _options(definition: Definition) -> Schema:
    types = {name: own.type for name, own in definition.settings.items()}
    plurals = {own.plural: own.type for own in definition.settings.values() if own.plural}
    return Table(types | plurals).schema()


def _some(item: Schema) -> Schema:
    several = {"type": "array", "items": item, "minItems": 1, "maxItems": MAX_MATCHUPS}
    return {"anyOf": [item, several]}


def _policies(side: str) -> Schema:
    games = [game for game in GAMES.values() if side in game.sides]
    names = dict.fromkeys(name for game in games for name in game.policy_names(side))
    policy = {"type": "string", "examples": list(names)}
    return {"anyOf": [*_some(policy)["anyOf"], {"type": "object", "additionalProperties": policy}]}
