//! Bodies: what belongs to a slot, and how the kernels' columns follow from it.

use talux_kernels::d2::body::{Extent, Frame, Mobility, Motion};

use super::mass::{Bulk, Mass};
use super::rows::Rows;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::BodyId;
use crate::base::limits::MAX_SPEED;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::d2::def::{BodyTraits, BodyType, Settings};
use crate::d2::geometry::MassData;
use crate::d2::math::{Pose, Position, Rotation, Vec2};

/// How many steps a body stays with the direct solver after it last needed it.
pub(crate) const HOLD: u8 = 6;
/// A bit of [`Body::refined`] beside the count: the body has been moved without regard to its joints, which may be open.
pub(crate) const DISPLACED: u8 = 0x80;

/// What a step seldom reads.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub traits: BodyTraits,
    /// Applied until the end of the next step.
    pub force: Vec2,
    pub torque: f32,
    /// Summed from the shapes, unless it is overridden.
    pub mass: Mass,
    pub mass_overridden: bool,
    /// The size of the shapes.
    pub bulk: Bulk,
    /// Created asleep and never yet awake, so it has no contacts with what it touches.
    pub dormant: bool,
    /// The speed and the spin past the world's caps that it may keep, or zero.
    pub own_caps: [f32; 2],
    /// For how many more steps awake it is solved directly, because of a load that it has carried, and [`DISPLACED`].
    pub refined: u8,
    /// How many times its own mass the sweeps give it while it stands still under a load, or zero.
    pub ballast: f32,
    /// Before this step, a load on it is known to spread further than is worth following.
    pub deep_until: u64,
    /// Before this step, it is known to lie in a pile that is too large to solve directly.
    pub piled_until: u64,
}

/// What sets a body apart from most. It is small, so that calls on many bodies need not bring their records into the cache.
#[derive(Clone, Copy, Default)]
pub(crate) struct Quirks {
    /// Its centre of mass is not on its origin.
    pub is_off_center: bool,
    /// It is locked on an axis, or cannot turn.
    pub is_locked: bool,
}

pub(crate) struct Bodies {
    pub slots: Slots,
    pub info: Buffer<Body>,
    pub quirks: Buffer<Quirks>,
    pub rows: Rows,
    /// Bodies that may have a force on them.
    pub forced: Buffer<u32>,
    /// Bodies whose `refined` is above zero.
    pub refined: Buffer<u32>,
    /// Bodies whose `ballast` is above zero.
    pub ballasted: Buffer<u32>,
    /// Bodies that have caps of their own.
    pub speeders: Buffer<u32>,
    /// Scratch for their velocities, while a step applies the world's caps to all.
    pub spared: Buffer<(Vec2, f32)>,
    /// How many are asleep.
    pub asleep: usize,
    /// How many need the general kernels.
    pub special: usize,
    /// How many are kinematic.
    pub kinematic: usize,
    /// How many are bullets.
    pub bullets: usize,
}

mirror!(Bodies {
    parts: slots, info, quirks, rows, forced, speeders, refined, ballasted;
    values: asleep, special, kinematic, bullets;
    scratch: spared;
});

impl Body {
    pub fn new(traits: BodyTraits) -> Self {
        Self {
            traits,
            force: Vec2::ZERO,
            torque: 0.0,
            mass: Mass::default(),
            mass_overridden: false,
            bulk: Bulk::default(),
            dormant: false,
            own_caps: [0.0; 2],
            refined: 0,
            ballast: 0.0,
            deep_until: 0,
            piled_until: 0,
        }
    }

    /// The mass that the solver uses: none unless the body is dynamic.
    pub fn mass_data(&self) -> MassData {
        if self.traits.kind == BodyType::Dynamic { self.mass.usable(&self.bulk) } else { MassData::default() }
    }

    /// Before this step, no load on it is worth following.
    #[inline]
    pub fn buried_until(&self) -> u64 {
        self.piled_until.max(self.deep_until)
    }

    /// Whether it can be awake.
    pub fn can_move(&self) -> bool {
        self.traits.enabled && self.traits.kind != BodyType::Static
    }
}

impl Bodies {
    /// Counts a body with these traits in, or with a `change` of −1 out.
    pub fn tally(&mut self, traits: &BodyTraits, change: isize) {
        for (count, applies) in [
            (&mut self.special, traits.is_special()),
            (&mut self.kinematic, traits.kind == BodyType::Kinematic),
            (&mut self.bullets, traits.bullet),
        ] {
            *count = count.wrapping_add_signed(change * isize::from(applies));
        }
    }

