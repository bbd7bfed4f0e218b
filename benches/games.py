#!/usr/bin/env python3
"""Writes scene files of the kinds of world that games are made of: games.py FOLDER.

Time one with `talux bench FOLDER/hills.json --steps 240`. Nothing in them sleeps.
"""

import json
import math
import sys
from pathlib import Path
from random import Random


def box(half_width, half_height, **more):
    return {"type": "box", "half_extents": [half_width, half_height], **more}


def circle(radius, **more):
    return {"type": "circle", "radius": radius, **more}


def capsule(half_length, radius):
    return {"type": "capsule", "a": [-half_length, 0], "b": [half_length, 0], "radius": radius}


def polygon(sides, radius):
    angles = [2 * math.pi * side / sides for side in range(sides)]
    return {"type": "polygon", "points": [[radius * math.cos(angle), radius * math.sin(angle)] for angle in angles]}


def body(x, y, *shapes, **more):
    return {"position": [x, y], "shapes": list(shapes), **more}


def fixed(x, y, *shapes):
    return body(x, y, *shapes, type="static")


def hinge(a, b, x, y, **more):
    return {"type": "revolute", "a": a, "b": b, "anchor": [x, y], **more}


def floor(half_width):
    return fixed(0, -1, box(half_width, 1))


def bin_of(half_width, half_height):
    walls = [box(1, half_height, center=[side * (half_width + 1), half_height]) for side in (-1, 1)]
    return fixed(0, 0, box(half_width + 1, 1, center=[0, -1]), *walls)


def landscape(height, length, links_per_metre):
    """A chain from right to left, so that it faces up."""
    places = [length - link / links_per_metre for link in range(length * links_per_metre + 1)]
    return fixed(0, 0, {"type": "chain", "points": [[x, height(x)] for x in places]})


def crate(random):
    return box(0.5, 0.4, density=10 ** random.uniform(0, 2))


