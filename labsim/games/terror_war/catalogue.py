"""Terror War's built-in policies, and the sides that they play."""

from __future__ import annotations

from typing import Final

from labsim.core.built_in_policies import Heuristic, Random, Search
from labsim.core.policy_catalogue import Catalogue
from labsim.games.terror_war.named_strategies import GRAND_STRATEGIES
from labsim.games.terror_war.policies import Events
from labsim.games.terror_war.weights import WEIGHTS

CATALOGUE: Final = Catalogue(
    {"us": (Random, Heuristic, *GRAND_STRATEGIES, Search), "terror": (Events,)}, WEIGHTS
)
