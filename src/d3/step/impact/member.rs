//! A body, as a cluster sees it.

use std::ops::{Add, Mul, Sub};

use talux_kernels::d3::apparent::true_spin;
use talux_kernels::d3::body::{Bodies, Motion, spin_from};

use super::pendulum::{self, MOST_HOLDS};
use crate::d3::math::{Rotation, Vec3};
use crate::d3::store::Store;

/// A Jacobian row that the others leave less than this share of its freedom is one that they already hold.
const REDUNDANT: f32 = 1e-5;

/// A velocity or a small move, or an impulse and its moment about the centre of mass.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Twist {
    pub linear: Vec3,
    pub angular: Vec3,
}

impl Twist {
    /// How the end of an arm moves.
    pub fn at(self, arm: Vec3) -> Vec3 {
        self.linear + self.angular.cross(arm)
    }

    fn dot(self, other: Self) -> f32 {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }

    fn write(self, motion: &mut Motion) {
        (motion.linear, motion.angular) = (self.linear.into(), self.angular.into());
    }
}

impl From<&Motion> for Twist {
    fn from(motion: &Motion) -> Self {
        Self { linear: motion.linear.into(), angular: motion.angular.into() }
    }
}

impl Add for Twist {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Twist {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl Mul<f32> for Twist {
    type Output = Self;
    fn mul(self, scale: f32) -> Self {
        Self { linear: self.linear * scale, angular: self.angular * scale }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub row: u32,
    /// Its acceleration if it is in free flight, and otherwise zero.
    pub fall: Vec3,
    pub velocity: Twist,
    /// How far it had moved, and how it was turned, at the start of this substep.
    pub moved: Twist,
    pub rotation: Rotation,
    /// How far it has gone since.
    pub travel: Twist,
    /// The inverse mass along each axis, and the columns of the inverse inertia.
    mobility: Vec3,
    inertia: [Vec3; 3],
    rotation_locks: [bool; 3],
    /// The Jacobian rows of its joints, and for each the change of velocity that gives it unit speed while the earlier ones hold.
    holds: [Twist; MOST_HOLDS],
    yields: [Twist; MOST_HOLDS],
}

impl Member {
    pub fn new(store: &Store, body: u32) -> Self {
        let (rows, traits) = (&store.bodies.rows, &store.bodies.info[body as usize].traits);
        let (row, is_hung) = (rows.row(body), store.graph.is_dynamic(body) && store.graph.is_jointed(body));
        Self {
            row: row as u32,
            fall: if is_hung { Vec3::ZERO } else { rows.accelerations[row].linear.into() },
            velocity: Twist::from(&rows.velocities[row]),
            moved: Twist::default(),
            rotation: rows.rotations[row].into(),
            travel: Twist::default(),
            mobility: Vec3::all(rows.masses[row].inverse_mass).without(traits.locks()),
            inertia: [Vec3::ZERO; 3],
            rotation_locks: traits.rotation_locks,
            holds: is_hung.then(|| pendulum::holds(store, body)).flatten().unwrap_or_default(),
            yields: Default::default(),
        }
    }

    /// Starts a substep.
    pub fn load(&mut self, bodies: &Bodies<'_>) {
        self.velocity = bodies.velocities.read().get(self.row).into();
        self.moved = bodies.displacements.read().get(self.row).into();
        self.rotation = Rotation::from(*bodies.turned.read().get(self.row));
        self.velocity.angular =
            true_spin(bodies, self.row, (self.velocity.angular.into(), self.rotation.into()), false).into();
        self.travel = Twist::default();
    }

    /// Finds its inertia as it is turned now.
    pub fn weigh(&mut self, bodies: &Bodies<'_>) {
        let principal = (self.rotation * Rotation::from(*bodies.principals.get(self.row))).into();
        let (mass, locks) = (*bodies.masses.get(self.row), bodies.velocities.read().get(self.row).locks);
        self.inertia = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| spin_from(axis.into(), principal, mass, locks).into());
        self.yields = Default::default();
        let rows = self.holds.into_iter().enumerate().filter(|&(_, row)| row != Twist::default());
        for (index, row) in rows {
            let (free, held) = (self.free_answer(row), self.held(self.free_answer(row)));
            if row.dot(held) > REDUNDANT * row.dot(free) {
                self.yields[index] = held * (1.0 / row.dot(held));
            }
        }
    }

    /// The change of velocity that an `impulse` at the end of an `arm` gives it.
    pub fn answer(&self, impulse: Vec3, arm: Vec3) -> Twist {
        self.held(self.free_answer(Twist { linear: impulse, angular: arm.cross(impulse) }))
    }

    fn free_answer(&self, Twist { linear, angular }: Twist) -> Twist {
        let Vec3 { x, y, z } = self.mobility;
        Twist {
            linear: Vec3::new(linear.x * x, linear.y * y, linear.z * z),
            angular: self.inertia[0] * angular.x + self.inertia[1] * angular.y + self.inertia[2] * angular.z,
        }
    }

    /// What its joints leave of a change of velocity.
    fn held(&self, change: Twist) -> Twist {
        let rows = self.holds.iter().zip(self.yields).take_while(|&(&row, _)| row != Twist::default());
        rows.fold(change, |change, (row, yields)| change - yields * row.dot(change))
    }

    /// Writes its velocity, and moves it so that a substep of `h` seconds at that velocity ends where its travel did.
    ///
    /// # Safety
    /// If it is dynamic, nothing else may be touching its row.
    #[allow(unsafe_code, reason = "writes the rows of its own cluster")]
    pub unsafe fn store(&self, bodies: &Bodies<'_>, h: f32) {
        let before = bodies.velocities.read().get(self.row);
        if before.inverse_mass == 0.0 {
            return;
        }
        let (before, detour) = (Twist::from(before), self.travel - self.velocity * h);
        let turn = detour.angular.normalized().map(|axis| Rotation::from_axis_angle(axis, detour.angular.length()));
        let turn = turn.unwrap_or_default();
        // The spin turns with the body, which keeps its energy.
        let (spin, turned) =
            ((turn * self.velocity.angular).without(self.rotation_locks), (turn * self.rotation).into());
        let after = Twist { angular: true_spin(bodies, self.row, (spin.into(), turned), true).into(), ..self.velocity };
        // SAFETY: promised by the caller, and each is a different column.
        let [velocity, coasting, displacement] = [bodies.velocities, bodies.coasting, bodies.displacements]
            .map(|column| unsafe { column.get_mut(self.row) });
        after.write(velocity);
        // A blow is over, and the warm start must not repeat it.
        (Twist::from(&*coasting) + (after - before)).write(coasting);
        (self.moved + detour).write(displacement);
        // SAFETY: as above.
        *unsafe { bodies.turned.get_mut(self.row) } = turned;
    }
}
