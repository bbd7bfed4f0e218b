//! Takes a bundle's contacts from the sweeps at the start of a step, and writes their forces at the end.

#![allow(unsafe_code, reason = "a contact is written by its slot")]

use bytemuck::{Zeroable, cast_slice_mut};

use super::touch::Touch;
use super::{NO_CONTACT, Trees, lanes};
use crate::d2::manifold::{Contact, FORCES, Forces, HEADER, Manifold, PLANE, POINTS, SURFACE};
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{Floats, Ids, Lanes};
use crate::view::ViewMut;

impl<L: Lanes> Trees<'_, L> {
    /// Reads the contacts of these `slots`, once all else has been read.
    #[inline(always)]
    pub(super) fn load_touches(&mut self, records: ViewMut<'_, Contact>, slots: &[Ids]) {
        if slots.is_empty() {
            return;
        }
        let (poses, warm_start) = (self.bodies.poses(), self.params.warm_start);
        for ((touch, slots), site) in self.touches.iter_mut().zip(slots).zip(self.sites) {
            let place = &self.places[site.place as usize];
            // A lane that has no contact reads another's, and makes nothing of it.
            let any = slots[..L::WIDTH].iter().copied().fold(NO_CONTACT, u32::min);
            let (mut ids, mut others, mut live, mut incident) = (Ids([any; _]), place.rows, 0, 0);
            for lane in (0..L::WIDTH).filter(|&lane| slots[lane] != NO_CONTACT) {
                // SAFETY: the borrow ends with this turn of the loop, and the view's creator rules out a race on it.
                let Contact { bodies: [a, b], manifold, .. } = unsafe { records.get_mut(slots[lane]) };
                let is_b = poses.row(*b) == place.rows[lane];
                (ids[lane], others[lane]) = (slots[lane], poses.row(if is_b { *a } else { *b }));
                (live, incident) =
                    (live | 1 << lane, incident | u32::from(is_b != manifold.has(Manifold::FLIPPED)) << lane);
                manifold.flags |= Manifold::DIRECT;
            }
            let (is_live, is_incident) = (lanes::<L>(live), lanes::<L>(incident));
            let [flags, ..] = records.read().gather_field::<L>(HEADER, &ids, 0);
            let [normal_x, normal_y, offset, radius] = records.read().gather_field::<L>(PLANE, &ids, 0);
            let [x1, y1, x2, y2] = records.read().gather_field::<L>(POINTS, &ids, 0);
            let [one, two, rub, _] = records.read().gather_field::<L>(FORCES, &ids, 0);
            let [friction, _, conveyor_speed, _] = records.read().gather_field::<L>(SURFACE, &ids, 0);
            let (own, other) = (poses.frames::<L>(&place.rows, 0).rotation, poses.frames::<L>(&others, 0));
            let [x, y, spin, _] = poses.velocities.gather::<L>(&others, 0);

            let reference = Rotation::select(is_incident, other.rotation, own);
            let incident = Rotation::select(is_incident, own, other.rotation);
            let (is_corner, sign) = (flags.has(Manifold::CORNER), L::select(is_incident, L::one(), -L::one()));
            let second = Rotation::select(is_corner, reference, incident).rotate(Vec2::new(x2, y2));
            let presence = [L::one().only(is_live), L::one().only(is_live & flags.has(Manifold::TWO_POINTS))];
            let is_outer = lanes::<L>(if site.partner.is_some() { 0 } else { live });
            let warm = presence[0] * L::splat(warm_start);
            // Field by field, or all of it would be made on the stack and copied.
            *touch = Touch::zeroed();
            (touch.presence, touch.sign, touch.corner) = (presence, sign, L::one().only(is_corner & is_live));
            touch.moves = L::one().only(is_live & (x.abs() + y.abs() + spin.abs() + other.inverse_mass).gt(L::zero()));
            touch.inverse_mass = other.inverse_mass.only(is_outer);
            touch.inverse_inertia = other.inverse_inertia.only(is_outer);
            (touch.friction, touch.conveyor_speed) = (friction, conveyor_speed);
            touch.first_normal = reference.rotate(Vec2::new(normal_x, normal_y));
            touch.first_points = [incident.rotate(Vec2::new(x1, y1)), second];
            (touch.offset, touch.radius) = (offset, radius);
            touch.between = Vec2::from(poses.centers.offsets(Some(&others), &place.rows, 0)) * sign;
            touch.impulses = [one * warm, two * warm * presence[1], rub * warm];
            cast_slice_mut(std::slice::from_mut(&mut touch.others))[..L::WIDTH].copy_from_slice(&others[..L::WIDTH]);
            self.whole.touches = self.whole.touches + presence[0];
        }
        self.measure_touches();
        self.whole.first_depth = self.whole.depth;
    }

    /// Writes the forces and the step's impulses, and gives the contacts back.
    #[inline(always)]
    pub(super) fn store_touches(&self, records: ViewMut<'_, Contact>, slots: &[Ids]) {
        let rate = L::splat(1.0 / self.params.h);
        for (touch, slots) in self.touches.iter().zip(slots) {
            let ([one, two, rub], mut rows) = (touch.impulses, [Floats::default(); 5]);
            let values = [
                (one * rate).max(L::zero()),
                (two * rate).max(L::zero()),
                rub * rate,
                touch.totals[0],
                touch.totals[1],
            ];
            for (value, row) in values.into_iter().zip(&mut rows) {
                // A skipped contact can have another sign of zero than a masked one.
                (value + L::zero()).store(row, 0);
            }
            for lane in (0..L::WIDTH).filter(|&lane| slots[lane] != NO_CONTACT) {
                // SAFETY: as above.
                let contact = unsafe { records.get_mut(slots[lane]) };
                contact.forces =
                    Forces { normal: [rows[0][lane], rows[1][lane]], friction: rows[2][lane], rolling: 0.0 };
                contact.impulses = [rows[3][lane], rows[4][lane]];
                contact.manifold.flags &= !Manifold::DIRECT;
            }
        }
    }
}
