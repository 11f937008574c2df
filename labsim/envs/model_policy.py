"""A trained model as a policy."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labsim.core.fast.decision import Decision
from labsim.core.policy import Option, Policy
from labsim.envs.episodes import legal_action
from labsim.errors import BadInput

Model = Callable[[NDArray[np.float32], NDArray[np.int8]], Any]


def as_policy(function: Model, name: str | None = None) -> Policy:
    """Make a policy of a model, for `simulate`, `compare`, `tournament` and the rest.

    All games in a process share the one function, so it must keep nothing from call to call.

    Args:
        function: Takes an observation and a mask as the environments give them, and returns an
            action. One outside the mask is replaced as it is there, with a note in the replay.
        name: Its name in tables; by default the function's.

    Example:
        >>> def last(observation, mask):
        ...     return mask.nonzero()[0][-1]
        >>> labsim.simulate(us=labsim.envs.as_policy(last), games=2).matchups["us"].item()
        'last'
    """
    if not callable(function):
        raise BadInput(f"as_policy takes a function of (observation, mask), not {function!r}")
    own = str(getattr(function, "__name__", type(function).__name__))
    return ModelPolicy(function, name or (own if own.isidentifier() else "model"))


class ModelPolicy(Policy):
    def __init__(self, function: Model, name: str) -> None:
        self.function, self.name = function, name

    def __deepcopy__(self, memo: dict[int, Any]) -> ModelPolicy:
        """Each game would get a copy of the model."""
        return self

    def choose(self, view: Any, decision: Decision) -> Option:
        wanted = self.function(view.observation(), view.action_mask())
        action = legal_action(wanted, view.action_mask())  # The function may have written on it.
        option: Option = decision.options[view._relay.actions().index(action)]
        if action != wanted:
            view.note(f"action {wanted} is not legal, so {option} is taken")
        return option
