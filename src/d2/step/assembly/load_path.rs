//! Follows each load that is too great for the sweeps, and helps the bodies that carry it.
//!
//! A sweep corrects a contact as if nothing stood behind its two bodies, which fails when a heavy one presses on a light
//! one that cannot give way. So the load is followed from contact to contact until it meets something fixed. If it is
//! gentle and its carriers stand still, they get [ballast]. Otherwise they are solved directly. So are the bodies that a
//! bounce reaches, since it must be passed on in order.

use super::file::{File, Next};
use super::layout::MOST_BODIES;
use super::linkage::{Build, LIMP_RATIO, Linkages};
use super::meeting::{self, Blow, is_eccentric};
use super::{AssemblyScope, ballast, handover, heap, strain};
use crate::d2::math::Vec2;
use crate::d2::store::bodies::{Bodies, HOLD};
use crate::graph::islands::Walks;

/// How many steps it is remembered that a body lies in a pile, before that is looked at again.
pub(super) const MEMORY: u64 = 30;
/// A body that is slower than this, in m/s, is not being crushed.
const RESTING: f32 = 0.05;
/// Bodies that are on the move give way to a blow, unless the striker is this many times as heavy.
const CRUSHING: f32 = 4.5;
/// A meeting above this speed, in m/s, is too hard for ballast.
pub(super) const HARD: f32 = 3.0;
/// And so is one above this speed, if no more than a [`FEW`] bodies share it.
pub(super) const FIRM: f32 = 1.5;
const FEW: usize = 2;
/// A contact carries a load on if the cosine between its normal and the load is above this.
const ONWARD: f32 = 0.1;
/// The same for the blow of a body of like mass, which the sweeps hold well enough where it is passed on aslant.
pub(super) const SQUARE: f32 = 0.97;
/// A load is followed through this many bodies, by when it has been shared out.
const REACH: usize = 24;
/// Between like bodies it is given up after this many, which soften a blow well enough.
const LIKE_REACH: usize = 10;

/// A load's direction, and how well a contact's normal must agree with it to carry the load on.
#[derive(Clone, Copy)]
struct Push {
    direction: Vec2,
    least_cosine: f32,
    /// Whether it also goes through any contact that carries no force, as a bounce does.
    is_bounce: bool,
}

impl Push {
    fn along(direction: Vec2) -> Self {
        Self { direction, least_cosine: ONWARD, is_bounce: false }
    }

    fn squarely(direction: Vec2) -> Self {
        Self { least_cosine: SQUARE, ..Self::along(direction) }
    }
}

/// Where a walk ends.
#[derive(PartialEq)]
enum End {
    /// At something that does not yield.
    Support,
    /// At bodies with nothing behind them.
    Nothing,
    /// It does not, within its reach.
    Pile,
}

pub(super) struct LoadPaths<'a, 's> {
    pub store: &'a mut AssemblyScope<'s>,
    pub linkages: &'a Linkages,
}

impl LoadPaths<'_, '_> {
    /// Looks at a contact that has just begun.
    pub fn note_meeting(&mut self, slot: u32) {
        let bodies = self.store.contacts.records[slot as usize].bodies;
        if let Some(file) = File::at(self.store, slot) {
            self.follow_file(file);
        }
        for blow in meeting::weigh(self.store, self.linkages, slot).into_iter().flatten() {
            match blow {
                Blow::Direct(side) => self.refine(bodies[side]),
                Blow::Bounce => self.follow_bounce(slot),
                Blow::Heavy { pair, direction, speed, ratio } => self.follow_blow(pair, direction, speed, ratio),
                Blow::Like { pair, direction, speed } => {
                    let reach = if speed > HARD { LIKE_REACH } else { FEW };
                    self.follow_force(pair, Push::squarely(direction), reach);
                }
            }
        }
    }

