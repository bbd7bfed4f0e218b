//! Every kind of parallel stage, in a world that is just large enough to share them. It is small enough for Miri, which
//! `.ci/miri` runs it under to look for races and bad borrows.

use talux::{Backend, BodyDef, Geometry, JointDef, ParticleDef, Pose, ShapeDef, WaterDef, World};

/// Enough for the passes over bodies, and a colour of contacts, to be two claims.
const DISCS: u32 = 272;

fn workshop(workers: usize) -> talux::Result<World> {
    let mut world = World::builder().backend(Backend::Scalar).workers(workers).build()?;
    world.create_shape(world.ground(), Geometry::segment([-20.0, 0.0], [600.0, 0.0])?)?;
    let mut add = |body: BodyDef, shape: ShapeDef| {
        let id = world.create_body(body)?;
        world.create_shape(id, shape).map(|_| id)
    };
    let (disc, at) = (ShapeDef::from(Geometry::circle(0.5)?), |x: f64, y: f64| BodyDef::dynamic().position([x, y]));
    let discs = (0..DISCS).map(|index| add(at(2.0 * f64::from(index), 0.5), disc)).collect::<Result<Vec<_>, _>>()?;
    add(at(0.0, 3.0).velocity([0.0, -200.0]).bullet(true), disc.restitution(0.9))?;
    for pair in discs[2..10].chunks(2) {
        let anchor = world.body(pair[0])?.position();
        world.create_joint(JointDef::weld(pair[0], pair[1], anchor))?;
    }
    world.create_water(WaterDef::new(talux::Aabb::new([100.0, 0.0], [240.0, 0.4])))?;
    world.fill_particles(Geometry::rectangle(0.6, 0.6)?, Pose::new([21.0, 0.65], 0.0), ParticleDef::default())?;
    Ok(world)
}

#[test]
fn two_workers_share_every_stage_and_get_the_bits_of_one() {
    let [one, two] = [1, 2].map(|workers| {
        let mut world = workshop(workers).unwrap();
        (0..2).for_each(|_| world.step(1.0 / 240.0, 1).unwrap());
        let counters = world.counters();
        assert!(
            counters.contacts >= DISCS as usize && counters.refined_bodies >= 8 && counters.particles >= 128,
            "{counters:?}"
        );
        world.hash()
    });
    assert_eq!(one, two);
}
