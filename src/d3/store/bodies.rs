//! Bodies: what belongs to a slot, and how the kernels' columns follow from it.

use talux_kernels::d3::body::{self as columns, Extent, Motion, locks, spin_from};

use super::rows::Rows;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::{max, min};
use crate::base::id::BodyId;
use crate::base::limits::{MAX_INERTIA, MAX_MASS, MAX_SPEED, MIN_LENGTH, MIN_MASS};
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::d3::def::{BodyDef, BodyTraits, Settings};
use crate::d3::geometry::{Geometry, Mass, Principal};
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::def::BodyType;

/// The ratio of its moments of inertia above which a body is slender. That of a square bar is eight times as long as it is thick.
const SLENDER_MOMENTS: f32 = 30.0;
/// The reach of a static body, whose size is not kept.
const BOUNDLESS: f32 = 1e20;

/// What a step seldom reads.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub traits: BodyTraits,
    /// Applied until the end of the next step.
    pub force: Vec3,
    pub torque: Vec3,
    /// Summed from the shapes, unless it is overridden.
    pub mass: Mass,
    pub mass_overridden: bool,
    /// The size of the shapes, if it has any and is not static.
    pub bulk: Option<Bulk>,
    /// Created asleep and never yet awake, so it has no contacts with what it touches.
    pub dormant: bool,
    /// How it answers an impulse when it has no ballast.
    pub own: columns::Mass,
    /// How many times its own mass the sweeps give it while it stands still under a load.
    pub ballast: f32,
    /// For how many more steps it keeps that although it moves, since the blow that it was given for jolts it.
    pub braced: u8,
}

/// A sphere around a body's shapes in its own frame, and the radius of one that fits in each of them.
#[derive(Clone, Copy)]
pub(crate) struct Bulk {
    pub center: Vec3,
    pub radius: f32,
    pub thinnest: f32,
}

impl Body {
    pub fn new(traits: BodyTraits) -> Self {
        let (force, torque, mass, own) = Default::default();
        Self {
            traits,
            force,
            torque,
            mass,
            mass_overridden: false,
            bulk: None,
            dormant: false,
            own,
            ballast: 1.0,
            braced: 0,
        }
    }

    /// Whether it is so like a stick that contacts cannot follow its true spin.
    pub fn is_slender(&self) -> bool {
        let [first, _, last] = self.own.inverse_moments;
        max(first, last) > SLENDER_MOMENTS * min(first, last)
    }

    /// How it answers an impulse with its ballast, and so much steadiness for its `reach`.
    #[inline]
    pub fn swept_mass(&self, steadiness: f32, reach: f32) -> columns::Mass {
        let inverse_mass = self.own.inverse_mass / self.ballast;
        let most = if steadiness > 0.0 { inverse_mass / (steadiness * reach * reach) } else { f32::MAX };
        columns::Mass { inverse_moments: self.own.inverse_moments.map(|it| min(it / self.ballast, most)), inverse_mass }
    }

    /// Whether it can be awake.
    pub fn can_move(&self) -> bool {
        self.traits.enabled && self.traits.kind != BodyType::Static
    }

    /// Adds a shape's mass and size, one shape at a time so that a body of many parts is built in linear time.
    pub fn add_shape(&mut self, geometry: &Geometry, density: f32) {
        if !self.mass_overridden {
            self.mass.add(&geometry.precise_mass(density));
        }
        let new = Bulk { center: geometry.center, radius: geometry.reach(), thinnest: geometry.inner_radius() };
        self.bulk = Some(self.bulk.map_or(new, |old| {
            let apart = (new.center - old.center).length();
            let radius = max(0.5 * (apart + old.radius + new.radius), max(old.radius, new.radius));
            let share = if apart > 0.0 { min((radius - old.radius) / apart, 1.0) } else { 0.0 };
            Bulk {
                center: old.center + (new.center - old.center) * share,
                radius,
                thinnest: min(old.thinnest, new.thinnest),
            }
        }));
    }

    /// Forgets what its shapes gave it.
    pub fn clear_shapes(&mut self) {
        self.bulk = None;
        if !self.mass_overridden {
            self.mass = Mass::default();
        }
    }

    /// The mass that the solver uses: none unless the body is dynamic, and a kilogram if its shapes have none.
    pub fn usable_mass(&self) -> Mass {
        if self.traits.kind != BodyType::Dynamic {
            Mass::default()
        } else if self.mass.mass > 0.0 {
            self.mass.scaled(self.mass.mass.clamp(MIN_MASS.into(), MAX_MASS.into()) / self.mass.mass)
        } else {
            let (center, moment) =
                self.bulk.map_or((Vec3::ZERO, 1.0), |bulk| (bulk.center, 0.4 * bulk.radius * bulk.radius));
            Mass { center: center.into(), ..Mass::diagonal(1.0, [moment.into(); 3]) }
        }
    }
}

