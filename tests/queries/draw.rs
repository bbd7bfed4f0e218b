//! What a debug renderer is shown.

use talux::{Aabb, BodyDef, BodyState, Draw, DrawLayers, DrawnContact, DrawnJoint, DrawnShape};
use talux::{Geometry, JointDef, Position, Vec2, World};

#[derive(Default)]
struct Recorder {
    shapes: Vec<DrawnShape>,
    bounds: Vec<Aabb>,
    joints: Vec<DrawnJoint>,
    contacts: Vec<DrawnContact>,
}

impl Draw for Recorder {
    fn shape(&mut self, shape: &DrawnShape) {
        self.shapes.push(*shape);
    }

    fn bounds(&mut self, bounds: Aabb) {
        self.bounds.push(bounds);
    }

    fn joint(&mut self, joint: &DrawnJoint) {
        self.joints.push(*joint);
    }

    fn contact(&mut self, contact: &DrawnContact) {
        self.contacts.push(*contact);
    }
}

fn drawn(world: &World, layers: DrawLayers) -> Recorder {
    let mut recorder = Recorder::default();
    world.draw(layers, &mut recorder);
    recorder
}

#[test]
fn a_shape_is_shown_in_the_world_with_its_bodys_state() -> talux::Result<()> {
    let mut world = World::new();
    let cases = [
        (BodyDef::fixed(), BodyState::Static),
        (BodyDef::kinematic(), BodyState::Kinematic),
        (BodyDef::dynamic(), BodyState::Awake),
        (BodyDef::dynamic().asleep(true), BodyState::Asleep),
        (BodyDef::dynamic().enabled(false), BodyState::Disabled),
    ];
    for (x, (def, state)) in (0..).step_by(10).map(f64::from).zip(cases) {
        let body = world.create_body(def.position([x, 5e6]).rotation(std::f32::consts::FRAC_PI_2))?;
        let id = world.create_shape(body, Geometry::circle(0.5)?.translated([2.0, 0.0])?)?;
        let picture = drawn(&world, DrawLayers::default());
        let shape = picture.shapes.iter().find(|shape| shape.id == id).unwrap();
        assert_eq!((shape.body, shape.state), (body, state));
        assert!((shape.vertices().next().unwrap() - Position::new(x, 5e6 + 2.0)).length() < 1e-5);
        assert!(picture.bounds.is_empty());
    }
    Ok(())
}

#[test]
fn the_contacts_under_resting_bodies_are_on_the_floor_and_carry_their_weight() -> talux::Result<()> {
    let mut world = World::new();
    world.create_shape(world.ground(), Geometry::rectangle(10.0, 1.0)?.translated([0.0, -1.0])?)?;
    for (x, geometry) in [(0.0, Geometry::rectangle(0.5, 0.5)?), (3.0, Geometry::circle(0.5)?)] {
        let body = world.create_body(BodyDef::dynamic().position([x, 0.5]))?;
        world.create_shape(body, geometry)?;
    }
    (0..20).try_for_each(|_| world.step(1.0 / 60.0, 4))?;

    let mut picture = drawn(&world, DrawLayers::default().shapes(false).bounds(true).contacts(true));
    assert_eq!((picture.shapes.len(), picture.bounds.len(), picture.contacts.len()), (0, 3, 3));
    picture.contacts.sort_by(|a, b| a.point.x.total_cmp(&b.point.x));
    for (contact, (x, weight)) in picture.contacts.iter().zip([(-0.5, 5.0), (0.5, 5.0), (3.0, 7.854)]) {
        assert!((contact.point - Position::new(x, 0.0)).length() < 0.01, "{contact:?}");
        assert!((contact.normal - Vec2::new(0.0, 1.0)).length() < 1e-3, "{contact:?}");
        assert!((contact.force - weight).abs() < 0.05 && contact.color.is_some(), "{contact:?}");
    }
    Ok(())
}

#[test]
fn a_joint_is_shown_where_it_acts() -> talux::Result<()> {
    let mut world = World::new();
    let [left, right, high_left, high_right] = [[5.0, 1.0], [8.0, 1.0], [5.0, 9.0], [8.0, 9.0]].map(Position::from);
    let a = world.create_body(BodyDef::dynamic().position(left))?;
    let b = world.create_body(BodyDef::dynamic().position(right))?;
    world.create_joint(JointDef::revolute(world.ground(), a, high_left))?;
    world.create_joint(JointDef::pulley(a, b, [left, right], [high_left, high_right], 1.0))?;
    world.create_joint(JointDef::ratchet(world.ground(), b, 0.0))?;

    let [hinge, pulley, ratchet] = drawn(&world, DrawLayers::default().joints(true)).joints[..] else { panic!() };
    assert_eq!((hinge.anchors, hinge.centers, hinge.wheels), ([high_left; 2], [high_left, left], None));
    assert_eq!((pulley.anchors, pulley.wheels), ([left, right], Some([high_left, high_right])));
    assert_eq!(ratchet.anchors, [right; 2]);
    // The pulley shares a body with each of the others.
    assert!([hinge, pulley, ratchet].iter().all(|joint| joint.color.is_some()));
    assert!(pulley.color != hinge.color && pulley.color != ratchet.color);
    Ok(())
}
