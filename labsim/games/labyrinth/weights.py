"""The heuristic's weights as people read and write them."""

from __future__ import annotations

import math
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, Final

from labsim.engine.errors import BadInput
from labsim.engine.names import Names
from labsim.games.labyrinth.data import FEATURES, FOLDER

SECTIONS: Final = ("us-solitaire", "us-two-player", "jihadist")
BOTH_US: Final = "us"
LIMIT: Final = 1e6

FEATURE_NAMES: Final = Names("feature", {name: name for name in FEATURES})
SECTION_NAMES: Final = Names("section", {name: name for name in (*SECTIONS, BOTH_US)})


def section(side: str, solitaire: bool) -> str:
    return "jihadist" if side != "us" else "us-solitaire" if solitaire else "us-two-player"


def starting_weights(side: str) -> dict[str, float]:
    """The untrained ones, set by judgement."""
    return {name: float(f["start"][side]) for name, f in FEATURES.items() if side in f["start"]}


@cache
def _shipped() -> dict[str, dict[str, float]]:
    return tomllib.loads((FOLDER / "weights.toml").read_text("utf-8"))


def weights_for(
    side: str, solitaire: bool, changes: Mapping[str, Mapping[str, float]]
) -> dict[str, float]:
    """The shipped weights, with the sections of a tidy weights file on top."""
    name = section(side, solitaire)
    shared = changes.get(BOTH_US, {}) if side == "us" else {}
    return {**starting_weights(side), **_shipped().get(name, {}), **shared, **changes.get(name, {})}


def read_weight(value: object) -> float:
    try:
        weight = float(str(value).strip())
    except ValueError:
        weight = math.nan
    if not abs(weight) <= LIMIT:
        raise BadInput(f"{value!r} is not a number from -1000000 to 1000000")
    return weight


def tidy_weights(content: Mapping[str, Any]) -> dict[str, dict[str, float]]:
    """Check what a weights file holds, and report all its problems at once."""
    tidy: dict[str, dict[str, float]] = {}
    problems = []
    for heading, weights in content.items():
        if not isinstance(weights, Mapping):
            problems.append(f"{heading}: weights go under a heading, one of {', '.join(SECTIONS)}")
            continue
        for key, value in weights.items():
            try:
                name, feature = SECTION_NAMES.find(heading), FEATURE_NAMES.find(key)
                if name.split("-")[0] not in FEATURES[feature]["start"]:
                    raise BadInput("only the other side uses this feature")
                if feature in tidy.setdefault(name, {}):
                    raise BadInput("it is given twice")
                tidy[name][feature] = read_weight(value)
            except BadInput as problem:
                problems.append(f"{heading}.{key}: {problem}")
    if problems:
        raise BadInput("\n".join(problems))
    return tidy
