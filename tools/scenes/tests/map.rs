//! Maps, and things added to a world one at a time.

use talux::World;
use talux_scenes::{Body, Joint, Map, Scene};

const BALL: &str = r#"{"position": [0, 4], "shapes": [{"type": "circle", "radius": 0.5}]}"#;

fn refusal(text: &str) -> String {
    Map::from_bytes(text.as_bytes()).and_then(|map| map.build(&World::builder())).expect_err(text).to_string()
}

#[test]
fn each_layer_is_the_scene_that_it_would_be_alone() {
    let layers = [format!(r#"{{"bodies": [{BALL}]}}"#), r#"{"gravity": [1, 2], "bodies": []}"#.to_owned()];
    let map = Map::from_bytes(format!(r#"{{"Version": 1, "LAYERS": [{},],}}"#, layers.join(",")).as_bytes()).unwrap();
    assert_eq!(map.layers, layers.clone().map(|layer| layer.parse::<Scene>().unwrap()));
    assert_eq!(Map::from_bytes(layers[0].as_bytes()).unwrap().layers, map.layers[..1]);
}

#[test]
fn a_bad_map_is_refused_with_the_cause() {
    let too_many = format!(r#"{{"layers": [{}]}}"#, r#"{"bodies": []},"#.repeat(Map::MAX_LAYERS + 1));
    for (text, cause) in [
        (r#"{"version": 2, "layers": []}"#, "version: expected 1"),
        (r#"{"layer": []}"#, "did you mean \"layers\"?"),
        (r#"{"layers": []}"#, "layers: there are 0"),
        (&too_many, "layers: there are 17"),
        (r#"{"layers": [{"bodies": []}, {"dt": 0, "bodies": []}]}"#, "layers[1].dt"),
        (
            r#"{"layers": [{"bodies": [], "joints": [{"type": "weld", "a": 0, "b": 1, "anchor": [0, 0]}]}]}"#,
            "no body 0",
        ),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn a_refused_body_or_joint_leaves_the_world_as_it_was() {
    let mut world = World::new();
    let ball = BALL.parse::<Body>().unwrap().add_to(&mut world).unwrap();
    let (bodies, hash) = ([world.ground(), ball], world.hash());

    let body: Body = r#"{"shapes": [{"radius": 1}, {"radius": -1}]}"#.parse().unwrap();
    assert_eq!(body.add_to(&mut world).unwrap_err().path(), "shapes[1].radius");
    let mut joint: Joint = r#"{"type": "weld", "a": 0, "b": 0, "anchor": [0, 4], "break_force": -1}"#.parse().unwrap();
    assert_eq!(joint.add_to(&mut world, bodies).unwrap_err().path(), "break_force");
    assert_eq!(world.hash(), hash);

    joint.break_force = None;
    let id = joint.add_to(&mut world, bodies).unwrap();
    assert_eq!(world.joint(id).unwrap().bodies(), bodies);
}
