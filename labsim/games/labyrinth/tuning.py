"""What `labsim train` needs to know of Labyrinth."""

from __future__ import annotations

from typing import Any

import numpy as np

from labsim.core.game import Scenario, Tuning
from labsim.core.policy import Policy
from labsim.core.tables import Table
from labsim.games.labyrinth.catalogue import CATALOGUE
from labsim.games.labyrinth.weights import section


def tuning(side: str, scenario: Scenario, policy: Policy) -> Tuning:
    return CATALOGUE.tuning(section(side, scenario["players"] == 1), policy)


def lead(games: Table) -> Any:
    good, islamist = np.asarray(games["good_resources"]), np.asarray(games["islamist_resources"])
    return np.clip((good - 2.0 * islamist) / 12.0, -1.0, 1.0)
