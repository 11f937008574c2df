"""What `labsim train` needs to know of Terror War."""

from __future__ import annotations

from typing import Any, Final

import numpy as np

from labsim.core.game import Scenario, Tuning
from labsim.core.policy import Policy
from labsim.core.tables import Table
from labsim.games.terror_war.catalogue import CATALOGUE
from labsim.games.terror_war.weights import section

SHORTFALLS: Final = {
    "unmet_bin_laden": 0.6,
    "unpacified_conquests": 0.3,
    "unmet_conquests": 0.3,
    "hostile_countries": 0.15,
    "al_qaeda_units": 0.1,
}
"""What each thing that stands between the US and victory (4.0 A) takes off a full lead."""


def tuning(side: str, scenario: Scenario, policy: Policy) -> Tuning:
    return CATALOGUE.tuning(section(scenario), policy)


def lead(games: Table) -> Any:
    shortfall = sum(cost * np.asarray(games[column]) for column, cost in SHORTFALLS.items())
    return np.clip(1.0 - shortfall, -1.0, 1.0)
