"""What training a network needs to know of Labyrinth."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from labsim.core.fast.pile import Pile
from labsim.core.game import Scenario
from labsim.core.networks import Examples
from labsim.core.policy import Policy
from labsim.games.labyrinth.expert import Expert
from labsim.games.labyrinth.players.expert.features import GROUPS
from labsim.games.labyrinth.players.expert.training_games import Learner, play_to_learn
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.policies import expert_parts
from labsim.games.labyrinth.rules.constants import SIDES
from labsim.games.labyrinth.seating import Seating
from labsim.games.labyrinth.weights import section

INPUTS: Final = tuple((g.a, g.b, g.c, g.d, g.e) for g in GROUPS)
"""The sizes of the numbers that pick a row, for each group of rows. The first varies fastest."""


def examples(
    scenario: Scenario,
    policies: Sequence[Policy],
    learning: Sequence[str],
    seed: int,
    games: int,
    trace: int = 75,
) -> tuple[dict[str, Examples], int]:
    """Play games in which the experts of some sides explore.

    Gives the positions that they labelled, by their network's section, and the US's wins.
    """
    seating = Seating(scenario, seed)
    players = [
        Learner(*expert_parts(policy, side, seating.rules, seating.events))
        if isinstance(policy, Expert) and SIDES[side] in learning
        else seating.player(side, policy)
        for side, policy in enumerate(policies)
    ]
    for player in players:
        if isinstance(player, Learner):
            player.trace = trace
    wins = play_to_learn(seating.match(*players), seating.opening, seating.key, games)
    found = {
        section(SIDES[player.side], seating.rules.solitaire): Examples(
            _array(player.rows).astype(np.uint16),
            _array(player.ends),
            (_array(player.labels) / SURE).astype(np.float32),
        )
        for player in players
        if isinstance(player, Learner)
    }
    return found, wins


def _array(pile: Pile) -> Any:
    return np.array(pile.items, np.int64)[: pile.size]