pub(crate) struct Bodies {
    pub slots: Slots,
    pub info: Buffer<Body>,
    pub rows: Rows,
    /// Bodies that may have a force on them.
    pub forced: Buffer<u32>,
    /// Bodies that may have ballast.
    pub ballasted: Buffer<u32>,
    /// How many are asleep.
    pub asleep: usize,
    /// How many are bullets.
    pub bullets: usize,
}

mirror!(Bodies {
    parts: slots, info, rows, forced, ballasted;
    values: asleep, bullets;
});

impl Bodies {
    pub fn new(memory: &Memory) -> Self {
        let (slots, info, rows) = (Slots::new(memory), Buffer::new(memory), Rows::new(memory));
        let (forced, ballasted) = (Buffer::new(memory), Buffer::new(memory));
        Self { slots, info, rows, forced, ballasted, asleep: 0, bullets: 0 }
    }

    /// Makes room for `more` bodies, and returns how many slots there will then be.
    pub fn reserve(&mut self, more: usize) -> Result<usize> {
        let slots = self.slots.reserve(more)?;
        self.rows.reserve(slots)?;
        self.info.extend_to(slots, Body::new(BodyDef::fixed().traits))?;
        Ok(slots)
    }

    #[inline]
    pub fn id(&self, slot: u32) -> BodyId {
        BodyId::from_bits(self.slots.own_id(slot))
    }

    /// Whether the body could be awake, and is not.
    #[inline]
    pub fn is_asleep(&self, slot: u32) -> bool {
        !self.rows.is_awake(slot) && self.info[slot as usize].can_move()
    }

    /// Whether forces and impulses move a body.
    pub fn yields(&self, slot: u32) -> bool {
        let traits = &self.info[slot as usize].traits;
        traits.kind == BodyType::Dynamic && traits.enabled
    }

    /// The pose of the centre of mass.
    #[inline]
    pub fn center_pose(&self, slot: u32) -> Pose {
        let row = self.rows.row(slot);
        let [x, y, z, _] = self.rows.centers[row];
        Pose::new([x, y, z], self.rows.rotations[row])
    }

    #[inline]
    pub fn local_center(&self, slot: u32) -> Vec3 {
        self.rows.extents[self.rows.row(slot)].local_center.into()
    }

    /// The pose of the origin.
    #[inline]
    pub fn pose(&self, slot: u32) -> Pose {
        let center = self.center_pose(slot);
        Pose { position: center.to_world(-self.local_center(slot)), ..center }
    }

    /// The pose that the origin will have at the end of this step, once the solve has found the body's move.
    #[inline]
    pub fn end_pose(&self, slot: u32) -> Pose {
        let (rows, row) = (&self.rows, self.rows.row(slot));
        let center = self.center_pose(slot).position + Vec3::from(rows.displacements[row].linear);
        let center = Pose::new(center, rows.turned[row]);
        Pose { position: center.to_world(-self.local_center(slot)), ..center }
    }

    /// Linear and angular.
    #[inline]
    pub fn velocity(&self, slot: u32) -> (Vec3, Vec3) {
        let velocity = &self.rows.velocities[self.rows.row(slot)];
        (velocity.linear.into(), velocity.angular.into())
    }

    /// The velocity of the body's point that is at `point` of the world.
    pub fn velocity_at(&self, slot: u32, point: Position) -> Vec3 {
        let (linear, angular) = self.velocity(slot);
        linear + angular.cross(point - self.center_pose(slot).position)
    }

    /// The change of angular velocity that an angular impulse gives a body of this `mass`.
    pub fn spin_from(&self, slot: u32, mass: columns::Mass, impulse: Vec3) -> Vec3 {
        let (rows, row) = (&self.rows, self.rows.row(slot));
        let rotation = Rotation::from(rows.rotations[row]) * Rotation::from(rows.principals[row]);
        spin_from(impulse.into(), rotation.into(), mass, rows.velocities[row].locks).into()
    }

    /// Writes the pose of the origin, and nothing else.
    pub fn write_pose(&mut self, slot: u32, pose: Pose) {
        let (Position { x, y, z }, row) = (pose.to_world(self.local_center(slot)), self.rows.row(slot));
        self.rows.centers[row] = [x, y, z, 0.0];
        (self.rows.rotations[row], self.rows.turned[row]) = (pose.rotation.into(), pose.rotation.into());
    }

