//! Reads the drives of a bundle from the joints' records at the start of a step, and writes their forces at the end.

use std::f32::consts::TAU;

use bytemuck::Zeroable;

use super::members::Drive;
use super::{Joint, Place, Strands};
use crate::d2::joint::UNLIMITED;
use crate::d2::joint::record::{LAYOUT, WINDING, axis_quads};
use crate::lanes::Lanes;
use crate::trig::round;
use crate::view::{View, ViewMut};

/// The least lever, in metres, which is the size of the smallest shape.
const LEAST_LEVER: f32 = 1e-3;

impl<L: Lanes> Strands<'_, L> {
    /// Reads the drives, once all else has been read. They are to have this `softness` at the end of the strand's lever.
    #[inline(always)]
    pub(super) fn load_drives(&mut self, joints: View<'_, Joint>, softness: L) {
        let (poses, [_, settings, forces]) = (self.bodies.poses(), axis_quads(0));
        let mut before = poses.frames::<L>(&self.places[0].rows, 0).rotation;
        for (drive, places) in self.drives.iter_mut().zip(self.places.windows(2)) {
            let (place, rotation) = (&places[0], poses.frames::<L>(&places[1].rows, 0).rotation);
            let (is_driven, is_reversed) = (place.has::<L>(Place::DRIVEN), place.has::<L>(Place::REVERSED));
            let ([.., reference], sign) =
                (joints.gather_field::<L>(LAYOUT, &place.joints, 0), place.sign::<L>(1.0).only(is_driven));
            let [last, _, turns, _] = joints.gather_field::<L>(WINDING, &place.joints, 0);
            let wrapped = before.to(rotation).angle() * sign;
            let turns = turns + round((last - wrapped) * L::splat(1.0 / TAU));
            let [speed, force, lower, upper] = joints.gather_field::<L>(settings, &place.joints, 0);
            let [_, motor, limit, _] = joints.gather_field::<L>(forces, &place.joints, 0);
            let (impulse, far) = ((motor + limit) * sign * L::splat(self.params.warm_start), L::splat(UNLIMITED));
            *drive = Drive {
                first_angle: ((wrapped - reference) + turns * L::splat(TAU)) * sign,
                winding: [wrapped, turns],
                limits: [
                    L::select(is_driven, L::select(is_reversed, -upper, lower), -far),
                    L::select(is_driven, L::select(is_reversed, -lower, upper), far),
                ],
                motor_speed: speed * sign,
                strength: (force * L::splat(self.params.h)).only(is_driven & lower.lt(upper)),
                impulse,
                earlier: impulse,
                ..Drive::zeroed()
            };
            before = rotation;
        }

        let (mut length, mut reach) = (L::zero(), L::zero());
        for (node, place) in self.nodes.iter().zip(self.places) {
            let [_, _, own, _] = self.bodies.extents.gather::<L>(&place.rows, 0);
            length = length + (node.arms[0].length() + node.arms[1].length()).only(node.is_dynamic());
            self.whole.hinges = self.whole.hinges + L::one().only(place.has::<L>(Place::LIVE));
            reach = reach.max(own.only(node.is_dynamic()));
        }
        let lever = length.max(reach).max(L::splat(LEAST_LEVER * self.params.metre));
        (self.whole.lever, self.whole.drive_softness) = (lever, softness / (lever * lever));
        self.whole.loads = [self.whole.loads[0] + self.drive_load(); 2];
    }

    /// Writes the drives' forces and windings.
    #[inline(always)]
    pub(super) fn store_drives(&self, joints: ViewMut<'_, Joint>) {
        let zero = L::zero();
        // Backwards, since dead hinges name the last live one.
        for ((drive, pair), place) in self.drives.iter().zip(self.nodes.windows(2)).zip(self.places).rev() {
            let (rate, is_driven) = (place.sign::<L>(1.0 / self.params.h), place.has::<L>(Place::DRIVEN));
            let motor = drive.impulse.clamp(-drive.strength, drive.strength);
            let forces = [zero, motor * rate + zero, (drive.impulse - motor) * rate + zero, zero];
            joints.scatter_field(axis_quads(0)[2], &place.joints, 0, forces);
            let [angle, other, turns, _] = joints.read().gather_field::<L>(WINDING, &place.joints, 0);
            let turned = drive.winding[0] + (pair[1].shift.angular - pair[0].shift.angular) * place.sign::<L>(1.0);
            let winding = [
                L::select(is_driven, turned + zero, angle),
                other,
                L::select(is_driven, drive.winding[1] + zero, turns),
                zero,
            ];
            joints.scatter_field(WINDING, &place.joints, 0, winding);
        }
    }
}
