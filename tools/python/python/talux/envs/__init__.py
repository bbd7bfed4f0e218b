"""Gymnasium environments. Importing this registers them:

    import gymnasium, talux.envs
    envs = gymnasium.make_vec("talux/LunarLander-v0", num_envs=1024)

They follow Gymnasium's `LunarLander-v3` and `BipedalWalker-v3`, which Oleg Klimov created and the Farama Foundation
maintains.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("talux.envs needs the extra `gymnasium`: pip install 'talux[gymnasium]'")
    raise

from ._lander import LunarLander, LunarLanderVector
from ._walker import BipedalWalker, BipedalWalkerVector

__all__ = ["BipedalWalker", "BipedalWalkerVector", "LunarLander", "LunarLanderVector"]


def _register(task: str, variant: str, steps: int, solved: float, **options: bool) -> None:
    gymnasium.register(
        f"talux/{task}{variant}-v0",
        entry_point=f"{__name__}:{task}",
        vector_entry_point=f"{__name__}:{task}Vector",
        max_episode_steps=steps,
        reward_threshold=solved,
        kwargs=options,
    )


_register("LunarLander", "", 1000, 200)
_register("LunarLander", "Continuous", 1000, 200, continuous=True)
_register("BipedalWalker", "", 1600, 300)
_register("BipedalWalker", "Hardcore", 2000, 300, hardcore=True)
