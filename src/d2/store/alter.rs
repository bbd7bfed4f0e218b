//! Changing a body that exists: its pose, its traits, its mass and whether it sleeps.

use super::Store;
use super::colors::UNSOLVED;
use super::mass::{Bulk, Mass};
use super::seams::Seams;
use super::shapes::flags::DYNAMIC;
use crate::base::error::{Error, Result};
use crate::base::id::BodyId;
use crate::d2::def::{BodyTraits, BodyType};
use crate::d2::geometry::MassData;
use crate::d2::geometry::distance::separation;
use crate::d2::math::{Pose, Rotation, Vec2};

/// Whether `new` is `old`, or what `old` becomes when it is read as an angle and written back.
#[inline]
fn same_rotation(old: Rotation, new: Rotation) -> bool {
    /// More than that round trip can change a cosine or a sine.
    const NEAR: f32 = 1e-6;
    let near = (old.cos - new.cos).abs() < NEAR && (old.sin - new.sin).abs() < NEAR;
    near && (old == new || through_angle(old) == new)
}

/// Out of line, or the loops of the bulk calls would keep their values on the stack for the sake of its calls.
#[cold]
#[inline(never)]
fn through_angle(rotation: Rotation) -> Rotation {
    Rotation::from_angle(rotation.angle())
}

/// Where a body whose centre of mass is at `center` goes when its origin is sent to `pose`, unless it is there already.
#[inline(always)]
fn destination(center: Pose, local_center: Vec2, pose: Pose) -> Option<Pose> {
    if !same_rotation(center.rotation, pose.rotation) {
        return Some(pose);
    }
    (center.to_world(-local_center) != pose.position).then_some(Pose { rotation: center.rotation, ..pose })
}

impl Store {
    /// [`stir`](Self::stir), with a short cut for the common case in which there is nobody to wake.
    #[inline(always)]
    pub fn stir_quickly(&mut self, body: u32) {
        let (row, bodies) = (self.bodies.rows.row(body), &mut self.bodies);
        if row < bodies.rows.awake && (bodies.asleep == 0 || bodies.rows.frames[row].inverse_mass > 0.0) {
            bodies.rows.rest[row].time = 0.0;
        } else {
            self.stir(body);
        }
    }

    /// Moves a body's origin to `pose`. Its contacts are kept, and the next step ends those that have parted.
    ///
    /// Returns whether the body is awake and has moved. Its boxes are then left for the caller to fit, who may have
    /// many to do at once.
    #[must_use]
    pub fn teleport(&mut self, body: u32, pose: Pose) -> bool {
        let Some(pose) = destination(self.bodies.center_pose(body), self.bodies.local_center(body), pose) else {
            return false;
        };
        let is_awake = self.bodies.rows.is_awake(body);
        if is_awake {
            self.bodies.write_pose(body, pose);
            self.stir_quickly(body);
        } else {
            self.teleport_resting(body, pose);
        }
        is_awake
    }

    /// [Teleports](Self::teleport) bodies up to the first that is stale, is not awake or may wake another. Returns how many
    /// it took, and whether any moved.
    ///
    /// Since nothing else in the store changes, the columns are looked up once for all of them.
    #[inline(never)]
    pub fn teleport_quiet_run(&mut self, ids: &[BodyId], poses: &[Pose]) -> (usize, bool) {
        let (slots, all_awake, rows) = (&self.bodies.slots, self.bodies.asleep == 0, &mut self.bodies.rows);
        let (awake, row_of) = (rows.awake, &rows.of[..]);
        let (centers, frames) = (&mut rows.centers[..awake], &mut rows.frames[..awake]);
        let (extents, rest) = (&rows.extents[..awake], &mut rows.rest[..awake]);
        let (mut taken, mut moved) = (0, false);
        for (id, &pose) in ids.iter().zip(poses) {
            let row = slots.find(id.to_bits()).map_or(awake, |slot| row_of[slot as usize] as usize);
            if !(row < awake && (all_awake || frames[row].inverse_mass > 0.0)) {
                break;
            }
            let (frame, local_center) = (&mut frames[row], Vec2::from(extents[row].local_center));
            let now = Pose::new(centers[row], Rotation { cos: frame.cos, sin: frame.sin });
            if let Some(pose) = destination(now, local_center, pose) {
                (centers[row], frame.cos, frame.sin) =
                    (pose.to_world(local_center).into(), pose.rotation.cos, pose.rotation.sin);
                (rest[row].time, moved) = (0.0, true);
            }
            taken += 1;
        }
        (taken, moved)
    }

