"""What a game supplies so that it can be played one decision at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Final, NamedTuple

from labsim.core.fast.policy_caller import PolicyCaller
from labsim.core.fast.random_streams import run_key
from labsim.core.policy import BuiltIn, Option
from labsim.core.seating import BaseSeating

MOST_KINDS_KEPT: Final = 32


class Part(NamedTuple):
    """A named stretch of an observation, and the bounds of its numbers."""

    where: slice
    low: int
    high: int


class SteppingSeating(BaseSeating):
    """A scenario made ready for any number of stepped games. Sides go by their numbers."""

    actions: ClassVar[tuple[str, ...]]
    """A name for every answer that any scenario can ask for. The first is `done`."""
    bots: ClassVar[tuple[str, ...]] = ()
    """The built-in policies that the rulebook lays down. As defaults, they keep their sides."""

    def key_of(self, seed: int) -> int:
        return run_key(seed)

    def compiled(self, side: int, policy: BuiltIn) -> Any:
        """A built-in policy's player."""
        raise NotImplementedError

    def relay(self, side: int, caller: PolicyCaller) -> Any:
        """The player that puts a side's questions to `caller`, with `observe` and `actions`."""
        raise NotImplementedError

    def stepper(self, provide: Callable[[int], Any]) -> Any:
        """A new game, with `game`, `seats`, `run`, `give` and `take_up`.

        It calls `provide` for a side's player, already started, when it first needs one.
        """
        raise NotImplementedError

    def answer(self, question: int, answer: int) -> tuple[str, Option]:
        """The kind of decision and the option that a journal's numbers stand for."""
        raise NotImplementedError

    @cached_property
    def loaded(self) -> dict[object, Any]:
        """The built-in policies that have been loaded for a side, and found to fit."""
        return {}

    def idle_players(self, side: int, policy: BuiltIn) -> list[Any]:
        """Those whose games are over. To make a player takes longer than many a game."""
        key = side, type(policy), repr(policy.settings)
        if key not in self._idle and len(self._idle) >= MOST_KINDS_KEPT:
            self._idle.clear()
        return self._idle.setdefault(key, [])

    @cached_property
    def _idle(self) -> dict[tuple[int, type, str], list[Any]]:
        return {}
