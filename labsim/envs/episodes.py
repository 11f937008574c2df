"""What the environments share: which game comes next, actions, rewards and rendering."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from labsim.api.live_game import LiveGame, start
from labsim.core.tables import DRAW
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.input.names import Names
from labsim.runs.plan.planner import default_scenario, game_of
from labsim.runs.plan.study import ScenarioLike

RENDER_MODES: Final = ("ansi", "human", "rgb_array")
DONE: Final = 0


def legal_action(action: Any, mask: NDArray[np.int8]) -> int:
    """The action if the mask allows it, and otherwise the lowest that it does."""
    try:
        number = operator.index(action.item() if isinstance(action, np.ndarray) else action)
    except (TypeError, ValueError):
        raise BadInput(f"an action is one whole number, not {action!r}") from None
    return number if 0 <= number < len(mask) and mask[number] else int(mask.argmax())


class Episodes:
    """The games of one scenario, in the order of a run."""

    def __init__(
        self,
        game_id: str,
        scenario: ScenarioLike | None,
        render_mode: str | None,
        keywords: Mapping[str, Any],
    ) -> None:
        rules = GAMES[game_id]
        scenario = default_scenario(rules) if scenario is None else scenario
        if (found := game_of(scenario)) is not rules:
            raise BadInput(f"that is a scenario of {found.name}, and this plays {rules.name}")
        modes = Names("render mode", {mode: mode for mode in RENDER_MODES})
        self.render_mode = render_mode and modes.find(render_mode)
        given = {key: value for key, value in keywords.items() if value is not None}
        self.game: LiveGame = start(scenario, **given)
        self.seed = self.game.seed if "seed" in given else None
        self.first_id = self.next_id = self.game.game_id or 0
        self.over = False
        """Whether the agents have been told of the end."""

    def observation_space(self) -> spaces.Space[Any]:
        parts = self.game.layout.values()
        sizes = [part.where.stop - part.where.start for part in parts]
        low, high = (np.repeat(ends, sizes) for ends in zip(*(p[1:] for p in parts), strict=True))
        return spaces.Box(low.astype(np.float32), high.astype(np.float32), dtype=np.float32)

    def reset(
        self, seed: int | None, options: Mapping[str, Any] | None, entropy: np.random.Generator
    ) -> dict[str, Any]:
        """Start a seed's first game, or else the next game. Returns which it is."""
        game_id = (options or {}).get("game_id", self.next_id if seed is None else self.first_id)
        if seed is None:
            seed = int(entropy.integers(2**62)) if self.seed is None else self.seed
        self.game = self.game.restart(seed=seed, game_id=game_id)
        self.seed, self.next_id, self.over = seed, (self.game.game_id or 0) + 1, False
        return {"seed": self.game.seed, "game_id": self.game.game_id}

    def mask(self) -> NDArray[np.int8]:
        """A game that ended before the first decision offers `done`, to collect the reward."""
        mask = self.game.action_mask()
        if self.game.outcome and not self.over:
            mask[DONE] = 1
        return mask

    def step(self, action: Any) -> dict[str, Any]:
        legal = legal_action(action, self.mask())
        if self.game.outcome is None:
            self.game.act(legal)
        info: dict[str, Any] = {"illegal_action": bool(legal != action)}
        if outcome := self.game.outcome:
            self.over = True
            info |= {"winner": outcome.winner, "reason": outcome.reason}
        return info

    def reward(self, side: str) -> float:
        outcome = self.game.outcome
        if outcome is None or outcome.winner == DRAW:
            return 0.0
        return 1.0 if outcome.winner == side else -1.0

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return _image(self.game.view.to_dict())
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None


def _image(position: dict[str, Any]) -> NDArray[np.uint8]:
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    from labsim.plots import board
    from labsim.plots.canvas import house_style

    with house_style():
        canvas: Any = FigureCanvasAgg(board.position(GAMES[position["game"]], position).figure)
        canvas.draw()
    return np.array(canvas.buffer_rgba(), np.uint8)[:, :, :3].copy()
