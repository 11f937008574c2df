"""From the keys of scenario files to a scenario with every key spelled out."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from labsim.engine.game import Scenario
from labsim.engine.values import Problem, attempt, key_name, merged, refuse, typed
from labsim.games.terror_war.data.components import components
from labsim.games.terror_war.files.component_checks import contradictions
from labsim.games.terror_war.files.keys import FILE_KEYS, KEYS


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
        scenario = merged(scenario, layer)
    scenario = copy.deepcopy({name: scenario[name] for name in KEYS})
    scenario["name"] = scenario["name"] or KEYS["name"].default
    scenario["printed"] = scenario["printed"] or {}
    refuse(list(contradictions(components(scenario))), source)
    return scenario
