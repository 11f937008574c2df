"""The sections of Labyrinth's weights files."""

from __future__ import annotations

import warnings
from typing import Final

from labsim.core.built_in_policies import Heuristic
from labsim.core.policy import Policy
from labsim.core.weights import Features
from labsim.games.labyrinth.data import FEATURES, FOLDER

WEIGHTS: Final = Features(
    "Labyrinth", FEATURES, FOLDER / "weights.toml", ("us-solitaire", "us-two-player", "jihadist")
)


def section(side: str, solitaire: bool) -> str:
    return "jihadist" if side != "us" else "us-solitaire" if solitaire else "us-two-player"


def warn_of_unused_weights(policy: Policy, side: str, solitaire: bool) -> None:
    given = policy.settings.get("weights") if isinstance(policy, Heuristic) else None
    if given and not (given.get(section(side, solitaire)) or given.get(side)):
        warnings.warn(
            f"a {side} policy's weights have no [{section(side, solitaire)}] section, "
            "so under those rules it plays with the shipped ones",
            stacklevel=1,
        )
