"""What the components must satisfy together, once each value is sound by itself."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Final

from labsim.engine.values import Problem
from labsim.games.terror_war.data.components import insurgents
from labsim.games.terror_war.data.names import name_of

MOST_COUNTERS: Final = 62
"""Of each side: the engine keeps a set of counters in one integer."""
WESTERN: Final = frozenset(
    ("us", "allied", "uk", "canada", "australia", "afghan_allies", "turkey")
) | {"italy", "germany", "france", "spain", "japan", "nato"}

Components = Mapping[str, Any]


def contradictions(c: Components) -> Iterator[Problem]:
    for check in (_map, _counters, _placements, _street, _strategies, _rolls, _event_tables):
        yield from check(c)


def _map(c: Components) -> Iterator[Problem]:
    for id_, region in c["regions"].items():
        key = f"regions.{id_}.adjacent"
        for other in region["adjacent"]:
            if other == id_ or "box" in (region["kind"], c["regions"][other]["kind"]):
                yield Problem(key, f"{id_} cannot be adjacent to {other}")
            elif id_ not in c["regions"][other]["adjacent"]:
                yield Problem(key, f"lists {other}, so regions.{other}.adjacent must list {id_}")


def _counters(c: Components) -> Iterator[Problem]:
    counts = Counter[bool]()
    for unit in c["units"].values():
        counts[unit["nation"] in WESTERN] += unit["count"]
    for western, count in counts.items():
        if count > MOST_COUNTERS:
            whose = "Western" if western else "other than Western"
            yield Problem("units", f"{count} counters are {whose}; the limit is {MOST_COUNTERS}")


def _placements(c: Components) -> Iterator[Problem]:
    key, units = "setup.placements", c["units"]
    placed = Counter[str]()
    for placement in c["setup"]["placements"]:
        placed[placement.get("unit") or placement["draw"]] += placement["count"]
    for id_, count in placed.items():
        mix = [id_] if id_ in units else insurgents(id_)
        there = sum(units[each]["count"] - (placed[each] if each != id_ else 0) for each in mix)
        if count > there:
            yield Problem(key, f"place {count} of {id_}, but there are only {max(0, there)}")


def _street(c: Components) -> Iterator[Problem]:
    foot, top = c["street"]["min"], c["street"]["max"] + c["options"]["street_cap_delta"]
    if top < foot:
        key = "options.street_cap_delta" if c["options"]["street_cap_delta"] else "street_track.max"
        yield Problem(key, f"puts the top of the Arab Street, {top}, below its foot, {foot}")


def _strategies(c: Components) -> Iterator[Problem]:
    declarable = sum(region.get("declarable", False) for region in c["regions"].values())
    for number, strategy in c["strategies"].items():
        key, (fewest, most) = f"strategies.{number}", strategy["declare"]
        if fewest > min(most, declarable):
            limit = f"its most, {most}" if fewest > most else f"the {declarable} that can be"
            yield Problem(f"{key}.declare", f"its fewest, {fewest}, is more than {limit}")
        if strategy["must_conquer"] and "deadline" not in strategy:
            yield Problem(f"{key}.must_conquer", f"needs a year: give {key}.deadline too")


def _rolls(c: Components) -> Iterator[Problem]:
    for id_, roll in c["rolls"].items():
        if "min" in roll and "max" in roll and roll["min"] > roll["max"] + 1:
            yield Problem(f"rolls.{id_}", f"min, {roll['min']}, is above max, {roll['max']}")
    if set(c["picks"]["civil_war"]["faces"]) == {"iraq"}:
        message = f"needs a country besides {name_of('iraq')}, which may have to be rolled again"
        yield Problem("picks.civil_war.faces", message)


def _event_tables(c: Components) -> Iterator[Problem]:
    last = max(strategy["last_year"] for strategy in c["strategies"].values())
    tables, draw = c["event_tables"], c["event_draw"]
    for year in range(c["calendar"]["first_year"], last + 1):
        covering = [id_ for id_, t in tables.items() if t["years"][0] <= year <= t["years"][1]]
        if len(covering) != 1:
            found = " and ".join(covering) or "none"
            yield Problem("event_tables", f"{year} must be in the years of one table, not {found}")
            break

    def weight(event: str) -> float:
        crisis = draw["crisis_weight"] if c["events"][event]["crisis"] else 1
        return float(crisis * (draw["terror_weight"] if event == "terror_strikes" else 1))

    for id_, table in tables.items():
        if max(weight(event) for row in table["grid"] for event in row) < 0.01:
            yield Problem(f"event_tables.{id_}.grid", "has only events that event_draw rules out")