    pub fn new(memory: &Memory) -> Self {
        Self {
            slots: Slots::new(memory),
            info: Buffer::new(memory),
            quirks: Buffer::new(memory),
            rows: Rows::new(memory),
            forced: Buffer::new(memory),
            speeders: Buffer::new(memory),
            spared: Buffer::new(memory),
            refined: Buffer::new(memory),
            ballasted: Buffer::new(memory),
            asleep: 0,
            special: 0,
            kinematic: 0,
            bullets: 0,
        }
    }

    /// Makes room for `more` bodies, and returns how many slots there will then be.
    pub fn reserve(&mut self, more: usize) -> Result<usize> {
        let slots = self.slots.reserve(more)?;
        self.rows.reserve(slots)?;
        self.speeders.reserve(slots)?;
        self.refined.reserve(slots)?;
        self.ballasted.reserve(slots)?;
        self.quirks.extend_to(slots, Quirks::default())?;
        self.info.extend_to(slots, Body::new(crate::d2::def::BodyDef::fixed().traits))?;
        Ok(slots)
    }

    #[inline]
    pub fn id(&self, slot: u32) -> BodyId {
        BodyId::from_bits(self.slots.own_id(slot))
    }

    #[inline]
    pub fn is_dynamic(&self, slot: u32) -> bool {
        self.rows.frames[self.rows.row(slot)].inverse_mass > 0.0
    }

    /// Has the next step look whether the joints of a dynamic body are open.
    pub fn note_displaced(&mut self, slot: u32) {
        if self.is_dynamic(slot) {
            if self.info[slot as usize].refined == 0 {
                self.refined.push(slot);
            }
            self.info[slot as usize].refined |= DISPLACED;
        }
    }

    /// Whether the body could be awake, and is not.
    #[inline]
    pub fn is_asleep(&self, slot: u32) -> bool {
        !self.rows.is_awake(slot) && self.info[slot as usize].can_move()
    }

    /// The pose of the centre of mass.
    #[inline]
    pub fn center_pose(&self, slot: u32) -> Pose {
        let row = self.rows.row(slot);
        let Frame { cos, sin, .. } = self.rows.frames[row];
        Pose { position: Position::from(self.rows.centers[row]), rotation: Rotation { cos, sin } }
    }

    /// Whether forces and impulses move a body.
    pub fn yields(&self, body: u32) -> bool {
        self.is_dynamic(body) && self.info[body as usize].traits.enabled
    }

    #[inline]
    pub fn velocity(&self, body: u32) -> (Vec2, f32) {
        let velocity = &self.rows.velocities[self.rows.row(body)];
        (velocity.linear.into(), velocity.angular)
    }

    /// The velocity of the body's point that is at `point` of the world.
    #[inline]
    pub fn velocity_at(&self, slot: u32, point: Position) -> Vec2 {
        let row = self.rows.row(slot);
        let velocity = self.rows.velocities[row];
        Vec2::from(velocity.linear) + (point - Position::from(self.rows.centers[row])).perp() * velocity.angular
    }

    #[inline]
    pub fn local_center(&self, slot: u32) -> Vec2 {
        self.rows.extents[self.rows.row(slot)].local_center.into()
    }

    /// The pose of the origin.
    #[inline(always)]
    pub fn pose(&self, slot: u32) -> Pose {
        let (center, local) = (self.center_pose(slot), self.local_center(slot));
        // Most bodies have their centre of mass on their origin, and the bulk calls feel the difference.
        let centered = local.x.to_bits() | local.y.to_bits() == 0;
        if centered { center } else { Pose { position: center.to_world(-local), ..center } }
    }

    /// Gives the [`pose`](Self::pose) of any body, with the columns looked up once for all.
    #[inline(always)]
    pub fn poses(&self) -> impl Fn(u32) -> Pose {
        let (row_of, centers) = (&self.rows.order.of[..], &self.rows.centers[..]);
        let (quirks, frames) = (&self.quirks[..row_of.len()], &self.rows.frames[..centers.len()]);
        move |slot| {
            let row = row_of[slot as usize] as usize;
            let center = Pose::new(centers[row], Rotation { cos: frames[row].cos, sin: frames[row].sin });
            if quirks[slot as usize].is_off_center { self.pose(slot) } else { center }
        }
    }

