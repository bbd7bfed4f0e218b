//! The coordinates of a general joint, and their rows.

use super::springs::SMALL;
use super::{General, Style};
use crate::d3::joint::UNLIMITED;
use crate::d3::joint::rows::{Pivot, Placement, twist};
use crate::d3::math::{Mat3, Quat, Twist, Vec3};
use crate::d3::pair::relative;
use crate::lanes::{Lanes, Mask};
use crate::trig::atan2;

/// The rows of a swing grow without bound as it nears half a turn, so the cosine of its half counts as no less than this.
const LEAST_COSINE: f32 = 0.05;
/// The share of the way to its target that a servo goes in a substep, if its speed allows.
const SERVO_GAIN: f32 = 0.3;
/// The row that a servo drives.
const STEERING: usize = 4;

impl<L: Lanes> General<L> {
    /// Brings the coordinates and the rows up to date, for substeps of `h` seconds. The pivot has just been measured.
    #[inline(always)]
    pub fn measure(&mut self, pivot: &mut Pivot<L>, Placement { rotations: [a, b], .. }: &Placement<L>, h: f32) {
        self.frame = *a * self.frames[0];
        let basis = self.frame.axes();
        self.measure_slides(pivot, &basis);
        self.measure_turns(self.frame.inverse() * (*b * self.frames[1]), &basis);
        let row = &mut self.rows[STEERING];
        let serving = (row.stretch * L::splat(-SERVO_GAIN / h)).clamp(-row.motor_speed, row.motor_speed);
        row.aim = L::select(self.style.has(Style::STEERED), serving, row.aim);
    }

    /// Whether the first three rows turn with A.
    #[inline(always)]
    pub(super) fn slides(&self) -> L::Mask {
        !self.style.has(Style::PINNED | Style::RADIAL)
    }

    #[inline(always)]
    fn measure_slides(&mut self, pivot: &mut Pivot<L>, basis: &Mat3<L>) {
        let (is_radial, along) = (self.style.has(Style::RADIAL), pivot.error.direction_or(basis.z));
        let radial = Mat3 { x: along.perpendicular(), y: along.cross(along.perpendicular()), z: along };
        self.directions = select(self.slides(), basis, &select(is_radial, &radial, &identity()));
        // A rail is part of A, and meets B where B's anchor is now.
        pivot.arms[0] = pivot.arms[0] + pivot.error.only(self.slides());
        for (row, offset) in self.rows.iter_mut().zip(self.directions.unapply(pivot.error).array()) {
            row.room = [row.limits[0] - offset, row.limits[1] - offset];
            (row.stretch, row.aim) = (offset - row.target, row.motor_speed);
        }
    }

