"""The names of a sweep's parameters, which are paths into a scene, such as `bodies[ball].shapes[0].restitution`."""

import copy
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from .. import InvalidArgumentError

_PART = re.compile(r"(?:^|\.)\s*(?P<key>\w+)\s*|\[\s*(?P<item>\"[^\"]*\"|'[^']*'|[^\]]+?)\s*\]")
# A scene leaves these out when they are zero, and a path may still name one of their components.
_ZERO_VECTORS = frozenset({"position", "velocity", "angular_velocity", "center", "anchor", "flow", "walk"})


class Parameter:
    """A place in a scene, or with `[*]` several."""

    def __init__(self, path: str) -> None:
        self.path = path
        parts = list(_PART.finditer(path)) if isinstance(path, str) else []
        if not parts or not parts[0]["key"] or "".join(part[0] for part in parts) != path:
            raise self._error("a parameter is a path such as gravity[1] or bodies[ball].shapes[0].friction")
        self._parts = [(part["key"], part["item"]) for part in parts]

    def assign(self, scene: dict[str, Any], value: object) -> None:
        """Sets every place in `scene` that the path names."""
        value = _plain(value)
        places: list[tuple[Any, Any]] = [(scene, self._parts[0][0].lower())]
        for key, item in self._parts[1:]:
            if key:
                places = [(self._object(*place), key.lower()) for place in places]
            else:
                lists = [self._list(*place, item, scene.get("dimensions", 2)) for place in places]
                places = [(items, index) for items in lists for index in self._select(items, item)]
        if not places:
            raise self._error("the scene has nothing there")
        for holder, key in places:
            holder[key] = copy.deepcopy(value)

    def _object(self, holder: Any, key: str | int) -> dict[str, Any]:
        found = holder.setdefault(key, {}) if isinstance(key, str) else holder[key]
        if not isinstance(found, dict):
            raise self._error(f"{_name(key)} has no keys" + ("; use [0] or [*]" if isinstance(found, list) else ""))
        return found

    def _list(self, holder: Any, key: str | int, item: str, dimensions: int) -> list[Any]:
        if isinstance(key, str) and key not in holder:
            if item == "*" and key not in _ZERO_VECTORS:
                return []
            if key not in _ZERO_VECTORS:
                raise self._error(f"the scene has no {_name(key)} there, or has its default; sweep it as a whole")
            holder[key] = [0.0] * dimensions
        found = holder[key]
        if not isinstance(found, list):
            raise self._error(f"{_name(key)} is not a list")
        return found

    def _select(self, items: list[Any], item: str) -> list[int]:
        if item == "*":
            return list(range(len(items)))
        if re.fullmatch(r"-?[0-9]+", item):
            if not -len(items) <= int(item) < len(items):
                raise self._error(f"there is no item {item} in a list of {len(items)}")
            return [int(item)]
        name = item[1:-1] if item[0] == item[-1] and item[0] in "\"'" else item
        named = [index for index, found in enumerate(items) if isinstance(found, dict) and found.get("name") == name]
        if not named:
            raise self._error(f"nothing there has the name {name!r}")
        return named

    def _error(self, cause: str) -> InvalidArgumentError:
        return InvalidArgumentError(f"the parameter {self.path!r}: {cause}")


def _name(key: str | int) -> str:
    return repr(key) if isinstance(key, str) else f"item {key}"


def _plain(value: object) -> object:
    """The value in the types of JSON, so that a later path can lead into it."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
