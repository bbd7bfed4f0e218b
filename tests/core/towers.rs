//! Towers of any build stand if their weight is over their foot, and topple if it is not.

use talux::{BodyDef, BodyId, World};

use crate::rig::*;

/// The middle and the width of each body of a layer.
type Layer = &'static [[f32; 2]];
/// Layers that take turns.
type Bond = [Layer; 2];

const SINGLE: Bond = [&[[0.0, 1.0]]; 2];
const LINTELS: Bond = [&[[-0.52, 1.0], [0.52, 1.0]], &[[0.0, 2.04]]];
const BRICKS: Bond = [&[[-0.52, 1.0], [0.52, 1.0]], &[[-0.79, 0.5], [0.0, 1.0], [0.79, 0.5]]];
const POSTS: Bond = [&[[-1.0, 0.5], [1.0, 0.5]], &[[0.0, 3.0]]];

#[derive(Clone, Copy, Debug)]
struct Tower {
    bond: Bond,
    layers: u16,
    /// The unit of the bond's widths, and the height of a layer.
    size: [f32; 2],
    /// Under each layer, as a share of its height.
    gap: f32,
    density: f32,
}

impl Tower {
    fn of(bond: Bond, layers: u16, size: [f32; 2], gap: f32) -> Self {
        Self { bond, layers, size, gap, density: 1.0 }
    }

    /// Its bodies from the lowest up, which never sleep, and are each up to a hundredth of the unit off their places.
    fn build(&self, world: &mut World) -> Vec<BodyId> {
        let ([unit, height], mut bodies) = (self.size, Vec::new());
        for layer in 0..self.layers {
            for &[middle, width] in self.bond[usize::from(layer % 2)] {
                let off = 0.002 * (bodies.len() * bodies.len() * 7 % 11) as f32 - 0.01;
                let y = height * ((1.0 + self.gap) * f32::from(layer + 1) - 0.5);
                let def = at((unit * (middle + off)).into(), y.into()).can_sleep(false);
                bodies.push(add(world, def, slab(0.5 * unit * width, 0.5 * height).density(self.density)));
            }
        }
        bodies
    }

    /// Whether it stands after so many steps, with its top no farther than `lean` units to the side.
    fn stands(&self, mut world: World, steps: u32, lean: f32) -> bool {
        let top = *self.build(&mut world).last().unwrap();
        let start = world.body(top).unwrap().position();
        run(&mut world, steps);
        let (end, [unit, height]) = (world.body(top).unwrap().position(), self.size);
        (end.x - start.x).abs() < (lean * unit).into() && end.y > (0.85 * height * f32::from(self.layers)).into()
    }
}

fn level() -> World {
    floored(World::new(), 0.6)
}

#[test]
fn a_column_of_flat_slabs_comes_to_rest() {
    for (layers, size) in [(10, [2.0, 0.5]), (15, [2.0, 0.2]), (30, [4.0, 1.0]), (50, [2.0, 0.5])] {
        let mut world = level();
        let slabs = Tower::of(SINGLE, layers, size, 0.0).build(&mut world);
        run(&mut world, 600);
        for _ in 0..60 {
            run(&mut world, 1);
            assert!(slabs.iter().all(|&it| world.body(it).unwrap().velocity().length() < 0.03), "{layers} of {size:?}");
        }
    }
}

#[test]
fn a_column_whose_bodies_drop_on_to_each_other_stands() {
    for size in [[1.0, 1.0], [2.0, 0.5], [0.5, 1.0], [0.2, 0.2]] {
        for (layers, gap, density) in [(25, 0.2, 500.0), (60, 0.2, 1.0), (75, 0.02, 0.01)] {
            let tower = Tower { density, ..Tower::of(SINGLE, layers, size, gap) };
            assert!(tower.stands(level(), 900, 0.3), "{tower:?}");
        }
    }
}

#[test]
fn a_tower_of_several_bodies_in_each_layer_stands() {
    for bond in [LINTELS, BRICKS, POSTS] {
        for (layers, height, gap) in [(30, 1.0, 0.05), (50, 0.5, 0.02), (70, 1.0, 0.0)] {
            let tower = Tower::of(bond, layers, [1.0, height], gap);
            assert!(tower.stands(level(), 900, 0.5), "{tower:?}");
        }
    }
}

