"""What `labsim train` needs to know of Labyrinth."""

from __future__ import annotations

from typing import Any

import numpy as np

from labsim.engine.errors import BadInput
from labsim.engine.game import Scenario, Table, Tuning
from labsim.engine.policy import Policy
from labsim.games.labyrinth.data import FEATURES
from labsim.games.labyrinth.policies import Heuristic
from labsim.games.labyrinth.weights import section, starting_weights


def tuning(side: str, scenario: Scenario, policy: Policy) -> Tuning:
    if type(policy) is not Heuristic:
        raise BadInput(
            f"training starts from `heuristic` or a weights file, so give one for {side}"
        )
    solitaire = scenario["players"] == 1
    weights = policy.weights(side, solitaire)
    return Tuning(
        section=section(side, solitaire),
        weights=weights,
        untrained=starting_weights(side),
        steps={name: FEATURES[name]["step"] for name in weights},
        meanings={name: feature["meaning"] for name, feature in FEATURES.items()},
    )


def lead(games: Table) -> Any:
    good, islamist = np.asarray(games["good_resources"]), np.asarray(games["islamist_resources"])
    return np.clip((good - 2.0 * islamist) / 12.0, -1.0, 1.0)