    /// Looks at the force that a contact has carried in this step.
    pub fn note_force(&mut self, slot: u32) {
        let store = &*self.store;
        let (contact, rows) = (&store.contacts.records[slot as usize], &store.bodies.rows);
        let masses = contact.bodies.map(|body| ballast::mass(store, body));
        if masses[0] == 0.0 {
            if is_eccentric(store, contact) {
                self.refine(contact.bodies[1]);
            }
            return;
        }
        if self.linkages.is_within_stiff(contact.bodies) {
            return;
        }
        let light = usize::from(masses[1] <= masses[0]);
        let bodies @ [heavy, carrier] = [contact.bodies[1 - light], contact.bodies[light]];
        let (strain, size) = (strain(store.settings.length_unit), rows.extents[rows.row(carrier)].reach);
        let (force, info) = (contact.forces.normal[0] + contact.forces.normal[1], &store.bodies.info[carrier as usize]);
        let is_small = size < strain.small;
        // A limp linkage folds under its own parts and its like, and only something far heavier strains it.
        if self
            .linkages
            .of(carrier)
            .is_some_and(|it| it.build == Build::Limp && masses[1 - light] * it.heft < strain.ratio)
        {
            return;
        }
        // The direct solver is better for a body that moves, but cannot have one that is in a pile.
        let is_piled = store.clock.steps < info.buried_until();
        if !is_small && (ballast::can_take(store, carrier) || (is_piled && ballast::is_squeezed(store, carrier))) {
            if force > strain.light * masses[light] || info.refined > 0 {
                let mass = ballast::needed(store, force, masses[1 - light]);
                ballast::raise(self.store, carrier, mass);
            }
        } else if force * rows.frames[rows.row(carrier)].inverse_mass > strain.most_acceleration(size)
            && info.refined <= 1
            && !is_piled
        {
            if lies_in_pile(store, carrier) {
                self.store.bodies.info[carrier as usize].deep_until = self.store.clock.steps + MEMORY;
                return;
            }
            let normal = store.contacts.normal(slot, store.bodies) * if light == 1 { 1.0 } else { -1.0 };
            self.follow_force(bodies, Push::along(normal), REACH);
            // Among small bodies, the lighter may be the load.
            if is_small {
                self.follow_force([carrier, heavy], Push::along(-normal), REACH);
            }
        }
    }

    /// Keeps a body with the direct solver for a while, unless it cannot be.
    pub fn refine(&mut self, body: u32) {
        refine(self.store.bodies, self.linkages, self.store.clock.steps, body);
    }

    fn refine_path(&mut self) {
        if self.store.walks.queue.iter().any(|&body| handover::is_pinned(self.store, body)) {
            return self.mark_deep();
        }
        while let Some(body) = self.store.walks.queue.pop() {
            self.refine(body);
        }
    }

    fn follow_bounce(&mut self, slot: u32) {
        let bodies @ [a, b] = self.store.contacts.records[slot as usize].bodies;
        if self.walk(bodies, None, MOST_BODIES) == End::Pile || heap::were_tumbling(self.store, &self.store.walks.queue)
        {
            self.mark_deep();
        } else if self.store.walks.queue.len() <= LIKE_REACH {
            self.refine_path();
        } else {
            // Of a heap that lies pressed together, only what is in the way of the blow feels it.
            let normal = self.store.contacts.normal(slot, self.store.bodies);
            for (pair, direction) in [([a, b], normal), ([b, a], -normal)] {
                if self.walk(pair, Some(Push { is_bounce: true, ..Push::along(direction) }), MOST_BODIES) != End::Pile {
                    self.refine_path();
                }
            }
        }
    }

    fn follow_force(&mut self, bodies: [u32; 2], push: Push, reach: usize) {
        match self.walk(bodies, Some(push), reach) {
            End::Nothing => {}
            End::Pile if reach > FEW => self.mark_deep(),
            End::Pile => {}
            End::Support => self.refine_path(),
        }
    }

    /// Has a file solved directly, with what it drives before it, unless either has too many bodies.
    fn follow_file(&mut self, file @ File { leader, obstacle, direction }: File) {
        let (mut last, mut followers) = (leader, 0);
        loop {
            match file.next(self.store, last) {
                Next::Follower(body) if followers + LIKE_REACH < MOST_BODIES => {
                    (last, followers) = (body, followers + 1)
                }
                Next::End => break,
                _ => return,
            }
        }
        if self.walk([leader, obstacle], Some(Push::squarely(direction)), LIKE_REACH) == End::Pile {
            return;
        }
        last = leader;
        while let Next::Follower(body) = file.next(self.store, last) {
            if self.store.walks.marks.visit(body) {
                self.store.walks.queue.push(body);
            }
            last = body;
        }
        self.refine_path();
    }

    fn follow_blow(&mut self, bodies @ [striker, _]: [u32; 2], direction: Vec2, speed: f32, ratio: f32) {
        if self.store.graph.contacts_of(striker).nth(MOST_BODIES).is_some() {
            self.store.bodies.info[striker as usize].piled_until = self.store.clock.steps + MEMORY;
            return;
        }
        let end = self.walk(bodies, Some(Push::along(direction)), REACH);
        let store = &mut *self.store;
        let is_hard = speed > if store.walks.queue.len() > FEW { HARD } else { FIRM };
        let is_still = || store.walks.queue[1..].iter().all(|&body| ballast::can_take(store, body));
        match end {
            End::Nothing => {}
            End::Support if !is_hard && is_still() => {
                let mass = 0.5 * ballast::mass(store, striker);
                (1..store.walks.queue.len()).for_each(|index| ballast::raise(store, store.walks.queue[index], mass));
            }
            End::Support if ratio >= CRUSHING || store.walks.queue.len() <= FEW || is_still() => self.refine_path(),
            End::Support => {}
            // The blow is shared out by the time that it leaves the path.
            End::Pile if is_hard && store.walks.queue.len() > REACH && is_still() => self.refine_path(),
            End::Pile => self.mark_deep(),
        }
    }

