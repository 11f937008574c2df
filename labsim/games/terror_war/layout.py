"""The countries as a schematic of our own, and what its tiles show of a position."""

from __future__ import annotations

from collections import Counter
from typing import Final

from labsim.core.board_layout import Fate, Layout, Space, Tile
from labsim.core.game import Scenario
from labsim.games.terror_war.data.components import SHIPPED
from labsim.games.terror_war.data.names import kebab, name_of, regions
from labsim.games.terror_war.rules.board import IDS, place_named, region_of
from labsim.games.terror_war.rules.roster import WESTERN_NATIONS
from labsim.games.terror_war.scenario_files.describe import marks
from labsim.games.terror_war.scenario_files.position import spelled_out
from labsim.games.terror_war.scenario_files.position_checks import RESTIVE
from labsim.games.terror_war.scenario_files.position_keys import unit_of
from labsim.wording import count

PLACES: Final = {
    "turkey": (2.3, 0.0),
    "stans": (4.8, 0.0),
    "lebanon": (0.0, 1.0),
    "syria": (1.15, 1.0),
    "iraq": (2.3, 1.0),
    "iran": (3.9, 1.0),
    "afghanistan": (5.4, 1.0),
    "israel": (0.0, 2.0),
    "jordan": (1.15, 2.0),
    "kuwait": (3.0, 2.0),
    "pakistan": (4.8, 2.0),
    "egypt": (0.0, 3.0),
    "saudi_arabia": (2.0, 3.0),
    "gulf_states": (3.4, 3.0),
}
FATES: Final = (
    Fate("us", "status", "pacified", "Pacified", "is Pacified"),
    Fate("terror", "status", "insurgency", "Insurgency", "has an insurgency"),
)
LEANS: Final = {
    "pacified": 1.0,
    "allied": 0.6,
    "neutral": 0.0,
    "invaded": -0.25,
    "hostile": -0.5,
    "unsettled": -0.75,
    "insurgency": -1.0,
}

LAYOUT: Final = Layout(
    spaces=tuple(
        Space(kebab(id_), name_of(id_), *PLACES[id_], bool(RESTIVE >> place_named(id_) & 1))
        for id_ in regions("country")
    ),
    areas=(),
    links=tuple(
        (kebab(id_), kebab(other))
        for id_ in regions("country")
        for other in SHIPPED["regions"][id_]["adjacent"]
        if other in PLACES and id_ < other
    ),
    far_links=(),
)


def tiles(position: Scenario) -> dict[str, Tile]:
    statuses = (position["countries"].get(space.id, {}).get("status") for space in LAYOUT.spaces)
    if position["from_set_up"] or not all(statuses):
        position = spelled_out(position)  # It is slow, and a game's own positions need none of it.
    present = Counter[tuple[str, str]]()
    for id_, place in position["counters"].items():
        unit, region = SHIPPED["units"][unit_of(id_)], IDS[region_of(place_named(place))]
        if unit["kind"] == "insurgent":
            present[region, "insurgent"] += 1
        elif unit["kind"] == "ground":
            present[
                region, "Western unit" if unit["nation"] in WESTERN_NATIONS else "army unit"
            ] += 1

    def tile(id_: str) -> Tile:
        country = position["countries"][id_]
        status = [country["status"].capitalize()] if country["status"] != "neutral" else []
        nouns = [noun for noun in ("Western unit", "insurgent", "army unit") if present[id_, noun]]
        counts = [count(present[id_, noun], noun) for noun in nouns]
        return Tile(LEANS[country["status"]], (*status, *marks(country)[:1], *counts)[:3])

    return {space.id: tile(space.id) for space in LAYOUT.spaces}