    /// Writes the pose of the centre of mass, and nothing else.
    pub fn write_center_pose(&mut self, slot: u32, pose: Pose) {
        let row = self.rows.row(slot);
        self.rows.centers[row] = pose.position.into();
        (self.rows.frames[row].cos, self.rows.frames[row].sin) = (pose.rotation.cos, pose.rotation.sin);
    }

    /// Writes the pose of the origin, and nothing else.
    #[inline(always)]
    pub fn write_pose(&mut self, slot: u32, pose: Pose) {
        let row = self.rows.row(slot);
        self.rows.centers[row] = pose.to_world(self.local_center(slot)).into();
        (self.rows.frames[row].cos, self.rows.frames[row].sin) = (pose.rotation.cos, pose.rotation.sin);
    }

    /// Writes the velocity, less what the body's locks forbid, and nothing else.
    pub fn write_velocity(&mut self, slot: u32, linear: Vec2, angular: f32) {
        let (traits, row) = (&self.info[slot as usize].traits, self.rows.row(slot));
        let unless = |locked: bool, speed: f32| if locked { 0.0 } else { speed };
        let velocity = &mut self.rows.velocities[row];
        velocity.linear = [unless(traits.lock_x, linear.x), unless(traits.lock_y, linear.y)];
        velocity.angular = unless(traits.fixed_rotation, angular);
    }

    /// Brings the body's columns into line with its [`Body`]. The origin stays put if the centre of mass moves.
    pub fn derive(&mut self, slot: u32, settings: &Settings) {
        let (body, row) = (self.info[slot as usize], self.rows.row(slot));
        let (traits, mass) = (body.traits, body.mass_data());
        let dynamic = traits.kind == BodyType::Dynamic;
        let (pose, moved) = (self.pose(slot), mass.center != self.local_center(slot));
        let safe_travel = if dynamic { body.bulk.safe_travel(settings) } else { f32::INFINITY };
        self.rows.extents[row] = Extent {
            local_center: mass.center.into(),
            reach: body.bulk.reach(mass.center, settings.length_unit),
            safe_travel,
        };
        let is_off_center = mass.center.x.to_bits() | mass.center.y.to_bits() != 0;
        self.quirks[slot as usize] =
            Quirks { is_off_center, is_locked: traits.lock_x | traits.lock_y | traits.fixed_rotation };
        if moved {
            self.write_pose(slot, pose);
        }

        let rows = &mut self.rows;
        let inverse_mass = if dynamic { 1.0 / mass.mass } else { 0.0 };
        let inverse_inertia = if dynamic && !traits.fixed_rotation { 1.0 / mass.inertia } else { 0.0 };
        rows.frames[row] = Frame { inverse_mass, inverse_inertia, ..rows.frames[row] };
        rows.velocities[row].inverse_mass = inverse_mass;
        let free = [f32::from(!traits.lock_x), f32::from(!traits.lock_y)];
        rows.mobility[row] = Mobility { free, dominance: f32::from(traits.dominance), ..rows.mobility[row] };
        let damping = Motion { linear: [traits.linear_damping; 2], angular: traits.angular_damping, inverse_mass: 0.0 };
        rows.damping[row] = if dynamic { damping } else { Motion::default() };
        // However slow a kinematic body is, it has been told to move.
        rows.rest[row].speed = match (traits.can_sleep, dynamic) {
            (false, _) => -1.0,
            (true, false) => 0.0,
            (true, true) => traits.sleep_speed,
        };
        self.derive_acceleration(slot, settings.gravity);
    }

    /// Brings the body's acceleration into line with gravity and the forces on it.
    pub fn derive_acceleration(&mut self, slot: u32, gravity: Vec2) {
        /// Enough to reach the greatest speed in a tenth of a millisecond. More could overflow a long step.
        const MOST: f32 = MAX_SPEED * 1e4;
        let (body, row) = (&self.info[slot as usize], self.rows.row(slot));
        let (frame, free) = (self.rows.frames[row], self.rows.mobility[row].free);
        let weight = if body.traits.kind == BodyType::Dynamic { body.traits.gravity_scale } else { 0.0 };
        let linear = gravity * weight + body.force * frame.inverse_mass;
        self.rows.accelerations[row] = Motion {
            linear: [linear.x.clamp(-MOST, MOST) * free[0], linear.y.clamp(-MOST, MOST) * free[1]],
            angular: (body.torque * frame.inverse_inertia).clamp(-MOST, MOST),
            inverse_mass: 0.0,
        };
    }
}
