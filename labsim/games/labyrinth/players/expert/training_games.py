"""Games to learn from: the position after each play, with a better estimate of its chance."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import least
from labsim.core.fast.pile import Pile
from labsim.core.interrupts import heed_interrupts
from labsim.games.labyrinth.players.expert.player import ExpertPlayer
from labsim.games.labyrinth.players.expert.trials import Trials
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.sequence import advance, make_play
from labsim.games.labyrinth.rules.set_up import Opening
from labsim.games.labyrinth.rules.victory import GameOver

TRACE: Final = 75
"""Lambda, in hundredths: how much of a label comes from beyond the next play."""
ANY_PLAY_ONE_IN: Final = 30
RIVAL_ONE_IN: Final = 8


@final
class Learner(ExpertPlayer):
    """An expert that now and then makes another play than its best, and keeps notes.

    A position's label is the chance of the best play that followed, corrected by how that went on
    (TD(lambda)). Neither its own dice nor its exploring adds noise to a label.
    """

    def __init__(self, trials: Trials, heuristic: Player) -> None:
        super().__init__(trials, heuristic)
        self.rows = Pile()
        self.ends = Pile()
        self.labels = Pile()
        """For each position: its inputs, where they end, and its label."""
        self.foreseen = Pile()
        self.judged = Pile()
        """For each play of the game under way: the best play's chance, and the chance after it."""
        self.trace: i64 = TRACE

    def plan_play(self, game: Match, cards: Pile, uses: i64) -> None:
        planner = self.planner
        stream = game.stream(self.side)
        roaming = stream.below(ANY_PLAY_ONE_IN) == 0
        self.take_up(game)
        planner.propose(cards, uses, True, roaming)
        planner.choose_play()
        if not game.depth:
            self.best_chance = planner.best.chance
        if roaming:
            self.follow(game, planner.proposals[stream.below(planner.proposed)])
        elif stream.below(RIVAL_ONE_IN) == 0:
            place = stream.below(least(planner.proposed, 4))
            self.follow(game, planner.bring_forward(place))
        else:
            self.follow(game, planner.best)

    def note_play(self, game: Match) -> None:
        chance = self.judge(game)
        for row in self.trials.network.encoding.rows:
            if row:
                self.rows.add(row)
        self.ends.add(self.rows.size)
        self.foreseen.add(self.best_chance if self.best_chance >= 0 else chance)
        self.judged.add(chance)
        self.best_chance = -1

    def note_result(self, game: Match) -> None:
        label = SURE * i64(game.winner == self.side)
        if self.best_chance >= 0:  # Its own play ended the game.
            label = self.best_chance
        plays = self.judged.size
        for _i in range(plays):
            self.labels.add(0)
        for back in range(i64(1), plays + 1):
            self.labels.items[self.labels.size - back] = label
            surprise = label - self.judged.at(plays - back)
            label = self.foreseen.at(plays - back) + surprise * self.trace // 100
        self.foreseen.clear()
        self.judged.clear()
        self.best_chance = -1


def play_to_learn(game: Match, opening: Opening, key: i64, games: i64) -> i64:
    """Play games in which each `Learner` keeps notes, and count the US's wins."""
    wins: i64 = 0
    for game_id in range(games):
        heed_interrupts()
        try:
            opening.begin(game, key, game_id)
            opening.deal(game)
            while True:
                if advance(game):
                    player = game.player(game.state.to_move)
                    make_play(game)
                    if isinstance(player, Learner):
                        player.note_play(game)
        except GameOver:
            wins += 1 - game.winner
            for player in (game.us, game.jihadist):
                if isinstance(player, Learner):
                    player.note_result(game)
    return wins
