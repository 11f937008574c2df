"""What the components must satisfy together, once each value is sound by itself."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Final

from labsim.games.terror_war.data.components import insurgents
from labsim.games.terror_war.rules.board import place_named
from labsim.games.terror_war.rules.roster import WESTERN_NATIONS
from labsim.games.terror_war.scenario_files.position import INVADABLE
from labsim.input.problems import Problem

MOST_COUNTERS: Final = 62
"""Of each side: the engine keeps a set of counters in one integer."""

Components = Mapping[str, Any]


def contradictions(c: Components) -> Iterator[Problem]:
    checks = (_map, _counters, _purchases, _placements, _street, _strategies, _rolls)
    for check in (*checks, _combat_table, _event_tables):
        yield from check(c)


def _map(c: Components) -> Iterator[Problem]:
    for id_, region in c["regions"].items():
        if region.get("declarable") and not INVADABLE >> place_named(id_) & 1:
            yield Problem(f"regions.{id_}.declarable", "the rules have no way to invade it")
        key = f"regions.{id_}.adjacent"
        for other in region["adjacent"]:
            if other == id_ or "box" in (region["kind"], c["regions"][other]["kind"]):
                yield Problem(key, f"{id_} cannot be adjacent to {other}")
            elif id_ not in c["regions"][other]["adjacent"]:
                yield Problem(key, f"lists {other}, so regions.{other}.adjacent must list {id_}")


def _counters(c: Components) -> Iterator[Problem]:
    counts = Counter[bool]()
    for unit in c["units"].values():
        counts[unit["nation"] in WESTERN_NATIONS] += unit["count"]
    for western, count in counts.items():
        if count > MOST_COUNTERS:
            whose = "Western" if western else "other than Western"
            yield Problem("units", f"{count} counters are {whose}; the limit is {MOST_COUNTERS}")


def _purchases(c: Components) -> Iterator[Problem]:
    for mark in ("bundle", "reserve"):
        together = {id_: unit for id_, unit in c["units"].items() if unit.get(mark)}
        for key in ("ep", "batch"):
            if len({unit[key] for unit in together.values()}) > 1:
                ids = ", ".join(together)
                yield Problem("units", f"{ids} are bought together, so give all the same {key}")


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


def _combat_table(c: Components) -> Iterator[Problem]:
    table = c["tables"]["combat"]
    columns, rows = table["columns"], len(table["defender_losses"])
    if columns != list(range(columns[0], columns[0] + len(columns))):
        message = "must rise in steps of 1; repeat a column that covers several"
        yield Problem("tables.combat.columns", message)
    for key in ("defender_losses", "attacker_losses"):
        if {len(row) for row in table[key]} != {len(columns)} or len(table[key]) != rows:
            message = f"must have {rows} rows of {len(columns)} entries, one for each of `columns`"
            yield Problem(f"tables.combat.{key}", message)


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
