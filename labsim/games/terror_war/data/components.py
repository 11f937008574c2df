"""The values in force in a scenario: the shipped components under its layers of changes."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Final

from labsim.core.difficulties import at_printed_difficulty
from labsim.games.terror_war.data import DEFAULT_DIFFICULTY, FILE
from labsim.games.terror_war.data.doubts import Drawn, draw
from labsim.games.terror_war.data.names import name_of
from labsim.input.dotted_keys import flatten, merged, nested
from labsim.input.names import slug

ANNOTATIONS: Final = ("source", "source_of", "note", "why")
_NOT_IN_PLAY: Final = ("ladder", "sensitivity", "scenarios")
_LEAVES: Final = (int, str, float)


def plain(value: Any) -> Any:
    """A copy of part of the file without its annotations, and with `{value = x}` as `x`."""
    if isinstance(value, _LEAVES):  # most values, and far quicker than asking for a Mapping
        return value
    if isinstance(value, list):
        return [plain(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    if "value" in value:
        return plain(value["value"])
    return {key: plain(item) for key, item in value.items() if key not in ANNOTATIONS}


def dotted(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each value of some nested tables, under its dotted key. An empty table holds none."""
    return ((key, value) for key, value in flatten(table) if value != {})


SHIPPED: Final[dict[str, Any]] = plain({k: v for k, v in FILE.items() if k not in _NOT_IN_PLAY})
SECTIONS: Final = {
    "street_track" if section == "street" else section: section
    for section, value in SHIPPED.items()
    if isinstance(value, dict)
}
"""The key under which a scenario changes each section. Its `street` is where the marker stands."""

CASES: Final[dict[str, dict[str, Any]]] = {
    slug(f"{doubt} {end}"): {key.removesuffix(".value"): new for key, new in ends[end].items()}
    for doubt, ends in FILE["sensitivity"].items()
    for end in ("low", "high")
    if ends[end]
}
"""The sensitivity cases, each with the dotted keys that it changes."""

NEW_EVENT: Final = {
    **dict.fromkeys(("once", "underlined", "second_roll", "crisis"), False),
    "street": 0,
    "involves": [],
}
"""A designer's event, where it says nothing else."""
CELLS: Final = {f"{r + 1}-{c + 1}": (r, c) for r in range(6) for c in range(6)}
"""An event table's cells by their two dice, with their places in its `grid`."""


def components(scenario: Mapping[str, Any]) -> dict[str, Any]:
    """The values in force, in the shape of `SHIPPED`. The scenario's keys must be tidy."""
    values = planned = SHIPPED
    for layer in _layers(scenario):
        values = merged(values, layer)
        planned = values if "placements" in layer.get("setup", {}) else planned
    placements = _fitted(planned, values["units"])
    result: dict[str, Any] = plain(merged(values, {"setup": {"placements": placements}}))
    _add_events(result)
    return result


def _add_events(values: dict[str, Any]) -> None:
    """Fill in the new events, which follow the printed ones by id, and write `cells` into grids."""
    events = values["events"]
    for id_ in sorted(events.keys() - SHIPPED["events"].keys()):
        events[id_] = {"name": name_of(id_), **plain(NEW_EVENT), "effects": [], **events.pop(id_)}
    for table in values["event_tables"].values():
        for cell, id_ in table.pop("cells", {}).items():
            row, column = CELLS[cell]
            table["grid"][row][column] = id_


def _layers(scenario: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """What lies over the shipped values, lowest first."""
    rung = at_printed_difficulty(scenario)["difficulty"] or DEFAULT_DIFFICULTY
    yield scenario.get("printed", {})
    if number := scenario.get("reconstruction_number"):
        for doubt in drawn(number, scenario).values():
            yield nested(doubt.values)
    yield nested(case_changes(scenario.get("sensitivity", "none"), scenario))
    yield plain(FILE["ladder"][rung.removeprefix("rung-")])
    yield _own_changes(scenario)


def _own_changes(scenario: Mapping[str, Any]) -> dict[str, Any]:
    tables = {SECTIONS.get(k, k): v for k, v in scenario.items() if isinstance(v, Mapping)}
    return {section: changes for section, changes in tables.items() if section in SHIPPED}


def drawn(number: int, scenario: Mapping[str, Any]) -> dict[str, Drawn]:
    """The values that a drawn reconstruction changes. It keeps all that the scenario gives."""
    given = merged(scenario.get("printed") or {}, _own_changes(scenario))
    return _drawn(number, json.dumps(dict(dotted(given))))


@lru_cache(maxsize=64)
def _drawn(number: int, given: str) -> dict[str, Drawn]:
    """A cache of draws: rival policies play the same reconstruction, and each loads it often."""
    return draw(number, json.loads(given))


def case_changes(case: str, scenario: Mapping[str, Any]) -> dict[str, Any]:
    """The values that a sensitivity case changes. It keeps those from the printed game."""
    known = dict(dotted(scenario.get("printed", {})))
    return {key: new for key, new in CASES.get(case, {}).items() if key not in known}


def _fitted(planned: Mapping[str, Any], units: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The placements of `planned`, following any count that has changed since.

    They place no more counters than there are. A force that is wholly on the map and cannot be
    bought stays so as it grows, spread evenly over its places.
    """
    placements: list[dict[str, Any]] = plain(planned["setup"]["placements"])
    for name, unit in units.items():
        if unit["count"] == (before := planned["units"][name]["count"]):
            continue
        own = [placement for placement in placements if placement.get("unit") == name]
        placed = sum(map(_count, own))
        if own and placed == before and not unit.keys() & {"ep", "dip"}:
            for _ in range(unit["count"] - placed):
                min(own, key=_count)["count"] += 1
        _trim(own, unit["count"])
        if unit["kind"] == "insurgent":
            drawn = [each for each in placements if each.get("draw") == unit["nation"]]
            _trim(drawn, sum(units[id_]["count"] for id_ in insurgents(unit["nation"])))
    return placements


def insurgents(nation: str) -> list[str]:
    """The units among which a `draw` of that nation picks."""
    units = SHIPPED["units"].items()
    return [id_ for id_, unit in units if (unit["nation"], unit["kind"]) == (nation, "insurgent")]


def _trim(placements: list[dict[str, Any]], most: int) -> None:
    for _ in range(sum(map(_count, placements)) - most):
        max(reversed(placements), key=_count)["count"] -= 1


def _count(record: Mapping[str, Any]) -> int:
    return int(record["count"])
