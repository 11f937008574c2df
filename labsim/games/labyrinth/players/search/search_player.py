"""Picks each play by rollouts, and leaves its details to the heuristic."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import clamp
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.players.heuristic.planner import Plan, Planner, moment
from labsim.games.labyrinth.players.search.candidates import by_score, candidates
from labsim.games.labyrinth.players.search.rollouts import Determinization
from labsim.games.labyrinth.players.search.value_network import ValueNetwork
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.constants import DISCARD, HOLD, US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import Question

ROLLOUTS_FOR_A_CANDIDATE: Final = 80
MOST_CANDIDATES: Final = 24
FAITH_IN_HEURISTIC: Final = 0.15
"""Its own choice starts this many wins ahead, which matters less as rollouts mount up."""


@final
class SearchPlayer(Player):
    """Shares its rollouts among candidate plays by sequential halving."""

    def __init__(
        self, heuristic: Planner, own: Planner, other: Player, network: ValueNetwork, rollouts: i64
    ) -> None:
        super().__init__(heuristic.side)
        self.heuristic = heuristic
        self.own = own
        self.other = other
        self.network = network
        self.rollouts = rollouts
        self.determinization: Determinization | None = None
        self.cards = Pile()

    def start(self, game: Match) -> None:
        self.heuristic.start(game)

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        opens_play = question is q.LAST_CARD or question is q.ORDER or question is q.USE
        fresh = game.depth == 0 and game.events_begun == game.events_before_play
        if opens_play and fresh and not self.heuristic.has_plan(game):
            self.cards.clear()
            self.cards.add(game.card)
            self._search(game, self.cards, question is q.LAST_CARD)
        return self.heuristic.choose(game, question, options)

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        if question is q.CARD:
            self._search(game, cards, False)
        return self.heuristic.choose_card(game, question, cards, may_pass)

    def _search(self, game: Match, cards: Pile, may_keep: bool) -> None:
        if self.determinization is None:
            self.determinization = Determinization(game, self.own, self.other)
        determinization = self.determinization
        determinization.start_from(game, game.stream(self.side).key())
        limit = clamp(2 + self.rollouts // ROLLOUTS_FOR_A_CANDIDATE, 2, MOST_CANDIDATES)
        plans = candidates(determinization.game, self.own, cards, limit)
        if not may_keep:
            plans = [plan for plan in plans if plan.use not in (HOLD, DISCARD)]
        self.heuristic.impose(self._best(game, determinization, plans), moment(game))

    def _best(self, game: Match, determinization: Determinization, plans: list[Plan]) -> Plan:
        """Sequential halving: each round spends an equal share, then drops the worse half."""
        rounds: i64 = 0
        while (1 << rounds) < len(plans):
            rounds += 1
        for plan in plans:
            plan.score = 0.0
        plans[0].score = FAITH_IN_HEURISTIC
        left = self.rollouts
        samples: i64 = 0
        tried = len(plans)
        for rounds_left in range(rounds, 0, -1):
            for _i in range(left // rounds_left // len(plans)):
                determinization.deal(samples)
                determinization.suspect_wmd()
                samples += 1
                for plan in plans:
                    plan.score += self._rollout(determinization, plan)
                left -= len(plans)
            plans.sort(key=by_score)
            plans = plans[: (len(plans) + 1) // 2]
        if game.narrating and samples:
            chance = min(1.0, plans[0].score / float(samples))
            foe = "" if game.rules.solitaire else " against `heuristic`"
            game.say(f"Search: the best of {tried} plays, with a chance near {chance:.0%}{foe}")
        return plans[0]

    def _rollout(self, determinization: Determinization, plan: Plan) -> float:
        determinization.play_out(plan, False)
        game = determinization.game
        if game.winner >= 0:
            return 1.0 if game.winner == self.side else 0.0
        chance = self.network.chance(game)
        return chance if self.side == US else 1.0 - chance
