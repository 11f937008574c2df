"""The board as a schematic of our own, and what its tiles show of a position."""

from __future__ import annotations

import tomllib
from typing import Any, Final

from labsim.core.board_layout import Area, Fate, Layout, Space, Tile
from labsim.core.game import Scenario
from labsim.games.labyrinth.data import COUNTRIES, FOLDER
from labsim.games.labyrinth.data.world import SCHENGEN_IDS, World, countries_of, is_muslim

FATES: Final = (
    Fate("us", "governance", "good", "Good", "turns Good"),
    Fate("jihadist", "governance", "islamist", "Islamist Rule", "falls to Islamist Rule"),
)
DRAWN: Final = tomllib.loads((FOLDER / "layout.toml").read_text("utf-8"))
LEANS: Final = {"good": 1.0, "fair": 0.35, "unmarked": 0.0, "poor": -0.35, "islamist": -1.0}


def layout_of(scenario: Scenario) -> Layout:
    world = countries_of(scenario)
    spaces = tuple(
        Space(id_, country["name"], x, y, is_muslim(country), id_ not in COUNTRIES)
        for id_, country in world.items()
        for x, y in [DRAWN["places"].get(id_, (0, 0))]
    )
    whole = all(set(SCHENGEN_IDS) - {id_} <= set(world[id_]["adjacent"]) for id_ in SCHENGEN_IDS)
    schengen = Area("schengen", "Schengen", SCHENGEN_IDS, "all adjacent" if whole else "links cut")
    links, printed = _links(world), _links(COUNTRIES)
    far = links & {(min(link), max(link)) for link in DRAWN["far_links"]}
    kinds = (tuple(sorted(kind)) for kind in (links & printed - far, far, links - printed))
    return Layout(spaces, (schengen,), *kinds)


def _links(world: World) -> set[tuple[str, str]]:
    """Links to all of Schengen are one, and those within it are left out."""
    links = set()
    for id_ in world.keys() - SCHENGEN_IDS:
        ends = set(world[id_]["adjacent"])
        if ends.issuperset(SCHENGEN_IDS):
            ends = ends.difference(SCHENGEN_IDS) | {"schengen"}
        links |= {(min(id_, end), max(id_, end)) for end in ends}
    return links


LAYOUT: Final = layout_of({})


def tiles(position: Scenario) -> dict[str, Tile]:
    world = countries_of(position)
    return {id_: _tile(position["countries"][id_], is_muslim(world[id_])) for id_ in world}


def _tile(country: dict[str, Any], muslim: bool) -> Tile:
    states = [country["governance"], country["alignment"]] if muslim else [country["posture"]]
    state = " ".join(word.capitalize() for word in states if word != "unmarked")
    pieces = _counted(country["troops"], "troop")
    pieces += _counted(country["sleepers"] + country["actives"], "cell")
    marks = _counted(len(country["plots"]), "plot")
    if country["cadre"]:  # A line has room for two kinds of piece.
        (pieces if len(pieces) < 2 else marks).append("Cadre")
    marks += ["Regime Change"] if country["regime_change"] != "none" else []
    marks += ["Besieged"] if country["besieged"] else []
    marks += [f"{country['aid']} Aid"] if country["aid"] else []
    marks += ["Sadr" if marker == "sadr" else marker.upper() for marker in country["markers"]]
    marked = ", ".join(marks)
    if len(marked) > 16:
        marked = f"{marks[0]} +{len(marks) - 1}"
    lines = ("Islamist Rule" if "islamist" in states else state, ", ".join(pieces), marked)
    return Tile(LEANS[country["governance"]] if muslim else 0.0, tuple(filter(None, lines)))


def _counted(number: int, noun: str) -> list[str]:
    return [f"{number} {noun}{'s' if number > 1 else ''}"] if number else []
