"""What training a network needs to know of Labyrinth."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from labsim.core.built_in_policies import Heuristic, Search
from labsim.core.fast.pile import Pile
from labsim.core.game import Scenario
from labsim.core.networks import Examples
from labsim.core.policy import Policy
from labsim.games.labyrinth.catalogue import CATALOGUE
from labsim.games.labyrinth.expert import DESIGN, Expert, network_of
from labsim.games.labyrinth.players.expert.training_games import Learner, play_to_learn
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.policies import expert_parts
from labsim.games.labyrinth.rules.constants import SIDES
from labsim.games.labyrinth.seating import Seating
from labsim.games.labyrinth.variations import variation
from labsim.games.labyrinth.weights import section


def examples(
    scenario: Scenario,
    policies: Sequence[Policy],
    learning: Sequence[str],
    seed: int,
    games: int,
    trace: float,
) -> dict[str, Examples]:
    seating = Seating(scenario, seed)
    players = [
        Learner(*expert_parts(policy, side, seating.rules, seating.events), round(100 * trace))
        if isinstance(policy, Expert) and SIDES[side] in learning
        else seating.player(side, policy)
        for side, policy in enumerate(policies)
    ]
    play_to_learn(seating.match(*players), seating.opening, seating.key, games)
    return {
        section(SIDES[player.side], seating.rules.solitaire): Examples(
            _array(player.rows).astype(np.uint16),
            _array(player.ends),
            (_array(player.labels) / SURE).astype(np.float32),
        )
        for player in players
        if isinstance(player, Learner)
    }


def _array(pile: Pile) -> Any:
    return np.array(pile.items, np.int64)[: pile.size]


class LabyrinthLearning:
    policy = Expert.name
    benchmark = Heuristic.name
    design = DESIGN
    network = staticmethod(network_of)
    variation = staticmethod(variation)
    examples = staticmethod(examples)

    def section(self, side: str, scenario: Scenario) -> str:
        return section(side, scenario["players"] == 1)

    def opponents(self, side: str) -> list[str]:
        kinds = CATALOGUE.sides[side]
        return [kind.name for kind in kinds if issubclass(kind, Heuristic) and kind is not Search]
