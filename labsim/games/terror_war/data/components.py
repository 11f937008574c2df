"""The values in force in a scenario: the shipped components under its layers of changes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import reduce
from typing import Any, Final

from labsim.engine.names import slug
from labsim.engine.values import merged, nested
from labsim.games.terror_war.data import DEFAULT_DIFFICULTY, FILE

ANNOTATIONS: Final = ("source", "source_of", "note", "why")
_NOT_IN_PLAY: Final = ("ladder", "sensitivity", "scenarios")


def plain(value: Any) -> Any:
    """A copy of part of the file without its annotations, and with `{value = x}` as `x`."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    if "value" in value:
        return plain(value["value"])
    return {key: plain(item) for key, item in value.items() if key not in ANNOTATIONS}


def dotted(table: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of some nested tables, under its dotted key. A list is one value."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from dotted(value, f"{above}{key}.")
        else:
            yield f"{above}{key}", value


SHIPPED: Final[dict[str, Any]] = plain({k: v for k, v in FILE.items() if k not in _NOT_IN_PLAY})
SECTIONS: Final = tuple(key for key, value in SHIPPED.items() if isinstance(value, dict))

CASES: Final[dict[str, dict[str, Any]]] = {
    slug(f"{doubt} {end}"): {key.removesuffix(".value"): new for key, new in ends[end].items()}
    for doubt, ends in FILE["sensitivity"].items()
    for end in ("low", "high")
    if ends[end]
}
"""The sensitivity cases, each with the dotted keys that it changes."""


def components(scenario: Mapping[str, Any]) -> dict[str, Any]:
    """The values in force, in the shape of `SHIPPED`. The scenario's keys must be tidy."""
    changes = reduce(merged, layers(scenario).values())
    values: dict[str, Any] = deepcopy(merged(SHIPPED, changes))
    if "placements" not in changes.get("setup", {}):
        values["setup"]["placements"] = _placements_for(values["units"])
    return values


def layers(scenario: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """What lies over the shipped values, lowest first, under the key that asks for it."""
    rung = (scenario.get("difficulty") or DEFAULT_DIFFICULTY).removeprefix("rung-")
    return {
        "printed": plain(scenario.get("printed", {})),
        "sensitivity": nested(case_changes(scenario.get("sensitivity", "none"), scenario)),
        "difficulty": plain(FILE["ladder"][rung]),
        "scenario": {s: scenario[s] for s in SECTIONS if isinstance(scenario.get(s), Mapping)},
    }


def case_changes(case: str, scenario: Mapping[str, Any]) -> dict[str, Any]:
    """What a sensitivity case changes: nothing that the scenario has from the printed game."""
    known = dict(dotted(scenario.get("printed", {})))
    return {key: new for key, new in CASES.get(case, {}).items() if key not in known}


def _placements_for(units: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The shipped set-up, fitted to these counts.

    It places no more counters than there are. A force that is wholly on the map and cannot be
    bought stays so as it grows, spread evenly over its places.
    """
    placements: list[dict[str, Any]] = deepcopy(SHIPPED["setup"]["placements"])
    for name, unit in units.items():
        own = [placement for placement in placements if placement.get("unit") == name]
        placed = sum(placement["count"] for placement in own)
        if own and placed == SHIPPED["units"][name]["count"] and "ep" not in unit:
            for _ in range(unit["count"] - placed):
                min(own, key=_count)["count"] += 1
        for _ in range(placed - unit["count"]):
            max(reversed(own), key=_count)["count"] -= 1
    for placement in placements:
        if nation := placement.get("draw"):
            mix = [u for u in units.values() if (u["nation"], u["kind"]) == (nation, "insurgent")]
            placement["count"] = min(placement["count"], sum(map(_count, mix)))
    return [placement for placement in placements if placement["count"]]


def _count(record: Mapping[str, Any]) -> int:
    return int(record["count"])
