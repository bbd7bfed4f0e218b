//! The definitions as `serde` has them.

use crate::base::error::Result;
use crate::base::id::BodyId;
use crate::d2::def::{
    BodyDef, ChainDef, CharacterDef, CharacterSettings, Explosion, Material, ParticleDef, ParticleMaterial,
    ParticleSettings, Settings, ShapeDef, Sides, WaterDef, Wind, check_position, unit_up,
};
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::joint::{JointDef, JointKind, LinearMotor};
use crate::d2::math::{Pose, Position, Rotation, Vec2};
use crate::d2::store::GROUND;
use crate::def::{BodyType, CombineRule, Filter, Motor, Spring};
use crate::state::forms::{arrays, common_forms, forms, in_some_world};

arrays!(Vec2 as [f32; 2], Position as [f64; 2], Rotation as [f32; 2]);
common_forms!(Vec2);

forms! {
    "BodyDef": BodyDef, it () = BodyDef::dynamic(), {
        body_type: BodyType = it.traits.kind;
        position: Position = it.pose.position;
        rotation: Rotation = it.pose.rotation;
        velocity: Vec2 = it.velocity;
        angular_velocity: f32 = it.angular_velocity;
        lock_x: bool = it.traits.lock_x;
        lock_y: bool = it.traits.lock_y;
        fixed_rotation: bool = it.traits.fixed_rotation;
        dominance: i8 = it.traits.dominance;
        sleep_speed: Option<f32> = it.sleep_speed_given.then_some(it.traits.sleep_speed)
            => it = sleep_speed.map_or(it, |speed| it.sleep_speed(speed));
        asleep: bool = it.asleep;
        enabled: bool = it.traits.enabled;
        bullet: bool = it.traits.bullet;
        can_sleep: bool = it.traits.can_sleep;
        linear_damping: f32 = it.traits.linear_damping;
        angular_damping: f32 = it.traits.angular_damping;
        gravity_scale: f32 = it.traits.gravity_scale;
        user_data: u64 = it.traits.user_data;
    } check in_some_world(|world| it.check(world));

    "Geometry": Geometry, it (center: Vec2 = it.center(), vertices: Vec<Vec2> = it.vertices().to_vec(), radius: f32 = it.radius())
        = Geometry::from_parts(center, &vertices, radius)?, {};

    "Material": Material, it () = Material::default(), {
        density: f32 = it.density;
        friction: f32 = it.friction;
        restitution: f32 = it.restitution;
        friction_combine: CombineRule = it.friction_combine;
        restitution_combine: CombineRule = it.restitution_combine;
        conveyor_speed: f32 = it.conveyor_speed;
        rolling_resistance: f32 = it.rolling_resistance;
    } check it.check();

    "ShapeDef": ShapeDef, it (geometry: Geometry = it.geometry) = ShapeDef::new(geometry), {
        sensor: bool = it.sensor => it = it.sensor(sensor);
        detects_sensors: bool = it.detects_sensors;
        density: Option<f32> = it.density_given.then_some(it.material.density)
            => it = density.into_iter().fold(it, ShapeDef::density);
        friction: f32 = it.material.friction;
        restitution: f32 = it.material.restitution;
        friction_combine: CombineRule = it.material.friction_combine;
        restitution_combine: CombineRule = it.material.restitution_combine;
        conveyor_speed: f32 = it.material.conveyor_speed;
        rolling_resistance: f32 = it.material.rolling_resistance;
        sides: Sides = it.sides;
        filter: Filter = it.filter;
        hit_events: bool = it.hit_events;
        user_data: u64 = it.user_data;
    } check it.check();

    "ChainDef": ChainDef, it (points: Vec<Vec2> = it.points) = ChainDef::open(points), {
        closed: bool = it.closed => if closed { it = ChainDef::closed(it.points) };
        material: Material = it.material;
        sensor: bool = it.sensor;
        filter: Filter = it.filter;
        hit_events: bool = it.hit_events;
        user_data: u64 = it.user_data;
    } check it.check();

    "LinearMotor": LinearMotor, it (velocity: Vec2 = it.velocity, max_force: f32 = it.max_force)
        = LinearMotor::new(velocity, max_force), {} check it.check();

    "JointDef": JointDef, it (kind: JointKind = it.kind) = JointDef::new(kind, [BodyId::NULL; 2], [Position::ORIGIN; 2]), {
        bodies: [BodyId; 2] = it.bodies;
        anchors: [Position; 2] = it.anchors;
        local_anchors: Option<[Vec2; 2]> = it.local_anchors;
        axis: Vec2 = it.axis;
        wheels: [Position; 2] = it.wheels;
        ratio: f32 = it.ratio;
        tooth: f32 = it.tooth;
        starting_angle: f32 = it.starting_angle;
        motor: Option<Motor> = it.motor;
        limits: Option<[f32; 2]> = it.limits;
        spring: Option<Spring> = it.spring;
        linear_motor: Option<LinearMotor> = it.linear_motor;
        linear_spring: Option<Spring> = it.linear_spring;
        target: Option<Position> = it.target;
        break_force: Option<f32> = it.break_force;
        break_torque: Option<f32> = it.break_torque;
        collide_connected: Option<bool> = it.collision_chosen.then_some(it.collide_connected)
            => it = collide_connected.map_or(it, |collide| it.collide_connected(collide));
        user_data: u64 = it.user_data;
    } check check_joint(&it);

    "WaterDef": WaterDef, it (region: Aabb = it.region) = WaterDef::new(region), {
        density: f32 = it.density;
        drag: f32 = it.drag;
        angular_drag: f32 = it.angular_drag;
        flow: Vec2 = it.flow;
        mask: u64 = it.mask;
        user_data: u64 = it.user_data;
    } check in_some_world(|world| it.check(world));

    "Wind": Wind, it (velocity: Vec2 = it.velocity) = Wind::new(velocity), {
        density: f32 = it.density;
        drag: f32 = it.drag;
        lift: f32 = it.lift;
        region: Option<Aabb> = it.region;
        mask: u64 = it.mask;
        wakes: bool = it.wakes;
    } check it.check();

    "ParticleSettings": ParticleSettings, it () = ParticleSettings::default(), {
        spacing: f32 = it.spacing;
        sound_speed: Option<f32> = it.sound_speed;
        filter: Filter = it.filter;
    } check in_some_world(|world: &Settings| it.check(world.length_unit));

    "ParticleMaterial": ParticleMaterial, it () = ParticleMaterial::default(), {
        density: f32 = it.density;
        viscosity: f32 = it.viscosity;
        tension: f32 = it.tension;
        powder: f32 = it.powder;
        friction: f32 = it.friction;
    } check it.check();

    "ParticleDef": ParticleDef, it () = ParticleDef::water(), {
        material: ParticleMaterial = it.material;
        velocity: Vec2 = it.velocity;
        lifetime: Option<f32> = it.lifetime;
        user_data: u64 = it.user_data;
    } check in_some_world(|world| it.check(world));
}

/// Checks all that does not depend on its bodies, by making it between two that stand where they suit it.
fn check_joint(def: &JointDef) -> Result<()> {
    let is_pulley = def.kind == JointKind::Pulley;
    let places = if is_pulley && def.local_anchors.is_some() { def.wheels } else { def.anchors };
    // The ground takes an anchor or a target at any distance.
    let bodies = if is_pulley { [GROUND + 1, GROUND + 2] } else { [GROUND, GROUND + 1] };
    def.build(bodies, places.map(|position| Pose { position, ..Pose::default() })).map(drop)
}
