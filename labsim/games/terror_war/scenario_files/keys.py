"""The keys of a Terror War scenario file: what each may hold, its default and its meaning."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, Final

from labsim.core.difficulties import DifficultyKeys
from labsim.errors import BadInput
from labsim.games.terror_war.data import DEFAULT_DIFFICULTY, DIFFICULTIES, FILE
from labsim.games.terror_war.data.components import CASES, SECTIONS, SHIPPED
from labsim.games.terror_war.scenario_files.bar_keys import BARRED
from labsim.games.terror_war.scenario_files.component_keys import Record, unplayed
from labsim.games.terror_war.scenario_files.event_keys import EVENT_RECORDS
from labsim.games.terror_war.scenario_files.position_keys import COUNTRY_IDS, POSITION_KEYS
from labsim.input.dotted_keys import nested
from labsim.input.field_types import (
    Choice,
    Described,
    FieldType,
    Integer,
    Key,
    Table,
    Text,
    described,
)
from labsim.input.problems import Problems
from labsim.input.spelling import key_name, typed, word
from labsim.input.toml_reading import read_toml


class _Printed:
    """An owner's printed values: a file in the components' format, or its content."""

    def __init__(self) -> None:
        self.unplayed = {key: unplayed(key) for key in FILE if key not in SECTIONS.values()}
        sections = {section: Record((section,), printed=True) for section in SECTIONS.values()}
        self.table = Table({**sections, **self.unplayed}, "section", SECTIONS)

    def read(self, value: Any) -> dict[str, Any] | None:
        value = typed(value) if isinstance(value, str) else value
        if value is None or word(value) == "none":
            return None
        if not isinstance(value, str | os.PathLike):
            return self._values(value)
        if not (keys := read_toml(value)):
            raise BadInput(f"{value}: has no values; write lines such as units.iraq_army.cf = 2")
        try:
            return self._values(keys)
        except Problems as error:
            raise Problems(p._replace(source=os.fspath(value)) for p in error.problems) from None

    def _values(self, keys: Any) -> dict[str, Any]:
        found = self.table.read(nested(keys) if isinstance(keys, Mapping) else keys)
        return {key: item for key, item in found.items() if item and key not in self.unplayed}

    def schema(self) -> dict[str, Any]:
        sections = {s: {"$ref": f"#/properties/{key}"} for key, s in SECTIONS.items()}
        properties = {**sections, **{key: {} for key in self.unplayed}}
        inline = {"type": "object", "properties": properties, "additionalProperties": False}
        return {"anyOf": [{"type": "string"}, inline]}


GAME_KEYS: Final = {
    "game": Key(Choice("game", ["terror-war"]), "terror-war", "The game."),
    "name": Key(Text(), "Custom position", "A title. Left out, it is the file's name."),
    "description": Key(Text(10_000, lines=True), "", "Any text."),
    "players": Key(Choice("number of players", [1]), 1, "Terror War is played alone."),
    "difficulty": Key(
        Choice("difficulty", DIFFICULTIES, {id_[-1]: id_ for id_ in DIFFICULTIES}),
        DEFAULT_DIFFICULTY,
        "A rung of the ladder, which sets some of the options.",
    ),
    "sensitivity": Key(
        Choice("sensitivity case", ["none", *CASES]),
        "none",
        "One end of a doubt about the assumed values.",
    ),
    "reconstruction_number": Key(
        Integer(0, 10**15),
        0,
        "Draws every assumed value afresh, from this number. 0 keeps the shipped ones.",
    ),
    "barred": BARRED,
}
RECORDS: Final = {key: Record((section,)) for key, section in SECTIONS.items()} | EVENT_RECORDS
CHANGE_KEYS: Final = {
    "printed": Key(_Printed(), {}, "The printed game's values: a path, or a table of them."),
    **{
        key: Key(record, {}, f"Changes to the components' [{SECTIONS[key]}].")
        for key, record in RECORDS.items()
    },
}
KEYS: Final = {**GAME_KEYS, **POSITION_KEYS, **CHANGE_KEYS}
DIFFICULTY_KEYS: Final = DifficultyKeys(tuple(SECTIONS))

_EXTENDS: Final[FieldType] = Described(
    Text(4096), "A built-in scenario, or a path relative to this file."
)
FILE_KEYS: Final = Table(
    {"extends": _EXTENDS, **described(KEYS)},
    hints={
        **{
            key_name(name): f"write {key}.{name}"
            for key, section in SECTIONS.items()
            for name in SHIPPED[section]
        },
        **{key_name(id_): f"write countries.{id_}" for id_ in COUNTRY_IDS},
        **dict.fromkeys(
            ("scenarios", "games", "seed", "variants", "us", "terror"),
            "it belongs in a study file, not in a scenario",
        ),
        "cards": "Terror War has no cards; its random events go under events",
        "decks": "Terror War has no cards; strategies.N.last_year sets its length",
    },
)
