//! Reads the drives of a bundle from the joints' records at the start of a step, and writes their forces at the end.

use std::f32::consts::TAU;

use bytemuck::Zeroable;

use super::members::Drive;
use super::{Trees, lanes};
use crate::d2::joint::record::{LAYOUT, WINDING, axis_quads};
use crate::d2::joint::{Joint, UNLIMITED};
use crate::lanes::Lanes;
use crate::trig::round;
use crate::view::{View, ViewMut};

impl<L: Lanes> Trees<'_, L> {
    /// Reads the drives, while the links' turns are still their rotations.
    #[inline(always)]
    pub(super) fn load_drives(&mut self, joints: View<'_, Joint>) {
        let [_, settings, forces] = axis_quads(0);
        for ((drive, link), place) in self.drives.iter_mut().zip(self.links.iter()).zip(self.places).skip(1) {
            let (is_driven, is_reversed) = (lanes::<L>(place.driven), lanes::<L>(place.reversed));
            let ([.., reference], sign) =
                (joints.gather_field::<L>(LAYOUT, &place.joints, 0), place.sign::<L>(1.0).only(is_driven));
            let [last, _, turns, _] = joints.gather_field::<L>(WINDING, &place.joints, 0);
            let wrapped = self.links[place.parent as usize].rotation().to(link.rotation()).angle() * sign;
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
        }
    }

    /// Writes the drives' forces and windings.
    #[inline(always)]
    pub(super) fn store_drives(&self, joints: ViewMut<'_, Joint>) {
        let zero = L::zero();
        // Backwards, since dead hinges name the last live one.
        for ((drive, link), place) in self.drives.iter().zip(self.links.iter()).zip(self.places).skip(1).rev() {
            let (rate, is_driven) = (place.sign::<L>(1.0 / self.params.h), lanes::<L>(place.driven));
            let motor = drive.impulse.clamp(-drive.strength, drive.strength);
            let forces = [zero, motor * rate + zero, (drive.impulse - motor) * rate + zero, zero];
            joints.scatter_field(axis_quads(0)[2], &place.joints, 0, forces);
            let [angle, other, turns, _] = joints.read().gather_field::<L>(WINDING, &place.joints, 0);
            let turn = link.shift.angular - self.links[place.parent as usize].shift.angular;
            let turned = drive.winding[0] + turn * place.sign::<L>(1.0);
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
