"""A scenario's changes to the map, in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from labsim.core.game import Scenario
from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.labyrinth.data.world import SCHENGEN_IDS, country_names
from labsim.wording import count, series

LINKS: Final = {
    "adjacent": "adjacent to",
    "adjacent_add": "also adjacent to",
    "adjacent_remove": "no longer adjacent to",
}


def map_lines(scenario: Scenario) -> Iterator[str]:
    """A line for each country that is changed or new."""
    names = country_names(scenario)
    for id_, keys in scenario.get("map", {}).items():
        facts = list(_facts(keys, COUNTRIES.get(id_)))
        facts += (f"{words} {_listed(keys[k], names)}" for k, words in LINKS.items() if k in keys)
        yield f"{names[id_]}: {'; '.join(facts)}"


def _facts(keys: Mapping[str, Any], printed: Mapping[str, Any] | None) -> Iterator[str]:
    if "kind" in keys:
        yield f"a new {keys['kind'].title().replace('Non', 'non')} country"
    if "governance" in keys:
        yield f"always {keys['governance'].title()}"
    if "resources" in keys:
        was = f" (printed: {printed['resources']})" if printed else ""
        yield count(keys["resources"], "resource") + was
    if keys.get("oil") or (printed and "oil" in keys):
        yield "an Oil Exporter" if keys["oil"] else "no Oil Exporter"
    if "recruit" in keys:
        yield f"recruit number {keys['recruit']}"


def _listed(ids: Sequence[str], names: Mapping[str, str]) -> str:
    if set(SCHENGEN_IDS) <= set(ids):
        others = [names[id_] for id_ in ids if id_ not in SCHENGEN_IDS]
        return series(["the Schengen countries", *others], len(names))
    return series([names[id_] for id_ in ids], len(names))
