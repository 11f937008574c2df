"""The `expert` policy, and its shipped networks."""

from __future__ import annotations

from functools import cache
from typing import Final

import numpy as np

from labsim.core.networks import LAYERS, Design, Network, NetworksLike, read_networks
from labsim.core.policy import BuiltIn
from labsim.games.labyrinth.data import FOLDER
from labsim.games.labyrinth.players.expert.features import GROUPS

SECTIONS: Final = ("us-solitaire", "us-two-player", "jihadist")
DESIGN: Final = Design("labyrinth", tuple((g.a, g.b, g.c, g.d, g.e) for g in GROUPS), SECTIONS)


class Expert(BuiltIn):
    """Has the rules try each play, and judges the outcomes by a learned network.

    Args:
        networks: The path of a `.npz` file from `labsim.train`, to play by in place of the shipped
            networks. It is read at once.

    Example:
        >>> account = labsim.play(us=labsim.Expert())
    """

    name = "expert"
    imagines_cards = True

    def __init__(self, networks: NetworksLike | None = None) -> None:
        if networks is not None:
            self._play_by(read_networks(networks))


def network_of(policy: BuiltIn, section: str) -> Network:
    """A policy's own network for a section, or else the shipped one."""
    own = policy.networks
    return DESIGN.network(own, section) if own and section in own.sections else _shipped(section)


@cache
def _shipped(section: str) -> Network:
    with np.load(FOLDER / "expert.npz") as arrays:
        return Network(*(arrays[f"{section}/{layer}"] for layer in LAYERS))
