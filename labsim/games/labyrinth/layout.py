"""The board as a schematic of our own, and what its tiles show of a position."""

from __future__ import annotations

import tomllib
from typing import Any, Final

from labsim.core.board_layout import Area, Fate, Layout, Space, Tile
from labsim.core.game import Scenario
from labsim.games.labyrinth.data import COUNTRIES, FOLDER

FATES: Final = (
    Fate("us", "governance", "good", "Good", "turns Good"),
    Fate("jihadist", "governance", "islamist", "Islamist Rule", "falls to Islamist Rule"),
)
MUSLIM: Final = ("sunni", "shia-mix")
LEANS: Final = {"good": 1.0, "fair": 0.35, "unmarked": 0.0, "poor": -0.35, "islamist": -1.0}


def _layout() -> Layout:
    drawn = tomllib.loads((FOLDER / "layout.toml").read_text("utf-8"))
    spaces = []
    for name, country in COUNTRIES.items():
        x, y = drawn["places"][name]
        spaces.append(Space(name, country["name"], x, y, country["kind"] in MUSLIM))
    schengen = Area(
        "schengen", "Schengen", tuple(name for name in COUNTRIES if COUNTRIES[name]["schengen"])
    )
    end = {name: schengen.id if name in schengen.spaces else name for name in COUNTRIES}
    links = {
        (end[name], end[other])
        for name, country in COUNTRIES.items()
        for other in country["adjacent"]
        if end[name] < end[other]
    }
    far = {(min(link), max(link)) for link in drawn["far_links"]}
    return Layout(tuple(spaces), (schengen,), tuple(sorted(links - far)), tuple(sorted(far)))


LAYOUT: Final = _layout()


def tiles(position: Scenario) -> dict[str, Tile]:
    return {name: _tile(name, country) for name, country in position["countries"].items()}


def _tile(name: str, country: dict[str, Any]) -> Tile:
    muslim = COUNTRIES[name]["kind"] in MUSLIM
    states = [country["governance"], country["alignment"]] if muslim else [country["posture"]]
    state = " ".join(word.capitalize() for word in states if word != "unmarked")
    pieces = _counted(country["troops"], "troop")
    pieces += _counted(country["sleepers"] + country["actives"], "cell")
    pieces += ["Cadre"] if country["cadre"] else []
    marks = _counted(len(country["plots"]), "plot")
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
