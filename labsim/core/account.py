"""The record of one game, play by play."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from labsim.core.policy import Outcome
from labsim.errors import BadInput


@dataclass(frozen=True)
class Entry:
    """A play, or something between plays such as the set-up or the end of a turn."""

    turn: int
    play: int | None
    """Plays count from 1; the steps between them have no number."""
    side: str | None
    title: str
    move: str | None
    """In the notation of `labsim resolve`, for a play of a game that has one."""
    lines: tuple[str, ...]
    """The dice, the reasons and what changed, in order."""


@dataclass(frozen=True, repr=False)
class Account:
    """The record of one game, play by play, from `play` or `replay`. Print it to read it.

    Example:
        >>> account = run.replay(17)
        >>> str(account).endswith(account.verdict)
        True
    """

    title: str
    outcome: Outcome
    verdict: str
    """The outcome in a sentence."""
    entries: tuple[Entry, ...]
    row: dict[str, Any]
    """This game's values for the `games` table."""
    _positions: tuple[dict[str, Any], ...] = field(compare=False)
    """The set-up, then the position after each play."""
    turn_names: Mapping[int, str] = field(default_factory=dict)
    """Headings for turns, where the game has better ones than "Turn 3"."""
    notice: str | None = None
    """The game's `notice`. A game leaves it out: it is added for whoever reads the account."""
    _conceal: Callable[[dict[str, Any]], dict[str, Any]] | None = field(default=None, compare=False)
    """Gives the keys that replace what no deciding side has seen, in a game that hides things."""

    @property
    def winner(self) -> str:
        """The winning side's id, or `draw`."""
        return self.outcome.winner

    @property
    def reason(self) -> str:
        """How the game ended, as in the `reason` column."""
        return self.outcome.reason

    @property
    def plays(self) -> int:
        """The number of plays."""
        return len(self._positions) - 1

    def position(self, play: int | None = None, *, exact: bool = False) -> dict[str, Any]:
        """Return the position just before the next play, as a dict that loads as a scenario.

        Args:
            play: How many plays have been made: 0 for the set-up, by default all.
            exact: Keep what no deciding side has seen. Otherwise it is unknown while the game goes
                on, so that each game from here deals it afresh.

        Example:
            >>> run.replay(17).position(0)["prestige"]
            7
        """
        if play is None:
            play = self.plays
        if not 0 <= play <= self.plays:
            raise BadInput(f"play {play}: this game has plays 0 (the set-up) to {self.plays}")
        position = copy.deepcopy(self._positions[play])
        if self._conceal and not exact and play < self.plays:
            position |= self._conceal(position)
        return position

    def turn_name(self, turn: int) -> str:
        """Return the heading of a turn.

        Args:
            turn: Its number, from 1.

        Example:
            >>> run.replay(17).turn_name(3)
            'Turn 3'
        """
        return self.turn_names.get(turn, f"Turn {turn}")

    def __str__(self) -> str:
        lines, turn = [self.title, *filter(None, [self.notice])], 0
        for entry in self.entries:
            if entry.turn != turn:
                turn = entry.turn
                lines += ["", f"=== {self.turn_name(turn)} ==="]
            number = "" if entry.play is None else f"{entry.play}."
            move = f"  [{entry.move}]" if entry.play is not None and entry.move else ""
            lines += ["", f"{number:>4} {entry.title}{move}"]
            lines += [f"       {line}" for line in entry.lines]
        return "\n".join([*lines, "", self.verdict])

    def __repr__(self) -> str:
        return f"<Account of {self.title}: {self.verdict}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))
