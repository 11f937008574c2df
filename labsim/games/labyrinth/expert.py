"""The `expert` policy, and its shipped networks."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

import numpy as np

from labsim.core.networks import Network
from labsim.core.policy import BuiltIn
from labsim.games.labyrinth.data import FOLDER


class Expert(BuiltIn):
    """Has the rules try each play, and judges the outcomes by a learned network.

    Args:
        networks: Networks to play with in place of the shipped ones, by section.

    Example:
        >>> account = labsim.play(us=labsim.Expert())
    """

    name = "expert"
    imagines_cards = True

    def __init__(self, networks: Mapping[str, Network] | None = None) -> None:
        self.networks = dict(networks or {})

    def network(self, section: str) -> Network:
        return self.networks.get(section) or shipped(section)


@cache
def shipped(section: str) -> Network:
    with np.load(FOLDER / "expert.npz") as arrays:
        return Network(*(arrays[f"{section}/{layer}"] for layer in ("table", "hidden", "ends")))
