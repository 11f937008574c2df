"""An expert that checks its best plays by rollouts."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import clamp, least, most
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.players.expert.planner import gain, spread
from labsim.games.labyrinth.players.expert.player import ExpertPlayer
from labsim.games.labyrinth.players.expert.trials import Trials
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.players.search.rollouts import Determinization
from labsim.games.labyrinth.players.search.sharp_positions import is_sharp
from labsim.games.labyrinth.rules.constants import JIHADIST
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player

ROLLOUTS_FOR_A_CANDIDATE: Final = 20
MOST_CANDIDATES: Final = 12
FAITH: Final = 16
HOPELESS: Final = 1600
"""A candidate is dropped once its lag, in hundredths of log-odds, squared and times its rollouts,
passes this: about two standard errors."""


@final
class Candidate:
    def __init__(self, plan: Plan, sharp: bool) -> None:
        self.plan: Final = plan
        self.may_be_sure: Final = sharp and plan.certain
        """Whether rollouts that all win prove that it wins."""
        self.surprise: i64 = 0
        """Summed over its rollouts."""
        self.rollouts: i64 = 0
        self.chance: i64 = plan.chance

    def count(self, surprise: i64, faith: i64) -> None:
        """Count a rollout. The plan's own chance weighs as much as `faith` of them."""
        self.surprise += surprise
        self.rollouts += 1
        if self.may_be_sure and self.surprise == self.rollouts * (SURE - self.plan.chance):
            self.chance = SURE
        else:
            chance = self.plan.chance + self.surprise // (self.rollouts + faith)
            self.chance = clamp(chance, 0, SURE - 1)


def by_chance(candidate: Candidate) -> int:
    return -candidate.chance


@final
class SearchPlayer(ExpertPlayer):
    """Shares its rollouts among candidate plays by sequential halving.

    With no rollouts it is `expert`, which looks one play further in sharp positions alone.
    """

    def __init__(
        self, trials: Trials, heuristic: Player, determinization: Determinization, rollouts: i64
    ) -> None:
        super().__init__(trials, heuristic)
        self.determinization: Final = determinization
        self.rollouts: Final = rollouts
        self.searches: Final[bool] = rollouts > 0

    def pick(self, game: Match, cards: Pile) -> Plan:
        sharp = not game.depth and is_sharp(self.trials)
        if game.depth or not (sharp or self.searches):
            self.planner.choose_play(False)
            return self.planner.best
        if self.searches or self.side == JIHADIST:
            self.planner.propose_every_operation(cards)
        size = clamp(self.rollouts // ROLLOUTS_FOR_A_CANDIDATE, 2, MOST_CANDIDATES)
        if sharp:
            size = most(size, 4) if game.rules.solitaire else i64(MOST_CANDIDATES)
        plans = self.planner.shortlist(size, sharp)
        self.determinization.start_from(self.trials.root, game.stream(self.side).key())

        # A rollout ends at its next play or, since the flowchart is quick, its next Action Phase.
        # A game that is all but decided gets fewer.
        plays = 1 + i64(self.searches and game.rules.solitaire and not game.state.cards_played)
        eighths = least(8, 1 + 32 * spread(plans[0].chance) // SURE)
        budget = self.rollouts * eighths // 8
        candidates = [Candidate(plan, sharp) for plan in plans]
        best = self._best(candidates, budget, plays, 1 if sharp else FAITH)
        if game.narrating and self.searches and len(plans) > 1:
            chance = clamp(best.chance, 0, SURE) / SURE
            game.say(f"Search: the best of {len(plans)} plays, with a chance near {chance:.0%}")
        return best.plan

    def _best(self, candidates: list[Candidate], left: i64, plays: i64, faith: i64) -> Candidate:
        """Sequential halving: each round spends an equal share, then drops the worse half."""
        determinization = self.determinization
        rounds: i64 = 0
        while (1 << rounds) < len(candidates):
            rounds += 1
        samples: i64 = 0
        while len(candidates) > 1:
            for _i in range(most(1, left // rounds // len(candidates))):
                determinization.deal(samples)
                determinization.suspect_wmd()
                samples += 1
                for candidate in candidates:
                    plan = candidate.plan
                    if self.searches or not plan.certain:
                        candidate.count(determinization.surprise(plan, self, plays), faith)
                    elif samples == 1:  # Nothing is left to chance before its next play.
                        candidate.count(determinization.surprise(plan, self, plays), 0)
                left -= len(candidates)
            rounds -= 1
            candidates.sort(key=by_chance)
            candidates = candidates[: (len(candidates) + 1) // 2]
            while _lag(candidates) * _lag(candidates) * samples > HOPELESS:
                candidates.pop()
        return candidates[0]


def _lag(candidates: list[Candidate]) -> i64:
    return gain(candidates[-1].chance, candidates[0].chance)
