"""What a game supplies so that a person can play it: its story, its board and its questions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Final, NamedTuple, TypeAlias

from labsim.core.fast.decision import Decision
from labsim.core.fast.journal import AT_SET_UP, Journal
from labsim.core.narration import Chronicle, Scenario
from labsim.core.policy import Option

Moment: TypeAlias = tuple[int, int, int]
Rows: TypeAlias = Sequence[tuple[str, str]]
"""A paragraph of labelled facts."""

BEFORE_ALL: Final[Moment] = (-2, 0, 0)


class Moments:
    """Numbers the calls of a stepped game's watcher, alike in each repeat of a play.

    The count starts afresh at each answer, since a player speaks only when it is first asked.
    """

    def __init__(self) -> None:
        self.now = self.heard = BEFORE_ALL

    def rewind(self) -> None:
        self.now = BEFORE_ALL

    def advance(self, journal: Journal, bookmark: int) -> bool:
        """Count a call, and say whether it is new. `bookmark` is a number that rises with each."""
        stretch = -1 if journal.stage == AT_SET_UP else bookmark, journal.position
        self.now = (*stretch, self.now[2] + 1 if self.now[:2] == stretch else 0)
        return self.now > self.heard


class Label(NamedTuple):
    """An option as a person reads it."""

    title: str
    text: str = ""
    """A paragraph to set below it."""


class Request(NamedTuple):
    """Something that only the person beside the printed game can say, such as a card drawn."""

    kind: str
    text: str


class Table:
    """Keeps a game in step with a printed one."""

    request: Request | None = None
    asks_dice = False

    def supply(self, text: str) -> str:
        """Answer the request, and give the answer's standard spelling. Raises `BadInput`."""
        raise NotImplementedError

    def checkpoint(self) -> tuple[Scenario, int]:
        """The position before the play under way as the person knows it, and the plays before."""
        raise NotImplementedError


class Host:
    """Watches one stepped game, and puts it into words for the sides in `viewers`.

    Its story holds only what all of them may know. With no viewer it hides nothing.
    """

    table_advice: ClassVar[str] = ""
    """What to tell a person beside the printed game. Empty if the game keeps no `Table`."""
    example: ClassVar[str] = ""
    """A whole move, if the game has a notation."""
    routine: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Kinds of decision with an answer that is no play, so that `undo` goes past it."""

    chronicle: Chronicle
    table: Table | None = None

    def __init__(self, seating: Any, stepper: Any, viewers: Sequence[str], at_table: bool) -> None:
        self.seating, self.stepper, self.match = seating, stepper, stepper.game
        self.viewers = viewers
        self.moments = Moments()
        self.running = False
        """What is said between runs is a policy's note, which may give its secrets away."""

    @staticmethod
    def conceal(position: Scenario) -> dict[str, Any]:
        """The keys that replace what no deciding side has seen, as an `Account` takes them."""
        raise NotImplementedError

    @property
    def relay(self) -> Any:
        """That of the side which is asked, with the `question` and its `choices`."""
        return self.stepper.seats[self.match.journal.asked].player

    def follow(self, run: Callable[[], object]) -> None:
        """Watch one run of the stepper."""
        self.moments.rewind()
        self.running = True
        try:
            run()
        finally:
            self.running = False

    def close(self) -> str:
        """Finish the story of a game that has ended, and give the outcome in a sentence."""
        raise NotImplementedError

    def break_off(self) -> None:
        """Before a correction: close the entry of whatever came before the table's checkpoint."""

    def under_way(self) -> tuple[int, str]:
        """The turn and a title for the lines that the chronicle has yet to close."""
        raise NotImplementedError

    @property
    def acting(self) -> str | None:
        """The side whose play is under way, in a game where the other may be asked within it."""
        return next(iter(self.viewers), None)

    def turn_name(self, turn: int) -> str:
        return f"Turn {turn}"

    def fingerprint(self) -> object:
        """The main facts of the position, as JSON data. Saved games rely on its staying as is."""
        raise NotImplementedError

    # A question. `view` is that of the side which is asked.

    def board(self, view: Any, whole: bool) -> list[Rows]:
        """The position. Unless `whole`, only what matters at most plays."""
        raise NotImplementedError

    def wants_board(self, decision: Decision) -> bool:
        """Whether to show the board unasked."""
        raise NotImplementedError

    def question(self, view: Any, decision: Decision) -> list[str]:
        """Paragraphs that end with what is asked."""
        raise NotImplementedError

    def labels(self, view: Any, decision: Decision) -> list[Label]:
        """One for each option, with the odds of any roll that it leads to."""
        raise NotImplementedError

    def aliases(self, view: Any, decision: Decision) -> dict[str, Option]:
        """Further words for some options."""
        return {}

    def refusal(self, decision: Decision, text: str) -> str | None:
        """Why the rules do not offer the answer that a text names. None if it names none."""
        raise NotImplementedError

    # Whole moves, in a game with a notation

    def begins_play(self, decision: Decision) -> bool:
        """Whether this is a play's first decision, for which `advise` can be asked."""
        return False

    def is_play(self, text: str) -> bool:
        """Whether a text is a whole move that plays a card."""
        return False

    def take_move(self, decision: Decision, text: str, sides: Sequence[str]) -> bool:
        """Take up a text that looks like a move, to answer for `sides`. Raises `BadInput`."""
        return False

    def next_of_move(self, decision: Decision) -> Option | None:
        """The answer of the move taken up, if it has one. Raises `IllegalMove` and drops it."""
        return None
