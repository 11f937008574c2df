"""Each turn, tries several stances by rollouts, and adopts one that does clearly better."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import most
from labsim.core.fast.pile import Pile
from labsim.core.interrupts import heed_interrupts
from labsim.games.terror_war.players.heuristic.player import HeuristicPlayer
from labsim.games.terror_war.players.heuristic.situation import NO_AIM, real
from labsim.games.terror_war.players.heuristic.weights import Weights
from labsim.games.terror_war.players.search.stances import STANCES, Stance
from labsim.games.terror_war.rules.constants import STRATEGY_STEP, WINNERS
from labsim.games.terror_war.rules.match import GameOver, Match
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.rules.questions import Question
from labsim.games.terror_war.rules.redeal import redeal
from labsim.games.terror_war.rules.sequence import play_out, play_turn

DRAW: Final = 0.3
"""What a draw is worth, where a win is 1."""
DELAY: Final = 0.004
"""What each year takes off a win. It tells apart games that would otherwise tie."""
ROUNDS: Final = 4
CLEAR: Final = 1.5
"""By how many standard errors a stance must beat the present course."""


@final
class Candidate:
    """A stance, and its gains over the present weights in rollouts with the same luck."""

    def __init__(self, stance: Stance, course: dict[str, float]) -> None:
        self.stance = stance
        self.weights = Weights({**course, **stance.weights})
        self.games = 0.0
        self.gain = 0.0
        self.squares = 0.0

    def note(self, gain: float) -> None:
        self.games += 1.0
        self.gain += gain
        self.squares += gain * gain

    def mean_gain(self) -> float:
        return self.gain / self.games

    def is_clearly_better(self) -> bool:
        spread = self.squares - self.gain * self.gain / self.games
        return self.gain > 0.0 and self.gain * self.gain > CLEAR * CLEAR * spread


@final
class SearchPlayer(Player):
    def __init__(self, weights: dict[str, float], rollouts: i64) -> None:
        self.given = weights
        self.rollouts = rollouts
        self.course = weights
        """The weights, with the lasting stances taken so far."""
        self.player = HeuristicPlayer(Weights(weights), NO_AIM)
        self.stand_in = HeuristicPlayer(Weights(weights), NO_AIM)
        self.rollout_game: Match | None = None
        self.searched: i64 = 0
        """The year of the last search."""

    def start(self, game: Match) -> None:
        self.course = self.given
        self.searched = 0
        self.player.start(game)
        if self.rollout_game is None or self.rollout_game.rules is not game.rules:
            self.rollout_game = Match(game.rules, game.events, self.stand_in)

    def begin_step(self, game: Match) -> None:
        if game.state.year == self.searched or game.state.step < STRATEGY_STEP:
            return
        self.searched = game.state.year
        self.player.weights = Weights(self.course)
        best = self._best_candidate(game, self.player.weights)
        if best.is_clearly_better():
            game.say(
                f"Search: {best.stance.name} ({best.mean_gain():+.0%} in {best.games:.0f} games)"
            )
            self.player.weights = best.weights
            if best.stance.lasts:
                self.course = {**self.course, **best.stance.weights}

    def choose(self, game: Match, question: Question, options: Pile) -> i64:
        return self.player.choose(game, question, options)

    def _best_candidate(self, game: Match, usual: Weights) -> Candidate:
        """Successive elimination: each round spends an equal share, then keeps the best third."""
        candidates = [Candidate(stance, self.course) for stance in STANCES]
        key = game.stream.key()
        deal: i64 = 0
        for _round in range(ROUNDS):
            for _i in range(most(1, self.rollouts // (ROUNDS * (len(candidates) + 1)))):
                deal += 1
                baseline = self._roll_out(game, key, deal, usual, usual)
                for candidate in candidates:
                    later = candidate.weights if candidate.stance.lasts else usual
                    candidate.note(
                        self._roll_out(game, key, deal, candidate.weights, later) - baseline
                    )
            candidates.sort(key=lambda candidate: -candidate.mean_gain())
            del candidates[(len(candidates) + 2) // 3 :]
        return candidates[0]

    def _roll_out(self, game: Match, key: i64, deal: i64, now: Weights, later: Weights) -> float:
        heed_interrupts()
        rollout_game = self.rollout_game
        assert rollout_game is not None
        rollout_game.begin(key, deal)
        rollout_game.state.copy_from(game.state)
        redeal(rollout_game.state, rollout_game.stream)
        self.stand_in.start(rollout_game)
        self.stand_in.weights = now
        try:
            play_turn(rollout_game)
            self.stand_in.weights = later
            play_out(rollout_game)
        except GameOver:
            pass
        winner = WINNERS[rollout_game.ending]
        if winner == "us":
            return 1.0 - DELAY * real(rollout_game.state.year - game.state.year)
        return DRAW if winner == "draw" else 0.0
