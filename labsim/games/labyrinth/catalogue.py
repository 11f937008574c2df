"""Labyrinth's built-in policies, and the sides that they play."""

from __future__ import annotations

from typing import Final

from labsim.core.built_in_policies import Heuristic, Random, Search
from labsim.core.policy_catalogue import Catalogue
from labsim.games.labyrinth import named_strategies
from labsim.games.labyrinth.expert import DESIGN, Expert
from labsim.games.labyrinth.policies import Flowchart
from labsim.games.labyrinth.weights import WEIGHTS

CATALOGUE: Final = Catalogue(
    {
        "us": (
            Random,
            Heuristic,
            Expert,
            named_strategies.Invade,
            named_strategies.NeverInvade,
            named_strategies.GoSoft,
            named_strategies.HuntCells,
            named_strategies.BuildGovernance,
            Search,
        ),
        "jihadist": (
            Random,
            Flowchart,
            Heuristic,
            Expert,
            named_strategies.PakistanFirst,
            named_strategies.CentralAsiaFirst,
            named_strategies.SeekWmd,
            named_strategies.DrainPrestige,
            Search,
        ),
    },
    WEIGHTS,
    DESIGN,
)
