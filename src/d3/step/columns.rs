//! Finds the tall columns that stand still, and gives them the [ballast](super::ballast) that keeps them from
//! [buckling](crate::step::buckling).

use std::f32::consts::TAU;

use super::ballast::{STILL, can_take, normal_of};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::max;
use crate::d3::collide::MET;
use crate::d3::def::Settings;
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::step::buckling::{Bearing, Buckling, FEWEST, TALL, UPRIGHT};

/// A face's stiffness against tilting, in units of its body's least moment of inertia times the square of the contacts' rate.
const TILT_STIFFNESS: f32 = 2.5;

/// The stiffness of a face for each unit of inertia, in substeps of `h` seconds.
fn stiffness(settings: &Settings, h: f32) -> f32 {
    let rate = TAU * settings.hertz_within(h)[0];
    TILT_STIFFNESS * rate * rate
}

/// The solver's [`towering`](talux_kernels::d3::contact::Params::towering). For n like bodies of mass m and height a, the sum
/// is m g a n³ / 6k, and the load alone would give the lowest an acceleration of n g.
pub(super) fn towering(settings: &Settings, h: f32) -> f32 {
    let square = settings.gravity.dot(settings.gravity);
    if square > 0.0 { 6.0 * TALL * stiffness(settings, h) * square } else { f32::INFINITY }
}

/// A body, and what it touches.
#[derive(Clone, Copy, Default)]
struct Storey {
    body: u32,
    /// The dynamic bodies that it alone carries on a face, and that carry it so.
    above: Option<u32>,
    below: Option<u32>,
    is_supported: bool,
    is_struck: bool,
    /// The square root of its B.
    root: f32,
}

impl Storey {
    fn of(store: &Store, body: u32, up: Vec3) -> Self {
        let (mut ends, mut is_struck) = ([Bearing::NONE; 2], false);
        let met = MET * store.settings.length_unit;
        for (slot, side) in store.graph.solved_contacts_of(body) {
            let contact = &store.contacts.records[slot as usize];
            let (rise, other) = (normal_of(store, slot).dot(up), contact.bodies[1 - side]);
            if rise.abs() <= UPRIGHT {
                is_struck |= is_side_blow(store, slot);
                continue;
            }
            let force: f32 = contact.forces.normal.iter().sum();
            let is_face = contact.manifold.count >= 3.0 && (force > 0.0 || contact.manifold.separation < met);
            let neighbor = (is_face && store.graph.is_dynamic(other)).then_some(other);
            ends[usize::from((rise > 0.0) != (side == 0))].add(force, neighbor);
        }
        let [above, below] = ends.map(|end| end.dominant().flatten());
        Self { body, above, below, is_supported: !ends[1].is_empty(), is_struck, root: 0.0 }
    }
}

/// Whether the bodies of a contact are running into each other across gravity.
pub(super) fn is_side_blow(store: &Store, slot: u32) -> bool {
    let (normal, gravity) = (normal_of(store, slot), store.settings.gravity);
    let [a, b] = store.contacts.records[slot as usize].bodies.map(|body| store.bodies.velocity(body).0);
    normal.dot(a - b) > STILL * store.settings.length_unit && normal.dot(gravity).abs() <= UPRIGHT * gravity.length()
}

/// One column, from the top down.
pub(super) struct Column {
    storeys: Buffer<Storey>,
}

impl Column {
    pub fn new(memory: &Memory) -> Self {
        Self { storeys: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, store: &Store) -> Result<()> {
        self.storeys.reserve(store.graph.bodies.len())
    }

    /// Finds the column that an awake body is in, unless the marks of the walks have it. Any of its bodies gives the same.
    fn find(&mut self, store: &mut Store, body: u32) {
        self.storeys.clear();
        let Some(up) = (-store.settings.gravity).normalized().filter(|_| store.walks.marks.visit(body)) else { return };
        self.storeys.push(Storey::of(store, body, up));
        for is_climbing in [true, false] {
            let ends =
                |storey: &Storey| if is_climbing { [storey.above, storey.below] } else { [storey.below, storey.above] };
            while let Some(last) = self.storeys.last()
                && let Some(next) = ends(last)[0].map(|body| Storey::of(store, body, up))
                && ends(&next)[1] == Some(last.body)
            {
                if !store.walks.marks.visit(next.body) {
                    // Hooks can each rest on the next in a ring, which has no top.
                    return self.storeys.clear();
                }
                self.storeys.push(next);
            }
            if is_climbing {
                self.storeys.reverse();
            }
        }
    }

    /// If a body is awake and in a tall column, gives all of that at least the ballast that it needs. One that is struck from
    /// the side must give way with its own mass, and so must all once the column has lost its support.
    pub fn steady(&mut self, store: &mut Store, body: u32, h: f32) {
        if !store.bodies.rows.is_awake(body) {
            return;
        }
        self.find(store, body);
        if self.storeys.len() < FEWEST {
            return;
        }
        let (gravity, stiffness) = (store.settings.gravity, stiffness(&store.settings, h));
        let compliance = |store: &Store, body: u32| {
            let [first, _, last] = store.bodies.info[body as usize].own.inverse_moments;
            max(first, last) / stiffness
        };
        let mut buckling = Buckling::default();
        let mut over = store.bodies.center_pose(self.storeys[0].body).position;
        for storey in self.storeys.iter_mut() {
            let (info, center) = (&store.bodies.info[storey.body as usize], store.bodies.center_pose(storey.body));
            let mass = max(info.traits.gravity_scale, 0.0) / info.own.inverse_mass;
            storey.root = buckling.add(mass, gravity.dot(center.position - over), compliance(store, storey.body));
            over = center.position;
        }
        let stands = self.storeys.last().is_some_and(|foot| foot.is_supported);
        for &Storey { body, root, is_struck, .. } in self.storeys.iter().filter(|_| buckling.is_tall()) {
            let (old, braced) = (store.bodies.info[body as usize].ballast, store.bodies.info[body as usize].braced);
            let new = buckling.ballast(root, compliance(store, body));
            if (is_struck || !stands) && braced == 0 {
                store.bodies.set_ballast(body, 1.0, gravity);
            } else if new > old && can_take(store, body, Vec3::ZERO) {
                store.bodies.set_ballast(body, new, gravity);
                if old == 1.0 {
                    store.bodies.ballasted.push(body);
                }
            }
        }
    }
}
