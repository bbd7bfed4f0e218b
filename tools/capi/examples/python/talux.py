"""The whole ABI for ctypes and NumPy, read from the installed header.

There are no structs to describe, so two regular expressions are the whole binding.
"""

import ctypes
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

SCALARS: dict[str, Any] = {
    "char": ctypes.c_char,
    "uint8_t": ctypes.c_uint8,
    "int32_t": ctypes.c_int32,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "tlx_status": ctypes.c_int32,
    "tlx_world": ctypes.c_uint64,
    "tlx_pool": ctypes.c_uint64,
    "tlx3_geometry": ctypes.c_uint64,
}


def array_of(scalar: Any) -> type:
    """The type of an argument that is None, or a contiguous NumPy array of `scalar`."""
    dtype = np.dtype(scalar)

    class Array:
        @staticmethod
        def from_param(array: NDArray[Any] | None) -> ctypes.c_void_p | None:
            if array is None:
                return None
            if array.dtype != dtype or not array.flags.c_contiguous:
                raise TypeError(f"expected a contiguous array of {dtype}")
            return ctypes.c_void_p(array.ctypes.data)

    return Array


def argument_type(declaration: str) -> Any:
    """The ctypes type of an argument such as `const double *poses`."""
    scalar = SCALARS.get(declaration.removeprefix("const ").split()[0])
    if scalar is None:
        return ctypes.c_void_p
    return array_of(scalar) if "*" in declaration else scalar


class Talux:
    """Has the header's functions and constants without their prefix. A refused call raises RuntimeError.

    The names that start with `tlx3_` and `TLX3_` in C start with `d3_` and `D3_` here.
    """

    def __init__(self, prefix: Path) -> None:
        names = ("lib*/**/libtalux.so", "lib/libtalux.dylib", "bin/talux_capi.dll")
        path = next((path for name in names for path in prefix.glob(name)), None)
        if path is None:
            raise FileNotFoundError(f"Talux is not installed under {prefix}")
        library = ctypes.CDLL(str(path))
        header = re.sub(r"//.*", "", (prefix / "include/talux.h").read_text(encoding="utf-8"))

        for d3, name, value in re.findall(r"^#define TLX(3?)_(\w+) (-?\d+)$", header, re.MULTILINE):
            setattr(self, f"D3_{name}" if d3 else name, int(value))
        declarations = re.findall(r"^(const char \*|\w+ )tlx(3?)_(\w+)\(([^)]*)\);", header, re.MULTILINE)
        for result, d3, name, arguments in declarations:
            function = library[f"tlx{d3}_{name}"]
            function.argtypes = [argument_type(each.strip()) for each in arguments.split(",") if each != "void"]
            function.restype = SCALARS.get(result.strip(), ctypes.c_char_p)
            call = self.checked(function) if result == "tlx_status " else function
            setattr(self, f"d3_{name}" if d3 else name, call)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"talux.h has no {name}")

    def checked(self, function: Callable[..., int]) -> Callable[..., int]:
        """`function`, but raising where it would return an error."""

        def call(*arguments: Any) -> int:
            status = function(*arguments)
            if status < 0:
                raise RuntimeError(f"{function.__name__}: {self.status_name(status).decode()}")
            return status

        return call

    def new_world(self, *items: float) -> int:
        """A world with these options."""
        world = np.zeros(1, np.uint64)
        self.world_create(self.ABI_VERSION, *options(*items), world)
        return int(world[0])

    def new_bodies(
        self,
        world: int,
        poses: NDArray[np.float64],
        body: tuple[float, ...],
        form: tuple[float, ...],
        shape: tuple[float, ...] = (),
    ) -> NDArray[np.uint64]:
        """A body of one shape for each row of x, y and angle."""
        bodies = np.zeros(len(poses), np.uint64)
        described = (*options(*body), *geometry(*form), *options(*shape))
        self.bodies_create(world, len(poses), self.POSE_ANGLE, poses, *described, bodies)
        return bodies


def options(*items: float) -> tuple[NDArray[np.float64], int]:
    """The two arguments for a list of options."""
    return np.array(items, np.float64), len(items)


def geometry(*items: float) -> tuple[NDArray[np.float32], int]:
    """The two arguments for a geometry."""
    return np.array(items, np.float32), len(items)
