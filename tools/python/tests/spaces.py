"""Lets one test serve both dimensions. In three, all happens in the plane z = 0."""

import talux
from talux import d3


class Plane:
    dimensions, World, Batch, Geometry = 2, talux.World, talux.Batch, talux.Geometry

    def at(self, x, y):
        return (x, y)

    def pose(self, x, y):
        return (x, y, 0)

    def turn(self, amount):
        return amount

    def ball(self, radius=0.5):
        return talux.Geometry.circle(radius)

    def box(self, x=0.5, y=0.5):
        return talux.Geometry.rectangle(x, y)

    def hinge(self, a, b, anchor, **options):
        return a.world.create_revolute_joint(a, b, anchor, **options)

    def floored(self, **options):
        """A world whose floor has its top at y = 0."""
        world = self.World(**options)
        world.ground.create_shape(self.box(50, 0.5).translated(self.at(0, -0.5)))
        return world

    def weightless(self):
        return self.World(gravity=self.at(0, 0))

    def heap(self, count=12, **options):
        """Boxes that fall on each other, and stay in motion for a few seconds."""
        world = self.floored(**options)
        world.create_bodies([self.pose(0.3 * (k % 3), 0.6 + 1.1 * k) for k in range(count)], self.box())
        return world


class Space(Plane):
    dimensions, World, Batch, Geometry = 3, d3.World, d3.Batch, d3.Geometry

    def at(self, x, y):
        return (x, y, 0)

    def pose(self, x, y):
        return (x, y, 0, 0, 0, 0, 1)

    def turn(self, amount):
        return (0, 0, amount)

    def ball(self, radius=0.5):
        return d3.Geometry.sphere(radius)

    def box(self, x=0.5, y=0.5):
        return d3.Geometry.cuboid(x, y, max(x, 0.5))

    def hinge(self, a, b, anchor, **options):
        return a.world.create_revolute_joint(a, b, anchor, (0, 0, 1), **options)


PLANE, SPACE = Plane(), Space()
