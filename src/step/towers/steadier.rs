//! Gives the bodies of towers the [rotary inertia](talux_kernels::steadying) that keeps them from buckling.
//!
//! The sweeps mark each face that has too little. Its bodies then get more than they need, which fades until the face is marked
//! again. So a load that has gone leaves nothing behind, and a world without towers costs nothing.

use bytemuck::{Pod, Zeroable};
use talux_kernels::steadying::{Build, Face, MOST, Steadying};

use super::{Block, Site};
use crate::base::float::{max, min};

/// A body is given this many times what it needs, so that it is marked only once in several steps.
const HEADROOM: f32 = 1.5;
/// The share of its steadiness that it loses in a second.
const FADING: f32 = 3.0;
/// Steps from one look at a body that is not marked to the next.
const INTERVAL: u64 = 4;
/// A body gets at most this steadiness at first, and this many times more in each later step, so that a mere blow gives it little.
const FIRST: f32 = 8.0;
const GROWTH: f32 = 4.0;
/// The neighbours of a marked face's bodies are steadied too, across faces that have this share of its load.
const NEIGHBORING: f32 = 0.25;
/// A body whose spin moves a point of it faster than this, in m/s, is tumbling, and has only its own inertia.
const TUMBLING: f32 = 0.5;

/// What is noted of a body in the spare quad of its row. It counts only if the list has the body in this place, so none is cleared.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Note {
    place: u32,
    /// The most inertia that a face has asked for.
    needed: f32,
    unused: [u32; 2],
}

impl Note {
    fn at(place: u32) -> Self {
        Self { place, ..Self::zeroed() }
    }
}

impl Block {
    /// With its ballast.
    fn ballasted(&self) -> Build<f32> {
        let Build { inverse_mass, inverse_inertia, reach } = self.build;
        Build { inverse_mass: inverse_mass / self.ballast, inverse_inertia: inverse_inertia / self.ballast, reach }
    }
}

/// Leaves their own inertia to the bodies that one of the contacts which have `begun` is about to knock aside.
pub(crate) fn release_struck(site: &mut impl Site, begun: &[u32]) {
    for &contact in if site.steadied().is_empty() { &[] } else { begun } {
        for body in site.graph().contacts.edges[contact as usize].bodies {
            if site.block(body).steadiness > 0.0 && site.is_side_blow(contact) {
                site.set_steadiness(body, 0.0, 1.0);
            }
        }
    }
}

/// Fits the steadiness to a step of `dt` seconds in substeps of `h`, in which the sweeps have `marked` some contacts.
pub(crate) fn fit_steadiness(site: &mut impl Site, marked: impl Iterator<Item = u32>, [dt, h]: [f32; 2]) {
    let mut marked = marked.peekable();
    if site.steadied().is_empty() && marked.peek().is_none() {
        return;
    }
    // A body that an edit has destroyed stays in the list, and so its slot may be there twice.
    let (mut steadied, mut spare) = (site.steadied().take(), site.spare().take());
    site.marks().begin();
    steadied.retain(|&body| site.exists(body) && site.marks().visit(body));
    let notes: &mut [Note] = bytemuck::cast_slice_mut(&mut spare);
    (0..).zip(steadied.iter()).for_each(|(place, &body)| notes[site.row(body)] = Note::at(place));

    // All faces are heard before any body is changed, so their order does not matter.
    let (gravity, graph) = (site.gravity(), site.graph());
    let rule = Steadying::new(site.settings().hertz_within(h)[0], gravity);
    for contact in marked {
        let bodies @ [a, b] = graph.contacts.edges[contact as usize].bodies;
        let builds = bodies.map(|body| site.block(body).ballasted());
        let (load, height) = (site.load(contact), site.fall(a, b) / gravity);
        let needed = rule.needed(Face { load, height, spread: site.spread(contact) }, builds);
        // Bricks in a bond rest on each other's ends, as in a pyramid, so the sweeps mark only faces at a tower's edge.
        let faces = bodies.into_iter().flat_map(|body| graph.solved_contacts_of(body));
        for (face, side) in faces.filter(|&(face, _)| site.load(face) > NEIGHBORING * load && site.is_face(face)) {
            let body = graph.contacts.edges[face as usize].bodies[1 - side];
            let note = &mut notes[site.row(body)];
            if steadied.get(note.place as usize) != Some(&body) {
                *note = Note::at(steadied.len() as u32);
                steadied.push(body);
            }
            note.needed = max(needed, note.needed);
        }
    }
    let kept = 1.0 / (1.0 + FADING * dt * INTERVAL as f32);
    steadied.retain(|&body| {
        let (is_due, needed) =
            (site.graph().members.is_turn_of(body, site.steps(), INTERVAL), notes[site.row(body)].needed);
        !(is_due || needed > 0.0) || steady(site, body, needed, if is_due { kept } else { 1.0 })
    });
    *site.steadied() = steadied;
    *site.spare() = spare;
}

/// Gives a body the inertia that is `needed`, or else leaves it the share of its steadiness that is `kept`. Returns whether it has any.
fn steady(site: &mut impl Site, body: u32, needed: f32, kept: f32) -> bool {
    let block = site.block(body);
    let Build { inverse_mass, inverse_inertia, reach } = block.ballasted();
    let (old, per_unit) = (block.steadiness, inverse_mass / (reach * reach));
    let asked = min(needed * per_unit, MOST);
    let new = if asked > max(old, 1.0) { min(HEADROOM * asked, max(GROWTH * old, FIRST)) } else { kept * old };
    let stands = new > 1.0
        && inverse_inertia > 0.0
        && block.spin * reach < TUMBLING * site.settings().length_unit
        && site.is_awake(body)
        && !site.graph().is_jointed(body);
    if stands {
        // More inertia must not bring more angular momentum, beyond what has faded. That takes out the rocking which a landing leaves.
        site.set_steadiness(body, new, min(HEADROOM * max(old, per_unit / inverse_inertia) / new, 1.0));
    } else if old > 0.0 {
        site.set_steadiness(body, 0.0, 1.0);
    }
    stands
}
