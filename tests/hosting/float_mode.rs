//! No result depends on the way in which the host's thread rounds.
#![allow(unsafe_code)]

use std::arch::asm;
use std::hint::black_box;

/// Calls `work` on a thread that flushes denormals and rounds in a `direction` from 1 to 3: up, down or towards zero.
fn in_mode(direction: u32, work: fn(&mut Vec<String>)) -> Vec<String> {
    let host = move || {
        // SAFETY: this stands for foreign code. The thread does no arithmetic of its own afterwards, but for the probe.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!("ldmxcsr [{}]", in(reg) &(0x9fc0 | direction << 13));
            #[cfg(target_arch = "aarch64")]
            asm!("msr fpcr, {}", in(reg) u64::from(0x0100_0000 | direction << 22));
        }
        let mut results = Vec::new();
        work(&mut results);
        assert_eq!(black_box(black_box(f32::MIN_POSITIVE) / 2.0).to_bits(), 0, "the host's mode is restored");
        results
    };
    std::thread::spawn(host).join().unwrap()
}

fn assert_same_in_every_mode(work: fn(&mut Vec<String>)) {
    let mut expected = Vec::new();
    work(&mut expected);
    for direction in 1..=3 {
        let found = in_mode(direction, work);
        let mut changed: Vec<_> =
            found.iter().zip(&expected).filter(|(a, b)| a != b).map(|(a, _)| a.lines().next()).collect();
        changed.dedup();
        assert!(changed.is_empty() && found.len() == expected.len(), "{changed:#?}");
    }
}

/// Notes the text of each expression, and every digit of its value.
macro_rules! note {
    ($results:ident: $($value:expr),+ $(,)?) => {{ $($results.push(format!("{}\n{:?}", stringify!($value), black_box($value)));)+ }};
}

/// Notes what both dimensions report of a world, after a few frames.
macro_rules! note_world {
    ($results:ident: $world:ident, $point:ident, $ray:ident, $probe:ident, $pose:ident) => {
        let (mut clock, filter, mut found) = (FixedStep::new(0.017, 4).unwrap(), QueryFilter::default(), Vec::new());
        (0..12).for_each(|_| note!($results: clock.advance(&mut $world, black_box(0.043)), clock.fraction()));
        let checkpoint = $world.checkpoint().unwrap();
        $world.restore(&checkpoint).unwrap();
        let ids: Vec<_> = $world.bodies().map(|body| body.id()).collect();
        let mut poses = vec![Pose::default(); ids.len()];
        $world.read_poses(&ids, &mut poses).unwrap();
        note!($results: $world.hash(), &poses, $world.body_columns().poses().collect::<Vec<_>>());
        note!($results: $world.cast_ray($ray, filter), $world.cast_shape(&$probe, $pose, $ray.translation, filter));
        note!($results: $world.overlap_shape(&$probe, $pose, filter, &mut found), &found);
        for body in $world.bodies() {
            note!($results: body.pose(), body.position(), body.velocity_at($point), body.mass_data(), clock.pose(body));
        }
        for shape in $world.shapes() {
            note!($results: shape.bounds(), shape.closest_point($point), shape.distance(&$probe, $pose));
        }
        assert!($world.contacts().count() > 0);
        for contact in $world.contacts() {
            note!($results: contact.normal(), contact.points().collect::<Vec<_>>(), contact.force());
            note!($results: contact.normal_impulse(), contact.friction_impulse());
        }
        for joint in $world.joints() {
            note!($results: joint.anchors(), joint.axis(), joint.angle(), joint.translation(), joint.length());
            note!($results: joint.reaction_torque(), joint.motor_force());
        }
        $world.characters().for_each(|character| note!($results: character.position(), character.ground()));
    };
}

