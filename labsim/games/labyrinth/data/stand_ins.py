"""The networks of `expert` know the printed countries by name. A new one borrows their rows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.labyrinth.data.world import World, is_muslim

SINGLED_OUT: Final = (
    *("united-states", "canada", "united-kingdom", "israel", "russia", "philippines", "iran"),
    *("pakistan", "afghanistan", "iraq", "central-asia"),
)
"""Rules, or several cards, make these unlike any other."""


def stand_ins(world: World) -> list[int]:
    """For each country, the number of the printed one that it is most like."""
    numbers = {id_: number for number, id_ in enumerate(COUNTRIES)}
    return [numbers[_stand_in(id_, country)] for id_, country in world.items()]


def _stand_in(id_: str, country: Mapping[str, Any]) -> str:
    if id_ in COUNTRIES and COUNTRIES[id_]["resources"] == country["resources"]:
        return id_

    def unlikeness(other: str) -> tuple[int, ...]:
        printed = COUNTRIES[other]
        return (
            is_muslim(printed) != is_muslim(country),
            printed.get("governance") != country.get("governance"),
            abs(printed["resources"] - country["resources"]),
            other != id_,
            other in SINGLED_OUT or printed["schengen"],
            printed["oil"] != country["oil"],
            printed["kind"] != country["kind"],
            abs(len(printed["adjacent"]) - len(country["adjacent"])),
        )

    return min(COUNTRIES, key=unlikeness)
