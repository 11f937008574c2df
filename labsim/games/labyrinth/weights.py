"""The heuristic's weights as people read and write them."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, Final

from labsim.engine.errors import BadInput
from labsim.engine.names import Names
from labsim.engine.values import Described, Table, number_in, quoted
from labsim.games.labyrinth.data import FEATURES, FOLDER

SECTIONS: Final = ("us-solitaire", "us-two-player", "jihadist")
BOTH_US: Final = "us"
LIMIT: Final = 1e6

FEATURE_NAMES: Final = Names("feature", {name: name for name in FEATURES})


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
    weight = number_in(value)
    if weight is None or abs(weight) > LIMIT:
        raise BadInput(f"must be a number from -1000000 to 1000000, not {quoted(value)}")
    return weight


class _Weight:
    read = staticmethod(read_weight)

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "minimum": -LIMIT, "maximum": LIMIT}


def _features_of(side: str) -> Table:
    own = {name: feature for name, feature in FEATURES.items() if side in feature["start"]}
    return Table(
        {name: Described(_Weight(), feature["meaning"]) for name, feature in own.items()},
        "feature",
        hints=dict.fromkeys(FEATURES.keys() - own.keys(), "only the other side uses it"),
    )


FILE: Final = Table(
    {name: _features_of(name.split("-")[0]) for name in (*SECTIONS, BOTH_US)},
    "section",
    hints=dict.fromkeys(FEATURES, f"a weight goes under a heading: {', '.join(SECTIONS)}"),
)


def tidy_weights(content: Mapping[str, Any]) -> dict[str, dict[str, float]]:
    """Check what a weights file holds, and report all its problems at once."""
    return FILE.read(content)


def has_weights(changes: Mapping[str, Mapping[str, float]], side: str, solitaire: bool) -> bool:
    """Whether a tidy weights file says anything about this side under these rules."""
    return bool(changes.get(section(side, solitaire)) or changes.get(side))


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Weights for labsim's Labyrinth heuristic",
        **FILE.schema(),
    }
