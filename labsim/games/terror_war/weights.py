"""Terror War's weights files, and the section of them that a scenario plays by."""

from __future__ import annotations

import tomllib
from typing import Final

from labsim.core.game import Scenario
from labsim.core.weights import Features
from labsim.games.terror_war.data import FOLDER

LONG_WAR: Final = "us-long-war"
TOTAL_WAR: Final = "us-total-war"
FEATURES: Final = tomllib.loads((FOLDER / "features.toml").read_text("utf-8"))
WEIGHTS: Final = Features("Terror War", FEATURES, FOLDER / "weights.toml", (LONG_WAR, TOTAL_WAR))


def section(scenario: Scenario) -> str:
    """The section of weights for a scenario.

    Total War has its own, since it has only seven turns for three conquests.
    """
    return TOTAL_WAR if scenario["strategy"] == "total-war" else LONG_WAR
