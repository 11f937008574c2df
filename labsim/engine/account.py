"""One game, told play by play."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field
from typing import Any

from labsim.engine.errors import BadInput
from labsim.engine.policy import Outcome


@dataclass(frozen=True)
class Entry:
    """A card play, or a step between plays such as the set-up, plots or the end of a turn."""

    turn: int
    play: int | None
    """Plays count from 1; the steps between them have no number."""
    side: str | None
    title: str
    move: str | None
    """In the notation of `labsim resolve`."""
    lines: tuple[str, ...]
    """The dice, the reasons and what changed, in order."""


@dataclass(frozen=True, repr=False)
class Account:
    """A whole game. Print it to read it."""

    title: str
    outcome: Outcome
    verdict: str
    """The outcome in a sentence."""
    entries: tuple[Entry, ...]
    row: dict[str, Any]
    """This game's values for the `games` table."""
    _positions: tuple[dict[str, Any], ...] = field(compare=False)

    @property
    def winner(self) -> str:
        return self.outcome.winner

    @property
    def reason(self) -> str:
        return self.outcome.reason

    @property
    def plays(self) -> int:
        return len(self._positions) - 1

    def position(self, play: int | None = None) -> dict[str, Any]:
        """The position after this many plays, as a dict that loads as a scenario.

        0 is the set-up with hands dealt. Plots and the end of a turn that fall before the next
        play have been carried out. The default is the final position.
        """
        if play is None:
            play = self.plays
        if not 0 <= play <= self.plays:
            raise BadInput(f"play {play}: this game has plays 0 (the set-up) to {self.plays}")
        return copy.deepcopy(self._positions[play])

    def __str__(self) -> str:
        lines, turn = [self.title], 0
        for entry in self.entries:
            if entry.turn != turn:
                turn = entry.turn
                lines += ["", f"=== Turn {turn} ==="]
            number = "" if entry.play is None else f"{entry.play}."
            move = f"  [{entry.move}]" if entry.play is not None else ""
            lines += ["", f"{number:>4} {entry.title}{move}"]
            lines += [f"       {line}" for line in entry.lines]
        return "\n".join([*lines, "", self.verdict])

    def __repr__(self) -> str:
        return f"<Account of {self.title}: {self.verdict}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))
