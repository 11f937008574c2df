"""The sections of Labyrinth's weights files."""

from __future__ import annotations

import warnings
from typing import Final

from labsim.core.built_in_policies import Heuristic
from labsim.core.policy import BuiltIn, Policy
from labsim.core.weights import Features
from labsim.games.labyrinth.data import FEATURES, FOLDER

WEIGHTS: Final = Features(
    "Labyrinth", FEATURES, FOLDER / "weights.toml", ("us-solitaire", "us-two-player", "jihadist")
)


def section(side: str, solitaire: bool) -> str:
    return "jihadist" if side != "us" else "us-solitaire" if solitaire else "us-two-player"


def warn_of_missing_section(policy: Policy, side: str, solitaire: bool) -> None:
    needed = section(side, solitaire)
    given = policy.settings.get("weights") if isinstance(policy, Heuristic) else None
    networks = policy.networks if isinstance(policy, BuiltIn) else None
    lacking = {
        "weights": given and not (given.get(needed) or given.get(side)),
        "networks": networks and needed not in networks.sections,
    }
    for what in filter(lacking.get, lacking):
        warnings.warn(
            f"a {side} policy's {what} have no [{needed}] section, "
            "so under those rules it plays with the shipped ones",
            stacklevel=1,
        )
