"""What every game needs to seat its players for a batch."""

from __future__ import annotations

from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from labsim.core.fast.answer_tape import Tape
from labsim.core.fast.policy_caller import PolicyCaller
from labsim.core.fast.random_streams import run_key
from labsim.core.policy import Policy

CALLERS: ContextVar[list[PolicyCaller]] = ContextVar("callers")
"""Where set, it collects the callers that are made, which know the game that a policy is in."""


class BaseSeating:
    """With `wraps_errors`, a policy's exception becomes a `PolicyError`."""

    def __init__(
        self, scenario: dict[str, Any], seed: int, side_names: Sequence[str], wraps_errors: bool
    ) -> None:
        self.scenario = scenario
        self.seed = seed
        self.key = run_key(seed)
        self.tape = Tape(side_names)
        self.wraps_errors = wraps_errors

    def caller(self, policy: Policy, name: str | None, side: str) -> PolicyCaller:
        name = name or type(policy).__name__
        caller = PolicyCaller(policy, name, side, self.tape, self.seed, self.wraps_errors)
        CALLERS.get([]).append(caller)
        return caller
