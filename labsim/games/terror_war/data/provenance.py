"""Where each value comes from: the rulebook, an assumption, or an owner's printed game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

from labsim.games.terror_war.data import ASSUMED, FILE, source_of
from labsim.games.terror_war.data.components import ANNOTATIONS, components, dotted, plain

PRINTED: Final = "printed"
PLACEMENTS: Final = "setup.placements"
_NOT_VALUES: Final = (*ANNOTATIONS, "name", "effect")
_NOT_COMPONENTS: Final = ("schema", "ladder", "sensitivity")


class Sourced(NamedTuple):
    value: Any
    source: str


def placement_fields(placements: list[dict[str, Any]]) -> Iterator[tuple[str, dict[str, Any], str]]:
    """The key, the placement and the field of each value in the set-up, numbered from 1."""
    for number, placement in enumerate(placements, 1):
        for field in plain(placement):
            yield f"{PLACEMENTS}.{number}.{field}", placement, field


def _values(record: Mapping[str, Any], above: str) -> Iterator[tuple[str, Sourced]]:
    for field, value in record.items():
        if above + field == PLACEMENTS:
            for key, placement, part in placement_fields(value):
                yield key, Sourced(placement[part], source_of(placement, part) or PRINTED)
        elif field in _NOT_VALUES:
            continue
        elif isinstance(value, Mapping) and "value" not in value:
            yield from _values(value, f"{above}{field}.")
        else:
            yield above + field, Sourced(plain(value), source_of(record, field) or PRINTED)


def provenance(scenario: Mapping[str, Any]) -> dict[str, Sourced]:
    """Every component value, as shipped or as the scenario's `printed` has it, by dotted key.

    A list or a whole table of results is one value, and each field of a placement is one. Names
    and prose are none, nor are the ladder and the sensitivity cases, which only change values.
    """
    printed = scenario.get("printed", {})
    placements = printed.get("setup", {}).get("placements") or [
        _marked(placement) for placement in components({"printed": printed})["setup"]["placements"]
    ]
    sections = {key: value for key, value in FILE.items() if key not in _NOT_COMPONENTS}
    sections["setup"] = {**FILE["setup"], "placements": placements}
    given = {key: Sourced(value, PRINTED) for key, value in dotted(printed) if key != PLACEMENTS}
    return {**dict(_values(sections, "")), **given}


def _marked(placement: dict[str, Any]) -> dict[str, Any]:
    """A shipped placement with its sources. A count that has followed a printed one is assumed."""
    shipped = next(
        each
        for each in FILE["setup"]["placements"]
        if {**plain(each), "count": placement["count"]} == placement
    )
    moved = {} if shipped["count"] == placement["count"] else {"count": ASSUMED}
    return {**shipped, **placement, "source_of": {**shipped.get("source_of", {}), **moved}}
