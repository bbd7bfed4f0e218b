//! The built-in scenes.

use talux_scenes::{BodyKind, BuiltIn, Scene};

fn moving(scene: &Scene) -> impl Iterator<Item = [f64; 2]> {
    scene.bodies.iter().filter(|body| body.kind == BodyKind::Dynamic).map(|body| body.position)
}

#[test]
fn every_scene_survives_export() {
    for built_in in BuiltIn::all() {
        let scene = built_in.scaled(300).unwrap_or_else(|_| built_in.scene());
        assert!(scene.to_json().parse() == Ok(scene), "{}", built_in.name);
    }
}

#[test]
fn a_scaled_scene_has_about_the_bodies_asked_for() {
    for built_in in BuiltIn::all().iter().filter(|built_in| built_in.is_scalable()) {
        let scene = built_in.scaled(8000).unwrap();
        let particles = || scene.build(talux::World::builder()).unwrap().0.particle_ids().len();
        let bodies = if scene.particles.is_empty() { scene.bodies.len() } else { particles() };
        assert!(bodies.abs_diff(8000) < 200, "{} has {bodies}", built_in.name);
        assert!(!built_in.scaled(1).unwrap().bodies.is_empty());
        assert!(built_in.scaled(0).is_err() && built_in.scaled(BuiltIn::MAX_BODIES + 1).is_err());
    }
}

#[test]
fn a_larger_stack_is_wider_and_no_taller() {
    let stack = BuiltIn::named("stack").unwrap();
    let (usual, large) = (stack.scene(), stack.scaled(50_000).unwrap());
    let least = |scene, axis: usize| moving(scene).map(|position| position[axis]).fold(f64::MAX, f64::min);
    let top = |scene| moving(scene).map(|position| position[1]).fold(f64::MIN, f64::max);
    assert_eq!((moving(&usual).count(), moving(&large).count()), (5000, 50_000));
    assert_eq!((least(&large, 0), top(&large)), (10.0 * least(&usual, 0), top(&usual)));
}

#[test]
fn a_misspelt_name_is_answered_with_the_nearest() {
    assert!(BuiltIn::named("joint_grid").unwrap_err().cause().ends_with("did you mean \"joint-grid\"?"));
    assert_eq!(BuiltIn::named("Stack").unwrap().name, "stack");
}
