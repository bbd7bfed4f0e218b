//! Ballast: extra inertia, without weight, for a body that stands still under a far heavier one.
//!
//! A sweep corrects a contact as if nothing stood behind its two bodies, so it holds a load only as well as the mass of what
//! carries it allows. While a body stands still its inertia changes nothing that can be seen, so it is given as much as its
//! load needs, and the sweeps meet no great ratio of masses. A body loses its ballast as soon as it moves, unless it is
//! [squeezed](squeeze).
//!
//! The bodies of tall [columns](Columns) get it too.

use talux_kernels::d3::contact::LOPSIDED;
use talux_kernels::d3::manifold::Contact;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::{max, min};
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::graph::pair_set::key;
use crate::step::Context;
use crate::step::shortlist::Shortlist;
use crate::step::squeeze::{self, CRUSHING};
use crate::step::towers::{self, Columns, Site, release_struck};

/// A body whose load alone would give it more than this acceleration, in m/s², is strained.
pub(super) const STRAIN: f32 = 300.0;
/// It is given the mass to which its load would give this acceleration. Its contacts then sag by a millimetre.
const ACCELERATION: f32 = 50.0;
/// But at most this share of its heaviest neighbour's, so that a pile of like bodies has none.
const SHARE: f32 = 0.8;
/// A body stands still if no point of it is faster than this, in m/s.
pub(super) const STILL: f32 = 0.5;
/// Less than this many times its own mass is not worth the upkeep.
const LEAST: f32 = 1.5;
/// A contact carries a blow on if the cosine between its normal and the blow is above this.
const ONWARD: f32 = 0.9;
/// A blow is followed through this many bodies, by when it has been shared out.
const REACH: usize = 24;
/// The speed, in m/s, to which a square blow may jolt what it strikes.
const JOLT: f32 = 0.1;
/// For that, it is given up to this many times the striker's mass.
const FIRMEST: f32 = 64.0;
/// The steps that a blow takes to die down.
const BRACED: u8 = 12;

pub(super) struct Ballast {
    /// Scratch for the ballast that each body is to have, and for the strained contacts.
    wanted: Buffer<(u32, f32)>,
    strained: Buffer<u32>,
    columns: Columns,
    /// The contacts that have begun, and may change a tower.
    notable: Shortlist,
}

impl Ballast {
    pub fn new(memory: &Memory) -> Self {
        let (wanted, strained) = (Buffer::new(memory), Buffer::new(memory));
        Self { wanted, strained, columns: Columns::new(memory), notable: Shortlist::new(memory) }
    }

    pub fn reserve(&mut self, store: &Store) -> Result<()> {
        self.strained.reserve(store.graph.contacts.len())?;
        self.wanted.reserve(store.graph.bodies.len())
    }

    /// Makes room for so many `begins`, and in the store's list of the bodies that have ballast. One whose ballast an edit has taken may be listed twice.
    pub fn reserve_for_begun(&mut self, store: &mut Store, begins: usize) -> Result<()> {
        self.notable.reserve(begins)?;
        self.columns.reserve(store.graph.bodies.len())?;
        store.bodies.ballasted.reserve(2 * store.graph.bodies.len())
    }

    /// Fits the ballast to the contacts that have `begun`, before they are first solved.
    pub fn begin(&mut self, store: &mut Store, step: &mut Context<'_, '_>, begun: &[u32]) {
        self.notable.make(step.team, begun, |slot| towers::is_touched_by(store, slot));
        // A column that has been built in place would otherwise fall into itself, and throw off its top as it sprang back.
        let looked = self.columns.note_begun(store, self.notable.among(begun), step.substep());
        debug_assert!(looked.is_ok(), "room has not been reserved");
        ballast_columns(store, &mut self.columns);
        release_struck(store, self.notable.among(begun));
        release(store, begun);
        brace(store, begun);
    }

    /// Fits to its load the ballast of each body that has some, or is the lighter one of a `strained` contact.
    pub fn weigh(&mut self, store: &mut Store, strained: impl Iterator<Item = u32>) {
        let Self { wanted, strained: contacts, columns, .. } = self;
        contacts.clear();
        strained.for_each(|slot| contacts.push(slot));
        contacts.sort_unstable_by_key(|&slot| key(store.graph.contacts.edges[slot as usize].shapes));
        // A snapshot has only the ballast, so it must not matter that one which an edit has taken is still listed.
        forget_unballasted(store);
        store.walks.marks.begin();
        wanted.clear();
        for index in 0..store.bodies.ballasted.len() + contacts.len() {
            let ballasted = &store.bodies.ballasted;
            let body =
                ballasted.get(index).copied().unwrap_or_else(|| by_mass(store, contacts[index - ballasted.len()])[1]);
            if store.bodies.rows.is_awake(body) && store.walks.marks.visit(body) {
                wanted.push((body, suitable(store, body)));
            }
        }
        store.walks.marks.begin();
        for &(body, _) in wanted.iter() {
            let looked = columns.look_at(store, body, store.clock.last_substep);
            debug_assert!(looked.is_ok(), "room has not been reserved");
        }
        // All are weighed before any is changed. Their order matters only to two that are deprived and touch.
        wanted.sort_unstable_by_key(|&(body, _)| body);
        store.bodies.ballasted.retain(|&body| !store.bodies.rows.is_awake(body));
        for &(body, ballast) in wanted.iter() {
            if ballast > 1.0 {
                store.bodies.set_ballast(body, ballast, store.settings.gravity);
            } else {
                deprive(store, body);
            }
            let braced = &mut store.bodies.info[body as usize].braced;
            *braced = if ballast > 1.0 { braced.saturating_sub(1) } else { 0 };
            if ballast > 1.0 {
                store.bodies.ballasted.push(body);
            }
        }
        ballast_columns(store, columns);
        forget_unballasted(store);
        brace(store, contacts);
    }
}