    /// Takes the `turn` from the joint's frame on A, whose axes are `basis`, to that on B.
    ///
    /// B's z axis n has swung by θ about a unit vector a. Let t be z × a, and m the unit vector midway between z and n. At a
    /// relative spin ω, θ grows at a · ω, a turns towards t at (n × a) · ω / sin θ, and the twist grows at m · ω / cos ½θ.
    #[inline(always)]
    fn measure_turns(&mut self, turn @ Quat { v, w }: Quat<L>, basis: &Mat3<L>) {
        let (is_conical, is_loose, unit) =
            (self.style.has(Style::CONICAL), self.style.has(Style::LOOSE), identity::<L>());
        let (cos, sin) = ((w * w + v.z * v.z).sqrt(), (v.x * v.x + v.y * v.y).sqrt());
        let a = Vec3::new(w * v.x - v.z * v.y, w * v.y + v.z * v.x, L::zero()).direction_or(unit.x);
        let (t, swing) = (Vec3::new(-a.y, a.x, L::zero()), atan2(sin, cos) * L::splat(2.0));
        let (midway, per_cos) = (unit.z * cos - t * sin, L::one() / cos.max(L::splat(LEAST_COSINE)));
        let per_sine = L::select(sin.gt(L::splat(SMALL)), swing / (sin + sin), L::one()) * per_cos;
        let sideways = (t * (cos * cos - sin * sin) + unit.z * ((sin + sin) * cos)) * per_sine;
        let square = Mat3 { x: a * a.x + sideways * t.x, y: a * a.y + sideways * t.y, z: midway * per_cos };
        let round_rows = select(is_conical, &Mat3 { x: a, y: t * cos + unit.z * sin, z: midway }, &unit);
        let rows = select(is_conical | is_loose, &round_rows, &square);
        self.axes = Mat3 { x: basis.apply(rows.x), y: basis.apply(rows.y), z: basis.apply(rows.z) };

        // A ball that may twist freely has no use for whole turns, and would unwind them all if it were given limits.
        let last = self.angle.only(!is_conical | self.rows[5].limits[1].lt(L::splat(UNLIMITED)));
        self.angle = twist(turn, last);

        let angles = Vec3::select(is_conical, unit.x, a) * swing + unit.z * self.angle;
        let aims =
            round_rows.unapply(Vec3::new(self.rows[3].motor_speed, self.rows[4].motor_speed, self.rows[5].motor_speed));
        // A cone's twist row has unit length, so that its three rows are square to each other.
        let scales = [L::one(), L::one(), L::select(is_conical, cos.max(L::splat(LEAST_COSINE)), L::one())];
        for (index, row) in self.rows[3..].iter_mut().enumerate() {
            let angle = angles.array()[index];
            row.room = [(row.limits[0] - angle) * scales[index], (row.limits[1] - angle) * scales[index]];
            (row.stretch, row.aim) = (angle - row.target, aims.array()[index]);
        }
        self.measure_springs(turn, &round_rows);
    }

    /// The rows of a cone spin about when its swing passes near zero. This has the torques stay as they were in the world
    /// when it was last called. The first call of a step has none to keep, and winds the springs.
    #[inline(always)]
    pub fn carry_over(&mut self, impulses: &mut [L; 6], is_first: bool) {
        let (is_conical, before) =
            (self.style.has(Style::CONICAL), std::mem::replace(&mut self.former_axes, self.axes));
        if is_first {
            self.wind_springs();
        } else if is_conical.any() {
            let [.., x, y, z] = &mut self.rows;
            let [.., about_x, about_y, about_z] = impulses;
            for [x, y, z] in [[&mut x.pull, &mut y.pull, &mut z.pull], [about_x, about_y, about_z]] {
                let old = Vec3::new(*x, *y, *z);
                [*x, *y, *z] = Vec3::select(is_conical, self.axes.unapply(before.apply(old)), old).array();
            }
        }
    }

    /// The acceleration of the first three coordinates, if the bodies keep these `velocities` for `h` seconds.
    #[inline(always)]
    pub fn curve(&self, pivot: &Pivot<L>, velocities @ [a, b]: &[Twist<L>; 2], h: L) -> Vec3<L> {
        let (a, b, sliding) = (a.angular, b.angular, relative(velocities, &pivot.arms).linear);
        let coriolis = (a + a).cross(sliding).only(self.slides());
        let mut curve =
            self.directions.unapply(b.cross(b.cross(pivot.arms[1])) - a.cross(a.cross(pivot.arms[0])) - coriolis);
        // Ends that pass each other draw apart, but never faster than they pass.
        let passing = sliding.cross(self.directions.z).square();
        let length = pivot.error.length().max(passing.sqrt() * h);
        curve.z = curve.z + (passing * length.inverse_or_zero()).only(self.style.has(Style::RADIAL));
        curve
    }
}

#[inline(always)]
fn identity<L: Lanes>() -> Mat3<L> {
    let (zero, one) = (L::zero(), L::one());
    Mat3 { x: Vec3::new(one, zero, zero), y: Vec3::new(zero, one, zero), z: Vec3::new(zero, zero, one) }
}

#[inline(always)]
fn select<L: Lanes>(mask: L::Mask, yes: &Mat3<L>, no: &Mat3<L>) -> Mat3<L> {
    Mat3 { x: Vec3::select(mask, yes.x, no.x), y: Vec3::select(mask, yes.y, no.y), z: Vec3::select(mask, yes.z, no.z) }
}
