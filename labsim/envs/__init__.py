"""Environments for reinforcement learning. Importing this registers them. It needs the `rl` extra.

Example:
    >>> import gymnasium, labsim.envs
    >>> env = gymnasium.make("labsim/Labyrinth-v0", difficulty="potent")
    >>> observation, info = env.reset(seed=1)
    >>> observation, reward, *_ = env.step(env.action_space.sample(info["action_mask"]))
"""

try:
    import gymnasium
    import pettingzoo
except ModuleNotFoundError as error:
    error.add_note('labsim.envs needs the rl extra. In a clone: pip install ".[rl]"')
    raise

from labsim.envs import labyrinth_v0
from labsim.envs.model_policy import as_policy
from labsim.envs.one_side import LabyrinthEnv, TerrorWarEnv

__all__ = ["LabyrinthEnv", "TerrorWarEnv", "as_policy", "labyrinth_v0"]

for _name in ("Labyrinth", "TerrorWar"):
    # With no wrapper, which would hide `action_masks` and `game`.
    gymnasium.register(
        f"labsim/{_name}-v0",
        f"labsim.envs:{_name}Env",
        order_enforce=False,
        disable_env_checker=True,
    )
pettingzoo.register("aec", "labsim/labyrinth-v0", "labsim.envs.labyrinth_v0:env")