    /// Writes the velocity, less what the body's locks forbid, and nothing else.
    pub fn write_velocity(&mut self, slot: u32, linear: Vec3, angular: Vec3) {
        let (traits, row) = (&self.info[slot as usize].traits, self.rows.row(slot));
        self.rows.velocities[row].linear = linear.without(traits.locks()).into();
        self.rows.velocities[row].angular = angular.without(traits.rotation_locks).into();
    }

    /// Brings the body's columns into line with its [`Body`]. The origin stays put if the centre of mass moves.
    pub fn derive(&mut self, slot: u32, settings: &Settings) {
        let (body, row, pose) = (self.info[slot as usize], self.rows.row(slot), self.pose(slot));
        let (traits, mass, is_dynamic) = (body.traits, body.usable_mass(), body.traits.kind == BodyType::Dynamic);
        let center = mass.center.rounded();
        let reach = body.bulk.map_or(0.5 * settings.length_unit, |bulk| (bulk.center - center).length() + bulk.radius);
        let extent = Extent {
            local_center: center.into(),
            reach: if traits.kind == BodyType::Static { BOUNDLESS } else { reach },
        };
        if std::mem::replace(&mut self.rows.extents[row], extent).local_center != extent.local_center {
            self.write_pose(slot, pose);
        }

        let (rows, Principal { moments, rotation }) = (&mut self.rows, mass.principal());
        let least =
            (mass.mass * f64::from(0.1 * MIN_LENGTH * MIN_LENGTH)).max(moments[2].min(MAX_INERTIA.into()) * 1e-7);
        let inverse_moments = moments.map(|moment| (1.0 / moment.clamp(least, MAX_INERTIA.into())) as f32);
        let own = columns::Mass { inverse_moments, inverse_mass: (1.0 / mass.mass) as f32 };
        self.info[slot as usize].own = if is_dynamic { own } else { columns::Mass::default() };
        (rows.principals[row], rows.velocities[row].locks) =
            (rotation.into(), locks(traits.locks(), traits.rotation_locks));
        let damping =
            Motion { linear: [traits.linear_damping; 3], angular: [traits.angular_damping; 3], ..Motion::default() };
        rows.damping[row] = if is_dynamic { damping } else { Motion::default() };
        let thresholds = &mut rows.thresholds[row];
        thresholds.safe_travel = body.bulk.filter(|_| is_dynamic).map_or(f32::INFINITY, |bulk| 0.5 * bulk.thinnest);
        // However slow a kinematic body is, it has been told to move.
        thresholds.sleep_speed = match (traits.can_sleep, is_dynamic) {
            (false, _) => -1.0,
            (true, false) => 0.0,
            (true, true) => traits.sleep_speed,
        };
        self.set_ballast(slot, 1.0, settings.gravity);
    }

    /// Gives a body so many times its own inertia, and no more weight. Its steadiness comes on top of that.
    pub fn set_ballast(&mut self, slot: u32, ballast: f32, gravity: Vec3) {
        let (body, row) = (&mut self.info[slot as usize], self.rows.row(slot));
        body.ballast = ballast;
        let mass = body.swept_mass(self.rows.steadiness[row].amount, self.rows.extents[row].reach);
        (self.rows.masses[row], self.rows.velocities[row].inverse_mass) = (mass, mass.inverse_mass);
        self.derive_acceleration(slot, gravity);
    }

    /// Brings the body's acceleration into line with gravity and the forces on it.
    pub fn derive_acceleration(&mut self, slot: u32, gravity: Vec3) {
        /// Enough to reach the greatest speed in a tenth of a millisecond. More could overflow a long step.
        const MOST: f32 = MAX_SPEED * 1e4;
        let (body, row) = (&self.info[slot as usize], self.rows.row(slot));
        let (mass, limited) = (self.rows.masses[row], |it: Vec3| it.max(Vec3::all(-MOST)).min(Vec3::all(MOST)));
        let weight = if body.traits.kind == BodyType::Dynamic { body.traits.gravity_scale / body.ballast } else { 0.0 };
        let linear = limited(gravity * weight + body.force * mass.inverse_mass).without(body.traits.locks());
        let angular =
            if body.torque == Vec3::ZERO { Vec3::ZERO } else { limited(self.spin_from(slot, mass, body.torque)) };
        self.rows.accelerations[row] = Motion { linear: linear.into(), angular: angular.into(), ..Motion::default() };
    }
}