    fn teleport_resting(&mut self, body: u32, pose: Pose) {
        let first_event = self.events.len();
        self.for_each_shape(body, Self::wake_touching);
        self.stir(body);
        self.bodies.write_pose(body, pose);
        self.for_each_shape(body, Self::place_shape);
        self.for_each_shape(body, Self::wake_overlapped);
        self.events.sort_from(first_event);
    }

    pub fn set_traits(&mut self, body: u32, traits: BodyTraits) -> Result<()> {
        let old = self.bodies.info[body as usize].traits;
        if (old.kind, old.enabled) != (traits.kind, traits.enabled) {
            return self.replant(body, traits);
        }
        if old != traits {
            let (linear, angular) = self.velocity(body);
            self.write_traits(body, traits);
            self.bodies.write_velocity(body, linear, angular);
            let BodyTraits { bullet, can_sleep, sleep_speed, user_data, .. } = traits;
            let moves_otherwise = BodyTraits { bullet, can_sleep, sleep_speed, user_data, ..old } != traits;
            if moves_otherwise && self.yields(body) {
                self.stir(body);
            } else if !can_sleep {
                self.wake(body);
            }
        }
        Ok(())
    }

    fn write_traits(&mut self, body: u32, traits: BodyTraits) {
        let bodies = &mut self.bodies;
        let old = std::mem::replace(&mut bodies.info[body as usize].traits, traits);
        bodies.tally(&old, -1);
        bodies.tally(&traits, 1);
        bodies.derive(body, &self.settings);
    }

    /// Takes a body out of the simulation and puts it back as another type, or enabled, or disabled. Colours, the
    /// sides of a contact and the part of the broad phase all follow from those, so none of them can be kept.
    fn replant(&mut self, body: u32, traits: BodyTraits) -> Result<()> {
        let shapes = self.shapes_of(body).count();
        let count_if = |kind: BodyType| if kind == BodyType::Static { shapes } else { 0 };
        let (was_fixed, fixed) = (count_if(self.bodies.info[body as usize].traits.kind), count_if(traits.kind));
        self.reserve_places(fixed.saturating_sub(was_fixed), was_fixed.saturating_sub(fixed))?;
        self.disturbed.reserve(self.joints_of(body).count())?;

        let (first_event, (linear, angular)) = (self.events.len(), self.velocity(body));
        self.withdraw(body);
        self.write_traits(body, traits);
        self.shapes.fixed = self.shapes.fixed + fixed - was_fixed;
        if self.bodies.info[body as usize].can_move() {
            self.bodies.rows.wake(body);
            self.bodies.write_velocity(body, linear, angular);
        }
        self.recompute_mass(body);
        self.for_each_shape(body, |store, shape| {
            store.shapes.write_flag(shape, DYNAMIC, traits.kind == BodyType::Dynamic);
            // Only a static shape can be hidden by its neighbours, and placing one marks it again.
            store.shapes.info[shape as usize].seams = Seams::default();
            store.place_shape(shape);
        });
        self.for_each_shape(body, Self::wake_overlapped);
        self.for_each_joint(body, |store, joint| {
            store.recolor_joint(joint);
            if store.joints.info[joint as usize].color != UNSOLVED {
                store.wake_joint(joint);
            }
        });
        self.events.sort_from(first_event);
        Ok(())
    }

    /// Leaves a body neither awake nor asleep, with no contacts, boxes or solved joints, and wakes what it held.
    fn withdraw(&mut self, body: u32) {
        self.stir(body);
        self.for_each_joint(body, |store, joint| {
            store.wake_joint(joint);
            store.set_joint_color(joint, UNSOLVED);
        });
        self.for_each_shape(body, |store, shape| {
            store.end_contacts_where(shape, |_, _| true);
            store.wake_supported(shape);
            store.unplace_shape(shape);
        });
        if self.bodies.rows.is_awake(body) {
            self.bodies.rows.halt(body);
        }
        let info = &mut self.bodies.info[body as usize];
        info.bulk = Bulk::default();
        if !info.mass_overridden {
            info.mass = Mass::default();
        }
        self.clear_forces(body);
        self.outdated.contacts = true;
    }

