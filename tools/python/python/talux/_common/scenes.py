"""Reads scenes of either dimensions."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .. import _talux
from ..errors import SceneError

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]


def _plain(value: object) -> object:
    """What JSON makes of a value that it does not know."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a scene cannot hold a {type(value).__name__}")


def parse(source: Source, folder: str | os.PathLike[str] | None) -> _talux.Scene:
    """Reads and checks a scene."""
    if isinstance(source, Mapping):
        try:
            text = json.dumps(source, default=_plain, allow_nan=False)
        except (ValueError, RecursionError) as error:
            raise SceneError(f"the scene cannot be JSON: {error}") from None
        try:
            return _talux.Scene.parse(text.encode(), None, folder or "")
        except SceneError as error:
            # The text is all one line, which the caller has never seen.
            raise SceneError(str(error).removeprefix("line 1: ")) from None
    path = Path(source)
    with path.open("rb") as file:
        # One byte more than the limit is enough for the reader to refuse it.
        contents = file.read(_talux.MAX_SCENE_BYTES + 1)
    return _talux.Scene.parse(contents, path, path.parent if folder is None else folder)


def read_scene(source: Source) -> dict[str, Any]:
    """Checks a scene file, or a dictionary of the same keys, and returns it as plain data.

    A key that has its default is left out, but for `gravity`. The file may have comments, and be in UTF-16.
    """
    scene = parse(source, None)
    return {"gravity": scene.gravity(), **json.loads(scene.to_json())}


def built_in_scenes() -> dict[str, str]:
    """The name of each scene that comes with Talux, and what happens in it."""
    return dict(_talux.built_in_scenes())