def cargo():
    random = Random(6)
    places = [(i % 3 * 1.02, i // 3 % 2 * 0.3, 0.45 + i // 3 * 0.9) for i in range(12)]
    crates = [body(10 * heap - 750 + x + lean, y, crate(random)) for heap in range(150) for x, lean, y in places]
    return {"bodies": [floor(800), *crates]}


def dense():
    random = Random(1)
    crates = [body(i % 55 * 1.05 - 28.5 + random.uniform(0, 0.04), 0.6 + i // 55 * 1.05, crate(random)) for i in range(3000)]
    return {"bodies": [bin_of(30, 50), *crates]}


def compound():
    cross = [box(0.5, 0.12), box(0.12, 0.5)]
    cup = [box(0.5, 0.12, center=[0, -0.38]), *(box(0.12, 0.38, center=[x, 0.12]) for x in (-0.38, 0.38))]
    dumbbell = [box(0.35, 0.08), *(circle(0.22, center=[x, 0]) for x in (-0.35, 0.35))]
    random = Random(1)
    places = [(i % 60 * 1.3 - 39, 1 + i // 60 * 1.3) for i in range(1500)]
    things = [body(x, y, *random.choice([cross, cup, dumbbell]), angle=random.uniform(0, 0.3)) for x, y in places]
    return {"bodies": [bin_of(40, 40), *things]}


def crowd():
    random, disc = Random(1), circle(0.4, friction=0.1)
    walls = [shape for at in (-41, 41) for shape in (box(41, 1, center=[0, at]), box(1, 41, center=[at, 0]))]
    places = [(i % 60 * 1.3 - 39, i // 60 * 1.3 - 39) for i in range(3600)]
    discs = [body(x, y, disc, velocity=[random.uniform(-4, 4), random.uniform(-4, 4)]) for x, y in places]
    return {"bodies": [fixed(0, 0, *walls), *discs], "gravity": [0, 0]}


def pegs():
    random, ball = Random(1), circle(0.25, restitution=0.3)
    board = [fixed(i % 60 * 1.5 - 45 + i // 60 % 2 * 0.75, 5 + i // 60 * 1.3, circle(0.2)) for i in range(1800)]
    balls = [body(i % 100 * 0.9 - 45 + random.uniform(0, 0.2), 46 + i // 100 * 0.7, ball) for i in range(2000)]
    return {"bodies": [bin_of(47, 50), *board, *balls]}


def gas():
    random, ball = Random(1), circle(0.3, restitution=1, friction=0)
    walls = [box(w, h, center=[x * side, y * side]) for w, h, x, y in ((41, 1, 0, 41), (1, 40, 41, 0)) for side in (-1, 1)]

    def molecule(x, y):
        return body(x, y, ball, velocity=[random.uniform(-8, 8), random.uniform(-8, 8)])

    molecules = [molecule(i % 50 * 1.5 - 37, i // 50 * 1.5 - 37) for i in range(2500)]
    return {"gravity": [0, 0], "bodies": [fixed(0, 0, *walls), *molecules]}


def sand():
    random = Random(1)
    grains = [body(i % 70 * 0.08 - 2.8 + random.uniform(0, 0.01), 0.5 + i // 70 * 0.08, circle(0.035)) for i in range(4000)]
    return {"bodies": [bin_of(3, 4), *grains]}


def stairs():
    random, things = Random(1), [box(0.25, 0.25), circle(0.25, restitution=0.3)]
    steps = fixed(0, 0, *(box(0.5, 0.25, center=[0.6 * step, -0.3 * step]) for step in range(600)))
    load = [body(1 + i // 4 * 0.7, 2 - i // 4 * 0.35 + i % 4 * 0.7, random.choice(things)) for i in range(1600)]
    return {"bodies": [steps, *load]}


def few():
    random, things = Random(1), [box(0.5, 0.5), circle(0.5, restitution=0.4), capsule(0.3, 0.3)]
    heap = [body(i % 6 * 1.3 - 4 + random.uniform(0, 0.3), 1 + i // 6 * 1.3, random.choice(things)) for i in range(30)]
    return {"bodies": [bin_of(8, 10), *heap]}


def welds():
    bodies, joints = [floor(300)], []
    for block in range(100):
        for i in range(16):
            here, x, y = len(bodies), 5 * block - 250 + i % 4 * 0.5, 3 + block % 3 + i // 4 * 0.5
            bodies.append(body(x, y, box(0.25, 0.25)))
            if i % 4:
                joints.append(hinge(here - 1, here, x - 0.25, y, type="weld"))
            if i // 4:
                joints.append(hinge(here - 4, here, x, y - 0.25, type="weld"))
    return {"bodies": bodies, "joints": joints}


def debris():
    random = Random(1)

    def shard(x, y):
        size = random.uniform(0.08, 0.4)
        shape = random.choice([box(size, size * random.uniform(0.3, 1)), polygon(random.randrange(3, 8), size)])
        velocity = [random.uniform(-12, 12), random.uniform(0, 15)]
        return body(x, y, shape, velocity=velocity, angular_velocity=random.uniform(-8, 8))

    return {"bodies": [bin_of(60, 30), *(shard(i % 100 - 50, 1 + i // 100) for i in range(2500))]}


def hills():
    def height(x):
        return 5 + 0.25 * (1000 - x) + 1.5 * math.sin(x / 4) + 0.15 * math.sin(2.1 * x)

    random, places = Random(9), [(10 + i // 3 * 1.1, 1.2 + i % 3 * 1.1) for i in range(2500)]
    rocks = [body(x, height(x) + y, polygon(random.randrange(5, 9), 0.45)) for x, y in places]
    return {"bodies": [landscape(height, 1000, 8), *rocks]}


def rough():
    random, shapes = Random(1), [circle(0.35), box(0.35, 0.3), capsule(0.2, 0.2)]
    ground = landscape(lambda x: 2 * math.sin(x / 7) + random.uniform(0, 0.35), 600, 4)
    return {"bodies": [ground, *(body(10 + i // 3 * 0.85, 4 + i % 3, random.choice(shapes)) for i in range(2000))]}


def road(x):
    return 0.6 * math.sin(x / 5) + 0.08 * math.sin(1.7 * x)


def carts():
    bodies, joints = [landscape(road, 1700, 2)], []
    for x in range(10, 1610, 8):
        chassis, y = len(bodies), road(x) + 0.85
        bodies.append(body(x, y + 0.55, box(1.4, 0.3)))
        for axle in (x - 1, x + 1):
            joints.append(hinge(chassis, len(bodies), axle, y, motor={"speed": -12, "max_force": 8}))
            bodies.append(body(axle, y, circle(0.4, friction=0.9)))
    return {"bodies": bodies, "joints": joints}


def trucks():
    """Each has wheels on swing arms that motors press down, and tows a trailer."""
    bodies, joints = [landscape(road, 1300, 2)], []

    def add(parent, part, x, y, **more):
        joints.append(hinge(parent, len(bodies), x, y, **more))
        bodies.append(part)
        return len(bodies) - 1

    for x in range(10, 1210, 12):
        chassis, y = len(bodies), road(x) + 1.1
        bodies.append(body(x, y + 0.75, box(1.4, 0.25)))
        for side in (-1, 1):
            suspension = {"motor": {"speed": -side, "max_force": 7}, "limits": [-0.3, 0.3]}
            arm = add(chassis, body(x + side * 0.9, y + 0.2, box(0.4, 0.08), angle=-side * 0.46), x + side * 0.5, y + 0.4, **suspension)
            add(arm, body(x + side * 1.3, y, circle(0.35, friction=0.9)), x + side * 1.3, y, motor={"speed": -12, "max_force": 3})
        trailer = add(chassis, body(x - 3.2, y + 0.6, box(1.2, 0.15)), x - 1.8, y + 0.6, limits=[-0.6, 0.6])
        add(trailer, body(x - 3.6, y, circle(0.35, friction=0.9)), x - 3.6, y)
    return {"bodies": bodies, "joints": joints}


def walkers():
    """Each has a trunk and four legs of two parts, on strong motors."""
    bodies, joints = [floor(500)], []
    for x in range(-400, 400, 8):
        trunk = len(bodies)
        bodies.append(body(x, 1.3, box(1, 0.2, density=2)))
        for leg, hip in enumerate((x - 0.8, x - 0.7, x + 0.7, x + 0.8)):
            thigh, limb = len(bodies), box(0.07, 0.3, category=2, mask=1)
            bodies += [body(hip, 0.95, limb), body(hip, 0.35, limb)]
            joints.append(hinge(trunk, thigh, hip, 1.25, motor={"speed": -2 - 0.3 * leg, "max_force": 30}))
            joints.append(hinge(thigh, thigh + 1, hip, 0.65, limits=[-0.8, 0.2], motor={"speed": 1, "max_force": 2}))
    return {"bodies": bodies, "joints": joints}


def mobiles():
    """Each is a tree of 15 bars that hang from each other."""
    bodies, joints = [fixed(0, 0)], []

    def hang(parent, x, y, half_length):
        joints.append(hinge(parent, len(bodies), x, y))
        bodies.append(body(x + 0.1 * half_length, y - 0.5, box(half_length, 0.05, mask=0)))
        bar = len(bodies) - 1
        for side in (-0.9, 1.1) if half_length > 0.5 else ():
            hang(bar, x + side * half_length, y - 0.5, half_length / 2)

    for mobile in range(60):
        hang(0, 20 * mobile, 0, 4)
    return {"bodies": bodies, "joints": joints}


def bridges(count=10, planks=30):
    random, bodies, joints = Random(1), [fixed(0, 0)], []
    for left in range(0, 50 * count, 50):
        sag = [(left + plank, -8 * plank * (planks - plank) / planks**2) for plank in range(planks + 1)]
        for (x, y), (next_x, next_y) in zip(sag, sag[1:]):
            joints.append(hinge(len(bodies) - 1 if x > left else 0, len(bodies), x, y))
            angle = math.atan2(next_y - y, next_x - x)
            bodies.append(body(x + 0.5, (y + next_y) / 2, box(0.5, 0.125, density=4), angle=angle))
        joints.append(hinge(len(bodies) - 1, 0, *sag[-1]))
        for crate in range(20):
            place = (left + random.uniform(4, planks - 4), 2 + 1.5 * crate)
            bodies.append(body(*place, box(0.4, 0.4, density=random.uniform(1, 6)), angle=random.uniform(0, 1)))
    return {"bodies": bodies, "joints": joints}


def ropes(count=50, links=20):
    bodies, joints = [fixed(0, 0)], []
    for rope in range(count):
        for link in range(links):
            x = 25 * rope + 0.5 * link
            joints.append(hinge(len(bodies) - 1 if link else 0, len(bodies), x, 0))
            bodies.append(body(x + 0.25, 0, box(0.25, 0.06)))
    return {"bodies": bodies, "joints": joints}


def tangle():
    """Pairs of ropes, which swing into each other."""
    bodies, joints = [fixed(0, 0)], []
    for rope in range(40):
        way = (-1) ** (rope + 1)
        for link in range(20):
            x = 30 * (rope // 2) + way * (0.5 + 0.5 * link)
            joints.append(hinge(len(bodies) - 1 if link else 0, len(bodies), x, 0.3 * way))
            bodies.append(body(x + 0.25 * way, 0.3 * way, capsule(0.2, 0.08)))
    return {"bodies": bodies, "joints": joints}


def bar(start, end, **more):
    (x, y), (to_x, to_y) = start, end
    shape = box(math.dist(start, end) / 2, 0.04, category=2, mask=1, **more)
    return body((x + to_x) / 2, (y + to_y) / 2, shape, angle=math.atan2(to_y - y, to_x - x))


def striders():
    """Each walks on four legs, which are closed loops: a crank with a motor, a rocker, and the leg that joins them."""
    bodies, joints = [floor(300)], []
    for x in range(-240, 240, 8):
        trunk = len(bodies)
        bodies.append(body(x, 1.6, box(1.6, 0.1, mask=0)))
        for hip, way in [(x - 1.3, 1), (x - 1.2, -1), (x + 0.9, -1), (x + 1, 1)]:
            # Hoecken's proportions, with which a foot goes straight for half a turn.
            axle, pivot, pin = (hip, 1.5), (hip + 0.4, 1.5), (hip + 0.2 * way, 1.5)
            half = (pivot[0] - pin[0]) / 2
            knee = (pin[0] + half, 1.5 - math.sqrt(0.5**2 - half**2))
            foot, crank = (2 * knee[0] - pin[0], 2 * knee[1] - pin[1]), len(bodies)
            bodies += [bar(axle, pin, density=4), bar(pin, foot), bar(pivot, knee)]
            joints.append(hinge(trunk, crank, *axle, motor={"speed": 3, "max_force": 10}))
            joints += [hinge(crank, crank + 1, *pin), hinge(crank + 1, crank + 2, *knee), hinge(crank + 2, trunk, *pivot)]
    return {"bodies": bodies, "joints": joints}


def fourbars():
    """Each is a crank with a motor, a coupler and a rocker, on the ground."""
    bodies, joints = [fixed(0, 0)], []
    for machine in range(200):
        corners, crank = [(4 * machine + x, y) for x, y in [(0, 0), (0, 0.5), (1.8, 1.2), (2, 0)]], len(bodies)
        bodies += [bar(start, end) for start, end in zip(corners, corners[1:])]
        joints.append(hinge(0, crank, *corners[0], motor={"speed": 2 + machine % 7, "max_force": 20}))
        joints += [hinge(crank + i, crank + i + 1 if i < 2 else 0, *corners[i + 1]) for i in range(3)]
    return {"bodies": bodies, "joints": joints}


def pendulum():
    return ropes(count=1, links=2)


def tiny():
    def joint(link):
        motor = {"speed": 2 * (-1) ** (link // 2), "max_force": 0.4}
        return hinge(link, link + 1, 0.5 * link - 0.25, 0.5, limits=[-0.7, 0.7], motor=motor)

    links = [body(0.5 * link, 0.5, capsule(0.2, 0.08)) for link in range(12)]
    return {"bodies": [floor(300), *links], "joints": [joint(link) for link in range(1, 12)]}


def three():
    return {"bodies": [floor(30), body(0, 0.5, box(0.5, 0.5)), body(0.1, 1.5, box(0.5, 0.5)), body(3, 0.5, circle(0.5))]}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    loose = (cargo, dense, compound, crowd, pegs, gas, sand, stairs, debris, hills, rough, few, three)
    jointed = (carts, trucks, walkers, striders, fourbars, welds, mobiles, bridges, ropes, tangle, tiny, pendulum)
    for build in loose + jointed:
        (folder / f"{build.__name__}.json").write_text(json.dumps({"version": 1, "sleep": False, **build()}))
