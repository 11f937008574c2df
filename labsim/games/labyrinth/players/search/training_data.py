"""Training data for the value network: positions, each with the game's result."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.pile import Pile
from labsim.core.interrupts import heed_interrupts
from labsim.games.labyrinth.players.heuristic.planner import Planner, moment
from labsim.games.labyrinth.players.search.candidates import candidates
from labsim.games.labyrinth.players.search.search_player import MOST_CANDIDATES
from labsim.games.labyrinth.players.search.value_network import PositionFeatures
from labsim.games.labyrinth.rules.constants import US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import CARD, Question
from labsim.games.labyrinth.rules.sequence import play_turn
from labsim.games.labyrinth.rules.set_up import Opening
from labsim.games.labyrinth.rules.victory import GameOver

ONE_PLAY_IN: Final = 25


@final
class Explorer(Player):
    """A heuristic that now and then takes one of search's other candidates."""

    def __init__(self, heuristic: Planner) -> None:
        super().__init__(heuristic.side)
        self.heuristic = heuristic

    def start(self, game: Match) -> None:
        self.heuristic.start(game)

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        return self.heuristic.choose(game, question, options)

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        stream = game.stream(self.side)
        if question is CARD and stream.below(ONE_PLAY_IN) == 0:
            plans = candidates(game, self.heuristic, cards, MOST_CANDIDATES)
            self.heuristic.impose(plans[stream.below(len(plans))], moment(game))
        return self.heuristic.choose_card(game, question, cards, may_pass)


def training_rows(game: Match, opening: Opening, key: i64, games: i64) -> Pile:
    """Play games, and give a row at each turn's end: the game's id, if the US won, the features."""
    rows = Pile()
    features = PositionFeatures()
    for game_id in range(games):
        heed_interrupts()
        begun = rows.size
        try:
            opening.begin(game, key, game_id)
            opening.deal(game)
            while True:
                play_turn(game)
                features.read(game)
                rows.add(game_id)
                rows.add(0)
                for i in range(features.size):
                    rows.add(i64(features.values[i]))
        except GameOver:
            for i in range(begun + 1, rows.size, features.size + 2):
                rows.items[i] = 1 if game.winner == US else 0
    return rows
