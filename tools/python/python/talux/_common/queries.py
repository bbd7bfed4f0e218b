"""Rays, casts and overlaps."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, TypeVar, Unpack

from numpy.typing import ArrayLike

from . import arrays
from .arrays import VectorLike
from .handle import B, G, Handle, S, id_in
from .options import QueryOptions
from .records import CastHit, RayHits
from .state import State

Record = TypeVar("Record")


class Queries(State, Generic[B, S, G]):
    """The part of a world that answers queries. Their keywords are those of `QueryOptions`."""

    _Body: type[B]
    _Shape: type[S]
    _Geometry: ClassVar[Any]

    def _record(self, kind: Callable[..., Record], fields: tuple[Any, ...]) -> Record:
        """A record whose first fields are a shape and its body."""
        shape, body, *rest = fields
        return kind(self._Shape(self, shape), self._Body(self, body), *rest)

    def _query(
        self, name: str, arguments: tuple[object, ...], options: QueryOptions, refused: Iterable[int] = ()
    ) -> Any:
        plain = {keyword: value for keyword, value in options.items() if keyword != "where"}
        if (exclude := options.get("exclude")) is not None:
            bodies = [exclude] if isinstance(exclude, Handle) else exclude
            plain["exclude"] = [id_in(self, body, self._Body) for body in bodies]
        return self._state.call("query", 0, name, *arguments, _refused=refused, **plain)

    def _cast(self, name: str, arguments: tuple[object, ...], options: QueryOptions) -> Iterable[CastHit[B, S]]:
        hits: Iterable[CastHit[B, S]] = (self._record(CastHit, hit) for hit in self._query(name, arguments, options))
        where = options.get("where")
        return hits if where is None else (hit for hit in hits if where(hit.shape))

    def _first(self, name: str, arguments: tuple[object, ...], options: QueryOptions) -> CastHit[B, S] | None:
        name = name if options.get("where") is None else name + "_all"
        return next(iter(self._cast(name, arguments, options)), None)

    def _overlap(self, name: str, arguments: tuple[object, ...], options: QueryOptions) -> list[S]:
        shapes = [self._Shape(self, id) for id in self._query(name, arguments, options)]
        where = options.get("where")
        return shapes if where is None else [shape for shape in shapes if where(shape)]

    def _until_accepted(
        self, name: str, arguments: tuple[object, ...], options: QueryOptions, found: Callable[[Any], Iterable[int]]
    ) -> Any:
        """Asks again without the shapes that `where` refuses, until it has accepted all that are `found`."""
        where, exclude = options.get("where"), options.get("exclude")
        if isinstance(exclude, Iterable):
            options = {**options, "exclude": list(exclude)}
        accepted: set[int] = {0}
        refused: set[int] = set()
        while True:
            result = self._query(name, arguments, options, refused)
            if where is None:
                return result
            count = len(refused)
            for id in sorted(set(found(result)) - accepted):
                (accepted if where(self._Shape(self, id)) else refused).add(id)
            if len(refused) == count:
                return result

    def cast_ray(
        self, origin: VectorLike, translation: VectorLike, **options: Unpack[QueryOptions]
    ) -> CastHit[B, S] | None:
        """The first shape in the way from `origin` to `origin + translation`. One that it starts in is hit at once."""
        return self._first("cast_ray", (origin, translation), options)

    def cast_ray_all(
        self, origin: VectorLike, translation: VectorLike, **options: Unpack[QueryOptions]
    ) -> list[CastHit[B, S]]:
        """Every shape in a ray's way, the nearest first."""
        return list(self._cast("cast_ray_all", (origin, translation), options))

    def cast_rays(self, origins: ArrayLike, translations: ArrayLike, **options: Unpack[QueryOptions]) -> RayHits:
        """The first hits of many rays, cast on the world's workers. The two arrays are broadcast to a row for each."""
        rays = arrays.rays(origins, translations, (), self.dimensions)
        *columns, fractions = self._until_accepted("cast_rays", (rays,), options, lambda hits: hits[0].tolist())
        shapes, bodies, points, normals = columns
        return RayHits(shapes, bodies, points, normals, fractions[:, 0])

    def cast_shape(
        self, geometry: G, start: VectorLike, translation: VectorLike, **options: Unpack[QueryOptions]
    ) -> CastHit[B, S] | None:
        """The first shape in the way of `geometry`, which starts at the pose `start` and moves without turning."""
        return self._first("cast_shape", (geometry, start, translation), options)

    def cast_shape_all(
        self, geometry: G, start: VectorLike, translation: VectorLike, **options: Unpack[QueryOptions]
    ) -> list[CastHit[B, S]]:
        """Every shape in the way of `geometry`, the nearest first."""
        return list(self._cast("cast_shape_all", (geometry, start, translation), options))

    def overlap_point(self, point: VectorLike, **options: Unpack[QueryOptions]) -> list[S]:
        """The shapes that a point is in or on."""
        return self._overlap("overlap_point", (point,), options)

    def overlap_box(self, lower: VectorLike, upper: VectorLike, **options: Unpack[QueryOptions]) -> list[S]:
        """The shapes that overlap or touch the box between two corners."""
        return self._overlap("overlap_box", (lower, upper), options)

    def overlap_shape(self, geometry: G, pose: VectorLike, **options: Unpack[QueryOptions]) -> list[S]:
        """The shapes that overlap or touch `geometry` at `pose`."""
        return self._overlap("overlap_shape", (geometry, pose), options)
