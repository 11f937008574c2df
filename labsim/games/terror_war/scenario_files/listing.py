"""The rows of `labsim list rules`, `countries`, `units`, `events` and `sensitivity`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, Final, TypeAlias

from labsim.core.game import Scenario
from labsim.games.terror_war.data import ASSUMED, FILE
from labsim.games.terror_war.data.components import CASES, SHIPPED, case_changes, components, dotted
from labsim.games.terror_war.data.names import kebab, name_of, regions
from labsim.games.terror_war.data.provenance import PLACEMENTS, provenance
from labsim.games.terror_war.scenario_files.component_keys import Value
from labsim.games.terror_war.scenario_files.event_faces import faces
from labsim.input.names import Names, slug

Row: TypeAlias = dict[str, Any]
CHANGED: Final = "changed"
_WRITTEN: Final = re.compile(r"events\.\w+\.(name|requires|effects)\b")
"""What a designer writes of an event, which `labsim show --card` gives."""
_PLACEMENT_MEANINGS: Final = {
    "unit": "the unit placed",
    "draw": "the insurgents among whom it is drawn",
    "count": "counters placed",
    "at": "where they start",
    "face": "face up or down",
}


def listing(topic: str, scenario: Scenario | None = None) -> list[Row]:
    """The shipped components, with a scenario's changes if one is given."""
    return list(TOPICS.find(topic)(scenario or {}))


def _rules(scenario: Scenario) -> Iterator[Row]:
    """Every component value. `key` is for `--set` and for a `printed` file."""
    now, known = components(scenario), provenance(scenario)
    placements = dict(enumerate(now["setup"]["placements"], 1))
    values = dict(dotted({**now, "setup": {**now["setup"], "placements": placements}}))
    seen = {*known, *dict(dotted(SHIPPED))}
    added = [key for key in values if key not in seen and not _WRITTEN.match(key)]
    for key in (*known, *added):
        path = tuple(key.split("."))
        usual, source = known.get(key, (None, CHANGED))
        value = usual if path[0] == "scenarios" else values.get(key)
        if value is None:
            continue
        source = source if value == usual else CHANGED
        if key.startswith(PLACEMENTS):
            placed = placements[int(path[2])]
            what = name_of(placed.get("unit") or placed["draw"])
            allowed, meaning = "in the whole list", f"{what}: {_PLACEMENT_MEANINGS[path[3]]}"
        else:
            kind = Value(path, value)
            allowed, meaning = kind.allowed, kind.meaning
        yield {
            "key": key,
            "source": source,
            "assumed": source == ASSUMED,
            "value": value,
            "allowed": allowed,
            "meaning": meaning,
        }


def _assumed_records(scenario: Scenario) -> set[str]:
    """Such as `units.iraq_army`, for each record with a value that is still assumed."""
    return {row["key"].rpartition(".")[0] for row in _rules(scenario) if row["assumed"]}


def _countries(scenario: Scenario) -> Iterator[Row]:
    c, assumed = components(scenario), _assumed_records(scenario)
    for id_ in regions("country"):
        region = c["regions"][id_]
        yield {
            "id": kebab(id_),
            "name": name_of(id_),
            "declarable": region["declarable"],
            "oil": region["oil"],
            "airbase": id_ in c["airbases"],
            "objectives": [kebab(o) for o, at in c["objectives"].items() if at["region"] == id_],
            "adjacent": [kebab(other) for other in region["adjacent"]],
            "assumed": f"regions.{id_}" in assumed,
        }


def _units(scenario: Scenario) -> Iterator[Row]:
    assumed = _assumed_records(scenario)
    for id_, unit in components(scenario)["units"].items():
        yield {
            "id": kebab(id_),
            "nation": kebab(unit["nation"]),
            **{key: unit.get(key) for key in ("kind", "count", "cf", "upgraded_cf", "drm")},
            **{key: unit.get(key) for key in ("ep", "dip", "batch", "delay")},
            "assumed": f"units.{id_}" in assumed,
        }


def _events(scenario: Scenario) -> Iterator[Row]:
    """Under each table's name, the cells of its 36 that the event has."""
    c, assumed = components(scenario), _assumed_records(scenario)
    tables = c["event_tables"]
    for face, (id_, event) in zip(faces(scenario), c["events"].items(), strict=True):
        source = FILE["events"].get(id_, {}).get("source")
        yield {
            "number": face.numbers[0],
            "id": kebab(id_),
            "name": event["name"],
            "rule": source and source.removeprefix("rules "),
            **{key: event[key] for key in ("once", "underlined", "second_roll", "street")},
            **{name: sum(row.count(id_) for row in t["grid"]) for name, t in tables.items()},
            "assumed": bool(assumed & {f"events.{id_}", *(f"event_tables.{t}" for t in tables)}),
            "text": face.line,
        }


def _sensitivity(scenario: Scenario) -> Iterator[Row]:
    """The cases that the scenario's printed values leave open."""
    why = {slug(id_): doubt["why"] for id_, doubt in FILE["sensitivity"].items()}
    for id_ in CASES:
        if changes := case_changes(id_, scenario):
            yield {"id": id_, "why": why[id_.rpartition("-")[0]], "keys": list(changes)}


TOPICS: Final = Names[Callable[[Scenario], Iterator[Row]]](
    "topic",
    {
        "countries": _countries,
        "units": _units,
        "events": _events,
        "rules": _rules,
        "sensitivity": _sensitivity,
    },
)
