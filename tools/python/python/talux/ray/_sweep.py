"""Runs a scene over a grid of parameters, as Ray's tasks."""

import copy
import itertools
import math
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ray
from ray import exceptions

from .. import InvalidArgumentError, TaluxError, load_scene, read_scene
from ._checks import positive
from ._cluster import cluster_cpus
from ._parameters import Parameter

if TYPE_CHECKING:
    import pandas

TASKS_PER_CPU = 32
"""Enough for runs of unequal length to even out and for the bar to move, and few enough that tasks cost little."""

_POSE_COLUMNS = {3: ("x", "y", "angle"), 7: ("x", "y", "z", "qx", "qy", "qz", "qw")}

Measure = Callable[[Any], Mapping[str, Any]]
Point = tuple[Any, ...]


def final_poses(world: Any) -> dict[str, float]:
    """The default measure of a sweep: the pose of each named body that can move, in columns such as `ball.x`."""
    poses = {name: body.pose for name, body in world.names.items() if body.type != "static"}
    return {
        f"{name}.{column}": float(value)
        for name, pose in poses.items()
        for column, value in zip(_POSE_COLUMNS[len(pose)], pose, strict=True)
    }


@dataclass(frozen=True)
class _Experiment:
    """What all the runs of a sweep share."""

    scene: dict[str, Any]
    folder: Path
    parameters: Sequence[Parameter]
    steps: int
    workers: int
    measure: Measure

    def scene_at(self, point: Point) -> dict[str, Any]:
        scene = copy.deepcopy(self.scene)
        for parameter, value in zip(self.parameters, point, strict=True):
            parameter.assign(scene, value)
        return scene

    def run(self, point: Point) -> dict[str, Any]:
        world = load_scene(self.scene_at(point), folder=self.folder, workers=self.workers)
        if self.steps:
            world.step(steps=self.steps)
        measured = self.measure(world)
        if not isinstance(measured, Mapping):
            raise TypeError(f"measure must return a dict of columns, not {type(measured).__name__}")
        for taken in measured.keys() & {"hash", "error", *(parameter.path for parameter in self.parameters)}:
            raise InvalidArgumentError(f"measure returned the column {taken!r}, which the table has already")
        return {**measured, "hash": f"{world.hash:016x}"}


def _run_all(experiment: _Experiment, points: Sequence[Point]) -> list[dict[str, Any]]:
    rows = []
    for point in points:
        try:
            rows.append(experiment.run(point))
        except Exception as error:
            rows.append(_failure(error))
    return rows


def _failure(error: Exception) -> dict[str, Any]:
    return {"error": f"{type(error).__name__}: {error}"}


_run_remotely: Any = ray.remote(_run_all)


def sweep(
    scene: str | os.PathLike[str] | Mapping[str, Any],
    grid: Mapping[str, Iterable[Any]],
    *,
    steps: int,
    measure: Measure = final_poses,
    workers: int = 1,
    progress: bool = True,
) -> "pandas.DataFrame":
    """Runs a scene once for each combination of the values in `grid`, and returns a table with a row for each.

    `scene` is a scene file, or a dict that holds what one would. Each key of `grid` is a path into the scene, such as
    `"bodies[ball].shapes[0].restitution"`. The last key varies fastest. A run takes `steps` steps on `workers` threads,
    and then `measure` turns its world into a dict of columns. It may step the world further.

    The columns are the parameters, what was measured, the world's final `hash` and an `error`. A run that fails has
    its cause in that last column, and spoils no other. If every run fails, the cause is raised as a `TaluxError`.
    """
    # Every actor imports this module, and none needs these.
    import pandas
    from tqdm.auto import tqdm

    if not isinstance(grid, Mapping):
        raise InvalidArgumentError(f"grid must be a dict from paths to lists of values, not {type(grid).__name__}")
    if not callable(measure):
        raise InvalidArgumentError(f"measure must be a function of a world, not {measure!r}")
    steps = 0 if steps == 0 else positive("steps", steps)
    folder = Path.cwd() if isinstance(scene, Mapping) else Path(scene).absolute().parent
    parameters = [Parameter(path) for path in grid]
    experiment = _Experiment(read_scene(scene), folder, parameters, steps, positive("workers", workers), measure)
    points = list(itertools.product(*(_values(path, values) for path, values in grid.items())))
    # A path that leads nowhere is refused before any cluster starts.
    experiment.scene_at(points[0])

    cpus = cluster_cpus()
    with tqdm(total=len(points), unit="run", disable=not progress) as bar:
        rows = _gather(experiment, points, cpus, bar.update)

    errors = [row["error"] for row in rows if "error" in row]
    if len(errors) == len(rows):
        raise TaluxError(f"every run of the sweep failed, the first with {errors[0]}")
    if errors:
        warnings.warn(f"{len(errors)} of {len(rows)} runs failed, the first with {errors[0]}", stacklevel=2)
    measured = dict.fromkeys(column for row in rows for column in row if column not in ("hash", "error"))
    columns = {path: [point[k] for point in points] for k, path in enumerate(grid)}
    columns |= {column: [row.get(column) for row in rows] for column in (*measured, "hash", "error")}
    return pandas.DataFrame(columns)


def _values(path: str, values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InvalidArgumentError(f"the parameter {path!r} needs a list of values, not {values!r}")
    if not (listed := list(values)):
        raise InvalidArgumentError(f"the parameter {path!r} has no values")
    return listed


def _gather(
    experiment: _Experiment, points: Sequence[Point], cpus: int, advance: Callable[[int], object]
) -> list[dict[str, Any]]:
    """Each point's row, in order. Ray places the tasks, and runs again any whose worker dies."""
    size = math.ceil(len(points) / (TASKS_PER_CPU * cpus))
    # A task that asked for more CPUs than there are would wait for ever.
    shared, task = ray.put(experiment), _run_remotely.options(num_cpus=min(experiment.workers, cpus))
    rows: list[dict[str, Any]] = [{} for _ in points]
    pending: dict[Any, range] = {}

    def submit(span: range) -> None:
        pending[task.remote(shared, points[span.start : span.stop])] = span

    try:
        for start in range(0, len(points), size):
            submit(range(len(points))[start : start + size])
        while pending:
            [done], _ = ray.wait(list(pending))
            span = pending.pop(done)
            try:
                rows[span.start : span.stop] = ray.get(done)
            except (exceptions.WorkerCrashedError, exceptions.OutOfMemoryError) as death:
                # One of these runs ends every worker that tries it. Apart, the others can finish.
                if len(span) > 1:
                    for index in span:
                        submit(range(index, index + 1))
                    continue
                rows[span.start] = _failure(death)
            advance(len(span))
    finally:
        for unfinished in pending:
            ray.cancel(unfinished, force=True)
    return rows
