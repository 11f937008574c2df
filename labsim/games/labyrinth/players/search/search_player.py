"""An expert that checks its best plays by rollouts."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import clamp, most
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.players.expert.player import ExpertPlayer
from labsim.games.labyrinth.players.expert.trials import Trials
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.players.search.rollouts import Determinization
from labsim.games.labyrinth.players.search.sharp_positions import is_sharp
from labsim.games.labyrinth.rules.constants import JIHADIST
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player

SHARP_CANDIDATES: Final = 12


@final
class Candidate:
    def __init__(self, plan: Plan) -> None:
        self.plan: Final = plan
        self.surprise: i64 = 0
        """Summed over its rollouts."""
        self.chance: i64 = plan.chance


def by_chance(candidate: Candidate) -> int:
    return -candidate.chance


@final
class SearchPlayer(ExpertPlayer):
    """Shares its rollouts among candidate plays by sequential halving."""

    def __init__(
        self, trials: Trials, heuristic: Player, determinization: Determinization, rollouts: i64
    ) -> None:
        """With no rollouts it is `expert`, which looks one play further in sharp positions alone."""
        super().__init__(trials, heuristic)
        self.determinization: Final = determinization
        self.rollouts: Final = rollouts
        self.plays: i64 = 2 if rollouts else 1
        self.faith: i64 = 4 if rollouts else 1
        self.most: i64 = 8
        self.margin: i64 = 1000

    def pick(self, game: Match, cards: Pile) -> Plan:
        sharp = not game.depth and is_sharp(self.trials)
        if game.depth or not (sharp or self.rollouts):
            return super().pick(game, cards)
        size = clamp(self.rollouts // 8, 2, self.most)
        if self.rollouts or self.side == JIHADIST:
            self.planner.propose_every_operation(cards)
        if sharp:
            size = most(size, SHARP_CANDIDATES if self.side == JIHADIST else SHARP_CANDIDATES // 2)
        plans = self.planner.shortlist(size, 1000 if sharp else self.margin)
        self.determinization.start_from(self.trials.root, game.stream(self.side).key())
        best = self._best([Candidate(plan) for plan in plans])
        if game.narrating and self.rollouts and len(plans) > 1:
            chance = clamp(best.chance, 0, SURE) / SURE
            game.say(f"Search: the best of {len(plans)} plays, with a chance near {chance:.0%}")
        return best.plan

    def _best(self, candidates: list[Candidate]) -> Candidate:
        """Sequential halving: each round spends an equal share, then drops the worse half."""
        determinization = self.determinization
        rounds: i64 = 0
        while (1 << rounds) < len(candidates):
            rounds += 1
        left = self.rollouts
        samples: i64 = 0
        for rounds_left in range(rounds, 0, -1):
            for _i in range(most(1, left // rounds_left // len(candidates))):
                determinization.deal(samples)
                determinization.suspect_wmd()
                samples += 1
                for candidate in candidates:
                    plan = candidate.plan
                    exact = plan.certain and not self.rollouts
                    if samples == 1 or not exact:
                        candidate.surprise += determinization.surprise(plan, self, self.plays)
                        weight = i64(1) if exact else samples + self.faith
                        candidate.chance = plan.chance + candidate.surprise // weight
                left -= len(candidates)
            candidates.sort(key=by_chance)
            candidates = candidates[: (len(candidates) + 1) // 2]
        return candidates[0]
