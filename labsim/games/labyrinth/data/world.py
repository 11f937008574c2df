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
LINK_KEYS: Final = ("adjacent", "adjacent_add", "adjacent_remove")
SCHENGEN_IDS: Final = tuple(id_ for id_, country in COUNTRIES.items() if country["schengen"])
_NAMES: Final = {id_: country["name"] for id_, country in COUNTRIES.items()}
_NEW: Final = {"resources": 0, "oil": False, "schengen": False, "adjacent": ()}


def countries_of(scenario: Mapping[str, Any]) -> World:
    """The countries of a complete scenario. Do not alter them."""
    world = dict(COUNTRIES)
    if "M1" in scenario.get("rulings", ()):
        world["united-kingdom"] = world["united-kingdom"] | {"recruit": scenario["rulings"]["M1"]}
    if not (changes := scenario.get("map")):
        return world
    world |= {id_: _NEW for id_ in sorted(changes) if id_ not in COUNTRIES}
    links = {id_: set(country["adjacent"]) for id_, country in world.items()}
    for id_, change in changes.items():
        world[id_] = world[id_] | {k: value for k, value in change.items() if k not in LINK_KEYS}
        for other in (*change.get("adjacent", ()), *change.get("adjacent_add", ())):
            links[id_].add(other)
            links[other].add(id_)
        for other in change.get("adjacent_remove", ()):
            links[id_].discard(other)
            links[other].discard(id_)
    return {
        id_: country | {"adjacent": [other for other in world if other in links[id_]]}
        for id_, country in world.items()
    }


def country_names(scenario: Mapping[str, Any]) -> dict[str, str]:
    new = {id_: keys["name"] for id_, keys in scenario.get("map", {}).items() if "name" in keys}
    return _NAMES | new


def is_muslim(country: Mapping[str, Any]) -> bool:
    return country["kind"] in MUSLIM_KINDS
