use talux::{BodyDef, Geometry, JointDef, Motor, Part, ShapeDef, World};

/// A ball on the ground, and a hinged body.
fn sample(ball: BodyDef, shape: impl Fn(ShapeDef) -> ShapeDef, joint: impl Fn(JointDef) -> JointDef) -> World {
    let mut world = World::new();
    world.create_shape(world.ground(), Geometry::segment([-5.0, 0.0], [5.0, 0.0]).unwrap()).unwrap();
    let [hinged, ball] = [BodyDef::dynamic(), ball.position([0.0, 0.5])].map(|def| world.create_body(def).unwrap());
    world.create_shape(ball, shape(Geometry::circle(0.5).unwrap().into())).unwrap();
    world.create_joint(joint(JointDef::revolute(world.ground(), hinged, [0.0, 0.0]))).unwrap();
    world
}

fn plain() -> World {
    sample(BodyDef::dynamic(), |shape| shape, |joint| joint)
}

fn parts_that_differ(one: &World, other: &World) -> Vec<Part> {
    Part::ALL.iter().copied().filter(|&part| one.hash_of(part) != other.hash_of(part)).collect()
}

#[test]
fn a_change_shows_in_the_hash_of_its_part_and_is_named_by_a_diff() {
    let mut heavier = plain();
    let mut settings = heavier.settings();
    settings.push_speed = 2.0;
    heavier.set_settings(settings).unwrap();
    let spinning = sample(BodyDef::dynamic().velocity([0.0, 1e-30]), |shape| shape, |joint| joint);
    let rougher = sample(BodyDef::dynamic(), |shape| shape.friction(0.75), |joint| joint);
    let driven = sample(BodyDef::dynamic(), |shape| shape, |joint| joint.motor(Motor::new(1.0, 1.0)));
    let cases = [
        (spinning, Part::Bodies, "the body in slot 2: velocity.y is 0.0 in the first and 1e-30 in the second"),
        (rougher, Part::Shapes, "the shape in slot 1: shape.material.friction is 0.6 in the first and 0.75 in"),
        (driven, Part::Joints, "the joint in slot 0: joint."),
        (heavier, Part::World, "the world: settings.push_speed is 3.0 in the first and 2.0 in the second"),
    ];
    for (changed, part, text) in cases {
        assert_eq!(parts_that_differ(&plain(), &changed), [part]);
        assert_ne!(plain().hash(), changed.hash());
        let [difference] = &plain().diff(&changed)[..] else { panic!("{:?}", plain().diff(&changed)) };
        assert!(difference.part == part && difference.to_string().starts_with(text), "{difference}");
    }
}

#[test]
fn a_diff_names_the_first_body_first_and_what_only_one_world_has() {
    let (mut stepped, mut more) = (plain(), plain());
    stepped.step(1.0 / 60.0, 4).unwrap();
    let differences = stepped.diff(&plain());
    let contact = differences.iter().find(|difference| difference.part == Part::Contacts).unwrap();
    assert_eq!((differences[0].part, differences[0].slot), (Part::Bodies, Some(1)));
    assert_eq!((&*contact.field, &*contact.values[0], &*contact.values[1]), ("exists", "true", "false"));

    more.create_body(BodyDef::fixed()).unwrap();
    assert_eq!(
        plain().diff(&more)[0].to_string(),
        "the body in slot 3: exists is false in the first and true in the second"
    );
}

#[test]
fn user_data_is_saved_but_not_hashed() {
    let marked = sample(BodyDef::dynamic().user_data(1), |shape| shape.user_data(2), |joint| joint.user_data(3));
    assert_eq!(marked.hash(), plain().hash());
    assert_eq!(marked.diff(&plain()).len(), 3);
}
