"""Finds a cluster, or starts one on this machine."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from unittest import mock

import ray
from ray._private import node, ray_constants

from ._checks import positive

_starting = threading.Lock()


def start_local(cpus: int | None = None) -> None:
    """Starts Ray on this machine alone, with all of its CPUs or with `cpus` of them.

    The cluster listens on the loopback address, contacts no other, and has no dashboard and no usage reports. It ends
    with this process, or at `ray.shutdown()`. A running cluster is never joined, even if `RAY_ADDRESS` names one.
    """
    # Ray finds its address by aiming a socket at a public host, and then listens there. This switch, which is its
    # default on Windows and macOS, keeps it on loopback. This process has read it already, and the others will.
    # Ray's API server asks for cloud metadata even with the dashboard and the reports off. No option leaves it out.
    with (
        _environment(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0"),
        mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
        mock.patch.object(node.Node, "start_api_server"),
    ):
        ray.init(
            address="local",
            num_cpus=None if cpus is None else positive("cpus", cpus),
            include_dashboard=False,
            # Ray would ask the metadata server about a machine's TPUs.
            resources={"TPU": 0},
        )


def connect() -> None:
    """Uses the cluster that this process is on, or else the one in `RAY_ADDRESS`, or else a new local one."""
    with _starting:
        if ray.is_initialized():
            return
        if os.environ.get("RAY_ADDRESS", "") in ("", "local"):
            start_local()
        else:
            ray.init()


def cluster_cpus() -> int:
    """The number of CPUs that the cluster has now, or 1 if it has yet to grow."""
    connect()
    return max(1, int(ray.cluster_resources().get("CPU", 0)))


@contextmanager
def _environment(**values: str) -> Iterator[None]:
    # Only these variables are put back, since Ray sets others that it goes on to need.
    earlier = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            os.environ.pop(name, None)
        os.environ.update(earlier)
