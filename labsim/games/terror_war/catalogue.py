"""Terror War's built-in policies, and the sides that they play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from labsim.engine.built_in import Heuristic, Random, Search
from labsim.engine.catalogue import Catalogue
from labsim.engine.errors import BadInput
from labsim.engine.game import Scenario
from labsim.engine.policy import Policy
from labsim.games.terror_war.policies import Events
from labsim.games.terror_war.strategies import GRAND_STRATEGIES
from labsim.games.terror_war.weights import WEIGHTS

CATALOGUE: Final = Catalogue(
    {"us": (Random, Heuristic, *GRAND_STRATEGIES, Search), "terror": (Events,)}, WEIGHTS
)


def seat(scenario: Scenario, policies: Sequence[Policy]) -> Scenario:
    us, terror = policies
    CATALOGUE.check("us", us)
    if type(terror) is not Events:
        raise BadInput("the terror side makes no decisions, so its only policy is `events`")
    return scenario
