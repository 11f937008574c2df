"""Calls a `Policy` written in Python, checks and records its answers, and reports its errors."""

from __future__ import annotations

import copy
import random
import reprlib
from typing import Any, Final, NoReturn, final

from mypy_extensions import i64, mypyc_attr

from labsim.core.fast.answer_tape import Tape
from labsim.core.fast.decision import Decision
from labsim.core.fast.journal import Pause
from labsim.core.fast.random_choice import quick_random
from labsim.core.policy import Option, Outcome, Policy
from labsim.errors import PolicyError

UNCHANGING: Final = {bool, int, float, str, type(None)}
COPYING_HOOKS: Final = {
    f"__{name}__"
    for name in ("new", "slots", "deepcopy", "reduce", "reduce_ex", "getstate", "setstate")
}


@final
@mypyc_attr(acyclic=True)
class Choices:
    """The `Option`s of one decision, each with the engine's answer that it stands for."""

    def __init__(self, all_options: list[Option], answers: list[int]) -> None:
        self.answers = answers
        self.options: tuple[Option, ...] = tuple(all_options[answer] for answer in answers)

    def find(self, chosen: object) -> i64:
        """The index of a policy's reply, or -1."""
        options = self.options
        for i in range(len(options)):
            if options[i] is chosen:
                return i
        return options.index(chosen) if isinstance(chosen, Option) and chosen in options else -1

    def option(self, answer: int) -> Option:
        return self.options[self.answers.index(answer)]


def _plain_values(policy: Policy) -> dict[str, Any] | None:
    """The policy's attributes if copying them copies the policy, else None. `deepcopy` is slow."""
    for kind in type(policy).__mro__[:-1]:
        if not COPYING_HOOKS.isdisjoint(vars(kind)):
            return None
    values = vars(policy)
    return dict(values) if all(type(value) in UNCHANGING for value in values.values()) else None


@final
class PolicyCaller:
    """Calls one side's policy in all the games of a batch. `play` is the number of the play."""

    def __init__(
        self, original: Policy, name: str, side: str, tape: Tape, seed: int, wraps_errors: bool
    ) -> None:
        self.original = original
        self.name = name
        self.side = side
        self.tape = tape
        self.seed = seed
        self.wraps_errors = wraps_errors
        """Otherwise a policy's exception passes through, for a debugger to stop in."""

        self.plain_values = _plain_values(original)
        self.policy = original
        self.view: Any = None
        self.game_id: i64 = 0
        self.serial: i64 = -1
        self.answers: list[Option] = []
        self.rng: random.Random | None = None

        self.waits = False
        """Whether a question stops the game, for the caller of `labsim.start` to answer."""
        self.decision: Decision | None = None
        """The one that is still to be answered."""

    def generator(self) -> random.Random:
        """Each game's view seeds it anew, which is quicker than making one."""
        if self.rng is None:
            self.rng = quick_random()
        return self.rng

    def start(self, view: Any, game_id: i64) -> None:
        self.view = view
        self.game_id = game_id
        self.serial = -1
        self.decision = None
        try:
            self.policy = self._fresh_copy()
            self.policy.start(view)
        except (Exception, SystemExit) as error:
            self._blame(error, "at the start of the game", 0)

    def _fresh_copy(self) -> Policy:
        if self.plain_values is None:
            return copy.deepcopy(self.original)
        policy = object.__new__(type(self.original))
        vars(policy).update(self.plain_values)
        return policy

    def finish(self, outcome: Outcome, play: i64) -> None:
        try:
            self.policy.finish(self.view, outcome)
        except (Exception, SystemExit) as error:
            self._blame(error, "in finish()", play)

    def so_far(self, serial: i64) -> list[Option]:
        """The policy's answers since `serial` last changed."""
        if self.serial != serial:
            self.serial = serial
            self.answers = []
        return self.answers

    def ask(self, decision: Decision, choices: Choices, play: i64) -> i64:
        self.decision = decision
        if self.waits:
            raise Pause
        policy: Any = self.policy
        try:
            chosen: object = policy.choose(self.view, decision)
        except (Exception, SystemExit) as error:
            self._blame(error, f"on {decision!r}", play)
        index = choices.find(chosen)
        if index < 0:
            raise PolicyError(
                f"policy {self.name} answered {reprlib.repr(chosen)}, which is not one of "
                f"decision.options, on {decision!r} {self._where(play)}"
            )
        return self.accept(choices, index)

    def accept(self, choices: Choices, index: i64) -> i64:
        """Take an option as the answer to the decision under way."""
        self.decision = None
        self.answers.append(choices.options[index])
        answer = choices.answers[index]
        self.tape.choices.add(answer)
        return answer

    def _where(self, play: i64) -> str:
        return f"as {self.side}, in play {play} of seed {self.seed}, game {self.game_id}"

    def _blame(self, error: BaseException, doing: str, play: i64) -> NoReturn:
        where = f"{doing} {self._where(play)}"
        if self.wraps_errors:
            raise PolicyError(
                f"policy {self.name} raised {type(error).__name__}: {error} {where}"
            ) from error
        error.add_note(f"Raised by policy {self.name} {where}")
        raise error