/// Gives the columns that have been looked at their ballast.
fn ballast_columns(store: &mut Store, columns: &mut Columns) {
    while let Some((body, wanted)) = columns.pop() {
        let (info, gravity) = (&store.bodies.info[body as usize], store.settings.gravity);
        if wanted == 0.0 && info.braced == 0 {
            store.bodies.set_ballast(body, 1.0, gravity);
        } else if wanted > info.ballast {
            if info.ballast == 1.0 {
                store.bodies.ballasted.push(body);
            }
            store.bodies.set_ballast(body, wanted, gravity);
        }
    }
}

/// Leaves a body its own mass. If that could not hold its load, it takes the load off too: the next solve starts from these forces,
/// and the little by which they fail to balance would shoot the body out.
fn deprive(store: &mut Store, body: u32) {
    let had_ballast = store.bodies.info[body as usize].ballast > 1.0;
    store.bodies.set_ballast(body, 1.0, store.settings.gravity);
    let bearable = STRAIN * store.settings.length_unit / inverse_mass(store, body);
    if had_ballast && store.graph.solved_contacts_of(body).any(|(slot, _)| store.load(slot) > CRUSHING * bearable) {
        for (slot, _) in store.graph.solved_contacts_of(body) {
            for Contact { forces, .. } in store.contacts.records_mut(slot) {
                let share = bearable / max(forces.normal.iter().sum(), bearable);
                *forces = bytemuck::cast(bytemuck::cast::<_, [f32; 8]>(*forces).map(|force| share * force));
            }
        }
    }
}

fn forget_unballasted(Store { bodies, .. }: &mut Store) {
    // Sleepers stay listed until they wake, so that a town of sleeping towers costs little.
    let is_listed = |body: u32| !bodies.rows.is_awake(body) || bodies.info[body as usize].ballast > 1.0;
    bodies.ballasted.retain(|&body| bodies.slots.is_live(body) && is_listed(body));
}

/// Takes the ballast from the bodies that one of these `contacts` is about to knock aside.
fn release(store: &mut Store, contacts: &[u32]) {
    if store.bodies.ballasted.is_empty() || contacts.is_empty() {
        return;
    }
    for &slot in contacts {
        for body in store.contacts.records[slot as usize].bodies {
            let info = &store.bodies.info[body as usize];
            if info.ballast > 1.0 && info.braced == 0 && store.is_side_blow(slot) {
                deprive(store, body);
            }
        }
    }
    forget_unballasted(store);
}

/// The bodies of a contact, the heavier first.
fn by_mass(store: &Store, slot: u32) -> [u32; 2] {
    let [a, b] = store.contacts.records[slot as usize].bodies;
    if inverse_mass(store, a) <= inverse_mass(store, b) { [a, b] } else { [b, a] }
}

/// With its ballast.
fn inverse_mass(store: &Store, body: u32) -> f32 {
    store.bodies.rows.masses[store.bodies.rows.row(body)].inverse_mass
}

/// Whether a body is loose and stands still, but for giving way along a unit `direction`, or none.
pub(super) fn can_take(store: &Store, body: u32, direction: Vec3) -> bool {
    let ((linear, angular), reach) =
        (store.bodies.velocity(body), store.bodies.rows.extents[store.bodies.rows.row(body)].reach);
    let speed = (linear - direction * linear.dot(direction)).length() + angular.length() * reach;
    speed < STILL * store.settings.length_unit && store.bodies.yields(body) && !store.graph.is_jointed(body)
}

/// Whether a body is loose and [squeezed](squeeze).
fn is_squeezed(store: &Store, body: u32) -> bool {
    let ((linear, angular), rows) = (store.bodies.velocity(body), &store.bodies.rows);
    let speed = (linear.length() + angular.length() * rows.extents[rows.row(body)].reach) / store.settings.length_unit;
    let (contacts, normal) = (|| store.graph.solved_contacts_of(body), |slot| normal_of(store, slot).into());
    !store.graph.is_jointed(body) && squeeze::is_squeezed::<3, _>(speed, contacts, |slot| store.load(slot), normal)
}