#[test]
fn two_dimensions_give_the_same_bits_in_every_mode() {
    assert_same_in_every_mode(|results| {
        use talux::*;

        let corners = black_box([[0.1, 0.03], [0.93, 0.17], [1.1, 0.77], [0.51, 0.4], [0.23, 0.91]]);
        let (turn, point, unit) = (Rotation::from_angle(black_box(0.7)), black_box([0.37, 1.9]), black_box(37.3));
        let (probe, pose) = (Geometry::polygon(corners).unwrap(), Pose::new([0.3, 3.1], turn));
        let ray = Ray::between(point, [0.11, -7.3]);
        note!(results: turn, turn.angle(), probe, probe.rotated(turn), probe.translated(corners[1]), ray);
        note!(results: Geometry::capsule(corners[0], corners[1], 0.3).unwrap().rounded(0.07), split_concave(corners));
        note!(results: ShapeDef::new(probe).one_way(corners[2]), Settings::for_length_unit(unit));
        note!(results: CharacterSettings::for_length_unit(unit), ParticleSettings::for_length_unit(unit));

        let mut world = World::builder().length_unit(black_box(1.1)).build().unwrap();
        world.create_shape(world.ground(), Geometry::rectangle(9.0, 0.1).unwrap().rotated(0.03).unwrap()).unwrap();
        let [a, b] = [[0.1, 0.4], [1.7, 0.9]].map(|position| {
            let body = world.create_body(BodyDef::dynamic().position(position).rotation(turn)).unwrap();
            world.create_shape(body, probe).map(|_| body).unwrap()
        });
        world.create_joint(JointDef::wheel(a, b, [0.9, 1.3], [0.3, 0.7])).unwrap();
        world.create_character(CharacterDef::new([-3.1, 1.1])).unwrap();
        world.create_particle([5.1, 0.9], ParticleDef::water().lifetime(7.3)).unwrap();
        note_world!(results: world, point, ray, probe, pose);
        world.particles().for_each(|particle| note!(results: particle.mass(), particle.lifetime()));

        struct Sketch<'a>(&'a mut Vec<String>);
        impl Draw for Sketch<'_> {
            fn shape(&mut self, shape: &DrawnShape) {
                self.0.push(format!("drawn\n{:?}", shape.vertices().collect::<Vec<_>>()));
            }
        }
        world.draw(DrawLayers::default(), &mut Sketch(results));
    });
}

#[test]
fn three_dimensions_give_the_same_bits_in_every_mode() {
    assert_same_in_every_mode(|results| {
        use talux::d3::*;

        let corners = black_box([[0.1, 0.03, 0.2], [0.93, 0.17, 0.1], [0.3, 0.77, 0.3], [0.41, 0.2, 0.97]]);
        let (turn, point) = (Rotation::from_axis_angle(corners[1], black_box(0.7)), black_box([0.37, 1.9, 0.3]));
        let (probe, pose) = (Geometry::hull(corners).unwrap(), Pose::new([0.3, 3.1, 0.1], turn));
        let ray = Ray::between(point, [0.11, -7.3, 0.7]);
        note!(results: turn, turn.to_scaled_axis(), Rotation::from([0.3, 0.1, 0.7, 0.9]).normalized(), ray);
        note!(results: Rotation::between(Vec3::Y, black_box([0.6, 0.48, 0.64]).into()));
        note!(results: CharacterSettings::for_length_unit(black_box(37.3)));

        let mut world = World::builder().length_unit(black_box(1.1)).build().unwrap();
        let field = Geometry::height_field([2, 2], [19.3, 17.7], [-0.1, 0.03, -0.17, 0.01], []).unwrap();
        world.create_shape(world.ground(), field.translated([-3.3, 0.0, -3.1]).unwrap()).unwrap();
        let [p, q, ..] = corners;
        let solids =
            [Ok(probe.clone()), Geometry::cylinder(p, q, 0.3), Geometry::cone(p, q, 0.3), Geometry::capsule(p, q, 0.3)];
        let mut bodies = Vec::new();
        for (solid, x) in solids.into_iter().zip([0.1, 1.3, 2.7, 3.9]) {
            let solid = solid.unwrap().rotated(turn).unwrap().rounded(0.03).unwrap();
            note!(results: solid.center(), solid.rotation(), solid.bounds(pose), solid.mass(1.3));
            let body = world.create_body(BodyDef::dynamic().position([x, 0.4, 0.1])).unwrap();
            world.create_shape(body, solid).unwrap();
            bodies.push(body);
        }
        world.create_joint(JointDef::revolute(bodies[0], bodies[1], [0.9, 1.3, 0.3], q)).unwrap();
        world.create_joint(JointDef::motor_joint(bodies[2], bodies[3], [3.3, 0.7, 0.3])).unwrap();
        world.create_character(CharacterDef::new([-2.1, 1.1, 0.3])).unwrap();
        note_world!(results: world, point, ray, probe, pose);
        note!(results: world.closest_point(point, 9.0, QueryFilter::default()));
        for joint in world.joints() {
            note!(results: joint.frames(), joint.swing(), joint.steering_angle(), joint.target_rotation());
        }
    });
}