    /// Visits a body's joints in the order of their slots. Needs room for them in `self.disturbed`.
    fn for_each_joint(&mut self, body: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut joints = self.disturbed.take();
        self.joints_of(body).for_each(|(joint, _)| joints.push(joint));
        joints.sort_unstable();
        joints.iter().for_each(|&joint| visit(self, joint));
        joints.clear();
        self.disturbed = joints;
    }

    /// Overrides a body's mass, or with `None` lets its shapes give it again.
    pub fn set_mass(&mut self, body: u32, data: Option<MassData>) {
        let info = &mut self.bodies.info[body as usize];
        let mass = data.map(|MassData { mass, center, inertia }| Mass {
            mass: mass.into(),
            center: [center.x.into(), center.y.into()],
            inertia: inertia.into(),
        });
        if mass != info.mass_overridden.then_some(info.mass) {
            (info.mass, info.mass_overridden) = (mass.unwrap_or_default(), mass.is_some());
            self.recompute_mass(body);
        }
    }

    /// Makes a body's contacts start from no force and a new manifold.
    pub fn clear_contact_cache(&mut self, body: u32) {
        self.for_each_shape(body, |store, shape| {
            store.outdate_manifolds(shape);
            store.for_each_contact(shape, |store, contact| {
                store.contacts.records[contact as usize].forces = Default::default();
                store.contacts.impulses[contact as usize] = [0.0; 2];
            });
        });
    }

    /// Stops an awake body and its island, and puts them to sleep.
    pub fn force_sleep(&mut self, body: u32) -> Result<()> {
        if !self.bodies.rows.is_awake(body) {
            return Ok(());
        }
        self.events.reserve(self.contacts.len() + 2 * self.bodies.slots.live)?;
        self.reserve_sleep()?;
        if !self.find_willing_island(body) {
            return Err(Error::Invalid(
                "a body cannot sleep while its island has a body that may not, or touches a moving kinematic one",
            ));
        }
        // A teleport leaves contacts for the next step to end, and that step will not look at sleepers.
        let first_event = self.events.len();
        std::mem::swap(&mut self.island, &mut self.disturbed);
        while let Some(member) = self.disturbed.pop() {
            self.for_each_shape(member, |store, shape| store.end_contacts_where(shape, Self::has_parted));
        }
        self.events.sort_from(first_event);

        self.find_willing_island(body);
        // Nor will it begin any, so they may lean on things that they have no contact with.
        self.island.iter().for_each(|&member| self.bodies.info[member as usize].dormant = true);
        self.put_island_to_sleep();
        Ok(())
    }

    /// Puts in `self.island` what must sleep with `seed`, if all of it may.
    fn find_willing_island(&mut self, seed: u32) -> bool {
        let may_sleep = |store: &Self, body: u32| store.bodies.info[body as usize].traits.can_sleep;
        let lets_sleep = |store: &Self, body: u32| {
            if store.bodies.is_dynamic(body) {
                may_sleep(store, body)
            } else {
                store.velocity(body) == Default::default()
            }
        };
        self.island.clear();
        if !self.bodies.is_dynamic(seed) {
            self.island.push(seed);
            return may_sleep(self, seed);
        }
        let first_walk = self.bodies.begin_walks();
        may_sleep(self, seed) && self.walk_island(seed, first_walk, lets_sleep).is_some()
    }

    fn has_parted(&self, contact: u32) -> bool {
        let record = &self.contacts.records[contact as usize];
        let [a, b] = record.shapes.map(|shape| self.shapes.geometry(shape));
        let [pose_a, pose_b] = record.bodies.map(|body| self.bodies.pose(body));
        let sensed = self.contacts.colors[contact as usize] == UNSOLVED;
        separation(&a, pose_a, &b, pose_b).distance > if sensed { 0.0 } else { self.settings.contact_margin() }
    }
}
