"""A scenario's map: the printed one, with the changes of its `[map]` table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final, TypeAlias

from labsim.games.labyrinth.data import COUNTRIES

World: TypeAlias = dict[str, dict[str, Any]]
"""Each country's keys, as in map.toml. The printed countries come first, then new ones by id."""

MOST_NEW: Final = 8
MOST_RESOURCES: Final = 6
MUSLIM_KINDS: Final = ("sunni", "shia-mix")


def countries_of(scenario: Mapping[str, Any]) -> World:
    """The scenario's countries. Do not alter them."""
    world = dict(COUNTRIES)
    if "M1" in scenario.get("rulings", ()):
        world["united-kingdom"] = world["united-kingdom"] | {"recruit": scenario["rulings"]["M1"]}
    return world
