"""What a world and a batch have in common."""

import operator
from typing import TYPE_CHECKING

from .. import _talux

# The step of a scene that gives none.
USUAL_DT = 1 / 60
USUAL_SUBSTEPS = 4


class Stepping:
    """Has a usual step, and refuses an attribute that is misspelt."""

    _dt = USUAL_DT
    _substeps = USUAL_SUBSTEPS

    @property
    def dt(self) -> float:
        """The seconds that a step lasts, unless it is told otherwise."""
        return self._dt

    @dt.setter
    def dt(self, dt: float) -> None:
        self._set_step(dt, self._substeps)

    @property
    def substeps(self) -> int:
        """The equal parts of a step, unless it is told otherwise."""
        return self._substeps

    @substeps.setter
    def substeps(self, substeps: int) -> None:
        self._set_step(self._dt, substeps)

    def _set_step(self, dt: float, substeps: int) -> None:
        _talux.check_step(dt, substeps)
        self._dt, self._substeps = float(dt), operator.index(substeps)

    def _timing(self, dt: float | None, substeps: int | None) -> tuple[float, int]:
        return self._dt if dt is None else dt, self._substeps if substeps is None else substeps

    if not TYPE_CHECKING:  # A type checker that saw it would accept any attribute.

        def __setattr__(self, name, value):
            kind = type(self)
            if name[:1] != "_" and not hasattr(kind, name) and kind.__module__.startswith("talux."):
                raise AttributeError(f"{kind.__name__} has no attribute {name!r}; only a subclass may add its own")
            super().__setattr__(name, value)
