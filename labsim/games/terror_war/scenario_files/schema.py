"""Merging and checking the keys of scenario files, to give a scenario with every key filled in."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from labsim.core.fast.bits import each
from labsim.core.game import Scenario
from labsim.games.terror_war.data.components import components
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.scenario_files.component_checks import contradictions
from labsim.games.terror_war.scenario_files.event_keys import settle_events
from labsim.games.terror_war.scenario_files.keys import FILE_KEYS, KEYS
from labsim.games.terror_war.scenario_files.position import read_position
from labsim.games.terror_war.scenario_files.position_checks import impossibilities
from labsim.games.terror_war.scenario_files.position_keys import (
    INSURGENT_LISTS,
    STATUS_FLAGS,
    WESTERN_LISTS,
    unit_of,
)
from labsim.input.dotted_keys import merged
from labsim.input.field_types import attempt
from labsim.input.problems import Problem, refuse
from labsim.input.spelling import key_name, typed


def tidy(keys: Mapping[str, Any], source: str) -> dict[str, Any]:
    """One file's keys and values in their standard spelling, with nothing filled in."""
    problems: list[Problem] = []
    spelt = {"street track" if _is_track(key, value) else key: value for key, value in keys.items()}
    layer: dict[str, Any] = attempt(FILE_KEYS, spelt, "", problems) or {}
    refuse(problems, source, layer)
    return layer


def _is_track(key: Any, value: Any) -> bool:
    """`street = 6` is the marker, and `street.max = 8` is the components' section of that name."""
    return key_name(key) == "street" and isinstance(
        typed(value) if isinstance(value, str) else value, Mapping
    )


def complete(layers: Sequence[Mapping[str, Any]], source: str) -> Scenario:
    """Merge tidy layers, the last on top, fill in defaults and check the whole."""
    scenario: Scenario = {name: key.default for name, key in KEYS.items()}
    for layer in layers:
        scenario = merged(merged(scenario, _outdated_by(layer)), layer)
    scenario = copy.deepcopy({name: scenario[name] for name in KEYS})
    scenario["name"] = scenario["name"] or KEYS["name"].default
    scenario["printed"] = scenario["printed"] or {}
    scenario["countries"] = {
        id_: {key: value for key, value in keys.items() if value is not None}
        for id_, keys in scenario["countries"].items()
    }
    refuse(settle_events(scenario), source)
    values = components(scenario)
    refuse(list(contradictions(values)), source)
    rules = Rules(values)
    refuse(list(_name_counters(scenario, layers, rules)), source)
    refuse(list(impossibilities(scenario, read_position(scenario, rules).state)), source)
    return scenario


def _outdated_by(layer: Mapping[str, Any]) -> dict[str, Any]:
    """Blanks for the inherited values that describe something which this layer replaces."""
    countries = layer.get("countries", {})
    blank = dict.fromkeys((*STATUS_FLAGS, "garrisoned", "hostile_by_event", "friendly_insurgency"))
    blanks = {"countries": {id_: blank for id_, keys in countries.items() if "status" in keys}}
    return {**blanks, "bin_laden_found": None, "decoy": None} if "bin_laden" in layer else blanks


def _name_counters(
    scenario: Scenario, layers: Sequence[Mapping[str, Any]], rules: Rules
) -> Iterator[Problem]:
    """Spell each counter as its roster does, which numbers only those that have a twin."""
    western, local = rules.western.ids, rules.local.ids
    everyone = [*western, *local]
    known = {id_: id_ for id_ in everyone}
    known |= {id_.removesuffix("-1") if id_.endswith("-1") else f"{id_}-1": id_ for id_ in everyone}
    for key in ("counters", "due"):
        given = (entry for layer in layers for entry in layer.get(key, {}).items())
        scenario[key] = {known.get(id_, id_): value for id_, value in given}
    for key in (*WESTERN_LISTS, *INSURGENT_LISTS):
        scenario[key] = list(dict.fromkeys(known.get(id_, id_) for id_ in scenario[key]))

    insurgents = [local[unit] for unit in each(rules.local.insurgents)]
    for keys, allowed, what in (
        (["counters"], everyone, ""),
        (["due", *WESTERN_LISTS], western, "Western"),
        (INSURGENT_LISTS, insurgents, "an insurgent"),
    ):
        for key, id_ in [(name, entry) for name in keys for entry in scenario[name]]:
            if id_ not in known:
                unit = unit_of(id_)
                count = rules.values["units"][unit]["count"]
                yield Problem(key, f"there is no {id_}, since units.{unit}.count is {count}")
            elif id_ not in allowed:
                yield Problem(key, f"{id_} is not {what}")
