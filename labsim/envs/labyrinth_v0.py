"""Labyrinth for two players, as a PettingZoo AEC environment."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from labsim.api.live_game import LiveGame
from labsim.envs.episodes import RENDER_MODES, Episodes
from labsim.errors import BadInput
from labsim.runs.plan.study import ScenarioLike


def env(scenario: ScenarioLike | None = None, **keywords: Any) -> Any:
    """Return the two-player game, whose agents are `us` and `jihadist`.

    Args:
        scenario: As for `labsim.start`.
        **keywords: `render_mode`, and those of `labsim.start`.

    Example:
        >>> game = labsim.envs.labyrinth_v0.env("anaconda")
        >>> game.reset(seed=1)
        >>> for agent in game.agent_iter():
        ...     seen, reward, over, _, info = game.last()
        ...     game.step(None if over else game.action_space(agent).sample(seen["action_mask"]))
    """
    return OrderEnforcingWrapper(raw_env(scenario, **keywords))


class raw_env(AECEnv):  # type: ignore[misc]
    """`env` without its wrapper. Seeds, rewards and illegal actions are as with Gymnasium."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "labyrinth_v0",
        "render_modes": list(RENDER_MODES),
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(
        self, scenario: ScenarioLike | None = None, render_mode: str | None = None, **keywords: Any
    ) -> None:
        self._episodes = Episodes("labyrinth", scenario, render_mode, {"players": 2} | keywords)
        self.render_mode = self._episodes.render_mode
        self.possible_agents = list(self.game.sides)
        if len(self.possible_agents) < 2:
            raise BadInput("both sides are agents here; for one, use labsim/Labyrinth-v0")
        actions = len(self.game.actions)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._episodes.observation_space(),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> LiveGame:
        """The game of this episode."""
        return self._episodes.game

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, Any]:
        return {"observation": self.game.observation(agent), "action_mask": self._mask_of(agent)}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        info = self._episodes.reset(seed, options, np.random.default_rng())
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self._report(info)

    def step(self, action: Any) -> None:
        if self._episodes.over:
            self._was_dead_step(action)
            return
        actor = self.agent_selection
        self._cumulative_rewards[actor] = 0.0
        self._report(self._episodes.step(action))
        for agent in set(self.agents) - {actor}:
            self.infos[agent]["illegal_action"] = False
        self._accumulate_rewards()

    def render(self) -> Any:
        return self._episodes.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _mask_of(self, agent: str) -> NDArray[np.int8]:
        mask = self._episodes.mask()
        return mask if agent == self.agent_selection else np.zeros_like(mask)

    def _report(self, info: dict[str, Any]) -> None:
        episodes, over = self._episodes, self._episodes.over
        self.agent_selection: str = self.game.side or self.agents[0]
        self.rewards = {agent: episodes.reward(agent) if over else 0.0 for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, over)
        self.infos: dict[str, dict[str, Any]] = {
            agent: {**info, "action_mask": self._mask_of(agent)} for agent in self.agents
        }
        if self.render_mode == "human":
            self.render()
