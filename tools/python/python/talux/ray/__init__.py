"""Batches, vector environments and sweeps on a Ray cluster, with the same bits as in one process.

It needs the extra `talux[ray]`, and `VectorEnv` needs `talux[gymnasium]` too. The cluster is the one that this process
has joined with `ray.init`, or else the one in `RAY_ADDRESS`. With neither, `start_local` is called.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if missing := [name for name in ("ray", "pandas", "tqdm") if find_spec(name) is None]:
    raise ModuleNotFoundError(
        f"talux.ray needs {missing[0]}: install Talux with its extra, talux[ray]", name=missing[0]
    )

from ._batch import Batch
from ._cluster import start_local
from ._shards import ClusterError
from ._sweep import final_poses, sweep

if TYPE_CHECKING:
    from ._envs import VectorEnv
else:

    def __getattr__(name: str) -> object:
        # Only this needs Gymnasium.
        if name == "VectorEnv":
            from ._envs import VectorEnv

            return VectorEnv
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["Batch", "ClusterError", "VectorEnv", "final_poses", "start_local", "sweep"]
