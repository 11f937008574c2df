"""The rows of `bench` that step games from Python, with an observation at each decision."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator

import numpy as np

from labsim.api.live_game import start


def stepping(scenario: str) -> Callable[[int], None]:
    """Return a function that makes so many random decisions, and starts games as it needs them."""

    def steps(choose: random.Random) -> Iterator[None]:
        for game_id in itertools.count():
            game = start(scenario, game_id=game_id)
            while decision := game.decision:
                game.observation()
                game.step(choose.choice(decision.options))
                yield

    return _taking(steps)


def stepping_hearts(in_place: bool) -> Callable[[int], None]:
    """Likewise. The deal's chance nodes are not counted as decisions.

    OpenSpiel gives the tensor as a list, or far more quickly `in_place`, through an observer.
    """
    import pyspiel
    from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

    game = pyspiel.load_game("hearts")
    observer = make_observation(game, INFO_STATE_OBS_TYPE)

    def steps(choose: random.Random) -> Iterator[None]:
        while True:
            state = game.new_initial_state()
            while not state.is_terminal():
                if not state.is_chance_node():
                    if in_place:
                        observer.set_from(state, state.current_player())
                    tensor = observer.tensor if in_place else state.information_state_tensor()
                    np.array(tensor, np.float32)
                    yield
                state.apply_action(choose.choice(state.legal_actions()))

    return _taking(steps)


def _taking(steps: Callable[[random.Random], Iterator[None]]) -> Callable[[int], None]:
    endless = steps(random.Random(0))

    def take(number: int) -> None:
        for _ in itertools.islice(endless, number):
            pass

    return take
