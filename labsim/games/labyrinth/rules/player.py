"""The two kinds of participant: players, who answer, and watchers, who take notes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.rules.constants import Side
from labsim.games.labyrinth.rules.questions import Question

if TYPE_CHECKING:
    from labsim.games.labyrinth.rules.match import Match


class Player:
    """Answers the rules' questions for one side.

    A player can reach the whole state, and must use only what its side may know.
    """

    def __init__(self, side: Side) -> None:
        self.side = side
        self.hears_forced_choices = False

    def start(self, game: Match) -> None:
        pass

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        """Choose one member of the bit set `options`."""
        raise NotImplementedError

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        """Choose one of the cards, or NO_CARD to pass."""
        raise NotImplementedError

    def finish(self, game: Match) -> None:
        pass


@mypyc_attr(allow_interpreted_subclasses=True)
class Watcher:
    """An observer, told of all that happens in a game. This base class ignores it."""

    def begin_turn(self, game: Match) -> None:
        """The cards have been dealt. Only a `Recorder` says so."""

    def begin_play(self, game: Match, side: Side) -> None:
        pass

    def end_play(self, game: Match) -> None:
        pass

    def begin_step(self, game: Match, title: str, move: str) -> None:
        """A step between plays begins; it lasts until the next play or step."""

    def answered(
        self, game: Match, side: Side, question: Question, answer: i64, forced: bool
    ) -> None:
        pass

    def event_occurs(self, game: Match, card: i64) -> None:
        pass

    def receives(self, game: Match, side: Side, card: i64, from_deck: bool) -> None:
        """A card comes into a hand."""

    def rolled(
        self,
        game: Match,
        purpose: str,
        country: i64,
        die: i64,
        modifier: i64,
        lowest: i64,
        highest: i64,
    ) -> None:
        """The faces from `lowest` to `highest` succeed. Both are 0 if the die has no aim."""

    def end_game(self, game: Match) -> None:
        """The game has ended. A play that ends it gets this call in place of `end_play`."""

    def say(self, game: Match, text: str) -> None:
        pass
