//! Definitions through `serde`.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_str, from_value, to_string, to_value};
use talux::BodyId;

const A: BodyId = BodyId::from_bits(1 << 32 | 1);
const B: BodyId = BodyId::from_bits(3 << 32 | 2);

/// Checks that it comes back the same, from text and from its fields in order without their names.
#[track_caller]
fn assert_returns<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let text = to_string(&value).unwrap();
    assert_eq!(from_str::<T>(&text).unwrap(), value);
    let Value::Object(fields) = to_value(&value).unwrap() else { return };
    let mut fields: Vec<_> = fields.into_iter().collect();
    fields.sort_by_key(|(name, _)| top_level_place(&text, name));
    assert_eq!(from_value::<T>(fields.into_iter().map(|(_, value)| value).collect()).unwrap(), value);
}

/// Where a field of the outermost struct is. One inside it may have the same name.
fn top_level_place(text: &str, name: &str) -> Option<usize> {
    let is_top = |&at: &usize| text[..at].matches('{').count() == text[..at].matches('}').count() + 1;
    text.match_indices(&format!("\"{name}\":")).map(|(at, _)| at).find(is_top)
}

#[track_caller]
fn assert_refused<T: DeserializeOwned + Debug>(text: &str, cause: &str) {
    let error = from_str::<T>(text).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

/// Gives a definition what both dimensions can, with no value at its default.
macro_rules! filled {
    (body $def:expr) => {
        $def.asleep(true)
            .enabled(false)
            .can_sleep(false)
            .lock_x(true)
            .lock_y(true)
            .bullet(true)
            .fixed_rotation(true)
            .linear_damping(0.1)
            .angular_damping(0.2)
            .gravity_scale(0.3)
            .sleep_speed(0.4)
            .user_data(u64::MAX)
    };
    (shape $def:expr) => {
        $def.density(2.0)
            .friction(0.1)
            .restitution(0.2)
            .sensor(true)
            .detects_sensors(true)
            .hit_events(true)
            .friction_combine(CombineRule::Min)
            .restitution_combine(CombineRule::GeometricMean)
            .filter(Filter::default().category(2).mask(3).group(-4))
            .user_data(5)
    };
    (joint $def:expr) => {
        $def.motor(Motor::new(1.0, 2.0))
            .spring(Spring::new(3.0, 4.0).target(0.5))
            .limits(-1.0, 1.0)
            .starting_angle(0.1)
            .break_force(5.0)
            .break_torque(6.0)
            .collide_connected(false)
            .user_data(7)
    };
    (character $def:expr) => {
        $def.radius(40.0)
            .height(180.0)
            .step_height(1.0)
            .snap_distance(2.0)
            .acceleration(3.0)
            .air_acceleration(4.0)
            .mass(5.0)
            .push_force(6.0)
            .max_slope(0.7)
            .gravity_scale(8.0)
            .user_data(9)
    };
}

#[test]
fn every_definition_of_two_dimensions_comes_back_the_same() {
    use talux::*;
    let wedge = Geometry::polygon([[0.1, 0.0], [1.0, 0.3], [0.2, 0.7]]).unwrap().rounded(0.1).unwrap();
    assert_returns(BodyDef::dynamic());
    let body = BodyDef::kinematic().position([1e6, 0.5]).rotation(0.3).velocity([1.0, 2.0]).angular_velocity(3.0);
    assert_returns(filled!(body body.dominance(-1)));
    assert_returns(ShapeDef::new(Geometry::circle(0.5).unwrap()).sensor(true));
    assert_returns(filled!(shape ShapeDef::new(wedge).one_way([1.0, 1.0]).conveyor_speed(1.0).rolling_resistance(0.1)));
    assert_returns(ChainDef::closed([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]).friction(0.1).sensor(true).user_data(1));
    assert_returns(filled!(joint JointDef::prismatic(A, B, [1e8, 2.0], [1.0, 1.0])));
    assert_returns(JointDef::pulley(A, B, [[0.0, 0.0], [1.0, 0.0]], [[0.0, 5.0], [1.0, 5.0]], 2.0));
    assert_returns(JointDef::ratchet(A, B, 0.5));
    assert_returns(JointDef::mouse(B, [0.0, 0.0]).target([1e8, 0.0]));
    let drive = JointDef::motor_joint(A, B, [0.0, 0.0]).linear_spring(Spring::new(1.0, 1.0));
    assert_returns(drive.linear_motor(LinearMotor::new([1.0, 2.0], 3.0)));
    assert_returns(CharacterDef::new([1.0, 2.0]));
    assert_returns(filled!(character CharacterDef::new([1.0, 2.0]).up([1.0, 0.0])));
    assert_returns(CharacterSettings::for_length_unit(100.0));
    assert_returns(Settings::for_length_unit(100.0));
    let region = Aabb::new([0.0, 1.0], [2.0, 3.0]);
    assert_returns(
        WaterDef::new(region).density(3.0).drag(4.0).angular_drag(5.0).flow([1.0, 0.0]).mask(6).user_data(7),
    );
    assert_returns(Wind::new([1.0, 2.0]).density(0.5).drag(2.0).lift(3.0).region(region).mask(4).wakes(false));
    assert_returns(Explosion::new([1.0, 2.0], 3.0, 4.0).falloff(5.0).mask(6));
    assert_returns(ParticleDef::sand().viscosity(0.1).tension(0.2).velocity([1.0, 2.0]).lifetime(3.0).user_data(4));
    assert_returns(ParticleSettings::default().spacing(0.2).sound_speed(30.0));
    assert_returns(Pose::new([1.0, 2.0], 0.5));
}

#[test]
fn every_definition_of_three_dimensions_comes_back_the_same() {
    use talux::d3::*;
    let turn = Rotation::from_axis_angle([1.0, 2.0, 3.0], 0.4);
    let body = BodyDef::fixed().position([1e6, 0.5, 2.0]).rotation(turn).velocity([1.0; 3]).angular_velocity([3.0; 3]);
    assert_returns(filled!(body body.lock_z(true)));
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.1, 1.0], [1.0, 0.0, 0.0], [0.3, 1.0, 0.7]];
    let mesh = Geometry::mesh(corners, [[0, 1, 2], [1, 3, 2]]).unwrap();
    for geometry in [
        Geometry::sphere(0.5),
        Geometry::cuboid(1.0, 2.0, 3.0).and_then(|it| it.rounded(0.1)),
        Geometry::capsule(Vec3::X, Vec3::Y, 0.3),
        Geometry::cylinder(Vec3::X, Vec3::Z, 0.3),
        Geometry::cone(Vec3::Y, Vec3::Z, 0.3),
        Geometry::hull(corners),
        mesh.with_materials([SurfaceMaterial::new(0.1, 0.2), SurfaceMaterial::new(0.3, 0.4)], [1, 0]),
    ] {
        assert_returns(geometry.unwrap().rotated(turn).unwrap());
    }
    assert_returns(filled!(shape ShapeDef::new(Geometry::sphere(0.5).unwrap())));
    assert_returns(
        filled!(joint JointDef::wheel(A, B, [1e8, 0.0, 0.0], Vec3::Y, Vec3::X).steering(Steering::new(0.1))),
    );
    assert_returns(JointDef::ball(A, B, [0.0; 3]).cone(0.5).target_rotation(turn).local_frames(turn, turn));
    let drive = JointDef::motor_joint(A, B, [0.0; 3]).local_anchors(Vec3::X, Vec3::Y).target([1.0; 3]);
    assert_returns(drive.linear_motor(LinearMotor::new(Vec3::X, 1.0)).angular_motor(AngularMotor::new(Vec3::Y, 2.0)));
    let freedom = Freedom::limited(-1.0, 1.0).motor(Motor::new(1.0, 2.0));
    assert_returns(JointDef::six_axis(A, B, [0.0; 3], turn).freedom(JointAxis::Y, freedom));
    assert_returns(filled!(character CharacterDef::new([1.0; 3]).up(Vec3::X)));
    assert_returns(Settings::for_length_unit(0.01));
    assert_returns(Explosion::new([1.0; 3], 3.0, 4.0));
}

