"""Labyrinth's built-in policies, and the sides that they play."""

from __future__ import annotations

from typing import Final

from labsim.core.built_in_policies import Heuristic, Random, Search
from labsim.core.policy_catalogue import Catalogue
from labsim.games.labyrinth import strategies
from labsim.games.labyrinth.policies import Flowchart
from labsim.games.labyrinth.weights import WEIGHTS

CATALOGUE: Final = Catalogue(
    {
        "us": (
            Random,
            Heuristic,
            strategies.Invade,
            strategies.NeverInvade,
            strategies.GoSoft,
            strategies.HuntCells,
            strategies.BuildGovernance,
            Search,
        ),
        "jihadist": (
            Random,
            Flowchart,
            Heuristic,
            strategies.PakistanFirst,
            strategies.CentralAsiaFirst,
            strategies.SeekWmd,
            strategies.DrainPrestige,
            Search,
        ),
    },
    WEIGHTS,
)