#[test]
fn a_tower_stands_on_a_slope_only_while_its_weight_is_over_its_foot() {
    for (bond, width, layers) in [(SINGLE, 1.0, 15), (SINGLE, 1.0, 40), (LINTELS, 2.04, 40)] {
        let (tower, steepest) = (Tower::of(bond, layers, [1.0; 2], 0.01), width / f32::from(layers));
        // The slope comes all at once, so the tower sways twice as far as it would lean.
        for share in [0.35, 1.1] {
            let world = floored(under_gravity(10.0 * share * steepest, -10.0), 0.6);
            assert_eq!(tower.stands(world, 1200, 1.0), share < 1.0, "{tower:?} at {share}");
        }
    }
}

#[test]
fn an_impulse_gives_a_tower_no_more_momentum_than_it_has() {
    for gap in [0.0, 0.01] {
        let mut world = floored(World::new(), 0.0);
        let boxes = Tower::of(SINGLE, 60, [1.0; 2], gap).build(&mut world);
        run(&mut world, 300);
        let momenta = |world: &World| {
            let of = |body| {
                let body = world.body(body).unwrap();
                let (speed, height) = (body.velocity().x, body.position().y as f32);
                [speed, body.angular_velocity() / 6.0 - speed * height]
            };
            boxes.iter().copied().map(of).fold([0.0; 2], |sum, one| [sum[0] + one[0], sum[1] + one[1]])
        };
        let before = momenta(&world);
        let mut body = world.body_mut(boxes[20]).unwrap();
        body.apply_impulse([0.2, 0.0]).unwrap().apply_angular_impulse(0.05).unwrap();
        run(&mut world, 10);
        // A column that has ballast shows less.
        let after = momenta(&world);
        assert!(after[0] - before[0] < 0.21 && (after[1] - before[1]).abs() < 5.0, "{before:?} {after:?}");
    }
}

#[test]
fn a_snapshot_of_a_tower_that_is_landing_goes_on_as_the_world_does() {
    let mut world = level();
    let bodies = Tower::of(BRICKS, 40, [1.0; 2], 0.05).build(&mut world);
    for round in 0..12 {
        if round == 8 {
            // Their slots are taken again.
            bodies[20..24].iter().for_each(|&body| world.destroy_body(body).unwrap());
            add(&mut world, at(5.0, 0.5), square());
        }
        let mut copy = World::builder().workers(2).build().unwrap();
        copy.load(&world.snapshot()).unwrap();
        [&mut world, &mut copy].into_iter().for_each(|world| run(world, 15));
        assert_eq!(world.hash(), copy.hash());
    }
}

#[test]
fn a_tower_that_is_saved_while_it_sleeps_wakes_as_the_original_does() {
    let mut world = level();
    let bodies = Tower::of(BRICKS, 30, [1.0; 2], 0.0).build(&mut world);
    run(&mut world, 60);
    bodies.iter().for_each(|&body| _ = world.body_mut(body).unwrap().set_can_sleep(true).unwrap());
    world.body_mut(bodies[0]).unwrap().sleep().unwrap();
    // These steps find no steadied body awake.
    run(&mut world, 10);
    assert_eq!(world.counters().awake_bodies, 0);
    let mut copy = World::new();
    copy.load(&world.snapshot()).unwrap();
    for world in [&mut world, &mut copy] {
        world.body_mut(bodies[0]).unwrap().wake().unwrap();
        run(world, 30);
    }
    assert_eq!(world.hash(), copy.hash());
}

#[test]
fn a_sensor_that_flies_through_a_tower_changes_nothing_in_it() {
    let poses = |height: f64| {
        let mut world = level();
        let bodies = Tower::of(SINGLE, 40, [1.0; 2], 0.02).build(&mut world);
        let flight = BodyDef::kinematic().position([-10.0, height]).velocity([5.0, 0.0]);
        add(&mut world, flight, disc(2.0).sensor(true));
        run(&mut world, 150);
        Vec::from_iter(bodies.iter().map(|&body| world.body(body).unwrap().pose()))
    };
    assert_eq!(poses(5.0), poses(100.0));
}