#[test]
fn what_is_left_out_has_its_default() {
    use talux::*;
    assert_eq!(from_str::<BodyDef>(r#"{"position": [1, 2]}"#).unwrap(), BodyDef::dynamic().position([1.0, 2.0]));
    assert_eq!(from_str::<Settings>(r#"{"length_unit": 100}"#).unwrap(), Settings::for_length_unit(100.0));
    let sensor = r#"{"geometry": {"kind": "sphere", "radius": 2}, "sensor": true}"#;
    assert_eq!(
        from_str::<d3::ShapeDef>(sensor).unwrap(),
        d3::ShapeDef::new(d3::Geometry::sphere(2.0).unwrap()).sensor(true)
    );
    let hinge = from_str::<JointDef>(r#"{"kind": "revolute"}"#).unwrap();
    assert_eq!(hinge.bodies(A, B), JointDef::revolute(A, B, [0.0, 0.0]));
}

#[test]
fn what_no_world_would_take_is_refused_with_its_cause() {
    use talux::*;
    assert_refused::<BodyDef>(r#"{"linear_damping": -1}"#, "the linear damping is -1.0");
    assert_refused::<BodyDef>(r#"{"rotation": [1, 1]}"#, "the rotation");
    assert_refused::<BodyDef>(r#"{"positon": [1, 1]}"#, "unknown field `positon`");
    assert_refused::<ShapeDef>("{}", "missing field `geometry`");
    assert_refused::<Geometry>(r#"{"center": [0, 0], "vertices": [[-1, -1], [0, 1], [1, -1]], "radius": 0}"#, "convex");
    assert_refused::<ChainDef>(r#"{"points": [[0, 0], [1, 0]], "closed": true}"#, "three different points");
    assert_refused::<Material>(r#"{"restitution": 2}"#, "the restitution");
    assert_refused::<JointDef>(r#"{"kind": "weld", "limits": [0, 1]}"#, "no limits");
    assert_refused::<JointDef>(r#"{"kind": "revolute", "motor": {"speed": 1, "max_force": -1}}"#, "the motor strength");
    assert_refused::<CharacterDef>(r#"{"radius": 1, "height": 1}"#, "the height");
    assert_refused::<Settings>(r#"{"solver_iterations": 0}"#, "solver_iterations");
    assert_refused::<WaterDef>(r#"{"region": {"min": [1, 1], "max": [0, 0]}}"#, "`min`");
    assert_refused::<d3::BodyDef>(r#"{"velocity": [1e30, 0, 0]}"#, "the speed");
    assert_refused::<d3::Geometry>(r#"{"kind": "cuboid", "half_extents": [1, 0, 1]}"#, "does not suit");
    assert_refused::<d3::Geometry>(r#"{"kind": {"hull": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]}}"#, "flat");
    let empty = r#"{"kind": {"mesh": {"triangles": [], "sources": [], "source_count": 1, "materials": []}}}"#;
    assert_refused::<d3::Geometry>(empty, "the number of triangles");
    assert_refused::<d3::JointDef>(r#"{"kind": "revolute", "cone": 1}"#, "only a ball joint");
}
