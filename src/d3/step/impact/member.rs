//! A body, as a cluster sees it.

use std::ops::{Add, Mul, Sub};

use talux_kernels::d3::body::{Bodies, Motion, spin_from};

use crate::d3::math::{Rotation, Vec3};
use crate::d3::store::Store;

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
}

impl Member {
    pub fn new(store: &Store, body: u32) -> Self {
        let (rows, traits) = (&store.bodies.rows, &store.bodies.info[body as usize].traits);
        let row = rows.row(body);
        Self {
            row: row as u32,
            fall: rows.accelerations[row].linear.into(),
            velocity: Twist::from(&rows.velocities[row]),
            moved: Twist::default(),
            rotation: rows.rotations[row].into(),
            travel: Twist::default(),
            mobility: Vec3::all(rows.masses[row].inverse_mass).without(traits.locks()),
            inertia: [Vec3::ZERO; 3],
            rotation_locks: traits.rotation_locks,
        }
    }

    /// Starts a substep.
    pub fn load(&mut self, bodies: &Bodies<'_>) {
        self.velocity = bodies.velocities.read().get(self.row).into();
        self.moved = bodies.displacements.read().get(self.row).into();
        self.rotation = Rotation::from(*bodies.turned.read().get(self.row));
        self.travel = Twist::default();
    }

    /// Finds its inertia as it is turned now.
    pub fn weigh(&mut self, bodies: &Bodies<'_>) {
        let principal = (self.rotation * Rotation::from(*bodies.principals.get(self.row))).into();
        let (mass, locks) = (*bodies.masses.get(self.row), bodies.velocities.read().get(self.row).locks);
        self.inertia = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| spin_from(axis.into(), principal, mass, locks).into());
    }

    /// The change of velocity that an `impulse` at the end of an `arm` gives it.
    pub fn answer(&self, impulse: Vec3, arm: Vec3) -> Twist {
        let (Vec3 { x, y, z }, moment) = (self.mobility, arm.cross(impulse));
        Twist {
            linear: Vec3::new(impulse.x * x, impulse.y * y, impulse.z * z),
            angular: self.inertia[0] * moment.x + self.inertia[1] * moment.y + self.inertia[2] * moment.z,
        }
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
        let after = Twist { angular: (turn * self.velocity.angular).without(self.rotation_locks), ..self.velocity };
        // SAFETY: promised by the caller, and each is a different column.
        let [velocity, coasting, displacement] = [bodies.velocities, bodies.coasting, bodies.displacements]
            .map(|column| unsafe { column.get_mut(self.row) });
        after.write(velocity);
        // A blow is over, and the warm start must not repeat it.
        (Twist::from(&*coasting) + (after - before)).write(coasting);
        (self.moved + detour).write(displacement);
        // SAFETY: as above.
        *unsafe { bodies.turned.get_mut(self.row) } = (turn * self.rotation).into();
    }
}
