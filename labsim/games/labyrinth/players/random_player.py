"""A player with no plan."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.rules.board import DONE
from labsim.games.labyrinth.rules.constants import NO_CARD
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import REMOVE_CADRE, Question


@final
class RandomPlayer(Player):
    """Takes each option with equal chance, but never gives up a Cadre."""

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        return i64(DONE) if question is REMOVE_CADRE else game.stream(self.side).pick(options)

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        index = game.stream(self.side).below(cards.size + 1 if may_pass else cards.size)
        return cards.at(index) if index < cards.size else i64(NO_CARD)
