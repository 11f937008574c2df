"""A player with no plan."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.pile import Pile
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.rules.questions import Question


@final
class RandomPlayer(Player):
    """Takes each option with equal chance."""

    def choose(self, game: Match, question: Question, options: Pile) -> i64:
        return options.at(game.stream.below(options.size))