    fn mark_deep(&mut self) {
        let AssemblyScope { walks, bodies, clock, .. } = &mut *self.store;
        for &body in walks.queue.iter() {
            let until = &mut bodies.info[body as usize].deep_until;
            // Never prolonged, or a mark could outlive its pile.
            if *until <= clock.steps {
                *until = clock.steps + MEMORY;
            }
        }
    }

    /// Lists in the queue of the walks the dynamic ones of `seeds`, and what a `push` reaches from the second, or
    /// with no push all that touches either. It goes by whole layers, so the order of a body's contacts does not matter.
    fn walk(&mut self, seeds: [u32; 2], push: Option<Push>, reach: usize) -> End {
        let AssemblyScope { graph, bodies, contacts, clock, walks, .. } = &mut *self.store;
        let (Walks { marks, queue: path }, mut end) = (&mut **walks, End::Nothing);
        marks.begin();
        path.clear();
        for body in seeds.into_iter().filter(|&body| graph.is_dynamic(body)) {
            marks.visit(body);
            path.push(body);
        }
        let mut layer = usize::from(push.is_some() && graph.is_dynamic(seeds[0]))..path.len();
        while !layer.is_empty() {
            let is_deep = |&body: &u32| clock.steps < bodies.info[body as usize].deep_until;
            if path.len() > reach || path[layer.clone()].iter().any(is_deep) {
                return End::Pile;
            }
            for index in layer.clone() {
                let body = path[index];
                if self.linkages.of(body).is_some() && !gives_way(bodies, self.linkages, seeds, body) {
                    end = End::Support;
                }
                for (slot, side) in graph.solved_contacts_of(body) {
                    let other = graph.contacts.edges[slot as usize].bodies[1 - side];
                    let is_onward = |Push { direction, least_cosine, is_bounce }| {
                        is_bounce && contacts.records[slot as usize].forces.normal == [0.0; 2]
                            || contacts.normal(slot, bodies).dot(direction) * if side == 0 { 1.0 } else { -1.0 }
                                > least_cosine
                    };
                    if marks.has_reached(other) || !push.is_none_or(is_onward) {
                        continue;
                    }
                    if graph.is_dynamic(other) {
                        marks.visit(other);
                        path.push(other);
                    } else {
                        end = End::Support;
                    }
                }
            }
            layer = layer.end..path.len();
        }
        end
    }
}

/// Whether a `link` is a rope's, and yields to the `load` that comes by way of a `carrier` like any loose body. Its own kernel takes
/// the [contacts](super::footing) that are hard.
fn gives_way(bodies: &Bodies, linkages: &Linkages, [load, carrier]: [u32; 2], link: u32) -> bool {
    let inverse_mass = |body: u32| bodies.rows.frames[bodies.rows.row(body)].inverse_mass;
    linkages.is_rope(link) && {
        let heft = linkages.of(load).filter(|it| it.build != Build::Swept).map_or(inverse_mass(load), |it| it.heft);
        [link, carrier].into_iter().all(|body| inverse_mass(body) <= LIMP_RATIO * heft)
    }
}

/// Whether a body was found to be in a pile a short while ago, and lies there at rest. To try the direct solver again would only
/// lift it out of its overlaps for a step, and a pile that is jolted each time that its marks run out never falls asleep.
fn lies_in_pile(store: &AssemblyScope<'_>, body: u32) -> bool {
    let (info, rows) = (&store.bodies.info[body as usize], &store.bodies.rows);
    let (until, velocity) = (info.buried_until(), rows.velocities[rows.row(body)]);
    let since = store.clock.steps - until;
    since < MEMORY.min(store.graph.members.own_steps(body, store.clock.steps))
        && Vec2::from(velocity.linear).length() < RESTING * store.settings.length_unit
}

/// See [`LoadPaths::refine`]. `now` is the number of the step.
pub(super) fn refine(bodies: &mut Bodies, linkages: &Linkages, now: u64, body: u32) {
    if bodies.is_dynamic(body)
        && bodies.info[body as usize].piled_until <= now
        && linkages.of(body).is_none_or(|linkage| linkage.build != Build::Swept)
        && std::mem::replace(&mut bodies.info[body as usize].refined, HOLD) == 0
    {
        bodies.refined.push(body);
    }
}
