"""The networks of `expert` know the printed countries by name. A new one borrows their rows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.labyrinth.data.world import SCHENGEN_IDS, World, is_muslim

SINGLED_OUT: Final = (
    *("united-states", "canada", "united-kingdom", "israel", "russia", "philippines", "iran"),
    *("pakistan", "afghanistan", "iraq", "central-asia", *SCHENGEN_IDS),
)
"""Rules, or several cards, make these unlike any new country."""


def stand_ins(world: World) -> list[int]:
    """For each country, the number of the printed one that it is most like.

    A printed one keeps its own rows with other resources: borrowing wins no more games.
    """
    ids = list(COUNTRIES)
    return [ids.index(id_ if id_ in COUNTRIES else _most_like(world[id_])) for id_ in world]


def _most_like(country: Mapping[str, Any]) -> str:
    def unlikeness(id_: str) -> tuple[int, ...]:
        printed = COUNTRIES[id_]
        return (
            is_muslim(printed) != is_muslim(country),
            printed.get("governance") != country.get("governance"),
            abs(printed["resources"] - country["resources"]),
            printed["oil"] != country["oil"],
            printed["kind"] != country["kind"],
            abs(len(printed["adjacent"]) - len(country["adjacent"])),
        )

    return min((id_ for id_ in COUNTRIES if id_ not in SINGLED_OUT), key=unlikeness)
