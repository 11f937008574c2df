"""Gymnasium environments, in which the agent plays one side."""

from __future__ import annotations

from typing import Any, ClassVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from labsim.api.live_game import LiveGame
from labsim.envs.episodes import RENDER_MODES, Episodes
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.runs.plan.study import ScenarioLike

Observation = NDArray[np.float32]


class OneSideEnv(gymnasium.Env[Observation, Any]):
    """An episode is a game, and a step one decision. The reward is 1 for a win and -1 for a loss.

    An action outside the mask is replaced by the lowest legal one, and sets `illegal_action`.

    Args:
        scenario: As for `labsim.start`.
        render_mode: `ansi`, `human` or `rgb_array`.
        **keywords: Those of `labsim.start`. The agent has the first side that no policy has.
    """

    metadata: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012
    _rules: ClassVar[str]

    def __init__(
        self, scenario: ScenarioLike | None = None, render_mode: str | None = None, **keywords: Any
    ) -> None:
        self._episodes = Episodes(self._rules, scenario, render_mode, keywords)
        if not self.game.sides:
            raise BadInput("policies have every side, so none is left for the agent")
        self.side, *others = self.game.sides
        if others:
            position = self.game.view.to_dict()
            usual = {side: GAMES[self._rules].default_policy(side, position) for side in others}
            self._episodes = Episodes(self._rules, scenario, render_mode, keywords | usual)
        self.render_mode = self._episodes.render_mode
        self.observation_space = self._episodes.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.game.actions))
        self._was_reset = False

    @property
    def game(self) -> LiveGame:
        """The game of this episode."""
        return self._episodes.game

    def action_masks(self) -> NDArray[np.int8]:
        """Return 1 for each legal action, under the name that sb3-contrib looks for."""
        return self._episodes.mask()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the first game of a seed, the next game, or that of `options["game_id"]`."""
        super().reset(seed=seed)
        info = self._episodes.reset(seed, options, self.np_random)
        self._was_reset = True
        return self._seen(info)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make one decision. No game is truncated."""
        if not self._was_reset:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        episodes, paid = self._episodes, self._episodes.over
        observation, info = self._seen(episodes.step(action))
        return observation, 0.0 if paid else episodes.reward(self.side), episodes.over, False, info

    def render(self) -> Any:
        """Show what the agent may know, as `render_mode` says."""
        return self._episodes.render()

    def _seen(self, info: dict[str, Any]) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info["action_mask"] = self._episodes.mask()
        return self.game.observation(self.side), info


class LabyrinthEnv(OneSideEnv):
    """`labsim/Labyrinth-v0`: the US against the flowchart, or either side against a policy."""

    _rules = "labyrinth"


class TerrorWarEnv(OneSideEnv):
    """`labsim/TerrorWar-v0`. A draw's reward is 0."""

    _rules = "terror-war"
