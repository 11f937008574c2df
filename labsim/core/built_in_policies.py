"""The policies that every game has. Subclass one to change only some of its decisions.

Each is only a name and settings, from which the game at hand makes a compiled player.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from labsim.core.networks import NetworksLike, read_networks
from labsim.core.policy import BuiltIn
from labsim.core.weights import ANY_FILE, WEIGHT
from labsim.input.field_types import Integer, read
from labsim.input.spelling import key_name

ROLLOUTS: Final = 1000
MOST_ROLLOUTS: Final = 10_000_000


class Random(BuiltIn):
    """Takes each option with equal chance. In Labyrinth it keeps its Cadres.

    Example:
        >>> account = labsim.play(us=labsim.Random())
    """

    name = "random"


class Heuristic(BuiltIn):
    """Scores every play by weighted features, and takes the best.

    Args:
        weights: What a weights file holds: a dict of weights for each section.
        **features: Single weights, for whichever side it plays.

    Example:
        >>> account = labsim.play(us=labsim.Heuristic(prestige=2.0))
    """

    name = "heuristic"

    def __init__(self, weights: Mapping[str, Any] | None = None, **features: float) -> None:
        settings: dict[str, Any] = {"weights": ANY_FILE.read(weights)} if weights else {}
        for key, value in features.items():
            settings[key_name(key)] = read(WEIGHT, value, key)
        self.settings = settings


class Search(Heuristic):
    """Tries the default player's best plays against many deals of the unseen cards.

    In Labyrinth it rolls out `expert`'s best plays a few plays deep, with `expert` on both sides,
    or against the flowchart. In Terror War it rolls out those of `heuristic`.

    Args:
        rollouts: The budget of rollouts for each play, up to 10,000,000.
        weights: As for `Heuristic`. That heuristic then plays this side on in the rollouts.
        networks: In Labyrinth, as for `Expert`. That expert is then the one that it stands on.

    Example:
        >>> account = labsim.play(us=labsim.Search(rollouts=2))
    """

    name = "search"
    imagines_cards = True

    def __init__(
        self,
        rollouts: int = ROLLOUTS,
        weights: Mapping[str, Any] | None = None,
        networks: NetworksLike | None = None,
    ) -> None:
        super().__init__(weights)
        if networks is not None:
            self._play_by(read_networks(networks))
        budget = read(Integer(1, MOST_ROLLOUTS), rollouts, "rollouts")
        if budget != ROLLOUTS:
            self.settings = {**self.settings, "rollouts": budget}


def rollouts_of(policy: Search) -> int:
    return int(policy.settings.get("rollouts", ROLLOUTS))