/// The ballast that an awake body is to have in the next step.
fn suitable(store: &Store, body: u32) -> f32 {
    let info = &store.bodies.info[body as usize];
    if info.braced > 0 && !store.graph.is_jointed(body) {
        return info.ballast;
    }
    // It goes by halves, since a load that has just landed is not steady yet.
    let ratio = max(needed(store, body) * info.own.inverse_mass, 0.5 * info.ballast);
    if ratio >= LEAST && (can_take(store, body, Vec3::ZERO) || is_squeezed(store, body)) { ratio } else { 1.0 }
}

/// The mass that suits a body's load.
fn needed(store: &Store, body: u32) -> f32 {
    let (mut greatest, mut heaviest, rows) = (0.0, 0.0, &store.bodies.rows);
    for (slot, side) in store.graph.solved_contacts_of(body) {
        let contact = &store.contacts.records[slot as usize];
        let inverse = rows.masses[rows.row(contact.bodies[1 - side])].inverse_mass;
        if inverse > 0.0 {
            (greatest, heaviest) = (max(greatest, contact.forces.normal.iter().sum()), max(heaviest, 1.0 / inverse));
        }
    }
    min(greatest / (ACCELERATION * store.settings.length_unit), SHARE * heaviest)
}

/// Gives ballast at once to the bodies that one of these `contacts` presses squarely against something fixed, under a far
/// heavier one. Left to grow with their load, it would come after the heavy one had sunk into them.
fn brace(store: &mut Store, contacts: &[u32]) {
    for &slot in contacts {
        let pair @ [heavy, light] = by_mass(store, slot);
        let (inverse, sign) = (
            inverse_mass(store, heavy),
            if heavy == store.contacts.records[slot as usize].bodies[0] { 1.0 } else { -1.0 },
        );
        if inverse > 0.0
            && LOPSIDED * inverse <= inverse_mass(store, light)
            && follow(store, pair, normal_of(store, slot) * sign)
        {
            let mass = firmness(store, pair, normal_of(store, slot) * sign) / inverse;
            (0..store.walks.queue.len()).for_each(|index| raise(store, store.walks.queue[index], mass));
        }
    }
}

/// How many times a striker's mass the bodies that it strikes are to have. With only as much, they would give way at half its
/// speed and spring back. But they must not stop a striker that goes sideways too, which should take them along.
fn firmness(store: &Store, [striker, struck]: [u32; 2], direction: Vec3) -> f32 {
    if store.bodies.info[striker as usize].ballast > 1.0 || !can_take(store, striker, direction) {
        return 1.0;
    }
    let speed = (store.bodies.velocity(striker).0 - store.bodies.velocity(struck).0).dot(direction);
    (speed / (JOLT * store.settings.length_unit)).clamp(1.0, FIRMEST)
}

/// From A to B, in the world's axes.
pub(super) fn normal_of(store: &Store, slot: u32) -> Vec3 {
    let contact = &store.contacts.records[slot as usize];
    store.bodies.center_pose(contact.bodies[0]).rotation * Vec3::from(contact.manifold.normal)
}

/// Lists in the queue of the walks the bodies that a blow reaches, and returns whether they all stand still against something
/// fixed. What it reaches does not depend on the order of a body's contacts.
fn follow(store: &mut Store, [striker, struck]: [u32; 2], direction: Vec3) -> bool {
    let (mut path, mut is_held, mut next) = (store.walks.queue.take(), false, 0);
    path.clear();
    path.push(struck);
    while let Some(&body) = path.get(next).filter(|&&body| path.len() <= REACH && can_take(store, body, direction)) {
        next += 1;
        for (slot, side) in store.graph.solved_contacts_of(body) {
            let other = store.graph.contacts.edges[slot as usize].bodies[1 - side];
            if normal_of(store, slot).dot(direction) * if side == 0 { 1.0 } else { -1.0 } > ONWARD {
                is_held |= !store.graph.is_dynamic(other);
                if store.graph.is_dynamic(other) && other != striker && path.len() <= REACH && !path.contains(&other) {
                    path.push(other);
                }
            }
        }
    }
    let is_whole = next == path.len();
    store.walks.queue = path;
    is_held && is_whole
}

/// Brings a body up to `mass`, if it has less.
fn raise(store: &mut Store, body: u32, mass: f32) {
    let info = &store.bodies.info[body as usize];
    let (old, new) = (info.ballast, mass * info.own.inverse_mass);
    if new >= max(LEAST, old) {
        store.bodies.set_ballast(body, new, store.settings.gravity);
        store.bodies.info[body as usize].braced = BRACED;
        if old == 1.0 {
            store.bodies.ballasted.push(body);
        }
    }
}
