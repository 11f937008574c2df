"""Who takes part: the player, who answers, the dice, and a watcher, who takes notes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

from labsim.core.fast.pile import Pile
from labsim.core.fast.random_streams import Stream
from labsim.games.terror_war.rules.questions import Question

if TYPE_CHECKING:
    from labsim.games.terror_war.rules.match import Match


@mypyc_attr(allow_interpreted_subclasses=True)
class Player:
    """Answers for the US. It can reach the whole state, and must not look at what is face down."""

    def start(self, game: Match) -> None:
        pass

    def begin_step(self, game: Match) -> None:
        """Called before each step, while the state is still complete."""

    def choose(self, game: Match, question: Question, options: Pile) -> i64:
        """Choose one of two or more options."""
        raise NotImplementedError

    def finish(self, game: Match) -> None:
        pass


@mypyc_attr(allow_interpreted_subclasses=True)
class Dice:
    """All of a game's luck passes through `below`, so a subclass can script or enumerate it."""

    def __init__(self) -> None:
        self.stream = Stream()

    def below(self, limit: i64) -> i64:
        return self.stream.below(limit)


@mypyc_attr(allow_interpreted_subclasses=True)
class Watcher:
    """An observer, told of all that happens in a game. This base class ignores it."""

    def begin_step(self, game: Match) -> None:
        pass

    def end_step(self, game: Match) -> None:
        """The state has moved on to the next step. A step that ends the game gets no such call."""

    def answered(self, game: Match, question: Question, answer: i64, forced: bool) -> None:
        pass

    def say(self, game: Match, text: str) -> None:
        pass

    def end_game(self, game: Match) -> None:
        pass
